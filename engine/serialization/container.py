"""The container of snapshots, replays and messages: named sections, a version and a checksum."""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from jounce.engine.errors import ContentError, shown

Bytes = bytes | memoryview
Sections = Mapping[str, Bytes]

_HEAD = struct.Struct("<16sIII")  # Title, version, CRC-32 of all that follows, length of the index.


class Format(NamedTuple):
    """A kind of container, such as "snapshot", and the version of it that is written."""

    name: str
    version: int

    def pack(self, sections: Sections) -> bytes:
        """Join sections under a head and an index."""
        index = to_json({name: len(data) for name, data in sections.items()})
        parts, checksum = [index, *sections.values()], 0
        for part in parts:
            checksum = zlib.crc32(part, checksum)
        return b"".join([_HEAD.pack(self._title(), self.version, checksum, len(index)), *parts])

    def is_title_of(self, data: Bytes) -> bool:
        """Whether some data begins as this format does."""
        return data[:16] == self._title()

    def unpack(self, data: Bytes) -> dict[str, memoryview]:
        """Split a container into views of its sections. Damage raises `ContentError`."""
        try:
            view = memoryview(data).cast("B")
        except TypeError:
            advice = "to load a file, pass `Path(name).read_bytes()`"
            raise TypeError(f"a {self.name} is bytes, not {shown(data)}; {advice}") from None
        if len(view) < _HEAD.size or not self.is_title_of(view):
            raise ContentError(f"this is not a jounce {self.name}")
        _, version, checksum, length = _HEAD.unpack_from(view)
        if version > self.version:
            raise ContentError(
                f"the {self.name} is damaged, or from a later jounce: its format is version "
                f"{version}, and this jounce reads up to {self.version}"
            )
        with self.reading():
            if version < 1 or zlib.crc32(view[_HEAD.size :]) != checksum:
                raise ValueError("its checksum is wrong; was it cut short?")
            sections, at = {}, _HEAD.size + length
            for name, size in from_json(view[_HEAD.size : at]).items():
                if not 0 <= size <= len(view) - at:
                    raise ValueError("a section runs past its end")
                sections[name], at = view[at : at + size], at + size
        return sections

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A block in which any error is reported as damage, wherever it trips the reader."""
        try:
            yield
        except ContentError:
            raise
        except Exception as error:
            raise ContentError(f"the {self.name} is damaged: {str(error)[:200]}") from error

    def _title(self) -> bytes:
        return f"jounce {self.name}".encode().ljust(16)


def version_of(data: Bytes) -> int:
    """The format's version, in data that `Format.unpack` has accepted."""
    return int(_HEAD.unpack_from(data)[1])


def to_json(value: Any) -> bytes:
    """Compact JSON, in UTF-8."""
    return json.dumps(value, separators=(",", ":")).encode()


def from_json(data: Bytes) -> Any:
    """Undo `to_json`."""
    return json.loads(bytes(data))


def inflate(data: Bytes, largest: int) -> bytes:
    """Undo `zlib.compress`, unless that would give more than so many bytes."""
    inflater = zlib.decompressobj()
    plain = inflater.decompress(data, largest)
    if not inflater.eof:
        raise ValueError(f"a part is cut short, or larger than the limit of {largest >> 20} MB")
    return plain
