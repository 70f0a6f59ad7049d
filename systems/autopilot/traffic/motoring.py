"""Drives along lanes, or straight, to a destination, after a target, or at random."""

import math

from jounce.components import (
    Autopilot,
    Body,
    Chassis,
    Dice,
    Hitch,
    Motorist,
    Mount,
    TrafficLight,
)
from jounce.components.lanes import Lanes
from jounce.components.traffic import TrafficRequest
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.query import Clock
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY, READINGS
from jounce.engine.ecs.system import Children, Emit, Lookup, Phase, by_speed_alone, system
from jounce.engine.geometry.lanes.locating import LaneSpot
from jounce.engine.math import UP, ZERO, Vec3, clamp
from jounce.engine.physics.ground import Ground
from jounce.systems.autopilot.traffic import following, junctions, lights, surroundings, ways
from jounce.systems.autopilot.traffic.surroundings import Surroundings

REACTION_TIME = 0.1  # s between two looks round.
_LOOKS_A_PLAN = 10
_LOST = 35.0  # m from its place on its way, at which it looks for another lane.
_CLOSE = 15.0  # m from a target, within which it leaves the lanes.
_PATIENCE = 10.0  # s, after which traffic tries another turning, or is put back on the road.


@by_speed_alone
@system(Phase.PLACE)
def forget_lane(motorist: Motorist, body: Body) -> None:
    """Make a motorist that has been placed find its lane afresh."""
    motorist.lanes, motorist.astray, motorist.waited, motorist.wanted = 0, 0.0, 0.0, 0.0
    motorist.asks = motorist.holds = motorist.granted = motorist.is_direct = False
    motorist.pace, motorist.moves, motorist.run_up = body.forward_speed(), 0, 0.0


@system(Phase.INPUT)
def retire_motorist(motorist: Motorist, pilot: Autopilot | None = None) -> None:
    """Make a motorist whose `Autopilot` has been detached give up its lane and its junction."""
    if pilot is None:
        motorist.lanes, motorist.waited = 0, 0.0
        motorist.asks = motorist.holds = motorist.keeps_rules = False


@system(Phase.INPUT)
def request_motorist(
    pilot: Autopilot, requests: Emit[TrafficRequest], motorist: Motorist | None = None
) -> None:
    """Ask for a `Motorist` for an autopilot that has been given a destination or a target."""
    if motorist is None:
        pilot.is_guided = pilot.keeps_lane = pilot.arrived = pilot.unreachable = False
        if pilot.target != NOBODY or len(pilot.destination) > 0:
            requests.append(TrafficRequest(subject=pilot.entity))


@system(Phase.INPUT)
def sense_trailer(
    motorist: Motorist,
    body: Body,
    own: Children[Hitch],
    mounts: Lookup[Mount],
    bodies: Lookup[Body],
) -> None:
    """Tell a motorist how long it is with its trailer, and how far back that one's axle is."""
    motorist.trailer, motorist.trail, motorist.tail = NOBODY, 0.0, body.stance.x
    motorist.half_width = body.stance.y
    for hitch in own:
        if not hitch.towed and hitch.partner != NOBODY and hitch.partner in mounts:
            tongue = mounts[hitch.partner]
            trailer = bodies[tongue.body]
            motorist.trailer = trailer.assembly()
            motorist.trail = abs(tongue.offset.x) + 0.4 * trailer.stance.x
            motorist.tail = abs(mounts[hitch.entity].offset.x) + abs(tongue.offset.x)
            motorist.tail += trailer.stance.x
    # Its own rear axle trails too, and off-tracking goes with the sum of the squares.
    motorist.trail = math.sqrt(motorist.trail**2 + body.stance.x**2)


