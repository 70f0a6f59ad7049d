"""The hub's kinematics: how it moves, and how a push on the wheel reaches the solver.

Both are as if the hub slid along its body's Z. For a wheel with a `HubPath`, a later system adds
the rest to each row of the body whose `dof` is the wheel's travel and whose `second_dof` its spin.
"""

import math

from jounce.components import Body, Wheel
from jounce.engine.elementary import atan2
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.solver.rows import DofJacobian, Row, Solver


def hub_velocity(wheel: Wheel, velocity: Vec3, spin: Vec3) -> Vec3:
    """The hub's velocity, from its body's velocity and angular velocity. All are in its axes.

    It is for a tire's slip, so includes all that a `HubPath` adds at the contact patch.
    """
    own = Vec3(wheel.scrub_x, wheel.scrub_y, wheel.travel_speed)
    return velocity + spin.cross(wheel.center()) + own


def patch_jacobian(row: Row, wheel: Wheel, patch: Vec3, direction: Vec3) -> None:
    """Give a row the Jacobian of a push on a wheel, at a point that is measured from the hub.

    Along the strut it moves the wheel, and round the axle it spins it; the rest is the body's.
    """
    twist = patch.cross(direction)
    row.linear = Vec3(direction.x, direction.y, 0.0)
    row.angular = wheel.center().cross(row.linear) + twist.across(wheel.axle)
    row.dof, row.gain = wheel.travel_dof, direction.z
    row.second_dof, row.second_gain = wheel.spin_dof, twist.dot(wheel.axle)


def add_travel(solver: Solver, row: Row, wheel: Wheel, gain: float) -> None:
    """Add gain × a wheel's travel speed to the J·v of a row that the solver has on its body."""
    row.linear -= UP * gain
    row.angular -= wheel.hub.cross(UP) * gain
    if row.dof == wheel.travel_dof:
        row.gain += gain
    elif row.second_dof == 0:
        row.second_dof, row.second_gain = wheel.travel_dof, gain
    else:  # A row's further entries are one range, so that moves to the end of the list.
        entries, first = solver.dof_jacobians, len(solver.dof_jacobians)
        for index in range(row.first_dof_jacobian, row.last_dof_jacobian):
            entries.append(DofJacobian(dof=entries[index].dof, gain=entries[index].gain))
        entries.append(DofJacobian(dof=wheel.travel_dof, gain=gain))
        row.first_dof_jacobian, row.last_dof_jacobian = first, len(entries)


def row_of(solver: Solver, handle: int) -> int:
    """The index of the row that a handle names, if it is this step's; or else −1."""
    index = handle - solver.first_handle - len(solver.impulses)
    return index if 0 <= index < len(solver.rows) else -1


def side_of(wheel: Wheel, body: Body) -> float:
    """1 for a wheel on the left of its vehicle or on its centre line, and −1 on the right."""
    y = wheel.on_vehicle().y if wheel.nested_body else wheel.hub.y + body.center_of_mass.y
    return -1.0 if y < -1e-9 else 1.0


def camber_and_toe(axle: Vec3, side: float) -> tuple[float, float]:
    """The camber and the toe of a wheel on a side, from its axle, which points to the left."""
    level = math.sqrt(axle.x * axle.x + axle.y * axle.y)
    return atan2(-side * axle.z, level) + 0.0, atan2(side * axle.x, axle.y) + 0.0
