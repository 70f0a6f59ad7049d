"""Keeps a store and an esper world the same.

esper has one current world for the whole process, and tells nobody of a change. Users reach ours
only inside `with world:`, so only there, and on leaving, do we look for one.
"""

from __future__ import annotations

import itertools
import threading
from collections.abc import Iterable, Mapping
from typing import Any

import esper
import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.record import Component, Held, Own
from jounce.engine.ecs.stamp import Stamp
from jounce.engine.ecs.store import Kin, Store

_lock = threading.RLock()
_names = (f"jounce-{number}" for number in itertools.count())


class _Sentinel:
    """A type that no entity has. esper returns the very same list for it until a change."""


def _switch_to(name: str) -> None:
    if esper.current_world != name:
        esper.switch_world(name)


class Adapter:
    """One esper world. It is the current one inside `with adapter:`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.removed: list[Component] = []  # What has left the store, for the world to clear up.
        self.held = False  # While a step is under way, changes wait.
        self._name = next(_names)
        self._outer: list[str] = []
        self._unchanged: list[Any] = []
        self._context: dict[str, Any] = {}  # esper's data, while it is not in use.
        with self:
            self._settle()

    def __enter__(self) -> None:
        _lock.acquire()
        if not self._outer:
            esper._context_map.update(self._context)
        self._outer.append(esper.current_world)
        _switch_to(self._name)
        if len(self._outer) > 1:
            try:
                self.sync()
            except BaseException:
                self._leave()
                raise

    def __exit__(self, *error: object) -> None:
        try:
            self.sync()
        finally:
            self._leave()

    def _leave(self) -> None:
        _switch_to(self._outer.pop())
        if (
            not self._outer
        ):  # Left with esper, a Processor that knows the world would keep it alive.
            self._context[self._name] = esper._context_map.pop(self._name)
        _lock.release()

    def sync(self) -> None:
        """Bring the store up to date with what users have done through esper."""
        if self._outer and not self.held and esper.current_world == self._name:
            esper.clear_dead_entities()
            if esper.get_component(_Sentinel) is not self._unchanged:
                self._read_esper()

    def create(self) -> int:
        """A new, empty entity. Call this and the other public ones inside `with`."""
        agreed = esper.get_component(_Sentinel) is self._unchanged
        entity = esper.create_entity()
        if agreed:  # During a step, a system's changes may be waiting to be seen.
            self._settle()
        return entity

    def stamp(self, root: int, stamp: Stamp) -> list[int]:
        """Make a new entity the root of a tree. Returns the tree's entities."""
        early: tuple[Any, ...] = esper.components_for_entity(root)  # Added within the step.
        for kind in stamp.kinds.intersection(map(type, early)):
            self.remove(root, kind)
        entities, components = self.store.stamp(root, stamp)
        for component in components[0]:
            esper.add_component(root, component)
        esper._entity_count = iter(entities[1:])  # type: ignore[assignment]
        for each in components[1:]:
            esper.create_entity(*each)
        self._settle()
        return entities

    def fill(self, entity: int, components: list[Component]) -> None:
        """Give a new entity a complete set of loose components."""
        for component in components:
            esper.add_component(entity, component)
            self.store.add(entity, component)
        self._settle()

    def add(self, entity: int, component: Component) -> None:
        """Give an entity a component, and those that it requires."""
        self._attach(entity, component)
        self.complete([entity])

    def complete(self, entities: Iterable[int]) -> None:
        """Add, with their defaults, the components that those of these entities require."""
        for entity in sorted(entities):
            kinds = [type(each) for each in self.store.components(entity)]
            for added in self.store.complete(entity, kinds):
                esper.add_component(entity, added)
        self._settle()

    def remove(self, entity: int, kind: type[Component]) -> None:
        if esper.try_remove_component(entity, kind):
            self._detach(entity, kind)
        self._settle()

    def delete(self, entity: int) -> None:
        """Delete an entity and its descendants."""
        if parent := self.store.kin[entity].parent:
            self.store.tuned.add(parent)
        for each in self.store.tree(entity):
            if esper.entity_exists(each):
                esper.delete_entity(each, immediate=True)
        self.removed += self.store.delete(entity)
        self._settle()

    def load(self, tables: Mapping[type[Component], tuple[NDArray[np.int64], list[Held]]]) -> None:
        """Make these the only rows. An entity that stays keeps its views and its other objects."""
        store = self.store
        kinds: list[type[Component]] = [Kin, *(store.filled | tables.keys()) - {Kin}]
        for kind in kinds:
            table = store.table(kind)
            lost, new = table.load(*tables.get(kind, (table.words[:0], [])))
            if kind is Kin:
                for entity in lost:
                    esper.delete_entity(entity, immediate=True)
                esper._entity_count = (each.entity for each in new)  # type: ignore[assignment]
                for _ in new:
                    esper.create_entity()
                continue
            for entity in filter(esper.entity_exists, lost):
                esper.remove_component(entity, kind)
            for component in new:
                esper.add_component(component.entity, component)
            store.filled.update((kind, *kind.makes))
        self._settle()

    def _attach(self, entity: int, component: Component) -> None:
        if entity in self.store.table(type(component)):
            self._detach(entity, type(component))
        if not isinstance(component._home, Own):  # A row belongs to one entity.
            component = component.copy()
        self.store.add(entity, component)
        esper.add_component(entity, component)
        self.store.tuned.add(entity)

    def _detach(self, entity: int, kind: type[Component]) -> None:
        self.removed.append(self.store.table(kind).detach(entity).copy())
        self.store.tuned.add(entity)

    def _read_esper(self) -> None:
        store = self.store
        living = set(esper.get_entities())
        known = set(store.kin.array["entity"].tolist())
        for entity in sorted(known - living):
            if entity in store.kin:
                self.delete(entity)
        for entity in sorted(living - known):  # Numbered by esper, after `clear_database`.
            store.claim(entity)
        for kind in store.filled - {Kin}:
            theirs = {entity for entity, _ in esper.get_component(kind)}
            for entity in sorted(set(store.table(kind).array["entity"].tolist()) - theirs):
                self._detach(entity, kind)
        for entity in sorted(esper.get_entities()):
            theirs_now: tuple[object, ...] = esper.components_for_entity(entity)
            new = [
                each
                for each in theirs_now
                if isinstance(each, Component) and store.table(type(each)).get(entity) is not each
            ]
            for component in new:
                self._attach(entity, component)
        self.complete(store.tuned)

    def _settle(self) -> None:
        """Note that the two agree."""
        esper._entity_count = self.store  # type: ignore[assignment]
        self._unchanged = esper.get_component(_Sentinel)