@system(Phase.INPUT)
def choose_way(
    motorist: Motorist,
    pilot: Autopilot,
    body: Body,
    chassis: Chassis,
    dice: Dice,
    lanes: Lanes,
    mounts: Lookup[Mount],
    bodies: Lookup[Body],
    dt: float,
) -> None:
    """Choose a motorist's lanes: the shortest route to its target or destination, or any.

    With no lane near it or near its goal, and close to a target, it heads straight there.
    """
    if pilot.target != NOBODY and pilot.target not in mounts:
        pilot.target = NOBODY
    has_goal = pilot.target != NOBODY or len(pilot.destination) > 0
    motorist.holds, motorist.timer = motorist.granted, motorist.timer - dt
    motorist.has_looked = motorist.timer <= 0.0
    if motorist.checksum != lanes.checksum:
        motorist.lanes = 0
    if motorist.has_looked:  # They are staggered, so that no step has them all.
        motorist.timer = REACTION_TIME * (1.0 if motorist.looks else dice.roll())
        motorist.looks += 1
    if not pilot.is_guided:
        motorist.pace = body.forward_speed()
    goal = _goal_of(pilot, mounts, bodies) if has_goal else ZERO
    is_new = pilot.target == NOBODY and goal != motorist.goal
    is_lost = has_goal and motorist.lanes == 0 and not (motorist.is_direct or pilot.unreachable)
    motorist.goal = goal
    if is_new or not has_goal or pilot.target != NOBODY:
        pilot.arrived, motorist.is_direct = False, motorist.is_direct and pilot.target != NOBODY
    is_due = is_new or is_lost or (motorist.has_looked and motorist.looks % _LOOKS_A_PLAN == 1)
    if pilot.flies:
        motorist.lanes, motorist.is_direct = 0, has_goal
    elif has_goal and is_due and not pilot.arrived:
        _plan(motorist, pilot, body, dice, lanes, is_new)
    elif (motorist.least > 0.0 and pilot.arrived) or (motorist.wanders and not has_goal):
        if motorist.has_looked:
            _wander(motorist, body, dice, lanes, is_due)
    elif not (has_goal or motorist.wanders):
        motorist.lanes = 0
    pilot.is_guided = has_goal or motorist.lanes > 0 or motorist.traffic != NOBODY
    pilot.unreachable = has_goal and not (motorist.lanes > 0 or motorist.is_direct or pilot.arrived)
    pilot.keeps_lane = pilot.is_guided and pilot.target == NOBODY and not motorist.is_direct
    motorist.keeps_rules = pilot.keeps_lane and motorist.lanes > 0 and not pilot.arrived
    is_erratic = chassis.driven_from != NOBODY or motorist.astray > 2.0 or motorist.moves > 0
    if is_erratic or not motorist.keeps_rules:
        motorist.keeps_rules = motorist.asks = motorist.holds = False


def _goal_of(pilot: Autopilot, mounts: Lookup[Mount], bodies: Lookup[Body]) -> Vec3:
    if pilot.target != NOBODY:
        mount = mounts[pilot.target]
        return bodies[mount.body].point(mount.offset) if mount.body in bodies else mount.offset
    place = pilot.destination
    return Vec3(place[0], place[1], place[2] if len(place) > 2 else ways.NO_HEIGHT)


def _level(a: Vec3, b: Vec3) -> Vec3:
    """From one point to another, seen from above."""
    return Vec3(b.x - a.x, b.y - a.y, 0.0)


def _plan(
    motorist: Motorist, pilot: Autopilot, body: Body, dice: Dice, lanes: Lanes, is_new: bool
) -> None:
    is_chasing, away = pilot.target != NOBODY, _level(body.position, motorist.goal).length()
    if is_chasing:
        motorist.is_direct = away < _CLOSE * pilot.proportion
    elif (
        (is_new or motorist.lanes == 0)
        and away < body.stance.x
        and body.velocity.length() < math.sqrt(pilot.proportion)
    ):
        height = abs(motorist.goal.z - body.position.z)
        pilot.arrived = motorist.goal.z == ways.NO_HEIGHT or height < 2.0 * body.stance.x
    if motorist.is_direct or pilot.arrived:
        motorist.lanes = 0
        return
    is_ending = motorist.lanes > 0 and 0.0 <= motorist.finish < motorist.along + ways.OFF_ROAD
    if is_ending and not is_new:
        end = ways.point_at(lanes.network, motorist, motorist.finish).position
        motorist.is_direct = _level(end, motorist.goal).length() > ways.OFF_ROAD
        if not is_chasing:
            return
    if motorist.lanes > 0:
        ways.drop_passed(lanes.network, motorist)
        motorist.holds = motorist.holds and not is_new
        if motorist.holds or (motorist.moves > 0 and not is_new):
            return
    is_cut_off = False
    for side in range(2):  # If no route leads to the goal's lane, it stops across the street.
        if motorist.lanes > 0 and ways.plan(lanes, motorist, body, dice, ZERO, side == 1):
            return
        for sign in range(1, -2, -2):  # At the last, it turns round.
            facing = body.orientation.forward() * float(sign)
            if ways.plan(lanes, motorist, body, dice, facing, side == 1):
                return
            is_cut_off |= _has_lane(lanes.search.starts) and _has_lane(lanes.search.ends)
    motorist.lanes, motorist.is_direct = 0, is_chasing or not is_cut_off


