"""The data of one esper world, in containers that track what esper's calls change.

esper keeps the current world in module globals, and the others as tuples in `_context_map`. It
reports no changes. So its dicts are replaced with subclasses that do, which also lets us read and
write a world that is not current. Only this module and `handlers` know esper's private names.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import esper

from jounce.engine.ecs.esper.handlers import HandlerRegistry
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.storage.store import SPAWNED, Store
from jounce.engine.interrupts import atomic
from jounce.engine.locks import AbandonableLock

_names = (f"jounce-{number}" for number in itertools.count())
_entered: list[Database] = []  # From the outermost `with`, in the thread that has the lock.


def _leave_all() -> None:
    """In a forked child, leave the worlds that another of the parent's threads had entered."""
    while _entered:
        _lock.acquire()
        _entered[-1].leave()


_lock = AbandonableLock(if_abandoned=_leave_all)


class _EsperContext(NamedTuple):
    """An entry of `esper._context_map`."""

    counter: Any
    components: dict[type, set[int]]
    entities: dict[int, Any]
    dead: set[int]
    cache: dict[Any, Any]
    joined_cache: dict[Any, Any]
    processors: list[Any]
    processors_by_type: dict[Any, Any]
    cache_dirty: bool
    process_times: dict[str, int]
    handlers: dict[str, Any]


class _EntityComponents(dict[type, Any]):
    """One entity's components, by type. It reports each change to the database."""

    __slots__ = ("database", "entity")
    database: Database
    entity: int

    def __setitem__(self, kind: type, component: object) -> None:
        if type(component) is not kind and is_stored(kind):
            if kind not in self:
                self.database.unindex(self.entity, kind)  # esper has indexed it already.
            raise TypeError(
                f"a {type(component).__name__} cannot have the alias {kind.__name__}, whose table "
                "holds only that very type; use a plain class as the alias"
            )
        super().__setitem__(kind, component)
        self.database.mark_changed(self.entity, kind)

    def pop(self, kind: type, *default: Any) -> Any:
        self.database.mark_changed(self.entity, kind)
        return super().pop(kind, *default)


class _EntityMap(dict[int, Any]):
    """Stands in for `esper._entities`, and reports each change to the database.

    Until an entity is looked up, its components may be a tuple, which is a quarter of the size.
    """

    def __init__(self, database: Database) -> None:
        self.database = database

    def __getitem__(self, entity: int) -> _EntityComponents:
        if type(parts := super().__getitem__(entity)) is tuple:
            self.put(entity, {type(each): each for each in parts})
        return super().__getitem__(entity)  # type: ignore[no-any-return]

    def get(self, entity: int, default: Any = None) -> Any:
        return self[entity] if entity in self else default  # noqa: SIM401

    def kinds(self, entity: int) -> Iterable[type]:
        """The types of an entity's components, without looking it up."""
        parts = super().get(entity, ())
        return map(type, parts) if type(parts) is tuple else parts

    def __setitem__(self, entity: int, components: Mapping[type, Any]) -> None:
        self.put(entity, components)
        for kind in components:
            self.database.mark_changed(entity, kind)

    def put(self, entity: int, parts: Mapping[type, Any] | tuple[Any, ...]) -> None:
        """Set an entity's components, without marking it as changed."""
        if not isinstance(parts, tuple):
            parts = _EntityComponents(parts)
            parts.database, parts.entity = self.database, entity
        super().__setitem__(entity, parts)

    def __delitem__(self, entity: int) -> None:
        super().__delitem__(entity)
        self.database.mark_deleted(entity)

    def clear(self) -> None:
        """Empty the world for `esper.clear_database`, and put back the counter that it replaced."""
        database = self.database
        database.changed.update(self)
        super().clear()
        esper._entity_count, database.store.last_entity = database, 0  # type: ignore[assignment]
        database.sync_store()


class _OwnerIndex(dict[type, set[int]]):
    """Stands in for `esper._components`, in a private world: the entities that have each type.

    A type's set is made when it is first asked for. All of them would take a tenth of the memory.
    """

    def __init__(self, entities: _EntityMap) -> None:
        self._entities = entities
        self.built: set[type] = set()

    def __contains__(self, kind: Any) -> bool:
        if kind not in self.built:
            self.built.add(kind)
            if owners := {each for each in self._entities if kind in self._entities.kinds(each)}:
                self[kind] = owners
        return super().__contains__(kind)

    def __missing__(self, kind: type) -> set[int]:
        if kind not in self:
            raise KeyError(kind)
        return self[kind]

    def get(self, kind: type, default: Any = None) -> Any:
        return super().get(kind) if kind in self else default


