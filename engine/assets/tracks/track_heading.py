"""Works out from the lines above a track file's numbers which column is which, and in what unit."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from jounce.engine.assets.spreadsheets import cells_of, delimiter_of
from jounce.engine.errors import ContentError, shown
from jounce.engine.units import spellings

USUAL = ("x", "y", "right", "left")
"""The order of columns that have no names."""
UNUSED = ("z", "banking")
"""Columns that only a `raised` road uses. They may have gaps."""
HEMISPHERES = {"latitude": {"n": 1.0, "s": -1.0}, "longitude": {"e": 1.0, "w": -1.0}}
"""The letters that stand for the sign of each angle."""

_SIDES = {
    "latitude": HEMISPHERES["latitude"] | {"north": 1.0, "south": -1.0},
    "longitude": HEMISPHERES["longitude"] | {"east": 1.0, "west": -1.0},
}
_SYMBOLS = spellings("m") | {"yd": 0.9144}
_SPELLED = {
    "m": "metre metres meter meters",
    "mm": "millimetre millimetres millimeter millimeters",
    "cm": "centimetre centimetres centimeter centimeters",
    "km": "kilometre kilometres kilometer kilometers",
    "in": "inch inches",
    "ft": "foot feet",
    "yd": "yds yard yards",
    "mi": "mile miles",
}
_LENGTHS = _SYMBOLS | {w: _SYMBOLS[unit] for unit, words in _SPELLED.items() for w in words.split()}
_ANGLES = {"deg": 1.0, "degree": 1.0, "degrees": 1.0, "dd": 1.0}
_ANGLES |= dict.fromkeys(("rad", "radians"), 180 / math.pi)

_MEANINGS = {
    "x": "x px east easting",
    "y": "y py north northing",
    "z": "z pz elevation elev ele altitude alt height",
    "banking": "banking bank camber superelevation",
    "latitude": "latitude lat",
    "longitude": "longitude lon long lng",
    "right": "right",
    "left": "left",
    "width": "width",
    # These are never widths, nor anything else that a road uses.
    "other": (
        "time timestamp t date s distance dist station speed velocity vel v vx vy ax ay yaw psi "
        "theta heading course curvature kappa index idx id n no number row unnamed lap sector "
        "name note label comment ns ew"
    ),
}
_ROLES = {word: role for role, words in _MEANINGS.items() for word in words.split()}
# Words that may stand beside a column's name without changing its meaning.
_FILLER = re.compile(
    "w|tr|track|road|pos|position|location|point|coord|coordinate|cent(er|re)(line)?|line|ref"
    "|world|global|local|map|utm|gps|wgs|decimal|in"
)
_UNNAMED = re.compile(r"(V|X|X\.|Var|Column ?|col_?)?\d{1,2}")  # As R, pandas and others number.
_UNIT_REMARK = re.compile(r"\b(?:in|units?(?: are| is)?)\W+([a-z]+)")


class Column(NamedTuple):
    """One column of a track file: its index in a row, its unit and its heading."""

    place: int
    worth: float | None = None
    """The size of its unit, in metres or in degrees. None if the heading gives none."""
    title: str = ""


class Heading(NamedTuple):
    """Which column holds what, and how many cells a row has."""

    columns: dict[str, Column]
    """`x` and `y`, or `longitude` and `latitude`; then any widths, and any of `UNUSED`."""
    cells: int


def names_columns(line: str, first_row: str) -> bool:
    """Whether a line that names no x and y is a heading all the same, rather than a title."""
    delimiter, bare = delimiter_of(first_row), line.lstrip("#% ")
    cells = cells_of(bare, delimiter)
    if delimiter_of(bare) != delimiter or len(cells) < 2:
        return False
    if any(_role(cell)[0] in ("x", "y", "latitude", "longitude") for cell in cells):
        return True
    units = _LENGTHS.keys() - {"in"} | _ANGLES.keys()
    known = sum(bool(_role(cell)[0] or units.intersection(_words(cell)[-1:])) for cell in cells)
    # `Monza, Italy` has a space after its comma, where the rows have none.
    is_prose = bare != line or (", " in bare and ", " not in first_row)
    is_wide_enough = len(cells) >= len(cells_of(first_row, delimiter))
    return is_wide_enough and (not is_prose or 2 * known >= len(cells))


def read(line: str, below: list[str], first_row: str) -> Heading | None:
    """What a line such as `x_m, y (ft), w_tr_right_m, left width` says, if it names x and y.

    Among the lines `below` it may be a row of units.
    """
    bare, wanted = line.lstrip("#% "), len(cells_of(first_row, delimiter_of(first_row)))
    cells = cells_of(bare, delimiter_of(bare))
    if delimiter_of(bare) == " " and len(cells) not in (wanted, wanted - 1):
        return None
    if line.startswith('"') and delimiter_of(bare) == " " and len(cells) == wanted - 1:
        cells.insert(0, "")  # R's `write.table` gives no name to its column of row names.
    if (unnamed := _unnamed(cells)) is not None:
        return unnamed
    for other in below:
        units = cells_of(other.lstrip("#% "), delimiter_of(other))
        is_terse = 1 < len(units) <= len(cells) and all(len(_words(each)) <= 3 for each in units)
        if is_terse and (not other.startswith("#") or _LENGTHS.keys() & _words(other)):
            cells[: len(units)] = map(" ".join, zip(cells, units, strict=False))
    found = _by_role(cells)
    pair = next((p for p in (("x", "y"), ("longitude", "latitude")) if found.keys() >= {*p}), None)
    if pair is None:
        return None
    widths = next((w for w in (("right", "left"), ("width",)) if found.keys() >= {*w}), ())
    has_few = len(cells) - (not cells[0].strip()) <= 4 and "z" not in found
    may_have_widths = "width" in line.lower() or (has_few and found.keys() & {"", "left", "right"})
    if may_have_widths and not widths:
        problem = "name the widths from the centre line `right` and `left`, or the whole `width`"
        raise ContentError(f"{problem}, or keep only the columns x and y")
    lengths = [found[name] for name in (*pair, *widths) if name not in ("longitude", "latitude")]
    if any(each.worth not in (None, 1.0) for each in lengths):
        for title in (each.title for each in lengths if each.worth is None):
            raise ContentError(f"give {shown(title)} its unit, as others have")
    return Heading({n: found[n] for n in (*pair, *widths, *UNUSED) if n in found}, len(cells))


def _by_role(cells: list[str]) -> dict[str, Column]:
    """The column for each role. Of two for one role, `x` counts before `pos_x`."""
    found: dict[str, Column] = {}
    for place, (role, worth) in enumerate(map(_role, cells)):
        first = found.setdefault(role, column := Column(place, worth, cells[place].strip()))
        was_plain, is_plain = (_words(cells[n])[:1] == [role] for n in (first.place, place))
        if is_plain and not was_plain:
            found[role] = column
        elif first.place != place and was_plain == is_plain and role not in ("", "other", *UNUSED):
            both = f"{shown(first.title)} and {shown(column.title)}"
            raise ContentError(f"both {both} may be the {role}; rename or remove one")
    return found


def unit_remarked(line: str) -> str:
    """The unit other than metres that a remark such as `# units: feet` gives; empty if none."""
    named = _UNIT_REMARK.findall(line.lower())
    return next((each for each in named if _LENGTHS.get(each, 1.0) != 1.0), "")


def _unnamed(cells: list[str]) -> Heading | None:
    """The heading of columns that are only numbered: the usual order, after any row numbers."""
    first = int(bool(cells) and not cells[0].strip())
    if len(cells) - first not in (2, 4) or not all(map(_UNNAMED.fullmatch, cells[first:])):
        return None
    places = map(Column, range(first, len(cells)))
    return Heading(dict(zip(USUAL, places, strict=False)), len(cells))


def _words(cell: str) -> list[str]:
    """The words of a heading: `WorldPosX (°)` is world, pos, x and deg."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[XYZ])(?=[A-Z][a-z])", " ", cell)
    return re.findall(r"[^\W\d_]+", re.sub("[°º]", " deg ", parted).lower())


def _role(cell: str) -> tuple[str, float | None]:
    """What a column holds, or nothing if that is not known, and the worth of its unit."""
    words = _words(cell)
    if not cell.strip() or (words and _ROLES.get(words[0]) == "other"):
        return "other", None
    # `Longitude (°W)` counts westward.
    sides = _SIDES.get(next((_ROLES[word] for word in words if word in _ROLES), ""), {})
    sign = sides[words.pop()] if sides and words[-1] in sides else None
    unit = words.pop() if len(words) > 1 and words[-1] in _LENGTHS | _ANGLES else ""
    named = [_ROLES.get(word, "") for word in words if not _FILLER.fullmatch(word)]
    if len(named) == 2 and "width" in named and {"left", "right"} & {*named}:
        named.remove("width")
    role = named[0] if len(named) == 1 else ""
    if unit in _ANGLES:
        role = {"x": "longitude", "y": "latitude"}.get(role, role)
    worths = _ANGLES if role in ("latitude", "longitude", "banking") else _LENGTHS
    if unit and unit not in worths:
        return "", None
    return role, sign * worths.get(unit, 1.0) if sign else worths.get(unit)
