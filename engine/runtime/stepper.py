"""Runs whole steps: compiled systems back to back, and Python only where it is needed."""

from __future__ import annotations

import ctypes
import time
from collections.abc import Callable

from jounce.engine.compiler import driver, runner, undo
from jounce.engine.compiler.cache import CompiledLoop
from jounce.engine.compiler.constants import Constants
from jounce.engine.compiler.runner import Instruction, Program
from jounce.engine.ecs.names import short_names
from jounce.engine.ecs.query import Clock, Query, QueryTerm, query_of
from jounce.engine.ecs.records.buffers import COUNT, Buffer, outgrown
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import WORD
from jounce.engine.ecs.records.record import PerThread
from jounce.engine.ecs.schedule import SystemContext
from jounce.engine.ecs.storage.blocks import BlockCursor, BlockOrder
from jounce.engine.ecs.system import Phase, system
from jounce.engine.runtime import fallback
from jounce.engine.runtime.body_queries import BODY_TREE_SYSTEMS, with_body_trees
from jounce.engine.runtime.dead_stores import Accesses, warn_of_dead_stores
from jounce.engine.runtime.grouping import grouped
from jounce.engine.runtime.threads import call_together

_BURST = 0.05  # Seconds in compiled code before Python looks up, so that Ctrl-C works.

SystemsFor = Callable[[set[type[Component]]], list[Query]]


@system(Phase.REACT)
def tick(clock: Clock) -> None:
    """Advance the clock: t = n·dt, which gathers no rounding error as a sum would."""
    clock.steps += 1
    clock.time = clock.steps * clock.dt


