"""Reads YAML or a Python dict into a document: plain data that knows where it was written.

Scalars stay text until a field reads them by its type, since YAML's own guesses are wrong for us:
`1e3` would be text, `no` false and `010` eight.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import yaml

from jounce.engine.assets import files
from jounce.engine.assets.yaml import syntax
from jounce.engine.assets.yaml.line_numbers import (
    DocumentBuilder,
    LocatedDict,
    LocatedList,
    LocatedText,
    check_limits,
    located,
    syntax_error,
)
from jounce.engine.errors import ContentError, Place


def read(path: Path, about: object = None, *, may_be_empty: bool = False) -> Any:
    """The one document in a YAML file. Of one that `may_be_empty` and is, an empty mapping."""
    return parse(files.read(path, about), path, may_be_empty=may_be_empty)


def parse(data: bytes, path: Path, *, may_be_empty: bool = False) -> Any:
    """The one document in some bytes of YAML. `path` is the file that errors will name."""
    try:
        documents = syntax.parsed(data, lambda events: DocumentBuilder(path).documents(events))
    except yaml.MarkedYAMLError as error:
        raise syntax_error(path, data, error) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        problem = f"this is not UTF-8 text ({error.reason}); save it as UTF-8"
        raise ContentError(problem, Place(path, line)) from None
    if not documents and may_be_empty:
        return {}
    if not documents:
        raise ContentError("the file is empty; it needs lines of `key: value`", Place(path))
    if len(documents) > 1:
        problem = "a file holds one document; remove the second `---`"
        raise ContentError(problem, documents[1]).at(Place(path))
    return documents[0]


def from_python(data: Any) -> Any:
    """A dict as a document. Its floats stay floats, so an angle among them is in radians."""
    values = 0

    def convert(value: Any, keys: tuple[str, ...]) -> Any:
        nonlocal values
        if not isinstance(value, Mapping | list | tuple | str | os.PathLike | Integral):
            return value
        values += 1
        place = Place(None, keys=".".join(key for key in keys if key))
        check_limits(len(keys), values, place)
        if isinstance(value, Mapping):
            pairs = ((str(key), each) for key, each in value.items())
            inner: dict[str, Any] = {
                located(LocatedText(k), place): convert(each, (*keys, k)) for k, each in pairs
            }
            return located(LocatedDict(inner), place)
        if isinstance(value, list | tuple):
            return located(LocatedList(convert(each, (*keys, "")) for each in value), place)
        return located(LocatedText(value), place)

    return convert(data, ())
