"""A motorist's way: the consecutive lanes that it means to take, and places along them."""

import math
from typing import NamedTuple

from jounce.components import Body, Dice, Motorist
from jounce.components.lanes import REACH, Lanes
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import READINGS
from jounce.engine.geometry.lanes import locating, routing
from jounce.engine.geometry.lanes.locating import LaneSpot
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.math import ZERO, Vec3, clamp

SIGHT = 250.0  # m, the furthest that it looks along its way.
NO_HEIGHT = 1e9  # The z of a goal that means the highest lane there.
OFF_ROAD = 8.0  # m. A goal that is further from its route's end is then driven to straight.
STEEP = 0.45  # The sine of a bank.
_HISTORY = 20.0  # m of way that it keeps behind it, for its trailer.
# The share of a trailer's off-tracking that it makes up for by running wide; and toward the kerb.
_SWING, _KERB_SWING = 0.9, 0.45
_KERB_MARGIN = 0.2  # Of its half width: what it leaves to its lane's edge, as its nose swings out.


class WayPoint(NamedTuple):
    """The centre of a lane, at some distance along a way."""

    position: Vec3
    forward: Vec3
    left: Vec3
    lane: int
    distance: float  # Along that lane.
    curvature: float
    speed_limit: float
    width: float


def point_at(network: LaneNetwork, motorist: Motorist, along: float) -> WayPoint:
    """The point so far along a way. Beyond either end, the way goes straight on."""
    index = 0
    while (
        index < motorist.lanes - 1 and along > network.lanes[int(motorist.itinerary[index])].length
    ):
        along -= network.lanes[int(motorist.itinerary[index])].length
        index += 1
    lane = int(motorist.itinerary[index])
    segment = network.segment_at(lane, along)
    a, b = network.points[segment], network.points[segment + 1]
    within = clamp(along, a.distance, b.distance)
    share = (within - a.distance) / (b.distance - a.distance)
    forward = a.forward + (b.forward - a.forward) * share
    position = a.position + (b.position - a.position) * share + forward * (along - within)
    left = a.left + (b.left - a.left) * share
    return WayPoint(position, forward, left, lane, within, a.curvature, a.speed_limit, a.width)


def course_at(
    network: LaneNetwork, motorist: Motorist, point: WayPoint, ahead: float, speed: float
) -> Vec3:
    """Where it means to be at a point so far ahead: on its way back to the centre line.

    A trailer's axle would keep to the centre line c if the coupling were at c(s − L) + L·c′(s − L).
    """
    slope = 3.5 / max(2.5 * speed, 7.0)
    aside = math.copysign(max(abs(motorist.aside) - slope * ahead, 0.0), motorist.aside)
    course = point.position + point.left * aside
    axle = point_at(network, motorist, motorist.along + ahead - motorist.trail)
    swing = axle.position + axle.forward * motorist.trail - point.position
    is_to_kerb = (swing.dot(point.left) > 0.0) == network.lanes[point.lane].left_hand
    if not is_to_kerb:
        return course + swing * _SWING
    room = max(point.width / 2 - motorist.half_width - _KERB_MARGIN * motorist.half_width, 0.0)
    return course + swing * min(_KERB_SWING, room / max(swing.length(), 1e-9))


def is_steep(point: WayPoint) -> bool:
    """Whether a road is banked too steeply to stop on."""
    return abs(point.left.z) > STEEP


def length_of(network: LaneNetwork, motorist: Motorist) -> float:
    """The length of a whole way."""
    length = 0.0
    for index in range(motorist.lanes):
        length += network.lanes[int(motorist.itinerary[index])].length
    return length


def start(motorist: Motorist, lane: int, distance: float) -> None:
    """Begin a new way, at a distance along a lane."""
    motorist.itinerary[0], motorist.lanes, motorist.along = lane, 1, distance
    motorist.finish, motorist.wish = -1.0, 0
    motorist.entry = motorist.exit = 0.0
    motorist.asks = motorist.holds = False


def join(lanes: Lanes, motorist: Motorist, body: Body, facing: Vec3) -> None:
    """Begin a way in the nearest lane that runs in a direction, if there is one within reach."""
    network, spots = lanes.network, lanes.search.starts
    locating.find_nearest(network, body.position, facing, REACH, spots)
    motorist.lanes, motorist.checksum, best = 0, lanes.checksum, -math.inf
    for spot in spots:
        if spot.lane >= 0:
            fit = network.direction_at(spot.lane, spot.distance).dot(facing) - 0.1 * spot.gap
            if fit > best:
                best = fit
                start(motorist, spot.lane, spot.distance)


def drop_passed(network: LaneNetwork, motorist: Motorist) -> None:
    """Forget the lanes that lie well behind."""
    while motorist.lanes > 1:
        length = network.lanes[int(motorist.itinerary[0])].length
        if motorist.along < length + (_HISTORY if motorist.lanes < READINGS else 0.0):
            break
        motorist.lanes -= 1
        for index in range(motorist.lanes):
            motorist.itinerary[index] = motorist.itinerary[index + 1]
        motorist.along -= length
        motorist.entry, motorist.exit = motorist.entry - length, motorist.exit - length
        motorist.finish -= length


