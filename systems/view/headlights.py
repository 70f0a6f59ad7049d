"""The light that vehicles throw on the road."""

import numpy as np

from jounce.components import Controls, Headlight, Health
from jounce.engine.render.beams import Beams, beams
from jounce.engine.render.rotation import rotate, unit
from jounce.engine.world import World
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.poses import Poses

DIPPED = unit((1, 0, -0.06))
_STOCK = Headlight()


class Headlights:
    """Each `Headlight`, and for a vehicle with none, one beam as strong as a pair."""

    def __init__(self, world: World, fleet: Fleet) -> None:
        own = Mounted(world, Headlight)
        plain = np.flatnonzero(fleet.each([design.has_beam for design in fleet.designs]))
        sizes = fleet.chassis["size"][plain]
        noses = fleet.origins[plain] + sizes * (0.5, 0, 0)
        reaches = _STOCK.reach * sizes[:, 1] / 1.8
        built_in = beams(
            noses, DIPPED, reaches, _STOCK.spread, _STOCK.color.rgb(), 2 * _STOCK.strength
        )
        directions, colours = rotate(own.attitudes, (1, 0, 0)), own.colours(_STOCK.color)
        fitted = beams(
            own.offsets, directions, own["reach"], own["spread"], colours, own["strength"]
        )
        self._beams = np.concatenate([built_in, fitted])
        self._bodies = np.concatenate([fleet.bodies.rows[plain], own.bodies])
        carriers = np.concatenate([fleet.entities[plain], own.carriers])
        self._controls, self._health = (Columns(world, k, carriers) for k in (Controls, Health))

    def beams(self, poses: Poses) -> Beams:
        on = (self._controls["lights"] & ~self._health["wrecked"]).nonzero()[0]
        shining: Beams = self._beams.take(on)
        bodies = self._bodies[on]
        if len(on):
            shining["position"] = poses.points(bodies, shining["position"])
            shining["direction"] = rotate(poses.rotations[bodies], shining["direction"])
        return shining
