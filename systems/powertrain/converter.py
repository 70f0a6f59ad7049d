"""The torque converter: a fluid coupling between the crank and the gearbox, with a lock-up clutch.

At a speed ratio s = turbine / pump, the pump takes τ = k·ω²·(1 − s⁴). The turbine gives that × a
ratio which falls evenly from `torque_ratio` at stall to 1 at the coupling point.
"""

import math

from jounce.components import Body, Clutch, Drivetrain, Engine, Gearbox, TorqueConverter, Wheel
from jounce.components.powertrain.drivetrain import InDriveline
from jounce.engine.ecs.system import Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.math import RPM, toward
from jounce.engine.physics.solver.rows import UNBOUNDED, Row, Solver, spring
from jounce.systems.powertrain.driveline import add_geared_row

COUPLING = 0.85  # The speed ratio from which torque is no longer multiplied.
LOCK_TIME = 0.5  # s, for the lock-up clutch to close.
RELEASE = 0.9  # The share of `stall_rpm` at which it opens again.


@system(Phase.SETUP)
def size_converter(converter: TorqueConverter, engine: Engine) -> None:
    """Derive a torque converter's k: at `stall_rpm` it takes the engine's full torque, k·ω²."""
    converter.suggest(stall_rpm=engine.idle_rpm + 0.25 * (engine.max_rpm - engine.idle_rpm))
    stall = converter.stall_rpm * RPM
    torque = max(engine.full_curve.at(converter.stall_rpm), 0.1 * engine.peak_torque)
    converter.stall_factor = torque / (stall * stall)
    if not engine.idle_rpm < converter.stall_rpm < engine.max_rpm:
        between = f"between idle and the limit, {engine.idle_rpm:g} and {engine.max_rpm:g} rpm"
        raise ContentError(f"`stall_rpm` must lie {between}", converter, "stall_rpm")


@system(Phase.POWER)
def lock_converter(
    converter: TorqueConverter, gearbox: Gearbox, engine: Engine, drivetrain: Drivetrain, dt: float
) -> None:
    """Work a torque converter's lock-up clutch, and lower the rev limit for traction control.

    It closes in 0.5 s, past the coupling point and `stall_rpm`. It opens for a change of gear, and
    when the turbine falls to 90 % of `stall_rpm`.
    """
    ratio = gearbox.engaged_ratio()
    turbine = drivetrain.spin * ratio / RPM
    converter.speed_ratio = turbine / max(engine.rpm, 1.0)
    if not converter.lock_up or gearbox.shifting > 0.0 or turbine < RELEASE * converter.stall_rpm:
        converter.lock = 0.0
    elif converter.lock > 0.0 or turbine > max(converter.stall_rpm, COUPLING * engine.rpm):
        converter.lock = toward(converter.lock, 1.0, dt / LOCK_TIME)
    if ratio != 0.0:  # The pump passes on the allowed torque by ω² = turbine² + τ / k.
        allowed = max(drivetrain.most_spin, 0.0) * ratio
        load = drivetrain.most_torque / abs(ratio) * (1.0 - converter.lock)
        ceiling = math.sqrt(allowed * allowed + load / converter.stall_factor) / RPM
        engine.ceiling_rpm = min(engine.ceiling_rpm, max(ceiling, converter.stall_rpm))


@system(Phase.SOLVE)
def convert_torque(
    converter: TorqueConverter,
    clutch: Clutch,
    gearbox: Gearbox,
    engine: Engine,
    drivetrain: Drivetrain,
    body: Body,
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Write the solver row by which a torque converter joins the crank to the driven wheels.

    It is a gear of the present torque ratio, in series with a damper that passes the pump's torque
    k·ω²·(1 − s⁴). So it can only lose energy. Locking up, it is a clutch that holds that and more.
    """
    ratio = gearbox.engaged_ratio()
    if body.asleep or ratio == 0.0 or gearbox.shifting > 0.0:
        return
    pump, turbine = engine.rpm * RPM, max(drivetrain.spin * ratio, 0.0)
    fast, gain = max(pump, turbine, 1e-9), 1.0
    s = min(pump, turbine) / fast
    damping = converter.stall_factor * fast * (1.0 + s) * (1.0 + s * s)  # τ / slip
    row, most = Row(body=body.freedom), UNBOUNDED
    if converter.lock > 0.0:
        held = converter.lock * clutch.strength * max(engine.peak_torque, engine.full_torque)
        most = (damping * abs(pump - turbine) + held) * abs(ratio) * engine.transmitted
    else:
        if turbine < COUPLING * pump:
            gain = converter.torque_ratio - (converter.torque_ratio - 1.0) * s / COUPLING
            damping *= (1.0 - s) / (1.0 - s * gain)
        ratio *= gain
        spring(row, 0.0, damping * ratio * ratio * engine.transmitted, 0.0, dt)
    add_geared_row(row, engine, ratio, most, drivetrain, wheels, solver, dt)
