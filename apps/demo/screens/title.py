"""The title screen's camera, which drifts over the island."""

import math
from collections.abc import Callable

from jounce import Camera, Vec3, World

PERIOD = 140.0  # s, out and back.


def flyover(world: World) -> Callable[[], Camera]:
    """A camera over the bay, which sways to and fro as the world's time passes."""
    began = world.time

    def camera() -> Camera:
        sway = math.sin(math.tau * (world.time - began) / PERIOD)
        position = Vec3(110.0 + 45.0 * sway, -585.0 + 30.0 * sway, 44.0)
        return Camera(position, Vec3(-85.0 - 25.0 * sway, -300.0, 16.0), fov=math.radians(44))

    return camera
