"""`BaseWorld`: the facade over a world's entities, commands, steps, plugins and snapshots."""

from __future__ import annotations

import contextlib
import math
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar

import pymunk
from numpy.typing import NDArray

from jounce.engine.assets.blueprints.blueprint import Blueprint, coordinates
from jounce.engine.assets.blueprints.loader import Loader, Source
from jounce.engine.ecs.esper.adapter import Adapter
from jounce.engine.ecs.esper.plain import PlainTable, is_plain
from jounce.engine.ecs.gravity import Gravity, parse_gravity
from jounce.engine.ecs.query import Clock
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import number
from jounce.engine.ecs.records.fields import param
from jounce.engine.ecs.records.record import Event, Record, Service
from jounce.engine.ecs.schedule import Anchor, Schedule, SystemContext
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.storage.store import Store
from jounce.engine.ecs.storage.table import Table
from jounce.engine.ecs.system import System
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.interrupts import atomic
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.body import Body
from jounce.engine.physics.collision_world import Hit
from jounce.engine.physics.ground import Ground
from jounce.engine.runtime import levels
from jounce.engine.runtime.changes import ChangeTracker
from jounce.engine.runtime.commands import CommandBuffer
from jounce.engine.runtime.space_coupling import SpaceCoupling
from jounce.engine.runtime.spawner import Spawner, SpawnPose
from jounce.engine.runtime.step_loop import StepLoop
from jounce.engine.runtime.threads import MOST_THREADS
from jounce.engine.serialization.recorder import Recorder
from jounce.engine.serialization.snapshot import SNAPSHOT, sections_of
from jounce.engine.serialization.snapshotter import Snapshotter

T = TypeVar("T")
S = TypeVar("S", bound=Service)
E = TypeVar("E", bound=Event)

Point = tuple[float, float] | tuple[float, float, float]

_HEADING = param(unit="rad")


