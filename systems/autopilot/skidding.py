"""Works the controls of a vehicle that only skid steering turns, to head for the aim."""

import math

from jounce.components import Autopilot, Body, Controls, SkidSteer, Wheel
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.elementary import atan2, sin
from jounce.engine.math import UP, clamp, toward

PIVOT_ANGLE = 1.0  # rad. With its aim further round than this, it stops to turn on the spot.


@system(Phase.INPUT)
def drive_skid_steer(
    steering: SkidSteer,
    pilot: Autopilot,
    controls: Controls,
    body: Body,
    wheels: Children[Wheel],
    dt: float,
) -> None:
    """Work a skid-steered vehicle's controls, to head for the autopilot's aim at the wanted speed.

    It steers by pure pursuit, curvature = 2·sin(angle to the aim) / distance, at no more speed than
    its rate of turn allows. Its view, and so any turret, looks toward the aim.
    """
    if pilot.lock > 0.0 or controls.fly:
        return
    pace, speed, grip = math.sqrt(pilot.proportion), body.forward_speed(), 0.0
    for wheel in wheels:
        grip += wheel.surface_grip / len(wheels)
    rate = dt / pace * (4.0 if grip < pilot.grip else 1.0)
    pilot.grip = toward(pilot.grip, max(grip, 0.05), rate)

    way = (
        body.orientation.forward() * 4.0 * pace + body.velocity * (1.0 if speed > 0.0 else 0.0)
    ).across(UP)
    toward_aim = (pilot.aim - body.position).across(UP)
    angle, yaw_rate = atan2(way.cross(toward_aim).z, way.dot(toward_aim)), body.angular_velocity.z
    reach = min(toward_aim.length(), 2.0 * pilot.wheelbase + pace * abs(speed))
    curvature = 2.0 * sin(clamp(angle, -1.5, 1.5)) / max(reach, 1e-3)
    bend, sideways = (
        max(abs(curvature), 1e-6),
        min(steering.cornering, pilot.grip * pilot.cornering),
    )
    wanted = min(pilot.wanted_speed, math.sqrt(0.8 * sideways / bend))
    if steering.min_radius == 0.0:
        wanted = min(wanted, 0.7 * steering.turn_rate / bend) * (abs(angle) < PIVOT_ANGLE)

    turning = curvature * max(speed, 0.5 * steering.turn_rate * reach * (speed < 4.0 * pace))
    most = sideways / max(abs(speed), 1e-3)
    turning = clamp(turning, -most, most)
    steer = (2.0 * turning - yaw_rate) / max(abs(steering.rate_for(1.0, speed)), 1e-3)
    controls.steer = clamp(steer, -1.0, 1.0) if pilot.wanted_speed > 0.0 else 0.0
    error = (wanted - speed) / pace
    controls.throttle = clamp(0.25 + 0.5 * error, 0.0, 1.0) if wanted > 0.0 else 0.0
    controls.brake = clamp(-0.35 * error - 0.15, 0.0, 1.0) if pilot.wanted_speed > 0.0 else 1.0
    controls.flip = body.orientation.up().z < 0.5
    controls.view_heading = atan2(toward_aim.y, toward_aim.x)
    if pilot.backs_out(abs(speed) + abs(yaw_rate) * pilot.wheelbase, dt):
        controls.throttle = -clamp(4.0 + speed / pace, 0.0, 1.0)
        controls.brake, controls.steer = 0.0, -math.copysign(0.5, angle)
