"""Limited-slip and locked differentials: friction between the driven shafts."""

from collections.abc import Sequence

from jounce.components import Body, Differential, Drivetrain, ElectricMotor, Lock, Wheel
from jounce.components.powertrain.drivetrain import InDriveline
from jounce.engine.ecs.system import Phase, system
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle


@system(Phase.SOLVE)
def lock_differentials(
    differential: Differential,
    drivetrain: Drivetrain,
    body: Body,
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
    motors: InDriveline[ElectricMotor] = (),
) -> None:
    """Write the solver rows that resist a difference in spin, on each axle and between axles.

    A locked row has no bound. Limited slip holds a difference in torque of preload + ramp × |the
    torque passing through|.
    """
    if body.asleep:
        return
    # The rows are the same ones in the same order each step, so their handles follow the first.
    handle, differential.row_handle = differential.row_handle, 0
    for left in wheels:
        for right in wheels:
            paired = _turns(left) and _turns(right) and left.partner == right.entity > left.entity
            if paired and differential.axles != Lock.OPEN:
                through = drivetrain.torque * (left.drive_share + right.drive_share)
                for motor in motors:
                    if motor.axle_number == left.axle_number and motor.side == 0.0:
                        through += motor.shaft_torque
                row = Row(body=body.freedom, dof=left.spin_dof, gain=1.0)
                row.second_dof, row.second_gain = right.spin_dof, -1.0
                handle = _add(row, differential, differential.axles, through, handle, solver, dt)
    ahead = -1
    for axle in range(len(wheels) if differential.center != Lock.OPEN else 0):
        if _count_driven(wheels, axle) > 0:
            if ahead >= 0:
                row = Row(body=body.freedom)
                handle = _add(
                    row, differential, differential.center, drivetrain.torque, handle, solver, dt
                )
                _tap_axle(wheels, ahead, 1.0, drivetrain.radius, solver)
                _tap_axle(wheels, axle, -1.0, drivetrain.radius, solver)
            ahead = axle


def _add(
    row: Row,
    differential: Differential,
    lock: Lock,
    through: float,
    handle: int,
    solver: Solver,
    dt: float,
) -> int:
    """Add a row, and return the next one's old handle."""
    if lock == Lock.LIMITED_SLIP:
        # An impulse is added to one side and taken from the other: half the difference.
        row.high = (differential.preload + differential.ramp * abs(through)) / 2 * dt
        row.low = -row.high
    new = solver.add(row, handle)
    if differential.row_handle == 0:
        differential.row_handle = new
    return offset_handle(handle, 1)


def _turns(wheel: Wheel) -> bool:
    return wheel.driven and not wheel.is_cut_off


def _count_driven(wheels: Sequence[Wheel], axle: int) -> int:
    count = 0
    for wheel in wheels:
        count += _turns(wheel) and wheel.axle_number == axle
    return count


def _tap_axle(
    wheels: Sequence[Wheel], axle: int, way: float, radius: float, solver: Solver
) -> None:
    """Axles with wheels of different sizes are geared to agree on the road's speed."""
    for wheel in wheels:
        if _turns(wheel) and wheel.axle_number == axle:
            solver.add_dof_jacobian(
                wheel.spin_dof, way * wheel.radius / radius / _count_driven(wheels, axle)
            )
