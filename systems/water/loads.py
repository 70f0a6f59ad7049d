"""A load that depends on a body's velocity, and the six solver rows that apply it implicitly.

Water is stiff to a light body: in one step, its drag could reverse the motion. So the load is
F − B·(v′ − v), where v and v′ are the body's six velocities before and after the step. Damping, a
spring and added mass all add to the symmetric matrix B, and none of them changes a steady force.
"""

from jounce.components import Body
from jounce.engine.ecs.records.record import Record
from jounce.engine.geometry.primitives import axis
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.solver.rows import Row, Solver

LEAST = 1e-5  # B·dt is at least this share of the body's own mass, so that it can be factorised.


class FluidLoad(Record):
    """F and B, in the world's axes and about a body's centre of mass. B is three 3 × 3 blocks."""

    force: Vec3
    torque: Vec3
    linear_x: Vec3
    linear_y: Vec3
    linear_z: Vec3
    coupled_x: Vec3  # The torque for a velocity along X.
    coupled_y: Vec3
    coupled_z: Vec3
    angular_x: Vec3
    angular_y: Vec3
    angular_z: Vec3

    def add_force(self, arm: Vec3, force: Vec3) -> None:
        """Add a force that does not depend on the velocity."""
        self.force += force
        self.torque += arm.cross(force)

    def push(self, arm: Vec3, direction: Vec3, force: float, slope: float) -> None:
        """Add a force along a direction, which falls by `slope` for each m/s gained that way."""
        self.add_force(arm, direction * force)
        self.add_outer(direction, arm.cross(direction), slope)

    def add_outer(self, linear: Vec3, angular: Vec3, weight: float) -> None:
        """Add weight × J·Jᵀ to B."""
        (x, y, z), (a, b, c) = linear * weight, angular * weight
        self.linear_x += linear * x
        self.linear_y += linear * y
        self.linear_z += linear * z
        self.coupled_x += angular * x
        self.coupled_y += angular * y
        self.coupled_z += angular * z
        self.angular_x += angular * a
        self.angular_y += angular * b
        self.angular_z += angular * c

    def add_vertical(self, other: "FluidLoad", force: float, slope: float) -> None:
        """Add multiples of the F and the B of a load whose pushes are all vertical."""
        self.force += other.force * force
        self.torque += other.torque * force
        self.linear_z += other.linear_z * slope
        self.coupled_z += other.coupled_z * slope
        self.angular_x += other.angular_x * slope
        self.angular_y += other.angular_y * slope

    def times(self, linear: Vec3, angular: Vec3) -> tuple[Vec3, Vec3]:
        """B·v."""
        (x, y, z), (a, b, c) = linear, angular
        coupled = Vec3(
            self.coupled_x.dot(angular), self.coupled_y.dot(angular), self.coupled_z.dot(angular)
        )
        force = self.linear_x * x + self.linear_y * y + self.linear_z * z + coupled
        torque = self.coupled_x * x + self.coupled_y * y + self.coupled_z * z
        return force, torque + self.angular_x * a + self.angular_y * b + self.angular_z * c


def _unit(index: int) -> tuple[Vec3, Vec3]:
    """One of the six unit velocities."""
    return (axis(index), ZERO) if index < 3 else (ZERO, axis(index - 3))


def add_rows(load: FluidLoad, body: Body, solver: Solver, dt: float) -> None:
    """Apply a load, and use it up. With B = L·Lᵀ and F = L·y, each column of L is a row.

    L is found by Cholesky's method, with the pivot that is largest beside the body's own mass.
    """
    inertia, done, turned = body.inertia.length(), 0, body.orientation
    for _ in range(6):
        pivot, largest = 0, -1.0
        for index in range(6):
            linear, angular = _unit(index)
            force, torque = load.times(linear, angular)
            diagonal = max(force.dot(linear) / body.mass + torque.dot(angular) / inertia, 0.0)
            if not done & 1 << index and diagonal > largest:
                pivot, largest = index, diagonal
        done |= 1 << pivot
        linear, angular = _unit(pivot)
        force, torque = load.times(linear, angular)
        mass = body.mass if pivot < 3 else inertia
        if largest * dt < LEAST:
            force, torque = linear * (LEAST * mass / dt), angular * (LEAST * mass / dt)
        # The column is scaled to 1 at the pivot: B = Σ slope × J·Jᵀ, and F = Σ share × J.
        slope = force.dot(linear) + torque.dot(angular)
        share = load.force.dot(linear) + load.torque.dot(angular)
        linear, angular = force / slope, torque / slope
        load.add_outer(linear, angular, -slope)
        load.force -= linear * share
        load.torque -= angular * share
        speed = linear.dot(body.velocity) + angular.dot(body.angular_velocity)
        row = Row(body=body.freedom, softness=1.0 / (slope * dt), target=speed + share / slope)
        row.linear, row.angular = turned.unrotate(linear), turned.unrotate(angular)
        solver.add(row, 0)
        solver.rows[len(solver.rows) - 1].impulse = share * dt  # Exact, in steady motion.
