"""`Record`, a struct that compiled code can reach, and its kinds other than `Component`."""

from __future__ import annotations

import ctypes
import inspect
import math
import sys
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self, TypeVar, get_args, get_origin

import numpy as np

from jounce.engine.ecs.records.descriptors import (
    DESCRIPTORS,
    STORED_TYPES,
    WORD,
    Field,
    PlaceholderGuard,
)
from jounce.engine.ecs.records.field_types import Entity, FieldType, Index, field_type_of
from jounce.engine.ecs.records.fields import REQUIRED, Declaration, FieldRole, derived
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.math import Quat, Vec3

R = TypeVar("R", bound="Record")

_MOST_PARAMS = 63  # One bit each in `authored`.

References = Mapping[str, Any]
"""The Python objects of one row's reference fields, by name. Copies of the row share it."""

NO_REFERENCES: References = {}


class StandaloneRow:
    """The storage of a loose record: one row, which is in no table or buffer."""

    __slots__ = ("guard", "memory", "references")
    trace = None  # See `Buffer.trace`.

    def __init__(self, row: bytes | memoryview, references: References = NO_REFERENCES) -> None:
        self.memory = bytearray(row)
        self.references = [references]
        self.guard: PlaceholderGuard | None = None


class _Slotted(type):
    """The metaclass of records. With no `__dict__`, a misspelt field is an error."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        # A class that a user makes with `type(...)` would get this module, and so pass for stock.
        module = sys._getframe(1).f_globals.get("__name__")
        namespace = {"__slots__": (), "__module__": module, **namespace}
        return super().__new__(cls, name, bases, namespace)


class Record(metaclass=_Slotted):
    """A struct: annotated fields, laid out in one row of bytes. An undeclared field is state.

    The object is only a view on the row, which lies in a table, a buffer or storage of its own.
    """

    __slots__ = ("_row", "_storage")
    _storage: Any  # A `StandaloneRow`, a `Buffer` or a `Table`.
    _row: int

    fields: ClassVar[dict[str, Field]] = {}
    dtype: ClassVar[np.dtype[Any]]
    _blank: ClassVar[bytes] = b""  # A row of defaults.
    _has_references: ClassVar[bool] = False
    _has_state: ClassVar[bool] = False
    _is_mutable: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        declarations = cls._declarations()
        cls.fields, size = {}, 0
        for name, (kind, declared) in declarations.items():
            size += -size % (4 if kind.type is Index else WORD)
            field = cls.fields[name] = DESCRIPTORS.get(kind.type, Field)(name, kind, declared, size)
            setattr(cls, name, field)
            size += field.size
        size += -size % WORD
        cls._has_references = any(field.is_reference for field in cls.fields.values())
        cls._has_state = bool(state_of(cls))
        if len(cls.params()) > _MOST_PARAMS:
            raise TypeError(f"{cls.__name__} has more than {_MOST_PARAMS} params; split it")
        for field in cls.fields.values():
            field.stride = size
            is_bounded = (field.declared.at_least, field.declared.at_most) != (None, None)
            is_checked = field.role is FieldRole.PARAM or field.name == "entity" or is_bounded
            if cls._is_mutable and not is_checked:
                field.unparsed_type = STORED_TYPES.get(field.kind.type)
        for bit, field in enumerate(cls.params()):
            field.bit = 1 << bit
        inline = [field for field in cls.fields.values() if not field.is_reference]
        layout = {
            "names": [field.name for field in inline],
            "formats": [field.kind.code for field in inline],
            "offsets": [field.offset for field in inline],
            "itemsize": size,
        }
        cls.dtype = np.dtype(layout)  # type: ignore[call-overload]
        blank = cls._from_row(bytes(size))
        for field in inline:
            field.reset(blank)
        cls._blank = bytes(blank.row())

    @classmethod
    def _declarations(cls) -> dict[str, tuple[FieldType, Declaration]]:
        """The fields that a new subclass inherits, and then those that its annotations declare."""
        found = {name: (field.kind, field.declared) for name, field in cls.fields.items()}
        annotations = inspect.get_annotations(cls, locals={cls.__name__: cls}, eval_str=True)
        for name, annotation in annotations.items():
            if ClassVar in (annotation, getattr(annotation, "__origin__", None)):
                continue
            if name not in found and any(hasattr(base, name) for base in cls.__bases__):
                raise TypeError(f"{cls.__name__} cannot have a field `{name}`: the name is taken")
            if not isinstance(declared := cls.__dict__.get(name), Declaration):
                declared = Declaration(FieldRole.STATE, declared)
            found[name] = (field_type_of(annotation), declared)
        for name, value in vars(cls).items():
            if isinstance(value, Declaration) and name not in annotations:
                raise TypeError(
                    f"`{cls.__name__}.{name}` needs a type, as in `{name}: float = ...`"
                )
        return found

    def __init__(self, **values: Any) -> None:
        self._storage, self._row = StandaloneRow(self._blank), 0
        for name, field in self.fields.items():
            if name in values:
                continue
            if field.declared.default is REQUIRED:
                meaning = field.declared.doc or "it has no default"
                raise ContentError(f"`{type(self).__name__}` needs `{name}`: {meaning}")
            if field.is_reference:
                field.reset(self)
        for name, value in values.items():
            if name not in self.fields:
                known = hint(name, self.fields)
                raise ContentError(f"`{type(self).__name__}` has no field `{name}`; {known}", name)
            self._initialise(self.fields[name], value)

    def _initialise(self, field: Field, value: Any) -> None:
        self._assign(field, value)

    def _assign(self, field: Field, value: Any) -> None:
        """Check and store a value for which the field's descriptor has no fast path."""
        if field.kind.type in (float, Vec3, Quat):
            limit = self._limit(field)
            if not all(abs(each) <= limit for each in (value if field.kind.wrap else [value])):
                raise ContentError(f"`{type(self).__name__}.{field.name}` cannot be {value}")
        field.store(self, value)

    @classmethod
    def _limit(cls, field: Field) -> float:
        """The largest magnitude that a field takes. No field takes NaN."""
        return math.inf

    @classmethod
    def params(cls) -> list[Field]:
        """The fields that are declared with `param`, in order."""
        return [field for field in cls.fields.values() if field.role is FieldRole.PARAM]

    @classmethod
    def view(cls, storage: Any, row: int) -> Self:
        """A record that is a view on this row of `storage.memory`."""
        record = object.__new__(cls)
        record._storage, record._row = storage, row
        return record

    @classmethod
    def _from_row(cls, row: bytes | memoryview) -> Self:
        """A loose record with a copy of these bytes. Its reference fields have yet to be stored."""
        return cls.view(StandaloneRow(row), 0)

    def row(self) -> memoryview:
        """The record's bytes, not copied."""
        size = self.dtype.itemsize
        return memoryview(self._storage.memory)[self._row * size : (self._row + 1) * size]

    def copy(self) -> Self:
        """A loose record with the same values."""
        return self.view(self._copy_storage(), 0)

    __copy__ = copy

    def _copy_storage(self) -> StandaloneRow:
        references = self._storage.references[self._row] if self._has_references else NO_REFERENCES
        return StandaloneRow(self.row(), references)

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a record by its values, since a row has addresses. It comes back loose."""
        values = {name: field.peek(self) for name, field in self.fields.items()}
        return _unpickled, (type(self), values, self._loose_guard())

    @property
    def address(self) -> int:
        """The address of the record's row, for compiled code."""
        return ctypes.addressof(ctypes.c_char.from_buffer(self.row()))

    def __repr__(self) -> str:
        listed = (f"{field.name}={field.peek(self)!r}" for field in self._fields_in_repr())
        return f"{type(self).__name__}({', '.join(listed)})"

    def _fields_in_repr(self) -> list[Field]:
        return [field for name, field in self.fields.items() if name not in ("entity", "authored")]

    def _loose_guard(self) -> Any:
        """The guard that goes with the record when it is pickled. Only a component has one."""
        return None


