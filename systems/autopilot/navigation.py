"""Chooses the point to head for, and the speed that the bends allow."""

import functools
import math

import numpy as np

from jounce.components import Autopilot, Body, Chassis, Dice, Motorist, Road
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.system import Lookup, Phase, by_speed_alone, system
from jounce.engine.elementary import acos, cos, sin
from jounce.engine.errors import ContentError
from jounce.engine.geometry import centre_line as routes
from jounce.engine.geometry.centre_line import Route
from jounce.engine.math import UP, Vec3, clamp
from jounce.systems.autopilot import raised

# For a full-size vehicle:
SIGHT_DISTANCE = 45.0  # m
LOST_DISTANCE = 25.0  # m from its place on the route, at which it looks for a nearer one.
CORNER_LENGTH = 12.0  # m, over which it rounds a sharp corner.
ROAMING_SPEED = 14.0  # m/s
ROAMING_RANGE = 90.0  # m
_NO_ROUTE = routes.Route()


@system(Phase.SETUP)
def plan_route(
    pilot: Autopilot, chassis: Chassis, body: Body, motorist: Motorist | None = None
) -> None:
    """Build an autopilot's route through its waypoints, if any, and derive its highest speed.

    It extends the body's `reach` to as far as the autopilot looks for obstacles.
    """
    pilot.suggest(speed=chassis.top_speed)
    pilot.proportion = chassis.proportion
    if not (motorist and motorist.wanders):  # That one looks for itself.
        body.reach = max(body.reach, body.radius + SIGHT_DISTANCE * pilot.proportion)
    before = Autopilot.fields["route"].peek(pilot)
    route: routes.Route | None = _NO_ROUTE
    if pilot.given("waypoints"):
        width = float(f"{4 * body.radius:.2g}")  # So that a slight tuning keeps the route.
        route = _route(pilot.waypoints.table().tobytes(), pilot.loop, width, pilot.proportion)
    if route is None:
        problem = f"the route is longer than the limit of {routes.LONGEST / 1000:g} km"
        raise ContentError(problem, pilot, "waypoints")
    pilot.route = route
    # Whatever else is tuned, it keeps its place along the same waypoints.
    old, new = (each.segments.array["start"] for each in (before, route))
    if before is not route and not np.array_equal(old, new):
        pilot.segment = -1


@functools.lru_cache(maxsize=32)  # Set-up runs again whenever any part is tuned.
def _route(points: bytes, loop: bool, width: float, scale: float) -> routes.Route | None:
    """The route through rows of x, y and two widths; None if it would be too long."""
    table = np.frombuffer(points).reshape(-1, 4).copy()
    if routes.length_of(table) > routes.LONGEST:
        return None
    table[:, 2:] = np.where(table[:, 2:] > 0, table[:, 2:], width)
    return routes.through(table, loop, smooth=False, scale=scale)


@by_speed_alone
@system(Phase.PLACE)
def forget_place(pilot: Autopilot) -> None:
    """Make an autopilot that has been placed find its route afresh, and forget being stuck."""
    pilot.segment, pilot.goal_time, pilot.stuck, pilot.swerve = -1, 0.0, 0.0, 0.0
    pilot.strain = pilot.circling = 0.0


@system(Phase.INPUT)
def find_way(
    pilot: Autopilot, body: Body, dice: Dice, roads: Lookup[Road], dt: float, gravity: float = EARTH
) -> None:
    """Choose an autopilot's aim and wanted speed: along its waypoints or a road, or roaming.

    The aim is a look-ahead distance along the route. A bend allows v² = a / curvature, and before
    it v² may be more by 2 × deceleration × distance.
    """
    if pilot.is_guided:
        return
    pilot.up, pilot.load = UP, 1.0
    if pilot.flies:
        return
    if len(pilot.route.segments) > 0:
        _follow(pilot, body, pilot.route, gravity)
        return
    if not pilot.roam and (pilot.segment < 0 or pilot.road not in roads):
        _choose_road(pilot, body, roads)
    if not pilot.roam and pilot.road in roads:
        _follow(pilot, body, roads[pilot.road].route, gravity)
    else:
        _roam(pilot, body, dice, dt)


def _choose_road(pilot: Autopilot, body: Body, roads: Lookup[Road]) -> None:
    least, pilot.segment = 1e30, -1
    for road in roads.values():
        beyond = road.route.grid.distance_to(body.position.x, body.position.y)
        if road.follow and beyond <= max(least, 0.0):
            segment = road.route.segments[road.route.nearest(body.position, -1)]
            distance = raised.distance_to(segment, body)
            if distance < least or (distance == least and road.entity < pilot.road):
                least, pilot.road = distance, road.entity


def _look_ahead(pilot: Autopilot, body: Body) -> float:
    """The distance to the aim. What steers no wheel answers more slowly, and so looks further."""
    lead = 0.38 * math.sqrt(pilot.proportion)
    return (1.6 * pilot.wheelbase + lead * body.velocity.length()) * (1.0 if pilot.lock else 1.8)


