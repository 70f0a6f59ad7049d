"""The automatic clutch: one solver row from the crank to the driven wheels."""

from jounce.components import (
    Body,
    Clutch,
    Drivetrain,
    Engine,
    Gearbox,
    TorqueConverter,
    Wheel,
)
from jounce.components.powertrain.drivetrain import InDriveline
from jounce.engine.ecs.system import Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.math import RPM, clamp
from jounce.engine.physics.solver.rows import Row, Solver
from jounce.systems.powertrain.driveline import add_geared_row

REV_FLARE = 1.2  # How much faster than the gearbox the engine may run, once under way.


@system(Phase.SETUP)
def adjust_clutch(clutch: Clutch, engine: Engine, converter: TorqueConverter | None = None) -> None:
    """Derive the revs at which a clutch opens and closes, and refuse any that are out of order.

    It closes a quarter of the way from idle to the limit, and opens a fifth of the way from idle to
    that.
    """
    clutch.locks_converter = converter is not None
    idle, span = engine.idle_rpm, engine.max_rpm - engine.idle_rpm
    least = 1.2 * clutch.disengage_rpm if clutch.given("disengage_rpm") else 0.0
    clutch.suggest(engage_rpm=max(idle + 0.25 * span, least))
    clutch.suggest(disengage_rpm=max(idle + 0.2 * (clutch.engage_rpm - idle), 1))
    if not idle < clutch.disengage_rpm < clutch.engage_rpm < engine.max_rpm:
        revs = (idle, clutch.disengage_rpm, clutch.engage_rpm, engine.max_rpm)
        problem = "the revs must rise from idle to `disengage_rpm` to `engage_rpm` to the limit"
        culprit = "disengage_rpm" if clutch.given("disengage_rpm") else "engage_rpm"
        raise ContentError(f"{problem}, not {', '.join(f'{n:g}' for n in revs)}", clutch, culprit)


@system(Phase.POWER)
def limit_revs(clutch: Clutch, gearbox: Gearbox, drivetrain: Drivetrain, engine: Engine) -> None:
    """Lower the rev limit for traction control, and for the clutch to catch up after a change.

    The ceiling is the lesser of the allowed spin and 1.2 × the wheels' spin, through the gear. The
    engine is always left the revs to pull away. It also tells the crank the gearbox's efficiency.
    """
    ratio, is_overrun = gearbox.engaged_ratio(), drivetrain.engine_torque * gearbox.gear < 0.0
    engine.transmitted = 1.0 / gearbox.efficiency if is_overrun else gearbox.efficiency
    if gearbox.gear != 0 and drivetrain.turns_wheels and not clutch.locks_converter:
        spin = min(drivetrain.most_spin, REV_FLARE * abs(drivetrain.spin))
        allowed = spin * abs(ratio) / RPM
        engine.ceiling_rpm = min(engine.ceiling_rpm, max(allowed, REV_FLARE * clutch.engage_rpm))


@system(Phase.SOLVE)
def close_clutch(
    clutch: Clutch,
    gearbox: Gearbox,
    engine: Engine,
    drivetrain: Drivetrain,
    body: Body,
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Write the solver row by which the clutch joins the crank to the driven wheels.

    It asks that Σ share × spin = crank speed / ratio, which is also a set of open differentials.
    Its torque is bounded by the clutch's capacity, which rises evenly from `disengage_rpm` to
    `engage_rpm`, and by traction control.
    """
    ratio = gearbox.engaged_ratio()
    if body.asleep or ratio == 0.0 or gearbox.shifting > 0.0 or clutch.locks_converter:
        return
    opens, closes = clutch.disengage_rpm, clutch.engage_rpm
    most = capacity(clutch, engine, opens, closes, drivetrain.spin * ratio, dt)
    most = most * abs(ratio) * engine.transmitted
    if most > 0.0:
        add_geared_row(Row(body=body.freedom), engine, ratio, most, drivetrain, wheels, solver, dt)


def capacity(
    clutch: Clutch,
    engine: Engine,
    open_rpm: float,
    closed_rpm: float,
    shaft_speed: float,
    dt: float,
) -> float:
    """The torque that the clutch can hold in this step, if it closes between two speeds."""
    full = clutch.strength * max(engine.peak_torque, engine.full_torque)
    opens, slope = open_rpm * RPM, full / ((closed_rpm - open_rpm) * RPM)
    if slope * (shaft_speed - opens) >= full:
        return full
    # It goes by the crank's speed after the step, so it can never drag the engine to a stall.
    reaction = dt / engine.inertia_now()
    by_crank = (
        slope * (engine.rpm * RPM + engine.torque * reaction - opens) / (1.0 + slope * reaction)
    )
    return clamp(max(by_crank, slope * (shaft_speed - opens)), 0.0, full)
