"""Copters: lift, thrust, turning and tilt, and the random gusts of a `Wobble`."""

import math

from jounce.components import (
    Autopilot,
    Body,
    Chassis,
    Controls,
    Copter,
    Demand,
    Dice,
    Wheel,
    Wobble,
)
from jounce.components.fluids import Fluid, Fluids, air_of
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.elementary import cos, exp, sin
from jounce.engine.math import AIR_DENSITY, UP, Vec3, clamp, wrap
from jounce.engine.physics.springs import spring_force, tilt_from

# A copter's defaults: forward, sideways and up.
FORCES = Vec3(0.8, 0.7, 0.5)  # As shares of its weight.
SPEEDS = Vec3(10.0, 4.0, 2.5)  # The speeds that those reach, over √(g × its radius).


@system(Phase.SETUP)
def trim_copter(
    copter: Copter, body: Body, controls: Controls, wheels: Children[Wheel], gravity: float = EARTH
) -> None:
    """Derive a copter's forces from its weight, and its springs and dampers from its inertia.

    The springs go with I·g / radius. The first time, it switches `Controls.fly` on if there are no
    wheels.
    """
    force, inertia = FORCES * (body.whole_mass() * rated(gravity)), body.inertia
    pace = rated(gravity) / body.radius
    copter.suggest(thrust=force.x, strafe_force=force.y, rise_force=force.z)
    copter.suggest(turn_factor=2.5 * pace * inertia.z, turn_max=1.2 * pace * inertia.z)
    copter.suggest(turn_damping=2 * math.sqrt(copter.turn_factor * inertia.z))
    copter.suggest(upright_stiffness=4 * pace * max(inertia.x, inertia.y))
    stiffness = copter.upright_stiffness
    tilt, most = stiffness * math.radians(15), stiffness * math.radians(25)
    copter.suggest(pitch_factor=tilt, roll_strafe_factor=tilt, roll_turn_factor=tilt)
    copter.suggest(pitch_max=most, pitch_damping=1.6 * math.sqrt(stiffness * inertia.y))
    copter.suggest(roll_max=most, roll_damping=1.6 * math.sqrt(stiffness * inertia.x))
    if not copter.trimmed:
        controls.fly |= not wheels
    copter.trimmed = True


@system(Phase.SETUP)
def size_rotor(copter: Copter, chassis: Chassis, body: Body) -> None:
    """Derive a rotor's drag areas, which set a copter's top speed along each axis.

    A = F / (½ρ·v²), less the chassis's own area. A chassis with no drag is taken to meet no air.
    """
    areas = (
        force * body.whole_mass() / (0.5 * AIR_DENSITY * speed**2 * body.radius) - chassis.drag_area
        for force, speed in zip(FORCES, SPEEDS, strict=True)
    )
    copter.suggest(drag_area=[max(area, 0.0) if chassis.drag_area else 0.0 for area in areas])


@system(Phase.FORCES)
def fly_copter(
    copter: Copter,
    body: Body,
    chassis: Chassis,
    controls: Controls,
    demand: Demand,
    pilot: Autopilot | None,
    dt: float,
    gravity: float = EARTH,
    fluids: Fluids | None = None,
) -> None:
    """Apply a copter's lift, thrust and drag, turn it to the view, and tilt it.

    Lift cancels its weight. Along each level axis and upward, F = input × force − m × damping × (1
    − |input|) × v − ½ρ·A·v². With `fly` on but no pilot, the rotor windmills: it still damps, and
    keeps it upright.
    """
    copter.flying = controls.fly and demand.powered and (chassis.piloted or pilot is not None)
    if not (controls.fly and demand.powered):
        return
    heading = body.orientation.heading()
    ahead, left = (
        Vec3(cos(heading), sin(heading), 0.0),
        Vec3(-sin(heading), cos(heading), 0.0),
    )
    stick = Vec3(demand.throttle, demand.strafe, demand.rise) * (1.0 if copter.flying else 0.0)
    body.force += ahead * _thrust(body, ahead, stick.x, copter.thrust, copter.damping.x, dt)
    body.force += left * _thrust(body, left, stick.y, copter.strafe_force, copter.damping.y, dt)
    body.force += UP * _thrust(body, UP, stick.z, copter.rise_force, copter.damping.z, dt)
    if copter.flying:
        air = air_of(fluids)
        body.force += UP * (body.whole_mass() * gravity) + _drag(
            body, air, ahead, copter.drag_area.x, dt
        )
        body.force += _drag(body, air, left, copter.drag_area.y, dt)
        body.force += _drag(body, air, UP, copter.drag_area.z, dt)
    to_turn = wrap(controls.view_heading - heading) if copter.flying else 0.0
    _turn(copter, body, to_turn, dt)
    _tilt(copter, body, stick, dt)


