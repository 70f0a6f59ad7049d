"""Electric motors, which drive their shafts and brake them regeneratively.

`DirectDrive` and `ElectricMotor` differ only in what they are given: each one's systems hand its
figures to the same functions.
"""

from collections.abc import Sequence

from jounce.components import Body, Demand, DirectDrive, Drivetrain, ElectricMotor, Gearbox, Wheel
from jounce.components.powertrain.drivetrain import InDriveline, share_of
from jounce.components.powertrain.gearbox import drive_direction
from jounce.components.powertrain.motor import Motor
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.record import Record
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.math import RPM, UPRIGHT, Quat, clamp
from jounce.engine.physics.solver.rows import UNBOUNDED, Row, Solver, offset_handle, spring
from jounce.systems.powertrain.driveline import add_shaft_row, aim_at_shaft

_ROUNDING = 1.5 * 2.0**32  # Adding and subtracting it makes a sum the same in any order.


class MotorDrive(Record):
    """How a motor meets its shaft: the gear between them, and the body that holds its stator."""

    weight: float = 1.0  # These two are as in `share_of`.
    even: float
    ratio: float = 1.0
    efficiency: float = 1.0
    max_power: float = UNBOUNDED
    most_torque: float  # At the shaft, that traction control allows.
    direction: float  # 1 is forward.
    body: int  # In the solver.
    frame: Quat = UPRIGHT  # From the drivetrain's axes to that body's.


@system(Phase.CONTROL)
def command_motor(
    motor: ElectricMotor,
    demand: Parent[Demand],
    gearbox: Parent[Gearbox] | None,
    wheels: InDriveline[Wheel],
) -> None:
    """Set an electric motor's throttle: `Demand.drive`, or with none, −`regeneration`.

    A motor on one side adds `vectoring` × steer of that if it is on the outside of the bend, and
    takes as much off on the inside.
    """
    motor.throttle, motor.spin = _throttle(motor, demand, gearbox), 0.0
    if motor.throttle > 0.0:
        bias = motor.vectoring * demand.steer * motor.side
        motor.throttle = min(motor.throttle * (1.0 - bias), 1.0)
    for wheel in wheels:
        motor.spin += share_of(wheel, motor.weight, motor.even) * wheel.spin


@system(Phase.SOLVE)
def drive_directly(
    motor: DirectDrive,
    drivetrain: Drivetrain,
    demand: Demand,
    body: Body,
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
    gearbox: Gearbox | None = None,
) -> None:
    """Write the solver row by which a `DirectDrive` drives the wheels, or else brakes them.

    τ = drive × curve(spin). With no drive, regeneration × curve(spin) is friction on each wheel.
    """
    if body.asleep:
        return
    motor.throttle, motor.spin = _throttle(motor, demand, gearbox), drivetrain.spin
    drive = MotorDrive(body=body.freedom, direction=drive_direction(drivetrain, gearbox))
    drive.most_torque = drivetrain.most_torque - drivetrain.engine_torque * drive.direction
    _add_rows(motor, motor.torque_curve, drive, wheels, solver, dt)


@system(Phase.SOLVE)
def turn_motor(
    motor: ElectricMotor,
    drivetrain: Parent[Drivetrain],
    gearbox: Parent[Gearbox] | None,
    body: Parent[Body],
    wheels: InDriveline[Wheel],
    bodies: Lookup[Body],
    solver: Solver,
    dt: float,
) -> None:
    """Write the solver row by which an `ElectricMotor` drives its wheels, or else brakes them.

    τ = throttle × min(max_torque, max_power / ω), within what the battery and traction control
    allow. A negative throttle is friction on each wheel.
    """
    if body.asleep:
        return
    drive = MotorDrive(body=body.freedom, direction=drive_direction(drivetrain, gearbox))
    drive.weight, drive.even, drive.most_torque = motor.weight, motor.even, motor.most_torque
    drive.efficiency, drive.max_power = motor.efficiency, motor.max_power
    if motor.entity == drivetrain.entity:  # It makes up what the other sources leave.
        others = (drivetrain.torque - motor.shaft_torque) * drive.direction
        drive.most_torque = min(drive.most_torque, drivetrain.most_torque - others)
    elif body.entity != drivetrain.entity:
        drive.frame = body.orientation.inverse() * bodies[drivetrain.entity].orientation
    _add_rows(motor, motor.curve, drive, wheels, solver, dt)


