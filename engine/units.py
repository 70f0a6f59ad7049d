"""Reads and writes quantities such as `152 PS` or `38 N/mm`."""

from __future__ import annotations

import functools
import math
import re
import unicodedata
from numbers import Real

from jounce.engine.errors import ContentError, hint, place_of, shown

_POUND = 0.45359237
_POUND_FORCE = _POUND * 9.80665
_INCH = 0.0254
_FOOT = 12 * _INCH
_DEGREE = math.pi / 180

# The unit that a field is kept in → what else may be written, and its conversion factor.
UNITS: dict[str, dict[str, float]] = {
    "": {"%": 0.01},
    "m": {"mm": 1e-3, "cm": 1e-2, "km": 1e3, "in": _INCH, "ft": _FOOT, "mi": 1609.344},
    "m²": {"cm²": 1e-4, "ft²": _FOOT**2},
    "kg": {"g": 1e-3, "t": 1e3, "lb": _POUND, "lbs": _POUND},
    "kg/m³": {"g/cm³": 1e3, "kg/l": 1e3, "lb/ft³": _POUND / _FOOT**3},
    "s": {"ms": 1e-3, "sec": 1.0, "min": 60.0},
    "1/s": {"/s": 1.0, "Hz": 1.0},
    "rad": {"deg": _DEGREE, "°": _DEGREE, "degrees": _DEGREE},
    "1/rad": {"/rad": 1.0, "/deg": 1 / _DEGREE, "1/deg": 1 / _DEGREE},
    "rad/s": {"deg/s": _DEGREE, "°/s": _DEGREE, "rpm": math.tau / 60},
    "rad/s²": {"deg/s²": _DEGREE, "°/s²": _DEGREE},
    "rpm": {"rad/s": 60 / math.tau, "1/min": 1.0},
    "m/s": {
        **dict.fromkeys(("km/h", "kph", "kmh"), 1 / 3.6),
        "mph": 0.44704,
        **dict.fromkeys(("kn", "kt", "kts", "knot", "knots"), 1852 / 3600),
    },
    "m/s²": {"g": 9.81},
    "N": {"kN": 1e3, "lbf": _POUND_FORCE, "kgf": 9.80665},
    "N·s": {"kN·s": 1e3},
    "N·m": {
        "kN·m": 1e3,
        "kgf·m": 9.80665,
        **dict.fromkeys(("lb·ft", "lbf·ft", "ft·lb", "ft·lbs", "ft·lbf"), _POUND_FORCE * _FOOT),
    },
    "N/m": {
        "N/mm": 1e3,
        "kN/m": 1e3,
        **dict.fromkeys(("kgf/mm", "kg/mm"), 9806.65),
        **dict.fromkeys(("lbf/in", "lb/in"), _POUND_FORCE / _INCH),
    },
    "N·s/m": {"N·s/mm": 1e3, "kN·s/m": 1e3, "N/(m/s)": 1.0},
    "N·m/rad": {"N·m/deg": 1 / _DEGREE, "N·m/°": 1 / _DEGREE},
    "N·m·s/rad": {},
    "kg·m²": {"lb·ft²": _POUND * _FOOT**2},
    "W": {
        "mW": 1e-3,
        "kW": 1e3,
        "MW": 1e6,
        "PS": 735.49875,
        **dict.fromkeys(("hp", "bhp"), 745.69987158),
    },
    "J": {"mJ": 1e-3, "kJ": 1e3, "MJ": 1e6, "Wh": 3600.0, "kWh": 3.6e6},
    "Pa": {"kPa": 1e3, "bar": 1e5, "psi": _POUND_FORCE / _INCH**2},
}
# An actuator's fields are in the units of the joint beside it.
UNITS |= {
    f"{a} or {b}": {a: 1.0, b: 1.0} | UNITS[a] | UNITS[b]
    for a, b in (("m", "rad"), ("m/s", "rad/s"))
}

_MILLI = ("mW", "mJ")  # Only their case tells these from MW and MJ.

LARGEST = 1e15  # Products of a few such numbers still fit in a float.
_QUANTITY = re.compile(r"([-+]?(?:\d[\d_]*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)\s*(.*)", re.DOTALL)


def _normalise(unit: str) -> str:
    """One spelling for `N·m`, `N m`, `Nm` and `n-m`, and for `m²`, `m^2` and `m2`."""
    bare = re.sub(r"[\s·⋅*.^-]", "", unicodedata.normalize("NFKC", unit.replace("º", "°")))
    return bare if bare in _MILLI else bare.lower()


