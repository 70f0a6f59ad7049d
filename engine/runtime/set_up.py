"""Runs the systems of `SETUP` and `PLACE` on one entity tree of a world."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection

from jounce.engine.ecs.gravity import Gravity
from jounce.engine.ecs.query import Clock, Query
from jounce.engine.ecs.schedule import Schedule, SystemContext
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.system import Phase, System
from jounce.engine.errors import ContentError, MissingPart, printable
from jounce.engine.runtime.memoised_call import MemoisedCall


class TreeRunner:
    """Runs a phase in Python, on the entities of one tree."""

    def __init__(self, context: SystemContext, schedule: Schedule) -> None:
        self._context, self._schedule, self._store = context, schedule, context.store
        self._calls: dict[int, list[Callable[[], None]]] = {}  # By root.
        self._systems: list[System] = []  # Those for which they were bound.

    def run(self, phase: Phase, tree: list[int], done: Collection[Query] = ()) -> None:
        """Run a phase, but for the systems that are `done` already."""
        if phase is Phase.SETUP:
            self._store.guard.release(tree)
        for query in self._schedule.of_phase(phase, self._store.filled):
            if query not in done:
                self._context.run(query, tree)

    def set_up(self, tree: list[int], same_structure: bool = False) -> Exception | None:
        """Derive all that can be. Returns the first error, which names where it arose.

        `same_structure` says that no entity or part has come or gone since `forget_calls`.
        """
        try:
            self._repeat(tree) if same_structure else self.run(Phase.SETUP, tree)
            return None
        except Exception:
            errors = self._collect_errors(tree)
        mount = self._store.table(Mount).get(self._store.root(tree[0]))
        if mount is None or mount.has_lost_parts:  # It may miss them without complaint.
            errors = [(entity, e) for entity, e in errors if not isinstance(e, MissingPart)]
        return self._located(*errors[0]) if errors else None

    def forget_calls(self) -> None:
        """Drop the cached calls, once an entity or a part has come or gone."""
        self._calls.clear()

    def _repeat(self, tree: list[int]) -> None:
        """Run set-up from cached calls: finding a system's arguments is half of its cost."""
        if self._systems != self._schedule.systems:
            self._calls, self._systems = {}, self._schedule.systems.copy()
        if tree[0] not in self._calls:
            queries = self._schedule.of_phase(Phase.SETUP, self._store.filled)
            self._calls[tree[0]] = [call for each in queries for call in self._bind(each, tree)]
        for call in self._calls[tree[0]]:
            call()

    def _bind(self, query: Query, tree: list[int]) -> list[Callable[[], None]]:
        """A system's calls on a tree. A user's may change its lists, so those are made anew."""
        if query.checked:
            return [functools.partial(self._context.run, query, tree)]
        calls, terms = self._context.bind(query, tree), query.terms
        if any(term.role == "service" and term.type not in (Clock, Gravity) for term in terms):
            return calls
        tables = [self._store.table(term.type) for term in terms if term.role == "table"]
        return [MemoisedCall(call, tables) for call in calls]

    def _collect_errors(self, tree: list[int]) -> list[tuple[int, Exception]]:
        """Run set-up an entity at a time, and go on past each error."""
        errors = []
        for query in self._schedule.of_phase(Phase.SETUP, self._store.filled):
            for entity in tree if query.primary or query.plain_primary else tree[:1]:
                try:
                    self._context.run(query, [entity])
                except Exception as error:
                    errors.append((entity, error))
        return errors

    def _located(self, entity: int, error: Exception) -> Exception:
        mounts, root = self._store.table(Mount), self._store.root(entity)
        name = (mounts[root].name or mounts[root].title) if root in mounts else ""
        where = f"`{name}` (entity {root})" if name else f"entity {root}"
        if entity != root and entity in mounts:
            where += f", at `{mounts[entity].name}`"
        if isinstance(error, ContentError):
            error.problem += f"; in {where}"
        else:
            error.add_note(f"while setting up {printable(where)}")
        return error
