"""The service brakes, the handbrake, and the friction row that applies both."""

import math

from jounce.components import Body, Brake, Demand, Handbrake, Tire, Wheel
from jounce.engine.ecs.system import Children, Parent, Phase, system
from jounce.engine.physics.solver.rows import Row, Solver


@system(Phase.SETUP)
def size_brake(brake: Brake, wheel: Wheel, tire: Tire) -> None:
    """Derive a brake's torque from what locks its wheel at rest: grip × load × radius.

    A front brake gets 1.8 times that and a rear one 0.55 times, since braking moves load forward,
    and a rear wheel that locked first would spin the car.
    """
    locks_at_rest = max(tire.grip, 1.0) * wheel.rest_load * wheel.radius
    brake.suggest(torque=locks_at_rest * (0.55 if wheel.is_rear else 1.8))


@system(Phase.FORCES)
def apply_brake(brake: Brake, wheel: Wheel, demand: Parent[Demand]) -> None:
    """Add the service brake's torque × `Demand.brake` to `Wheel.braking`."""
    wheel.braking += brake.torque * demand.brake


@system(Phase.SETUP)
def size_handbrake(handbrake: Handbrake, corners: Children[tuple[Wheel, Tire]]) -> None:
    """Derive the handbrake's torque: twice the greatest grip × load × radius of any wheel."""
    locking = (tire.grip * wheel.rest_load * wheel.radius for wheel, tire in corners)
    handbrake.suggest(torque=2 * max(locking, default=0.0))


@system(Phase.FORCES)
def pull_handbrake(
    handbrake: Handbrake, demand: Demand, corners: Children[tuple[Wheel, Tire]]
) -> None:
    """While the handbrake is pulled, brake the rear wheels and loosen their sideways grip.

    It overrides ABS on those wheels.
    """
    if not demand.handbrake:
        return
    for wheel, tire in corners:
        if wheel.is_rear:
            wheel.braking += handbrake.torque
            wheel.least_spin = 0.0
            tire.side_grip_scale *= handbrake.side_grip
            tire.added_side_slip += handbrake.added_slip


@system(Phase.SOLVE)
def resist_turning(wheel: Wheel, body: Parent[Body], solver: Solver, dt: float) -> None:
    """Apply `Wheel.braking`, which is the brakes and rolling resistance, against the spin.

    It is dry friction between the wheel and the chassis: one solver row, with |λ| ≤ braking × dt,
    that aims for `least_spin`.
    """
    if body.asleep or wheel.braking == 0.0:
        return
    most = wheel.braking * dt
    row = Row(
        body=body.freedom,
        angular=-wheel.axle,
        dof=wheel.spin_dof,
        gain=1.0,
        target=wheel.least_spin,
        low=0.0 if wheel.least_spin < 0.0 else -most,
        high=0.0 if wheel.least_spin > 0.0 else most,
    )
    impulse = known_braking(wheel, dt)
    if impulse != 0.0:
        solver.apply_impulse(row, impulse)
    else:
        wheel.row_handle = solver.add(row, wheel.row_handle)


def known_braking(wheel: Wheel, dt: float) -> float:
    """The impulse of a wheel's braking, if that is far from stopping it; or else 0."""
    most = wheel.braking * dt
    is_known = wheel.least_spin == 0.0 and 10.0 * most < abs(wheel.spin) * wheel.inertia
    return -math.copysign(most, wheel.spin) if is_known else 0.0
