"""`Adapter`: keeps a store and an esper world in sync, whichever of the two is changed."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.esper.database import Database, is_stored
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.record import References, StandaloneRow
from jounce.engine.ecs.storage import initial_state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.storage.prefab import Prefab
from jounce.engine.ecs.storage.store import SPAWNED, Hierarchy, Store
from jounce.engine.interrupts import atomic


class Adapter:
    """Changes a store and its esper world together, and reads back what users do through esper.

    That esper world is the current one inside `with adapter:`.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.database = Database(store, self.sync)
        self.removed: list[Component] = []  # What has left the store, for the world to clear up.
        self.is_deferring = False  # While a step is under way, changes wait.

    def __enter__(self) -> None:
        self.sync()
        self.database.enter()

    def __exit__(self, *error: object) -> None:
        try:
            self.sync()
        finally:
            self.database.leave()

    @contextlib.contextmanager
    def moving_into(self, name: str | None) -> Iterator[None]:
        """Share a program's esper world, if one is named. An error in the block undoes that."""
        if name is None:
            yield
            return
        if not isinstance(name, str):
            raise TypeError(f'`esper_world` is a name, such as "default", not {name!r}')
        previous = self.database.share(name)
        # No number from a private world, or from the one that has left, names anything here.
        self.store.last_spawned = previous.store.last_spawned if previous else 2 * SPAWNED
        try:
            self.sync()
            yield
        except BaseException:
            previous.share(name) if previous else self.database.withdraw()
            raise

    def sync(self) -> None:
        """Bring the store up to date with what users have done through esper."""
        if self.database.changed and not self.is_deferring:
            self._read_changes()

    @atomic
    def _read_changes(self) -> None:
        changed = sorted(self.database.changed)
        self.database.changed.clear()
        # Removals come first, so that a component can move from one entity to another.
        for read in (self._read_removals, self._read_additions):
            for entity in filter(self.store.hierarchy.__contains__, changed):
                read(entity)
        self.complete(self.store.dirty.intersection(changed))

    def create(self) -> int:
        """Create an empty entity, for something that is spawned."""
        entity = self.store.spawn()
        self.database.create(entity, {})
        return entity

    def instantiate(self, root: int, prefab: Prefab) -> list[int]:
        """Copy a prefab in, with a new entity as its root. Returns the tree's entities."""
        for kind in prefab.kinds.intersection(self.database.entities[root]):  # Added within a step.
            self.remove(root, kind)
        entities, components = self.store.instantiate(root, prefab)
        for component in components[0]:
            self.database.add(root, component)
        for entity, parts in zip(entities[1:], components[1:], strict=True):
            self.database.create(entity, tuple(parts))
        return entities

    def fill(self, entity: int, components: list[Component]) -> None:
        """Give a new entity a complete set of loose components."""
        for component in components:
            self.database.add(entity, component)
            self.store.add(entity, component)

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, and those that it requires."""
        if isinstance(component, Component):
            component._check_requirements([type(each) for each in self.store.components(entity)])
            self._attach(entity, component)
            self.complete([entity])
        else:
            self.database.add(entity, component)
            self.database.mark_changed(entity, type(component))

    def complete(self, entities: Iterable[int]) -> None:
        """Add, with their defaults, the components that those of these entities require."""
        for entity in sorted(entities):
            kinds = [type(each) for each in self.store.components(entity)]
            for added in self.store.complete(entity, kinds):
                self.store.guard.watch(added)
                self.database.add(added.entity, added)

    def remove(self, entity: int, kind: type) -> None:
        """Take a component of this type from an entity, if it has one."""
        self.database.remove(entity, kind)
        if not issubclass(kind, Component):
            self.database.mark_changed(entity, kind)
        elif entity in self.store.table(kind):
            self._detach(entity, kind)
            self._mark_lost_parts(entity)

    def delete(self, entity: int) -> None:
        """Delete an entity and its descendants."""
        for each in self.store.tree(entity):
            self.database.delete(each)
        self.removed += self._drop(entity)

    def load(
        self, tables: Mapping[type[Component], tuple[NDArray[np.int64], list[References]]]
    ) -> None:
        """Make these the only rows. An entity that stays keeps its views and its other objects."""
        store, database = self.store, self.database
        kinds: list[type[Component]] = [Hierarchy, *(store.filled | tables.keys()) - {Hierarchy}]
        for kind in kinds:
            table = store.table(kind)
            lost, new = table.load(*tables.get(kind, (table.words[:0], [])))
            if kind is Hierarchy:
                for entity in lost:
                    database.delete(entity)
                for node in new:
                    database.create(node.entity, {})
                continue
            for entity in lost:
                database.remove(entity, kind)
            for component in new:
                database.add(component.entity, component)
            store.filled.update((kind, *kind.makes))

    def _attach(self, entity: int, component: Component) -> None:
        if entity in self.store.table(type(component)):
            self._detach(entity, type(component))
        if not isinstance(component._storage, StandaloneRow):  # A row belongs to one entity.
            component = component.copy()
        self.store.add(entity, component)
        initial_state.save_attached(self.store.table(Mount).get(entity), component)
        self.store.guard.watch(component)
        self.database.add(entity, component)
        self.store.dirty.add(entity)

    def _detach(self, entity: int, kind: type[Component]) -> None:
        self.removed.append(self.store.table(kind).detach(entity).copy())
        self.store.dirty.add(entity)

    def _drop(self, entity: int) -> list[Component]:
        """Take a tree out of the store. Returns its components."""
        if parent := self.store.hierarchy[entity].parent:
            self.store.dirty.add(parent)
            self._mark_lost_parts(parent)
        return [each for each in self.store.delete(entity) if type(each) is not Hierarchy]

    def _read_removals(self, entity: int) -> None:
        if not self.database.is_alive(entity):
            self.removed += [each.copy() for each in self._drop(entity)]
            return
        theirs = self.database.entities[entity]
        for each in self.store.components(entity):
            if theirs.get(type(each)) is not each:
                self._detach(entity, type(each))
                if type(each) not in theirs:
                    self._mark_lost_parts(entity)

    def _mark_lost_parts(self, entity: int) -> None:
        """Set `has_lost_parts` on the root of an entity's tree."""
        if mount := self.store.table(Mount).get(self.store.root(entity)):
            Mount.fields["has_lost_parts"].store(mount, True)

    def _read_additions(self, entity: int) -> None:
        for kind, each in list(self.database.entities[entity].items()):
            if is_stored(kind) and entity not in self.store.table(kind):
                self._attach(entity, each)
