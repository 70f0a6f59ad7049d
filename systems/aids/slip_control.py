"""ABS, traction control and stability control."""

import math

from jounce.components import (
    AntiLock,
    Body,
    Brake,
    Demand,
    Drivetrain,
    StabilityControl,
    Tire,
    TractionControl,
    Wheel,
)
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.math import clamp

CREEP = 1.5  # m/s. Slip is measured against no less, or a car could never pull away.
STABLE_BELOW = 5.0  # m/s


@system(Phase.CONTROL)
def prevent_lock(anti_lock: AntiLock, wheels: Children[Wheel]) -> None:
    for wheel in wheels:
        if abs(wheel.ground_speed) > anti_lock.min_speed and wheel.ground != 0:
            wheel.least_spin = (1.0 - anti_lock.slip) * wheel.ground_speed / wheel.radius


@system(Phase.CONTROL)
def prevent_wheelspin(
    control: TractionControl,
    drivetrain: Drivetrain,
    corners: Children[tuple[Wheel, Tire]],
    dt: float,
) -> None:
    """Allow the torque that the tires pass on, and what brings each wheel to its allowed spin."""
    way = -1.0 if drivetrain.reversing or drivetrain.spin < -1.0 else 1.0
    torque = spin = 0.0
    for wheel, tire in corners:
        if wheel.drive_share > 0.0:
            speed = max(wheel.ground_speed * way, 0.0)
            allowed = (speed + control.slip * max(speed, CREEP)) / wheel.radius
            catching_up = (
                wheel.inertia * (allowed - wheel.spin * way) / max(control.response_time, dt)
            )
            resisting = wheel.load * (tire.rolling_resistance + wheel.surface_resistance)
            torque += (tire.force * way + resisting) * wheel.radius + catching_up
            spin += wheel.drive_share * allowed
    drivetrain.most_torque = min(drivetrain.most_torque, max(torque, 0.0))
    drivetrain.most_spin = min(drivetrain.most_spin, spin)


@system(Phase.CONTROL)
def prevent_spin(
    control: StabilityControl,
    demand: Demand,
    body: Body,
    corners: Children[tuple[Wheel, Brake]],
    dt: float,
) -> None:
    velocity = body.orientation.unrotate(body.velocity)
    yaw_rate, tail = body.angular_velocity.dot(body.orientation.up()), 0.0
    for wheel, _ in corners:
        tail = min(tail, wheel.hub.x)
    angle = math.atan2(velocity.y + yaw_rate * tail, max(velocity.x, STABLE_BELOW))
    expected = angle + (angle - control.last_angle) * control.look_ahead / dt
    effort = clamp((abs(expected) - control.threshold) / control.band, 0.0, 1.0)
    if velocity.x < STABLE_BELOW or demand.handbrake:
        effort = 0.0
    control.last_angle, control.effort = angle, math.copysign(effort, expected)
    demand.drive *= 1.0 - effort
    for wheel, brake in corners:
        if not wheel.is_rear and wheel.hub.y * control.effort > 0.0:
            wheel.braking += effort * brake.torque
