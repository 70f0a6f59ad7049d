"""The server's side of replication: what has changed, and what each client most needs."""

from __future__ import annotations

import functools
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.gravity import Gravity
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.query import Clock
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import WORD
from jounce.engine.ecs.records.dirty import Assignment, latest
from jounce.engine.ecs.records.record import Event, Service
from jounce.engine.net.entries import EncodedEntries, EntryLayout
from jounce.engine.net.messages import Message
from jounce.engine.serialization.snapshotter import Snapshotter, StepObserver
from jounce.engine.serialization.state_map import StateMap, columns_of
from jounce.engine.serialization.world_state import Rows, Words, WorldState, changed_entities, span

NEAR = 60.0  # m, at which something is sent half as often as what is alongside.
LINGER = 0.5  # s for which what has stopped changing is still sent, in case of loss.
REFRESH = 2.0  # s, after which it is sent again all the same.


class Priorities:
    """One client's priority accumulator: an entry's priority grows for as long as it waits."""

    def __init__(self) -> None:
        self.keys = np.zeros(0, np.int64)
        self.accumulated = np.zeros(0)
        self.sent = np.zeros(0)  # The time at which each was last sent.


class Publisher(StepObserver):
    """Turns a server's world into reliable messages and unreliable entries for its clients.

    `urgent` components have an entry of their own. Those whose qualified names are not `known` to
    the clients stay on the server. As a `StepObserver`, it gathers events and assignments.
    """

    def __init__(
        self, snapshotter: Snapshotter, urgent: Collection[type[Component]], known: Collection[str]
    ) -> None:
        self._snapshotter, self._urgent, self._known = snapshotter, urgent, known
        self._clock = snapshotter.context.service(Clock)
        self._events: dict[type[Event], list[Words]] = {}
        self._versions: dict[int, int] = {}  # Of the trees that have changed since they were made.
        self._assignments: list[Assignment] = []
        self._state, self._structure = self._capture(), snapshotter.changes.structure
        self._keys = np.zeros(0, np.int64)
        # When each entry last changed at all, and when an integer or a flag in it did.
        self._changed_at, self._switched_at = np.zeros(0), np.zeros(0)
        self._state_map = StateMap(snapshotter.store)
        self._words: Words = self._state_map.read(snapshotter.store)
        self._lay_out()
        snapshotter.changes.observers.append(self)

    def after_step(self) -> None:
        for kind, rows in self._snapshotter.step_events().items():
            self._events.setdefault(kind, []).append(rows)

    def after_tuning(self, assignments: list[Assignment]) -> None:
        self._assignments += (each for each in assignments if each.component in self._known)

    def update(self) -> Message | None:
        """The message of what has happened since the last call, if anything has.

        It has the events, and the trees that have come, gone or changed or, if none has, the
        numbers that params were given.
        """
        if self._snapshotter.store.dirty:
            self._snapshotter.changes.run_set_up()
        tuned, self._assignments = latest(self._assignments), []
        changed: set[int] = set()
        gone: set[int] = set()
        if self._snapshotter.changes.structure != self._structure:
            old, self._state = self._state, self._capture()
            self._structure = self._snapshotter.changes.structure
            entities = _restructured(old, self._state)
            changed, were = (_roots_of(state, entities) for state in (self._state, old))
            changed |= were & set(self._state.entities().tolist())
            gone = were - changed
            self._versions = {root: n for root, n in self._versions.items() if root not in gone}
            self._versions |= {root: self._versions.get(root, 0) + 1 for root in were - gone}
            self._lay_out()
            tuned = []  # The trees have them.
        elif tuned:
            self._state = self._capture()
        events = {kind: np.concatenate(rows) for kind, rows in self._events.items()}
        self._events.clear()
        if not (changed or gone or tuned or events):
            return None
        message = self._message(changed, gone, events)
        return Message(message.head | {"tuned": tuned}, message.sections) if tuned else message

    def baseline(self) -> Message:
        """The whole world, for a newcomer. Call it straight after `update`."""
        self._state = self._capture()
        return self._message(_roots_of(self._state, self._state.entities()), set(), {})

    def sample(self) -> None:
        """Read the state that `entries` will give. Call it straight after `update`."""
        layout, old, now = self._layout, self._words, self._clock.time
        self._words = words = self._state_map.read(self._snapshotter.store)
        self._encoded = EncodedEntries(layout, words)
        differs = words != old
        self._changed_at[self._any_in_entry(differs)] = now
        self._switched_at[self._any_in_entry(differs & ~self._state_map.is_float)] = now
        self._weights = np.where(now - self._changed_at < LINGER, 1.0, 0.0) / self._encoded.sizes
        self._weights *= np.where(now - self._switched_at < LINGER, 4.0, 1.0)
        self._is_carried = np.append(np.zeros(layout.fine, bool), words[layout.carried] != 0)
        self._positions = np.append(words.view(float)[layout.motion[:, :3]], [[np.nan] * 3], axis=0)

    def entries(self, priorities: Priorities, own: Collection[int], budget: int) -> list[bytes]:
        """All the state of a client's own trees, and then as much else as so many bytes allow."""
        layout, sizes, now = self._layout, self._encoded.sizes, self._clock.time
        if priorities.keys is not layout.keys:
            priorities.accumulated = _rekeyed(
                priorities.accumulated, priorities.keys, layout.keys, 0.0
            )
            priorities.sent = _rekeyed(priorities.sent, priorities.keys, layout.keys, now)
            priorities.keys = layout.keys
        owned = np.isin(layout.trees, list(own))
        centre = self._positions[self._bodies[owned]][:1].sum(axis=0)
        distances = np.nan_to_num(np.linalg.norm(self._positions - centre, axis=1))[self._bodies]
        overdue = now - priorities.sent > REFRESH
        weights = np.maximum(self._weights, 0.1 * overdue / sizes)
        priorities.accumulated += weights / (1 + distances / NEAR)
        first = np.flatnonzero(owned[: layout.fine])
        others = np.flatnonzero((weights > 0) & ~owned & ~self._is_carried)
        others = others[np.argsort(-priorities.accumulated[others], kind="stable")]
        room = max(budget - sizes[first].sum(), budget // 3)
        chosen = np.append(first, self._fitting(others, room))
        priorities.accumulated[chosen], priorities.sent[chosen] = 0.0, now
        versions = (self._versions.get(root, 0) for root in layout.trees[chosen].tolist())
        return list(map(self._encoded.entry, chosen.tolist(), versions))

    def _fitting(self, wanted: Words, room: int) -> Words:
        """The first of some entries that fit in so many bytes.

        Any entry of a tree of several bodies brings the motion of them all, or they would part.
        """
        trees, sizes, motions = self._layout.trees, self._encoded.sizes, self._linked
        costs: Words = sizes[wanted]
        if not len(motions):
            return wanted.compress(costs.cumsum() - costs < room)
        roots, index = np.unique(trees[motions], return_inverse=True)
        totals = np.bincount(index, sizes[motions]).astype(int)
        costs[np.isin(wanted, motions)] = 0
        met, firsts = np.unique(trees[wanted], return_index=True)
        costs[firsts] += _rekeyed(totals, roots, met, 0)
        chosen = wanted[costs.cumsum() - costs < room]
        return np.union1d(chosen, motions[np.isin(trees[motions], trees[chosen])])

    def _capture(self) -> WorldState:
        state = self._snapshotter.capture()
        tables = {k: rows for k, rows in state.tables.items() if qualified_name(k) in self._known}
        return replace(state, tables=tables)

    def _lay_out(self) -> None:
        state_map = StateMap(self._snapshotter.store)
        self._words = state_map.remap(
            self._state_map, self._words, state_map.read(self._snapshotter.store)
        )
        self._state_map, layout = state_map, EntryLayout(state_map, self._state, self._urgent)
        self._layout: EntryLayout = layout
        self._changed_at = _rekeyed(self._changed_at, self._keys, layout.keys, self._clock.time)
        self._switched_at = _rekeyed(self._switched_at, self._keys, layout.keys, -np.inf)
        self._keys = layout.keys
        # For each entry, the row of a body of its tree in `_positions`; or else the last, NaN.
        rows = np.arange(len(layout.motion))
        self._bodies = _rekeyed(rows, layout.trees[layout.fine :], layout.trees, -1)
        _, index, counts = np.unique(
            layout.trees[layout.fine :], return_inverse=True, return_counts=True
        )
        self._linked = layout.fine + rows[counts[index] > 1]  # Motions in trees of several bodies.

    def _any_in_entry(self, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        counts = np.append(0, chosen[self._layout.places].cumsum())
        return np.append(
            np.diff(counts[self._layout.bounds]) > 0, chosen[self._layout.motion].any(axis=1)
        )

    def _message(
        self, roots: set[int], gone: set[int], events: dict[type[Event], Words]
    ) -> Message:
        entities = self._state.entities()
        trees = self._state.subset(entities[np.isin(self._state.roots(entities), list(roots))])
        tables = {kind: _without_local(kind, rows) for kind, rows in trees.tables.items()}
        services: dict[type[Service], Any] = {Gravity: self._state.services[Gravity]}
        state = replace(trees, tables=tables, services=services, events=events)
        sections = self._snapshotter.codec.encode(state)
        versions = {root: self._versions[root] for root in roots & self._versions.keys()}
        head = {"step": self._clock.steps, "gone": sorted(gone), "versions": versions}
        return Message(head, sections)


def _rekeyed(values: NDArray[Any], old: Words, new: Words, otherwise: float) -> NDArray[Any]:
    """The values that went with some keys, in the order of other keys."""
    order = np.append(old.argsort(), len(old))
    found = order[old.searchsorted(new, sorter=order[:-1])]
    found[np.append(old, -1)[found] != new] = len(old)
    return np.append(values, np.array(otherwise, values.dtype)).take(found)


@functools.cache
def _fixed_columns(kind: type[Component]) -> Words:
    return np.setdiff1d(np.arange(kind.dtype.itemsize // WORD), columns_of(kind))


def _restructured(old: WorldState, new: WorldState) -> Words:
    """The entities that differ in something other than their state."""
    found: set[int] = set()
    for kind in old.tables.keys() | new.tables.keys():
        nothing = Rows(np.zeros((0, kind.dtype.itemsize // WORD), np.int64), [])
        both = (state.tables.get(kind, nothing) for state in (old, new))
        found |= changed_entities(*(_fixed_words(kind, rows) for rows in both))
    return np.fromiter(found, np.int64)


def _fixed_words(kind: type[Component], rows: Rows) -> Words:
    """Rows less their changing fields, and with the identity of what they refer to."""
    references = (
        np.fromiter(map(id, rows.references), np.int64)
        if kind._has_references
        else rows.words[:, 0]
    )
    return np.column_stack([rows.words[:, _fixed_columns(kind)], references])


def _roots_of(state: WorldState, entities: Words) -> set[int]:
    return set(state.roots(np.intersect1d(entities, state.entities())).tolist())


def _without_local(kind: type[Component], rows: Rows) -> Rows:
    words, blank = rows.words.copy(), np.frombuffer(kind._blank, np.int64)
    for field in kind.fields.values():
        if field.declared.local:
            words[:, span(field)] = blank[span(field)]
    return Rows(words, rows.references)