def _unpickled(kind: type[R], values: Mapping[str, Any], guard: PlaceholderGuard | None) -> R:
    record = kind._from_row(kind._blank)
    for name, field in kind.fields.items():
        field.store(record, values[name]) if name in values else field.reset(record)
    record._storage.guard = guard
    return record


def state_of(kind: type[Record]) -> list[Field]:
    """The fields of a type of record that are declared as `state` or `output`, or not declared."""
    return [field for field in kind.fields.values() if field.role is FieldRole.STATE]


def unguarded(record: R) -> R:
    """A loose copy of a record, whose placeholders read as they stand."""
    return record.view(record._copy_storage(), 0)


class Event(Record):
    """Something that happened in a step. A subclass declares its fields by annotation alone.

    After `class Lap(Event): vehicle: Entity; time: float`, make one by keyword, as in
    `Lap(vehicle=car, time=61.5)`. A field is a number, a `bool`, a vector, an `Entity` or an
    `IntEnum`.
    """

    sequence: int
    """The event's place among the step's events of all types, from 1. Emitting it sets this."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in (name for name, field in cls.fields.items() if field.is_reference):
            problem = "an event holds only numbers, vectors, entities and IntEnums"
            raise TypeError(f"{cls.__name__} cannot have the field `{name}`: {problem}")


class Service(Record):
    """A singleton: data of which a world has one, such as the ground. Systems ask for it by type.

    A snapshot keeps its state. What each step works out afresh is `derived`.
    """

    _takes_any_order: ClassVar[bool] = False  # Calls for different entity trees commute.

    def catch_up(self) -> None:
        """Work out again what follows from the world's components, once they may have changed."""

    @classmethod
    def _lookups(cls) -> dict[str, Any]:
        """The type of component of each of the service's `Lookup` fields, by name."""
        types = {name: field.kind.type for name, field in cls.fields.items()}
        return {n: get_args(t)[1] for n, t in types.items() if get_origin(t) is Mapping}


