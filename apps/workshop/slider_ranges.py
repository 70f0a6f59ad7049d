"""The range and the step of a slider, chosen from its value and its field's bounds."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from jounce.apps.workshop.display_units import DisplayUnit
from jounce.engine.ecs.records.fields import Declaration

HEADROOM = 2.0  # A slider reaches at least this multiple of its value,
NARROW = 3.0  # but shows the whole of bounds that are no further apart than this.
_ROUND_NUMBERS = 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12
MIN_STEPS = 200  # Across a slider.


class SliderRange(NamedTuple):
    """The ends and the step of a slider or of a plot's axis, in stored units."""

    low: float
    high: float
    step: float

    def snap(self, value: float) -> float:
        """The nearest step to a value, within the range."""
        return min(max(round(value / self.step) * self.step, self.low), self.high)

    def fraction(self, value: float) -> float:
        """How far along the range a value is, from 0 to 1."""
        return min(max((value - self.low) / (self.high - self.low or 1.0), 0.0), 1.0)


def slider_range(
    values: Iterable[float],
    unit: DisplayUnit,
    bounds: Declaration | None = None,
    signed: bool = False,
) -> SliderRange:
    """A range about some values, within any bounds, whose ends and steps are round in a unit."""
    values = list(values)
    floor = None if bounds is None else bounds.at_least if bounds.above is None else bounds.above
    least = -math.inf if floor is None else floor
    most = math.inf if bounds is None or bounds.at_most is None else bounds.at_most
    size = max(map(abs, values)) / unit.factor
    reach = _round_up(HEADROOM * size if size else _reach_from_zero(unit)) * unit.factor
    low = max(least, -reach if signed or min(values) < 0 or (floor or 0) < 0 else 0.0)
    high = min(most, max(reach, low + reach))
    if most - least <= NARROW and unit.name != "deg":  # An angle such as toe needs finer steps.
        low, high = least, most
    step = 10 ** math.floor(math.log10((high - low or 1.0) / unit.factor / MIN_STEPS)) * unit.factor
    if bounds is not None and low == bounds.above:
        low += step
    return SliderRange(low, high, step)


def _reach_from_zero(unit: DisplayUnit) -> float:
    """The reach of a slider at 0, which goes by the unit, since the value gives no size."""
    return {"N": 5000, "N·m": 500, "N·s/m": 5000, "km/h": 100, "deg": 20}.get(unit.name, 1)


def _round_up(number: float) -> float:
    power = 10.0 ** math.floor(math.log10(number))
    return next(each * power for each in _ROUND_NUMBERS if each * power >= number)
