"""A tire law of your own. Put `BrushTire` beside a `Wheel`, and pass `--plugin brush_tire.py`."""

import math

from jounce import Component, Phase, World, param, system
from jounce.components import TireLaw


class BrushTire(Component):
    """The brush model: bristles that bend, and slide from the back of the patch forward."""

    requires = (TireLaw,)
    stiffness: float = param(60_000.0, unit="N", above=0, doc="Force per unit of small slip.")
    friction: float = param(1.0, above=0, doc="Of a bristle on asphalt.")


@system(Phase.FORCES)
def bend_bristles(brush: BrushTire, law: TireLaw) -> None:
    """F = μ·load·(1 − (1 − x)³), where x is the share of the patch that slides."""
    slip, most = max(math.hypot(law.slip_ratio, law.side_slip), 1e-9), brush.friction * law.load
    sliding = min(brush.stiffness * slip / (3 * most), 1.0)
    slope = most * (1 - (1 - sliding) ** 3) / slip
    law.force, law.side_force = slope * law.slip_ratio, -slope * law.side_slip
    law.slope = law.side_slope = slope
    law.grip = law.side_grip = brush.friction


def plugin(world: World) -> None:
    world.register(BrushTire)
    world.add_system(bend_bristles)