class _DeadSet(set[int]):
    """Stands in for `esper._dead_entities`: those that wait for `esper.process` to delete them."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, entity: int) -> None:
        super().add(entity)
        if entity in self.database.entities:
            self.database.mark_deleted(entity)

    def __iter__(self) -> Iterator[int]:
        """The dead entities, less any that we may have deleted, for which esper would raise."""
        marked, database = [*super().__iter__()], self.database
        return (each for each in marked if each in database.entities or not database.has_deleted)


class Database:
    """One esper world: a private one, or a program's own, which it shares with the program.

    It is also the counter from which `esper.create_entity` takes numbers.
    """

    name: str
    is_shared: bool
    _context: _EsperContext

    def __init__(self, store: Store, sync_store: Callable[[], None] = lambda: None) -> None:
        self.store, self.sync_store = store, sync_store
        self.changed: set[int] = set()  # Entities that may differ from the store's.
        self.watched: Collection[type] = ()  # Plain types that set-up systems read.
        self.has_deleted = False
        self._orphans: set[int] = set()  # Descendants of what esper has deleted at once.
        self._outer: list[str] = []
        self._become_private()

    def __next__(self) -> int:
        return next(self.store)

    # Entering, leaving and sharing esper's worlds

    def enter(self) -> None:
        """Make this esper's current world, until `leave`. Other threads wait meanwhile."""
        _lock.acquire()
        if self.is_shared and not self._is_listed():
            self.withdraw()
        esper._context_map.setdefault(self.name, self._context)
        self._outer.append(esper.current_world)
        _entered.append(self)
        if esper.current_world != self.name:
            esper.switch_world(self.name)

    @property
    def depth(self) -> int:
        """How many times the world has been entered and not yet left."""
        return len(self._outer)

    def leave(self) -> None:
        """Undo the last `enter`: switch esper back to the world that was current then."""
        _entered.remove(self)
        if (outer := self._outer.pop()) != esper.current_world:
            esper.switch_world(outer)
        if not self._outer and not self.is_shared:
            # Left with esper, a Processor that knows the world would keep it alive.
            self._context = _EsperContext(*esper._context_map.pop(self.name, self._context))
        _lock.release()

    @atomic
    def share(self, name: str) -> Database | None:
        """Move into a program's esper world. Returns the database that has had to leave it."""
        with _switched_to(name):
            previous: Database | None = getattr(esper._entities, "database", None)
            if previous is not None:
                if not previous.is_shared:
                    raise ValueError(f"esper's world {name!r} is another jounce world's own")
                previous.withdraw()
            ours, theirs = self._spawned(), esper._entities
            self.name, self.is_shared = name, True
            self.store.last_entity = next(esper._entity_count) - 1
            self.entities, self.dead = _EntityMap(self), _DeadSet(self)
            self.dead.update(esper._dead_entities)
            _install(self, self.entities, self.dead)
            self._context = _EsperContext(*esper._context_map[name])
            for entity, components in theirs.items():
                self.store.claim(entity)
                self.entities[entity] = components
            for entity, components in ours.items():
                self.create(entity, components)
            self.changed |= self.dead
            return previous

    @atomic
    def withdraw(self) -> None:
        """Leave a program's esper world for a private one. Only what was spawned comes along."""
        ours = self._spawned()
        self.changed.update(self.entities)
        for entity in [each for each in self.entities if each > SPAWNED]:
            self.delete(entity)
        if self._is_listed():
            with _switched_to(self.name):
                theirs = {entity: dict(self.entities[entity]) for entity in self.entities}
                _install(itertools.count(self.store.last_entity + 1), theirs, self.dead.copy())
        self._become_private()
        for entity, components in ours.items():
            self.create(entity, components)
        self.sync_store()

    def _become_private(self) -> None:
        self.name, self.is_shared = next(_names), False
        self.entities, self.dead = _EntityMap(self), _DeadSet(self)
        owners = _OwnerIndex(self.entities)
        self._context = _EsperContext(
            self, owners, self.entities, self.dead, {}, {}, [], {}, False, {}, HandlerRegistry()
        )

    def _is_listed(self) -> bool:
        """Whether esper still has this world. After `esper.delete_world` it does not."""
        listed = esper._context_map.get(self.name)
        return listed is not None and _EsperContext(*listed).entities is self.entities

    def _spawned(self) -> dict[int, _EntityComponents]:
        return {e: self.entities[e] for e in self.entities if e > SPAWNED and self.is_alive(e)}

    # Tracking what esper's calls change

    def mark_changed(self, entity: int, kind: type) -> None:
        """Note that an entity's component of this type has come, gone or been replaced."""
        if is_stored(kind):
            self.changed.add(entity)
        elif kind in self.watched and entity in self.store.hierarchy:
            self.store.dirty.add(entity)

    def mark_deleted(self, entity: int) -> None:
        """Note that esper has deleted an entity or marked it dead, and mark its descendants dead.

        They stay listed for now, since the caller may be about to delete each itself.
        """
        self.changed.add(entity)
        if entity in self.store.hierarchy and (below := self.store.tree(entity)[1:]):
            self.dead.update(below)
            self.has_deleted = True
            if entity not in self.entities:
                self._orphans.update(below)

    # Our own reads and changes, which are not tracked

    def is_alive(self, entity: int) -> bool:
        """Whether esper has an entity, and has not marked it dead."""
        return entity in self.entities and entity not in self.dead

    def owners(self, kind: type) -> Collection[int]:
        """The entities that have a component of a type."""
        return self._context.components.get(kind, ())

    def create(self, entity: int, components: Mapping[type, Any] | tuple[Any, ...]) -> None:
        """Add an entity with these components, by type or in a tuple."""
        if entity in self.entities:  # It is dead, and a snapshot brings its number back.
            self.delete(entity)
        self.entities.put(entity, components)
        for kind in self.entities.kinds(entity):
            self._index(entity, kind)
        self._clear_query_caches()

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any of its type."""
        dict.__setitem__(self.entities[entity], type(component), component)
        self._index(entity, type(component))
        self._clear_query_caches()

    def remove(self, entity: int, kind: type) -> None:
        """Take a component of this type from an entity, if it has one."""
        if kind in self.entities.get(entity, ()):
            del self.entities[entity][kind]
            self.unindex(entity, kind)
            self._clear_query_caches()

    def delete(self, entity: int) -> None:
        """Remove one entity at once, if it is there. Its descendants stay."""
        for kind in self.entities.kinds(entity):
            self.unindex(entity, kind)
        self.entities.pop(entity, None)
        self.dead.discard(entity)
        self.has_deleted = True
        self._clear_query_caches()

    def delete_orphans(self) -> None:
        """Delete the descendants of the entities that esper has deleted at once."""
        while self._orphans:
            if (entity := self._orphans.pop()) in self.dead:
                self.delete(entity)

    def delete_dead(self) -> None:
        """Delete dead entities as `esper.process` would, unless the program may call that."""
        self.delete_orphans()
        if self.dead and not self.is_shared and not self._context.processors:
            for entity in self.dead.copy():
                self.delete(entity)

    def unindex(self, entity: int, kind: type) -> None:
        """Take an entity out of esper's index of the owners of a type."""
        if self._is_indexed(kind):
            owners = self._context.components[kind]
            owners.discard(entity)
            if not owners:
                del self._context.components[kind]

    def _index(self, entity: int, kind: type) -> None:
        if self._is_indexed(kind):
            self._context.components.setdefault(kind, set()).add(entity)

    def _is_indexed(self, kind: type) -> bool:
        index = self._context.components
        return not isinstance(index, _OwnerIndex) or kind in index.built

    def _clear_query_caches(self) -> None:
        self._context.cache.clear()
        self._context.joined_cache.clear()


def is_stored(kind: object) -> bool:
    """Whether components of this type are rows in a table."""
    return isinstance(kind, type) and issubclass(kind, Component)


@contextlib.contextmanager
def _switched_to(name: str) -> Iterator[None]:
    with _lock:
        outer = esper.current_world
        esper.switch_world(name)
        try:
            yield
        finally:
            esper.switch_world(outer)


def _install(counter: Any, entities: dict[int, Any], dead: set[int]) -> None:
    """Replace the counter, the entities and the dead set of esper's current world."""
    esper._entity_count, esper._entities, esper._dead_entities = counter, entities, dead
    esper.switch_world(esper.current_world)  # This copies the globals into `_context_map`.
