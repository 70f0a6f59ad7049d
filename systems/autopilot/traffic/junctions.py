"""Takes turns at junctions. A motorist asks for its crossing, and enters only once it holds it.

It is granted if it meets no crossing that is held, nor one that is asked for with a higher rank.
"""

import math

from jounce.components import Body, Motorist
from jounce.components.lanes import Lanes
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.geometry.lanes.network import LaneNetwork, SignalKind
from jounce.engine.math import UP, ZERO, Vec3, clamp
from jounce.systems.autopilot.traffic import following, ways
from jounce.systems.autopilot.traffic.surroundings import UNSEEN, CoursePoint, Surroundings

# A rank is in seconds: those that a motorist has queued, so that none waits for ever, and these.
_PRIORITY_RANK = 15.0
_TURNING_RANK = -8.0  # Across the oncoming traffic.
_SLIGHT_RANK = 4.0  # For no more than this, what is held is not given up.
_LONGEST = 60.0  # m, beyond which a crossing takes in no further junction.
_SAMPLES = 8
_ACCEPTED_GAP = 4.0  # s, ahead of a vehicle that keeps no rules.


def find_crossing(network: LaneNetwork, motorist: Motorist, body: Body) -> float:
    """Set `entry`, `exit` and `rank` for the next junction. Returns where to wait for it.

    Junctions with no room to wait between them count as one.
    """
    room = body.stance.x + motorist.tail + motorist.gap
    begins, entry, leaves, line, priority, turn = 0.0, 0.0, -math.inf, -math.inf, 0, 0.0
    is_stop = False
    for index in range(motorist.lanes):
        lane = network.lanes[int(motorist.itinerary[index])]
        if lane.junction >= 0:
            is_apart = begins > leaves + (room if leaves < entry + _LONGEST else 0.0)
            if is_apart and leaves > motorist.along:
                break
            if is_apart:
                entry, priority, turn = begins, lane.priority, 0.0
            leaves = begins + lane.length
            turn += -lane.turn if lane.left_hand else lane.turn
        elif lane.signal >= 0 and leaves <= motorist.along:
            signal = network.signals[lane.signal]
            line, is_stop = begins + signal.distance, signal.kind == SignalKind.STOP
        begins += lane.length
    if leaves <= motorist.along:
        entry = leaves = 0.0
    if entry > motorist.exit or leaves == 0.0:  # It is not the one that was granted.
        motorist.holds, motorist.has_stopped, motorist.queued = False, False, 0.0
    motorist.entry, motorist.exit = entry, leaves
    motorist.rank = _PRIORITY_RANK * priority + motorist.queued + _TURNING_RANK * (turn > 0.6)
    has_line = entry - 15.0 < line <= entry
    motorist.has_stopped = motorist.has_stopped or not (is_stop and has_line)
    return (line if has_line else entry) - 0.25 * motorist.gap


def approach(
    network: LaneNetwork,
    motorist: Motorist,
    body: Body,
    light: float,
    seen: Surroundings,
    dt: float,
) -> float:
    """Ask for the next crossing if it could be used, or give it up. Returns the braking for it.

    `light` is the distance to a light at which it is stopping.
    """
    line, speed = find_crossing(network, motorist, body), max(body.forward_speed(), 0.0)
    motorist.asks = motorist.may_yield = False
    if motorist.exit <= motorist.along:
        return 0.0
    left = line - motorist.along - body.stance.x
    if motorist.along > motorist.entry:
        motorist.holds = True
        return 0.0
    motorist.has_stopped = motorist.has_stopped or (speed < 0.3 and left < 2.0 * motorist.gap)
    is_near = left < 4.0 * motorist.gap + speed * (2.0 + speed / (2.0 * motorist.deceleration))
    is_first = light > motorist.entry - motorist.along and _is_first(motorist, body, seen)
    motorist.queued = motorist.queued + dt * (speed < 2.0) if is_first and is_near else 0.0
    if (is_near or motorist.holds) and is_first and motorist.has_stopped:
        motorist.asks = _has_room(motorist, body, seen) and not _is_cut(
            network, motorist, body, seen
        )
    can_stop = speed * speed < 3.0 * motorist.deceleration * (left + 0.5 * motorist.gap)
    if not motorist.asks and (can_stop or speed < 0.3 or not is_first):
        motorist.holds = False
    motorist.may_yield = motorist.holds and can_stop and speed > 2.0
    is_far = not is_near and motorist.has_stopped
    return 0.0 if motorist.holds or is_far else following.stopping(motorist, speed, left)


def _is_first(motorist: Motorist, body: Body, seen: Surroundings) -> bool:
    """Whether all that are between it and the junction will go through."""
    before = motorist.entry - motorist.along - body.stance.x
    for each in seen.footprints:
        if each.gap < before and not (each.is_granted if each.is_motorist else each.speed > 3.0):
            return False
    return True


