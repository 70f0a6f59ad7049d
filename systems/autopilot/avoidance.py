"""Swerves round what is in the way, and slows for what cannot be passed."""

import math

from jounce.components import Autopilot, Body, Buoyancy
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.ecs.system import Phase, system
from jounce.engine.geometry.primitives import aabb_half_extents, clip_to_box, signed_distance_to_box
from jounce.engine.math import FORWARD, LEFT, UP, ZERO, Quat, Vec3, clamp, toward
from jounce.engine.physics.ground import Ground

CANDIDATE_LINES = 7  # Lines across the road.
NEGLIGIBLE_MASS = 0.01  # What weighs less than this share of the vehicle is not worth a swerve.
# Speeds and times are a full-size vehicle's, and go with the root of its proportion.
CREEP_SPEED = 1.5  # m/s. It never plans to stop, so that being blocked shows as being stuck.
SIDE_CLEARANCE = 1.6  # Between two centres, over the distance at which they would touch.
HEADWAY = 0.5  # s
PREDICTION_TIME = 1.0  # s, for which it expects others to keep their course.
YIELD_SPEED = 0.8  # Of the other's speed.
ONES = Vec3(1.0, 1.0, 1.0)


class Obstacle(Record):
    """A collider, as one vehicle sees it."""

    center: Vec3  # From the vehicle, in the world's axes.
    attitude: Quat
    half: Vec3
    grown: Vec3  # By the vehicle's own size.
    radius: float  # Of a ball round that.
    speed_away: float  # m/s, along the vehicle's way.


class ObstacleList(Service):
    """The obstacles of the vehicle at hand, worked out once for all the lines that it tries."""

    obstacles: Buffer[Obstacle] = derived()
    has_deck: bool = derived()  # It floats, so what is on top of it is cargo.


@system(Phase.INPUT)
def avoid_obstacles(
    pilot: Autopilot,
    body: Body,
    ground: Ground,
    lookout: ObstacleList,
    dt: float,
    buoyancy: Buoyancy | None = None,
) -> None:
    """Move an autopilot's aim aside, and lower its wanted speed, for what is in the way.

    If its own line is blocked, it tries seven across the road and takes the fastest. A line allows
    v² = the obstacle's own v² + 2 × deceleration × gap.
    """
    if pilot.keeps_lane or (pilot.is_guided and pilot.wanted_speed == 0.0):
        return
    toward_aim = (pilot.aim - body.position).across(UP)
    left = pilot.up.cross((pilot.aim - body.position).across(pilot.up).unit())
    lookout.has_deck = buoyancy is not None
    _gather_obstacles(pilot, body, ground, lookout, toward_aim)
    best, choice, allowed, pace = -1e30, 0.0, pilot.wanted_speed, math.sqrt(pilot.proportion)
    for index in range(CANDIDATE_LINES + 1 if len(ground.found) > 0 else 0):
        swerve = 0.0  # Its own line comes first, and if that is clear, no other need be tried.
        if index > 0:
            room = pilot.room.x + pilot.room.y
            swerve = -pilot.room.x + room * (index - 1) / (CANDIDATE_LINES - 1)
        speed = _safe_speed(pilot, body, lookout, toward_aim, left * swerve)
        score = speed - 0.05 / pace * (abs(swerve) + 2.0 * abs(swerve - pilot.swerve))
        if score > best:
            best, choice = score, swerve
        if index == 0 and speed >= pilot.wanted_speed:
            break
    choice = _beside_others(pilot, body, ground, lookout, choice)
    rate = max(pilot.room.x + pilot.room.y, pilot.proportion) / pace
    pilot.swerve = toward(pilot.swerve, choice, rate * dt)
    if len(ground.found) > 0:
        allowed = _safe_speed(pilot, body, lookout, toward_aim, left * pilot.swerve)
        allowed = min(allowed, _give_way(body, ground, lookout, pace))
    pilot.aim += left * pilot.swerve
    pilot.wanted_speed = min(pilot.wanted_speed, max(allowed, CREEP_SPEED * pace))


def _beside_others(
    pilot: Autopilot, body: Body, ground: Ground, lookout: ObstacleList, swerve: float
) -> float:
    """The nearest line to the one wanted that leaves room for those alongside."""
    least, most = -max(pilot.room.x, 0.0), max(pilot.room.y, 0.0)
    low, high = least, most
    for neighbor in ground.neighbors(body):
        other = ground.bodies[neighbor]
        if _is_negligible(other, body) or _is_cargo(other, body, lookout):
            continue
        there, widths = (
            body.orientation.unrotate(other.position - body.position),
            body.stance + other.stance,
        )
        if (
            abs(there.x) < 1.3 * widths.x
            and abs(there.y) > 0.5 * widths.y
            and abs(there.z) < widths.z
        ):
            if there.y > 0.0:
                high = min(high, pilot.aside + there.y - SIDE_CLEARANCE * widths.y)
            else:
                low = max(low, pilot.aside + there.y + SIDE_CLEARANCE * widths.y)
    return clamp(clamp(swerve, low, high) if low <= high else (low + high) / 2, least, most)


def _is_negligible(other: Body, body: Body) -> bool:
    is_solid = other.first_collider != NOBODY and not other.carried
    is_own = other.assembly() == body.assembly()
    return is_own or not is_solid or other.mass < NEGLIGIBLE_MASS * body.mass


def _is_cargo(other: Body, body: Body, lookout: ObstacleList) -> bool:
    if not lookout.has_deck:
        return False
    there = body.orientation.unrotate(other.position - body.origin())
    return abs(there.x) < body.stance.x and abs(there.y) < body.stance.y and there.z > 0.0


