"""Track files: a road's centre line as CSV, with a row for each point."""

from __future__ import annotations

import csv
import re
from pathlib import Path
from typing import NamedTuple

from jounce.engine.errors import ContentError, Place, shown
from jounce.engine.loading import files
from jounce.engine.units import quantity, spellings

MOST_POINTS = 100_000
COLUMNS = "x, y, and optionally the widths to the right and to the left"

_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*")  # A spreadsheet's #N/A or #DIV/0! is a bad cell.
_NUMBER = re.compile(r'(^|[,;\t]) *"?[-+−.]*\d')  # At the start of a cell.
_WIDTH_WORDS = {"w", "tr", "track", "width"}


class Heading(NamedTuple):
    cells: int
    columns: list[tuple[int, float]]  # Of x, y and any widths: its place, and its unit in metres.


def read(path: Path, about: object = None) -> list[list[float]]:
    """Rows of x, y and the two widths, which are 0 if the file has none."""
    lines = files.lines(path, about, 2 * MOST_POINTS + 1000)
    rows = [row for row in enumerate(lines, 1) if _COMMENT.sub("", row[1]).strip(' ,;\t"')]
    if len(rows) > MOST_POINTS + 100:  # A few may be titles.
        raise ContentError(f"more than the limit of {MOST_POINTS:,} points", Place(path))
    first = next((n for n, line in rows if _NUMBER.search(_COMMENT.sub("", line))), len(lines) + 1)
    heading = None
    points: list[list[float]] = []
    number = 1
    try:
        for number in range(max(first - 100, 1), first):
            heading = _heading(lines[number - 1][:1000]) or heading
        for number, line in rows:
            if number >= first:
                points.append(_point(line, heading))
                if (points[-1][2] > 0) != (points[0][2] > 0):
                    raise ContentError("give the widths in every row, or in none")
    except csv.Error as error:
        raise ContentError(f"cannot read this row: {error}", Place(path, number)) from None
    except ContentError as error:
        raise error.at(Place(path, number)) from None
    return points


def _cells(line: str) -> list[str]:
    """Where there are semicolons, commas are decimal commas, which `quantity` refuses."""
    parting = ";" if ";" in line else "," if "," in line else "\t"
    cells = next(csv.reader([line], delimiter=parting)) if '"' in line else line.split(parting)
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _heading(line: str) -> Heading | None:
    """The columns that a line such as `x_m, y (ft), w_tr_right_m, left width` names, if it does."""
    found, units, cells = {}, spellings("m"), _cells(line)
    for place, cell in enumerate(cells):
        words = [word for word in re.findall("[a-z]+", cell.lower()) if word not in _WIDTH_WORDS]
        unit = words.pop() if len(words) > 1 and words[-1] in units else "m"
        found[" ".join(words).removesuffix(" in")] = place, units[unit]
    if {"x", "y"} <= found.keys():
        has_widths = {"right", "left"} <= found.keys()
        may_have = "width" in line.lower() or (len(cells) in (3, 4) and "z" not in found)
        if may_have and not has_widths:
            problem = "name the widths from the centre line `right` and `left`"
            raise ContentError(f"{problem}, or keep only the columns x and y")
        names = ["x", "y", "right", "left"] if has_widths else ["x", "y"]
        return Heading(len(cells), [found[name] for name in names])
    if found.keys() & {"lat", "latitude"}:
        raise ContentError("latitude and longitude are not supported; give x and y in metres")
    return None


def _point(line: str, heading: Heading | None) -> list[float]:
    cells = _cells(_COMMENT.sub("", line))
    if heading and not max(heading.columns)[0] < len(cells) <= heading.cells:
        problem = f"the heading has {heading.cells} cells, and {shown(line)} has {len(cells)}"
        raise ContentError(f"{problem}; part them by commas, and write decimal points")
    if not heading and len(cells) not in (2, 4):
        raise ContentError(f"a row is {COLUMNS}, parted by commas; not {shown(line)}")
    if heading:
        values = [_metres(cells[place], worth) for place, worth in heading.columns]
    else:
        values = [quantity(cell, "m") for cell in cells]
    if min(values[2:], default=1) <= 0:
        raise ContentError(f"widths must be above 0, not {shown(line)}")
    return [*values, 0.0, 0.0][:4]


def _metres(cell: str, worth: float) -> float:
    return quantity(cell, "m") * (1.0 if cell.rstrip()[-1:].isalpha() else worth)
