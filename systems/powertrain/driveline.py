"""Shafts, and the solver rows that join them.

A shaft's speed is a weighted sum of the solver's degrees of freedom. A crank or a wheel is one of
them. The shaft into a set of open differentials is Σ share × spin over its wheels, so it needs no
freedom or row of its own. A gear, a clutch, a motor or a differential's lock is a row on shafts.
"""

from collections.abc import Sequence

from jounce.components import (
    Body,
    Drivetrain,
    Engine,
    Joint,
    Wheel,
)
from jounce.components.powertrain.drivetrain import share_of
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.physics.solver.rows import Row, Solver


@system(Phase.CONTROL)
def align_shafts(
    joint: Joint,
    body: Parent[Body],
    drivetrain: Parent[Drivetrain],
    wheels: Lookup[Wheel],
    bodies: Lookup[Body],
    joints: Lookup[Joint],
    drivetrains: Lookup[Drivetrain],
    tree: Lookup[Hierarchy],
) -> None:
    """Carry the drive across a joint: turn the axles of its body's wheels to the drivetrain's axes.

    A joint that has parted cuts off all the wheels beyond it. One on a child counts only if its
    body has none beside it: otherwise it closes a loop.
    """
    source = bodies.get(drivetrain.entity)
    if source is None or (joint.entity != body.entity and body.entity in joints):
        return
    entity, top = body.entity, tree[body.entity].depth
    while entity != NOBODY:
        if entity in wheels:
            wheel = wheels[entity]
            wheel.is_cut_off |= joint.parted and source.entity != body.entity
            if wheel.nested_body == body.entity:
                wheel.shaft = source.orientation.unrotate(body.orientation.rotate(wheel.axle))
        entity = _next_in_driveline(entity, top, drivetrains, tree)


def _next_in_driveline(
    entity: Entity, top: int, drivetrains: Lookup[Drivetrain], tree: Lookup[Hierarchy]
) -> Entity:
    """The next entity that is deeper than `top`, passing over any other drivetrain's subtree."""
    entity = tree[entity].after
    while entity in drivetrains and tree[entity].depth > top:
        depth, entity = tree[entity].depth, tree[entity].after
        while entity != NOBODY and tree[entity].depth > depth:
            entity = tree[entity].after
    return entity if entity != NOBODY and tree[entity].depth > top else NOBODY


def aim_at_shaft(row: Row, wheels: Sequence[Wheel], weight: float, even: float) -> None:
    """Give a row its reaction on the body, −Σ share × axle in the drivetrain's axes.

    The first wheel takes the row's second place for a freedom, which is quicker than a further one.
    """
    for wheel in wheels:
        share = share_of(wheel, weight, even)
        if share > 0.0:
            row.angular -= wheel.driven_axle() * share
            if row.second_dof == 0:
                row.second_dof, row.second_gain = wheel.spin_dof, share


def add_shaft_row(
    row: Row, handle: int, wheels: Sequence[Wheel], weight: float, even: float, solver: Solver
) -> int:
    """Add an aimed row, which turns each wheel by its share. Returns its handle; 0 for no wheel."""
    first = row.second_dof
    if first == 0:
        return 0
    handle = solver.add(row, handle)
    for wheel in wheels:
        share = share_of(wheel, weight, even)
        if share > 0.0 and wheel.spin_dof != first:
            solver.add_dof_jacobian(wheel.spin_dof, share)
    return handle


def add_geared_row(
    row: Row,
    engine: Engine,
    ratio: float,
    most: float,
    drivetrain: Drivetrain,
    wheels: Sequence[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Add a row that asks that the drivetrain's spin = the crank's / ratio.

    Its torque at the wheels is bounded by `most`, and while it drives, by traction control.
    """
    driving = min(most, drivetrain.most_torque)
    row.low, row.high = (
        -(most if ratio > 0.0 else driving) * dt,
        (driving if ratio > 0.0 else most) * dt,
    )
    row.dof, row.gain = engine.dof, -1.0 / ratio
    aim_at_shaft(row, wheels, 1.0, 0.0)
    drivetrain.row_handle = add_shaft_row(row, drivetrain.row_handle, wheels, 1.0, 0.0, solver)


@system(Phase.INTEGRATE)
def read_drive_torque(drivetrain: Drivetrain, solver: Solver, dt: float) -> None:
    """Read `Drivetrain.torque` from the solver: its row's impulse / dt. Motors then add theirs."""
    drivetrain.torque = drivetrain.engine_torque = solver.impulse(drivetrain.row_handle) / dt
    drivetrain.assistance = 0.0