def _current_segment(pilot: Autopilot, body: Body, index: int) -> int:
    """The segment that an autopilot is on. It goes on only from one whose end it has come to."""
    route, near = pilot.route, 0.6 * _look_ahead(pilot, body)
    first = route.segments[0]
    away = (
        (body.position - first.start - UP.cross(first.direction) * pilot.lane).across(UP).length()
    )
    if pilot.segment < 0:
        pilot.joining = away > first.left + near
    pilot.joining = pilot.joining and away > near
    for _ in range(0 if pilot.joining else 8):
        segment, following = route.segments[index], route.step(index, 1)
        from_end = (body.position - segment.start - segment.direction * segment.length).across(UP)
        past = from_end.dot(segment.direction) > 0.0 and from_end.length() < segment.left + near
        if following == index or not (past or from_end.length() < near):
            break
        index = following
    return index


def _follow(pilot: Autopilot, body: Body, route: Route, gravity: float) -> None:
    known = 0 <= pilot.segment < len(route.segments)
    if len(pilot.route.segments) > 0:
        index = _current_segment(pilot, body, pilot.segment if known else 0)
    else:
        pilot.joining = False
        index = route.nearest(body.position, pilot.segment if known else -1)
        if raised.distance_to(route.segments[index], body) > LOST_DISTANCE * pilot.proportion:
            index = route.nearest(body.position, -1)
    here = route.segments[index]
    into = clamp((body.position - here.start).dot(here.direction), 0.0, here.length)
    if known:
        pilot.progress += route.gain(pilot.along, here.distance + into)
    pilot.segment, pilot.along = index, here.distance + into
    pilot.aside = here.direction.cross(body.position - here.start).dot(here.up()) - pilot.lane

    # Braking at b, it may now go at v² = (the bend's own v²) + 2·b·distance.
    share = pilot.daring * pilot.grip
    sideways, slowing = share * pilot.cornering, 2.0 * 0.8 * share * pilot.braking
    ahead = max(_look_ahead(pilot, body) - here.offset(body.position).length() / 2, pilot.wheelbase)
    squared, aimed, in_sight, sight = pilot.speed**2, False, True, SIGHT_DISTANCE * pilot.proportion
    away = here.offset(body.position)
    if pilot.joining or away.length() > 2.0 * ahead:  # It has a corner to take, onto the route.
        corner = acos(clamp(-away.unit().dot(here.direction), -1.0, 1.0))
        bend = sideways * CORNER_LENGTH * pilot.proportion / max(corner, 1e-6)
        squared = min(squared, bend + slowing * max(away.length() - 2.0 * ahead, 0.0))
    distance = max(-(body.position - here.start).dot(here.direction), -into)
    if pilot.joining:
        distance = (here.start - body.position).across(UP).length()
    while distance < max(squared / slowing, sight) or not aimed:
        segment, following = route.segments[index], route.step(index, 1)
        bend = sideways / max(abs(segment.curvature), 1e-6)
        if len(route.rows) > 0:
            bend = raised.squared_speed(segment, sideways, gravity)
        squared = min(squared, bend + slowing * max(distance - ahead / 2, 0.0))
        if not aimed and (distance + segment.length >= ahead or following == index):
            point = segment.start + segment.direction * clamp(ahead - distance, 0.0, ahead)
            pilot.aim, aimed = point + UP.cross(segment.direction) * pilot.lane, True
            margin = 1.4 * body.stance.y
            pilot.room = Vec3(
                segment.right + pilot.lane - margin, segment.left - pilot.lane - margin, 0.0
            )
        if distance <= ahead or (in_sight and distance < sight):
            pilot.beyond = segment.start + segment.direction * segment.length
            pilot.beyond += UP.cross(segment.direction) * pilot.lane
            in_sight = segment.direction.dot(here.direction) > 0.8  # Not round a corner.
        distance += segment.length
        if following == index:  # The end of the road.
            end = segment.start + segment.direction * segment.length
            left = max(distance, (end - body.position).across(UP).length() - pilot.wheelbase)
            squared = min(squared, slowing * max(left - pilot.proportion, 0.0))
            break
        index = following
    if pilot.joining:
        pilot.aim = here.start + UP.cross(here.direction) * pilot.lane
    if len(route.rows) > 0:
        raised.steer_on_surface(pilot, body, route, ahead, gravity)
    pilot.wanted_speed = math.sqrt(squared)


def _roam(pilot: Autopilot, body: Body, dice: Dice, dt: float) -> None:
    pilot.goal_time -= dt
    ahead, size = _look_ahead(pilot, body), pilot.proportion
    reach, speed = ROAMING_RANGE * size, ROAMING_SPEED * math.sqrt(size)
    if pilot.goal_time <= 0.0 or (pilot.goal - body.position).across(UP).length() < 2.0 * ahead:
        heading = body.orientation.heading() + (dice.roll() - 0.5) * (
            math.tau if pilot.stuck < 0.0 else 3.5
        )
        pilot.goal = body.position + Vec3(cos(heading), sin(heading), 0.0) * reach
        pilot.goal_time = 2.0 * reach / speed
    pilot.aim = body.position + (pilot.goal - body.position).across(UP).unit() * ahead
    pilot.beyond = pilot.aim + (pilot.aim - body.position).unit() * max(
        SIGHT_DISTANCE * size - ahead, size
    )
    pilot.wanted_speed = min(pilot.speed, speed)
    pilot.room = Vec3(2.0 * ahead, 2.0 * ahead, 0.0)
