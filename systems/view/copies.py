"""Instances that ride on bodies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.render.instances import INSTANCE, Instances
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import Floats, compose
from jounce.systems.view.columns import Rows
from jounce.systems.view.poses import Poses

Look = tuple[Mesh, ...]
"""Meshes that are drawn in one place. An imported model has one for each texture."""


@dataclass
class Copies:
    """Each row is a copy of one of some looks, placed from its body's centre of mass."""

    looks: Sequence[Look]
    which: ArrayLike
    """The number of each row's look."""
    bodies: Rows
    rows: Instances
    """Edit them to animate. A scale of 0 hides one."""


class Rigging:
    """Carries many copies into the world at once. Their `rows` become views on its own."""

    def __init__(self, groups: Sequence[Copies], opacities: Floats | None = None) -> None:
        """`opacities` has one for each body, unless all are 1."""
        joined = bytearray().join(each.rows.tobytes() for each in groups)
        self._rows = np.frombuffer(joined, INSTANCE)
        looks: list[Look] = []
        numbers, start = [], 0
        for each in groups:
            each.rows = self._rows[start : start + len(each.rows)]
            numbers.append(np.full(len(each.rows), len(looks)) + np.asarray(each.which))
            looks += each.looks
            start += len(each.rows)
        which = np.concatenate(numbers)
        self._order = np.argsort(which, kind="stable")
        self._bodies = np.concatenate([each.bodies for each in groups])[self._order]
        self._opacities = None if opacities is None else opacities[self._bodies]
        ends = np.bincount(which, minlength=len(looks)).cumsum().tolist()
        runs = zip(looks, [0, *ends], ends, strict=False)
        self._runs = [(mesh, slice(a, b)) for look, a, b in runs if b > a for mesh in look]

    def batches(self, poses: Poses) -> list[Batch]:
        drawn = self._rows.take(self._order)
        drawn["position"] = poses.points(self._bodies, drawn["position"])
        drawn["rotation"] = compose(poses.rotations.take(self._bodies, 0), drawn["rotation"])
        if self._opacities is not None:
            drawn["opacity"] *= self._opacities
        return [(mesh, drawn[run]) for mesh, run in self._runs]
