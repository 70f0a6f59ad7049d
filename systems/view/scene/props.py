"""Instances without moving parts, which are static or attached to a body."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jounce.components import Tint
from jounce.engine.render.instances import INSTANCE, Batch, Instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.instancing import InstanceSet, MeshGroup
from jounce.systems.view.tints import tint_holders


class Props(InstanceSet):
    """Unanimated instances, each with a mesh group and a body. A body of 0 makes one `static`."""

    def __init__(
        self,
        world: BaseWorld,
        groups: Sequence[MeshGroup],
        bodies: NDArray[np.integer],
        rows: Instances,
    ) -> None:
        numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
        group_index, moving = np.array([numbers[group] for group in groups], int), bodies != 0
        static = (
            (group, rows[~moving & (group_index == number)]) for group, number in numbers.items()
        )
        self.static: list[Batch] = [
            (mesh, own) for group, own in static if len(own) for mesh in group
        ]
        super().__init__(
            world, list(numbers), group_index[moving], rows[moving], body=bodies[moving]
        )


def split_tinted(world: BaseWorld, static: list[Batch]) -> tuple[list[Batch], InstanceSet]:
    """The static instances that no `Tint` applies to; and the rest, which it may change."""
    if not static or not len(world.table(Tint)):
        return static, InstanceSet(world, [], 0, np.zeros(0, INSTANCE))
    counts = [len(rows) for _, rows in static]
    every = np.concatenate([rows for _, rows in static])
    is_tinted = tint_holders(world, every["entity"]) != 0
    picks = np.split(is_tinted, np.cumsum(counts)[:-1])
    plain = [
        (m, rows[~own] if own.any() else rows) for (m, rows), own in zip(static, picks, strict=True)
    ]
    group_index = np.arange(len(static)).repeat(counts)[is_tinted]
    return plain, InstanceSet(world, [(mesh,) for mesh, _ in static], group_index, every[is_tinted])
