"""Axes in the bindings: how a stick, a pedal, a wheel or a key gives a number from −1 to 1."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from jounce.apps.common.input.key_names import ANALOG, JOY, STICKS, input_name
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.math import clamp
from jounce.engine.units import quantity

STICK_DEAD_ZONE, PEDAL_DEAD_ZONE = 0.12, 0.05
STICK_CURVE = 0.6
_RANGES = {"rest": (-1, 1), "full": (-1, 1), "dead_zone": (0, 0.9), "curve": (0, 1)}


class AxisInput(NamedTuple):
    """An input that is bound to an axis. Its reading gives 0 at `rest`, and 1 at `full`."""

    input: str
    rest: float = 0.0
    full: float = 1.0
    dead_zone: float = 0.0
    """The share of the travel from `rest` that counts for nothing, as a worn stick drifts."""
    curve: float = 0.0
    """0 is linear and 1 is quadratic, which gives finer control near `rest`."""
    device: str = ""
    """Part of the name of the only device to read."""

    def value(self, reading: float) -> float:
        """The axis's value, from −1 to 1, for a reading of the input."""
        travel = clamp((reading - self.rest) / (self.full - self.rest), -1.0, 1.0)
        share = max(abs(travel) - self.dead_zone, 0.0) / (1 - self.dead_zone)
        return math.copysign(share * (1 - self.curve * (1 - share)), travel)


def parse_axis_input(entry: Any, axis: str) -> AxisInput:
    """Read one of an axis's inputs: a name, with a minus to invert it, or a mapping of settings."""
    given = dict(entry) if isinstance(entry, dict) else {"input": entry}
    for setting in given:
        if setting not in AxisInput._fields:
            advice = hint(setting, AxisInput._fields)
            raise ContentError(f"unknown setting {shown(setting)}; {advice}", setting)
    if not isinstance(text := given.get("input"), str):
        raise ContentError("expected an input, such as PAD_LEFTX or `{input: JOY_X}`", entry)
    try:
        name = input_name(text.removeprefix("-"))
    except ContentError as error:
        raise error.at(text) from None

    settings = {"rest": 0.0, "full": 1.0, "dead_zone": 0.0, "curve": 0.0}
    if name in STICKS:
        settings |= {"dead_zone": STICK_DEAD_ZONE, "curve": STICK_CURVE}
    elif name in ANALOG and axis != "wheel":
        settings["dead_zone"] = PEDAL_DEAD_ZONE
    for setting, (low, high) in _RANGES.items():
        if setting in given:
            settings[setting] = quantity(raw := given[setting], "")
            if not low <= settings[setting] <= high:
                raise ContentError(f"`{setting}` must be from {low} to {high}", raw).at(entry)
    if text.startswith("-"):
        settings |= {"rest": -settings["rest"], "full": -settings["full"]}
    if settings["rest"] == settings["full"]:
        raise ContentError("`rest` and `full` must differ, as in `rest: 1, full: -1`", entry)
    if (device := str(given.get("device") or "")) and not name.startswith(JOY):
        raise ContentError(f"only a {JOY} input has a `device`", entry)
    return AxisInput(name, device=device, **settings)
