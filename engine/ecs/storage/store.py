"""The store: entities, their hierarchy and their tables. A world has one, as does a blueprint."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.dirty import DirtySet
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import StandaloneRow
from jounce.engine.ecs.storage.attached import AttachedGuard
from jounce.engine.ecs.storage.prefab import Prefab
from jounce.engine.ecs.storage.table import Table, ViewlessTable

C = TypeVar("C", bound=Component)

FULL = 0.95  # The greatest load factor: the share of the slots that may be taken.
DENSE_SLOTS = 4096  # Up to here the slots grow rather than let esper's numbers skip.

# esper numbers entities from 1 in each of its worlds. What we spawn is numbered from far above, so
# that its number, used in the wrong esper world, raises rather than naming something else.
SPAWNED = 1_000_000_000


class Hierarchy(Component):
    """An entity's place in its tree. Following `after` from the root visits it in file order."""

    parent: Entity = derived()
    after: Entity = derived()  # The next entity of the tree, in pre-order.
    depth: int = derived()


_ROOT_ROW = StandaloneRow(Hierarchy._blank)
_PARENT, _AFTER, _DEPTH = (Hierarchy.fields[name] for name in ("parent", "after", "depth"))


def nearest(hierarchy: Mapping[int, Hierarchy], table: Container[int], entity: int) -> int:
    """The entity or its closest ancestor that has a row in the table, or 0."""
    while entity != 0 and entity not in table:
        entity = hierarchy[entity].parent
    return entity


def outermost(hierarchy: Mapping[int, Hierarchy], table: Mapping[int, Any], entity: int) -> int:
    """The entity's furthest ancestor that has a row in the table; or else the entity, or 0."""
    found = 0
    while entity != 0:
        found = entity if entity in table else found
        entity = hierarchy[entity].parent
    return found


def subtree(hierarchy: Mapping[int, Hierarchy], top: int) -> list[int]:
    """An entity and its descendants, in file order."""
    found, node = [top], hierarchy[top]
    depth, after = node.depth, node.after
    while after and (node := hierarchy[after]).depth > depth:
        found.append(after)
        after = node.after
    return found


