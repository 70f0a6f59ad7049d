"""Track files: a road's centre line as CSV, with a row for each point."""

from __future__ import annotations

import contextlib
import csv
import math
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.assets import files
from jounce.engine.assets.spreadsheets import ERROR_CELL, cells_of, delimiter_of, has_decimal_commas
from jounce.engine.assets.tracks import gps_trace, track_heading
from jounce.engine.assets.tracks.track_heading import HEMISPHERES, UNUSED, USUAL, Column, Heading
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import items
from jounce.engine.errors import ContentError, Place, shown
from jounce.engine.geometry import noise
from jounce.engine.geometry.road_points import (
    COLUMNS,
    RoadPoints,
    without_repeats,
    without_repeats_in_space,
)
from jounce.engine.units import quantity

Floats = NDArray[np.float64]

MOST_POINTS = 100_000

_POINT = "a point [x, y], [x, y, z] or [x, y, z, bank]"
_COMMENT = re.compile(f"(?!{ERROR_CELL})#.*")
_NUMBER = re.compile(r'(^|[,;\t]) *"?[-+−.]*\d')  # At the start of a cell.
_LETTERED = re.compile(r"\W*[NSEW] ?\d+[.,]\d+\W+[NSEW] ?\d+[.,]\d")  # As in `N52.07, W1.01`.
_EQUATOR, _ECCENTRICITY_SQUARED = 6_378_137.0, 0.00669437999014  # Of WGS 84's ellipsoid.


class TrackFile(NamedTuple):
    """What a track file holds, in metres."""

    table: Floats
    """Rows of x, y and the two widths, which are 0 if the file has none."""
    unused: str
    """The columns of heights or banking, as a message quotes them, unless they are constant."""
    written: Floats
    """The x and y of each row, before a GPS trace is cleaned."""
    line_numbers: list[int]
    """The line that each of those is on."""
    in_space: Floats = np.zeros((0, 6))
    """Rows of x, y, z, bank and the two widths, if the file has heights or banking."""


def road_points(raw: Any) -> RoadPoints:
    """The points in a track file that is given by name, or in a list of [x, y, z, bank] or less."""
    in_place = isinstance(raw, list | tuple | np.ndarray)
    if in_place and len(raw) > MOST_POINTS:
        raise ContentError(f"more than the limit of {MOST_POINTS:,} points", raw)
    if in_place:
        has_heights = len(raw) > 0 and len(items(raw[0], _POINT, 2, 3, 4)) > 2
        rows = np.array([_listed_point(each, has_heights) for each in raw], float).reshape(-1, 6)
        table, in_space = rows[:, [0, 1, 4, 5]], rows[: len(rows) * has_heights]
    else:
        track = read(files.beside(raw), raw)
        table, in_space = track.table, track.in_space
    table = without_repeats(table)
    if not 2 <= len(table) <= MOST_POINTS:
        where = "" if in_place else f" in `{files.beside(raw)}`"
        problem = f"it takes 2 to {MOST_POINTS:,} different points, not {len(table):,}{where}"
        raise ContentError(problem, raw)
    heights: Buffer[float] = Buffer(float, without_repeats_in_space(in_space).ravel())
    return RoadPoints(values=Buffer(float, table.ravel()), from_file=not in_place, in_space=heights)


def _listed_point(raw: Any, has_heights: bool) -> list[float]:
    if has_heights:
        listed = items(raw, "a point [x, y, z] or [x, y, z, bank], as the first is", 3, 4)
    else:
        listed = items(raw, "a point [x, y], as the first is", 2)
    point = [quantity(*each) for each in zip(listed, ("m", "m", "m", "rad"), strict=False)]
    return point + [0.0] * (6 - len(point))


def read(path: Path, about: object = None) -> TrackFile:
    """Read a track file. `about` is the text that named it, where an error may point."""
    lines = files.lines(path, about, 2 * MOST_POINTS + 1000)
    bare = (_COMMENT.sub("", line) for line in lines)
    rows = [row for row in enumerate(bare, 1) if row[1].strip(' ,;\t"')]
    if len(rows) > MOST_POINTS + 100:  # A few may be titles.
        raise ContentError(f"more than the limit of {MOST_POINTS:,} points", Place(path))
    rows = rows[_first_of_numbers([line for _, line in rows]) :]
    if not rows:
        return TrackFile(np.zeros((0, 4)), "", np.zeros((0, 2)), [])
    number, first = rows[0]
    try:
        heading = _heading(path, lines[: number - 1], first) or _heading_by_letters(first)
        cells, points = {}, []
        for number, line in rows:
            cells[number] = _cells(line, heading)
        is_uniform = len({delimiter_of(line) for _, line in rows}) == 1
        has_commas = is_uniform and _has_decimal_commas([*cells.values()])
        for number, row in cells.items():  # noqa: B007
            dotted = {name: cell.replace(",", ".") for name, cell in row.items() if has_commas}
            points.append(_point(dotted or row, heading))
            if points[-1].keys() != points[0].keys():
                raise ContentError("give the widths in every row, or in none")
        number = rows[0][0]
        columns = {name: np.array([p[name] for p in points]) for name in points[0]}
        return _track(columns, heading, [*cells])
    except csv.Error as error:
        raise ContentError(f"cannot read this row: {error}", Place(path, number)) from None
    except ContentError as error:
        raise error.at(Place(path, number)) from None


