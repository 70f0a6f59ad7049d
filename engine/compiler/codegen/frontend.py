"""numba's pipeline, cut short: it translates a function to LLVM's IR, and stops there.

Left to itself, numba would optimise each helper and turn it into machine code, and then again with
each function that calls it. That is done once for a whole loop instead, in `build.py`.

Stock code is most of a first start, so it gets only the passes that it needs. It may therefore have
no closure, comprehension, generator, `try` or `with`, and may make no array.
"""

from __future__ import annotations

import functools
from typing import Any, ClassVar

from numba.core import compiler, compiler_machinery, ir_utils, typed_passes, types, untyped_passes

from jounce.engine.compiler.codegen.convention import with_stock_convention
from jounce.engine.compiler.codegen.linking import TranslationUnit
from jounce.engine.compiler.codegen.lowering import CheckedLower, StockLower
from jounce.engine.compiler.codegen.rewrites import InsertBailOuts


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    """numba's lowering pass, which here ends in a `TranslationUnit` instead of machine code."""

    _name = "jounce_lowering"

    @property
    def lowering_class(self) -> type:
        return CheckedLower if CheckedFrontend.depth else StockLower

    def run_pass(self, state: Any) -> bool:
        state.library = TranslationUnit(state.targetctx.codegen(), state.func_id.func_qualname)
        state.flags.no_compile = True
        super().run_pass(state)
        # Callers find a function by its entry point, which must be some built-in function of its
        # own. Python never calls it.
        state.cr = state.cr._replace(cfunc=object().__sizeof__)
        state.targetctx.insert_user_function(state.cr.cfunc, state.cr.fndesc, [state.library])
        return True


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _StripPhis(typed_passes.PreLowerStripPhis):  # type: ignore[misc]
    """numba's pass out of SSA form, less the liveness analysis that reference counts would need."""

    _name = "jounce_strip_phis"

    def run_pass(self, state: Any) -> bool:
        state.func_ir = self._strip_phi_nodes(state.func_ir)
        state.func_ir._definitions = ir_utils.build_definitions(state.func_ir.blocks)
        return True


class _MemoisedTyping:
    """numba's typing context, with a memory: type inference asks each question many times."""

    _of_built_ins: ClassVar[dict[Any, Any]] = {}  # These never go stale, so functions share them.

    def __init__(self, context: Any) -> None:
        self._context = context
        self._of_others: dict[Any, Any] = {}
        self.resolve_getattr = functools.cache(context.resolve_getattr)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        """The signature of a call with these types."""
        is_built_in = isinstance(function, types.Function) or not isinstance(function, types.Type)
        known = self._of_built_ins if is_built_in else self._of_others
        key = function, *arguments, *keywords.items()
        if key not in known:
            known[key] = self._context.resolve_function_type(function, arguments, keywords)
        return known[key]


class _Passes(compiler_machinery.PassManager):  # type: ignore[misc]
    """Runs passes, without numba's checks and its analysis of the IR after each."""

    def _runPass(self, index: int, each: Any, state: Any) -> None:
        each.analysis = self._analysis
        each.run_pass(state)


def _finalized(pipeline: Any, *passes: type) -> list[Any]:
    for each in passes:
        pipeline.add_pass(each)
    pipeline.finalize()
    return [pipeline]


class Frontend(compiler.CompilerBase):  # type: ignore[misc]
    """The numba pipeline of stock functions, which have no checks."""

    def define_pipelines(self) -> list[Any]:
        self.state.typingctx = _MemoisedTyping(self.state.typingctx)
        self.state.targetctx = with_stock_convention(self.state.targetctx)
        return _finalized(
            _Passes("stock"),
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.DeadBranchPrune,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            _StripPhis,
            _Lowering,
            typed_passes.NoPythonBackend,
        )


class CheckedFrontend(compiler.CompilerBase):  # type: ignore[misc]
    """The numba pipeline of a user's functions, and of all that they call."""

    depth: ClassVar[int] = 0  # How many are being compiled, one within another.

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_untyped_pipeline(self.state)
        pipeline.add_pass_after(InsertBailOuts, untyped_passes.LiteralUnroll)
        return _finalized(
            pipeline,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.InlineOverloads,
            typed_passes.NoPythonSupportedFeatureValidation,
            typed_passes.IRLegalization,
            _Lowering,
            typed_passes.NoPythonBackend,
        )

    def compile_extra(self, function: Any) -> Any:
        CheckedFrontend.depth += 1
        try:
            return super().compile_extra(function)
        finally:
            CheckedFrontend.depth -= 1
