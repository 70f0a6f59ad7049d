"""Things without moving parts, which stand still or ride on a body."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jounce.components import Body, Health
from jounce.engine.render.instances import Instances
from jounce.engine.render.renderer import Batch
from jounce.engine.world import World
from jounce.systems.view.columns import Columns, rows_of
from jounce.systems.view.copies import Copies, Look
from jounce.systems.view.poses import Poses


class Props:
    """A look, a body and a row for each. With a body of 0, the row is placed in the world."""

    def __init__(
        self, world: World, looks: Sequence[Look], bodies: NDArray[np.integer], rows: Instances
    ) -> None:
        numbers = {look: number for number, look in enumerate(dict.fromkeys(looks))}
        which, moving = np.array([numbers[look] for look in looks], int), bodies != 0
        still = ((look, rows[~moving & (which == number)]) for look, number in numbers.items())
        self.still: list[Batch] = [(mesh, own) for look, own in still if len(own) for mesh in look]
        carriers = rows_of(world.table(Body), bodies[moving])
        self.copies = Copies(list(numbers), which[moving], carriers, rows[moving])
        self._health = Columns(world, Health, bodies[moving])

    def animate(self, poses: Poses) -> None:
        self.copies.rows["soot"] = self._health["wrecked"]
