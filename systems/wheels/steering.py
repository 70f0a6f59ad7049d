"""Steering geometry, and the servo that follows it, and the torque that it feels."""

import math

from jounce.components import Body, Chassis, Demand, Steering, SteeringServo, Tire, Wheel
from jounce.engine.ecs.system import Children, Lookup, Parent, Phase, system
from jounce.engine.elementary import atan2, tan
from jounce.engine.math import clamp

LOCK = math.radians(35)  # Of the leading axle, where no other says what it should be.
MAX_LOCK = math.radians(60)  # Of an axle that follows another.
TRAIL = 0.12  # Of the radius: that of 7° of caster.
ABREAST = 1e-4  # m. Wheels this close along the car are side by side.


@system(Phase.SETUP)
def align_steering(
    chassis: Chassis, body: Body, wheels: Children[Wheel], steerings: Lookup[Steering]
) -> None:
    """Derive the steering geometry: each axle's lock, and each wheel's trail and offset.

    The centre of a slow turn lies on a line across the car, through the unsteered axles. A wheel's
    offset is ackermann × its distance from the centre line / its distance from that line.
    """
    if chassis.is_section:
        return
    steered = [(wheel, steerings[wheel.entity]) for wheel in wheels if wheel.entity in steerings]
    fixed = [wheel for wheel in wheels if wheel.entity not in steerings]
    for wheel in fixed:
        wheel.steer = 0.0
    if not steered:
        return
    # An axle that trails on a body of its own finds its own line.
    carriers = {wheel.nested_body for wheel, _ in steered}
    fixed = [wheel for wheel in fixed if wheel.nested_body in carriers] or fixed
    center_line = -body.center_of_mass.y
    if body.nested_mass:
        center_line = math.fsum(wheel.on_vehicle().y for wheel in wheels) / len(wheels)
    _choose_locks([(wheel.on_vehicle().x, steering) for wheel, steering in steered], fixed)
    (front, first), (rear, last) = (
        pick(steered, key=lambda each: each[0].on_vehicle().x) for pick in (max, min)
    )
    spread = tan(first.max_angle) - tan(last.max_angle)
    if fixed:
        line = math.fsum(wheel.on_vehicle().x for wheel in fixed) / len(fixed)
    else:  # Where the two axles' own lines cross; with equal angles, never.
        length = front.on_vehicle().x - rear.on_vehicle().x
        line = front.on_vehicle().x - length * tan(first.max_angle) / spread if spread else math.inf
    for wheel, steering in steered:
        arm, side = wheel.on_vehicle().x - line, wheel.on_vehicle().y - center_line
        steering.offset = steering.ackermann * side / arm if abs(arm) > 1e-6 else 0.0
        steering.input = 9.0
        steering.suggest(trail=TRAIL * wheel.radius)


def _choose_locks(steered: list[tuple[float, Steering]], fixed: list[Wheel]) -> None:
    """Suggest the locks that are not given, so that all wheels aim at one centre.

    They do if tan(lock) is linear in x, and is 0 where none steers. That line goes through a pivot
    and through the lead: a lock that is given, or else the default.
    """
    given = [(x, each.max_angle) for x, each in steered if each.given("max_angle")]
    free = [(x, each) for x, each in steered if not each.given("max_angle")]
    for _, steering in steered:
        steering.lead = 0.0
    if not free:
        return
    front, rear = max(x for x, _ in steered), min(x for x, _ in steered)
    if straight := [wheel.on_vehicle().x for wheel in fixed] or [
        x for x, lock in given if lock == 0
    ]:
        pivot, base = math.fsum(straight) / len(straight), 0.0
    elif given and min(given)[0] < front - ABREAST:
        pivot, base = min(given)[0], tan(min(given)[1])
    else:
        pivot, base = (front + rear) / 2, 0.0

    def tangent(x: float, lead: tuple[float, float]) -> float:
        return base + (tan(lead[1]) - base) * (x - pivot) / (lead[0] - pivot)

    # Where front and rear are equally far, the front leads.
    far = max((x for x, _ in free), key=lambda x: abs(x - pivot + ABREAST))
    way = -1.0 if far < pivot - ABREAST else 1.0
    turned = (each for each in given if each[1] != 0)
    lead = max(turned, key=lambda each: abs(each[0] - pivot), default=(pivot, 0.0))
    # A lock that is given near the pivot, or against the turn, says little about the others.
    if abs(lead[0] - pivot) < ABREAST or not (
        abs(tangent(far, lead)) < tan(MAX_LOCK) and (lead[0] >= far or tangent(far, lead) > base)
    ):
        lead = far, way * LOCK
    for x, steering in free:
        if min(abs(x - lead[0]), abs(lead[0] - pivot)) < ABREAST:
            steering.suggest(max_angle=lead[1])
        else:
            steering.suggest(max_angle=clamp(atan2(tangent(x, lead), 1.0), -MAX_LOCK, MAX_LOCK))
            steering.lead = lead[1]


@system(Phase.CONTROL)
def steer_wheel(steering: Steering, wheel: Wheel, demand: Parent[Demand]) -> None:
    """Turn a wheel by `Demand.steer`, with Ackermann geometry.

    cot(angle) = cot(steer × lock) − offset. With a `half_lock_speed`, steer is first divided by 1 +
    (speed / half_lock_speed)².
    """
    share = demand.steer
    if steering.half_lock_speed > 0.0:
        share /= 1.0 + (wheel.ground_speed / steering.half_lock_speed) ** 2
    if share != steering.input:
        # cot(own) = cot(centre) − offset, so cot(outer) − cot(inner) = track / wheelbase.
        tangent = tan(share * (steering.lead or steering.max_angle))
        if steering.lead != 0.0:  # The axles' tangents keep their ratio at any share of lock.
            tangent *= tan(steering.max_angle) / tan(steering.lead)
        steering.input, steering.aim = share, atan2(tangent, 1.0 - steering.offset * tangent)
        wheel.steer_to(steering.aim)


@system(Phase.SETUP)
def size_servo(servo: SteeringServo, wheel: Wheel, tire: Tire) -> None:
    """Derive a steering servo's torque: 4 × side grip × static load × trail."""
    servo.suggest(torque=4 * max(tire.side_grip, 0.1) * wheel.rest_load * servo.trail)


@system(Phase.CONTROL)
def drive_servo(
    servo: SteeringServo, steering: Steering, wheel: Wheel, tire: Tire, dt: float
) -> None:
    """Move a wheel toward its steering aim, within its servo's rate and torque.

    The servo gives torque × error / band, against the tire's aligning torque, side force × trail.
    """
    # The side force acts behind the kingpin, and grows by `stiffness` for each radian steered.
    load = tire.aligning_torque - tire.side_force * servo.trail
    stiffness = tire.cornering_stiffness * max(wheel.load, 1e-6) * servo.trail
    gain = servo.torque / servo.band
    # Head for where the servo's torque meets the load, but no further than its limit allows.
    change = (gain * (steering.aim - servo.angle) + load) / (gain + stiffness)
    change = clamp(change, (load - servo.torque) / stiffness, (load + servo.torque) / stiffness)
    servo.angle += clamp(change, -servo.rate * dt, servo.rate * dt)
    wheel.steer_to(servo.angle)


@system(Phase.INTEGRATE)
def feel_steering(steering: Steering, tire: Tire) -> None:
    """Report the torque about a wheel's steering axis: the tire's own, less side force × trail."""
    steering.aligning_torque = tire.aligning_torque - tire.side_force * steering.trail
