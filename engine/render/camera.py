"""The point of view, and the matrices that project the world for it and for the sun."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.math import FORWARD, UP, Vec3
from jounce.engine.render.rotation import Floats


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
    def gaze(self) -> Vec3:
        """From the eye to the target."""
        return vector(self.target) - vector(self.eye)

    @cached_property
    def basis(self) -> tuple[Vec3, Vec3, Vec3]:
        """Its right, up and forward."""
        return _basis(self.gaze, vector(self.up))

    def rays(self, aspect: float) -> Floats:
        """Rows r, u, f such that x·r + y·u + f points through the picture at (x, y), ±1."""
        (right, up, ahead), half = self.basis, math.tan(self.fov / 2)
        return np.array([right * (half * aspect), up * half, ahead])

    def projection(self, aspect: float, far: float) -> Floats:
        """Takes an offset from the eye to clip space."""
        (right, up, ahead), half, span = self.basis, math.tan(self.fov / 2), far - self.near
        depth = (*ahead * ((far + self.near) / span), -2 * far * self.near / span)
        return np.array([(*right / (half * aspect), 0), (*up / half, 0), depth, (*ahead, 0)])


def sun_projection(camera: Camera, sun: ArrayLike, reach: float, texels: int) -> Floats:
    """Takes an offset from the eye to the clip space of a shadow map `reach` metres in radius."""
    # Most of what is in view lies beyond the target.
    ahead, eye = camera.basis[2], vector(camera.eye)
    centre = vector(camera.target) + Vec3(ahead.x, ahead.y, 0.0) * (reach / 2)
    rows = []
    for axis, extent in zip(_basis(-vector(sun), UP), (reach, reach, 4 * reach), strict=True):
        # Moving by whole texels keeps the edges of shadows from crawling.
        snapped = (axis.dot(centre) / extent * texels / 2) // 1 * 2 / texels
        rows.append((*axis / extent, axis.dot(eye) / extent - snapped))
    return np.array([*rows, (0, 0, 0, 1)])


def _basis(forward: Vec3, up: Vec3) -> tuple[Vec3, Vec3, Vec3]:
    """Looking straight along `up` puts X at the top."""
    ahead = forward.unit() if forward.length() else FORWARD
    sides = (ahead.cross(each) for each in (up, FORWARD, UP))
    right = next((side.unit() for side in sides if side.length() > 1e-6), FORWARD)
    return right, right.cross(ahead), ahead


def vector(values: ArrayLike) -> Vec3:
    """On one vector, plain floats are far quicker than NumPy."""
    return values if isinstance(values, Vec3) else Vec3(*np.asarray(values, float).tolist())
