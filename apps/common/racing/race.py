"""`Race`: the calls that enter vehicles in a race. All its state is in components."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence

from jounce.apps.common.racing.grid import grid_slots
from jounce.apps.common.racing.trail import Trail
from jounce.components import (
    Autopilot,
    Body,
    Bodywork,
    Course,
    Ghost,
    Health,
    Mount,
    Racer,
    Road,
)
from jounce.components.rules.course import lap_length
from jounce.components.rules.ghost import AWAY
from jounce.engine.assets.blueprints.blueprint import coordinates
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.errors import Refused
from jounce.engine.math import UP
from jounce.engine.runtime.world import Point
from jounce.systems.rules import ghosts, recovery
from jounce.world import World

SLOTS = 100  # On the grid, for those who join late.


class Race:
    """Enters vehicles in a race on one course.

    `course` is the entity, or the name, of a `Course` or a `Road`. Or it is a list of points, at
    which checkpoints of this `shape` and `radius` are made, on a course that may be `closed`.
    Without one, it is the level's longest circuit, or else its longest closed road, or else its
    only `Course`. What cannot be raced on raises `Refused`.

    `laps` is the course's unless it is given. With `wall_penalty`, hitting a wall costs time.
    """

    def __init__(
        self,
        world: World,
        course: int | str | Sequence[Point] | None = None,
        laps: int | None = None,
        *,
        wall_penalty: bool = False,
        shape: str = "gate",
        radius: float = 8.0,
        closed: bool | None = None,
    ) -> None:
        if laps is not None and (laps < 1 or laps != int(laps)):
            raise ValueError(f"`laps` must be a whole number from 1, not {laps}")
        self._world, self._wall_penalty, self._owns_course = world, wall_penalty, False
        if course is None:
            self._course = _usual_course(world)
        elif isinstance(course, str):
            self._course = world.find(course)
        elif isinstance(course, int | numbers.Integral):
            self._course = int(course)
        else:
            closed = (laps or 1) > 1 if closed is None else closed
            _check_laps(laps, closed)
            self._course = _spawn_course(world, course, closed, shape, radius)
            self._owns_course = True

        if world.has(self.course, Course):
            own = world.get(self.course, Course)
            closed, usual = own.closed, own.laps
        elif world.has(self.course, Road):
            closed = world.get(self.course, Road).closed
            usual = 3 if closed else 1
        else:
            raise Refused(f"`{course}` has no `Course` or `Road` to race on")
        _check_laps(laps, closed)
        self._laps = int(laps or usual)

    @property
    def course(self) -> int:
        """The course's entity."""
        return self._course

    @property
    def laps(self) -> int:
        """The laps that each vehicle is entered for."""
        return self._laps

    @property
    def length(self) -> float:
        """The length of one lap, in metres."""
        if self._world.has(self.course, Road):
            return lap_length(self._world.get(self.course, Road).route)
        return self._world.get(self.course, Course).length

    def line_up(self, vehicles: Mapping[int, str] | Iterable[int], countdown: float = 3.0) -> None:
        """Put vehicles on the grid, from pole position back, and start the countdown.

        A dict gives each its name. Those that were racing start afresh.
        """
        world = self._world
        names = vehicles if isinstance(vehicles, Mapping) else dict.fromkeys(vehicles, "")
        _check_countdown(countdown)
        largest = max((world.get(each, Body).whole_radius() for each in names), default=0.0)
        slots = grid_slots(world, self.course, len(names), largest)
        if slots and slots[0].progress > 0.0 and slots[0].progress >= self.length:
            raise Refused(f"the road is too short for a grid of {len(names)}")
        for number, vehicle in enumerate(names):  # So that none is set down on another's roof.
            world.place(vehicle, (0.0, 0.0, -100.0 * (number + 1)))
        for (vehicle, name), slot in zip(names.items(), slots, strict=True):
            # Another part of a raised road may pass overhead.
            if len(slot.place[0]) == 3:
                world.place_clear(vehicle, slot.place)
            else:
                world.place(vehicle, *slot.place)
            self._enter(vehicle, name, slot.progress, -countdown)

    def enter(self, vehicle: int, name: str = "", countdown: float = 3.0) -> Racer:
        """Enter a vehicle from where it is, and start its countdown. Returns its `Racer`.

        With a countdown of 0, it has a flying start. On a closed road, it has yet to cross the
        start line, unless it is less than a twentieth of a lap beyond that.
        """
        _check_countdown(countdown)
        progress, point = 0.0, self._world.get(vehicle, Body).origin()
        if self._world.has(self.course, Road):
            route = self._world.get(self.course, Road).route
            here = route.segments[route.nearest(point)]
            progress = here.distance + (point - here.start).dot(here.direction)
            progress -= route.length * (route.closed and progress > route.length / 20)
        return self._enter(vehicle, name, progress, -countdown)

    def join_late(self, vehicle: int, name: str = "") -> Racer:
        """Enter a vehicle in a race under way, from a free slot on the grid. Returns its `Racer`.

        Its clock is the same as the others'.
        """
        world, body = self._world, self._world.get(vehicle, Body)
        clock = max((each.clock for each in self.standings()), default=0.0)
        is_open = world.has(self.course, Road) and not world.get(self.course, Road).closed
        slots = grid_slots(world, self.course, 4 if is_open else SLOTS, body.radius)
        world.place_clear(vehicle, *(slot.place for slot in slots))
        taken = min(slots, key=lambda slot: math.dist(slot.place[0][:2], body.origin()[:2]))
        return self._enter(vehicle, name, taken.progress, clock)

    def recover(self, vehicle: int) -> None:
        """Put a racer back where its progress last counted, or at its last checkpoint.

        One that has missed a gate goes just before that. It stands still, unless its last
        checkpoint was a ring, which it leaves as fast as it passed it. A wreck is left alone until
        it respawns, and is then put back by itself.
        """
        recovery.recover(self._world, vehicle)

    def leave(self, vehicle: int) -> None:
        """Take a vehicle out of its race, if it is in one, and despawn its ghosts."""
        self._withdraw(vehicle)
        self._despawn_ghosts(lambda each: each.racer == vehicle)

    def end(self) -> None:
        """Take every racer out. A course that was made from points is despawned."""
        for vehicle in [each.entity for each in self.standings()]:
            self.leave(vehicle)
        if self._owns_course and self._world.has(self.course, Course):
            self._world.despawn(self.course)

    def standings(self) -> list[Racer]:
        """The racers in order: those who have finished by time, then the rest by progress."""
        return standings(self._world, self.course)

    def add_ghost(
        self, vehicle: int, source: Source, trail: Trail | None = None, improves: bool = True
    ) -> int:
        """Spawn a ghost that drives a trail in each of a vehicle's laps. Returns its entity.

        It looks like `source`. While it `improves`, it records the vehicle, and a quicker lap
        becomes its trail. Until it has one, it is out of sight. It replaces the vehicle's last
        ghost that improves; or if it does not itself, any other such with the same trail.
        """
        world = self._world
        ghost = Ghost(racer=vehicle, trail=trail.numbers if trail else (), improves=improves)
        world.get(vehicle, Body)
        entity = world.spawn(source, AWAY)
        if not world.has(entity, Body):
            world.despawn(entity)
            raise Refused("a ghost needs a `Body`; give it a vehicle's file")
        self._despawn_ghosts(
            lambda each: (
                (each.racer, each.improves) == (vehicle, ghost.improves)
                and (improves or tuple(each.trail) == tuple(ghost.trail))
            )
        )
        for kind in (each for each in (Health, Autopilot) if world.has(entity, each)):
            world.detach(entity, kind)
        style = world.get(entity, Bodywork).copy() if world.has(entity, Bodywork) else Bodywork()
        style.color, style.opacity = "#bfe6ff", 0.35  # type: ignore[assignment]
        for component in style, ghost:
            world.attach(entity, component)
        for body in world.parts(entity, Body):
            body.carried = body.asleep = True
        return entity

    def trail_of(self, ghost: int) -> Trail:
        """The lap that a ghost drives."""
        return Trail(self._world.get(ghost, Ghost).trail)

    def _despawn_ghosts(self, is_picked: Callable[[Ghost], bool]) -> None:
        for ghost in [each.entity for each in self._world.all(Ghost) if is_picked(each)]:
            self._world.despawn(ghost)
            ghosts.forget_lap(self._world, ghost)

    def _enter(self, vehicle: int, name: str, progress: float, clock: float) -> Racer:
        world, body = self._world, self._world.get(vehicle, Body)
        self._withdraw(vehicle)
        name = name or world.get(vehicle, Mount).title
        racer = Racer(name=name, laps=self.laps, wall_penalty=self._wall_penalty)
        racer.course, racer.clock = self.course, clock  # type: ignore[assignment]
        racer.progress, racer.lap_began, racer.height = progress, max(clock, 0.0), body.position.z
        racer.restart, racer.restart_facing = body.position, body.orientation.forward().across(UP)
        if world.has(self.course, Course):
            racer.checkpoint = world.get(self.course, Course).first
        racer.headway_progress, racer.headway_time = -1e9, clock
        racer.place = len(self.standings()) + 1
        world.attach(vehicle, racer)
        return racer

    def _withdraw(self, vehicle: int) -> None:
        """Take away a vehicle's `Racer`, and the waypoints that its autopilot had for that."""
        world = self._world
        if not world.has(vehicle, Racer):
            return
        if world.get(vehicle, Racer).is_guided and world.has(vehicle, Autopilot):
            pilot = world.get(vehicle, Autopilot)
            kept = {each.name for each in pilot.params() if pilot.given(each.name)}
            kept -= {"waypoints", "loop"}
            world.attach(vehicle, Autopilot(**{name: getattr(pilot, name) for name in kept}))
        world.detach(vehicle, Racer)