class Store:
    """Keeps components in tables, one for each type, and entities in trees.

    It is also the iterator that hands out entity numbers to esper. An entity's slot is the low bits
    of its number, and no two living entities share one.
    """

    def __init__(self) -> None:
        self.tables: dict[type[Component], Table[Any]] = {}
        self.dirty = DirtySet()
        self.guard = AttachedGuard()
        self.filled: set[type[Component]] = {Hierarchy}  # The types that have ever had a row.
        self.last_entity, self.last_spawned = 0, SPAWNED
        self.slots = 16
        self.hierarchy: Any = ViewlessTable(Hierarchy, self.slots, self.dirty)
        self.tables[Hierarchy] = self.hierarchy

    def table(self, kind: type[C]) -> Table[C]:
        """The table of a type of component, made on first use."""
        if kind not in self.tables:
            if not (isinstance(kind, type) and issubclass(kind, Component)):
                raise TypeError(f"expected a type of component, such as `Body`, not {kind!r}")
            self.tables[kind] = Table(kind, self.slots, self.dirty)
        return self.tables[kind]

    def __iter__(self) -> Store:
        return self

    def __next__(self) -> int:
        """Create a root entity, numbered as esper would for as long as that takes few slots."""
        while self.slots < DENSE_SLOTS and self.hierarchy.has_slot_of(self.last_entity + 1):
            self.resize(2 * self.slots)
        (self.last_entity,) = self._free_numbers(1, self.last_entity)
        self._add_root(self.last_entity)
        return self.last_entity

    def spawn(self) -> int:
        """Create a root entity, numbered above `SPAWNED`."""
        (self.last_spawned,) = self._free_numbers(1, self.last_spawned)
        self._add_root(self.last_spawned)
        return self.last_spawned

    def _free_numbers(self, count: int, last: int) -> list[int]:
        """Numbers after `last` for new entities.

        They only rise, and skip any whose slot is taken.
        """
        while len(self.hierarchy.views) + count > FULL * self.slots:
            self.resize(2 * self.slots)
        numbers: list[int] = []
        while len(numbers) < count:
            last += 1
            if not self.hierarchy.has_slot_of(last):
                numbers.append(last)
        return numbers

    def as_prefab(self) -> Prefab:
        """A prefab of the store's one tree, less the root's `Hierarchy`, which every entity has."""
        rows = {kind: table.values() for kind, table in self.tables.items()}
        return Prefab(len(self.hierarchy), rows | {Hierarchy: rows[Hierarchy][1:]})

    def instantiate(self, root: int, prefab: Prefab) -> tuple[list[int], list[list[Component]]]:
        """Copy a prefab in, with an empty entity as its root.

        Returns the tree's entities, and the components of each.
        """
        entities = [root, *self._free_numbers(prefab.size - 1, self.last_spawned)]
        self.last_spawned = max(self.last_spawned, entities[-1])
        views: list[list[Component]] = [[] for _ in entities]
        for rows in prefab.tables:
            self.table(rows.kind).instantiate(rows, entities, views)
        if prefab.size > 1:
            _AFTER.store(self.hierarchy[root], entities[1])
        self.filled |= prefab.kinds
        return entities, views

    def claim(self, entity: int) -> None:
        """Create a root entity with this very number."""
        while (
            self.hierarchy.has_slot_of(entity) or len(self.hierarchy.views) + 1 > FULL * self.slots
        ):
            self.resize(2 * self.slots)
        self._add_root(entity)

    def _add_root(self, entity: int) -> None:
        self.hierarchy.attach(entity, Hierarchy.view(_ROOT_ROW, 0))

    def resize(self, slots: int) -> None:
        """Set the number of slots, a power of 2, and rebuild each table's index."""
        if slots != self.slots:
            self.slots = slots
            for table in self.tables.values():
                table.reindex(slots)

    def adopt(self, parent: int, child: int, after: int) -> None:
        """Make a new entity the child of another, following `after` in file order."""
        node, before = self.hierarchy[child], self.hierarchy[after]
        _PARENT.store(node, parent)
        _DEPTH.store(node, self.hierarchy[parent].depth + 1)
        _AFTER.store(node, before.after)
        _AFTER.store(before, child)

    def add(self, entity: int, component: Component) -> None:
        """Attach a loose component, in place of any of its type."""
        table = self.table(type(component))
        if entity in table:
            table.detach(entity)
        table.attach(entity, component)
        self.filled.update((type(component), *component.makes))

    def complete(self, entity: int, kinds: Iterable[type[Component]]) -> list[Component]:
        """Add what these types require, on the entity or above it. Returns the additions."""
        added: list[Component] = []
        kinds = list(kinds)
        for required in (each for kind in kinds for each in kind.requires):
            added += self._supply(entity, required)
        for kind in kinds:
            if kind._structural and entity in self.table(kind):
                for required in self.table(kind)[entity]._needs():
                    added += self._supply(entity, required)
        for required in (each for kind in kinds for each in kind._requires_above):
            if not nearest(self.hierarchy, self.table(required), entity):
                owner = nearest(self.hierarchy, self.table(required.requires[0]), entity)
                if owner or not self.hierarchy[entity].parent:
                    added += self._supply(owner or entity, required)
        return added

    def _supply(self, entity: int, kind: type[Component]) -> list[Component]:
        if entity in self.table(kind):
            return []
        self.add(entity, new := kind())
        return [new, *self.complete(entity, [kind])]

    def delete(self, entity: int) -> list[Component]:
        """Remove an entity and its descendants. Returns their components, loose again."""
        tree = self.tree(entity)
        before = self.hierarchy[entity].parent
        if before:
            while self.hierarchy[before].after != entity:
                before = self.hierarchy[before].after
            self.hierarchy[before].after = self.hierarchy[tree[-1]].after
        tables = [table for table in self.tables.values() if table.views]
        self.dirty.difference_update(tree)
        return [table.detach(each) for each in tree for table in tables if each in table]

    def components(self, entity: int) -> list[Component]:
        """An entity's components, other than its `Hierarchy`."""
        found = (table.get(entity) for kind, table in self.tables.items() if kind is not Hierarchy)
        return [component for component in found if component is not None]

    def tree(self, top: int) -> list[int]:
        """An entity and its descendants, in file order."""
        return subtree(self.hierarchy, top)

    def root(self, entity: int) -> int:
        """The root of an entity's tree."""
        while (parent := self.hierarchy[entity].parent) != NOBODY:
            entity = parent
        return entity

    def roots(self, entities: NDArray[np.int64]) -> NDArray[np.int64]:
        """The root of each of many entities' trees."""
        roots = entities.copy()
        while (parents := self.hierarchy.array["parent"][self.hierarchy.rows_of(roots)]).any():
            np.copyto(roots, parents, where=parents != NOBODY)
        return roots
