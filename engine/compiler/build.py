"""Compiles one system's loop with numba and LLVM, into a self-contained object file."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import lookup_environment
from numba.core.runtime import rtsys

from jounce.engine.compiler.access import Access, recorded_accesses
from jounce.engine.compiler.codegen.layout import ListType, RowType, TableType, type_of
from jounce.engine.compiler.codegen.linking import allow_duplicates
from jounce.engine.compiler.extensions import (  # noqa: F401
    conversions,
    functions,
    lists,
    rows,
    vectors,
)
from jounce.engine.compiler.extensions.libm import replace_libm
from jounce.engine.compiler.fingerprint import Fingerprinter
from jounce.engine.compiler.target import target_machine
from jounce.engine.ecs.query import Query, QueryTerm
from jounce.engine.ecs.records.record import Record
from jounce.engine.garbage import collector_paused

# What an object file may leave to the C library: functions whose results are exact.
_PORTABLE_SYMBOLS = re.compile(r"llvm\..*|(fmod|sqrt|floor|ceil|trunc|nextafter)f?")
_PROCESS_ADDRESS = "numba.dynamic.globals"  # numba's name for an address that it has built in.
_kept_alive: list[object] = []  # What the loops in numba's memory point at.

_NUMBA = Path(numba.__file__).resolve().parent
_SOURCE_LINE = re.compile(r'File "([^"]+)", line (\d+)|During: .* at (.+) \((\d+)\)')
INLINE_THRESHOLD = 1400  # Enough for adding a solver row, which then never passes through memory.
_NOISE = re.compile(r"\s*$|Failed in|- Resolution failure")


def build(query: Query, name: str, fingerprinter: Fingerprinter) -> tuple[bytes, Access] | int:
    """Compile a query's loop into an object file that defines `name`, with what it accesses.

    A loop that needs numba at run time, to make an array or to print, cannot be kept in a file:
    then the result is its address in this process.
    """
    functions.discard_stale(fingerprinter)
    for thing in fingerprinter.described:
        if isinstance(thing, type) and issubclass(thing, Record):
            rows.register_constructor(thing)
    frame = types.CPointer(types.Tuple([_type_of(term) for term in query.terms]))
    with global_compiler_lock, collector_paused():
        try:
            compiled = functions.translate(query.block_loop, (frame,))
        except Exception as error:  # On some code, numba fails with an error that is not its own.
            raise TypeError(_explain(query, error)) from None
        unit, entry, linked = compiled.library, compiled.fndesc.mangled_name, set[Any]()
        module = unit.empty_module()
        unit.link_into(module, linked)
        replace_libm(module, linked)
        optimised = _optimise(module.clone(), entry, name)
        if not _is_self_contained(optimised):
            return _load_into_numba(module, entry, unit.codegen)
    return bytes(target_machine().emit_object(optimised)), recorded_accesses(str(optimised))


def _type_of(term: QueryTerm) -> Any:
    if term.role == "table":
        return TableType(term.type)
    if term.role in ("service", "blocks"):
        return RowType(term.type)
    return ListType(type_of(term.type), pointers=term.role == "matches")


def _optimise(module: Any, entry: str, name: str) -> Any:
    """Inline the small helpers into the loop, and drop all else.

    No flag allows a product and a sum to be fused: not every processor could, and Python does not.
    """
    # LLVM would inline an internal function of any size that has one caller, and optimise it again
    # at each level. That doubles its time, and gains nothing.
    _set_linkage(module, entry, "linkonce_odr")
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Loops here are short and branchy, and packing a vector's axes costs what it saves.
    tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(target_machine(), tuning)
    # llvmlite keeps only the low byte of `tuning.inlining_threshold`. LLVM's own option holds for
    # the whole process, so it is put back once the passes have read it.
    llvm.set_option("", f"-inline-threshold={INLINE_THRESHOLD}")
    passes = builder.getModulePassManager()
    llvm.set_option("", "-inline-threshold=250")
    passes.add_refprune_pass()  # numba counts references even to a constant array.
    passes.add_strip_dead_prototype_pass()
    passes.run(module, builder)
    _set_linkage(module, entry, "internal")
    module.get_function(entry).name = name
    return module


def _set_linkage(module: Any, entry: str, of_helpers: str) -> None:
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name == entry:
            symbol.linkage = "external"
        elif not symbol.is_declaration and not symbol.name.startswith("llvm."):
            symbol.linkage = of_helpers if symbol.is_function else "internal"


def _is_self_contained(module: Any) -> bool:
    """Whether a module needs nothing of numba or of this process."""
    symbols = (*module.functions, *module.global_variables)
    return not any(
        each.name.startswith(_PROCESS_ADDRESS)
        or (each.is_declaration and not _PORTABLE_SYMBOLS.fullmatch(each.name))
        for each in symbols
    )


def _load_into_numba(module: Any, entry: str, generator: Any) -> int:
    """Let numba finish a module that calls its runtime. Returns the entry's address."""
    # An environment holds the Python objects that a function refers to, as `print` does.
    environments = [*filter(None, (lookup_environment(g.name) for g in module.global_variables))]
    allow_duplicates(module)
    library = generator.create_library(entry)
    library.add_llvm_module(module)
    library.add_linking_library(rtsys.library)
    address = int(library.get_pointer_to_function(entry))
    for each in environments:
        generator.set_env(each.env_name, each)
    _kept_alive.append((library, environments))
    return address


def _is_source(file: str) -> bool:
    return not file.startswith(("<", "unknown location"))


def _explain(query: Query, error: Exception) -> str:
    """A message for a failure to compile: numba's report, cut to the cause and the user's line."""
    report = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    code = query.function.__code__
    named = [(a or c, b or d) for a, b, c, d in _SOURCE_LINE.findall(report)]
    places = [(Path(file).resolve(), line) for file, line in named if _is_source(file)]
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