class Stepper:
    """A program of systems, bound to one world's memory.

    `systems_for` lists the systems to run, given the types of component that the world has.
    Those that take a `PerThread` service run on so many `threads`.
    """

    def __init__(self, systems_for: SystemsFor, context: SystemContext, threads: int = 1) -> None:
        self._systems_for, self._context, self._threads = systems_for, context, threads
        self._thread_frames: dict[Query, list[int]] = {}
        self._cursor, self._in_blocks = BlockCursor(), False
        self._keep_alive: list[object] = []  # What the instructions point at.
        self._burst = 1
        self._loops: dict[Query, CompiledLoop] = {}
        self._runner = 0
        queries = [*systems_for(context.store.filled), query_of(tick)]
        kinds = (term.type for query in queries for term in query.terms if term.role == "service")
        self.services = [context.service(kind) for kind in dict.fromkeys(kinds)]
        if driver.enabled():
            compiled = [query for query in queries if query.function.compiled]  # type: ignore[attr-defined]
            *loops, run = driver.machine_code([*compiled, query_of(runner.run)])
            self._loops, self._runner = dict(zip(compiled, loops, strict=True)), run.address
        warn_of_dead_stores(queries, self._accesses(), context.store)
        self._constants = {q: Constants(q.function) for q in self._loops if q.checked}
        self._leaking: set[Query] = set()
        queries = with_body_trees(queries, self._accesses())
        if added := [q for q in dict.fromkeys(queries) if q.function in BODY_TREE_SYSTEMS]:
            self._loops |= zip(added, driver.machine_code(added), strict=True)
        self._instructions = {query: self._instruction(query) for query in queries}
        self._assemble(context.store.filled)

    def run(self, steps: int, in_python: Callable[[Query], None]) -> int:
        """Run at most so many steps, until one ends with work for Python. Returns how many ran."""
        program, steps = self._rewind(), min(steps, self._burst)
        program.steps_left = steps
        began = time.perf_counter()
        while True:
            if self._runner:
                runner.call(self._runner, ctypes.addressof(self._frame))
            else:
                runner.run(program, self._cursor)
            if program.steps_left == 0:
                self._burst = max(1, int(steps * _BURST / (time.perf_counter() - began + 1e-9)))
                break
            if program.next == len(self._queries):
                steps -= program.steps_left - 1
                break
            self._finish_in_python(in_python)
            self._context.event_bus.count.value += 1
            program.advance(self._cursor)
        outgrown.blocks.clear()
        return steps

    def profile(self, in_python: Callable[[Query], None]) -> dict[str, float]:
        """Run one step, a system at a time. Returns the seconds that each took."""
        program = self._rewind()
        names = short_names(query.function for query in self._queries)
        seconds: dict[str, float] = {}
        while program.next < len(self._queries):
            query, instruction = self._queries[program.next], program.instructions[program.next]
            name = names[query.function]
            if instruction.gate == 0 or runner.peek(instruction.gate):
                began = time.perf_counter()
                if not instruction.code or runner.call(instruction.code, instruction.frame) > 0:
                    self._finish_in_python(in_python)
                seconds[name] = time.perf_counter() - began + seconds.get(name, 0.0)
            program.advance(self._cursor)
        return seconds

    def _finish_in_python(self, in_python: Callable[[Query], None]) -> None:
        """Run a Python system, or make each call from which a compiled one bails out."""
        at = self._program.next
        query, instruction = self._queries[at], self._program.instructions[at]
        with fallback.annotating_errors(query, self._context):
            if not instruction.code:
                frames = self._thread_frames.get(query)
                if not frames or call_together(self._loops[query].address, frames) > 0:
                    in_python(query)
                return
            while True:
                fallback.redo_in_python(query, self._context)
                if self._loops[query].access is None:
                    self._leaking.add(query)  # numba never frees the arrays of such a call.
                if query.primary is None:
                    return
                undo.log.resume_after(self._context.service(Clock).visiting)
                if runner.call(instruction.code, instruction.frame) <= 0:
                    return

    def _drop_stale_code(self) -> None:
        """Stop using the machine code that has gone stale, or that leaks."""
        for query, constants in list(self._constants.items()):
            if name := constants.changed():
                fallback.report_slow(query, f"`{name}` has changed since it was compiled")
            if name or query in self._leaking:
                del self._loops[query], self._constants[query]
                self._instructions[query] = self._instruction(query)
                self._assemble(self._kinds)

    def _rewind(self) -> Program:
        """The program, brought up to date and set to its first instruction."""
        if self._constants:
            undo.log.resume_after(0)  # In case a step was interrupted.
            self._drop_stale_code()
        blocks, store = self._context.blocks.update(), self._context.store
        if blocks > 1 or self._in_blocks:
            self._cursor.block, self._cursor.blocks, self._in_blocks = 0, blocks, blocks > 1
            # Groups order the solver's rows. So they go by what a snapshot holds, not by history.
            kinds = {k for k in store.filled if store.table(k)} if blocks > 1 else store.filled
            if kinds != self._kinds:
                self._assemble(kinds)
        self._program.next = 0
        return self._program

    def _assemble(self, kinds: set[type[Component]]) -> None:
        """Make the program, for a world with these types of component."""
        self._kinds, self._queries = kinds.copy(), [*self._systems_for(kinds), query_of(tick)]
        self._queries = with_body_trees(self._queries, self._accesses())
        program = self._program = Program()
        self._frame = _words([0, 0, program.address, self._cursor.address])
        for group in grouped(self._queries, self._accesses()):
            instructions = [self._instructions[query].copy() for query in group.queries]
            if instructions[0].code and group.queries[0].primary:
                instructions[-1].repeats = len(instructions)
                instructions[0].first_order = len(program.orders)
                for kind in group.tables:
                    program.orders.append(self._context.blocks.order(kind))
                instructions[0].last_order = len(program.orders)
            for instruction in instructions:
                program.instructions.append(instruction)
        # A step ends in Python if it has events, or if Python has run in it and may have spawned.
        program.instructions.append(
            Instruction(gate=ctypes.addressof(self._context.event_bus.count))
        )

    def _accesses(self) -> Accesses:
        return {query: loop.access for query, loop in self._loops.items()}

    def _instruction(self, query: Query) -> Instruction:
        if query not in self._loops:
            return Instruction(gate=self._gate(query))
        if self._threads > 1 and any(map(_is_per_thread, query.terms)):
            self._thread_frames[query] = [self._frame_of(query, n) for n in range(self._threads)]
            return Instruction(gate=self._gate(query))
        code = self._loops[query].address
        return Instruction(code=code, frame=self._frame_of(query, 0), gate=self._gate(query))

    def _frame_of(self, query: Query, thread: int) -> int:
        """The address of a new array of a loop's arguments, for one thread."""
        frame = _words([self._address(query, term, thread) for term in query.terms])
        self._keep_alive.append(frame)
        return ctypes.addressof(frame)

    def _address(self, query: Query, term: QueryTerm, thread: int) -> int:
        if term.role == "blocks" and query.primary:
            order = self._context.blocks.order(query.primary)
            return (order if term.type is BlockOrder else self._cursor).address
        supplied = self._context.supply(term)
        if term.role == "matches":
            width = len(getattr(term.type, "__args__", [0]))
            supplied = Buffer(f"V{WORD * width}")
            self._keep_alive.append(supplied)
        elif _is_per_thread(term):
            supplied = term.type(thread=thread, threads=self._threads)
            self._keep_alive.append(supplied)
        return int(supplied.address)

    def _gate(self, query: Query) -> int:
        """The address of the count that must be above 0 for a system to run, or else 0."""
        if query.gate is not None:
            return self._context.event_bus.list_of(query.gate).address + WORD * COUNT
        if query.primary is not None:
            return self._context.store.table(query.primary).address + WORD * COUNT
        return 0


def _is_per_thread(term: QueryTerm) -> bool:
    return term.role == "service" and issubclass(term.type, PerThread)


def _words(addresses: list[int]) -> ctypes.Array[ctypes.c_int64]:
    return (ctypes.c_int64 * len(addresses))(*addresses)
