"""Works the controls of what hovers or flies, to head for the aim at the wanted speed."""

import math

from jounce.components import Autopilot, Body, Controls, Copter, Input, Sensor, Thruster
from jounce.components.fluids import Fluids, sea_level
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.elementary import atan2
from jounce.engine.math import UP, Vec3, clamp, wrap
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries.rays import cast
from jounce.systems.autopilot.driving import is_craft, set_limits

VELOCITY_GAIN = 2.2  # 1/s: the acceleration wanted for each m/s by which the velocity is off.
HOVER_VELOCITY_GAIN = 0.6  # Less, for what must first swing round to change its course.
SIDESLIP = 5.0  # m/s, at which a full-size hovercraft plans to slide sideways in a bend.


@system(Phase.SETUP)
def learn_craft(
    pilot: Autopilot,
    body: Body,
    copter: Copter | None,
    fans: Children[Thruster],
    pads: Children[tuple[Thruster, Sensor]],
    gravity: float = EARTH,
) -> None:
    """Tell an autopilot its fans' thrust and, if no wheel steers, how hard it can turn and brake.

    A copter's two are its strafe force and its thrust, over its mass. A hovercraft brakes by its
    thrust, and corners by that plus its skirts' side drag.
    """
    pilot.thrust = (
        math.fsum(fan.force for fan in fans if fan.input == Input.THROTTLE) / body.whole_mass()
    )
    if not is_craft(pilot, copter, pads):
        return
    if copter:
        set_limits(
            pilot,
            copter.strafe_force / body.whole_mass(),
            copter.thrust / body.whole_mass(),
            gravity,
        )
    else:
        # In a bend the skirts' side drag adds to the fans' thrust, up to the skirts' grip.
        slip = SIDESLIP * math.sqrt(pilot.proportion)
        skirts = (min(pad.side_drag * slip, pad.grip * rated(gravity)) for pad, _ in pads)
        set_limits(pilot, pilot.thrust + math.fsum(skirts) / len(pads), pilot.thrust, gravity)


def _wanted_acceleration(pilot: Autopilot, body: Body, gain: float) -> Vec3:
    velocity = (pilot.aim - body.position).across(UP).unit() * pilot.wanted_speed
    return (velocity - body.velocity.across(UP)) * (gain / math.sqrt(pilot.proportion))


@system(Phase.INPUT)
def drive_hovercraft(
    pilot: Autopilot, controls: Controls, body: Body, fans: Children[Thruster], dt: float
) -> None:
    """Work a hovercraft's controls, to head for the autopilot's aim at the wanted speed.

    It has nothing to push against, so it points its fan where it wants to accelerate: a = gain ×
    (wanted velocity − velocity).
    """
    if pilot.lock > 0.0 or controls.fly or len(fans) == 0:
        return
    wanted, way = (
        _wanted_acceleration(pilot, body, HOVER_VELOCITY_GAIN),
        (pilot.aim - body.position).across(UP).unit(),
    )
    facing = wanted.across(way) + way * max(wanted.dot(way), pilot.thrust)
    controls.view_heading = atan2(facing.y, facing.x)
    angle = wrap(controls.view_heading - body.orientation.heading())
    pace = math.sqrt(pilot.proportion)
    controls.steer = clamp(2.5 * angle - 0.25 * pace * body.angular_velocity.z, -1.0, 1.0)
    push = max(
        wanted.dot(body.orientation.forward()), wanted.across(way).dot(body.orientation.forward())
    )
    controls.throttle = clamp(push / max(pilot.thrust, 0.1), 0.0, 1.0)
    controls.strafe = clamp(wanted.dot(body.orientation.left()) / max(pilot.thrust, 0.1), -1.0, 1.0)
    controls.brake = clamp(0.15 / pace * (body.velocity.length() - pilot.wanted_speed), 0.0, 1.0)
    controls.flip = body.orientation.up().z < 0.5
    if pilot.backs_out(body.velocity.across(UP).length(), dt):
        controls.throttle, controls.brake = -0.6, 0.0


@system(Phase.INPUT)
def fly_by_itself(
    pilot: Autopilot,
    copter: Copter,
    controls: Controls,
    body: Body,
    ground: Ground,
    fluids: Fluids | None = None,
) -> None:
    """Work a copter's controls, to head for the autopilot's aim at its altitude.

    It wants a = gain × (wanted velocity − velocity), and keeps above the ground or water that
    will be below it within a second.
    """
    if not controls.fly:
        return
    way = pilot.aim - body.position
    controls.view_heading = atan2(way.y, way.x)
    ahead = body.orientation.forward().across(UP).unit()
    left, wanted = UP.cross(ahead), _wanted_acceleration(pilot, body, VELOCITY_GAIN)
    controls.throttle = _stick(body, ahead, wanted, copter.thrust, copter.damping.x)
    controls.strafe = _stick(body, left, wanted, copter.strafe_force, copter.damping.y)
    controls.steer = controls.brake = 0.0

    # Keep above what is below now, and above what will be in a second.
    floor, depth = body.position.z - 2.0 * pilot.altitude, 2.0 * pilot.altitude
    pace = math.sqrt(pilot.proportion)
    for lead in (0.0, 0.5, 1.0):
        start = body.position + body.velocity.across(UP) * (lead * pace) + UP * (depth * lead)
        floor = max(floor, start.z - cast(ground, body, start, -UP, depth * (1.0 + lead)).distance)
        floor = max(floor, sea_level(fluids, start))
    below = (floor + pilot.altitude - body.position.z) / pilot.proportion
    climb = clamp(below, -4.0, 6.0) - body.velocity.z / pace
    controls.rise = _stick(
        body, UP, UP * (VELOCITY_GAIN * climb), copter.rise_force, copter.damping.z
    )


def _stick(body: Body, axis: Vec3, wanted: Vec3, force: float, damping: float) -> float:
    """Solve acceleration = stick × force / mass − damping × (1 − |stick|) × speed for the stick."""
    drag = damping * body.velocity.dot(axis)
    needed = wanted.dot(axis) + drag
    return clamp(
        needed / max(force / body.whole_mass() + drag * math.copysign(1.0, needed), 0.1), -1.0, 1.0
    )
