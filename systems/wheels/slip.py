"""A tire's contact with the ground: its axes there, and how it slips."""

import math

from jounce.components import Body, Tire, Wheel
from jounce.engine.math import Vec3
from jounce.systems.wheels.hub import hub_velocity

MIN_SLIP_SPEED = 1.0  # m/s. Slower than this, slip is measured against this.
MODEL_RADIUS = 0.1  # m. A smaller wheel is a model of one of 0.33 m, and its speeds go with √s.


def contact_frame(wheel: Wheel) -> tuple[Vec3, Vec3, Vec3]:
    """The ground's directions along a wheel and to its left, and the patch's place from the hub."""
    forward = wheel.axle.cross(wheel.normal).unit()
    return forward, wheel.normal.cross(forward), wheel.axle.cross(forward) * wheel.radius


def slip_speed(wheel: Wheel) -> float:
    """The speed that slip is a share of: the wheel's over the ground, unless that is near 0."""
    least = (
        MIN_SLIP_SPEED
        if wheel.radius >= MODEL_RADIUS
        else MIN_SLIP_SPEED * math.sqrt(wheel.radius / 0.33)
    )
    return max(abs(wheel.ground_speed), least)


def measure_slip(
    tire: Tire,
    wheel: Wheel,
    body: Body,
    support: Body | None,
    forward: Vec3,
    left: Vec3,
    patch: Vec3,
) -> tuple[float, float]:
    """Store a wheel's speed over the ground, and its tire's slip.

    Returns the hub's speed along the ground's normal, and the body's spin about that.
    """
    turn = body.orientation
    spin = turn.unrotate(body.angular_velocity)
    velocity = hub_velocity(wheel, turn.unrotate(body.velocity), spin)
    if support is not None:
        velocity -= turn.unrotate(
            support.velocity_at(body.position + turn.rotate(wheel.center() + patch))
        )
    wheel.ground_speed = velocity.dot(forward)
    per_speed = 1.0 / slip_speed(wheel)
    tire.slip_ratio = (wheel.spin * wheel.radius - wheel.ground_speed) * per_speed
    tire.side_slip = (velocity + spin.cross(patch)).dot(left) * per_speed
    return velocity.dot(wheel.normal), spin.dot(wheel.normal)
