"""Compiles one system's loop with numba, into an object file that stands alone."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core import types

from jounce.engine.compiler import functions, lists, rows  # noqa: F401  (lists registers itself)
from jounce.engine.compiler.access import Access, noted_in
from jounce.engine.compiler.cache import target_machine
from jounce.engine.compiler.fingerprint import Survey
from jounce.engine.compiler.layout import ListType, RowType, TableType, type_of
from jounce.engine.ecs.query import Need, Query
from jounce.engine.ecs.record import Record

# What an object file may leave to the C library.
_EVERYWHERE = re.compile(
    r"llvm\..*|a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|hypot|pow|fmod|sqrt"
)

_NUMBA = Path(numba.__file__).resolve().parent
_PLACE = re.compile(r'File "([^"]+)", line (\d+)|During: .* at (.+) \((\d+)\)')
_NOISE = re.compile(r"\s*$|Failed in|- Resolution failure")


def build(query: Query, name: str, survey: Survey) -> tuple[bytes, Access] | int:
    """An object file that defines `name`, and what it reads and writes.

    A loop that needs numba at run time, to make an array or to print, cannot be kept in a file:
    then this is its address in this process.
    """
    functions.begin(survey)
    for thing in survey.described:
        if isinstance(thing, type) and issubclass(thing, Record):
            rows.allow_making(thing)
    frame = types.CPointer(types.Tuple([_type_of(need) for need in query.needs]))
    loop = functions.twin(query.whole_loop)  # type: ignore[arg-type]
    try:
        loop.compile((frame,))
    except Exception as error:  # On some code, numba fails with an error that is not its own.
        raise TypeError(_explain(query, error)) from None
    compiled = loop.overloads[frame,]
    assembly = compiled.library.get_llvm_str()
    module = _optimise(assembly, compiled.fndesc.mangled_name, name)
    outside = [
        each.name for each in (*module.functions, *module.global_variables) if each.is_declaration
    ]
    if compiled.library.has_dynamic_globals or not all(map(_EVERYWHERE.fullmatch, outside)):
        return int(compiled.library.get_pointer_to_function(compiled.fndesc.mangled_name))
    return bytes(target_machine().emit_object(module)), noted_in(assembly)


def _type_of(need: Need) -> Any:
    if need.what == "table":
        return TableType(need.type)
    if need.what in ("service", "blocks"):
        return RowType(need.type)
    return ListType(type_of(need.type), pointers=need.what == "matches")


def _optimise(assembly: str, entry: str, name: str) -> Any:
    """Fold the helpers into the loop, which numba leaves as calls, and drop all else."""
    # `contract` lets a product and a sum become one fused instruction, which rounds only once.
    module = llvm.parse_assembly(re.sub(r"= (fmul|fadd|fsub) ", r"= \1 contract ", assembly))
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name == entry:
            symbol.name, symbol.linkage = name, "external"
        elif not symbol.is_declaration and not symbol.name.startswith("llvm."):
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.inlining_threshold = 3000
    tuning.loop_vectorization = False  # Loops here are short and branchy.
    tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(target_machine(), tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def _explain(query: Query, error: Exception) -> str:
    """numba's report, cut down to the cause and the user's own line."""
    report = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    code = query.function.__code__
    named = [(a or c, b or d) for a, b, c, d in _PLACE.findall(report)]
    places = [(Path(file).resolve(), line) for file, line in named if not file.startswith("<")]
    file, line = next(
        (place for place in places if _NUMBA not in place[0].parents),
        (code.co_filename, code.co_firstlineno),
    )
    causes = [each.strip() for each in report.splitlines() if not _NOISE.match(each)]
    causes = causes or [type(error).__name__]
    cause = " ".join(causes[: 2 if causes[0].endswith(":") else 1]).partition(": %")[0]
    return (
        f"{file}:{line}: `{query.function.__name__}` cannot be compiled: {cause}\n"
        "Mend that, or allow any Python with @system(..., compiled=False)."
    )
