"""Change detection: counts a world's revisions, and runs set-up again on what has changed."""

from __future__ import annotations

import weakref

from jounce.engine.ecs.esper.adapter import Adapter
from jounce.engine.interrupts import atomic
from jounce.engine.runtime.spawner import Spawner
from jounce.engine.serialization.snapshotter import StepObserver


class ChangeTracker:
    """Keeps a world's derived values up to date with its entities, components and params."""

    def __init__(self, adapter: Adapter, spawner: Spawner) -> None:
        self.revision = 0  # See `World.revision`.
        self.deferred = 0  # How many commands systems have submitted, ever.
        self.observers: list[StepObserver] = []
        self._adapter, self._store, self._spawner = adapter, adapter.store, spawner
        self._tunings = 0  # The revisions that only gave params new numbers.
        self._structure_set_up = -1  # The `structure` after set-up last ran.
        self._store.dirty.set_up = weakref.WeakMethod(self._set_up_early)

    @property
    def structure(self) -> int:
        """A count of the revisions that did more than give params new numbers."""
        return self.revision - self._tunings

    @atomic
    def forget_removed(self) -> None:
        """Take the bodies and colliders that have been removed out of the broad phase."""
        self.revision += 1
        self._spawner.forget_removed()

    @atomic
    def run_set_up(self) -> None:
        """Run set-up on each tree that has gained or lost a part, or has had a param changed."""
        dirty = self._store.dirty
        is_same_structure = self.structure == self._structure_set_up and not self._adapter.removed
        assignments = dirty.assignments if is_same_structure else None
        dirty.assignments = None  # Should set-up raise.
        self.forget_removed()
        if assignments is None:
            self._spawner.runner.forget_calls()
            with self._adapter:
                self._adapter.complete(dirty)
        self._store.guard.release()
        for root in sorted({self._store.root(entity) for entity in dirty}):
            self._spawner.refresh(root, same_structure=assignments is not None)
        for root in sorted({self._store.root(entity) for entity in dirty}):  # Built on those.
            self._spawner.refresh(root)
        if assignments is not None:
            self._tunings += 1
            for observer in self.observers:
                observer.after_tuning(assignments)
        dirty.assignments, self._structure_set_up = [], self.structure

    def settle(self) -> None:
        """Take up all that has changed, as the next step would, unless a step is under way."""
        self._adapter.sync()
        if (self._adapter.removed or self._store.dirty) and not self._adapter.is_deferring:
            self.run_set_up()

    def _set_up_early(self) -> bool:
        """Run set-up now, unless a step is under way. Returns whether it ran."""
        if not self._adapter.is_deferring:
            self.run_set_up()
        return not self._adapter.is_deferring
