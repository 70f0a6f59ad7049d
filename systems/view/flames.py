"""Jets of flame: from exhausts, on nitrous or in a backfire, and from rockets."""

from dataclasses import replace

import numpy as np

from jounce.components import Nitrous, Thruster
from jounce.engine.render.instances import instances
from jounce.engine.render.materials import Material
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import pointing, rotate
from jounce.engine.render.shapes import lathe
from jounce.engine.world import World
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.copies import Copies, Rigging
from jounce.systems.view.designs import ROCKETS
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.poses import Poses

BLUE, ORANGE = (0.3, 0.55, 1.0), (1.0, 0.5, 0.12)
EXHAUSTS = np.array([(-0.5, 0.24, -0.41), (-0.5, -0.24, -0.41)])  # In shares of the chassis box.


def _flame() -> Mesh:
    """Of radius 1, from z = 0 to 1. It is white at the root, and the instance's colour beyond."""
    jet = lathe([(0, 0), (0.6, 0.02), (1, 0.22), (0.65, 0.55), (0, 1)], 6)
    tint = 1 + np.outer(np.maximum(1 - 3 * jet.positions[:, 2], 0), (0.8, 0.7, 0.6))
    return replace(jet.made_of(Material.PAINT, tint), casts_shadow=False)


_FLAME = _flame()


class Flames:
    def __init__(self, world: World, fleet: Fleet) -> None:
        table = world.table(Thruster)
        self._rockets = rockets = Mounted(
            world, Thruster, table["entity"][np.isin(table["input"], ROCKETS)]
        )
        cars = np.flatnonzero(fleet.drivetrains.present).repeat(2)
        sizes, self._cars = fleet.chassis["size"], fleet.entities[cars]
        self._nitrous = Columns(world, Nitrous, self._cars)
        tips = fleet.origins[cars] + sizes[cars] * np.tile(EXHAUSTS, (len(cars) // 2, 1))
        pushes = [
            np.tile((1, 0, 0), (len(cars), 1)),
            rotate(rockets.attitudes, rockets["direction"]),
        ]
        widths = np.concatenate([sizes[cars, 1], 1.6 * sizes[fleet.numbers(rockets.carriers), 1]])
        self._sizes = np.outer(widths, (0.055, 0.055, 0.6))
        points, turns = np.vstack([tips, rockets.offsets]), pointing(-np.vstack(pushes))
        rows = instances(points, turns, opacity=0.85, material=Material.FLAME)
        bodies = np.concatenate([fleet.bodies.rows[cars], rockets.bodies])
        self._copies = Copies([(_FLAME,)], 0, bodies, rows)
        self._rigging = Rigging([self._copies])

    def batches(self, poses: Poses, backfiring: list[int]) -> list[Batch]:
        boosting = np.concatenate([self._nitrous["burning"], np.zeros(len(self._rockets), bool)])
        popping = np.isin(self._cars, backfiring) if backfiring else np.zeros(len(self._cars), bool)
        burning = boosting | np.concatenate([popping, self._rockets["thrust"] > 0])
        if not burning.any():
            return []
        rows, flicker = self._copies.rows, np.sin(97 * poses.time + 2.4 * np.arange(len(burning)))
        rows["scale"] = self._sizes * (burning * (1 + 0.25 * flicker))[:, None]
        rows["colour"] = np.where(boosting[:, None], BLUE, ORANGE)
        return self._rigging.batches(poses)
