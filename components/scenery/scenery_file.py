"""Scenery files: a CSV with a row for each ornament."""

from __future__ import annotations

import csv
import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from jounce.components.scenery.ornaments import USUAL
from jounce.components.view import Decor
from jounce.engine.assets import files
from jounce.engine.assets.spreadsheets import ERROR_CELL, delimiter_of, has_decimal_commas
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.fields import Declaration
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.errors import ContentError, Place, hint, shown
from jounce.engine.math import Quat, Vec3, from_angles
from jounce.engine.physics.surface import Color

MOST_ITEMS = 100_000
_LARGEST = 1e7
_NEEDED = "shape", "x", "y"
_SIZES = "length", "width", "height"
_NUMBERS = "x", "y", "z", "heading", "pitch", "scale", *_SIZES
_COLUMNS = "shape", *_NUMBERS, "color"


class SceneryItem(Record):
    """One ornament, and its place on the entity that has it."""

    shape: int
    position: Vec3
    attitude: Quat
    size: Vec3
    color: Vec3


class SceneryItems(Value):
    """The ornaments of a scenery file."""

    rows: Buffer[SceneryItem]

    @classmethod
    def parse(cls, raw: Any, field: Declaration) -> SceneryItems:
        """Read the file of this name."""
        return raw if isinstance(raw, cls) else cls(rows=_read(files.beside(raw), raw))

    def scaled(self, scale: float) -> SceneryItems:
        """The same ornaments, with their places and sizes multiplied by a scale."""
        rows = self.rows.array.copy()
        rows["position"] *= scale
        rows["size"] *= scale
        return SceneryItems(rows=Buffer(SceneryItem, rows))


class _Table:
    """The cells of a CSV, read a column at a time. Each text is parsed once, as most recur."""

    def __init__(self, path: Path, lines: list[str]) -> None:
        kept = _without_comments(lines)
        if not kept:
            raise ContentError(f"it needs a heading, such as `{','.join(_NEEDED)}`", Place(path))
        first, *self._numbers = kept
        self._path, delimiter = path, delimiter_of(kept[first])
        try:
            heading, *rows = csv.reader(kept.values(), delimiter=delimiter, strict=True)
        except csv.Error as error:
            raise ContentError(f"cannot read this file: {error}", Place(path)) from None
        names = [each.strip().lower() for each in heading]
        for name in filter(None, names):
            if name not in _COLUMNS:
                problem = f"unknown column {shown(name)}; {hint(name, _COLUMNS)}"
                raise ContentError(problem, Place(path, first))
            if names.count(name) > 1:
                raise ContentError(f"there are two columns `{name}`", Place(path, first))
        if missing := [name for name in _NEEDED if name not in names]:
            raise ContentError(f"there is no column `{missing[0]}`", Place(path, first))
        for number, row in zip(self._numbers, rows, strict=False):
            if len(row) > len(names) and any(row[len(names) :]):
                raise ContentError("this row has more cells than the heading", Place(path, number))
        padded = (row + [""] * len(names) for row in rows)
        self.count, self._cells = (
            len(rows),
            dict(zip(names, zip(*padded, strict=False), strict=False)),
        )
        numbers = {name: self._cells[name] for name in _NUMBERS if name in self._cells}
        if has_decimal_commas({cell for cells in numbers.values() for cell in cells}):
            for name, cells in numbers.items():
                self._cells[name] = tuple(cell.replace(",", ".") for cell in cells)

    def column(self, name: str, parse: Any, blank: Any = None) -> Any:
        """A column's values as an array, with `blank` for each empty cell."""
        cells, values = self._cells.get(name, ("",) * self.count), {}
        for cell in dict.fromkeys(cells):
            try:
                if not cell.strip() and blank is None:
                    raise ContentError("it cannot be empty")
                values[cell] = parse(cell.strip()) if cell.strip() else blank
            except ContentError as error:
                place = Place(self._path, self._numbers[cells.index(cell)])
                raise ContentError(f"`{name}`: {error.problem}", place) from None
        return np.array([values[cell] for cell in cells])


def _without_comments(lines: list[str]) -> dict[int, str]:
    """The heading and the rows, by their lines' numbers."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip(' ,;\t"')]
    heading = next((line for _, line in filled if line.lstrip(' \t"')[0] != "#"), "")
    delimiter = delimiter_of(heading)
    # A row may begin with `#` too: in a colour such as #ff0000, or in a formula that has failed.
    has_color_first = heading.split(delimiter)[0].strip(' \t"').lower() == "color"
    cell = ERROR_CELL + rf'|#\w+[ "]*{delimiter}' * has_color_first
    comment = re.compile(rf'(?:(?!{delimiter})[\s"])*(?!{cell})#')
    kept = {number: line for number, line in filled if not comment.match(line)}
    return kept if heading else {}


def _read(path: Path, about: object) -> Buffer[SceneryItem]:
    table = _Table(path, files.lines(path, about, MOST_ITEMS))
    if not table.count:
        return Buffer(SceneryItem)
    rows = np.zeros(table.count, SceneryItem.dtype)
    rows["shape"] = shapes = table.column("shape", Decor.fields["shape"].parse)
    rows["position"] = np.transpose(
        [table.column(n, _number, 0.0 if n == "z" else None) for n in "xyz"]
    )
    pitched = table.column("pitch", lambda cell: _turn(_number(cell), 0), _turn(0, 0))
    headed = table.column("heading", lambda cell: _turn(0, _number(cell)), _turn(0, 0))
    rows["attitude"] = np.transpose(Quat(*headed.T) * Quat(*pitched.T))
    usual = np.array([(each.size, Color(each.color).rgb()) for each in USUAL.values()])[shapes]
    sizes = np.transpose([table.column(name, _size, 0.0) for name in _SIZES])
    rows["size"] = np.where(sizes, sizes, usual[:, 0]) * table.column("scale", _size, 1.0)[:, None]
    colors = table.column("color", lambda cell: Decor.fields["color"].parse(cell).rgb(), (-1, 0, 0))
    rows["color"] = np.where(colors[:, :1] < 0, usual[:, 1], colors)
    return Buffer(SceneryItem, rows)


def _turn(pitch: float, heading: float) -> Quat:
    return from_angles(Vec3(0.0, math.radians(pitch), math.radians(heading)))


def _number(cell: str) -> float:
    if "," in cell:
        problem = f"the comma in {shown(cell)} may mark thousands or decimals"
        raise ContentError(f"{problem}; write decimal points, and no other separator")
    try:
        if abs(value := float(cell)) <= _LARGEST:
            return value
    except ValueError:
        pass
    raise ContentError(f"expected a number within ±{_LARGEST:,.0f}, not {shown(cell)}")


def _size(cell: str) -> float:
    if (value := _number(cell)) <= 0:
        raise ContentError(f"it must be above 0, not {shown(cell)}")
    return value
