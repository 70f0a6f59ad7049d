"""ABS, traction control and stability control."""

import math
from collections.abc import Sequence

from jounce.components import (
    AntiLock,
    Body,
    Brake,
    Demand,
    Drivetrain,
    ElectricMotor,
    Gearbox,
    StabilityControl,
    Tire,
    TractionControl,
    Wheel,
)
from jounce.components.powertrain.drivetrain import InDriveline, share_of
from jounce.components.powertrain.gearbox import drive_direction
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.system import Children, Parent, Phase, system
from jounce.engine.elementary import atan2
from jounce.engine.math import clamp


@system(Phase.SETUP)
def set_anti_lock(anti_lock: AntiLock, tires: Children[Tire]) -> None:
    """Derive the slip ratio that ABS allows: the tires' mean peak, 2 × grip / slip stiffness."""
    anti_lock.suggest(slip=_peak_slip(tires))


@system(Phase.SETUP)
def set_traction_control(control: TractionControl, corners: Children[tuple[Wheel, Tire]]) -> None:
    """Derive the slip ratio that traction control allows: 1.2 × the driven tires' mean peak."""
    driven = [tire for wheel, tire in corners if wheel.driven]
    control.suggest(slip=1.2 * _peak_slip(driven or [tire for _, tire in corners]))


def _peak_slip(tires: Sequence[Tire]) -> float:
    """The mean slip ratio at which some tires grip most: 2 × grip / stiffness."""
    peaks = [2 * tire.grip / tire.slip_stiffness for tire in tires or [Tire(grip=1.0)]]
    return clamp(math.fsum(peaks) / len(peaks), 0.01, 0.5)


@system(Phase.CONTROL)
def prevent_lock(
    anti_lock: AntiLock, corners: Children[tuple[Wheel, Tire]], dt: float, gravity: float = EARTH
) -> None:
    """ABS: set the spin at which each wheel's brake lets go.

    least_spin = (1 − slip) × ground speed / radius.
    """
    for wheel, tire in corners:
        if abs(wheel.ground_speed) > anti_lock.min_speed and wheel.load > 0.0:
            # Slip is judged as the step ends, when the road will be passing more slowly.
            speed = wheel.ground_speed + gravity * tire.force / wheel.load * dt
            wheel.least_spin = (1.0 - anti_lock.slip) * speed / wheel.radius


@system(Phase.CONTROL)
def prevent_wheelspin(
    control: TractionControl,
    drivetrain: Drivetrain,
    gearbox: Gearbox | None,
    corners: InDriveline[tuple[Wheel, Tire]],
    dt: float,
) -> None:
    """Traction control: limit the drivetrain's torque and spin, and brake a runaway wheel.

    Each driven wheel is allowed the torque that its tire can pass on, plus I·(allowed spin − spin)
    / response_time.
    """
    way, torque, spin = drive_direction(drivetrain, gearbox), 0.0, 0.0
    for wheel, tire in corners:
        if wheel.drive_share > 0.0:
            own, allowed = _allowance(control, wheel, tire, way, dt)
            torque, spin = torque + own, spin + wheel.drive_share * allowed
    drivetrain.most_torque = min(drivetrain.most_torque, max(torque, 0.0))
    drivetrain.most_spin = min(drivetrain.most_spin, spin)
    passed = clamp(drivetrain.torque * way, 0.0, drivetrain.most_torque)
    for wheel, tire in corners:
        _brake_runaway(control, wheel, tire, wheel.drive_share * passed, way, dt)


@system(Phase.CONTROL)
def limit_motor_torque(
    motor: ElectricMotor,
    control: Parent[TractionControl],
    drivetrain: Parent[Drivetrain],
    gearbox: Parent[Gearbox] | None,
    corners: InDriveline[tuple[Wheel, Tire]],
    dt: float,
) -> None:
    """Traction control for a motor on an axle or a wheel: limit its torque, and brake a runaway.

    It is allowed what `prevent_wheelspin` allows its wheels, less what the drivetrain gives them.
    """
    if motor.entity == drivetrain.entity:
        return
    way, torque = drive_direction(drivetrain, gearbox), 0.0
    for wheel, tire in corners:
        if share_of(wheel, motor.weight, motor.even) > 0.0:
            given = wheel.drive_share * drivetrain.torque * way
            torque += _allowance(control, wheel, tire, way, dt)[0] - given
    motor.most_torque = max(torque, 0.0)
    passed = clamp(motor.shaft_torque * way, 0.0, motor.most_torque)
    for wheel, tire in corners:
        share = share_of(wheel, motor.weight, motor.even)
        _brake_runaway(control, wheel, tire, share * passed, way, dt)


def _brake_runaway(
    control: TractionControl, wheel: Wheel, tire: Tire, torque: float, way: float, dt: float
) -> None:
    """Brake off a spinning wheel's excess of torque, which a differential shares out blindly."""
    if torque > 0.0:
        own, allowed = _allowance(control, wheel, tire, way, dt)
        if wheel.spin * way > max(allowed, 0.0):
            wheel.braking += max(torque - own, 0.0)


def _allowance(
    control: TractionControl, wheel: Wheel, tire: Tire, way: float, dt: float
) -> tuple[float, float]:
    """The torque and the spin that a wheel may have. Rolling back, it must turn backward too."""
    speed = wheel.ground_speed * way
    margin = control.slip * max(abs(speed), control.min_speed)
    allowed = (speed + margin) / wheel.radius
    unused = clamp((allowed - wheel.spin * way) * wheel.radius / margin, 0.0, 1.0)
    force = tire.force * way + unused * _spare_grip(wheel, tire, way)
    catching_up = wheel.inertia * (allowed - wheel.spin * way) / max(control.response_time, dt)
    resisting = wheel.load * (tire.rolling_resistance + wheel.surface_resistance)
    return (force + resisting) * wheel.radius + catching_up, allowed


def _spare_grip(wheel: Wheel, tire: Tire, way: float) -> float:
    """The driving force that the friction ellipse still has room for."""
    hold = wheel.surface_grip * max(wheel.load, 0.0)
    cornering = tire.side_force / max(tire.side_grip, 1e-3)
    return max(tire.grip * math.sqrt(max(hold**2 - cornering**2, 0.0)) - tire.force * way, 0.0)


@system(Phase.CONTROL)
def prevent_spin(
    control: StabilityControl,
    demand: Demand,
    body: Body,
    corners: Children[tuple[Wheel, Brake]],
    dt: float,
) -> None:
    """Stability control: brake the outer front wheel and cut the power when the tail slides.

    effort = (|the rear's slip angle, `look_ahead` from now| − threshold) / band, from 0 to 1.
    """
    velocity = body.orientation.unrotate(body.velocity)
    yaw_rate, tail = body.angular_velocity.dot(body.orientation.up()), 0.0
    for wheel, _ in corners:
        tail = min(tail, wheel.on_vehicle().x)
    angle = atan2(velocity.y + yaw_rate * tail, max(velocity.x, control.min_speed))
    expected = angle + (angle - control.last_angle) * control.look_ahead / dt
    effort = clamp((abs(expected) - control.threshold) / control.band, 0.0, 1.0)
    if velocity.x < control.min_speed or demand.handbrake:
        effort = 0.0
    control.last_angle, control.effort = angle, math.copysign(effort, expected)
    demand.drive *= 1.0 - effort
    for wheel, brake in corners:
        if not wheel.is_rear and wheel.on_vehicle().y * control.effort > 0.0:
            wheel.braking += effort * brake.torque
