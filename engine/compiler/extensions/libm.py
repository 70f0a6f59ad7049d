"""Makes compiled code call `engine/elementary.py` in place of the C library.

It is done in the linked IR, so it holds for `math.sin`, `np.sin` and `x ** y` alike.
"""

from __future__ import annotations

import inspect
import re
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import types
from numba.core.registry import cpu_target

from jounce.engine import elementary
from jounce.engine.compiler.codegen.builder import DOUBLE
from jounce.engine.compiler.extensions import functions

# How numba names them: `sin`, `sinf`, `llvm.sin.f64`, or `_hypot` on Windows.
_C_FUNCTION = re.compile(
    r"(?:llvm\.|_)?(a?(?:sin|cos|tan)h?|atan2|exp(?:2|m1)?|log(?:2|10|1p)?|hypot|pow)"
    r"(?:(f|\.f32)|\.f64)?"
)


def replace_libm(module: Any, linked: set[Any]) -> None:
    """Define each C math function that a module declares. `linked` has the module's libraries."""
    for function in [each for each in module.functions if each.is_declaration]:
        if found := _C_FUNCTION.fullmatch(function.name):
            ours = getattr(elementary, found[1])
            count = len(inspect.signature(ours).parameters)
            compiled = functions.translate(ours, (types.float64,) * count)
            function.name = f"jounce.{function.name}"
            kind = ir.FloatType() if found[2] else DOUBLE
            module.link_in(llvm.parse_assembly(str(_wrapper(function.name, kind, compiled))))
            compiled.library.link_into(module, linked)


def _wrapper(name: str, kind: Any, compiled: Any) -> Any:
    """A module whose one function calls a compiled one, and has the signature of C's."""
    context, signature = cpu_target.target_context, compiled.signature
    module = context.create_module(name)
    function = ir.Function(module, ir.FunctionType(kind, [kind] * len(signature.args)), name)
    builder = ir.IRBuilder(function.append_basic_block())
    arguments = [builder.fpext(each, DOUBLE) for each in function.args]
    _, result = context.call_internal_no_propagate(builder, compiled.fndesc, signature, arguments)
    builder.ret(builder.fptrunc(result, kind))
    return module
