"""A gunner's crosshair, which marks where a shot would land."""

import math

import numpy as np

from jounce.components import Body, Launcher, Mount
from jounce.engine.math import UP, Vec3
from jounce.engine.render.camera import Camera
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.canvas import painting
from jounce.engine.ui.style import AMBER, SHADOW, WHITE
from jounce.systems.view.rays import cast_ray

CHORDS = 12  # Straight segments of the trajectory, up to the end of the fuse.
TICKS = 16


def impact_point(world: BaseWorld, launcher: Launcher) -> Vec3:
    """Where a launcher's shot would meet the ground or a wall, or else where its fuse would end."""
    mount = world.get(launcher.entity, Mount)
    body = world.get(mount.body, Body)
    start = last = body.point(mount.offset)
    velocity = body.velocity_at(start) + launcher.aim * launcher.speed
    for chord in range(1, CHORDS + 1):
        time = launcher.fuse * chord / CHORDS
        point = start + velocity * time - UP * (world.gravity * time**2 / 2)
        hit = cast_ray(world, last, point)
        if hit.entity:
            return hit.point
        last = point
    return last


class Crosshair:
    """A ring of dots about a point in the world. It fills as the launcher reloads."""

    def draw(
        self, world: BaseWorld, launcher: Launcher, camera: Camera, size: tuple[int, int]
    ) -> None:
        """Draw the ring at the launcher's impact point, unless that is behind the camera."""
        across, up = size
        offset = np.subtract(impact_point(world, launcher), camera.position)
        x, y, depth = np.linalg.solve(camera.rays(across / max(up, 1)).T, offset)
        if depth <= camera.near:
            return
        x, y = (1 + x / depth) * across / 2, (1 + y / depth) * up / 2
        loaded = 1 - launcher.reloading / launcher.reload_time
        with painting(size) as canvas:
            for index in range(TICKS + 1):
                angle, radius = math.tau * index / TICKS, up / 36 if index else 0.0
                place = x + radius * math.sin(angle), y + radius * math.cos(angle)
                canvas.dot(*place, up / 220, SHADOW)
                canvas.dot(*place, up / 300, AMBER if index <= loaded * TICKS else WHITE)
