"""Runs whole steps: compiled systems back to back, and Python only where it is needed."""

from __future__ import annotations

import ctypes
import time
from collections.abc import Callable

from jounce.engine.compiler import cache, runner
from jounce.engine.compiler.runner import Instruction, Program
from jounce.engine.ecs.memory import COUNT, Buffer, outgrown
from jounce.engine.ecs.query import Clock, Need, Query, query_of
from jounce.engine.ecs.record import WORD
from jounce.engine.ecs.schedule import Supplies
from jounce.engine.ecs.system import Phase, system

_BURST = 0.05  # Seconds in compiled code before Python looks up, so that Ctrl-C works.


@system(Phase.REACT)
def tick(clock: Clock) -> None:
    clock.steps += 1
    clock.time = clock.steps * clock.dt


class Stepper:
    """One list of systems, bound to one world's memory."""

    def __init__(self, queries: list[Query], supplies: Supplies) -> None:
        self._supplies = supplies
        self._queries = [*queries, query_of(tick)]
        self._program = Program()
        self._kept: list[object] = []  # What the program points at.
        self._burst = 1
        self._runner: tuple[int, int] | None = None
        codes = {}
        if cache.enabled():
            compiled = [query for query in self._queries if query.function.compiled]  # type: ignore[attr-defined]
            *addresses, run = cache.machine_code([*compiled, query_of(runner.run)])
            codes = dict(zip(compiled, addresses, strict=True))
            self._runner = run, self._frame([0, 0, self._program.address])
        for query in self._queries:
            frame = self._frame([self._address(need) for need in query.needs])
            turn = Instruction(code=codes.get(query, 0), frame=frame, gate=self._gate(query))
            self._program.instructions.append(turn)
        # A step ends in Python if it has events, or if Python has run in it and may have spawned.
        self._program.instructions.append(Instruction(gate=ctypes.addressof(supplies.post.tally)))

    def run(self, steps: int, in_python: Callable[[Query], None]) -> int:
        """Run steps until one ends with work for the world. Returns how many that was."""
        program, steps = self._program, min(steps, self._burst)
        program.next, program.steps_left = 0, steps
        began = time.perf_counter()
        while True:
            if self._runner:
                runner.call(*self._runner)
                outgrown.memory.clear()
            else:
                runner.run(program)
            if program.steps_left == 0:
                self._burst = max(1, int(steps * _BURST / (time.perf_counter() - began + 1e-9)))
                return steps
            if program.next == len(self._queries):
                return steps - program.steps_left + 1
            if program.instructions[program.next].code:
                self._raise_from(self._queries[program.next])
            in_python(self._queries[program.next])
            self._supplies.post.tally.value += 1
            program.next += 1

    def profile(self, in_python: Callable[[Query], None]) -> dict[str, float]:
        """Run one step, a system at a time. Returns the seconds that each took."""
        seconds = {}
        for query, turn in zip(self._queries, self._program.instructions, strict=False):
            code, frame = turn.code, turn.frame
            if turn.gate == 0 or runner.peek(turn.gate):
                began = time.perf_counter()
                if not code:
                    in_python(query)
                elif runner.call(code, frame) > 0:
                    self._raise_from(query)
                seconds[query.function.__name__] = time.perf_counter() - began
        return seconds

    def _raise_from(self, query: Query) -> None:
        """Compiled code leaves no traceback. To get one, repeat the failed call in Python."""
        entity = self._supplies.service(Clock).visiting
        self._supplies.run(query, [entity])
        raise RuntimeError(
            f"`{query.function.__name__}` raised an exception; "
            "set NUMBA_DISABLE_JIT=1 to see it with its traceback"
        )

    def _address(self, need: Need) -> int:
        supplied = self._supplies.supply(need)
        if need.what == "matches":
            width = len(getattr(need.type, "__args__", [0]))
            supplied = Buffer(f"V{WORD * width}")
            self._kept.append(supplied)
        return int(supplied.address)

    def _frame(self, addresses: list[int]) -> int:
        frame = (ctypes.c_int64 * len(addresses))(*addresses)
        self._kept.append(frame)
        return ctypes.addressof(frame)

    def _gate(self, query: Query) -> int:
        if query.gate is not None:
            return self._supplies.post.list_of(query.gate).address + WORD * COUNT
        if query.leader is not None:
            return self._supplies.store.table(query.leader).address + WORD * COUNT
        return 0
