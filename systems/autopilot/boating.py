"""Works the helm and the throttle of what is afloat, to head for the aim at the wanted speed."""

import math

from jounce.components import Autopilot, Body, Buoyancy, Controls, Drivetrain, Wheel
from jounce.components.fluids import Fluids
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.elementary import atan2
from jounce.engine.math import UP, ZERO, Vec3, clamp
from jounce.systems.autopilot.driving import runs_wide

WATER_GRIP = 0.3  # A boat plans to turn and to stop this hard, against a car on asphalt.
MANOEUVRING_SPEED = 4.0  # m/s, of a full-size boat that has far to turn.
ASTERN = 2.9  # rad from its course.
# From the last waypoint, in half lengths of the boat:
APPROACH = 25.0
BACKING_RANGE = 16.0


@system(Phase.INPUT)
def steer_boat(
    pilot: Autopilot,
    buoyancy: Buoyancy,
    controls: Controls,
    body: Body,
    wheels: Children[Wheel],
    dt: float,
    drivetrain: Drivetrain | None = None,
    fluids: Fluids | None = None,
) -> None:
    """Work a boat's controls, unless its wheels are on the ground: helm = gain × angle − damping.

    The angle to the aim is from between its heading and its course over the ground. At the
    end of waypoints that do not loop, it keeps station.
    """
    if buoyancy.displacement == 0.0 or controls.fly or pilot.flies:
        return
    for wheel in wheels:
        if wheel.load > 0.0:
            return
    controls.brake, controls.flip, pilot.grip = 0.0, body.orientation.up().z < 0.0, WATER_GRIP
    is_driven = drivetrain is not None or pilot.thrust > 0.0
    current = _current(fluids, body.position)
    if is_driven and _is_arriving(pilot, body):
        _keep_station(pilot, controls, body, current)
        return
    _make_way(pilot, controls, body, current, dt)
    if not is_driven:  # Its throttle works something else, if anything.
        controls.throttle = 0.0


def _make_way(pilot: Autopilot, controls: Controls, body: Body, current: Vec3, dt: float) -> None:
    pace, speed = math.sqrt(pilot.proportion), body.forward_speed()
    lead = pace + 2.0 * max(speed, 0.0)  # The course lags behind the heading.
    course = body.velocity * (1.0 if speed > 0.0 else 0.0) + body.orientation.forward() * lead
    course += current * (lead / max((body.velocity - current).length(), pace))
    angle = _angle(body, course, pilot.aim - body.position)
    controls.steer = _helm(body, angle, pace)
    wanted = min(pilot.wanted_speed, MANOEUVRING_SPEED * pace * (math.pi / max(abs(angle), 0.01)))
    # It needs some thrust to steer, and so it goes astern only if it is much too fast.
    throttle = 0.4 * (wanted - speed) / pace + 0.35 * min(wanted / pace, 1.0)
    controls.throttle = clamp(throttle if throttle > 0.0 else min(throttle + 0.1, 0.0), -1.0, 1.0)
    if pilot.lock == 0.0:  # Where wheels steer, `drive_car` has kept these two counts.
        runs_wide(pilot, angle, speed, body.angular_velocity.z, dt)
        pilot.backs_out(speed, dt)
    if pilot.circling < 0.0:
        controls.steer = 0.0
    if pilot.stuck < 0.0:
        controls.throttle, controls.steer = -1.0, -math.copysign(1.0, angle)


def _keep_station(pilot: Autopilot, controls: Controls, body: Body, current: Vec3) -> None:
    """Stop at the last waypoint: velocity through the water = distance / time − current.

    It turns its bow that way. A boat cannot go sideways, and steers only while it moves, so while
    that way is abeam it goes ahead and astern by turns.
    """
    pace, way = math.sqrt(pilot.proportion), (_last_waypoint(pilot) - body.position).across(UP)
    stream = min(current.length() / pace, 1.0)  # It needs time to turn into a current.
    rate = pace / ((2.0 + 3.0 * stream) * body.stance.x)
    closing = min(rate * way.length(), max(pilot.wanted_speed, 0.5 * pace))
    wanted = way.unit() * closing - current
    bow = body.orientation.forward().across(UP).unit()
    ahead, speed = wanted.dot(bow), (body.velocity - current).dot(bow)
    abeam = clamp(abs(bow.cross(wanted).z) - 0.5 * rate * body.stance.x, 0.0, 1.5 * pace)
    if abs(ahead) > 0.5 * abeam:
        pilot.astern = ahead < 0.0
    is_far = way.length() > BACKING_RANGE * body.stance.x
    pilot.astern = pilot.astern and not is_far
    surge = wanted.length() if is_far else ahead + (-abeam if pilot.astern else abeam)
    controls.throttle = clamp((surge - 0.8 * speed) * 0.6 / pace, -1.0, 1.0)
    # A rudder answers to the speed, and an outboard to the thrust.
    sense = clamp(4.0 * (speed / pace + controls.throttle), -1.0, 1.0)
    facing = wanted - current  # The bow comes round slowly, so it turns to the current early.
    controls.steer = sense * _helm(body, _angle(body, bow, facing), pace)
    pilot.stuck = pilot.circling = 0.0


def _is_arriving(pilot: Autopilot, body: Body) -> bool:
    """Whether it is near the end of waypoints that do not loop, with no bend left."""
    route = pilot.route
    if pilot.loop or pilot.joining or not 0 <= pilot.segment < len(route.segments):
        return False
    here, end = route.segments[pilot.segment], _last_waypoint(pilot)
    is_straight = (end - here.start).length() > 0.99 * (route.length - here.distance)
    return is_straight and route.length - pilot.along < APPROACH * body.stance.x


def _last_waypoint(pilot: Autopilot) -> Vec3:
    last = pilot.route.segments[len(pilot.route.segments) - 1]
    return last.start + last.direction * last.length + UP.cross(last.direction) * pilot.lane


def _current(fluids: Fluids | None, point: Vec3) -> Vec3:
    if fluids is None:
        return ZERO
    found = fluids.water_at(point)
    return fluids.waters[found].current.across(UP) if found != 0 else ZERO


def _angle(body: Body, course: Vec3, way: Vec3) -> float:
    """The angle from a course to a way. To one that is astern, it goes on as it is turning."""
    course, way = course.across(UP), way.across(UP)
    angle = atan2(course.cross(way).z, course.dot(way))
    return math.copysign(angle, body.angular_velocity.z) if abs(angle) > ASTERN else angle


def _helm(body: Body, angle: float, pace: float) -> float:
    return clamp(2.5 * angle - 1.5 * pace * body.angular_velocity.z, -1.0, 1.0)