def _give_way(body: Body, ground: Ground, lookout: ObstacleList, pace: float) -> float:
    """The speed at which to drop back, behind a vehicle alongside that is about to be touched."""
    speed = 1e9
    for neighbor in ground.neighbors(body):
        other = ground.bodies[neighbor]
        if _is_negligible(other, body) or _is_cargo(other, body, lookout):
            continue
        apart, along = other.position - body.position, other.velocity.dot(body.velocity.unit())
        if along < CREEP_SPEED * pace or apart.dot(body.velocity + other.velocity) <= 0.0:
            continue
        turn = body.orientation
        room = body.stance + aabb_half_extents(turn.inverse() * other.orientation, other.stance)
        closing = turn.unrotate(other.velocity - body.velocity)
        span = PREDICTION_TIME * pace
        enter, leave = clip_to_box(0.0, span, turn.unrotate(apart), closing, room * 1.15)
        if enter <= leave:
            speed = min(speed, YIELD_SPEED * along)
    return speed


def _gather_obstacles(
    pilot: Autopilot, body: Body, ground: Ground, lookout: ObstacleList, toward_aim: Vec3
) -> None:
    """List the obstacles near any line that an autopilot might take."""
    lookout.obstacles.clear()
    ahead, beyond = toward_aim.unit(), (pilot.beyond - pilot.aim).across(UP)
    length, onward, further = toward_aim.length(), beyond.unit(), beyond.length()
    widest = max(abs(pilot.room.x), abs(pilot.room.y), abs(pilot.swerve))
    width, height = 1.35 * body.stance.y, 0.3 * body.stance.z
    ground.find_statics(body.position, body.position, ONES * body.reach)
    for neighbor in ground.neighbors(body):
        near = ground.bodies[neighbor]
        is_other = near.assembly() != body.assembly() and near.assembly() != pilot.target
        if near.first_collider != NOBODY and is_other:
            ground.found.append(near.first_collider)
    for entity in ground.found:
        collider = ground.colliders[entity]
        if collider.trigger or collider.is_mesh:
            continue
        speed_away = 0.0
        if collider.body != NOBODY:
            other = ground.bodies[collider.body]
            if other.carried or (other.mass < NEGLIGIBLE_MASS * body.mass and not other.kinematic):
                continue
            if _is_cargo(other, body, lookout):
                continue
            speed_away = max(other.velocity.dot(ahead), 0.0)
        center, attitude = ground.pose(collider)
        there = center - body.position
        radius = collider.half.length() + 2.0 * collider.rounding
        radius += math.sqrt(3.0) * max(width, height)
        if _passes(there, ahead, length, radius + widest) or _passes(
            there - toward_aim, onward, further, radius + widest
        ):
            x, y = attitude.unrotate(FORWARD), attitude.unrotate(LEFT)
            level = x.times(x) + y.times(y)
            grown = collider.half + ONES * collider.rounding + level * width
            obstacle = Obstacle(
                center=there, attitude=attitude, radius=radius, speed_away=speed_away
            )
            obstacle.half, obstacle.grown = collider.half, grown + (ONES - level) * height
            lookout.obstacles.append(obstacle)


def _safe_speed(
    pilot: Autopilot, body: Body, lookout: ObstacleList, toward_aim: Vec3, aside: Vec3
) -> float:
    """The speed that the obstacles allow on one line: to the aim, moved aside, and then beyond."""
    slowing = 2.0 * 0.8 * pilot.daring * pilot.grip * pilot.braking
    first, second = toward_aim + aside, (pilot.beyond - pilot.aim).across(UP)
    ahead, length, onward, further = first.unit(), first.length(), second.unit(), second.length()
    pace = math.sqrt(pilot.proportion)
    rise = UP * (body.velocity.unit().z if body.velocity.length() > CREEP_SPEED * pace else 0.0)
    speed = pilot.wanted_speed
    for each in lookout.obstacles:
        gap = 1e9
        if _passes(each.center, ahead, length, each.radius):
            gap = _clear_distance(each, ZERO, ahead + rise, length)
        if gap >= length and _passes(each.center - first, onward, further, each.radius):
            gap = length + _clear_distance(each, first + rise * length, onward + rise, further)
        if gap < body.reach - body.radius:
            spare = gap - 1.3 * body.stance.x - HEADWAY * pace * each.speed_away
            speed = min(speed, math.sqrt(max(each.speed_away**2 + slowing * spare, 0.0)))
    return speed


def _passes(point: Vec3, way: Vec3, length: float, radius: float) -> bool:
    """Whether a level line from the origin comes so near a point, seen from above."""
    off = point - way * clamp(point.dot(way), 0.0, length)
    return off.x * off.x + off.y * off.y <= radius * radius


def _clear_distance(obstacle: Obstacle, start: Vec3, way: Vec3, length: float) -> float:
    """How far something as wide as the vehicle gets before the obstacle; 1e9 if it misses."""
    attitude, half = obstacle.attitude, obstacle.grown
    origin, heading = attitude.unrotate(start - obstacle.center), attitude.unrotate(way)
    enter, leave = clip_to_box(0.0, length, origin, heading, half)
    if enter > leave:
        return 1e9
    outward = signed_distance_to_box(
        origin + heading * enter, half if enter > 0.0 else obstacle.half
    )[1]
    # A slope can be driven up, and what it is already leaving is no longer in the way.
    passable = attitude.rotate(outward).z > 0.7 or outward.dot(heading) > -0.05
    return 1e9 if passable else clamp(enter, 0.0, length)
