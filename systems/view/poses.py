"""Where bodies are drawn: between their last two steps."""

import numpy as np

from jounce.components import Body
from jounce.engine.math import Quat, Vec3
from jounce.engine.render.rotation import Floats, rotate, unit
from jounce.engine.world import World
from jounce.systems.view.columns import Rows


class Poses:
    """Every body, a share `blend` of the way through the last step, in the order of its table."""

    def __init__(self, world: World, blend: float) -> None:
        bodies = world.table(Body)
        start, turned = bodies["last_position"], bodies["last_orientation"]
        orientations = bodies["orientation"]
        # q and −q are the same rotation; blend with the nearer of the two.
        side = np.copysign(1.0, np.vecdot(turned, orientations))[:, None]
        self.positions: Floats = start + blend * (bodies["position"] - start)
        self.rotations = unit((1 - blend) * side * turned + blend * orientations)
        self.lags: Floats = (1 - blend) * world.dt * ~bodies["asleep"]
        """Seconds by which each is drawn behind the simulation."""
        self.time = world.time - (1 - blend) * world.dt
        self.eye: Floats = np.full(3, np.inf)
        """Where they are seen from, once a camera has been placed."""
        self._bodies = bodies

    def points(self, rows: Rows, offsets: Floats) -> Floats:
        """Where points are, each given from the centre of mass of the body in that row."""
        return self.positions.take(rows, 0) + rotate(self.rotations.take(rows, 0), offsets)

    def of(self, body: Body) -> tuple[Vec3, Quat]:
        """The origin and the rotation of one body."""
        row = (self._bodies["entity"] == body.entity).argmax()
        rotation = Quat(*self.rotations[row].tolist())
        return Vec3(*self.positions[row].tolist()) - rotation.rotate(body.center_of_mass), rotation
