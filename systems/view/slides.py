"""How hard tires are sliding, which shows as smoke and marks and is heard as a squeal."""

import numpy as np

from jounce.components import Body, Tire
from jounce.engine.render.rotation import Floats, rotate
from jounce.engine.world import World
from jounce.systems.view.columns import Columns, Mounted, Rows
from jounce.systems.view.poses import Poses

FULL_SLIDE = 7.0  # m/s, of the tread over the ground.
LOOSE = 0.02  # The rolling resistance from which a surface gives way and throws up dust.
SLIPPERY = 0.3  # The grip below which a tire neither smokes nor squeals.


class Slides:
    """For each wheel, shares from 0 to 1. Call `update` in each frame."""

    def __init__(self, world: World, wheels: Mounted) -> None:
        self.wheels = wheels
        self._tires = Columns(world, Tire, wheels.entities)
        self._bodies = Columns(world, Body, wheels.carriers)
        self.burning: Floats = np.zeros(len(wheels))
        self.digging: Floats = np.zeros(len(wheels))

    def update(self) -> None:
        wheels, tires = self.wheels, self._tires
        speed, touching = wheels["ground_speed"], (wheels["load"] > 0) & ~self._bodies["asleep"]
        slip = np.hypot(wheels["spin"] * wheels["radius"] - speed, tires["side_slip"] * speed)
        sliding = np.minimum(slip / FULL_SLIDE, 1) * (touching & (tires["saturation"] > 1.15))
        loose = wheels["surface_resistance"] >= LOOSE
        self.burning = sliding * (~loose & (wheels["surface_grip"] > SLIPPERY))
        self.digging = np.maximum(sliding, np.minimum(abs(speed) / 60, 0.4)) * (loose & touching)

    def contacts(self, rows: Rows, poses: Poses) -> tuple[Floats, Floats]:
        """Where some wheels meet the ground, and its normal there."""
        wheels, bodies = self.wheels, self.wheels.bodies[rows]
        normals, hubs = wheels["normal"][rows], wheels["hub"][rows]
        hubs[:, 2] += wheels["travel"][rows]
        points = poses.points(bodies, hubs - normals * wheels["radius"][rows, None])
        return points, rotate(poses.rotations[bodies], normals)