def _has_lane(spots: Buffer[LaneSpot]) -> bool:
    found = False
    for spot in spots:
        found = found or spot.lane >= 0
    return found


def _wander(motorist: Motorist, body: Body, dice: Dice, lanes: Lanes, is_due: bool) -> None:
    network = lanes.network
    if motorist.lanes == 0:
        ways.join(lanes, motorist, body, body.orientation.forward())
    if motorist.lanes > 0:
        ways.drop_passed(network, motorist)
        is_blocked = motorist.queued > _PATIENCE and not (motorist.asks or motorist.holds)
        if is_blocked and is_due and motorist.along < motorist.entry:
            ways.drop_ahead(network, motorist)
        ways.extend(network, motorist, dice, True)
        motorist.finish, motorist.wish = -1.0, ways.side_that_goes_on(network, motorist)


@system(Phase.INPUT)
def watch_road(
    motorist: Motorist,
    pilot: Autopilot,
    body: Body,
    lanes: Lanes,
    ground: Ground,
    motorists: Lookup[Motorist],
    signals: Lookup[TrafficLight],
    seen: Surroundings,
    clock: Clock,
    gravity: float = EARTH,
) -> None:
    """Choose a motorist's acceleration by the IDM, and its lane by MOBIL, ten times a second.

    a = a₀·(1 − (v / v₀)⁴ − (s* / s)²), where the gap s is to whatever calls for the hardest
    braking: a body on its course, a light, a junction that it must wait at, or its way's end.
    """
    if not motorist.has_looked or motorist.lanes == 0 or motorist.is_direct:
        return
    network, speed = lanes.network, max(body.forward_speed(), 0.0)
    allowed = surroundings.trace_course(network, motorist, pilot, speed, rated(gravity), seen)
    left = ways.length_of(network, motorist) - motorist.along - body.stance.x
    if motorist.finish >= 0.0:
        if not ways.is_steep(ways.point_at(network, motorist, motorist.finish)):
            left = motorist.finish - motorist.along
    elif motorist.lanes == READINGS:
        left = max(left, motorist.gap)
    surroundings.gather(motorist, body, ground, motorists, seen)
    # All look to the same side at once, so that two do not make for the same lane.
    side = 1 if int(clock.time / (_LOOKS_A_PLAN * REACTION_TIME)) % 2 else -1
    is_clear = not motorist.holds and not 0.0 < motorist.entry - motorist.along < 15.0 + 2.0 * speed
    is_free = is_clear and left > 60.0 + 4.0 * speed and motorist.looks % _LOOKS_A_PLAN == 0
    may_change = (is_free or motorist.wish == side) and abs(motorist.aside) < 0.5 * body.stance.y
    if (
        motorist.run_up > 0.0 or speed < 0.8 * motorist.least
    ):  # Or it would climb a bank too slowly.
        may_change = may_change and _level(body.position, motorist.goal).length() < 40.0
    if may_change and following.change_lane(network, motorist, body, side, seen):
        motorist.looks, motorist.timer = 0, 0.0  # It plans afresh in the next step.
        return
    if pilot.target != NOBODY:
        motorist.pace = allowed
        return
    braking = following.braking_for_others(motorist, body, speed, seen)
    if left < ways.SIGHT - 2.0 * body.radius:
        braking = max(braking, following.stopping(motorist, speed, left))
    if motorist.keeps_rules:
        light = lights.distance_to_light(motorist, body, signals, seen)
        braking = max(braking, following.stopping(motorist, speed, light - 0.4 * motorist.gap))
        waiting = junctions.approach(network, motorist, body, light, seen, REACTION_TIME)
        braking = max(braking, waiting)
    free = motorist.acceleration * (1.0 - (min(speed / allowed, 1.0) ** 2) ** 2)
    free = max(free, motorist.least - speed)
    slowing = max(2.0 * (allowed - speed), -0.6 * pilot.braking)
    motorist.wanted = max(min(free - braking, slowing), -1.5 * pilot.braking)


