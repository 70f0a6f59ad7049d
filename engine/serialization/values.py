"""Stores the objects that rows refer to: text, lists, curves, meshes and the like.

Each becomes JSON. Its arrays and files become sections of their own, named by their hash. A field's
declaration says what to make of the JSON: nothing that is stored names a class.
"""

from __future__ import annotations

import hashlib
import typing
from typing import Any, NamedTuple

from jounce.engine.assets.blueprints.blueprint_file import BlueprintFile
from jounce.engine.assets.embedded_file import EmbeddedFile
from jounce.engine.ecs.records.buffers import Buffer, Numbers
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.fields import REQUIRED
from jounce.engine.ecs.records.record import Value
from jounce.engine.errors import ContentError
from jounce.engine.physics.surface import Color
from jounce.engine.serialization.container import Bytes, Sections, from_json, to_json
from jounce.engine.serialization.layouts import layout_of, read_rows

_SPARE = 4096  # Values that are remembered beyond twice those in use.


class EncodedValue(NamedTuple):
    """An object, its JSON, and the sections that the JSON names."""

    value: Any
    text: str
    blobs: dict[str, Bytes]


class ValueCodec:
    """Encodes and decodes the objects that rows refer to. They never change, so it caches them."""

    def __init__(self) -> None:
        self._by_identity: dict[int, EncodedValue] = {}
        self._by_text: dict[tuple[Any, str], EncodedValue] = {}

    def encode(self, field: Field, value: Any) -> EncodedValue:
        """The stored form of a field's value."""
        if id(value) not in self._by_identity:
            blobs: dict[str, Bytes] = {}
            text = to_json(_encode(field, value, blobs)).decode()
            stored = self._by_identity[id(value)] = EncodedValue(value, text, blobs)
            self._by_text.setdefault((field.kind.type, text), stored)
        return self._by_identity[id(value)]

    def decode(self, field: Field, text: str, sections: Sections) -> Any:
        """A field's value from its JSON. Equal text gives the same object."""
        if (field.kind.type, text) not in self._by_text:
            value = _decode(field, from_json(text.encode()), sections)
            self._by_text[field.kind.type, text] = self.encode(field, value)
        return self._by_text[field.kind.type, text].value

    def trim(self, in_use: int) -> None:
        """Empty the cache if it has grown far beyond the number of values in use."""
        if len(self._by_identity) > 2 * in_use + _SPARE:
            self._by_identity.clear()
            self._by_text.clear()


def default_of(field: Field) -> Any:
    """The value of a field that was not stored. Raises `ContentError` if it has no default."""
    if field.declared.default is REQUIRED:
        raise ContentError(f"`{field.name}` was not stored, and has no default")
    return field.kind.blank() if field.default is None else field.default


def blob_name(data: Bytes) -> str:
    """The name of a section that goes by its hash."""
    return "#" + hashlib.sha256(data).hexdigest()[:32]


def _blob(data: Bytes, blobs: dict[str, Bytes]) -> str:
    """Add a section that is named by its hash. Returns the name."""
    name = blob_name(data)
    blobs[name] = data
    return name


def _encode(field: Field, value: Any, blobs: dict[str, Bytes]) -> Any:
    if not field.is_reference:
        return value.name if hasattr(value, "name") else value
    if isinstance(value, EmbeddedFile | BlueprintFile):
        contents = {name: _blob(data, blobs) for name, data in value.contents.items()}
        return [value, contents, *([value.path] if isinstance(value, BlueprintFile) else [])]
    if isinstance(value, str | tuple):
        return value
    if isinstance(value, Buffer):
        return [layout_of(value.item), _blob(value.memory[: value.words.nbytes], blobs)]
    if isinstance(value, Value):
        return {name: _encode(f, getattr(value, name), blobs) for name, f in value.fields.items()}
    raise TypeError(f"a snapshot cannot hold `{field.name}`, which is a {type(value).__name__}")


def _decode(field: Field, stored: Any, sections: Sections) -> Any:
    kind = field.kind.type
    if not field.is_reference:
        return field.parse(stored) if isinstance(stored, str) else stored
    if isinstance(kind, type) and issubclass(kind, EmbeddedFile | BlueprintFile):
        file = kind(_text(stored[0]))
        file.contents = {name: bytes(sections[blob]) for name, blob in stored[1].items()}
        if isinstance(file, BlueprintFile):
            file.path = _text(stored[2])
        return file
    if kind is Color:
        return field.parse(_text(stored))
    if typing.get_origin(kind) is tuple:
        return Numbers([float(each) for each in stored])
    if typing.get_origin(kind) is Buffer:
        items: Buffer[Any] = field.kind.blank()
        items.assign_words(read_rows(items.item, stored[0], sections[stored[1]]))
        return items
    if issubclass(kind, Value):
        value = kind._from_row(kind._blank)
        for name, each in kind.fields.items():
            known = name in stored
            each.store(value, _decode(each, stored[name], sections) if known else default_of(each))
        return value
    return kind(_text(stored))


def _text(stored: Any) -> str:
    if not isinstance(stored, str):
        raise ValueError("it has something else where text should be")
    return stored
