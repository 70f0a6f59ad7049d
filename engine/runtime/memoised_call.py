"""Memoises a set-up system's call by the fields that it reads.

Set-up runs again whenever a param is tuned, but most of its calls then read what they read before.
Such a call is not made: what it wrote last time is written again.
"""

from __future__ import annotations

import functools
import struct
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from typing import Any, get_origin

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.field_types import Readings
from jounce.engine.ecs.records.record import Record, unguarded
from jounce.engine.ecs.storage.table import Table

# Tracing a call costs as much as making it several times. So it is made plainly so many times
# first, and so many after its inputs have changed.
FIRST_WAIT, WAIT_AFTER_MISS = 2, 100


class _Trace:
    """The fields that a call reads before it has written them, and those that it writes."""

    def __init__(self) -> None:
        self.before: dict[Record, Record] = {}  # A copy of each part, from before its first read.
        self.reads: dict[Record, set[Field]] = {}
        self.writes: dict[Record, set[Field]] = {}

    def read(self, part: Record, field: Field) -> None:
        """Note that a field is about to be read."""
        if field not in self.writes.get(part, ()):
            if part not in self.before:
                self.before[part] = unguarded(part)
            self.reads.setdefault(part, set()).add(field)

    def wrote(self, part: Record, field: Field) -> None:
        """Note that a field is about to be written."""
        self.writes.setdefault(part, set()).add(field)


class _Values:
    """Some of a part's fields, with the values that they have in a copy of it."""

    __slots__ = ("_fields", "_part", "_references", "_source", "_stride", "_unpack", "_words")

    def __init__(self, part: Record, fields: Collection[Field], source: Record) -> None:
        self._part, self._fields, self._source, self._stride = (
            part,
            fields,
            source,
            len(part._blank),
        )
        self._unpack = _layout(frozenset(fields)).unpack_from
        self._words = self._unpack(source._storage.memory)
        self._references = [(f.name, f.__get__(source)) for f in fields if f.is_reference]

    def hold(self) -> bool:
        """Whether the part has these values now."""
        storage, row = self._part._storage, self._part._row
        for name, value in self._references:
            if storage.references[row][name] is not value:
                return False
        return self._unpack(storage.memory, row * self._stride) == self._words

    def restore(self) -> None:
        """Give the part these values."""
        for field in self._fields:
            field.store(self._part, field.__get__(self._source))


@functools.lru_cache(maxsize=1024)
def _layout(fields: frozenset[Field]) -> struct.Struct:
    """A format that picks some fields' bytes out of a row."""
    code, end = "=", 0
    for field in sorted(fields, key=lambda each: (each.offset, each.size)):
        code, end = f"{code}{field.offset - end}x{field.size}s", field.offset + field.size
    return struct.Struct(code)


def _changes_in_place(field: Field) -> bool:
    """Whether a field's value is a list or an array, whose changes no trace sees."""
    return field.kind.type is Readings or get_origin(field.kind.type) is Buffer


class MemoisedCall:
    """A call whose only inputs and outputs are the fields of rows in some tables."""

    __slots__ = ("_call", "_inputs", "_outputs", "_tables", "_wait")

    def __init__(self, call: Callable[[], None], tables: Sequence[Table[Any]]) -> None:
        self._call, self._tables, self._wait = call, tables, FIRST_WAIT
        self._inputs: list[_Values] | None = None
        self._outputs: list[_Values] = []

    def __call__(self) -> None:
        if self._inputs is not None:
            if all(map(_Values.hold, self._inputs)):
                for each in self._outputs:
                    if not each.hold():
                        each.restore()
                return
            self._inputs, self._wait = None, WAIT_AFTER_MISS
        self._wait -= 1
        self._call() if self._wait >= 0 else self._record()

    def _record(self) -> None:
        trace, self._wait = _Trace(), WAIT_AFTER_MISS
        try:
            for table in self._tables:
                table.trace = trace
            self._call()
        finally:
            for table in self._tables:
                table.trace = None
        if not any(map(_changes_in_place, chain(*trace.reads.values(), *trace.writes.values()))):
            self._outputs = [_Values(p, each, unguarded(p)) for p, each in trace.writes.items()]
            self._inputs = [_Values(p, each, trace.before[p]) for p, each in trace.reads.items()]
