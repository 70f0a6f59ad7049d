"""The IR builder, with the instructions that bail out and keep the undo log (`undo.py`)."""

from __future__ import annotations

import functools
from typing import Any

from llvmlite import ir
from numba.core import callconv, cgutils

from jounce.engine.compiler import undo
from jounce.engine.ecs.records.descriptors import WORD

INT, DOUBLE, POINTER = ir.IntType(64), ir.DoubleType(), ir.IntType(8).as_pointer()


class Builder(ir.IRBuilder):  # type: ignore[misc]
    """Builds one function's LLVM IR. A `checked` function is a user's, or is called by one."""

    def __init__(self, block: Any, context: Any, name: str, checked: bool) -> None:
        super().__init__(block)
        self._context, self._name, self.checked = context, name, checked

    def call(self, function: Any, arguments: Any, *others: Any, **options: Any) -> Any:
        """Call a function, with the log in place of numba's room for an exception."""
        log, exception = self.function.args[1], callconv.excinfo_ptr_t
        arguments = [
            log if isinstance(each, ir.AllocaInstr) and each.allocated_type == exception else each
            for each in arguments
        ]
        return super().call(function, arguments, *others, **options)

    def extract_value(self, whole: Any, index: Any, name: str = "") -> Any:
        """A part of a tuple. One that has just been put in is used as it is."""
        source = whole
        while (
            isinstance(source, ir.InsertValue)
            and len(source.indices) == 1
            and isinstance(index, int)
        ):
            if source.indices[0] == index:
                return source.value
            source = source.aggregate
        return super().extract_value(whole, index, name)

    def bail_if(self, condition: Any, reason: str) -> None:
        """Leave this call to Python. The reason goes after the function's name, in a message."""
        with cgutils.if_unlikely(self, condition):
            text = self._context.insert_const_string(self.module, f"`{self._name}` {reason}")
            self._set(undo.REASON, self.ptrtoint(text, INT))
            self.ret(callconv.RETCODE_USEREXC)

    def checkpoint(self, entity: Any) -> Any:
        """Empty the log for a new call. Gives false if Python has dealt with the entity."""
        for word in (undo.REASON, undo.WRITES, undo.ALLOCATED):
            self._set(word, INT(0))
        last = self._get(undo.RESUME_AFTER)
        self._set(
            undo.RESUME_AFTER, self.select(self.icmp_signed("==", last, entity), INT(0), last)
        )
        return self.icmp_signed("==", last, INT(0))

    def log_write(self, address: Any, words: int = 1) -> None:
        """Log the words that a write is about to change."""
        first, count = self.and_(self.ptrtoint(address, INT), INT(-WORD)), self._get(undo.WRITES)
        for index in range(words):
            place = self.add(first, INT(WORD * index))
            number = self.urem(self.add(count, INT(index)), INT(undo.MOST_WRITES))
            entry = self.add(INT(undo.HEADER), self.add(number, number))
            self._set(entry, place)
            self._set(self.add(entry, INT(1)), self.load(self.inttoptr(place, INT.as_pointer())))
        self._set(undo.WRITES, self.add(count, INT(words)))

    def allocate(self, words: int) -> Any:
        """Allocate a record in the log's arena. Unlike the stack, that outlasts a bail-out."""
        used = self._get(undo.ALLOCATED)
        start = self.select(
            self.icmp_signed(">", used, INT(undo.ARENA_WORDS - words)), INT(0), used
        )
        self._set(undo.ALLOCATED, self.add(start, INT(words)))
        return self._word(self.add(INT(undo.ARENA), start))

    def allocate_or_bail(self, words: Any) -> Any:
        """Allocate in the log's arena a number of words that is known only at run time."""
        used = self._get(undo.ALLOCATED)
        total = self.add(used, words)
        self.bail_if(self.icmp_signed(">", total, INT(undo.ARENA_WORDS)), "makes too many lists")
        self._set(undo.ALLOCATED, total)
        return self._word(self.add(INT(undo.ARENA), used))

    def _word(self, index: Any) -> Any:
        words = self.bitcast(self.function.args[1], INT.as_pointer())
        return self.gep(words, [INT(index) if isinstance(index, int) else index])

    def _get(self, index: int) -> Any:
        return tag_region(self, self.load(self._word(index)), f"undo word {index}")

    def _set(self, index: Any, value: Any) -> None:
        region = f"undo word {index}" if isinstance(index, int) else "undo entries"
        tag_region(self, self.store(value, self._word(index)), region)


def tag_region(builder: Any, access: Any, region: str) -> Any:
    """Tag a load or a store with its region, for type-based alias analysis.

    LLVM then knows that different regions never overlap, and keeps values in registers.
    """
    access.set_metadata("tbaa", _tag(builder.module, region))
    return access


@functools.lru_cache(256)
def _tag(module: Any, region: str) -> Any:
    kind = module.add_metadata([region, module.add_metadata(["jounce"]), INT(0)])
    return module.add_metadata([kind, kind, INT(0)])


def unary_intrinsic(builder: Any, name: str, value: Any) -> Any:
    """Call an LLVM intrinsic of one float, such as `fabs`."""
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}", [value.type]), [value])


def is_checked(builder: Any) -> bool:
    """Whether a builder emits checks. numba's own functions have its plain one, which does not."""
    return isinstance(builder, Builder) and builder.checked
