"""The descriptors by which Python reads and writes the fields of a record's row."""

from __future__ import annotations

import math
import struct
from typing import Any, Protocol, Self

import numpy as np

from jounce.engine.ecs.records.field_types import (
    READINGS,
    UNIT_TOLERANCE,
    Entity,
    FieldType,
    Index,
    Readings,
)
from jounce.engine.ecs.records.fields import REQUIRED, Declaration, FieldRole
from jounce.engine.errors import ContentError
from jounce.engine.math import Quat, Vec3
from jounce.engine.units import LARGEST

WORD = 8
STORED_TYPES: dict[Any, Any] = {Entity: int, Index: int} | {
    each: each for each in (float, int, bool, Vec3, Quat)
}

_new_tuple = tuple.__new__
_pack_vector, _unpack_vector = struct.Struct("3d").pack_into, struct.Struct("3d").unpack_from


class RowView(Protocol):
    """What a descriptor needs of a `Record`: where its row is, and its checked assignment."""

    _storage: Any
    _row: int

    @classmethod
    def view(cls, storage: Any, row: int) -> Self:
        """A record that is one row of some storage."""

    def _copy_storage(self) -> Any: ...
    def _assign(self, field: Field, value: Any) -> None: ...


class PlaceholderGuard(Protocol):
    """Intercepts the fields of rows that may still hold placeholders; see `placeholders.py`."""

    def read(self, part: Any, field: Field) -> Any:
        """The value of a field that may hold a placeholder."""

    def wrote(self, part: Any, field: Field) -> None:
        """Note that a param or a derived field has been written."""


class Field:
    """The descriptor of one field of a record class: it reads and writes that field's bytes."""

    unparsed_type: Any = None  # A value of this type is stored at once. A param has none.
    # These are set only for a component's fields.
    notifies_guard = False  # A guard is told of each write.
    is_guarded = False  # It may hold a placeholder, so a guard gives its value.
    is_service_index = False  # It is among the class's `service_indices`.
    validator: Any = None  # The method that `accepts` its values.

    def __init__(self, name: str, kind: FieldType, declared: Declaration, offset: int) -> None:
        self.name, self.kind, self.declared, self.offset = name, kind, declared, offset
        self.role = declared.role
        self.is_reference = not kind.code  # The row holds the address of a shared object.
        self.packing = struct.Struct(kind.code or "q")
        self.size = self.packing.size if kind.type is Index else max(self.packing.size, WORD)
        if self.is_reference and isinstance(kind.type, type) and issubclass(kind.type, str):
            self.size = 0  # Compiled code cannot read text, so it needs no address.
        self.stride = 0  # The size of the whole row.
        self.bit = 0  # A param's bit in the record's `authored` word.
        self._stored_type = STORED_TYPES.get(kind.type) if kind.type is not Quat else None
        lows = (-LARGEST, declared.above, declared.at_least)
        highest = LARGEST if declared.at_most is None else declared.at_most
        self._bounds = max(each for each in lows if each is not None), highest
        default = declared.default
        self.default = None
        if default is not None and default is not REQUIRED:
            self.default = self.parse(default)
        if self.role is FieldRole.SCRATCH and (self.is_reference or kind.type is Readings):
            raise TypeError(f"`{name}` cannot be scratch: only numbers and vectors are reset")

    def parse(self, raw: Any) -> Any:
        """Check a value as people write it, and turn it into what is stored."""
        if type(raw) is self._stored_type:  # Most values come from code, in the stored form.
            low, high = self._bounds
            if type(raw) is not Vec3:
                if low < raw < high:
                    return raw
            elif low < raw[0] < high and low < raw[1] < high and low < raw[2] < high:
                return raw
        try:
            return self.kind.parse(raw, self.declared)
        except ContentError as error:
            error.problem = f"`{self.name}`: {error.problem}"
            error.field = self.name
            raise error.at(raw) from None

    def __get__(self, record: RowView | None, owner: type | None = None) -> Any:
        if record is None:
            return self
        if self.is_guarded and record._storage.guard:
            return record._storage.guard.read(record, self)
        if record._storage.trace:
            record._storage.trace.read(record, self)
        if self.is_reference:
            return record._storage.references[record._row][self.name]
        memory, start = record._storage.memory, record._row * self.stride + self.offset
        if self.kind.type is Readings:
            return np.frombuffer(memory, float, READINGS, start)
        values = self.packing.unpack_from(memory, start)
        return self.kind.wrap(*values) if self.kind.wrap else values[0]

    def __set__(self, record: RowView, value: Any) -> None:
        record._assign(self, value)

    def suggest(self, record: RowView, value: Any) -> None:
        """Check and store a param's value, without marking it as given."""
        self.store(record, self.parse(value))

    def peek(self, record: RowView) -> Any:
        """The value that the row holds, even if that is a placeholder."""
        return self.__get__(record.view(record._copy_storage(), 0))

    def reset(self, record: RowView) -> None:
        """Store the field's default."""
        self.store(record, self.kind.blank() if self.default is None else self.default)

    def store(self, record: RowView, value: Any) -> None:
        """Write a value that is known to be good, with no parsing and no checks."""
        if self.notifies_guard and record._storage.guard:
            record._storage.guard.wrote(record, self)
        if record._storage.trace:
            record._storage.trace.wrote(record, self)
        if self.is_reference:
            references, row = record._storage.references, record._row
            references[row] = {**references[row], self.name: value}  # Copies share the old dict.
            if not self.size:
                return
            value = getattr(value, "address", 0)
        parts = value if self.packing.size > WORD else (value,)
        self.packing.pack_into(
            record._storage.memory, record._row * self.stride + self.offset, *parts
        )