@system(Phase.INPUT)
def keep_lane(
    motorist: Motorist,
    pilot: Autopilot,
    body: Body,
    lanes: Lanes,
    mounts: Lookup[Mount],
    bodies: Lookup[Body],
    requests: Emit[TrafficRequest],
    dt: float,
) -> None:
    """Give a motorist's autopilot its aim and its wanted speed, and say when it has arrived.

    Traffic that has come to a dead end, or has long been overturned or off the road, asks to be
    placed elsewhere.
    """
    if not pilot.is_guided:
        return
    speed, size = body.forward_speed(), pilot.proportion
    pace, is_at_end, pilot.up, pilot.load = math.sqrt(size), False, UP, 1.0
    motorist.waited = motorist.waited + dt if abs(speed) < 0.3 * pace else 0.0
    ahead = (1.1 * pilot.wheelbase + 0.38 * pace * abs(speed)) * (1.0 if pilot.lock else 1.8)
    if motorist.is_direct:
        _head_straight(motorist, pilot, body, ahead, mounts, bodies)
    elif motorist.lanes == 0:
        pilot.aim, pilot.wanted_speed = body.position + body.orientation.forward() * ahead, 0.0
    else:
        network = lanes.network
        here = ways.point_at(network, motorist, motorist.along)
        away = body.position - here.position
        gone = 0.5 * away.dot(here.forward)
        motorist.along, motorist.aside = motorist.along + gone, away.dot(here.left)
        pilot.progress += gone
        pilot.up = here.forward.cross(here.left).unit()
        pilot.load = 1.0 + 2.0 * abs(here.left.z)  # A bank holds it in the bend as more grip would.
        there = ways.point_at(network, motorist, motorist.along + ahead)
        pilot.aim = ways.course_at(network, motorist, there, ahead, abs(speed))
        pilot.beyond, pilot.aside = pilot.aim + there.forward * (3.0 * ahead), motorist.aside
        if pilot.target != NOBODY:
            lane = network.lanes[here.lane]
            right = _room(lane.right, lane.opposite, lane.left_hand)
            pilot.room = Vec3(right, _room(lane.left, lane.opposite, not lane.left_hand), 0.0)
            distance = _level(body.position, motorist.goal).length()
            closing = _closing_speed(pilot, body, distance, mounts, bodies)
            pilot.wanted_speed = min(motorist.pace, closing)
        else:
            pilot.wanted_speed = _speed_for(motorist, max(speed, 0.0), pace, dt)
            is_slow = abs(speed) < pace or ways.is_steep(here)
            if 0.0 <= motorist.finish < motorist.along + size and is_slow:
                pilot.arrived |= (
                    _level(here.position, motorist.goal).length() < ways.OFF_ROAD + size
                )
        if motorist.has_looked and motorist.traffic != NOBODY and motorist.finish < 0.0:
            left = ways.length_of(network, motorist) - motorist.along
            is_at_end = left < 3.0 * body.stance.x and motorist.wish == 0
        if away.length() > _LOST * size or abs(gone) > 5.0 * size + abs(speed) * dt:
            motorist.lanes, motorist.asks, motorist.holds = 0, False, False
    if pilot.arrived and pilot.target == NOBODY and (motorist.least == 0.0 or motorist.lanes == 0):
        pilot.wanted_speed = max(speed - 1.5 * pace, 0.0)
    is_off = motorist.lanes == 0 or abs(motorist.aside) > 5.0 * size
    is_stuck = pilot.stuck != 0.0 and abs(speed) < 2.0 * pace
    is_overturned = motorist.waited > 0.0 and body.orientation.up().z < 0.3
    is_astray = motorist.traffic != NOBODY and (is_off or is_stuck or is_overturned)
    motorist.astray = motorist.astray + dt if is_astray else max(motorist.astray - dt, 0.0)
    is_due = motorist.has_looked and motorist.looks % _LOOKS_A_PLAN == 0
    if is_due and (is_at_end or motorist.astray > 2.0 * _PATIENCE):
        requests.append(TrafficRequest(subject=motorist.entity))


