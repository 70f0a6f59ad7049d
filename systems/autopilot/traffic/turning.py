"""Manoeuvres that take reverse gear: turning round in the road, and backing up for a run-up."""

import math

from jounce.components import Autopilot, Body, Controls, Motorist, Rider, Wheel
from jounce.components.lanes import Lanes
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Children, Lookup, Phase, system
from jounce.engine.geometry.lanes import locating
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.math import UP, ZERO, clamp
from jounce.systems.autopilot.traffic import ways

_SPEED = 1.3  # m/s
_MARGIN = 0.55  # m that it leaves between a wheel and the lanes' edge, for stopping.
_ALIGNED = 0.93  # The cosine to its lane at which it has turned.
_MOST_MOVES = 16  # After so many, the road is too narrow, and it takes to the verge.
_LONGEST_MOVE = 7.0  # s, after which something is in the way.
_ACCEPTED_GAP = 4.0  # s
_BACKING_SPEED = 6.0  # m/s
_RUN_UP_GAIN = 0.23  # In g: what it may count on, as it climbs onto a bank.


@system(Phase.INPUT)
def turn_round(
    motorist: Motorist,
    pilot: Autopilot,
    controls: Controls,
    body: Body,
    wheels: Children[Wheel],
    lanes: Lanes,
    bodies: Lookup[Body],
    dt: float,
    rider: Rider | None = None,
) -> None:
    """Make a three-point turn, or one of more points, where a car faces against its lane.

    Each move is at full lock, and ends where a wheel would leave the lanes. It waits for whatever
    is coming. A bike, and what tows a trailer, turns in one sweep instead.
    """
    if not _may_reverse(motorist, pilot, rider is None):
        motorist.moves = 0
        return
    here, forward = (
        ways.point_at(lanes.network, motorist, motorist.along),
        body.orientation.forward(),
    )
    size, pace, speed = pilot.proportion, math.sqrt(pilot.proportion), body.forward_speed()
    alignment = forward.dot(here.forward)
    if motorist.moves == 0 and alignment < 0.0 and not ways.is_steep(here):
        motorist.moves, motorist.moving = 1, 0.0
        toward = here.position + here.forward * (2.0 * body.stance.x) - body.position
        motorist.turn = math.copysign(1.0, forward.cross(toward).z)
    if motorist.moves == 0 or alignment > _ALIGNED or body.orientation.up().z < 0.5:
        motorist.moves = 0
        return
    way = 1.0 if motorist.moves % 2 else -1.0
    is_at_edge = False
    for wheel in wheels:
        hub = body.position + body.orientation.rotate(wheel.on_vehicle())
        travel = body.velocity_at(hub).across(UP).unit() * (_MARGIN * size)
        if speed * way > 0.1 * pace and locating.locate(lanes.network, hub, ZERO).segment >= 0:
            is_at_edge |= locating.locate(lanes.network, hub + travel, ZERO).segment < 0
    is_waiting = motorist.moves == 1 and _is_anything_coming(body, bodies)
    motorist.moving += 0.0 if is_waiting else dt / pace
    if (is_at_edge and motorist.moves < _MOST_MOVES) or motorist.moving > _LONGEST_MOVE:
        motorist.moves, motorist.moving, way = motorist.moves + 1, 0.0, -way
    lack = _SPEED - speed * way / pace
    must_stop = is_waiting or speed * way < -0.1 * pace or lack < -0.5
    controls.steer = 0.0 if lack < -2.0 else motorist.turn * way
    controls.throttle = 0.0 if must_stop else way * clamp(0.1 + 0.3 * lack, 0.0, pilot.pedal)
    controls.brake = 1.0 if must_stop else 0.0
    pilot.stuck = pilot.circling = pilot.strain = 0.0


@system(Phase.INPUT)
def take_run_up(
    motorist: Motorist,
    pilot: Autopilot,
    controls: Controls,
    body: Body,
    lanes: Lanes,
    bodies: Lookup[Body],
    dt: float,
    gravity: float = EARTH,
    rider: Rider | None = None,
) -> None:
    """Back a car along its lane, if it stands too near a steep bank to gain the speed for that.

    A bank θ needs v² = g·r·(sin θ − μ·cos θ) / (cos θ + μ·sin θ), and so a run-up of v² / 2a.
    """
    if not _may_reverse(motorist, pilot, rider is None) or motorist.traffic != NOBODY:
        motorist.run_up = 0.0
        return
    size, pace, speed = pilot.proportion, math.sqrt(pilot.proportion), body.forward_speed()
    if motorist.run_up <= 0.0 and motorist.has_looked and abs(speed) < pace and not motorist.moves:
        lack = _lack_of_run_up(lanes.network, motorist, pilot, rated(gravity))
        motorist.run_up = lack + 10.0 * size if lack > 0.0 else 0.0
    if motorist.run_up <= 0.0:
        return
    motorist.run_up += speed * dt
    here = ways.point_at(lanes.network, motorist, motorist.along)
    veer = body.orientation.forward().dot(here.left)
    is_blocked = _is_anything_coming(body, bodies)
    for other in bodies.values():
        away = body.orientation.unrotate(other.position - body.position)
        reach = body.radius + other.radius
        is_behind = -reach - speed * speed / pilot.braking < away.x < 0.0
        is_own = other.assembly() == body.assembly()
        is_blocked |= is_behind and not is_own and abs(away.y) < body.stance.y + other.stance.y
    controls.steer = clamp(1.5 * veer - 0.15 * motorist.aside / size, -1.0, 1.0)
    throttle = clamp(0.3 * (_BACKING_SPEED + speed / pace), 0.0, 0.6 * pilot.pedal)
    controls.throttle, controls.brake = 0.0 if is_blocked else -throttle, 1.0 if is_blocked else 0.0
    pilot.stuck = pilot.circling = pilot.strain = 0.0


def _lack_of_run_up(
    network: LaneNetwork, motorist: Motorist, pilot: Autopilot, gravity: float
) -> float:
    """By how much the way ahead is too short, from rest, for its banks."""
    reach, friction = ways.SIGHT * pilot.proportion, 0.75 * pilot.cornering / gravity
    if ways.is_steep(ways.point_at(network, motorist, motorist.along)):
        return 0.0
    end = ways.point_at(network, motorist, motorist.finish)
    if motorist.finish >= 0.0 and not ways.is_steep(end):
        reach = min(reach, motorist.finish - motorist.along)
    lack = 0.0
    for index in range(1, 26):
        point = ways.point_at(network, motorist, motorist.along + reach * index / 25)
        if ways.is_steep(point) and point.left.z * point.curvature < -1e-3:
            sin = abs(point.left.z)
            cos = math.sqrt(max(1.0 - sin * sin, 0.0))
            squared = (sin - friction * cos) / (cos + friction * sin) / abs(point.curvature)
            lack = max(lack, squared / (2.0 * _RUN_UP_GAIN) - reach * index / 25)
    return lack


def _may_reverse(motorist: Motorist, pilot: Autopilot, is_stable: bool) -> bool:
    is_car = is_stable and motorist.trailer == NOBODY and pilot.lock > 0.0
    return is_car and pilot.keeps_lane and motorist.lanes > 0 and not pilot.arrived


def _is_anything_coming(body: Body, bodies: Lookup[Body]) -> bool:
    for other in bodies.values():
        away = body.position - other.position
        closing = other.velocity.dot(away.unit())
        is_own = other.assembly() == body.assembly()
        if closing > 1.0 and not is_own and away.length() < body.radius + closing * _ACCEPTED_GAP:
            return True
    return False
