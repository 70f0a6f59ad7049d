"""Turns a car round within the road's width, going forward and back."""

import math

from jounce.components import Autopilot, Body, Controls, Motorist, Rider, Wheel
from jounce.components.lanes import Lanes
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Children, Lookup, Phase, system
from jounce.engine.geometry.lanes import locating
from jounce.engine.math import UP, ZERO, clamp
from jounce.systems.autopilot.traffic import ways

_SPEED = 1.3  # m/s
_MARGIN = 0.55  # m that it leaves between a wheel and the lanes' edge, for stopping.
_ALIGNED = 0.93  # The cosine to its lane at which it has turned.
_MOST_MOVES = 16  # After so many, the road is too narrow, and it takes to the verge.
_LONGEST_MOVE = 7.0  # s, after which something is in the way.
_ACCEPTED_GAP = 4.0  # s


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
    can_reverse = rider is None and motorist.trailer == NOBODY and pilot.lock > 0.0
    if not (can_reverse and pilot.keeps_lane and motorist.lanes > 0) or pilot.arrived:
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


def _is_anything_coming(body: Body, bodies: Lookup[Body]) -> bool:
    for other in bodies.values():
        away = body.position - other.position
        closing = other.velocity.dot(away.unit())
        is_own = other.assembly() == body.assembly()
        if closing > 1.0 and not is_own and away.length() < body.radius + closing * _ACCEPTED_GAP:
            return True
    return False