def _first_of_numbers(rows: list[str]) -> int:
    numeric = (n for n, line in enumerate(rows) if _NUMBER.search(line) or _LETTERED.match(line))
    first = next(numeric, len(rows))
    # pandas heads the columns of an array `0,1`, and gives each of its floats a decimal point.
    is_numbered = first + 1 < len(rows) and re.fullmatch(",?0,1(,2,3)?", rows[first])
    has_floats = is_numbered and all("." in each for each in rows[first + 1].split(","))
    return first + bool(is_numbered and (has_floats or rows[first].startswith(",")))


def _heading(path: Path, above: list[str], first_row: str) -> Heading | None:
    """The last line above the numbers that names x and y. Without one, none may name columns."""
    lines = [(n, line[:10_000]) for n, line in enumerate(above, 1) if line.strip()][-100:]
    heading, number = None, 1
    try:
        for index, (number, line) in reversed(list(enumerate(lines))):  # noqa: B007
            below = [each for _, each in lines[index + 1 :]]
            if heading := track_heading.read(line, below, first_row):
                break
        for number, line in lines:  # noqa: B007
            if not heading and track_heading.names_columns(line, first_row):
                problem = f"the heading {shown(line)} does not say which columns are x and y"
                advice = "name them as in `x (m), y (m)` or `latitude, longitude`"
                raise ContentError(f"{problem}, in a unit that is known; {advice}")
            has_unit = heading and ("x" not in heading.columns or heading.columns["x"].worth)
            if not has_unit and (unit := track_heading.unit_remarked(line)):
                problem = f"a unit in a remark is not applied; write `x ({unit}), y ({unit})`"
                raise ContentError(f"{problem} above the numbers, or `x (m), y (m)`")
    except ContentError as error:
        raise error.at(Place(path, number)) from None
    return heading


def _heading_by_letters(first_row: str) -> Heading | None:
    """The heading that a row such as `52.07 N, 1.01 W` implies."""
    cells = cells_of(first_row, delimiter_of(first_row))
    columns = {
        name: Column(place)
        for place, cell in enumerate(cells)
        for name, letters in HEMISPHERES.items()
        if _without_letter(cell)[1] in letters
    }
    return Heading(columns, 2) if len(columns) == len(cells) == 2 else None


def _cells(line: str, heading: Heading | None) -> dict[str, str]:
    """A row's cells, by what they hold."""
    cells = cells_of(line, delimiter_of(line))
    if heading is None:
        if len(cells) not in (2, 4):
            advice = "; for heights, head the columns `x, y, z`" * (len(cells) == 3)
            raise ContentError(f"a row is {COLUMNS}, parted by commas; not {shown(line)}{advice}")
        return dict(zip(USUAL, cells, strict=False))
    places = {name: each.place for name, each in heading.columns.items()}
    if not max(places[name] for name in places if name not in UNUSED) < len(cells) <= heading.cells:
        problem = f"the heading has {heading.cells} cells, and {shown(line)} has {len(cells)}"
        raise ContentError(f"{problem}; part them by commas, and write decimal points")
    cells += [""] * (heading.cells + 1 - len(cells))
    found = {name: cells[place] for name, place in places.items()}
    if "latitude" in found:  # NMEA gives each letter a column of its own.
        after = {name: cells[places[name] + 1].strip() for name in HEMISPHERES}
        if all(after[name].lower() in HEMISPHERES[name] for name in after):
            found |= {name: f"{found[name]} {after[name]}" for name in after}
    return found


def _has_decimal_commas(rows: list[dict[str, str]]) -> bool:
    cells = [(name, cell) for row in rows for name, cell in row.items() if name not in UNUSED]
    degrees = [cell for name, cell in cells if name in HEMISPHERES]
    return has_decimal_commas([cell for _, cell in cells], degrees)


def _point(cells: dict[str, str], heading: Heading | None) -> dict[str, float]:
    point = {}
    for name, cell in cells.items():
        try:
            point[name] = _value(name, cell, heading.columns[name].worth if heading else None)
        except ContentError:
            if name not in UNUSED:
                raise
            point[name] = math.nan  # A gap in these does no harm.
        if name in ("right", "left", "width") and point[name] <= 0:
            raise ContentError(f"widths must be above 0, not {shown(cell)}")
    return point


