"""numba's calling convention, with fewer instructions for each call.

A function returns a status: above 0 or −1 for an error, and otherwise 0, or −2 for None. Stock code
has no `try`, and Python repeats any call that fails. So an error only has to pass its status up.
"""

from __future__ import annotations

import functools
from typing import Any

from numba.core import callconv


class _Status:
    """A call's status code. numba would emit every test of it; this emits those asked for."""

    def __init__(self, builder: Any, code: Any) -> None:
        self._builder, self.code = builder, code

    @property
    def is_error(self) -> Any:
        """Neither 0 nor −2."""
        return self._builder.and_(
            self._builder.icmp_signed("!=", self.code, callconv.RETCODE_OK),
            self._builder.icmp_signed("!=", self.code, callconv.RETCODE_NONE),
        )

    @property
    def is_none(self) -> Any:
        """−2."""
        return self._builder.icmp_signed("==", self.code, callconv.RETCODE_NONE)


class StockConvention(callconv.CPUCallConv):  # type: ignore[misc]
    """Emits the calls and the errors of stock code."""

    def call_function(
        self, builder: Any, callee: Any, result: Any, kinds: Any, values: Any, attrs: Any = None
    ) -> tuple[_Status, Any]:
        with builder.goto_entry_block():
            room = builder.alloca(callee.args[0].type.pointee)
        packed = self._get_arg_packer(kinds).as_arguments(builder, values)
        code = builder.call(callee, [room, builder.function.args[1], *packed], attrs=attrs or ())
        value = self.context.get_returned_value(builder, result, builder.load(room))
        return _Status(builder, code), value

    def return_status_propagate(self, builder: Any, status: _Status) -> None:
        builder.ret(status.code)

    def return_user_exc(self, builder: Any, *_: Any, **__: Any) -> None:
        builder.ret(callconv.RETCODE_USEREXC)


@functools.cache
def _subclass(kind: type) -> type:
    return type(kind.__name__, (kind,), {"call_conv": property(StockConvention)})


def with_stock_convention(context: Any) -> Any:
    """A copy of numba's target context that emits calls by `StockConvention`."""
    copy = context.subtarget()
    copy.__class__ = _subclass(context.__class__)
    return copy
