"""Lowers one function's typed IR to LLVM's, with checks where it might differ from Python."""

from __future__ import annotations

import functools
import operator
from typing import Any

from numba.core import cgutils, ir, lowering, types

from jounce.engine.compiler.codegen import arithmetic, subset
from jounce.engine.compiler.codegen.builder import POINTER, Builder
from jounce.engine.compiler.codegen.layout import is_row
from jounce.engine.ecs.system import is_stock

_IDENTITY = {operator.is_: "==", operator.eq: "==", operator.is_not: "!=", operator.ne: "!="}


@functools.cache
def _resolved(typing_context: Any, operation: Any, kinds: tuple[Any, ...]) -> tuple[Any, Any]:
    """An operator's numba type, and its signature for operands of these types."""
    function = typing_context.resolve_value_type(operation)
    return function, function.get_call_type(typing_context, kinds, {})


class Lower(lowering.Lower):  # type: ignore[misc]
    """numba's lowering, with our builder, and with rows compared by their addresses."""

    checked = False

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        name = self.func_ir.func_id.func_name
        self.builder = Builder(self.entry_block, self.context, name, self.checked)

    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        operands = (expression.lhs, expression.rhs)
        if operation in _IDENTITY and all(is_row(self.typeof(each.name)) for each in operands):
            same = self.builder.icmp_unsigned(_IDENTITY[operation], *map(self._address, operands))
            return self.context.cast(self.builder, same, types.boolean, result)
        return super().lower_binop(result, expression, operation)

    def _address(self, row: Any) -> Any:
        kind, value = self.typeof(row.name), self.loadvar(row.name)
        if not isinstance(kind, types.Optional):
            return value
        optional = self.context.make_helper(self.builder, kind, value)
        present = cgutils.as_bool_bit(self.builder, optional.valid)
        return self.builder.select(present, optional.data, POINTER(None))


class StockLower(Lower):
    """Lowers stock code. It is written for machine arithmetic, so it has no checks.

    It makes no arrays, so it counts no references either.
    """

    def incref(self, kind: Any, value: Any) -> None:
        pass

    decref = incref

    def lower_call(self, result: Any, expression: Any) -> Any:
        value = super().lower_call(result, expression)
        if isinstance(self.typeof(expression.func.name), types.Dispatcher):
            super().decref(result, value)  # A user's system may return an array, which is dropped.
        return value

    def lower_block(self, block: Any) -> None:
        for statement in block.body:
            self.loc = statement.loc
            self.lower_inst(statement)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if name in self._singly_assigned_vars:
            self._blk_local_varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def alloca(self, name: str, kind: Any) -> Any:
        with self.builder.goto_entry_block():
            return self.builder.alloca(self.context.get_value_type(kind))

    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        if operation is operator.pow or operation in _IDENTITY:
            return super().lower_binop(result, expression, operation)
        # numba would infer the types again, and again for each operand that is a constant.
        signature, operands = self.fndesc.calltypes[expression], (expression.lhs, expression.rhs)
        emit = self.context.get_function(
            *_resolved(self.context.typing_context, operation, signature.args)
        )
        value = emit(self.builder, [*map(self._cast_var, operands, signature.args)])
        return self.context.cast(self.builder, value, signature.return_type, result)


class CheckedLower(Lower):
    """Lowers a user's code with checks. In stock code that it calls, only writes are checked."""

    checked = True

    def lower_inst(self, statement: Any) -> None:
        if not is_stock(self.fndesc.modname):
            self._check_statement(statement)
        super().lower_inst(statement)

    def lower_expr(self, kind: Any, expression: Any) -> Any:
        if is_stock(self.fndesc.modname):
            return super().lower_expr(kind, expression)
        function, values = self._operation(expression)
        if values:
            kinds = [*map(types.unliteral, self.fndesc.calltypes[expression].args)]
            given = [self.typeof(each.name) for each in expression.list_vars()]
            arithmetic.check_width(self.builder, function, [*given, *kinds])
            arithmetic.check_operands(self.builder, function, kinds, values)
        result = super().lower_expr(kind, expression)
        if isinstance(kind, types.Float):
            arithmetic.check_result(self.builder, function, values, result)
        return result

    def _cast_var(self, variable: Any, target: Any) -> Any:
        """Check and convert a variable. numba passes each argument of a call through this."""
        if isinstance(variable, ir.Var) and not is_stock(self.fndesc.modname):
            self._check_conversion(variable, target)
        return super()._cast_var(variable, target)

    def _check_statement(self, statement: Any) -> None:
        if isinstance(statement, ir.Assign):
            self._bail(subset.type_bail_reason(self.typeof(statement.target.name)))
            if isinstance(statement.value, ir.Var):
                self._check_conversion(statement.value, self.typeof(statement.target.name))
        elif isinstance(statement, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
            wanted = self.fndesc.calltypes[statement].args
            self._check_conversion(statement.value, wanted[-1])
            if isinstance(statement, ir.SetItem):
                self._check_conversion(statement.index, wanted[1])
            self._bail("changes a tuple" if subset.is_read_only(wanted[0]) else None)

    def _operation(self, expression: Any) -> tuple[Any, list[Any]]:
        """The Python function that an expression applies, and its operands as numba takes them."""
        if expression.op == "call":
            callee, signature = self.typeof(expression.func.name), self.fndesc.calltypes[expression]
            self._bail(subset.call_bail_reason(callee, list(signature.args)))
            if not isinstance(callee, types.Function):
                return None, []
            arguments = (list(expression.args), expression.vararg, expression.kws)
            return callee.typing_key, list(self.fold_call_args(callee, signature, *arguments))
        if expression.op in ("binop", "inplace_binop"):
            function = expression.fn if expression.op == "binop" else expression.immutable_fn
            operands = [expression.lhs, expression.rhs]
        elif expression.op == "unary":
            function, operands = expression.fn, [expression.value]
        elif expression.op == "getitem":
            function, operands = operator.getitem, [expression.value, expression.index]
        else:
            return None, []
        if function in (operator.is_, operator.is_not):
            self._bail(subset.identity_bail_reason(*(self.typeof(each.name) for each in operands)))
        kinds = self.fndesc.calltypes[expression].args
        return function, [self._cast_var(*each) for each in zip(operands, kinds, strict=True)]

    def _check_conversion(self, variable: Any, target: Any) -> None:
        source, value = self.typeof(variable.name), self.loadvar(variable.name)
        target = types.unliteral(target.type if isinstance(target, types.Optional) else target)
        if isinstance(source, types.Optional):
            optional = self.context.make_helper(self.builder, source, value)
            with self.builder.if_then(cgutils.as_bool_bit(self.builder, optional.valid)):
                if source.type != target:
                    arithmetic.check_conversion(self.builder, optional.data, source.type, target)
        elif (plain := types.unliteral(source)) not in (target, types.none):
            value = self.context.cast(self.builder, value, source, plain)
            arithmetic.check_conversion(self.builder, value, plain, target)

    def _bail(self, reason: str | None) -> None:
        if reason:
            self.builder.bail_if(cgutils.true_bit, reason)
