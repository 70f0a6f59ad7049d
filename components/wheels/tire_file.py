"""Reads tire property files (`.tir`): `KEY = value` lines under `[SECTIONS]`, as ADAMS has them."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jounce.components.wheels.tire_coefficients import TireCoefficients
from jounce.engine.assets import files
from jounce.engine.ecs.records.record import READERS
from jounce.engine.errors import ContentError, Place, hint, shown
from jounce.engine.units import UNITS, quantity

MOST_LINES = 50_000

_COEFFICIENTS = TireCoefficients.fields.keys() - {"version", "is_right"}
_SETTINGS = {"fittyp", "property_file_format", "tyreside", "use_mode"}
_SYNONYMS = {"ip": "inflpres", "ip_nom": "nompres", "qpz1": "ppz1", "qpfz1": "pfz1", "lfz0": "lfzo"}
_REQUIRED = ("fnomin", "unloaded_radius", "pcx1", "pdx1", "pkx1", "pcy1", "pdy1", "pky1", "pky2")
_NOT_ZERO = {*_REQUIRED, "lfzo", "lcx", "lmux", "lkx", "lcy", "lmuy", "lky", "pky4"}
_NOT_NEGATIVE = _NOT_ZERO - {"pdx1", "pcy1", "pdy1", "pky1", "pky2", "pky4"}
_NOT_NEGATIVE |= {"nompres", "inflpres", "vertical_stiffness", "fzmax"}

_VERSIONS = {6: 5, 21: 5, 52: 5, 61: 6, 62: 6}  # By FITTYP. MF 6.2 has the steady state of 6.1.
_SUPPORTED = "jounce reads MF 5.2 (FITTYP 6 or 21), PAC2002, and MF 6.1 or 6.2 (FITTYP 61 or 62)"
# Fitting tools write the other version's keys too, which its equations never read.
_FOREIGN = {
    5: {"pey5", "pky4", "pky5", "pky6", "pky7", "ppy5", "rbx3", "rby4", "qdz10", "qdz11", "ppz2"},
    6: {"phy3", "lgax", "lgay", "lgaz"},
}

_POUND_FORCE, _KILOGRAM_FORCE = UNITS["N"]["lbf"], UNITS["N"]["kgf"]
_UNITS = {
    "length": {"meter": 1.0, "m": 1.0, "millimeter": 1e-3, "centimeter": 1e-2, "kilometer": 1e3}
    | {"inch": 0.0254, "foot": 0.3048, "feet": 0.3048, **UNITS["m"]},
    "force": {"newton": 1.0, "n": 1.0, "knewton": 1e3, "kilonewton": 1e3, "kn": 1e3}
    | {"pound_force": _POUND_FORCE, "lbf": _POUND_FORCE, "kpound_force": 1e3 * _POUND_FORCE}
    | dict.fromkeys(("kg_force", "kilogram_force", "kgf"), _KILOGRAM_FORCE),
    "angle": {"radian": 1.0, "rad": 1.0, "degree": math.pi / 180, "deg": math.pi / 180},
    "time": {"second": 1.0, "s": 1.0, "millisecond": 1e-3, "hour": 3600.0, **UNITS["s"]},
    "pressure": {"pascal": 1.0, "pa": 1.0, "kilopascal": 1e3, "kpa": 1e3, "mpa": 1e6}
    | {"bar": 1e5, "psi": UNITS["Pa"]["psi"]},
}


class _KeyLine(NamedTuple):
    """A line of the file that gives a key a value."""

    value: str
    place: Place


def read(name: object) -> TireCoefficients:
    """Read a tire property file, by its name. A `ContentError` names the line that is wrong."""
    path = files.beside(name)
    return _parse(path, tuple(files.lines(path, name, MOST_LINES)))


READERS[TireCoefficients] = read


@functools.lru_cache(maxsize=16)  # Each wheel names the file again.
def _parse(path: Path, lines: tuple[str, ...]) -> TireCoefficients:
    found: dict[str, _KeyLine] = {}
    for key, line in _key_lines(path, lines):
        first = found.setdefault(key, line)
        is_number = key in _COEFFICIENTS and first is not line
        if _number(key, first) != _number(key, line) if is_number else first.value != line.value:
            problem = f"`{key.upper()}` has another value on line {first.place.line}; keep one"
            raise ContentError(problem, line.place)
    version, factors = _version(path, found), _factors(found)
    if missing := ", ".join(f"`{key.upper()}`" for key in _REQUIRED if key not in found):
        raise ContentError(f"the file lacks {missing}, which the Magic Formula needs", Place(path))
    used = (key for key in found if key in _COEFFICIENTS and key not in _FOREIGN[version])
    values = {}
    for key in used:
        value = _number(key, found[key])
        if (value == 0 and key in _NOT_ZERO) or (value < 0 and key in _NOT_NEGATIVE):
            raise ContentError(f"`{key.upper()}` cannot be {value:g}", found[key].place)
        values[key] = value * factors.get(key, 1.0)
    is_right = "tyreside" in found and found["tyreside"].value == "right"
    is_mirrored = "use_mode" in found and found["use_mode"].value.startswith("-")
    return TireCoefficients(version=version, is_right=is_right != is_mirrored, **values)


def _key_lines(path: Path, lines: tuple[str, ...]) -> Iterator[tuple[str, _KeyLine]]:
    """The lines whose keys we use, in lower case. Tables and other keys are passed over."""
    section = ""
    for number, text in enumerate(lines, 1):
        text, place = re.split("[$!#]", text)[0].strip().lower(), Place(path, number)
        if text.startswith("["):
            section = text.strip("[] \t")
        if not (match := re.fullmatch(r"(\w+)\s*(=?)(.*)", text)):
            continue
        key, value = _SYNONYMS.get(match[1], match[1]), match[3].strip(" \t'\";")
        if key in _COEFFICIENTS or key in _SETTINGS or (section == "units" and key in _UNITS):
            if not match[2]:
                raise ContentError(f"expected `{key.upper()} = value`, not {shown(text)}", place)
            if value:  # Fitting tools leave blank what they have not fitted.
                yield key, _KeyLine(value, place)


def _number(key: str, line: _KeyLine) -> float:
    try:  # Fortran writes 1.5D-3.
        return quantity(re.sub(r"(?<=[\d.])d(?=[-+]?\d+$)", "e", line.value), "")
    except ContentError as error:
        raise ContentError(f"`{key.upper()}`: {error.problem}", line.place) from None


def _version(path: Path, found: dict[str, _KeyLine]) -> int:
    """The version of the equations. Another model than ours is refused by its name."""
    fit, dialect = found.get("fittyp"), found.get("property_file_format")
    if fit and (version := _VERSIONS.get(int(_number("fittyp", fit)))):
        if not dialect or re.match("user|pac2002|mf|swift", dialect.value):
            return version
    elif dialect and dialect.value == "pac2002" and (not fit or _number("fittyp", fit) == 5):
        return 5
    elif fit:
        raise ContentError(f"FITTYP {fit.value[:20]} is not supported; {_SUPPORTED}", fit.place)
    if dialect and dialect.value != "user":
        problem = f"the format {shown(dialect.value.upper())} is not supported; {_SUPPORTED}"
        raise ContentError(problem, dialect.place)
    problem = "this is no Magic Formula tire file, or it lacks `FITTYP` under `[MODEL]`"
    raise ContentError(f"{problem}; {_SUPPORTED}", Place(path))


def _factors(found: dict[str, _KeyLine]) -> dict[str, float]:
    """What turns each key that has a unit into SI. The coefficients themselves have none."""
    units = {}
    for kind, known in _UNITS.items():
        if line := found.get(kind):
            name = re.sub(r"[-\s]", "_", line.value).replace("metre", "meter")
            spellings = (name, name.removesuffix("s"), name.removesuffix("es"))
            if not (matches := [known[each] for each in spellings if each in known]):
                problem = f"unknown unit of {kind} {shown(line.value)}; {hint(name, known)}"
                raise ContentError(problem, line.place)
            units[kind] = matches[0]
    length, force, angle, time = (units.get(k, 1.0) for k in ("length", "force", "angle", "time"))
    return {
        "unloaded_radius": length,
        "longvl": length / time,
        **dict.fromkeys(("fnomin", "fzmax"), force),
        **dict.fromkeys(("nompres", "inflpres"), units.get("pressure", force / (length * length))),
        **dict.fromkeys(("alpmin", "alpmax", "cammin", "cammax"), angle),
        **{key: force / length for key in _COEFFICIENTS if key.endswith("_stiffness")},
    }
