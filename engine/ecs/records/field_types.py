"""The types that a field may have: how each is read from content, and laid out in a row."""

from __future__ import annotations

import contextlib
import math
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Annotated, Any, NewType

import numpy as np

from jounce.engine.ecs.records.buffers import Buffer, Numbers
from jounce.engine.ecs.records.fields import Declaration
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.math import UPRIGHT, ZERO, Quat, Vec3
from jounce.engine.units import quantity

Entity = NewType("Entity", int)
"""An entity's number, as the type of a field or of a system's argument. 0 is no entity."""

NOBODY = Entity(0)

Index = Annotated[int, "32 bits"]
"""A 32-bit index into a list: half the size of an `int`, for the records that services hold."""

READINGS = 32
Readings = NewType("Readings", np.ndarray[Any, np.dtype[np.float64]])
"""A field of 32 numbers within the row, so that a table gives them as one two-dimensional array."""

UNIT_TOLERANCE = 1e-9  # A quaternion whose length is this near 1 is stored as it is.
FLAGS = dict.fromkeys(("true", "yes", "on", "1", "1.0"), True)
FLAGS |= dict.fromkeys(("false", "no", "off", "0", "0.0"), False)

Parser = Callable[[Any, Declaration], Any]


@dataclass(frozen=True)
class FieldType:
    """How the values of one type of field are parsed, defaulted and packed into a row."""

    type: Any
    parse: Parser
    blank: Callable[[], Any]  # Makes the value of a field that declares no default.
    code: str = ""  # Its `struct` format. With none, the row holds an object's address.
    wrap: Callable[..., Any] | None = None  # Makes the value from its unpacked numbers.


def number(raw: Any, field: Declaration) -> float:
    """Parse a quantity into the field's unit, and check it against the field's bounds."""
    unit = field.units[1]
    value = quantity(raw, unit)
    if field.above is not None and value <= field.above:
        raise _out_of_bounds(raw, "above", field.above, unit)
    if field.at_least is not None and value < field.at_least:
        raise _out_of_bounds(raw, "at least", field.at_least, unit)
    if field.at_most is not None and value > field.at_most:
        raise _out_of_bounds(raw, "at most", field.at_most, unit)
    return value


def _out_of_bounds(raw: Any, relation: str, bound: float, unit: str) -> ContentError:
    limit = f"{math.degrees(bound):g} deg" if unit == "rad" else f"{bound:g} {unit}".strip()
    return ContentError(f"must be {relation} {limit}, not {shown(raw)}", raw)


def items(raw: Any, wanted: str, *lengths: int) -> list[Any]:
    """The items of a list, which must have one of the lengths if any are named."""
    listed = isinstance(raw, list | tuple) or (isinstance(raw, np.ndarray) and raw.ndim > 0)
    if not listed or (lengths and len(raw) not in lengths):
        raise ContentError(f"expected {wanted}, not {shown(raw)}", raw)
    return list(raw)


def _integer(raw: Any, field: Declaration) -> int:
    value = number(raw, field)
    if not value.is_integer():
        raise ContentError(f"expected a whole number, not {shown(raw)}", raw)
    return int(value)


def flag(raw: Any, field: Declaration | None = None) -> bool:
    """Parse a bool: true, yes, on or 1, or their opposites."""
    if isinstance(raw, bool):
        return raw
    if (word := str(raw).strip().lower()) in FLAGS:
        return FLAGS[word]
    with contextlib.suppress(ContentError):  # Such as `1e0`, which an editor cannot tell from 1.
        if (value := quantity(raw, "")) in (0, 1) and "%" not in word:
            return bool(value)
    raise ContentError(f"expected true or false, not {shown(raw)}", raw)


def text(raw: Any, field: Declaration | None = None) -> str:
    """Check that a value is text, and return it as a plain `str`."""
    if not isinstance(raw, str):
        raise ContentError(f"expected text, not {shown(raw)}", raw)
    return str(raw)


def vector(raw: Any, field: Declaration) -> Vec3:
    """Parse a list of three quantities, each within the field's bounds."""
    x, y, z = items(raw, "a list of 3 numbers", 3)
    return Vec3(number(x, field), number(y, field), number(z, field))


def _rotation(raw: Any, field: Declaration) -> Quat:
    parts = [number(each, field) for each in items(raw, "a quaternion (w, x, y, z)", 4)]
    length = math.hypot(*parts)
    if length < UNIT_TOLERANCE:
        raise ContentError("a quaternion of length 0 is no rotation; upright is (1, 0, 0, 0)", raw)
    return Quat(*parts) if abs(length - 1) < UNIT_TOLERANCE else Quat(*parts).unit()


def _numbers(raw: Any, field: Declaration) -> Numbers:
    return Numbers([number(each, field) for each in items(raw, "a list of numbers")])


def _readings(raw: Any, field: Declaration) -> list[float]:
    return [number(each, field) for each in items(raw, f"{READINGS} numbers", READINGS)]


def _choice(options: type[IntEnum]) -> FieldType:
    def parse(raw: Any, field: Declaration) -> IntEnum:
        names = {option.name.lower(): option for option in options}
        word = raw.name if isinstance(raw, options) else str(raw)
        found = names.get(word.strip().lower().replace("-", "_").replace(" ", "_"))
        if found is None:
            raise ContentError(f"unknown choice {shown(raw)}; {hint(word, names)}", raw)
        return found

    return FieldType(options, parse, lambda: next(iter(options)), "q", options)


def _unchanged(raw: Any, field: Declaration) -> Any:
    return raw


_SIMPLE_TYPES: dict[Any, FieldType] = {
    float: FieldType(float, number, float, "d"),
    int: FieldType(int, _integer, int, "q"),
    Index: FieldType(Index, _integer, int, "i"),
    Entity: FieldType(Entity, _integer, int, "q"),
    bool: FieldType(bool, flag, bool, "?"),
    Vec3: FieldType(Vec3, vector, lambda: ZERO, "3d", Vec3),
    Quat: FieldType(Quat, _rotation, lambda: UPRIGHT, "4d", Quat),
    Readings: FieldType(Readings, _readings, lambda: [0.0] * READINGS, f"{READINGS}d"),
    str: FieldType(str, text, str),
    tuple[float, ...]: FieldType(tuple[float, ...], _numbers, Numbers),
}


def field_type_of(annotation: Any) -> FieldType:
    """The `FieldType` for a field's annotation. Raises `TypeError` if no row can hold it."""
    origin = typing.get_origin(annotation)
    if annotation in _SIMPLE_TYPES:
        return _SIMPLE_TYPES[annotation]
    if origin is Annotated:  # A type, and another way to parse it.
        stored, parse = typing.get_args(annotation)
        return replace(field_type_of(stored), parse=parse)
    if origin is Buffer:
        return FieldType(annotation, _unchanged, lambda: Buffer(typing.get_args(annotation)[0]))
    if origin is Mapping:
        return FieldType(annotation, _unchanged, dict)
    if isinstance(annotation, type) and issubclass(annotation, IntEnum):
        return _choice(annotation)
    if hasattr(annotation, "parse"):
        return FieldType(annotation, annotation.parse, annotation)
    raise TypeError(
        f"a field cannot be a {annotation!r}; use float, int, bool, Vec3, Quat, Entity, "
        "an IntEnum, str, tuple[float, ...] or Curve"
    )
