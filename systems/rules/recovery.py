"""Keeps racing autopilots on their course, and puts racers back on it."""

from __future__ import annotations

import math

from jounce.components import (
    Autopilot,
    Body,
    Chassis,
    Checkpoint,
    CheckpointShape,
    Course,
    Health,
    Racer,
    Road,
)
from jounce.components.combat import Respawned
from jounce.components.rules.racer import Stranded, WaypointRequest
from jounce.engine.ecs.system import Emit, Lookup, Phase, system
from jounce.engine.math import UP, Vec3
from jounce.engine.runtime.world import BaseWorld, commands_of, spawner_of
from jounce.systems.free_space import find_free_pose

Place = tuple[tuple[float, float] | tuple[float, float, float], float]
"""A position and a heading."""

HEADWAY = 10.0  # m that a full-size autopilot must gain
HEADWAY_TIME = 10.0  # in so many seconds, or count as stranded.
LANES = 0.0, 0.6, -0.6  # In which a racer may be put back on a road.
LEAD = 6.0  # m for which a full-size autopilot drives straight, before and after a gate.
RUN_OUT = 40.0  # m that a full-size autopilot drives on past an open course's last checkpoint.


@system(Phase.INPUT)
def follow_course(
    racer: Racer,
    pilot: Autopilot,
    body: Body,
    roads: Lookup[Road],
    requests: Emit[WaypointRequest],
) -> None:
    """Have a racing autopilot follow its course's road, or else ask for the course's waypoints."""
    if racer.course not in roads:
        if not racer.is_guided and racer.checkpoint != 0:
            racer.is_guided = True
            requests.append(WaypointRequest(vehicle=racer.entity))
    elif len(pilot.route.segments) == 0 and pilot.road != racer.course:  # Another was nearer.
        route = roads[racer.course].route
        pilot.road, pilot.segment = racer.course, route.nearest(body.position, -1)
        pilot.along = route.segments[pilot.segment].distance


@system(Phase.REACT)
def spot_stranded(
    racer: Racer, pilot: Autopilot, stranded: Emit[Stranded], chassis: Chassis | None = None
) -> None:
    """Emit `Stranded` for a racing autopilot that has gained less than 10 m in 10 s.

    An aircraft is never stranded, since it may take longer than that to turn.
    """
    goal = racer.headway_progress + HEADWAY * (
        1.0 if chassis is None else min(chassis.proportion, 1.0)
    )
    if racer.clock <= 0.0 or racer.progress > goal or pilot.flies:
        racer.headway_progress, racer.headway_time = racer.progress, racer.clock
    elif racer.clock > racer.headway_time + HEADWAY_TIME:
        racer.headway_progress, racer.headway_time = racer.progress, racer.clock
        stranded.append(Stranded(vehicle=racer.entity))


def give_waypoints(world: BaseWorld, request: WaypointRequest) -> None:
    """Make a racer's checkpoints, from its next one on, the waypoints of its autopilot."""
    if not (world.has(request.vehicle, Racer) and world.has(request.vehicle, Autopilot)):
        return
    racer, pilot = world.get(request.vehicle, Racer), world.get(request.vehicle, Autopilot)
    ahead: dict[int, Checkpoint] = {}
    entity = racer.checkpoint
    while entity not in ahead and world.has(entity, Checkpoint):
        ahead[entity] = last = world.get(entity, Checkpoint)
        entity = last.next
    if not ahead:
        return
    closed, points = world.get(last.course, Course).closed, []
    for each in ahead.values():  # It comes square to each, or it would cut the corner and miss.
        lead = each.facing * (LEAD * pilot.proportion * (each.shape != CheckpointShape.ZONE))
        points += [each.center - lead, each.center + lead]
    if not closed:
        points.append(last.center + last.facing * (RUN_OUT * pilot.proportion))
    flat = [point[:2] for point in points]
    if len(set(flat)) > 1:
        pilot.waypoints, pilot.loop = flat, closed  # type: ignore[assignment]


def recover_racer(world: BaseWorld, event: Stranded | Respawned) -> None:
    """Put an event's vehicle back on its course, if it is in a race."""
    recover(world, event.vehicle)


def recover(world: BaseWorld, vehicle: int) -> None:
    """Put a racer back at the last place that counted, or else near that. A wreck stays."""
    commands_of(world).submit(vehicle, lambda _: _recover(world, vehicle))


def road_place(road: Road, progress: float, lane: float, lift: float = 0.0) -> Place:
    """The place at a progress along a road. `lane` runs from −1, the right edge, to 1, the left.

    Only on a raised road does the position have a height, which is `lift` above the road's.
    """
    route = road.route
    along = progress % route.length if route.closed else min(max(progress, 0.0), route.length)
    here = route.segment_at(along)
    aside = here.up().cross(here.direction) * (lane * (here.left if lane > 0 else here.right))
    x, y, z = here.point_at(along) + aside
    return (x, y, z + lift) if road.raised else (x, y), heading_of(here.direction)


def heading_of(direction: Vec3) -> float:
    """The angle of a direction, anticlockwise from +X."""
    return math.atan2(direction.y, direction.x)


def _recover(world: BaseWorld, vehicle: int) -> None:
    is_wreck = world.has(vehicle, Health) and world.get(vehicle, Health).wrecked
    if is_wreck or not world.has(vehicle, Racer):
        return
    racer, length = world.get(vehicle, Racer), 2 * world.get(vehicle, Body).whole_radius()
    if world.has(racer.course, Road):
        road = world.get(racer.course, Road)
        found = (
            road_place(road, racer.progress - back * length, lane, length / 4)
            for back in range(8)
            for lane in LANES
        )
        places = [(at if len(at) == 3 else (*at, racer.height), way) for at, way in found]
    elif racer.restart_speed > 0.0:  # It flies on from the ring.
        point, way = _restart(world, racer, length)
        world.place(vehicle, point, heading_of(way), way * racer.restart_speed)
        places = []
    else:
        point, way = _restart(world, racer, length)
        places = [(point, heading_of(way))]
    if places:
        if (pose := find_free_pose(world, vehicle, places)) is None:
            return  # With no ground to stand on, it stays where it is.
        spawner_of(world).put(vehicle, *pose)
    racer.cut = racer.missed = racer.is_guided = False
    racer.detour, racer.segment = 0.0, -1


def _restart(world: BaseWorld, racer: Racer, length: float) -> tuple[Vec3, Vec3]:
    """Where a racer goes on from, among checkpoints, and in which level direction.

    That is just before a gate that it has missed; or else its last checkpoint, facing the next.
    """
    point, way = racer.restart, racer.restart_facing
    if world.has(racer.checkpoint, Checkpoint):
        ahead = world.get(racer.checkpoint, Checkpoint)
        if racer.missed and ahead.shape == CheckpointShape.GATE:
            x, y, _ = ahead.center - ahead.facing * (1.5 * length)
            return Vec3(x, y, racer.height), ahead.facing
        if racer.passed and (ahead.center - point).across(UP).length() > length:
            way = ahead.center - point
    return point, way.across(UP).unit()
