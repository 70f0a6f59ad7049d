"""Vehicle bodies, with their lamps."""

import numpy as np

from jounce.engine.render.instances import instances
from jounce.systems.view.copies import Copies
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.poses import Poses

TAIL_LIGHT = 0.25  # The brake lights' glow while only the headlights are on.


class Bodies:
    def __init__(self, fleet: Fleet) -> None:
        looks = [design.body for design in fleet.designs]
        rows = instances(fleet.origins, colour=fleet.paints)
        self._fleet, self.copies = fleet, Copies(looks, fleet.which, fleet.bodies.rows, rows)

    def animate(self, poses: Poses) -> None:
        fleet, rows = self._fleet, self.copies.rows
        awake, lit = fleet.demands["powered"] & ~fleet.bodies["asleep"], fleet.lit()
        # A brake that only holds a parked vehicle shows no light.
        braking = (fleet.demands["brake"] > 0.05) & (awake | (fleet.controls["brake"] > 0))
        rows["lamp"], rows["signal"] = lit, np.maximum(braking, TAIL_LIGHT * lit)
        rows["beacon"], rows["soot"] = fleet.drivetrains["reversing"] & awake, fleet.soot()
