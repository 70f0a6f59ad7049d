"""Where bodies are drawn: between their last two steps."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.components import Body
from jounce.engine.math import Quat, Vec3
from jounce.engine.render.rotation import Floats, rotate, unit
from jounce.engine.world import World

Rows = NDArray[np.intp]


def rows_of(table: NDArray[Any], entities: ArrayLike) -> Rows:
    """The row of each entity in a table. They hold until the world's `revision` changes."""
    order = np.argsort(table["entity"])
    return order[np.searchsorted(table["entity"], np.asarray(entities, int), sorter=order)]


class Poses:
    """Every body, a share `blend` of the way through the last step, in the order of its table."""

    def __init__(self, world: World, blend: float) -> None:
        bodies = world.table(Body)
        start, turned = bodies["last_position"], bodies["last_orientation"]
        # q and −q are the same rotation; blend with the nearer of the two.
        side = np.copysign(1.0, (turned * bodies["orientation"]).sum(axis=1, keepdims=True))
        self.positions: Floats = start + blend * (bodies["position"] - start)
        self.rotations = unit((1 - blend) * side * turned + blend * bodies["orientation"])
        self.lags: Floats = (1 - blend) * world.dt * ~bodies["asleep"]
        """Seconds by which each is drawn behind the simulation."""
        self._bodies = bodies

    def points(self, rows: Rows, offsets: Floats) -> Floats:
        """Where points are, each given from the centre of mass of the body in that row."""
        return self.positions[rows] + rotate(self.rotations[rows], offsets)

    def of(self, body: Body) -> tuple[Vec3, Quat]:
        """The origin and the rotation of one body."""
        row = np.argmax(self._bodies["entity"] == body.entity)
        rotation = Quat(*self.rotations[row].tolist())
        return Vec3(*self.positions[row].tolist()) - rotation.rotate(body.center_of_mass), rotation
