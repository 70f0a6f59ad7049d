"""Steering by torque: one degree of freedom, between the driver's hands and the tires."""

import math
from collections.abc import Sequence

from jounce.components import Demand, HubPath, Steering, SteeringColumn, Tire, Wheel
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.errors import MissingPart
from jounce.engine.math import clamp

PNEUMATIC_TRAIL = 0.1  # Of the radius: as much as a tire's law may add to the mechanical trail.


@system(Phase.SETUP)
def size_column(
    column: SteeringColumn,
    steered: Children[tuple[Steering, Wheel, Tire]],
    paths: Children[HubPath] = (),
) -> None:
    """Derive a steering column's lock, torque, inertia and damping from the wheels that it turns.

    Its stiffness is k = Σ cornering stiffness × load × trail, and its damping c = 1.4·√(k·I).
    """
    lock = max((abs(steering.max_angle) for steering, _, _ in steered), default=0.0)
    column.lock = lock
    if lock == 0:
        raise MissingPart("a `SteeringColumn` needs a wheel with `Steering` to turn", column)
    torques, inertias, stiffnesses = [], [], []
    for steering, wheel, tire in steered:
        gain, mechanical = abs(steering.max_angle) / lock, _mechanical_trail(steering, paths)
        trail = _whole_trail(mechanical, wheel, tire)
        torques.append(gain * tire.side_grip * wheel.rest_load * (mechanical or trail))
        inertias.append(gain * gain * wheel.inertia)
        stiffnesses.append(gain * gain * tire.cornering_stiffness * wheel.rest_load * trail)
    column.suggest(max_torque=math.fsum(torques), inertia=math.fsum(inertias))
    column.suggest(damping=1.4 * math.sqrt(math.fsum(stiffnesses) * column.inertia))


@system(Phase.CONTROL)
def turn_column(
    column: SteeringColumn,
    demand: Demand,
    steered: Children[tuple[Steering, Wheel, Tire]],
    dt: float,
    paths: Children[HubPath] = (),
) -> None:
    """Turn a steering column by `Demand.steer` as a torque, and put its share of lock there.

    I·δ″ = steer × max torque + aligning torque − c·δ′. The damper, and the torque that the tires
    will add within the step, are taken by backward Euler.
    """
    if column.lock == 0.0:
        return
    column.aligning_torque = stiffness = 0.0
    for steering, wheel, tire in steered:
        gain = steering.max_angle / column.lock
        column.aligning_torque += gain * steering.aligning_torque
        # The side force that a radian adds within a step: the tread's, in series with the slip's.
        bending = tire.side_tread_stiffness * abs(wheel.ground_speed) * dt
        slipping = tire.cornering_stiffness * max(wheel.load, 1e-6)
        force = bending * slipping / (bending + slipping)
        stiffness += (
            gain * gain * force * _whole_trail(_mechanical_trail(steering, paths), wheel, tire)
        )
    torque = demand.steer * column.max_torque + column.aligning_torque
    inertia = column.inertia + (column.damping + stiffness * dt) * dt
    rate = (column.inertia * column.rate + torque * dt) / inertia
    angle = clamp(column.angle + rate * dt, -column.lock, column.lock)
    column.angle, column.rate = angle, (angle - column.angle) / dt
    demand.steer = angle / column.lock


def _mechanical_trail(steering: Steering, paths: Sequence[HubPath]) -> float:
    """The size of a wheel's mechanical trail, which its path gives if it has one."""
    trail = steering.trail
    for path in paths:
        if path.entity == steering.entity:
            trail = path.trail
    return abs(trail)


def _whole_trail(mechanical: float, wheel: Wheel, tire: Tire) -> float:
    """About the longest arm on which a wheel's side force steers it."""
    return mechanical + max(tire.pneumatic_trail, PNEUMATIC_TRAIL * wheel.radius)
