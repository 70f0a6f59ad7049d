"""The way in and out of one world's state, for snapshots, replays and network play."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Protocol

from jounce.engine.ecs.esper.adapter import Adapter
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.query import Clock
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.dirty import Assignment
from jounce.engine.ecs.records.record import Event, Record
from jounce.engine.ecs.schedule import Schedule, SystemContext
from jounce.engine.interrupts import atomic
from jounce.engine.physics.body import Body
from jounce.engine.physics.broadphase.pairs import PairsStale
from jounce.engine.serialization import world_state
from jounce.engine.serialization.container import Sections
from jounce.engine.serialization.sharing import with_foreign_entities
from jounce.engine.serialization.snapshot import Codec
from jounce.engine.serialization.state_map import StateMap
from jounce.engine.serialization.world_state import Words, WorldState


class StepObserver:
    """A base for what is told of each step, as a recorder is. Its methods do nothing."""

    def before_step(self) -> None:
        """Called once set-up has run, and the last step's handlers."""

    def before_space_step(self) -> None:
        """Called once the systems have run, in a step that ends with one of the pymunk space."""

    def after_step(self) -> None:
        """Called while the step's events are still listed, before its commands and handlers."""

    def after_tuning(self, assignments: list[Assignment]) -> None:
        """Called when set-up has run for these alone, so the world's structure has not changed."""


class RestoreObserver:
    """A base for what keeps state beside a world, as a window does. It must only read the world."""

    def before_restore(self) -> None:
        """Called when a snapshot has been found sound, and is about to be restored."""

    def after_restore(self) -> None:
        """Called once the world has become what the snapshot holds."""


class Changes(Protocol):
    """What serialization needs of the runtime's `ChangeTracker`, which documents each member."""

    revision: int
    deferred: int
    observers: list[StepObserver]

    @property
    def structure(self) -> int: ...

    def forget_removed(self) -> None: ...

    def run_set_up(self) -> None: ...


class Snapshotter:
    """Copies a world's state out and puts one back, and lets the world be another's replica."""

    def __init__(
        self,
        adapter: Adapter,
        context: SystemContext,
        schedule: Schedule,
        changes: Changes,
        registered: Mapping[str, type[Component]],
    ) -> None:
        self.store, self.context, self.schedule = context.store, context, schedule
        self.changes, self.codec = changes, Codec()
        self.is_replica = False
        self._adapter, self._registered = adapter, registered
        self._restore_observers: dict[RestoreObserver, None] = {}

    def capture(self) -> WorldState:
        """A copy of the world's state."""
        self._sync()
        return world_state.capture(self.context)

    @atomic
    def install(self, state: WorldState) -> None:
        """Give the world a state. In a shared esper world, the program's own entities stay."""
        self._sync()
        if self._adapter.database.is_shared:
            state = with_foreign_entities(state, self.store)
        world_state.install(state, self.context, self._adapter)
        self.changes.revision += 1

    def restore(self, state: WorldState) -> None:
        """Install a state that a user has asked for, and tell the observers."""
        for observer in self._restore_observers:
            observer.before_restore()
        self.install(state)
        for observer in self._restore_observers:
            observer.after_restore()

    def observe_restores(self, observer: RestoreObserver) -> Callable[[], None]:
        """Tell an observer of each `restore`. Returns a function that stops that."""
        self._restore_observers[observer] = None
        return lambda: self._restore_observers.pop(observer, None)

    def decode(self, sections: Sections) -> WorldState:
        """The state that a snapshot's sections hold. A replica skips the components it lacks."""
        return self.codec.decode(sections, self.kinds(), skip_unknown=self.is_replica)

    def kinds(self) -> Iterator[type[Record]]:
        """Every component, event and service that the world knows, some of them more than once.

        Of two with one qualified name, the later counts.
        """
        yield from self.schedule.needed()
        yield from self.context.event_bus.kinds()
        yield from self.context.services
        yield from (required for kind in self._registered.values() for required in kind.requires)
        yield from self.store.tables
        yield from self._registered.values()

    def step_events(self) -> dict[type[Event], Words]:
        """This step's events so far, without the engine's own."""
        lists = self.context.event_bus.lists.items() if self.context.event_bus.count.value else ()
        return {k: each.words.copy() for k, each in lists if len(each) and k is not PairsStale}

    def make_replica(self) -> None:
        """Leave the rules of the game to another world, whose changes this one will be told of.

        So its handlers are dropped, and so is any spawn or despawn that a system asks for.
        """
        self.is_replica = True
        self.context.event_bus.forget_handlers()

    def announce(self, events: Mapping[type[Event], Words]) -> None:
        """Hand another world's events to this one's handlers, in the order of their `sequence`."""
        found = [kind._from_row(row.data) for kind, rows in events.items() for row in rows]
        with self._adapter:
            self.context.event_bus.announce(sorted(found, key=lambda event: event.sequence))

    def show(self, state_map: StateMap, words: Words, time: float) -> None:
        """Write a state vector without stepping, to be drawn as it is, with no interpolation."""
        state_map.write(self.store, words)
        bodies = self.store.table(Body).array
        bodies["last_position"] = bodies["position"]
        bodies["last_orientation"] = bodies["orientation"]
        self.context.service(Clock).time = time

    def tune(self, assignments: Iterable[Assignment]) -> None:
        """Repeat another world's assignments, but for those to components that this one lacks."""
        tables = {qualified_name(k): table for k, table in self.store.tables.items() if table.views}
        for entity, kind, name, value in assignments:
            component = tables[kind].get(entity) if kind in tables else None
            if component and name in component.fields and component.fields[name].bit:
                setattr(component, name, value)
        if self.store.dirty:
            self.changes.run_set_up()

    def _sync(self) -> None:
        if self._adapter.is_deferring:
            raise RuntimeError("a system cannot save or restore its own world; a handler can")
        self._adapter.sync()
        if self._adapter.removed:
            self.changes.forget_removed()
