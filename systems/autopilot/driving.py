"""Works the steering and the pedals of a car, to head for the aim at the wanted speed."""

import math
from collections.abc import Sized

from jounce.components import (
    Autopilot,
    Body,
    Controls,
    Copter,
    Rider,
    Sensor,
    Steering,
    Thruster,
    Tire,
    Wheel,
)
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.elementary import atan, atan2, sin
from jounce.engine.math import clamp, toward

LOOK_AHEAD_TIME = 1.0  # s. It steers as if no aim were further off than this, and three wheelbases.
MANOEUVRING_SPEED = 5.0  # m/s
WALKING_SPEED = 2.0  # m/s


@system(Phase.SETUP)
def learn_car(
    pilot: Autopilot,
    body: Body,
    corners: Children[tuple[Wheel, Tire]],
    steered: Children[Steering],
    gravity: float = EARTH,
    copter: Copter | None = None,
    pads: Children[tuple[Thruster, Sensor]] = (),
    rider: Rider | None = None,
) -> None:
    """Tell an autopilot its vehicle's wheelbase, its lock, and how hard it can corner and brake.

    Cornering is g × the least of the tires' side grip and 0.8 × half the track / the height of
    the centre of mass. Braking is g × the least sliding grip. `learn_craft` gives a craft's two.
    A bike corners as its rider's `max_lean` allows, and brakes short of lifting its tail.
    """
    if corners:
        own = [wheel for wheel, _ in corners if not wheel.nested_body]  # Not what it trails.
        is_car = len({wheel.axle_number for wheel in own}) > 1
        places = [wheel.on_vehicle().x for wheel, _ in corners if wheel in own or not is_car]
        pilot.wheelbase = max(max(places) - min(places), 0.5 * body.stance.x)
        angles = [0.0, *(each.max_angle for each in steered)]
        pilot.lock = max(angles) - min(angles)
        height = max(max(wheel.radius - wheel.on_vehicle().z for wheel, _ in corners), 1e-3)
        half_track = math.fsum(abs(wheel.on_vehicle().y) for wheel, _ in corners) / len(corners)
        tipping = 0.8 * half_track / height  # Less than a rigid body's, since it leans.
        side_grip = min(tipping, *(tire.side_grip for _, tire in corners))
        grip = min(tire.grip * tire.sliding_grip for _, tire in corners)
        if rider:
            side_grip = 0.85 * rider.balance(rider.max_lean)
            grip = 0.5 * min(grip, (rider.wheelbase - rider.setback) / rider.height)
        cornering, braking = (rated(gravity) * max(each, 0.05) for each in (side_grip, grip))
    else:
        pilot.wheelbase, pilot.lock, cornering, braking = 1.2 * body.stance.x, 0.0, 8.0, 7.0
    if not is_craft(pilot, copter, pads):
        set_limits(pilot, cornering, braking, gravity)


def is_craft(pilot: Autopilot, copter: Copter | None, pads: Sized) -> bool:
    """Whether a vehicle turns by a rotor or by fans, having no wheel that steers."""
    return pilot.lock == 0 and bool(copter or pads)


def set_limits(pilot: Autopilot, cornering: float, braking: float, gravity: float) -> None:
    """Give an autopilot its accelerations, in m/s², with a floor so that it always moves."""
    least = 0.5 * rated(gravity) / EARTH
    pilot.cornering, pilot.braking = max(cornering, least), max(braking, least)