def _value(name: str, cell: str, worth: float | None) -> float:
    """A cell in metres, or in degrees. Its own unit or hemisphere counts before its column's."""
    if name == "banking":  # In radians, unless it or its column has another unit.
        if cell.rstrip()[-1:] not in "0123456789.":
            return quantity(cell, "rad")
        return quantity(cell, "") * (math.radians(worth) if worth else 1.0)
    worth = worth or 1.0
    if name not in HEMISPHERES:
        return quantity(cell, "m") * (1.0 if cell.rstrip()[-1:].isalpha() else worth)
    number, letter = _without_letter(cell)
    with contextlib.suppress(ContentError, KeyError):
        written = quantity(number.rstrip("°º\ufffd"), "")  # The last is a degree sign in Latin-1.
        degrees = abs(written * worth) * HEMISPHERES[name][letter] if letter else written * worth
        contradicts = bool(letter) and written < 0 < degrees
        if abs(degrees) <= (90 if name == "latitude" else 360) and not contradicts:
            return degrees
    example = f"12.5 {[*HEMISPHERES[name]][1].upper()}"
    raise ContentError(f"{shown(cell)} is no {name} in decimal degrees, as -12.5 or {example} is")


def _without_letter(cell: str) -> tuple[str, str]:
    """A cell less its hemisphere's letter, which may come first or last; and that in lower case."""
    bare = cell.strip()
    for number, letter in ((bare[:-1], bare[-1:].lower()), (bare[1:], bare[:1].lower())):
        if letter in ("n", "s", "e", "w"):
            return number.strip(), letter
    return bare, ""


def _track(columns: dict[str, Floats], heading: Heading | None, numbers: list[int]) -> TrackFile:
    if "latitude" in columns:
        line = _projected(columns["latitude"], columns["longitude"])
    else:
        line = np.column_stack([columns["x"], columns["y"]])
        if not (heading and heading.columns["x"].worth):
            _refuse_degrees(line)
    half = columns.get("width", np.zeros(len(line))) / 2
    table = np.column_stack([line, columns.get("right", half), columns.get("left", half)])
    known = {n: each[~np.isnan(each)] for n, each in columns.items() if n in UNUSED}
    spans = {name: np.ptp(each) for name, each in known.items() if len(each)}
    climb = spans.get("z", 0.0)
    across = np.ptp(line, axis=0)
    if "y" in columns and climb > max(3 * across[1], across[0] / 4):
        problem = f"its `z` spans {climb:.0f} m, and its `y` only {across[1]:.0f} m"
        raise ContentError(f"{problem}; z is up here, so swap their names if y is the height")
    titles = [shown(heading.columns[n].title) for n in spans if heading and spans[n] > 0.01]
    profile = [_without_gaps(columns.get(name), len(line)) for name in UNUSED]
    if "latitude" in columns:  # A line in x and y is taken as it is: race records depend on it.
        table, *profile = np.split(
            gps_trace.centre_line(np.column_stack([table, *profile])), [4, 5], 1
        )
        profile[0] = _without_jitter(table, profile[0][:, 0]) if "z" in spans else profile[0]
    elif heading and "z" in spans and heading.columns["z"].worth is None:
        profile[0] *= heading.columns["x"].worth or 1.0
    in_space = np.column_stack([table[:, :2], *profile, table[:, 2:]])[: len(table) * bool(spans)]
    return TrackFile(table, " and ".join(titles), line, numbers, in_space)


def _without_gaps(column: Floats | None, count: int) -> Floats:
    """A column with its gaps bridged by straight lines; or zeros, if it has no numbers."""
    if column is None or np.isnan(column).all():
        return np.zeros(count)
    known = np.flatnonzero(~np.isnan(column))
    return np.asarray(np.interp(np.arange(count), known, column[known]))


def _without_jitter(table: Floats, heights: Floats) -> Floats:
    """A trace's heights, filtered as its line is."""
    along = np.append(0.0, np.hypot(*np.diff(table[:, :2], axis=0).T).cumsum())
    profile = noise.filtered(without_repeats(np.column_stack([along, heights])), closed=False)
    return np.asarray(np.interp(along, *profile.T))


def _refuse_degrees(line: Floats) -> None:
    """Refuse degrees that a GIS has headed x and y: as metres, they are a speck off the origin."""
    size, furthest = np.ptp(line, axis=0).max(), abs(line).max()
    if 0 < size < 0.5 and 20 * size < furthest <= 180:
        problem = f"in metres, this track would be {size:.2g} m across; if these are degrees"
        raise ContentError(f"{problem}, head them `latitude` and `longitude`, or else `x_m`, `y_m`")


def _projected(latitudes: Floats, longitudes: Floats) -> Floats:
    """Metres east and north of the first point, in the plane that touches the Earth there."""
    north, east = np.radians(latitudes), np.radians(longitudes - longitudes[0])
    # Earth-centred coordinates, turned so that the first point's meridian is the prime one.
    radius = _EQUATOR / np.sqrt(1 - _ECCENTRICITY_SQUARED * np.sin(north) ** 2)
    x, y = radius * np.cos(north) * np.cos(east), radius * np.cos(north) * np.sin(east)
    z = radius * (1 - _ECCENTRICITY_SQUARED) * np.sin(north)
    if (furthest := np.hypot(np.hypot(x - x[0], y), z - z[0]).max()) > 500_000:
        problem = f"one of its points is {furthest / 1000:,.0f} km from the first"
        raise ContentError(f"{problem}; remove any rows that a receiver wrote before it had a fix")
    return np.column_stack([y, (z - z[0]) * np.cos(north[0]) - (x - x[0]) * np.sin(north[0])])
