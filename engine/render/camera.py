"""The camera, and the projection matrices for it and for the sun's shadow map."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.math import FORWARD, UP, Vec3, from_angles, from_matrix, to_angles, wrap
from jounce.engine.render.arrays import Floats, to_vec3
from jounce.engine.runtime.world import parse_point

WIDEST_FOV = math.radians(170)
_STOCK_FOV = math.radians(55)


@dataclass(frozen=True, init=False)
class Camera:
    """A perspective camera at `position` that looks at `target`.

    `fov` is in radians, as every angle in code is, so 60° is `math.radians(60)`. One that can only
    be in degrees raises `ValueError`, as does a point that is not three finite numbers.
    """

    position: Vec3
    """The camera's place in the world."""
    target: Vec3
    """The point in the world at the middle of the picture. Shadows are drawn around it."""
    up: Vec3
    """The direction that points to the top of the picture."""
    fov: float
    """The vertical field of view, from the bottom of the picture to the top, in radians."""
    near: float
    """The near plane, in metres. Nothing closer is drawn."""

    def __init__(
        self,
        position: ArrayLike,
        target: ArrayLike,
        up: ArrayLike = (0.0, 0.0, 1.0),
        fov: float = _STOCK_FOV,
        near: float = 0.1,
    ) -> None:
        if not (isinstance(fov, Real) and 0 < fov <= WIDEST_FOV):
            degrees = fov if isinstance(fov, Real) and WIDEST_FOV < fov <= 170 else 60
            raise ValueError(
                f"`fov` is in radians, above 0 and up to {WIDEST_FOV:.2f}, so it cannot be "
                f"{fov!r}; for {degrees:g}°, write math.radians({degrees:g})"
            )
        if not (isinstance(near, Real) and 0 < near < math.inf):
            raise ValueError(f"`near` must be a distance above 0, not {near!r}")
        points = {"position": position, "target": target, "up": up}
        fields = {name: parse_point(point, name) for name, point in points.items()}
        vars(self).update(fields, fov=float(fov), near=float(near))

    @property
    def gaze(self) -> Vec3:
        """The vector from the camera to its target."""
        return self.target - self.position

    @cached_property
    def basis(self) -> tuple[Vec3, Vec3, Vec3]:
        """The camera's unit axes in the world: right, up and forward."""
        return _basis(self.gaze, self.up)

    def blend(self, other: Camera, share: float) -> Camera:
        """The camera that is a share of the way from this one to another, from 0 to 1.

        Between two views of one thing it swings round that, and so does not pass through it.
        """
        if not 0 < share < 1:
            return self if share <= 0 else other

        def mix(start: Any, end: Any) -> Any:
            return start + (end - start) * share

        # It turns about a pivot on the line of sight, nearer to whichever end of that moves less.
        travel = (other.position - self.position).length()
        along = travel / ((travel + (other.target - self.target).length()) or 1.0)
        pivot = mix(self.position + self.gaze * along, other.position + other.gaze * along)
        angles = zip(self._angles(), other._angles(), strict=True)  # These keep the horizon level.
        rotation = from_angles(Vec3(*(start + wrap(end - start) * share for start, end in angles)))
        gaze = rotation.forward() * mix(self.gaze.length(), other.gaze.length())
        position, fov = pivot - gaze * along, mix(self.fov, other.fov)
        return Camera(position, position + gaze, rotation.up(), fov, mix(self.near, other.near))

    def project(self, point: ArrayLike, aspect: float) -> tuple[float, float, float]:
        """Where a point is in a picture whose width over its height is `aspect`: (x, y, depth).

        x and y run from −1 to 1, rightward and upward. The depth is in metres, and is negative
        behind the camera, where x and y still say on which side the point is.
        """
        offset, half = to_vec3(point) - self.position, math.tan(self.fov / 2)
        right, up, depth = (offset.dot(axis) for axis in self.basis)
        extent = half * max(abs(depth), 1e-9)
        return right / (extent * aspect), up / extent, depth

    def rays(self, aspect: float) -> Floats:
        """The view rays for a picture whose width over its height is `aspect`.

        They are rows r, u and f, such that x·r + y·u + f points through the picture at (x, y). Both
        run from −1 to 1, rightward and upward.
        """
        (right, up, ahead), half = self.basis, math.tan(self.fov / 2)
        return np.array([right * (half * aspect), up * half, ahead])

    def projection(self, aspect: float, far: float) -> Floats:
        """The 4×4 matrix that takes a point's offset from the eye to OpenGL's clip space.

        `aspect` is the picture's width over its height, and `far` the distance to the far plane.
        """
        (right, up, ahead), half, span = self.basis, math.tan(self.fov / 2), far - self.near
        depth = (*ahead * ((far + self.near) / span), -2 * far * self.near / span)
        return np.array([(*right / (half * aspect), 0), (*up / half, 0), depth, (*ahead, 0)])

    def _angles(self) -> Vec3:
        """The camera's roll, pitch and yaw."""
        right, up, ahead = self.basis
        return to_angles(from_matrix(list(zip(ahead, -right, up, strict=True))))


def sun_projection(camera: Camera, sun: ArrayLike, radius: float, texels: int) -> Floats:
    """The orthographic matrix from an offset from the eye to the shadow map's clip space.

    The map covers `radius` metres to each side, and is `texels` wide.
    """
    # Most of what is in view lies beyond the target.
    ahead, eye = camera.basis[2], camera.position
    centre = camera.target + Vec3(ahead.x, ahead.y, 0.0) * (radius / 2)
    rows = []
    for axis, extent in zip(_basis(-to_vec3(sun), UP), (radius, radius, 4 * radius), strict=True):
        # Moving by whole texels keeps the edges of shadows from crawling.
        snapped = (axis.dot(centre) / extent * texels / 2) // 1 * 2 / texels
        rows.append((*axis / extent, axis.dot(eye) / extent - snapped))
    return np.array([*rows, (0, 0, 0, 1)])


def _basis(forward: Vec3, up: Vec3) -> tuple[Vec3, Vec3, Vec3]:
    """Right, up and forward axes. Looking straight along `up` puts X at the top."""
    ahead = forward.unit() if forward.length() else FORWARD
    sides = (ahead.cross(each) for each in (up, FORWARD, UP))
    right = next((side.unit() for side in sides if side.length() > 1e-6), FORWARD)
    return right, right.cross(ahead), ahead