def standings(world: World, course: int) -> list[Racer]:
    """The racers on a course, from the leader back."""
    return sorted((each for each in world.all(Racer) if each.course == course), key=Racer.rank)


def _usual_course(world: World) -> int:
    if loops := [road for road in world.all(Road) if road.follow and road.route.closed]:
        return max(loops, key=lambda road: (road.circuit, road.route.length)).entity
    if len(courses := world.all(Course)) == 1:
        return courses[0].entity
    if courses:
        names = ", ".join(f"`{world.get(each.entity, Mount).name}`" for each in courses)
        raise Refused(f"this level has several courses; name one of {names}")
    raise Refused("a race needs a level with a `Course` or a closed `Road`, such as `circuit`")


def _spawn_course(
    world: World, points: Sequence[Point], closed: bool, shape: str, radius: float
) -> int:
    parts = [{"jounce:Checkpoint": {"shape": shape, "radius": radius}}]  # Not a plugin's.
    children = {
        f"checkpoint_{number}": {"position": [*coordinates(point), 0.0][:3], "components": parts}
        for number, point in enumerate(points, 1)
    }
    course = {"components": [{"jounce:Course": {"closed": closed}}], "children": children}
    return world.spawn(course, (0.0, 0.0, 0.0))


def _check_laps(laps: int | None, closed: bool) -> None:
    if (laps or 1) > 1 and not closed:
        raise Refused("only a closed course can have more than one lap")


def _check_countdown(countdown: float) -> None:
    if not 0 <= countdown < math.inf:
        raise ValueError(f"`countdown` is in seconds, from 0; not {countdown}")
