"""YAML or a Python dict, as plain data that remembers where it was written.

Scalars stay text until a field reads them by its type, since YAML's own guesses are wrong for us:
`1e3` would be text, `no` false and `010` eight.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, TypeVar

import yaml

from jounce.engine.errors import ContentError, Place, shown
from jounce.engine.loading import files

DEEPEST = 64
MOST_VALUES = 1_000_000  # After aliases expand.


class Text(str):
    place: Place


class Items(list[Any]):
    place: Place


class Entries(dict[str, Any]):
    place: Place


P = TypeVar("P", Text, Items, Entries)


def placed(value: P, place: Place) -> P:
    value.place = place
    return value


def read(path: Path, about: object = None) -> Any:
    """The one document in a YAML file."""
    data = files.read(path, about)
    try:
        documents = _Reader(path).documents(data)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, data, error) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise ContentError("this is not UTF-8 text; save it as UTF-8", Place(path, line)) from None
    if not documents:
        raise ContentError("the file is empty; it needs `components` or `extends`", Place(path))
    if len(documents) > 1:
        problem = "a file holds one document; remove the second `---`"
        raise ContentError(problem, documents[1]).at(Place(path))
    return documents[0]


def _syntax_error(path: Path, data: bytes, error: Any) -> ContentError:
    mark = error.problem_mark
    line = b"".join(data.splitlines()[mark.line : mark.line + 1])
    if b"\t" in line[: mark.column + 1]:
        problem = "YAML does not allow a tab here; indent with spaces"
    else:
        begun = f" {error.context} from line {error.context_mark.line + 1}" if error.context else ""
        problem = f"not valid YAML: {error.problem}{begun}; check indents, colons and brackets"
    return ContentError(problem, Place(path, mark.line + 1, mark.column + 1))


@dataclass
class _Open:
    """A list or a mapping that is still being read."""

    items: Items
    anchor: str | None
    values_before: int


class _Reader:
    """Builds documents from the parser's events, so that limits hold before memory is spent."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def documents(self, data: bytes) -> list[Any]:
        stack = [_Open(Items(), None, 0)]
        events: Iterable[Any] = yaml.parse(data, yaml.CSafeLoader)
        for event in events:
            place = Place(self.path, event.start_mark.line + 1, event.start_mark.column + 1)
            if getattr(event, "tag", None):
                raise ContentError(f"YAML tags such as {shown(event.tag)} are not allowed", place)
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Open(placed(Items(), place), event.anchor, self.values))
            elif isinstance(event, yaml.CollectionEndEvent):
                done = stack.pop()
                is_list = isinstance(event, yaml.SequenceEndEvent)
                value = done.items if is_list else _entries(done.items)
                self._add(stack[-1], value, done.anchor, done.values_before)
            elif isinstance(event, yaml.ScalarEvent):
                empty = not event.style and event.value in ("", "~", "null", "Null", "NULL")
                text = None if empty else placed(Text(event.value), place)
                self._add(stack[-1], text, event.anchor, self.values)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in self.anchors:
                    raise ContentError(f"no finished `&{event.anchor}` comes before this", place)
                value, size = self.anchors[event.anchor]
                stack[-1].items.append(value)
                self.values += size
            _check_limits(len(stack), self.values, place)
        return [document for document in stack[0].items if document is not None]

    def _add(self, holder: _Open, value: Any, anchor: str | None, values_before: int) -> None:
        holder.items.append(value)
        self.values += 1
        if anchor:
            self.anchors[anchor] = value, self.values - values_before


def _check_limits(depth: int, values: int, place: Place) -> None:
    if depth > DEEPEST:
        raise ContentError(f"this is nested deeper than the limit of {DEEPEST}", place)
    if values > MOST_VALUES:
        raise ContentError(f"more than the limit of {MOST_VALUES:,} values, with aliases", place)


def _entries(items: Items) -> Entries:
    """Keys and values by turns, as a mapping. `<<` brings in the keys of others."""
    own: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, Text):
            raise ContentError(f"a key must be a name, not {shown(key)}", key).at(items)
        if key in own:
            first = next(each for each in items[::2] if each == key).place.line
            raise ContentError(f"{shown(key)} is given twice, first on line {first}; keep one", key)
        own[key] = value
    merged = own.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        if not isinstance(other, dict):
            raise ContentError(f"`<<` takes a mapping, not {shown(other)}", items)
        own |= {key: value for key, value in other.items() if key not in own}
    return placed(Entries(own), items.place)


def from_python(data: Any) -> Any:
    """A dict as a document. Its floats stay floats, so an angle among them is in radians."""
    values = 0

    def convert(value: Any, keys: tuple[str, ...]) -> Any:
        nonlocal values
        if not isinstance(value, Mapping | list | tuple | str | os.PathLike | Integral):
            return value
        values += 1
        place = Place(None, keys=".".join(key for key in keys if key))
        _check_limits(len(keys), values, place)
        if isinstance(value, Mapping):
            pairs = ((str(key), each) for key, each in value.items())
            inner: dict[str, Any] = {
                placed(Text(k), place): convert(each, (*keys, k)) for k, each in pairs
            }
            return placed(Entries(inner), place)
        if isinstance(value, list | tuple):
            return placed(Items(convert(each, (*keys, "")) for each in value), place)
        return placed(Text(value), place)

    return convert(data, ())
