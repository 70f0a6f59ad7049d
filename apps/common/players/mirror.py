"""A rear-view mirror, or any other small picture within a player's view."""

from __future__ import annotations

import math
from collections.abc import Sized
from dataclasses import dataclass
from numbers import Real

from jounce.apps.common.session import Session
from jounce.components import Body, Chassis
from jounce.engine.math import Vec3
from jounce.engine.render.camera import Camera
from jounce.engine.render.opengl.render_targets import Viewport
from jounce.systems.view.camera_director import CameraSource, check_source, evaluate
from jounce.systems.view.poses import Poses

WIDTH_OF_VIEW = math.radians(64)  # From side to side.


@dataclass(frozen=True, eq=False)
class Mirror:
    """Where a mirror is in a view, and what it shows. The fields are as `Window.mirror` says."""

    at: tuple[float, float]
    size: float
    aspect: float
    source: CameraSource
    flip: bool
    always: bool

    def __post_init__(self) -> None:
        check_source(self.source)
        if not (isinstance(self.at, Sized) and len(self.at) == 2 and all(map(_is_share, self.at))):
            raise ValueError(f"`at` must be two shares of the view, 0 to 1, not {self.at!r}")
        if not _is_share(self.size):
            raise ValueError(f"`size` must be a share of the view, 0 to 1, not {self.size!r}")
        if not (isinstance(self.aspect, Real) and 0 < self.aspect < math.inf):
            raise ValueError(f"`aspect` must be a number above 0, not {self.aspect!r}")

    def is_shown(self, is_stock_view: bool) -> bool:
        """Whether it goes in a view. A rear view has no place in a fly-by."""
        return is_stock_view or self.always or self.source is not None

    def rect(self, view: Viewport) -> Viewport:
        """The mirror's pixels, within those of a view."""
        x, y, across, up = view
        tall = min(self.size * up, across / self.aspect)
        width, height = max(round(tall * self.aspect), 1), max(round(tall), 1)
        x, y = x + round(self.at[0] * (across - width)), y + round(self.at[1] * (up - height))
        return x, y, width, height

    def camera(self, session: Session, poses: Poses) -> Camera | None:
        """What it shows in this frame. With no camera of its own, that takes a vehicle."""
        if self.source is not None:
            return evaluate(self.source)
        world, vehicle = session.world, session.vehicle
        if not world.has(vehicle, Chassis):
            return None
        body, size = world.get(vehicle, Body), world.get(vehicle, Chassis).size
        origin, rotation = poses.of(body)
        # From the tail, since the bodywork has no window to look through.
        position = origin + rotation.rotate(Vec3(-0.52 * size.x, 0.0, 0.55 * size.z))
        target = position + rotation.rotate(Vec3(-3.0, 0.0, -0.08)) * body.radius
        fov = 2 * math.atan(math.tan(WIDTH_OF_VIEW / 2) / max(self.aspect, 1.0))
        return Camera(position, target, rotation.up(), fov, near=0.05 * body.radius)


def _is_share(value: object) -> bool:
    return isinstance(value, Real) and 0 <= float(value) <= 1
