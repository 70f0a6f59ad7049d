"""Works the controls of aeroplanes and multirotors, to fly from one waypoint to the next."""

import math

from jounce.components import Autopilot, Body, Controls, FlightController, Wing
from jounce.components.fluids import Fluids, sea_level
from jounce.components.foils import main_wing
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Children, Parent, Phase, Root, system
from jounce.engine.elementary import atan, atan2, tan
from jounce.engine.geometry.centre_line import Route
from jounce.engine.math import AIR_DENSITY, UP, Vec3, clamp
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries.rays import cast

# In stall speeds:
ROTATION_SPEED = 1.15
SLOWEST, CRUISE = 1.4, 1.8
# At full size:
CRUISING_HEIGHT = 100.0  # m
HEADING_TIME = 2.5  # s, in which it means to make up an error.
HEIGHT_TIME = 5.0  # s
STEEPEST_BANK = 0.9  # rad, at a `daring` of 1.


@system(Phase.SETUP)
def learn_aircraft(
    pilot: Autopilot, wings: Children[Wing], controller: FlightController | None = None
) -> None:
    """Tell an autopilot whether its vehicle flies on wings or propellers, and how high and fast."""
    pilot.flies = bool(controller or main_wing(wings))
    pilot.cruise_speed = pilot.speed if pilot.given("speed") else 0.0
    usual = CRUISING_HEIGHT * pilot.proportion
    pilot.cruise_height = pilot.altitude if pilot.given("altitude") else usual


