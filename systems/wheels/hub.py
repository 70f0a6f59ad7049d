"""The hub's kinematics: how it moves, and how a push on the wheel reaches the solver.

Both are as if the hub slid along its body's Z. For a wheel with a `HubPath`, a later system adds
the rest to each row of the body whose `dof` is the wheel's travel and whose `second_dof` its spin.
"""

from jounce.components import Wheel
from jounce.engine.math import Vec3
from jounce.engine.physics.solver.rows import Row


def hub_velocity(wheel: Wheel, velocity: Vec3, spin: Vec3) -> Vec3:
    """The hub's velocity, from its body's velocity and angular velocity. All are in its axes."""
    return velocity + spin.cross(wheel.center()) + Vec3(0.0, 0.0, wheel.travel_speed)


def patch_jacobian(row: Row, wheel: Wheel, patch: Vec3, direction: Vec3) -> None:
    """Give a row the Jacobian of a push on a wheel, at a point that is measured from the hub.

    Along the strut it moves the wheel, and round the axle it spins it; the rest is the body's.
    """
    twist = patch.cross(direction)
    row.linear = Vec3(direction.x, direction.y, 0.0)
    row.angular = wheel.center().cross(row.linear) + twist.across(wheel.axle)
    row.dof, row.gain = wheel.travel_dof, direction.z
    row.second_dof, row.second_gain = wheel.spin_dof, twist.dot(wheel.axle)
