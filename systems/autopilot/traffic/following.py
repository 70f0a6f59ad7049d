"""Car following by the intelligent driver model (IDM), and lane changing by MOBIL."""

import math
from typing import NamedTuple

from jounce.components import Body, Motorist
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.math import UP, Vec3
from jounce.systems.autopilot.traffic import ways
from jounce.systems.autopilot.traffic.surroundings import UNSEEN, Surroundings
from jounce.systems.autopilot.traffic.ways import WayPoint

_THRESHOLD = 0.15  # m/s² that a change of lane must gain.
_KEEP_SIDE = 0.2  # m/s² in favour of the lane by the kerb.
_SAFE_BRAKING = 3.0  # m/s², the most that a change may ask of anyone.
_PULLING_OUT = 2.5  # Half lengths that it stays back from what is parked, so as to get round it.


def interaction(motorist: Motorist, speed: float, gap: float, other_speed: float) -> float:
    """The IDM's braking for what is ahead: a·(s* / s)², where s* = s₀ + v·T + v·Δv / 2√(a·b)."""
    closing = (speed - other_speed) / (
        2.0 * math.sqrt(motorist.acceleration * motorist.deceleration)
    )
    wanted = motorist.gap + max(speed * (motorist.headway + closing), 0.0)
    return motorist.acceleration * (wanted / max(gap, 0.01 * motorist.gap)) ** 2


def stopping(motorist: Motorist, speed: float, distance: float) -> float:
    """The IDM's braking to stop within a distance."""
    return interaction(motorist, speed, distance + motorist.gap, 0.0)


def braking_for_others(motorist: Motorist, body: Body, speed: float, seen: Surroundings) -> float:
    """The hardest braking that anything on the course calls for."""
    braking = 0.0
    for each in seen.footprints:
        if each.gap < UNSEEN:
            gap = each.gap
            if not each.is_motorist and abs(each.speed) < 1.0 and abs(motorist.aside) < 0.5:
                gap = max(gap - _PULLING_OUT * body.stance.x, min(gap, motorist.gap))
            braking = max(braking, interaction(motorist, speed, gap, each.speed))
    return braking


class _Flank(NamedTuple):
    """The braking that being in one lane means: the vehicle's own, and its follower's."""

    own: float
    follower: float


def _flank(
    motorist: Motorist, body: Body, here: WayPoint, center: Vec3, seen: Surroundings
) -> _Flank:
    """The braking in the lane whose centre is at a point abreast, taken as an arc from there."""
    speed, own, follower = max(body.forward_speed(), 0.0), 0.0, 0.0
    for each in seen.footprints:
        away = each.center - center
        x, along = away.dot(here.forward), abs(each.forward.dot(here.forward))
        y = away.dot(here.left) - here.curvature * away.dot(away) / 2.0
        across = abs(UP.cross(each.forward).dot(here.forward))
        width = 1.3 * body.stance.y + each.half.y * along + each.half.x * across
        is_beside = min(abs(y), abs(y + each.shift.dot(here.left))) > width
        if is_beside or abs(away.dot(here.forward.cross(here.left))) > 4.0 + 0.05 * abs(x):
            continue
        length, its_speed = (
            each.half.x * along + each.half.y * across,
            each.velocity.dot(here.forward),
        )
        if x > 0.0:
            own = max(own, interaction(motorist, speed, x - length - body.stance.x, its_speed))
        else:
            gap = -x - length - motorist.tail
            follower = max(follower, interaction(motorist, max(its_speed, 0.0), gap, speed))
    return _Flank(own, follower)


def change_lane(
    network: LaneNetwork, motorist: Motorist, body: Body, side: int, seen: Surroundings
) -> bool:
    """Move to the lane on one side, 1 for left, if that is safe and is worth it or must be done.

    It is worth it if own gain + politeness × the two followers' gains > a threshold.
    """
    here = ways.point_at(network, motorist, motorist.along)
    lane = network.lanes[here.lane]
    beside = lane.left if side > 0 else lane.right
    if beside < 0 or lane.junction >= 0 or motorist.wish == -side:
        return False
    distance = network.abreast(here.lane, here.distance, beside)
    center, target = network.position_at(beside, distance), network.lanes[beside]
    if network.points[network.segment_at(beside, distance)].width < 2.2 * body.stance.y:
        return False
    old = _flank(motorist, body, here, here.position, seen)
    new = _flank(motorist, body, here, center, seen)
    if max(new.own, new.follower) > _SAFE_BRAKING:
        return False
    if motorist.wish != side:
        is_allowed = lane.may_change_left if side > 0 else lane.may_change_right
        ends = target.first_successor == target.last_successor
        ends = ends and lane.first_successor < lane.last_successor
        gain = old.own - new.own + motorist.politeness * (old.follower - new.follower)
        gain += _KEEP_SIDE if (side > 0) == lane.left_hand else -_KEEP_SIDE
        if ends or not is_allowed or gain < _THRESHOLD:
            return False
    ways.start(motorist, beside, distance)
    motorist.aside = (body.position - center).dot(here.left)
    return True
