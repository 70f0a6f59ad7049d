"""What commands print. Users' text is only ever text: no markup, and no control characters."""

import io
import sys
from collections.abc import Iterable, Sequence

from jounce.engine.errors import printable


class UsageError(Exception):
    """The command cannot do as it was asked. The message says what to change."""


def say(line: object) -> None:
    print(printable(str(line)))


def write(text: str) -> None:
    """Print the text of a file: in UTF-8, whatever the terminal's own encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def complain(problem: object) -> None:
    sys.stdout.flush()
    print(printable(" ".join(str(problem).splitlines())), file=sys.stderr)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], numbers: int = 0) -> None:
    """Print a table, of which the last `numbers` columns are aligned right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for index, heading in enumerate(headings):
        grid.add_column(heading, justify="right" if index >= len(headings) - numbers else "left")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(grid)
