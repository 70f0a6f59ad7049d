"""Works the controls of a bike, whose `Rider` leans it, to head for the aim at the wanted speed."""

import math

from jounce.components import Autopilot, Body, Controls, Rider
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Phase, system
from jounce.engine.elementary import atan2, sin
from jounce.engine.math import UP, ZERO, clamp

LOOK_AHEAD_TIME = 1.2  # s. It steers as if no aim were further off than this, and four wheelbases.
LEAD = 0.8  # The share of the lean that is still to come, which it asks for on top.
MOST_PITCH = 0.1  # rad, at which it has shut the throttle, so as not to wheelie.


@system(Phase.INPUT)
def ride_bike(
    rider: Rider,
    pilot: Autopilot,
    controls: Controls,
    body: Body,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Work a bike's controls, to head for the autopilot's aim at the wanted speed.

    It asks for the lean of pure pursuit, curvature = 2·sin(angle to the aim) / distance. It backs
    out when stuck, and after a fall it asks to be set upright.
    """
    pace, speed = math.sqrt(pilot.proportion), body.forward_speed()
    # By the velocity, since countersteering first swings the nose the wrong way.
    way = (body.velocity if speed > 0.0 else ZERO) + body.orientation.forward() * (0.5 * pace)
    way = way.across(UP).unit()
    toward_aim = (pilot.aim - body.position).across(UP)
    angle = atan2(way.cross(toward_aim).z, way.dot(toward_aim))
    reach = min(toward_aim.length(), 4.0 * pilot.wheelbase + LOOK_AHEAD_TIME * pace * abs(speed))
    curvature = 2.0 * sin(clamp(angle, -1.5, 1.5)) / max(reach, 1e-3)
    steer = rider.steer_for(curvature, speed, rated(gravity))
    if speed > rider.foot_speed:  # Leaning takes time, so it asks for more until it is there.
        steer += LEAD * (steer - rider.wanted_lean / rider.most_lean(speed, rated(gravity)))
    controls.steer = clamp(steer, -1.0, 1.0)

    pilot.grip = rider.grip
    sideways = pilot.grip * pilot.cornering
    wanted = min(pilot.wanted_speed, math.sqrt(sideways / max(abs(curvature), 1e-6)))
    speed_error = (wanted - speed) / pace
    most = clamp(1.0 - rider.pitch_ahead() / MOST_PITCH, 0.05, 1.0)
    controls.throttle = clamp(0.1 + 0.2 * speed_error, 0.0, most) if wanted > 0.0 else 0.0
    controls.brake = clamp(-0.3 * speed_error - 0.15, 0.0, 1.0) if wanted > 0.0 else 1.0
    controls.flip = rider.fallen and body.velocity.length() < pace
    if rider.fallen:
        controls.throttle, controls.brake, pilot.stuck = 0.0, 1.0, 0.0
    elif pilot.backs_out(speed, dt):
        controls.throttle, controls.brake, controls.steer = -1.0, 0.0, -math.copysign(1.0, angle)
