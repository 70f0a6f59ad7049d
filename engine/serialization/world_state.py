"""`WorldState`: all of a world's data at one moment, copied out and put back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.esper.adapter import Adapter
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import WORD, Field
from jounce.engine.ecs.records.record import Event, References, Service, state_of
from jounce.engine.ecs.schedule import SystemContext
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.collision_world import Scenery
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.road import Road
from jounce.engine.physics.terrain import Heightfield

Words = NDArray[np.int64]
NUMBERING = "last_entity", "last_spawned", "slots"  # The fields of a state that count entities.


class Rows(NamedTuple):
    """A table's rows as [row][word], the entity first, and the objects that they refer to."""

    words: Words
    references: list[References]

    def where(self, chosen: NDArray[np.bool_]) -> Rows:
        """The rows that a mask chooses."""
        rows = np.flatnonzero(chosen).tolist() if self.references else []
        return Rows(self.words[chosen], [self.references[row] for row in rows])


@dataclass(frozen=True)
class WorldState:
    """A copy of a world's tables, services and events, which can be installed many times."""

    tables: dict[type[Component], Rows]
    services: dict[type[Service], dict[str, Any]]  # A list is there as its words.
    events: dict[type[Event], Words]  # Those that wait for the next step.
    dirty: list[int]  # The entities that wait for set-up.
    last_entity: int
    last_spawned: int
    slots: int

    def subset(self, entities: Iterable[int]) -> WorldState:
        """A state with only some entities' rows, and no services or events."""
        wanted = np.fromiter(entities, np.int64)
        tables = {
            k: rows.where(np.isin(rows.words[:, 0], wanted)) for k, rows in self.tables.items()
        }
        kept = {kind: rows for kind, rows in tables.items() if len(rows.words)}
        return replace(self, tables=kept, services={}, events={}, dirty=[])

    def merged(self, new: WorldState, dropped: Iterable[int]) -> WorldState:
        """This state less some entities, and with the entities and services of another."""
        gone = np.fromiter([*dropped, *new.entities().tolist()], np.int64)
        tables = {
            k: rows.where(~np.isin(rows.words[:, 0], gone)) for k, rows in self.tables.items()
        }
        for kind, rows in new.tables.items():
            old = tables.get(kind, Rows(rows.words[:0], []))
            tables[kind] = Rows(
                np.concatenate([old.words, rows.words]), old.references + rows.references
            )
        highest = {name: max(getattr(self, name), getattr(new, name)) for name in NUMBERING}
        return replace(self, tables=tables, services=self.services | new.services, **highest)

    def roots(self, entities: Words) -> Words:
        """The root of each entity's tree."""
        if not len(entities):
            return entities
        hierarchy = self.tables[Hierarchy].words.view(Hierarchy.dtype)[:, 0]
        order = hierarchy["entity"].argsort()
        listed, parent_of = hierarchy["entity"][order], hierarchy["parent"][order]
        while (parents := parent_of[listed.searchsorted(entities)]).any():
            entities = np.where(parents != 0, parents, entities)
        return entities

    def entities(self) -> Words:
        """Every entity, in the order of its rows."""
        rows = self.tables.get(Hierarchy)
        return rows.words[:, 0] if rows else np.zeros(0, np.int64)


def span(field: Field) -> slice:
    """The words of its row that a field takes."""
    return slice(field.offset // WORD, (field.offset + field.size) // WORD)


def capture(context: SystemContext) -> WorldState:
    """Copy a world's data out."""
    store = context.store
    services = {kind: _values(service) for kind, service in context.services.items()}
    return WorldState(
        {k: Rows(t.words.copy(), t.references.copy()) for k, t in store.tables.items() if t.views},
        services,
        {
            kind: events.words.copy()
            for kind, events in context.event_bus.lists.items()
            if len(events)
        },
        sorted(store.dirty),
        store.last_entity,
        store.last_spawned,
        store.slots,
    )


def install(state: WorldState, context: SystemContext, adapter: Adapter) -> None:
    """Replace a world's data, and bring the ground's trees into line with it."""
    store, event_bus = context.store, context.event_bus
    before = _index_keys(context)
    pending = set(store.dirty)  # The trees have yet to follow their rows.
    with adapter:
        store.resize(state.slots)
        adapter.load(state.tables)
    store.last_entity, store.last_spawned = state.last_entity, state.last_spawned
    store.dirty.clear()
    store.dirty.update(state.dirty)
    for kind in context.services.keys() | state.services.keys():
        _assign(context.service(kind), state.services.get(kind, {}))
    for events in event_bus.lists.values():
        events.clear()
    for event, words in state.events.items():
        event_bus.list_of(event).assign_words(words)
    event_bus.count.value = max(
        (int(words[:, 0].max()) for words in state.events.values()), default=0
    )
    _reindex(context, before, pending)


def _values(service: Service) -> dict[str, Any]:
    found = {field.name: getattr(service, field.name) for field in state_of(type(service))}
    return {n: each.words.copy() if isinstance(each, Buffer) else each for n, each in found.items()}


def _assign(service: Service, values: dict[str, Any]) -> None:
    for field in state_of(type(service)):
        present = getattr(service, field.name)
        if isinstance(present, Buffer):
            present.assign_words(values.get(field.name, present.words[:0]))
        else:
            field.store(service, values.get(field.name, field.default or field.kind.blank()))


def _columns(kind: type[Component], *names: str) -> list[int]:
    return [word for name in names for word in range(kind.dtype.itemsize)[span(kind.fields[name])]]


# The words on which a part's box in the ground's trees depends.
_INDEXED: dict[type[Scenery], list[int]] = {
    Collider: _columns(
        Collider, "entity", "body", "whole", "center", "attitude", "half", "rounding"
    ),
    Heightfield: _columns(Heightfield, "entity", "heights", "cell_size", "corner"),
    Road: _columns(Road, "entity", "route"),
}


def _index_keys(context: SystemContext) -> dict[type[Scenery], tuple[Words, list[References]]]:
    """The `_INDEXED` words of each table, and the objects whose addresses must stay their own."""
    tables = {kind: context.store.table(kind) for kind in _INDEXED}
    return {k: (t.words[:, _INDEXED[k]], t.references) for k, t in tables.items() if t.views}


def _reindex(
    context: SystemContext,
    before: dict[type[Scenery], tuple[Words, list[References]]],
    pending: set[int],
) -> None:
    """Index again what differs from these earlier `_index_keys`, and what was pending."""
    ground, now = context.service(Ground), _index_keys(context)
    for kind in before.keys() | now.keys():
        old, new = (
            each[kind][0] if kind in each else np.zeros((0, len(_INDEXED[kind])), np.int64)
            for each in (before, now)
        )
        table = context.store.table(kind)
        for entity in sorted(changed_entities(old, new) | pending):
            ground.index(table[entity]) if entity in table else ground.unindex(kind, entity)
    ground.rebalance()


def changed_entities(old: Words, new: Words) -> set[int]:
    """The entities whose rows differ between two copies of a table, or are in only one."""
    if np.array_equal(old[:, 0], new[:, 0]):
        return set(new[(old != new).any(axis=1), 0].tolist())
    _, here, there = np.intersect1d(old[:, 0], new[:, 0], assume_unique=True, return_indices=True)
    return changed_entities(old[here], new[there]) | set(np.setxor1d(old[:, 0], new[:, 0]).tolist())