class BaseWorld:
    """The part of `jounce.World` that knows no vehicles: a world with no stock systems.

    It checks its callers' arguments, and leaves the work to these:

        Store, Adapter   entities and their tables, kept the same as an esper world
        Schedule         the systems, in running order
        Loader           files to blueprints, by the components that are registered
        Spawner          blueprints to entity trees, and their placing
        CommandBuffer    structural changes, deferred while a step is under way
        ChangeTracker    revisions, and set-up after a change
        StepLoop         steps, and the event handlers after each
        SpaceCoupling    the pymunk space, once a user has reached for it
        Snapshotter      the whole state, copied out and put back
    """

    def __init__(
        self,
        level: Source | None = None,
        *,
        rate: float = 120,
        seed: int = 0,
        sleep: bool = True,
        gravity: float | str | None = None,
        plugins: Iterable[Callable[[Any], object]] = (),
        esper_world: str | None = None,
        threads: int = 1,
    ) -> None:
        if not 1 <= rate <= 100_000:
            raise ValueError(f"`rate` is in steps a second, from 1 to 100,000; not {rate}")
        if not 1 <= operator.index(threads) <= MOST_THREADS:
            raise ValueError(f"`threads` is from 1 to {MOST_THREADS}; not {threads}")
        self._store, self._schedule = Store(), Schedule()
        adapter = self._adapter = Adapter(self._store)
        adapter.database.watched = self._schedule.plain_in_set_up
        context = self._context = SystemContext(self._store, adapter.database)
        self._spawner = Spawner(adapter, context, self._schedule)
        self._clock, self._gravity = context.service(Clock), context.service(Gravity)
        self._loader = Loader(self._schedule, self._clock, self._gravity, Body)
        changes = self._changes = ChangeTracker(adapter, self._spawner)
        self._commands = CommandBuffer(adapter, self._spawner, changes)
        registry = self._loader.known
        self._snapshotter = Snapshotter(adapter, context, self._schedule, changes, registry)
        self._loop = StepLoop(adapter, changes, self._commands, self._snapshotter, threads)

        self._clock.dt, self._clock.seed = 1 / rate, operator.index(seed) % 2**32
        context.service(Ground).may_sleep = sleep
        if gravity is not None:
            levels.set_gravity(context, parse_gravity(gravity))
        with adapter.moving_into(esper_world):
            for plugin in plugins:
                plugin(self)
            if level is not None:
                levels.load_level(level, self._loader, self._commands, context, gravity is None)

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return self._clock.time

    @property
    def dt(self) -> float:
        """Seconds in one step."""
        return self._clock.dt

    @property
    def gravity(self) -> float:
        """The acceleration of free fall, in m/s², as the world was made or last restored."""
        return self._gravity.acceleration

    @property
    def revision(self) -> int:
        """A count that rises when something comes, goes, is placed or tuned, and on a restore.

        Compare it with its last value to tell when a cache, or an array from `table`, is stale.
        """
        return self._changes.revision

    def __enter__(self) -> Self:
        """Point esper's own calls, such as `esper.get_component`, at this world for a block."""
        depth = self._adapter.database.depth
        try:
            atomic(self._adapter.__enter__)()
        except BaseException:  # After an interrupt, Python would not call `__exit__`.
            if self._adapter.database.depth > depth:
                self.__exit__()
            raise
        return self

    @atomic
    def __exit__(self, *error: object) -> None:
        """Take up what was done through esper, and point it back at the world that it had."""
        self._adapter.__exit__()
        self._adapter.database.delete_orphans()

    # Changing entities. From a system, each change waits until the step ends.

    def spawn(
        self,
        source: Source,
        position: Point | None = None,
        heading: float | None = None,
        velocity: tuple[float, float, float] | None = None,
    ) -> int:
        """Add a vehicle or a prop from a stock name, a path or a dict, and return its entity.

        Given (x, y), it stands on the highest surface there; given (x, y, z), its origin goes
        there. `heading` is in radians, anticlockwise from +X, and `velocity` in m/s. What is left
        out is as its file says. At a velocity, a vehicle's wheels roll and a fitting gear is in.

        Called from a system, the entity stays empty until the step ends. A fault in the file
        raises `ContentError`.
        """
        if self._snapshotter.is_replica:  # The world that it copies will send the real thing.
            return self._commands.spawn_placeholder()
        placement = self._loader.load(source)
        where = (placement.position or (0, 0)) if position is None else position
        pose = _pose(where, heading, velocity, placement.rotation)
        return self._commands.spawn(placement.blueprint, pose)

    @atomic
    def place(
        self,
        entity: int,
        position: Point,
        heading: float = 0.0,
        velocity: tuple[float, float, float] = ZERO,
    ) -> None:
        """Teleport something that was spawned, upright, to where `spawn` would put it.

        Given any entity of a tree, it moves the whole, with its joints as they are. A nested body
        that no joint holds goes back to where it was built. It does not look for room.
        """
        root = self._store.root(self._living(entity))
        pose = _pose(position, heading, velocity, ZERO)
        if body := self._store.table(Body).get(root):
            body.angular_velocity = ZERO
        self._commands.submit(root, self._spawner.place, pose)

    def reload(self, entity: int, source: Source) -> None:
        """Make something what a file describes now. It keeps its place, its speed and its crew.

        Children are matched by name. Components that code attached stay; tuning is undone. A fault
        raises `ContentError`, and changes nothing.
        """
        root = self._store.root(self._living(entity))
        self._loader.forget()
        self._commands.submit(root, self._rebuild, self._loader.load(source).blueprint)

    @atomic
    def despawn(self, entity: int) -> None:
        """Delete an entity and its children. From a system, that waits until the step ends."""
        if not self._loop.is_dispatching:  # Two events of one step may name the same entity.
            self._living(entity)
        self._commands.submit(entity, self._adapter.delete)

    @atomic
    def attach(self, entity: int, component: object) -> None:
        """Give an entity a loose component or a plain object, in place of any of its type.

        The components that it `requires` come with it. From a system, it waits until the step ends.
        """
        if not (isinstance(component, Component) or is_plain(type(component))):
            raise TypeError(f"attach takes a component, such as `Turbo()`, not {component!r}")
        self._commands.submit(self._living(entity), self._adapter.add, component)

    @atomic
    def detach(self, entity: int, kind: type) -> None:
        """Take a type of component from an entity. From a system, that waits until the step ends.

        Raises `KeyError` if it has none, and `ValueError` if another of its components needs it.
        """
        self.get(entity, kind)
        for other in self._store.components(entity):
            if kind in (*other.requires, *other._needs()):
                name = type(other).__name__
                raise ValueError(f"{name} requires {kind.__name__}; detach that first")
        self._commands.submit(entity, self._adapter.remove, kind)

    # Reading entities

    def get(self, entity: int, kind: type[T]) -> T:
        """An entity's component of a type. Raises `KeyError` if it has none.

        The component is a view: what you write to it, the next step reads.
        """
        found: T | None = self._table(kind).get(entity)
        if found is None:
            below = "; try world.children" if self.children(entity, kind) else ""
            raise KeyError(f"entity {entity} has no {kind.__name__}{below}")
        return found

    def has(self, entity: int, kind: type) -> bool:
        """Whether an entity has a component of a type. One that has been despawned has none."""
        return self._table(kind).get(entity) is not None

    def children(self, entity: int, kind: type[T]) -> list[T]:
        """The components of a type below an entity, in file order, left before right."""
        return self._of_each(self._store.tree(self._living(entity))[1:], kind)

    def parts(self, entity: int, kind: type[T]) -> list[T]:
        """The components of a type on an entity and below it, in file order."""
        return self._of_each(self._store.tree(self._living(entity)), kind)

    def all(self, kind: type[T]) -> list[T]:
        """Every component of a type. Each that is a `Component` knows its `.entity`."""
        return list(self._table(kind).values())

    def find(self, name: str, under: int | None = None) -> int:
        """The entity with a name in the level or, say "front.left", under another entity.

        The names of an entity's ancestors may come first, as in "bridge.plank". A whole thing wins
        over a part of another. Raises `KeyError`, with the nearest name, if there is none.
        """
        mounts = self.all(Mount) if under is None else self.children(under, Mount)
        if named := [mount.entity for mount in mounts if mount.name == name]:
            return min(named, key=lambda each: self._store.root(each) != each)
        names = {mount.name for mount in mounts} - {""}
        for mount in mounts:
            if mount.name and str(name).startswith(prefix := mount.name + "."):
                with contextlib.suppress(KeyError):
                    return self.find(name.removeprefix(prefix), mount.entity)
                names |= {prefix + each.name for each in self.children(mount.entity, Mount)}
        raise KeyError(f"nothing is named {name!r}; {hint(name, names)}")

    def table(self, kind: type[Component]) -> NDArray[Any]:
        """Every component of a type, as a structured NumPy array with a column for each field.

        Its `entity` column says whose each row is. The array is not a copy, and writes to it are
        not checked. It is valid until `revision` changes.
        """
        self._adapter.sync()
        return self._store.table(kind).array

    def service(self, kind: type[S]) -> S:
        """This world's one instance of a service, such as `Ground`."""
        self._adapter.sync()
        if self._adapter.removed:  # Or the ground would still offer what esper has deleted.
            self._changes.forget_removed()
        service = self._context.service(kind)
        if kind.catch_up is not Service.catch_up:
            self._changes.settle()
            service.catch_up()
        return service

    def cast(
        self, start: Vec3, end: Vec3, bodies: bool = False, radius: float = 0.0, ignore: int = 0
    ) -> Hit:
        """Cast a ray: where a segment first meets the terrain or a static collider.

        With `bodies`, it meets their colliders too, and with a `radius` it is a sphere that moves
        along the segment. It passes through triggers, and through the collider or body that is the
        entity `ignore`, with any bodies nested in that.

        The result has the `point` touched, the `normal` there, the `distance` travelled, and the
        `entity` of the collider, plane or heightfield, which is 0 on a miss.
        """
        start, end = parse_point(start, "start"), parse_point(end, "end")
        ground = self._ground_to_query(set_up=bodies or radius != 0)
        return ground.cast(start, end, bodies, radius, _ignored(ignore))

    def overlap(
        self, center: Vec3, radius: float, bodies: bool = True, ignore: int = 0
    ) -> list[int]:
        """The entities of the colliders, planes and heightfields that a sphere touches, sorted.

        Triggers are left out. `bodies` and `ignore` are as for `cast`.
        """
        center, ignore = parse_point(center, "center"), _ignored(ignore)
        return self._ground_to_query(set_up=True).overlap(center, radius, bodies, ignore)

    # The pymunk space

    @property
    def space(self) -> pymunk.Space:
        """The world seen from above, as a `pymunk.Space` that is always current.

        It holds each body, and each collider's outline, which has an `entity`. What you add to it
        is solved by pymunk as each step ends, and acts on bodies at their centre of mass's height.
        """
        return self._coupling().space

    def pymunk_body(self, entity: int) -> pymunk.Body:
        """The body in `space` of an entity's `Body`. Raises `KeyError` if it has none.

        A force, an impulse, a velocity, a position or an angle that you give it acts on the entity.
        """
        return self._coupling().view_of(self.get(entity, Body).entity)

    # Snapshots and replays

    @atomic
    def snapshot(self) -> bytes:
        """Every entity and component, and the clock, as bytes for `restore`.

        Systems, handlers, plain objects and your own pymunk objects are not in it. A handler may
        take one; a system may not.
        """
        return SNAPSHOT.pack(self._snapshotter.codec.encode(self._snapshotter.capture()))

    def restore(self, snapshot: bytes) -> None:
        """Become what a snapshot holds. It may come from another world with the same plugins.

        A damaged one raises `ContentError`, and changes nothing.
        """
        self._snapshotter.restore(self._snapshotter.decode(sections_of(snapshot)))

    @atomic
    def record(self, follow: int = 0) -> Recorder:
        """Start recording. The result's `stop()` returns the replay, as bytes.

        The replay's camera will `follow` an entity, if one is given.
        """
        return Recorder(self._snapshotter, follow)

    # Plugins

    @atomic
    def register(self, *kinds: type[Component]) -> None:
        """Let this world's files, and the snapshots that it restores, name these components.

        One that has a stock component's name takes that name in your files, where the stock one
        is then written as in `jounce:Turbo`. Two of your own with one name raise `ValueError`.
        """
        self._loader.known.add(*kinds)
        self._loader.forget()

    @atomic
    def add_system(
        self, system: System, *, before: Anchor | None = None, after: Anchor | None = None
    ) -> None:
        """Run a system: last in its phase, or just `before` or `after` a system or a `SystemSet`.

        Of a set, only the members in the system's own phase count.
        """
        self._schedule.add(system, before, after)
        self._reschedule()

    @atomic
    def replace_system(self, old: System, new: System) -> None:
        """Run a system in the place of another, such as a stock one from `jounce.systems`."""
        self._schedule.replace(old, new)
        self._reschedule()

    @atomic
    def remove_system(self, system: System) -> None:
        """Stop running a system. Raises `ValueError` if this world does not have it."""
        self._schedule.remove(system)
        self._reschedule()

    # Events

    def on(self, kind: type[E], handler: Callable[[E], object]) -> Callable[[], None]:
        """Call a handler with each event of a type, once its step has ended.

        Returns a function that unsubscribes the handler.
        """
        return self._context.event_bus.subscribe(kind, handler)

    @atomic
    def emit(self, event: Event) -> None:
        """Add an event to this step or, between steps, to the next."""
        if not isinstance(event, Event):
            raise TypeError(f"emit takes an event, such as `Touch()`, not {event!r}")
        self._context.event_bus.list_of(type(event)).append(event)

    # Time

    @atomic
    def step(self, steps: int = 1) -> None:
        """Advance by whole steps of `dt` seconds. Handlers hear each step's events as it ends.

        `step(0)` only takes up what has changed, and compiles what the next step needs.
        """
        if operator.index(steps) < 0:
            raise ValueError(f"time only runs forward; cannot take {steps} steps")
        self._loop.run(steps)

    @atomic
    def profile(self, steps: int) -> dict[str, float]:
        """Take steps, and return each system's mean seconds a step, by name, in running order.

        A stock system that shares its name with one of yours is listed as `jounce:NAME`.
        """
        return self._loop.profile(steps)

    def _ground_to_query(self, set_up: bool) -> Ground:
        ground = self.service(Ground)
        if set_up:  # So that a shape that has been tuned since the last step has its new size.
            self._store.dirty.set_up_now()
        ground.rebalance()
        return ground

    def _rebuild(self, root: int, blueprint: Blueprint) -> None:
        before = self._snapshotter.capture()
        try:
            self._spawner.rebuild(root, blueprint)
        except BaseException as error:  # What code attached may not suit the new parts.
            self._snapshotter.install(before)
            if isinstance(error, ContentError):
                error.at(blueprint.place)
            raise

    def _coupling(self) -> SpaceCoupling:
        if self._loop.coupling is None:
            self._loop.coupling = SpaceCoupling(self._adapter, self._changes, self._context)
        return self._loop.coupling

    def _reschedule(self) -> None:
        self._loop.stepper = None
        self._loader.forget()

    def _living(self, entity: int) -> int:
        self._adapter.sync()
        if operator.index(entity) not in self._store.hierarchy:
            raise KeyError(f"there is no entity {entity} in this world; was it despawned?")
        return entity

    def _of_each(self, entities: list[int], kind: type[T]) -> list[T]:
        return [each for each in map(self._table(kind).get, entities) if each is not None]

    def _table(self, kind: type) -> Table[Any] | PlainTable:
        self._adapter.sync()
        if isinstance(kind, type) and not issubclass(kind, Record):
            return PlainTable(self._adapter.database, kind)
        return self._store.table(kind)