def spellings(unit: str) -> dict[str, float]:
    """The units that may be written for a field's unit, each with its conversion factor."""
    return {unit: 1.0, **UNITS.get(unit, {})}


@functools.cache
def _factors(unit: str) -> dict[str, float]:
    return {
        _normalise(spelling): factor for spelling, factor in spellings(unit).items() if spelling
    }


def quantity(raw: object, unit: str) -> float:
    """Convert a number, or text with or without a unit, to a number in `unit`."""
    if isinstance(raw, float):
        value = float(raw)
    elif isinstance(raw, str):
        value = _parse(raw, unit)
    elif isinstance(raw, int | Real) and not isinstance(raw, bool):  # `Real` alone is slow.
        value = math.inf if isinstance(raw, int) and abs(raw) > LARGEST else float(raw)
    else:
        raise ContentError(f"expected a number, not {shown(raw)}", raw)
    if not abs(value) <= LARGEST:
        raise ContentError(f"expected a finite number within ±{LARGEST:g}, not {shown(raw)}", raw)
    return value


def pattern(unit: str) -> str:
    """A regular expression for what `quantity` reads as text, in the dialect of JSON Schema."""
    gap = r"[\s·⋅*.^-]*"
    alike = {"2": "[2²]", "3": "[3³]", "°": "[°º]", "(": r"\(", ")": r"\)"}
    units = (
        gap.join(f"[{c}{c.upper()}]" if c.isalpha() else alike.get(c, c) for c in normal)
        for normal in map(str.lower, _factors(unit))
    )
    suffix = rf"({gap}({'|'.join(dict.fromkeys(units))})\.?)" + ("" if unit == "rad" else "?")
    number = rf"(\d[\d_]*(\.\d*)?|\.\d+)([eE][-+]?\d+)?{suffix}"
    return rf"^\s*[-+−]?({number}|0+(\.0*)?)\s*$"  # 0 needs no unit, even as an angle.


def spelled(value: float, unit: str, like: object = None) -> str:
    """Format a number in `unit` as text, in the unit that `like` is written in.

    Failing that it has no unit, unless it is an angle, which is in degrees. It has the fewest
    digits that read back as the same number, but for the rounding of a product.
    """
    match = _QUANTITY.fullmatch(like.strip().replace("−", "-")) if isinstance(like, str) else None
    if match and _normalise(match[2]) in _factors(unit):
        suffix = match[0][match.end(1) :]
    else:
        suffix = " deg" if unit == "rad" and value else ""
    factor = _factors(unit).get(_normalise(suffix), 1.0)
    for digits in range(1, 18):
        number = float(f"{value / factor:.{digits}g}") + 0.0  # The sum is never −0.
        if abs(number * factor - value) <= 4 * math.ulp(value) * (digits <= 12):
            break
    return repr(number).removesuffix(".0") + suffix


def _parse(text: str, unit: str) -> float:
    if unit != "rad" and text.removeprefix("-").replace(".", "", 1).isdecimal():
        return float(text)  # Most are as plain as this.
    if unit != "rad" and re.fullmatch("0x[0-9a-fA-F]{1,99}|0o[0-7]{1,99}", text):
        return float(int(text, 0))  # YAML 1.2 has these two ways too.
    match = _QUANTITY.fullmatch(text.strip().replace("−", "-"))
    if not match:
        raise ContentError(f"expected a finite number, not {shown(text)}", text)
    number, written = float(match[1].replace("_", "")), match[2]
    if not written:
        if unit == "rad" and number != 0 and place_of(text):
            problem = f"an angle needs its unit; write `{match[1]} deg` or `{match[1]} rad`"
            raise ContentError(problem, text)
        return number
    normal = _normalise(written)
    if normal in _factors(unit):
        return number * _factors(unit)[normal]
    choices = [spelling for spelling in spellings(unit) if spelling]
    if any(normal in _factors(other) for other in UNITS):
        wanted = f"use {', '.join(choices)}" if unit else "write a plain number"
        raise ContentError(f"{shown(written)} is the wrong kind of unit here; {wanted}", text)
    if re.match(r"[,.'’]?\d", written):
        raise ContentError(
            f"{shown(text)} has a comma or a gap in its digits; "
            "write one decimal point and no thousands separator, as in 1320.5",
            text,
        )
    advice = hint(written, choices) if unit else "write a plain number"
    raise ContentError(f"unknown unit {shown(written)}; {advice}", text)
