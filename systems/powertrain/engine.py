"""The engine's torque, with its idle control and its rev limiter."""

from jounce.components import AddOn, Body, Demand, Engine
from jounce.components.powertrain.engine import GAIN_PER_PASCAL
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.math import RPM
from jounce.engine.physics.solver.rows import Row, Solver

NO_BRAKING_THROTTLE = 0.4  # The throttle at which, at the rev limit, no engine braking is left.


@system(Phase.CONTROL)
def open_throttle(engine: Engine, demand: Demand, body: Body) -> None:
    """Open an engine's throttle by `Demand.drive`, and keep its vehicle awake above idle."""
    engine.throttle = demand.drive
    if engine.rpm > 1.01 * engine.idle_rpm:
        body.wake()


@system(Phase.POWER)
def add_torque(add_on: AddOn, engine: Parent[Engine]) -> None:
    """Add an add-on's torque × curve(revs / limit) to its engine's, before boost."""
    engine.added_torque += add_on.torque * add_on.curve.at(engine.rpm / engine.max_rpm)


@system(Phase.POWER)
def make_torque(engine: Engine) -> None:
    """Compute the torque that an engine's throttle asks for.

    τ = throttle × ((curve + add-ons) × boost + nitrous) − engine braking, which fades as the
    throttle opens.
    """
    base = max(engine.torque_curve.at(engine.rpm) + engine.added_torque, 0.0)
    engine.full_torque = base * (1.0 + GAIN_PER_PASCAL * engine.boost) + engine.injected_torque
    # Engine braking comes of a shut throttle. The higher the revs, the wider it must open.
    closed = max(
        1.0 - engine.throttle / (NO_BRAKING_THROTTLE * max(engine.rpm / engine.max_rpm, 0.01)), 0.0
    )
    engine.torque = engine.throttle * engine.full_torque - closed * _engine_braking(engine)


@system(Phase.SOLVE)
def turn_crank(engine: Engine, body: Body, solver: Solver, dt: float) -> None:
    """Add the crank to the solver, with a row that applies its torque, idle control and limiter.

    The row aims for the rev limit or for idle, bounded by what the throttle can do. So the torque
    is as asked, except where that would pass the one or the other.
    """
    if body.asleep:
        return
    engine.dof = solver.add_dof(engine.rpm * RPM, engine.inertia_now() * engine.transmitted)
    ceiling = min(engine.max_rpm, engine.ceiling_rpm)
    floor = min(max(engine.idle_rpm, engine.floor_rpm), ceiling)
    row = Row(body=body.freedom, dof=engine.dof, gain=1.0)
    impulse = engine.transmitted * dt  # For each N·m.
    # Revs can only reach the limit while the throttle drives, and idle while it does not.
    if engine.torque > 0.0 and engine.rpm > floor:
        row.target, row.low, row.high = (
            ceiling * RPM,
            -_engine_braking(engine) * impulse,
            engine.torque * impulse,
        )
    else:
        row.target = floor * RPM
        row.low, row.high = engine.torque * impulse, engine.full_torque * impulse
    engine.row_handle = solver.add(row, engine.row_handle)


@system(Phase.INTEGRATE)
def read_revs(engine: Engine, body: Body, solver: Solver, dt: float) -> None:
    """Read an engine's revs and torque from the solver, and compute its power, P = τ·ω."""
    if body.asleep:
        engine.torque = engine.power = 0.0
        return
    engine.rpm = solver.dofs[engine.dof].speed / RPM
    engine.torque = solver.impulse(engine.row_handle) / (engine.transmitted * dt)
    engine.power = engine.torque * engine.rpm * RPM


def _engine_braking(engine: Engine) -> float:
    """Engine braking at the present revs: from a third of `braking` at rest to all at the limit."""
    return engine.braking * (1.0 + 2.0 * engine.rpm / engine.max_rpm) / 3.0
