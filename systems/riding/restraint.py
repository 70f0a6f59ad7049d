"""How a rider eases the throttle and the brakes, which keys give in full."""

import math

from jounce.components import Body, Brake, Demand, Drivetrain, Rider, Tire, Wheel
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.elementary import asin, cos, sin
from jounce.engine.math import clamp

GRIP_USED = 0.8  # Of the rear tire's, by driving and cornering together.
LEAST_DRIVE = 0.2  # Of that grip, however hard it corners.
PITCH_GAIN = 2.0  # In g of drive, for each radian.
NOSE_DOWN = 0.15  # rad. Asking for so much less than no pitch keeps load on the front tire.
MOST_STOPPIE = 0.1  # rad
REVERSING_SPEED = 0.4  # Of √(g × wheelbase): a walk.


@system(Phase.CONTROL)
def ease_throttle(
    rider: Rider,
    drivetrain: Drivetrain,
    demand: Demand,
    body: Body,
    wheels: Lookup[Wheel],
    tires: Lookup[Tire],
    gravity: float = EARTH,
) -> None:
    """Limit a bike's drive: to hold a wheelie at `max_wheelie`, and to keep its grip in a bend.

    The force that holds the nose up is m·g·(b·cos θ − h·sin θ) / (h·cos θ + b·sin θ), at a pitch θ.
    Steering brings the nose down. It reverses only at a walk, and a fallen bike has no throttle.
    """
    rear = wheels.get(rider.rear)
    if body.asleep or rear is None:
        return
    g, tire = rated(gravity), tires[rider.rear]
    leaning, force = _leaning(rider), 1e15
    if rider.max_wheelie < math.pi / 2:
        rise, pitch = asin(clamp(body.orientation.forward().z, -1.0, 1.0)), rider.pitch
        holding = rider.setback * cos(rise) - rider.height * sin(rise)
        holding /= max(rider.height * cos(pitch) + rider.setback * sin(pitch), rear.radius)
        holding += sin(rise - pitch)  # What climbs the hill.
        turning = min(max(2.0 * abs(demand.steer), 10.0 * abs(rider.lean)), 1.0)
        allowed = rider.max_wheelie - (rider.max_wheelie + NOSE_DOWN) * turning
        holding += PITCH_GAIN * (allowed - rider.pitch_ahead())
        force = body.whole_mass() * g * max(holding, 0.0)
    if rear.load > 0.0 and (leaning > 0.05 or rear.surface_grip < 0.9):
        load = rear.load * rear.surface_grip
        cornering = max(abs(tire.side_force) / max(tire.side_grip * load, 1e-9), 0.7 * leaning)
        spare = math.sqrt(max(GRIP_USED**2 - cornering**2, LEAST_DRIVE**2))
        force = min(force, tire.grip * load * spare + rear.surface_resistance * rear.load)
    drivetrain.most_torque = min(drivetrain.most_torque, force * drivetrain.radius)
    if drivetrain.reversing:
        backward = -rider.speed / (REVERSING_SPEED * math.sqrt(g * rider.wheelbase))
        demand.drive *= clamp(1.0 - backward, 0.0, 1.0)
        demand.brake = max(demand.brake, clamp(backward - 1.0, 0.0, 1.0))
    if rider.fallen:
        demand.drive = 0.0


@system(Phase.CONTROL)
def ease_brakes(
    rider: Rider, demand: Demand, body: Body, wheels: Lookup[Wheel], tires: Lookup[Tire]
) -> None:
    """Ease a bike's brakes, short of what would lift its tail or, in a bend, slide its tires."""
    front, rear = wheels.get(rider.front), wheels.get(rider.rear)
    if front is None or rear is None or not _is_under_way(rider, body):
        return
    ahead, grip = rider.wheelbase - rider.setback, tires[rider.front].grip * front.surface_grip
    # The front tire's load is m·g·(b + h·a/g) / L.
    sliding = grip * rider.setback / max(rider.wheelbase - grip * rider.height, 1e-3)
    most = 0.85 * min(max(ahead, 0.0) / rider.height, grip, sliding) / rider.brake_strength
    most *= 1.0 - 0.75 * math.sqrt(_leaning(rider))
    falling = (rider.lean - rider.wanted_lean) * math.copysign(_leaning(rider), rider.lean)
    most *= clamp(1.0 - falling / 0.1, 0.0, 1.0)  # Slower, it would need yet more grip and lock.
    if rear.load < 0.1 * rear.rest_load:
        most *= clamp(2.0 + rider.pitch_ahead() / MOST_STOPPIE, 0.0, 1.0)
    demand.brake = min(demand.brake, most)


@system(Phase.FORCES)
def work_rear_brake(
    rider: Rider, body: Body, wheels: Lookup[Wheel], tires: Lookup[Tire], brakes: Lookup[Brake]
) -> None:
    """Keep a bike's rear brake to what its tire can spare, so that the tail does not slide.

    Past `max_wheelie`, on the ground or in the air, that brake is used to bring the nose down.
    """
    rear, brake = wheels.get(rider.rear), brakes.get(rider.rear)
    if rear is None or brake is None or not _is_under_way(rider, body):
        return
    grip = tires[rider.rear].grip * rear.surface_grip * max(rear.load, 0.0)
    rear.braking = min(rear.braking, 0.6 * grip * (1.0 - _leaning(rider)) ** 2 * rear.radius)
    excess = rider.pitch_ahead() - rider.max_wheelie
    rear.braking += brake.torque * clamp(excess / 0.2 - 0.5, 0.0, 1.0)


def _is_under_way(rider: Rider, body: Body) -> bool:
    return (
        not (body.asleep or rider.fallen) and rider.speed > 0.3 * rider.wheelbase / rider.fall_time
    )


def _leaning(rider: Rider) -> float:
    """The share of its greatest lean on this surface that a bike has, or is about to."""
    return min(max(abs(rider.lean), abs(rider.wanted_lean)) / (rider.max_lean * rider.grip), 1.0)
