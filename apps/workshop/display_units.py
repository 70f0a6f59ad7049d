"""The units in which the panel shows numbers, and reads those that are typed."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

from jounce.apps.authoring.yaml.representer import FAMILIAR_UNITS
from jounce.engine.assets.yaml import document
from jounce.engine.ecs.records.fields import Declaration
from jounce.engine.errors import ContentError
from jounce.engine.units import quantity, spelled, spellings

FAMILIAR = FAMILIAR_UNITS | {"rad/s²": "deg/s²", "N·m/rad": "N·m/deg", "J": "kWh"}


class DisplayUnit(NamedTuple):
    """A unit to show a field in, such as hp for one that is stored in W."""

    name: str
    base: str  # The unit that the field is stored in.
    factor: float  # One of this unit, in that.

    def format(self, value: float) -> str:
        """A stored value as text in this unit."""
        return f"{format_number(value / self.factor)} {self.name}".strip()

    def parse(self, text: str) -> float:
        """Typed text as a stored value. A bare number is in this unit, as it was shown."""
        bare = re.fullmatch(r"[-+−\d\s._eE]*", text)
        return quantity(text, "") * self.factor if bare else quantity(text, self.base)

    def parse_list(self, text: str) -> list[float]:
        """Typed numbers between commas, by the rules of a file, which refuse a decimal comma."""
        try:
            listed = document.parse(f"[{text.strip('[] ')}]".encode(), Path())
            return [self.parse(str(each)) for each in listed]
        except ContentError as error:
            raise ContentError(error.problem) from None


def unit_for(base_unit: str, written: Any = None) -> DisplayUnit:
    """The unit that a file has `written` a value in; or else the one that people know."""
    example = spelled(1.0, base_unit, written) if isinstance(written, str) else ""
    name = example.lstrip("-+0123456789.e ")
    if name:
        return DisplayUnit(name, base_unit, quantity(f"1 {name}", base_unit))
    name = FAMILIAR.get(base_unit, base_unit)
    return DisplayUnit(name, base_unit, spellings(base_unit)[name])


def plot_unit(base_unit: str) -> DisplayUnit:
    """The unit for a graph's axis. Spins are too fast for degrees, so they stay in rad/s."""
    return DisplayUnit(base_unit, base_unit, 1.0) if base_unit == "rad/s" else unit_for(base_unit)


def format_number(number: float) -> str:
    """A number to about four digits, with no exponent for the sizes that vehicles come in."""
    return f"{number:.0f}" if 1000 <= abs(number) < 1e9 else f"{number + 0.0:.4g}"


def bounds_text(declared: Declaration, unit: DisplayUnit) -> str:
    """A field's bounds in words, as in "above 0 kg, at most 9 kg"."""
    limits = (
        ("above", declared.above),
        ("at least", declared.at_least),
        ("at most", declared.at_most),
    )
    return ", ".join(f"{word} {unit.format(limit)}" for word, limit in limits if limit is not None)
