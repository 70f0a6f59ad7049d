"""Stops a user's compiled code before it puts NaN or infinity into a component."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from numba.core import cgutils, types

from jounce.engine.compiler.fingerprint import is_stock


def require_finite(context: Any, builder: Any, kind: Any, value: Any) -> None:
    """Raise unless each float in a value is finite. The repeat in Python then tells where."""
    if is_stock(context.fndesc.modname):
        return
    for number in _floats(builder, kind, value):
        nothing = builder.fsub(number, number)  # NaN, if the number is NaN or infinite.
        with cgutils.if_unlikely(builder, builder.fcmp_unordered("uno", nothing, nothing)):
            context.call_conv.return_user_exc(builder, ValueError, ())


def _floats(builder: Any, kind: Any, value: Any) -> Iterator[Any]:
    if isinstance(kind, types.Float):
        yield value
    elif isinstance(kind, types.BaseTuple):
        for index, each in enumerate(kind):
            yield from _floats(builder, each, builder.extract_value(value, index))