def _has_room(motorist: Motorist, body: Body, seen: Surroundings) -> bool:
    """Whether it could clear the junction, were all ahead of it to brake gently and close up."""
    needed = motorist.exit - motorist.along + motorist.tail + 0.5 * motorist.gap
    for each in seen.footprints:
        if each.gap < UNSEEN:
            rest = each.gap + each.speed * max(each.speed, 0.0) / 1.5
            for other in seen.footprints:
                if other.gap < each.gap:
                    rest -= 2.0 * other.half.x + motorist.gap
            if rest < needed and (each.speed < 2.0 or each.gap > needed - 2.0 * motorist.tail):
                return False
    return True


def _is_cut(network: LaneNetwork, motorist: Motorist, body: Body, seen: Surroundings) -> bool:
    """Whether something that keeps no rules, as the player, is about to cross its way."""
    _sample(network, motorist, seen.mine)
    for each in seen.footprints:
        if each.is_motorist or each.gap < UNSEEN or each.velocity.length() < 1.0:
            continue
        forward, away = body.orientation.forward(), each.center - body.position
        if away.dot(forward) < 0.0 and each.velocity.unit().dot(forward) > 0.8:
            continue  # It follows.
        end = each.center + each.velocity * _ACCEPTED_GAP
        for point in seen.mine:
            if _apart(point.position, each.center, end) < 1.6 * body.stance.y + each.half.y:
                return True
    return False


def _sample(network: LaneNetwork, motorist: Motorist, points: Buffer[CoursePoint]) -> None:
    """List points along what is left of a crossing."""
    points.clear()
    first = max(motorist.entry, motorist.along)
    for index in range(_SAMPLES + 1):
        along = first + (motorist.exit - first) * index / _SAMPLES
        points.append(CoursePoint(position=ways.point_at(network, motorist, along).position))


def _apart(point: Vec3, start: Vec3, end: Vec3) -> float:
    """The distance from a point to a segment."""
    way = end - start
    share = clamp((point - start).dot(way) / max(way.dot(way), 1e-9), 0.0, 1.0)
    return (point - start - way * share).length()


def _come_within(one: Buffer[CoursePoint], other: Buffer[CoursePoint], distance: float) -> bool:
    """Whether two lines of points cross, or the points of the first come so near the second."""
    for index in range(_SAMPLES + 1):
        point, last = one[index].position, one[max(index - 1, 0)].position
        for segment in range(_SAMPLES):
            a, b = other[segment].position, other[segment + 1].position
            if _apart(point, a, b) < distance:
                return True
            splits = (b - a).cross(point - a).z * (b - a).cross(last - a).z < 0.0
            is_split = (point - last).cross(a - last).z * (point - last).cross(b - last).z < 0.0
            if splits and is_split and abs(point.z - a.z) < 2.0 * distance:
                return True
    return False


@system(Phase.INPUT)
def give_way(
    motorist: Motorist,
    body: Body,
    lanes: Lanes,
    motorists: Lookup[Motorist],
    bodies: Lookup[Body],
    seen: Surroundings,
) -> None:
    """Grant a motorist its way through a junction, unless that meets another's which comes first.

    A way that is held comes first, unless its holder can still stop; then the major road; then what
    goes straight on; and all gain by waiting.
    """
    motorist.granted, motorist.shift = motorist.holds, ZERO
    motorist.is_in_lane = motorist.keeps_rules
    if motorist.keeps_rules and abs(motorist.aside) > body.stance.y and not motorist.holds:
        motorist.shift = UP.cross(body.orientation.forward()) * -motorist.aside
    if not (motorist.asks and motorist.has_looked) or (motorist.holds and not motorist.may_yield):
        return
    network = lanes.network
    _sample(network, motorist, seen.mine)
    source = ways.point_at(network, motorist, motorist.entry - 0.01).position
    for other in motorists.values():
        outranks = other.rank > motorist.rank or (
            other.rank == motorist.rank and other.entity < motorist.entity
        )
        if motorist.holds:
            outranks = other.rank > motorist.rank + _SLIGHT_RANK
        if not ((other.holds and not motorist.holds) or (other.asks and outranks)):
            continue
        its = bodies[other.entity]
        reach = motorist.exit - motorist.along + other.exit - other.along + 4.0 * body.radius
        if (its.position - body.position).length() > reach:
            continue
        if (ways.point_at(network, other, other.entry - 0.01).position - source).length() < 0.5:
            continue  # One follows the other.
        _sample(network, other, seen.theirs)
        distance = 1.5 * (body.stance.y + its.stance.y)
        distance += 0.3 * max(
            motorist.trail + other.trail - 2.0 * distance, 0.0
        )  # Long ones swing.
        if _come_within(seen.mine, seen.theirs, distance) or _come_within(
            seen.theirs, seen.mine, distance
        ):
            motorist.granted = False
            return
    motorist.granted = True
