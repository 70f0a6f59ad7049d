"""A rear-view mirror, or any other small picture within a player's view."""

from __future__ import annotations

import math
from dataclasses import dataclass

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
    size: tuple[float, float]
    source: CameraSource
    flip: bool

    def __post_init__(self) -> None:
        check_source(self.source)
        for name, pair in ("at", self.at), ("size", self.size):
            try:
                is_valid = len(pair) == 2 and all(0 <= each <= 1 for each in pair)
            except TypeError:
                is_valid = False
            if not is_valid:
                raise ValueError(f"`{name}` must be two shares of the view, 0 to 1, not {pair!r}")

    def rect(self, view: Viewport) -> Viewport:
        """The mirror's pixels, within those of a view."""
        x, y, across, up = view
        width, height = max(round(self.size[0] * across), 1), max(round(self.size[1] * up), 1)
        x, y = x + round(self.at[0] * (across - width)), y + round(self.at[1] * (up - height))
        return x, y, width, height

    def camera(self, session: Session, poses: Poses, aspect: float) -> Camera | None:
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
        fov = 2 * math.atan(math.tan(WIDTH_OF_VIEW / 2) / max(aspect, 1.0))
        return Camera(position, target, rotation.up(), fov, near=0.05 * body.radius)