def drop_ahead(network: LaneNetwork, motorist: Motorist) -> float:
    """Forget the lanes after the one that it is in. Returns where along the way that begins."""
    begins = 0.0
    for index in range(motorist.lanes):
        length = network.lanes[int(motorist.itinerary[index])].length
        if motorist.along <= begins + length or index == motorist.lanes - 1:
            motorist.lanes = index + 1
            break
        begins += length
    return begins


def extend(network: LaneNetwork, motorist: Motorist, dice: Dice, turns: bool) -> None:
    """Add lanes at random, as far as it can see; or, unless it `turns`, up to the next junction."""
    length = length_of(network, motorist)
    while motorist.lanes < READINGS and length < motorist.along + SIGHT:
        last = network.lanes[int(motorist.itinerary[motorist.lanes - 1])]
        choice, best = -1, -math.inf
        for link in range(last.first_successor, last.last_successor):
            lane = network.lanes[network.links[link]]
            # It turns round only where it must.
            score = dice.roll() - (1.0 if abs(lane.turn) > 2.6 and lane.junction >= 0 else 0.0)
            if score > best and (turns or lane.junction < 0):
                choice, best = network.links[link], score
        if choice < 0:
            break
        motorist.itinerary[motorist.lanes] = choice
        motorist.lanes += 1
        length += network.lanes[choice].length


def side_that_goes_on(network: LaneNetwork, motorist: Motorist) -> int:
    """Where a way's last lane ends, the side on which one goes on: 1 for left, −1, or 0."""
    last = network.lanes[int(motorist.itinerary[motorist.lanes - 1])]
    if last.first_successor == last.last_successor:
        for side in range(-1, 2, 2):
            beside = last.left if side > 0 else last.right
            while beside >= 0:
                lane = network.lanes[beside]
                if lane.first_successor < lane.last_successor:
                    return side
                beside = lane.left if side > 0 else lane.right
    return 0


def _find_in_street(
    network: LaneNetwork, point: Vec3, facing: Vec3, spots: Buffer[LaneSpot]
) -> None:
    """List the nearest lanes that run in a direction, if they are of the nearest street."""
    locating.find_nearest(network, point, ZERO, REACH, spots)
    reach = 0.0
    for spot in spots:
        if spot.lane >= 0:
            lane, count = network.lanes[spot.lane], 1.5
            while lane.opposite < 0 and (lane.right if lane.left_hand else lane.left) >= 0:
                lane, count = network.lanes[lane.right if lane.left_hand else lane.left], count + 1
            width = network.points[network.segment_at(spot.lane, spot.distance)].width
            reach = max(reach, spot.gap + count * width)
    locating.find_nearest(network, point, facing, reach, spots)


def plan(
    lanes: Lanes, motorist: Motorist, body: Body, dice: Dice, facing: Vec3, far_side: bool
) -> bool:
    """Make the way the shortest route to the goal, up to its first change of lane, if it can.

    It starts in any nearest lane that runs in a direction; or, if that is zero, where it is. It
    ends in the goal's lane, or else on the `far_side` of its street.
    """
    network, search = lanes.network, lanes.search
    if facing == ZERO:
        here = point_at(network, motorist, motorist.along)
        search.starts.clear()
        search.starts.append(LaneSpot(lane=here.lane, distance=here.distance))
    else:
        _find_in_street(network, body.position, facing, search.starts)
    x, y, z = motorist.goal
    goal = Vec3(x, y, math.inf if z == NO_HEIGHT else z)
    locating.find_nearest(network, goal, ZERO, REACH, search.ends)
    back, is_loose = ZERO, False
    for spot in search.ends:
        if spot.lane >= 0:
            back = -network.direction_at(spot.lane, spot.distance)
            is_loose |= spot.gap > OFF_ROAD or (far_side and network.lanes[spot.lane].junction >= 0)
    if is_loose:  # Any lane nearby will do.
        locating.widen(network, goal, search.ends)
    elif far_side:
        _find_in_street(network, goal, back, search.ends)
    if routing.find_legs(network, search, goal) == math.inf:
        return False
    if facing != ZERO:
        first_leg, motorist.checksum = search.legs[0], lanes.checksum
        distance = network.abreast(first_leg.lane, first_leg.start, first_leg.source)
        start(motorist, first_leg.source, distance)
    begins = drop_ahead(network, motorist)
    motorist.lanes, motorist.finish, motorist.wish = motorist.lanes - 1, -1.0, 0
    for leg in search.legs:
        if motorist.lanes == READINGS:
            motorist.finish = -1.0
            return True
        motorist.itinerary[motorist.lanes] = leg.source
        motorist.lanes += 1
        if leg.source != leg.lane:
            source, way = network.lanes[leg.source], network.lanes[leg.lane]
            first = network.points[source.first_point]
            across = (network.points[way.first_point].position - first.position).dot(first.left)
            if begins < motorist.along + 60.0:
                is_left = source.left == leg.lane or (source.right != leg.lane and across > 0.0)
                motorist.wish = 1 if is_left else -1
            motorist.finish = -1.0
            extend(network, motorist, dice, False)
            return True
        motorist.finish = begins + leg.end
        begins += network.lanes[leg.lane].length
    if is_steep(point_at(network, motorist, motorist.finish)):
        extend(network, motorist, dice, True)
    return True