class Ordered(Service):
    """A service that can put its calls in order by system and then by entity, whatever the tables'.

    Each system's loop keeps these fields up.
    """

    loops: int = derived()  # How many have begun. The service sets it back.
    visiting: Entity = derived()

    def rank(self) -> int:
        """A key for the present call, which sorts by system and then by entity."""
        return self.loops * 2**40 + self.visiting


class PerThread(Service):
    """Scratch space of which each thread has its own.

    A stock system that takes one, and no component, runs on all of a world's threads at once. Each
    call must keep to its own share of the work.
    """

    thread: int = derived()
    threads: int = derived(1)

    def share_of(self, count: int) -> range:
        """This thread's share of so many tasks."""
        return range(count * self.thread // self.threads, count * (self.thread + 1) // self.threads)


READERS: dict[type[Value], Callable[[Any], Value]] = {}
"""The readers of value types that lie below the file formats; see runtime/field_readers.py."""


class Value(Record):
    """An immutable record that many rows share by reference, such as a curve."""

    _is_mutable = False

    @classmethod
    def parse(cls, raw: Any, field: Declaration) -> Any:
        """The value that a file or a caller means, as made by the type's entry in `READERS`."""
        if isinstance(raw, cls):
            return raw
        if cls not in READERS:
            raise ContentError(f"expected a {cls.__name__}, not {shown(raw)}", raw)
        return READERS[cls](raw)

    def _initialise(self, field: Field, value: Any) -> None:
        field.store(self, field.parse(value) if field.role is FieldRole.PARAM else value)

    def _assign(self, field: Field, value: Any) -> None:
        name = type(self).__name__
        raise AttributeError(f"a {name} is shared and cannot change; assign a new {name} instead")
