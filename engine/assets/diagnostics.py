"""Collects the errors of one load, so that a check can report them all rather than the first.

An error casts doubt on the type of component that it lies in, or else on everything. What goes
wrong later with something in doubt may only follow from it, and is held back. For how an error
gets its line, see `yaml/line_numbers.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from jounce.engine.errors import ContentError

T = TypeVar("T")

MOST_ERRORS = 50
_MOST_REPEATS = 500  # Aliases may meet one error many thousands of times.


class _StopLoading(Exception):
    """Ends a load that has collected errors, and can go no further."""


@dataclass
class _ErrorLog:
    """The errors collected so far, and the types of component that they put in doubt."""

    errors: dict[str, ContentError] = field(default_factory=dict)
    doubted: set[type | None] = field(default_factory=set)
    reports: int = 0


_log: ContextVar[_ErrorLog | None] = ContextVar("log", default=None)


class PastLimit(ContentError):
    """Content beyond a size limit. It ends the load, since going on would take too long."""


def gather(load: Callable[[], object]) -> list[ContentError]:
    """The different errors that loading meets, by file and line; at most `MOST_ERRORS`."""
    log = _ErrorLog()
    token = _log.set(log)
    try:
        load()
    except ContentError as error:
        log.errors.setdefault(str(error), error)
    except _StopLoading:
        pass
    finally:
        _log.reset(token)

    def order(error: ContentError) -> tuple[str, int, int]:
        place = error.place
        return (str(place.file), place.line, place.column) if place else ("", 0, 0)

    return sorted(log.errors.values(), key=order)


def report(error: ContentError, within: type | None = None) -> None:
    """Raise an error or, while they are gathered, note it and let the caller do without."""
    log = _log.get()
    if log is None or isinstance(error, PastLimit):
        raise error from error.__cause__
    # Its frames may hold the whole of a large file.
    log.errors.setdefault(str(error), error.with_traceback(None))
    log.doubted.add(within)
    log.reports += 1
    if len(log.errors) >= MOST_ERRORS or log.reports >= _MOST_REPEATS:
        raise _StopLoading


def parsed(parse: Callable[[Any], T], raw: Any, where: object, otherwise: T) -> T:
    """A parsed value; or `otherwise`, once its error is reported, at `where` if it has no place."""
    try:
        return parse(raw)
    except ContentError as error:
        report(error.at(where))
        return otherwise


def count() -> int:
    """How many errors have been let pass, with repeats."""
    log = _log.get()
    return log.reports if log else 0


def in_doubt(kinds: Iterable[type] = ()) -> bool:
    """Whether an earlier error may have spoilt one of these types of component, or everything."""
    log = _log.get()
    return log is not None and not log.doubted.isdisjoint((None, *kinds))


@contextmanager
def contained() -> Iterator[None]:
    """A block whose errors cast no doubt on what is loaded after it."""
    log = _log.get() or _ErrorLog()
    before = set(log.doubted)
    yield
    log.doubted = before


def halt_if_any() -> None:
    """End a load that has collected errors, so that what it made cannot reach a world."""
    if count():
        raise _StopLoading