@system(Phase.INTEGRATE)
def read_direct_drive(
    motor: DirectDrive,
    drivetrain: Drivetrain,
    body: Body,
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Read a `DirectDrive`'s torque from the solver, and compute its power, P = τ·ω."""
    _read(motor, MotorDrive(), body, wheels, solver, dt)
    drivetrain.torque += motor.shaft_torque
    drivetrain.assistance += motor.shaft_torque / drivetrain.radius + _ROUNDING - _ROUNDING


@system(Phase.INTEGRATE)
def read_motor(
    motor: ElectricMotor,
    drivetrain: Parent[Drivetrain],
    body: Parent[Body],
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Read an `ElectricMotor`'s torque from the solver, and compute its power, P = τ·ω.

    It draws P / efficiency, and in regeneration gives back P × efficiency.
    """
    drive = MotorDrive(weight=motor.weight, even=motor.even, ratio=motor.ratio)
    drive.efficiency = motor.efficiency
    _read(motor, drive, body, wheels, solver, dt)
    if motor.entity == drivetrain.entity:
        drivetrain.torque += motor.shaft_torque
    drivetrain.assistance += motor.shaft_torque / motor.radius + _ROUNDING - _ROUNDING


def _throttle(motor: Motor, demand: Demand, gearbox: Gearbox | None) -> float:
    """The throttle that the pedals ask for: none in neutral, and no less in a change of gear."""
    drive = demand.drive
    if gearbox is not None:
        if gearbox.gear == 0:
            return 0.0
        drive = max(drive, gearbox.withheld)
    return drive if drive > 0.0 else -motor.regeneration * demand.powered


def _add_rows(
    motor: Motor,
    curve: Curve,
    drive: MotorDrive,
    wheels: Sequence[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Add a motor's one driving row, or its regenerating rows."""
    handle, motor.row_handle = motor.row_handle, 0
    throttle = motor.throttle = clamp(motor.throttle, -1.0, 1.0)
    if throttle < 0.0:
        power = min(-throttle * drive.max_power, motor.most_charge / drive.efficiency)
        torque = min(-throttle * curve.at(abs(motor.spin)), power / max(abs(motor.spin), 1e-9))
        if torque > 0.0:
            motor.row_handle = _regenerate(torque * dt, handle, drive, wheels, solver)
        return
    power = min(throttle * drive.max_power, motor.most_draw * drive.efficiency)
    if power > 0.0:
        mobility = 0.0  # The shaft's acceleration for each N·m, if its wheels were free.
        for wheel in wheels:
            mobility += share_of(wheel, drive.weight, drive.even) ** 2 / wheel.inertia
        row = Row(body=drive.body)
        follow_curve(row, motor, curve, drive, power, mobility * dt, dt)
        aim_at_shaft(row, wheels, drive.weight, drive.even)
        row.angular = drive.frame.rotate(row.angular)
        motor.row_handle = add_shaft_row(row, handle, wheels, drive.weight, drive.even, solver)


def follow_curve(
    row: Row, motor: Motor, curve: Curve, drive: MotorDrive, power: float, reach: float, dt: float
) -> None:
    """Make a row give min(throttle × curve, power / spin). `reach` is a step's spin for each N·m.

    Where torque falls with spin, light wheels would leap across the fall and back each step. So it
    is followed implicitly, along the steepest fall that they could reach within one.
    """
    way, throttle = drive.direction, motor.throttle
    spin, fall = max(motor.spin * way, 0.0), 1e-9
    powered = power / max(spin, 1e-30)
    torque = min(throttle * curve.at(spin), powered)
    # Up to the knee, the torque is level: there the row's bound gives it, and its line lies above.
    knee = max(spin, min(curve.xs[0], power / max(torque, 1e-30)))
    is_early = spin < curve.xs[0]
    start, high = (knee, torque / throttle) if is_early else (curve.xs[0], curve.ys[0])
    for index in range(1, len(curve.xs)):
        end, low = curve.xs[index], curve.ys[index]
        if max(start - spin, spin - end) < high * reach:
            fall = max(fall, (high - low) / (end - start))
        start, high = end, low
    fall, most = throttle * fall, torque if is_early else min(2.0 * torque + 1e-9, powered)
    if torque * (spin + torque * reach) > power:
        # A tangent to τ = P / ω lies below it, so no step takes more than the power.
        fall, most = max(fall, torque * torque / power), torque
    spring(row, 0.0, fall, way * (torque + fall * knee), dt)
    most = clamp(drive.most_torque, 0.0, most) * dt
    row.low, row.high = min(way * most, 0.0), max(way * most, 0.0)


def _regenerate(
    impulse: float, handle: int, drive: MotorDrive, wheels: Sequence[Wheel], solver: Solver
) -> int:
    """Brake each wheel by a row of its own, since one on their mean could turn a wheel back.

    Returns the first row's handle, which the others' follow.
    """
    first = 0
    for wheel in wheels:
        most = impulse * share_of(wheel, drive.weight, drive.even)
        if most > 0.0:
            row = Row(body=drive.body, dof=wheel.spin_dof, gain=1.0)
            row.angular = drive.frame.rotate(-wheel.driven_axle())
            row.target = wheel.least_spin  # Where ABS lets go.
            row.low = 0.0 if wheel.least_spin < 0.0 else -most
            row.high = 0.0 if wheel.least_spin > 0.0 else most
            new, handle = solver.add(row, handle), offset_handle(handle, 1)
            first = new if first == 0 else first
    return first


def _read(
    motor: Motor, drive: MotorDrive, body: Body, wheels: Sequence[Wheel], solver: Solver, dt: float
) -> None:
    """Read a motor's rows. Their work is impulse × the mean of the speeds before and after."""
    handle, stator = motor.row_handle, body.orientation.unrotate(body.angular_velocity)
    torque = spin = power = 0.0
    for wheel in wheels:
        share = share_of(wheel, drive.weight, drive.even)
        if share > 0.0:
            own = solver.impulse(handle) / dt
            if motor.throttle < 0.0:
                handle = offset_handle(handle, 1)
            else:
                own *= share
            torque, spin = torque + own, spin + share * wheel.spin
            power += own * (wheel.spin - stator.dot(wheel.axle))
    power -= torque * (spin - motor.spin) / 2.0
    motor.shaft_torque, motor.torque, motor.power = torque, torque / drive.ratio, power
    motor.rpm = spin * drive.ratio / RPM
    if power >= 0.0:
        motor.electric_power = power / drive.efficiency
    else:  # Rolling back against its drive, it generates too. What cannot be stored is heat.
        most = motor.most_charge if motor.regeneration > 0.0 or motor.throttle < 0.0 else 0.0
        motor.electric_power = max(power * drive.efficiency, -most)