@system(Phase.INPUT)
def fly_airplane(
    wing: Wing,
    pilot: Parent[Autopilot],
    controls: Root[Controls],
    body: Root[Body],
    ground: Ground,
    fluids: Fluids,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Work an aeroplane's controls, to take off straight ahead and then fly to each waypoint.

    Heading sets the bank, by tan φ = v × turn rate / g. Height sets the lift, which the stick is
    moved to give, short of the stall. The throttle holds the airspeed, and the rudder stops a slip.
    """
    if wing.stall_speed == 0.0:
        return
    air, g = fluids.air(), rated(gravity)
    through = body.velocity - air.velocity
    stall = wing.stall_speed * math.sqrt(AIR_DENSITY / max(air.density, 1e-6))
    speed, pace = max(through.length(), 0.1 * stall), math.sqrt(pilot.proportion)
    wanted = max(
        pilot.cruise_speed if pilot.cruise_speed > 0.0 else CRUISE * stall, SLOWEST * stall
    )
    # A bank raises the stall speed by 1 / √cos φ.
    spare = min(speed / (ROTATION_SPEED * stall), 2.0) ** 4 - 1.0
    most = min(tan(min(pilot.daring, 1.3) * STEEPEST_BANK), math.sqrt(max(spare, 0.01)))
    radius = body.velocity.dot(body.velocity) / (g * most)
    _choose_waypoint(pilot, body, speed * pace, radius)
    pilot.wanted_speed = wanted

    course, way = body.velocity.across(UP).unit(), (pilot.aim - body.position).across(UP)
    angle = atan2(course.cross(way).z, course.dot(way))
    if 2.0 * radius * abs(course.cross(way).z) > way.dot(way) and abs(angle) > 1.0:
        angle = 0.0  # It is inside the turning circle, so make room first.
    altitude = pilot.cruise_height
    height = body.position.z - _floor(body, ground, fluids, 0.0, altitude)
    clear = clamp(height / min(wing.span, altitude / 2) - 0.5, 0.0, 1.0)
    bank = atan(clamp(speed * angle / (HEADING_TIME * pace * g), -most, most)) * clear
    banked = -atan2(body.orientation.left().z, body.orientation.up().z)
    roll_rate = 1.5 / pace * (bank - banked)
    controls.roll = clamp(roll_rate / max(wing.roll_power * speed, 1e-3), -1.0, 1.0)

    floor = _floor(body, ground, fluids, 4.0 * HEIGHT_TIME * pace, altitude)
    steepest = clamp(0.6 * (speed / stall - ROTATION_SPEED), -0.2, 0.25)
    slope = (floor + altitude - body.position.z) / (HEIGHT_TIME * pace * speed)
    slope = min(max(slope, -0.12), steepest)
    load = (1.0 + (slope * speed - body.velocity.z) / (1.3 * pace * g)) / max(
        body.orientation.up().z, 0.4
    )
    reach = wing.stall_angle + wing.camber
    attack = min(load * reach * (stall / speed) ** 2, 0.85 * reach) - wing.camber
    if speed < ROTATION_SPEED * stall and clear == 0.0:
        controls.pitch *= 1.0 - min(dt / pace, 1.0)
    else:
        error = (attack - wing.angle_of_attack) / wing.pitch_power
        controls.pitch = clamp(controls.pitch + error * min(1.8 / pace * dt, 0.2), -1.0, 1.0)
    controls.throttle = clamp(0.55 + 10.0 * (1.0 - speed / wanted) + 4.0 * slope, 0.0, 1.0)

    slip = through.dot(body.orientation.left()) / speed
    steer = 4.0 * slip + 0.3 * controls.roll
    if clear == 0.0:  # The integral of the yaw rate holds the runway's heading.
        steer = controls.steer - min(12.0, 0.1 / dt) * body.angular_velocity.z * dt
    elif wing.roll_power == 0.0:  # With no ailerons, it banks by rudder and dihedral.
        steer = 2.0 * (bank - banked)
    controls.steer = clamp(steer, -1.0, 1.0)
    controls.brake, controls.handbrake, pilot.stuck = 0.0, False, 0.0


@system(Phase.INPUT)
def fly_multirotor(
    controller: FlightController,
    pilot: Autopilot,
    controls: Controls,
    body: Body,
    ground: Ground,
    fluids: Fluids,
    gravity: float = EARTH,
) -> None:
    """Work a multirotor's controls, to fly to each waypoint at the autopilot's altitude.

    It tilts for a = gain × (wanted velocity − velocity), and goes no faster than it can stop from.
    """
    most, gain = rated(gravity) * tan(controller.max_tilt), controller.response / 3
    _choose_waypoint(pilot, body, 2.0 * body.radius + body.velocity.length() / gain, 0.0)
    way = (pilot.aim - body.position).across(UP)
    stoppable = min(math.sqrt(pilot.daring * most * way.length()), gain / 2 * way.length())
    height = body.position.z - _floor(body, ground, fluids, 4.0 / gain, pilot.cruise_height)
    pilot.wanted_speed = min(pilot.speed, stoppable) * clamp(
        2.0 * height / pilot.cruise_height, 0.0, 1.0
    )
    wanted = (way.unit() * pilot.wanted_speed - body.velocity.across(UP)) * (gain / most)
    wanted *= 1.0 / max(wanted.length(), 1.0)
    ahead = body.orientation.forward().across(UP).unit()
    controls.pitch, controls.roll = -wanted.dot(ahead), wanted.dot(UP.cross(ahead))
    angle = atan2(ahead.cross(way).z, ahead.dot(way)) if way.length() > 4.0 * body.radius else 0.0
    controls.steer = clamp(angle * gain / 2 / controller.max_yaw_rate, -1.0, 1.0)
    climb = (pilot.cruise_height - height) * gain / 3
    controls.rise, controls.throttle = clamp(climb / controller.climb_rate, -1.0, 1.0), 0.0


def _choose_waypoint(pilot: Autopilot, body: Body, near: float, radius: float) -> None:
    """Aim at the next waypoint, once the last is `near`, or has been passed within a turn's radius.

    With no waypoints, the aim stays where it began.
    """
    route = pilot.route
    if pilot.segment < 0:
        pilot.segment, pilot.leg, pilot.goal, pilot.along = 0, -1, body.position, 0.0
    if len(route.segments) == 0:
        pilot.aim = pilot.goal
        return
    pilot.leg = min(pilot.leg, len(route.segments) - 1)
    segment = route.segments[max(pilot.leg, 0)]
    reached = 0.0 if pilot.leg < 0 else segment.length
    pilot.aim = segment.start + segment.direction * reached
    way = (pilot.aim - body.position).across(UP)
    is_passed = way.length() < max(radius / 3, near) and way.dot(body.velocity) < 0.0
    if way.length() < near or is_passed:
        end = segment.distance + reached
        pilot.progress += (end - pilot.along) % (route.length + 1e-6)
        pilot.along = end
        pilot.leg = _end_of_leg(route, 0 if pilot.leg < 0 else route.step(pilot.leg, 1))


def _end_of_leg(route: Route, index: int) -> int:
    """The last of the segments that run straight on from one."""
    direction = route.segments[index].direction
    while index + 1 < len(route.segments):
        if route.segments[index + 1].direction.dot(direction) < 0.9999:
            break
        index += 1
    return index


def _floor(body: Body, ground: Ground, fluids: Fluids, time: float, altitude: float) -> float:
    """The height of the highest ground or water below, now and over a time ahead; or else 0."""
    floor = -math.inf
    for index in range(9 if time > 0.0 else 1):
        start = body.position + body.velocity.across(UP) * (time * index / 8)
        start += Vec3(0.0, 0.0, 4.0 * altitude if index > 0 else 0.0)
        hit = cast(ground, body, start, -UP, 1e4)
        if hit.distance < 1e4:
            floor = max(floor, start.z - hit.distance)
        floor = max(floor, sea_level(fluids, start))
    return floor if floor > -math.inf else 0.0
