"""A level's weather."""

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import param, state
from jounce.engine.math import clamp

SOAKING = 0.5  # The rain from which the ground is wet through.


class Weather(Component):
    """Rain, fog and the sun's place. With none, it is fine. Of several, the newest counts."""

    wet_grip: float = param(
        0.7, above=0, at_most=1, doc="The share of their grip that tires keep on soaked ground."
    )
    drying_time: float = param(
        90.0, unit="s", above=0, scales=0, doc="How long soaked ground takes to dry."
    )
    visibility: float = param(
        900.0,
        unit="m",
        at_least=100,
        at_most=20_000,
        scales=0,
        doc="How far one can see with no rain or fog.",
        otherwise="900 m by day, and a little less after dark",
    )
    sun_bearing: float = param(
        0.0,
        unit="rad",
        doc="The direction of the sun or the moon, anticlockwise from +X.",
        otherwise="the sky's own",
    )
    rain: float = state(
        0.0,
        at_least=0,
        at_most=1,
        doc="How hard it rains, from 0 to 1. From 0.5, it soaks the ground.",
    )
    fog: float = state(
        0.0,
        at_least=0,
        at_most=1,
        doc="How thick the fog is, from 0 to 1, at which it hides all at 60 m.",
    )
    wetness: float = state(0.0, at_least=0, at_most=1, doc="How wet the ground is, from 0 to 1.")

    def wetted(self) -> float:
        """The ground's wetness, once the rain that is falling has wetted it."""
        return clamp(max(self.wetness, self.rain / SOAKING), 0.0, 1.0)
