"""Interpolates bodies' poses between their last two steps, so that they move evenly on screen."""

import math

from jounce.components import Body
from jounce.engine.ecs.records.record import Service
from jounce.engine.math import Quat, Vec3, lerp_rotation
from jounce.engine.runtime.world import BaseWorld


class Poses(Service):
    """The moment that a frame shows, a share `blend` of the way through the last step."""

    blend: float
    dt: float
    time: float
    eye: Vec3  # The camera's position, once that is known.
    is_dark: bool  # Lamps that come on by themselves are lit.
    wetness: float

    def __init__(self, world: BaseWorld, blend: float) -> None:
        time, nowhere = world.time - (1 - blend) * world.dt, Vec3(math.inf, 0.0, 0.0)
        super().__init__(blend=blend, dt=world.dt, time=time, eye=nowhere)

    def position(self, body: Body) -> Vec3:
        """A body's interpolated centre of mass."""
        start = body.last_position
        return start + (body.position - start) * self.blend

    def rotation(self, body: Body) -> Quat:
        """A body's interpolated orientation."""
        return lerp_rotation(body.last_orientation, body.orientation, self.blend).unit()

    def lag(self, body: Body) -> float:
        """The seconds by which a body is drawn behind the simulation."""
        return 0.0 if body.asleep else (1 - self.blend) * self.dt

    def point(self, body: Body, offset: Vec3) -> Vec3:
        """The interpolated place of a point on a body, given from its centre of mass."""
        return self.position(body) + self.rotation(body).rotate(offset)

    def of(self, body: Body) -> tuple[Vec3, Quat]:
        """A body's interpolated origin and orientation."""
        rotation = self.rotation(body)
        return self.position(body) - rotation.rotate(body.center_of_mass), rotation
