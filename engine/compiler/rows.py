"""Records in compiled code: their fields, their methods, and making one by keywords."""

from __future__ import annotations

import functools
import inspect
from types import FunctionType
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils, errors, imputils, types
from numba.core.typing import templates

from jounce.engine.compiler.functions import python_method
from jounce.engine.compiler.layout import INT, POINTER, RowType, offset, read, type_of, write
from jounce.engine.ecs.kinds import Readings
from jounce.engine.ecs.record import WORD, Field, Record
from jounce.engine.errors import hint


@templates.infer_getattr
class _Attributes(templates.AttributeTemplate):  # type: ignore[misc]
    key = RowType

    def generic_resolve(self, row: RowType, name: str) -> Any:
        member = getattr(row.record, name, None)
        if isinstance(member, Field):
            return type_of(member.kind.type)
        if isinstance(member, FunctionType) and not name.startswith("_"):
            return python_method(row, member)
        if name.startswith("_"):
            return None
        raise errors.TypingError(f"`{row}` has no field `{name}`; {hint(name, row.record.fields)}")


@imputils.lower_getattr_generic(RowType)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, row: RowType, pointer: Any, name: str) -> Any:
    field = row.record.fields[name]
    address = offset(builder, pointer, field.offset)
    if field.kind.type is Readings:
        return address
    return read(context, builder, address, type_of(field.kind.type), f"{row}.{name}")


@imputils.lower_setattr_generic(RowType)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    row, kind = signature.args
    field = row.record.fields[name]
    if field.held or field.kind.type is Readings:
        raise errors.TypingError(f"only Python can replace `{row}.{name}` as a whole")
    write(
        context, builder, offset(builder, values[0], field.offset), kind, values[1], f"{row}.{name}"
    )


@functools.cache
def allow_making(record: type[Record]) -> None:
    """Let compiled code write `Record(field=value)`. The row lasts until its function returns."""
    row = RowType(record)
    inline = {name: field for name, field in record.fields.items() if not field.held}
    if len(inline) < len(record.fields):
        return

    @templates.infer_global(record)
    class Constructor(templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, keywords: Any) -> Any:
            if arguments or not keywords.keys() <= inline.keys():
                raise errors.TypingError(f"`{row}` takes the keywords {', '.join(inline)}")
            named = [
                inspect.Parameter(n, inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in keywords
            ]
            signature = row(*(type_of(inline[name].kind.type) for name in keywords))
            return signature.replace(pysig=inspect.Signature(named))

    @extending.lower_builtin(record, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def make(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = memoryview(record._blank).cast("q").tolist()
        blank = ir.ArrayType(INT, len(record._blank) // WORD)(words)
        space = cgutils.alloca_once(builder, blank.type)
        builder.store(blank, space)
        pointer = builder.bitcast(space, POINTER)
        for name, kind, value in zip(
            signature.pysig.parameters, signature.args, values, strict=True
        ):
            _set(context, builder, types.void(row, kind), (pointer, value), name)
        return pointer
