"""A world's main loop: set-up before each step, and commands and event handlers after it."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from jounce.engine.ecs.esper.adapter import Adapter
from jounce.engine.ecs.events import call_all
from jounce.engine.ecs.query import Clock, Query
from jounce.engine.interrupts import cancellation_point
from jounce.engine.runtime.changes import ChangeTracker
from jounce.engine.runtime.commands import CommandBuffer
from jounce.engine.runtime.space_coupling import SpaceCoupling
from jounce.engine.runtime.stepper import Stepper
from jounce.engine.serialization.snapshotter import Snapshotter, StepObserver


class StepLoop:
    """Takes a world's steps. Call it within `atomic`, so that Ctrl-C comes only between two."""

    def __init__(
        self,
        adapter: Adapter,
        changes: ChangeTracker,
        commands: CommandBuffer,
        snapshotter: Snapshotter,
        threads: int,
    ) -> None:
        self._threads = threads
        self.is_dispatching = False  # While a step's commands and handlers run.
        self.stepper: Stepper | None = None  # Set it to None when the systems change.
        self.coupling: SpaceCoupling | None = None  # Made when a user reaches for the space.
        self._stepper_kinds = 0  # How many types of component it was made for.
        self._caught_up = -1  # The revision that its services have caught up with.
        self._adapter, self._changes, self._commands = adapter, changes, commands
        self._snapshotter, self._context = snapshotter, snapshotter.context

    def run(self, steps: int) -> None:
        """Take so many steps: in bursts of compiled code, unless something observes each one."""
        stepper, observers = self._prepare(), self._changes.observers
        while steps > 0:
            is_coupled = self.coupling is not None and self.coupling.begin_step()
            for observer in observers:
                observer.before_step()
            self._adapter.is_deferring = True
            try:
                steps -= stepper.run(1 if observers or is_coupled else steps, self.run_in_python)
                if observers or self.coupling:
                    self._end_step(observers)
            finally:
                self._adapter.is_deferring = False
                if self._context.event_bus.count.value or self._commands.pending:
                    self._dispatch()
            if steps > 0:
                cancellation_point()
                stepper = self._prepare()

    def profile(self, steps: int) -> dict[str, float]:
        """Take so many steps, a system at a time. Returns each system's mean seconds a step."""
        seconds: dict[str, float] = {}
        for _ in range(steps):
            cancellation_point()
            stepper = self._prepare()
            if self.coupling:
                self.coupling.begin_step()
            self._adapter.is_deferring = True
            try:
                for name, taken in stepper.profile(self.run_in_python).items():
                    seconds[name] = seconds.get(name, 0.0) + taken / steps
                self._end_step(())
            finally:
                self._adapter.is_deferring = False
                self._dispatch()
        return seconds

    def run_in_python(self, query: Query) -> None:
        """Run a system that is not compiled, with esper's calls pointed at this world."""
        with self._adapter:
            self._context.run(query)

    def _end_step(self, observers: Sequence[StepObserver]) -> None:
        """Step the pymunk space if it has work, tell the observers, and then raise its error."""
        errors = []
        if self.coupling and self.coupling.needs_step():
            for observer in observers:
                observer.before_space_step()
            errors = self.coupling.step(self._context.service(Clock).dt)
        for observer in observers:
            observer.after_step()
        if errors:
            raise next((each for each in errors if not isinstance(each, Exception)), errors[0])

    def _prepare(self) -> Stepper:
        """Take up what has changed since the last step, and compile what the next one needs."""
        adapter, store = self._adapter, self._context.store
        if adapter.is_deferring or self.is_dispatching:
            raise RuntimeError("a system or an event handler cannot step its own world")
        adapter.sync()
        adapter.database.delete_dead()
        if adapter.removed or store.dirty:
            self._changes.run_set_up()
        store.guard.release()
        if self.stepper is None or self._stepper_kinds != len(store.filled):
            self.stepper = Stepper(self._snapshotter.schedule.of_step, self._context, self._threads)
            self._stepper_kinds, self._caught_up = len(store.filled), -1
        if self._caught_up != self._changes.revision:
            for service in self.stepper.services:
                service.catch_up()
            self._caught_up = self._changes.revision
        return self.stepper

    def _dispatch(self) -> None:
        """Apply the step's commands, and then hand its events to their handlers."""
        event_bus, is_replica = self._context.event_bus, self._snapshotter.is_replica
        events, commands = event_bus.collect(), self._commands.drain(is_replica)
        deliveries = event_bus.deliveries([] if is_replica else events)
        with self._adapter:
            self.is_dispatching = True
            try:
                call_all(itertools.chain(commands, deliveries))
            finally:
                self.is_dispatching = False