def snapshotter_of(world: BaseWorld) -> Snapshotter:
    """A world's snapshotter, for jounce's own replays, network play and drawing."""
    return world._snapshotter


def mounts_of(world: BaseWorld) -> Mapping[int, Mount]:
    """Every `Mount` of a world by its entity, as a system's `Lookup` has them."""
    return world._table(Mount)  # type: ignore[return-value]


def loader_of(world: BaseWorld) -> Loader:
    """A world's loader, for jounce's own tools. It knows the plugins' components and set-up too."""
    return world._loader


def spawner_of(world: BaseWorld) -> Spawner:
    """A world's spawner, for stock code. Call it only from a command: see `commands_of`."""
    return world._spawner


def commands_of(world: BaseWorld) -> CommandBuffer:
    """A world's command buffer, for stock code that makes structural changes of its own."""
    return world._commands


def parse_point(raw: Any, name: str) -> Vec3:
    """A caller's point in the world. Raises `ValueError`, which names the argument."""
    try:
        x, y, z = raw
        if all(map(math.isfinite, (x, y, z))):
            return Vec3(float(x), float(y), float(z))
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"`{name}` must be three finite numbers, (x, y, z), not {raw!r}")


def _ignored(entity: Any) -> int:
    """The one entity that a query passes through. None, like 0, is no entity."""
    try:
        return 0 if entity is None else operator.index(entity)
    except TypeError:
        raise TypeError(f"`ignore` takes one entity's number, not {shown(entity)}") from None


def _pose(position: Any, heading: Any, velocity: Any, angles: Vec3) -> SpawnPose:
    """A caller's position, heading and velocity, checked before anything changes."""
    if heading is not None:
        angles = Vec3(angles.x, angles.y, number(heading, _HEADING))
    moving = None if velocity is None else Body.fields["velocity"].parse(velocity)
    return SpawnPose(coordinates(position), angles, moving)
