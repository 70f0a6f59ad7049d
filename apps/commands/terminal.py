"""What commands print. Users' text is only ever text: no markup, and no control characters."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TextIO

from jounce.engine.errors import printable

_kept: ContextVar[TextIO] = ContextVar("kept")


class UsageError(Exception):
    """The command cannot do as it was asked. The message says what to change."""


def say(line: object) -> None:
    print(printable(str(line)))


def write(text: str) -> None:
    """Print the text of a file: in UTF-8, whatever the terminal's own encoding."""
    output = _kept.get(sys.stdout)
    if isinstance(output, io.TextIOWrapper):
        output.reconfigure(encoding="utf-8")
    output.write(text)


@contextmanager
def reserved() -> Iterator[None]:
    """Meanwhile only `write` reaches standard output; what is printed goes to standard error."""
    token = _kept.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _kept.reset(token)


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