def _thrust(body: Body, axis: Vec3, stick: float, force: float, damping: float, dt: float) -> float:
    lost = 1.0 - exp(-damping * (1.0 - abs(stick)) * dt)
    return stick * force - body.mass * body.velocity.dot(axis) * lost / dt


def _drag(body: Body, air: Fluid, axis: Vec3, area: float, dt: float) -> Vec3:
    """Drag along an axis, F = ½ρ·A·v². The divisor keeps it from reversing the motion."""
    speed = (body.velocity - air.velocity).dot(axis)
    rate = 0.5 * air.density * area * abs(speed)
    return axis * (-speed * rate / (1.0 + rate * dt / body.mass))


def _turn(copter: Copter, body: Body, angle: float, dt: float) -> None:
    rate, inertia = body.angular_velocity.z, body.inertia.z
    torque = spring_force(
        copter.turn_factor * angle, copter.turn_factor, copter.turn_damping, rate, inertia, dt
    )
    torque = clamp(
        torque,
        (-copter.max_yaw_rate - rate) * inertia / dt,
        (copter.max_yaw_rate - rate) * inertia / dt,
    )
    # Tilted, a torque about the vertical would turn the light axes most. Ask for the acceleration.
    gain = clamp(torque, -copter.turn_max, copter.turn_max) / inertia
    body.torque += body.orientation.rotate(body.orientation.unrotate(UP * gain).times(body.inertia))


def _tilt(copter: Copter, body: Body, stick: Vec3, dt: float) -> None:
    turn, stiffness = body.orientation, copter.upright_stiffness
    tilt, spin = tilt_from(turn, UP), turn.unrotate(body.angular_velocity.across(UP))
    turning = clamp(body.angular_velocity.z / copter.max_yaw_rate, -1.0, 1.0)
    lean = copter.roll_strafe_factor * stick.y + copter.roll_turn_factor * turning
    roll = -clamp(lean, -copter.roll_max, copter.roll_max) - stiffness * tilt.x
    pitch = (
        clamp(copter.pitch_factor * stick.x, -copter.pitch_max, copter.pitch_max)
        - stiffness * tilt.y
    )
    roll = spring_force(roll, stiffness, copter.roll_damping, spin.x, body.inertia.x, dt)
    pitch = spring_force(pitch, stiffness, copter.pitch_damping, spin.y, body.inertia.y, dt)
    body.torque += turn.rotate(Vec3(roll, pitch, 0.0))


@system(Phase.SETUP)
def size_wobble(wobble: Wobble, copter: Copter, body: Body, gravity: float = EARTH) -> None:
    """Derive a copter's gusts: 2 % of its weight, and the torque that tilts it by 1°."""
    wobble.suggest(
        force=0.02 * body.mass * rated(gravity), torque=copter.upright_stiffness * math.radians(1)
    )


@system(Phase.FORCES)
def buffet(wobble: Wobble, copter: Copter, body: Body, dice: Dice, dt: float) -> None:
    """Push a flying copter with a random force and torque, drawn anew after each `interval`.

    Each axis is uniform within ± `force` and ± `torque`.
    """
    if not copter.flying:
        return
    wobble.time_left -= dt
    if wobble.time_left < dt / 2:
        wobble.time_left = wobble.interval
        wobble.push, wobble.twist = (
            _random_vector(dice) * wobble.force,
            _random_vector(dice) * wobble.torque,
        )
    body.force += wobble.push
    body.torque += wobble.twist


def _random_vector(dice: Dice) -> Vec3:
    return Vec3(2.0 * dice.roll() - 1.0, 2.0 * dice.roll() - 1.0, 2.0 * dice.roll() - 1.0)
