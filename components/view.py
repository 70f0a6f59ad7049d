"""What the player sees of a vehicle. None of it affects the simulation."""

from enum import IntEnum

from jounce.engine.ecs.fields import param
from jounce.engine.ecs.record import Component


class SpeedUnit(IntEnum):
    KMH = 0
    MPH = 1


class Hud(Component):
    """The instruments. The speed bar is placed in shares of the screen; the rest stack above it."""

    unit: SpeedUnit = param(SpeedUnit.KMH, doc="In which speed is shown.")
    full_scale: float = param(
        50.0, unit="m/s", above=0, doc="The speed that fills the bar.", otherwise="the top speed"
    )
    left: float = param(0.76, at_least=0, at_most=1, doc="From the left edge to the bar.")
    bottom: float = param(0.055, at_least=0, at_most=1, doc="From the bottom edge to the bar.")
    width: float = param(0.21, above=0, at_most=1, doc="Of the bar.")
    height: float = param(0.009, above=0, at_most=1, doc="Of the bar.")
    visible: bool = param(True, doc="The instruments are drawn.")