def _room(beside: int, opposite: int, faces_oncoming: bool) -> float:
    """How far a chase may swerve to one side: into a lane, if there is one."""
    return 3.2 if beside >= 0 or (faces_oncoming and opposite >= 0) else 0.5


def _speed_for(motorist: Motorist, speed: float, pace: float, dt: float) -> float:
    """The speed to ask of the pedals for the wanted acceleration: its integral, and a lead."""
    wanted = motorist.wanted
    if speed < 0.6 * pace and wanted < 0.15 * motorist.acceleration:
        motorist.pace = 0.0
        return 0.0
    low, high = speed - 2.0 * pace, speed + 2.0 * pace
    if wanted < -0.5:
        high = speed + 0.3 * pace
    elif wanted > 0.5:
        low = speed - 0.3 * pace
    motorist.pace = clamp(motorist.pace + wanted * dt, low, high)
    return max(motorist.pace + (0.3 * wanted - 0.45) * pace, 0.01)


def _closing_speed(
    pilot: Autopilot, body: Body, distance: float, mounts: Lookup[Mount], bodies: Lookup[Body]
) -> float:
    """The speed from which it can slow to its goal's own on reaching it: v² = u² + 2·b·gap."""
    onward = 0.0
    if pilot.target != NOBODY:
        distance -= 1.5 * body.stance.x
        if mounts[pilot.target].body in bodies:
            other = bodies[mounts[pilot.target].body]
            onward = max(other.velocity.dot((other.position - body.position).unit()), 0.0)
            distance -= other.stance.x
    slowing = pilot.daring * pilot.grip * pilot.braking
    return min(math.sqrt(max(onward * onward + slowing * distance, 0.0)), pilot.speed)


def _head_straight(
    motorist: Motorist,
    pilot: Autopilot,
    body: Body,
    ahead: float,
    mounts: Lookup[Mount],
    bodies: Lookup[Body],
) -> None:
    """Aim at the goal; for a target that moves, at where it will be in up to a second."""
    away, size = _level(body.position, motorist.goal), pilot.proportion
    distance = away.length()
    if pilot.target != NOBODY and mounts[pilot.target].body in bodies:
        lead = min(distance / max(body.velocity.length(), 1.0), math.sqrt(size))
        away += bodies[mounts[pilot.target].body].velocity.across(UP) * lead
    # A far aim makes for a wide turn, which a trailer can follow without folding.
    ahead = max(1.5 * ahead, 3.0 * motorist.trail)
    way, forward = away.unit(), body.orientation.forward().across(UP).unit()
    if motorist.trailer != NOBODY and way.dot(forward) < 0.8:
        most = clamp(0.4 * min(ahead, 3.0 * pilot.wheelbase) / motorist.trail, 0.1, 0.6)
        side = math.copysign(most, forward.cross(way).z)
        way = forward * math.sqrt(1.0 - most * most) + UP.cross(forward) * side
    pilot.aim = body.position + way * min(ahead, max(distance, size))
    pilot.beyond = body.position + way * clamp(distance, size, 45.0 * size)
    pilot.room, pilot.aside = Vec3(2.0 * ahead, 2.0 * ahead, 0.0), 0.0
    pilot.wanted_speed = _closing_speed(pilot, body, distance, mounts, bodies)
    if pilot.target == NOBODY and distance < size + 0.3 * motorist.trail:
        pilot.arrived = True
