"""Works the helm and the throttle of what is afloat, to head for the aim at the wanted speed."""

import math

from jounce.components import Autopilot, Body, Buoyancy, Controls, Drivetrain, Wheel
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.elementary import atan2
from jounce.engine.math import UP, clamp
from jounce.systems.autopilot.driving import runs_wide

WATER_GRIP = 0.3  # A boat plans to turn and to stop this hard, against a car on asphalt.
MANOEUVRING_SPEED = 4.0  # m/s, of a full-size boat that has far to turn.


@system(Phase.INPUT)
def steer_boat(
    pilot: Autopilot,
    buoyancy: Buoyancy,
    controls: Controls,
    body: Body,
    wheels: Children[Wheel],
    dt: float,
    drivetrain: Drivetrain | None = None,
) -> None:
    """Work a boat's controls, unless its wheels are on the ground: helm = gain × angle − damping.

    The angle to the aim is from between its heading and its course over the ground.
    """
    if buoyancy.displacement == 0.0 or controls.fly or pilot.flies:
        return
    for wheel in wheels:
        if wheel.load > 0.0:
            return
    pace, speed = math.sqrt(pilot.proportion), body.forward_speed()
    lead = pace + 2.0 * max(speed, 0.0)  # The course lags behind the heading.
    course = body.velocity * (1.0 if speed > 0.0 else 0.0) + body.orientation.forward() * lead
    course, way = course.across(UP), (pilot.aim - body.position).across(UP)
    angle = atan2(course.cross(way).z, course.dot(way))
    controls.steer = clamp(2.5 * angle - 1.5 * pace * body.angular_velocity.z, -1.0, 1.0)
    wanted = min(pilot.wanted_speed, MANOEUVRING_SPEED * pace * (math.pi / max(abs(angle), 0.01)))
    # It needs some thrust to steer, and so it goes astern only if it is much too fast.
    throttle = 0.4 * (wanted - speed) / pace + 0.35 * min(wanted / pace, 1.0)
    controls.throttle = clamp(throttle if throttle > 0.0 else min(throttle + 0.1, 0.0), -1.0, 1.0)
    controls.brake, controls.flip, pilot.grip = 0.0, body.orientation.up().z < 0.0, WATER_GRIP
    if pilot.lock == 0.0:  # Where wheels steer, `drive_car` has kept these two counts.
        runs_wide(pilot, angle, speed, body.angular_velocity.z, dt)
        pilot.backs_out(speed, dt)
    if pilot.circling < 0.0:
        controls.steer = 0.0
    if pilot.stuck < 0.0:
        controls.throttle, controls.steer = -1.0, -math.copysign(1.0, angle)
    if (
        drivetrain is None and pilot.thrust == 0.0
    ):  # Its throttle works something else, if anything.
        controls.throttle = 0.0
