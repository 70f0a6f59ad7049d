"""CSV as spreadsheets save it, in any locale: delimiters, cells and decimal commas."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection

ERROR_CELL = r"#(?:N/A|[A-Z/0]+[!?])"
"""The pattern of a failed formula, such as #N/A or #DIV/0!. It is a bad cell, and no comment."""

_THOUSANDS = re.compile(r" *[-+−]?[1-9]\d{0,2}(,\d{3})+\D*")


def delimiter_of(line: str) -> str:
    """A line's delimiter. Beside semicolons, or tabs between numbers, commas are decimal ones."""
    bare = re.sub('"[^"]*"', "", line) if '"' in line else line
    order = ";\t," if re.search(r"[\d°NSEW]\t+[-+−NSEW]?\d", bare) else ";,\t"
    return next((each for each in order if each in bare), " ")


def cells_of(line: str, delimiter: str) -> list[str]:
    """A row's cells, less the empty ones at its end."""
    if '"' in line:
        cells = next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = line.split(delimiter.strip(" ") or None)
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def has_decimal_commas(numbers: Collection[str], small: Collection[str] = ()) -> bool:
    """Whether no number has a point, and some comma cannot be one that marks thousands.

    `small` are further numbers, which are known to be under a thousand.
    """
    if any("." in cell for cell in (*numbers, *small)):
        return False
    return any("," in cell for cell in small) or any(
        "," in cell and not _THOUSANDS.fullmatch(cell) for cell in numbers
    )
