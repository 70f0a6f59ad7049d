"""Steering by torque: one degree of freedom, between the driver's hands and the tires."""

import math

from jounce.components import Demand, Steering, SteeringColumn, Tire, Wheel
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.errors import MissingPart
from jounce.engine.math import clamp

PNEUMATIC_TRAIL = 0.1  # Of the radius: as much as a tire's law may add to the mechanical trail.


@system(Phase.SETUP)
def size_column(column: SteeringColumn, steered: Children[tuple[Steering, Wheel, Tire]]) -> None:
    """Derive a steering column's lock, torque, inertia and damping from the wheels that it turns.

    Its stiffness is k = Σ cornering stiffness × load × trail, and its damping c = 1.4·√(k·I).
    """
    lock = max((abs(steering.max_angle) for steering, _, _ in steered), default=0.0)
    column.lock, column.stiffness = lock, 0.0
    if lock == 0:
        raise MissingPart("a `SteeringColumn` needs a wheel with `Steering` to turn", column)
    torques, inertias, stiffnesses = [], [], []
    for steering, wheel, tire in steered:
        gain, trail = abs(steering.max_angle) / lock, abs(steering.trail)
        whole_trail = trail + max(tire.pneumatic_trail, PNEUMATIC_TRAIL * wheel.radius)
        torques.append(gain * tire.side_grip * wheel.rest_load * (trail or whole_trail))
        inertias.append(gain * gain * wheel.inertia)
        stiffnesses.append(gain * gain * tire.cornering_stiffness * wheel.rest_load * whole_trail)
    column.stiffness = math.fsum(stiffnesses)
    column.suggest(max_torque=math.fsum(torques), inertia=math.fsum(inertias))
    column.suggest(damping=1.4 * math.sqrt(column.stiffness * column.inertia))


@system(Phase.CONTROL)
def turn_column(
    column: SteeringColumn, demand: Demand, steerings: Children[Steering], dt: float
) -> None:
    """Turn a steering column by `Demand.steer` as a torque, and put its share of lock there.

    I·δ″ = steer × max torque + aligning torque − c·δ′. The damper, and the torque that the tires
    will add as they turn, are taken by backward Euler.
    """
    if column.lock == 0.0:
        return
    column.aligning_torque = 0.0
    for steering in steerings:
        column.aligning_torque += steering.aligning_torque * steering.max_angle / column.lock
    torque = demand.steer * column.max_torque + column.aligning_torque
    inertia = column.inertia + (column.damping + column.stiffness * dt) * dt
    rate = (column.inertia * column.rate + torque * dt) / inertia
    angle = clamp(column.angle + rate * dt, -column.lock, column.lock)
    column.angle, column.rate = angle, (angle - column.angle) / dt
    demand.steer = angle / column.lock
