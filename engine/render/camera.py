"""The point of view, and the matrices that project the world for it and for the sun."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.render.rotation import Floats, cross, unit


@dataclass(frozen=True)
class Camera:
    """Looks from `eye` at `target`, around which shadows are drawn."""

    eye: ArrayLike
    target: ArrayLike
    up: ArrayLike = (0.0, 0.0, 1.0)
    fov: float = math.radians(55)
    """From the bottom of the picture to the top, in radians."""
    near: float = 0.1

    @property
    def gaze(self) -> Floats:
        """From the eye to the target."""
        return np.asarray(np.subtract(self.target, self.eye), dtype=float)

    def rays(self, aspect: float) -> Floats:
        """Rows r, u, f such that x·r + y·u + f points through the picture at (x, y), ±1."""
        half = math.tan(self.fov / 2)
        return np.asarray(axes(self.gaze, self.up) * [[half * aspect], [half], [1]])

    def projection(self, aspect: float, far: float) -> Floats:
        """Takes an offset from the eye to clip space."""
        x, y, depth = np.linalg.inv(self.rays(aspect)).T
        span = far - self.near
        matrix = np.zeros((4, 4))
        matrix[:, :3] = x, y, depth * (far + self.near) / span, depth
        matrix[2, 3] = -2 * far * self.near / span
        return matrix


def axes(forward: ArrayLike, up: ArrayLike) -> Floats:
    """Unit rows for right, up and forward. Looking straight along `up` puts X at the top."""
    ahead = unit(forward) if np.any(forward) else np.array([1.0, 0.0, 0.0])
    sides = cross(ahead, np.array([up, (1, 0, 0), (0, 0, 1)], dtype=float))
    right = unit(sides[np.argmax(np.linalg.norm(sides, axis=1) > 1e-6)])
    return np.array([right, cross(right, ahead), ahead])


def sun_projection(camera: Camera, sun: ArrayLike, reach: float, texels: int) -> Floats:
    """Takes an offset from the eye to the clip space of a shadow map `reach` metres in radius."""
    # Most of what is in view lies beyond the target.
    centre = np.asarray(camera.target, dtype=float) + unit(camera.gaze) * (1, 1, 0) * reach / 2
    rows = axes(-unit(sun), (0, 0, 1)) / np.array([[reach], [reach], [4 * reach]])
    # Moving by whole texels keeps the edges of shadows from crawling.
    snapped = np.round(rows @ centre * texels / 2) * 2 / texels
    matrix = np.eye(4)
    matrix[:3, :3] = rows
    matrix[:3, 3] = rows @ np.asarray(camera.eye, dtype=float) - snapped
    return matrix
