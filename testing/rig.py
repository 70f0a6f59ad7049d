"""A test rig: a few parts, and steps in which only the systems under test act on them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar, overload

from jounce import systems as stock
from jounce.components import Body, Collider, Engine, Heightfield, Mount, Road, Wheel
from jounce.engine.ecs.gravity import EARTH, parse_gravity
from jounce.engine.ecs.query import Clock, query_of
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.fields import FieldRole
from jounce.engine.ecs.records.record import Event
from jounce.engine.ecs.system import Phase, System, phase_of
from jounce.engine.errors import Refused
from jounce.engine.math import UPRIGHT, ZERO, Vec3
from jounce.engine.physics.broadphase.pairs import PairsStale
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.solver.rows import Solver
from jounce.engine.runtime.posing import put
from jounce.systems.pipeline import PIPELINE
from jounce.testing.dynamometer import Dynamometer
from jounce.testing.groups import given_values
from jounce.testing.parts import tree_of
from jounce.testing.sandbox import DT, Sandbox, with_stock
from jounce.testing.service_indices import free_crank
from jounce.testing.trees import Parts, components_in

C = TypeVar("C", bound=Component)

# What every step needs: the broad phase's pairs, and the parts' places in the solver.
_ADDING_TO_SOLVER = (stock.admit_body, stock.free_wheel)
_ALWAYS: tuple[System, ...] = (
    stock.check_footprints,
    stock.survey_footprints,
    stock.clear_solver,
    stock.wake_islands,
    stock.gather_solids,
    *_ADDING_TO_SOLVER,
    stock.build_islands,
    stock.solve_rows,
)
_MOVING = (Body, Wheel, Engine)


class Rig:
    """A test rig: sets parts up as `set_up` does, runs chosen systems, and measures the forces.

    The parts become views on the rig's rows, as they would in a world. Nothing moves unless a
    system that moves it is run, such as `move_body`.
    """

    def __init__(
        self,
        *parts: Parts,
        systems: Iterable[System] = (),
        dt: float = DT,
        gravity: float = EARTH,
    ) -> None:
        if not 0 < dt <= 1:
            raise ValueError(f"`dt` is the seconds in a step, above 0 and at most 1; not {dt}")
        self.events: list[Event] = []
        """The events of the last `run`, in order."""
        self._sandbox = Sandbox(with_stock(systems), parse_gravity(gravity), dt)
        self._store, self._context = self._sandbox.store, self._sandbox.context
        self._solver = self._context.services[Solver] = Dynamometer()
        self._clock = self._context.service(Clock)
        self._context.service(Ground).may_sleep = True  # If `sleep_islands` is run.
        self._parts: list[Component] = []
        self._held: list[Component] = []
        self._loads: dict[Component, Any] = {}
        self._scratch: dict[tuple[Component, Field], tuple[Any, Any]] = {}
        self.add(*parts)

    def add(self, *parts: Parts) -> int:
        """Add another entity, such as a `Plane`, an obstacle or a trailer. Returns its number."""
        tree = tree_of(parts)
        added = components_in([tree])
        self._sandbox.add(tree, {part: given_values(part) for part in added})
        self._parts += added
        self._store.dirty.add(tree.entity)
        self._refresh()
        for body in (part for part in added if isinstance(part, Body)):
            self._mount(body)
        return tree.entity

    def get(self, kind: type[C]) -> C:
        """The first component of a type, such as the `Body` that a `Chassis` has brought."""
        for part in self._parts:
            if isinstance(part, kind):
                return part
        raise KeyError(f"the rig has no {kind.__name__}")

    def hold(self, *parts: Body | Wheel | Engine) -> None:
        """Keep these parts at their present speeds, as a dynamometer would; with none, all."""
        self._held += map(self._moving, parts or self._all(*_MOVING))

    def run(self, *systems: System, steps: int = 1) -> None:
        """Take steps with these systems, and solve the rows that they write.

        Stock ones run in the pipeline's order. Your own runs before the next stock one of its phase
        that is listed after it, or else last in its phase.
        """
        self._refresh()
        for system in systems:
            self._check(system)
        ranks: dict[object, float] = {system: rank for rank, system in enumerate(PIPELINE)}
        for at, own in enumerate(systems):
            after = (s for s in systems[at:] if s in PIPELINE and phase_of(s) is phase_of(own))
            ranks.setdefault(own, next((PIPELINE.index(s) - 0.5 for s in after), len(PIPELINE)))
        order = sorted(
            dict.fromkeys((*_ALWAYS, *systems)),
            key=lambda each: (phase_of(each), ranks[each]),
        )
        self.events = []
        for term in (term for each in systems for term in query_of(each).terms):
            if term.role == "service":
                self._context.service(term.type).catch_up()
        for _ in range(steps):
            self._step(order)

    @overload
    def force(self, part: Body) -> Vec3: ...
    @overload
    def force(self, part: Wheel) -> float: ...
    def force(self, part: Body | Wheel) -> Any:
        """The force that rows and `body.push` put on a part in the last step, in N.

        Gravity is left out. A body's force is in world axes, and a wheel's is up its strut. The
        ground's lift acts on the wheel, and reaches the body by the spring.
        """
        return self._load_on(part)[0]

    @overload
    def torque(self, part: Body) -> Vec3: ...
    @overload
    def torque(self, part: Wheel | Engine) -> float: ...
    def torque(self, part: Body | Wheel | Engine) -> Any:
        """The torque on a part in the last step, in N·m.

        It is about a body's centre of mass, a wheel's axle or an engine's crank.
        """
        return self._load_on(part)[1]

    def _refresh(self) -> None:
        """Run set-up if anything has changed, and index the scenery afresh."""
        if self._store.dirty:
            self._sandbox.set_up()
        if self._sandbox.error:
            raise self._sandbox.error
        ground = self._context.service(Ground)
        for part in self._all(Collider, Heightfield, Road):
            ground.index(part)

    def _mount(self, body: Body) -> None:
        """Put a nested body at its `Mount` on the body above, unless it was given a pose."""
        mount = self._store.table(Mount)[body.entity]
        above = self._store.table(Body).get(mount.parent_body)
        if above is not None and (body.position, body.orientation) == (ZERO, UPRIGHT):
            turned = above.orientation * mount.rest_attitude
            put(body, above.point(mount.rest_offset), turned, None)

    def _check(self, system: System) -> None:
        if phase_of(system) is Phase.SETUP:
            raise TypeError(f"`{system.__name__}` is a set-up system; hand it to Rig(systems=...)")
        if missing := query_of(system).required - self._store.filled:
            names = " and ".join(sorted(kind.__name__ for kind in missing))
            raise Refused(f"`{system.__name__}` has nothing to run on; give the rig a {names}")

    def _step(self, order: list[System]) -> None:
        before, clock = self._reset_scratch(), self._clock
        try:
            for system in order:
                if system in _ADDING_TO_SOLVER:
                    self._add_to_solver(system)
                elif system is stock.solve_rows:
                    self._solve()
                else:
                    self._context.run(query_of(system))
                if system is stock.free_wheel:
                    for engine in self._all(Engine):
                        free_crank(engine, self._solver)
                    self._apply_holds()
        finally:
            self._scratch = {key: (value, key[1].peek(key[0])) for key, value in before.items()}
            event_bus = self._context.event_bus
            events = (each.copy() for found in event_bus.lists.values() for each in found)
            wanted = (each for each in events if not isinstance(each, PairsStale))
            self.events += sorted(wanted, key=lambda each: each.sequence)
            event_bus.collect()
        clock.steps += 1
        clock.time = clock.steps * clock.dt

    def _reset_scratch(self) -> dict[tuple[Component, Field], Any]:
        """Put back the scratch values that the test gave, for a step to start from.

        Returns them.
        """
        for (part, field), (before, after) in self._scratch.items():
            if field.peek(part) == after or not field.declared.doc:
                field.store(part, before)
        given = {
            (part, field): field.peek(part)
            for part in self._parts
            for field in part.fields.values()
            if field.role is FieldRole.SCRATCH
        }
        for body in self._all(Body):  # A push since the last step acts in this one alone.
            body.force, body.torque = body.force + body.next_force, body.torque + body.next_torque
            body.next_force = body.next_torque = ZERO
        return given

    def _add_to_solver(self, system: System) -> None:
        """Run a system that adds parts to the solver.

        A held part enters with a step of no time, so that gravity and forces add nothing.
        """
        query, dt = query_of(system), self._clock.dt
        for part in self._all(query.primary or Body):
            self._clock.dt = 0.0 if part in self._held else dt
            try:
                self._context.run(query, [part.entity])
            finally:
                self._clock.dt = dt

    def _apply_holds(self) -> None:
        for part in self._held:
            self._solver.hold(part)

    def _solve(self) -> None:
        self._apply_holds()  # `turn_crank` adds the crank anew.
        self._solver.find_rigid_rows()
        self._context.run(query_of(stock.solve_rows))
        if self._solver.is_overloaded():
            raise Refused("a rigid row needs an infinite force to move held parts; hold fewer")
        self._loads = self._solver.loads(self._all(*_MOVING), self._clock.dt)

    def _load_on(self, part: Component) -> Any:
        if self._moving(part) not in self._loads:
            raise Refused("no force has been measured yet; call `run` first")
        return self._loads[part]

    def _moving(self, part: Component) -> Component:
        if part not in self._all(*_MOVING):
            name = getattr(part, "__name__", type(part).__name__)
            raise ValueError(f"expected a body, a wheel or an engine of this rig, not that {name}")
        return part

    def _all(self, *kinds: type[Component]) -> list[Any]:
        return [part for part in self._parts if isinstance(part, kinds)]