class ScalarField(Field):
    """The descriptor of a float, an int or a bool. Most fields are, so it has a fast path."""

    def __get__(self, record: RowView | None, owner: type | None = None) -> Any:
        if record is None or (storage := record._storage).guard or storage.trace:
            return super().__get__(record)
        return self.packing.unpack_from(storage.memory, record._row * self.stride + self.offset)[0]

    def __set__(self, record: RowView, value: Any) -> None:
        storage = record._storage
        if type(value) is not self.unparsed_type or not -LARGEST < value < LARGEST:
            record._assign(self, value)
        elif storage.guard or storage.trace:
            self.store(record, value)
        else:
            self.packing.pack_into(storage.memory, record._row * self.stride + self.offset, value)

    def suggest(self, record: RowView, value: Any) -> None:
        storage, (low, high) = record._storage, self._bounds
        is_plain = type(value) is self._stored_type and low < value < high
        if is_plain and not (storage.guard or storage.trace):
            self.packing.pack_into(storage.memory, record._row * self.stride + self.offset, value)
        else:
            super().suggest(record, value)


class VectorField(Field):
    """The descriptor of a `Vec3`, with a fast path."""

    def __get__(self, record: RowView | None, owner: type | None = None) -> Any:
        if record is None or (storage := record._storage).guard or storage.trace:
            return super().__get__(record)
        start = record._row * self.stride + self.offset
        return _new_tuple(Vec3, _unpack_vector(storage.memory, start))

    def __set__(self, record: RowView, value: Any) -> None:
        storage = record._storage
        if type(value) is self.unparsed_type and not (storage.guard or storage.trace):
            x, y, z = value
            if abs(x) + abs(y) + abs(z) < LARGEST:
                _pack_vector(storage.memory, record._row * self.stride + self.offset, x, y, z)
                return
        record._assign(self, value)


class RotationField(Field):
    """The descriptor of a `Quat`. One of length 1 needs no parsing."""

    def __set__(self, record: RowView, value: Any) -> None:
        if type(value) is self.unparsed_type and abs(math.hypot(*value) - 1) < UNIT_TOLERANCE:
            self.store(record, value)
        else:
            record._assign(self, value)


DESCRIPTORS = {Vec3: VectorField, Quat: RotationField} | dict.fromkeys(
    (float, int, bool, Entity, Index), ScalarField
)