@system(Phase.INPUT)
def drive_car(
    pilot: Autopilot,
    controls: Controls,
    body: Body,
    corners: Children[tuple[Wheel, Tire]],
    dt: float,
) -> None:
    """Work a car's steering and pedals, to head for the autopilot's aim at the wanted speed.

    It steers by pure pursuit, curvature = 2·sin(angle to the aim) / distance, corrected by the yaw
    rate. It eases the pedals when tires slip, and backs out when stuck.
    """
    pace = math.sqrt(pilot.proportion)  # The speeds and times below are a full-size car's.
    speed, yaw_rate = body.forward_speed(), body.angular_velocity.dot(pilot.up)
    grip = slip = 0.0
    for wheel, tire in corners:
        grip += wheel.surface_grip / len(corners)
        # In a slow, tight turn the wheels of a locked axle must slip, whatever the throttle.
        scrub = 3.0 * abs(yaw_rate * wheel.on_vehicle().y) / max(abs(wheel.ground_speed), pace)
        harmless = 0.02 + (scrub if abs(speed) < MANOEUVRING_SPEED * pace else 0.0)
        if wheel.load > 0.2 * wheel.rest_load and abs(tire.slip_ratio) > harmless:
            slip = max(slip, tire.saturation if wheel.is_rear else 5.0 * abs(tire.slip_ratio))
    if pilot.lock == 0.0 or controls.fly or pilot.flies:
        return
    pilot.grip = toward(
        pilot.grip, max(grip, 0.05), dt / pace * (4.0 if grip < pilot.grip else 1.0)
    )
    pilot.pedal = clamp(pilot.pedal + dt / pace * clamp(4.0 * (0.8 - slip), -6.0, 2.0), 0.2, 1.0)

    # Pure pursuit: the arc that leaves along the velocity and meets the aim. Going by the velocity
    # rather than the nose gives counter-steer for nothing.
    way = (
        (body.velocity * (1.0 if speed > 0.0 else 0.0) + body.orientation.forward() * 4.0 * pace)
        .across(pilot.up)
        .unit()
    )
    toward_aim = (pilot.aim - body.position).across(pilot.up)
    angle = atan2(way.cross(toward_aim).dot(pilot.up), way.dot(toward_aim))
    # The arc to a far aim would be as wide as that is far; so it first turns to face it.
    reach = min(toward_aim.length(), 3.0 * pilot.wheelbase + LOOK_AHEAD_TIME * pace * abs(speed))
    curvature = 2.0 * sin(clamp(angle, -1.5, 1.5)) / max(reach, 1e-3)
    cornering = pilot.cornering * pilot.load
    most = 1.2 * pilot.grip * cornering / max(speed * speed, pilot.proportion)
    # Turning round, it leaves grip to spare, so as to turn tightly.
    sideways = pilot.grip * cornering * clamp(1.4 - 0.6 * abs(angle), 0.5, 1.0)
    wanted = min(pilot.wanted_speed, math.sqrt(sideways / max(abs(curvature), 1e-6)))
    curvature = clamp(curvature, -most, most)
    shortfall = (curvature * speed - yaw_rate) / max(speed, 5.0 * pace)
    steer = atan((curvature + 1.5 * shortfall) * pilot.wheelbase) / pilot.lock
    most = _unwind_when_stalled(pilot, speed, pace, dt)
    controls.steer = (
        0.0 if runs_wide(pilot, angle, speed, yaw_rate, dt) else clamp(steer, -most, most)
    )

    speed_error = (wanted - speed) / pace
    controls.throttle = clamp(0.25 + 0.5 * speed_error, 0.0, pilot.pedal) if wanted > 0.0 else 0.0
    controls.brake = clamp(-0.35 * speed_error - 0.15, 0.0, pilot.pedal) if wanted > 0.0 else 1.0
    controls.flip = body.orientation.up().dot(pilot.up) < 0.5
    if pilot.backs_out(speed, dt):
        controls.throttle = -pilot.pedal * clamp(4.0 + speed / pace, 0.0, 1.0)
        controls.brake, controls.steer = 0.0, -math.copysign(1.0, angle)


def _unwind_when_stalled(pilot: Autopilot, speed: float, pace: float, dt: float) -> float:
    """Update the autopilot's `strain`, and return the share of its lock that it may use.

    Scrubbing tires may hold a weak vehicle still, so the steering unwinds while it is too slow.
    """
    lack = (
        1.0 - abs(speed) / min(WALKING_SPEED * pace, pilot.wanted_speed / 2)
        if pilot.wanted_speed
        else -1.0
    )
    pilot.strain = clamp(pilot.strain + max(lack, -1.0) * dt / pace, 0.0, 1.5)
    return clamp(1.4 - 0.9 * pilot.strain, 0.0, 1.0)


def runs_wide(pilot: Autopilot, angle: float, speed: float, yaw_rate: float, dt: float) -> bool:
    """Whether to go straight for a while, having circled an aim inside the turning circle."""
    if pilot.circling < 0.0:
        pilot.circling = min(pilot.circling + abs(speed) * dt, 0.0)
    elif abs(angle) < 0.5 or angle * yaw_rate < 0.0:
        pilot.circling = 0.0
    else:
        pilot.circling += abs(yaw_rate) * dt
        if pilot.circling > 0.8 * math.tau:
            pilot.circling = -min(2.0 * abs(speed / yaw_rate), 10.0 * pilot.wheelbase)
    return pilot.circling < 0.0
