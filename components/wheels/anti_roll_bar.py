"""The anti-roll bar."""

from jounce.components.wheels.wheel import Wheel
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import param, state


class AntiRollBar(Component):
    """A spring between the two wheels of an axle. It resists roll, but not bounce."""

    requires = (Wheel,)

    stiffness: float = param(
        15000.0,
        unit="N/m",
        at_least=0,
        doc="Force per difference in travel; × track² is the roll stiffness.",
        otherwise="half the spring's",
    )
    row_handle: int = state(local=True)
