"""Instances that ride on bodies."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.render.instances import Instances
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import compose
from jounce.systems.view.columns import Rows
from jounce.systems.view.poses import Poses

Look = tuple[Mesh, ...]
"""Meshes that are drawn in one place. An imported model has one for each texture."""


class Copies:
    """Each row is a copy of one of some looks, placed from its body's centre of mass.

    `which` numbers each row's look. Edit `rows` to animate them; a scale of 0 hides one.
    """

    def __init__(
        self, looks: Sequence[Look], which: ArrayLike, bodies: Rows, rows: Instances
    ) -> None:
        self.rows, self._bodies = rows, bodies
        self._looks = [
            (looks[index], np.flatnonzero(np.broadcast_to(which, len(rows)) == index))
            for index in np.unique(which).tolist()
        ]

    def batches(self, poses: Poses) -> list[Batch]:
        if not len(self.rows):
            return []
        drawn = self.rows.take(np.arange(len(self.rows)))  # Unlike copy, it moves whole rows.
        drawn["position"] = poses.points(self._bodies, self.rows["position"])
        drawn["rotation"] = compose(poses.rotations[self._bodies], self.rows["rotation"])
        return [(mesh, drawn.take(picked)) for look, picked in self._looks for mesh in look]
