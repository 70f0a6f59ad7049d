"""One impulse solver for everything stiff. It knows rows, and nothing of what they stand for.

A row asks that `J·v + softness·λ = target`, with its impulse λ between two bounds. J takes in
a body, perhaps a second one, and any number of scalar degrees of freedom, such as a wheel's
spin. A body's velocity and its part of J are in its own axes, where its mass matrix is constant.
"""

from __future__ import annotations

import math

from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.field_types import Entity, Index
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import Ordered, Record
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.physics.body import SLEEP_SPEED, Body
from jounce.engine.physics.solver.mass_matrix import copy_factor, impulse_response
from jounce.engine.units import LARGEST

UNBOUNDED = 1e15
# Adding and subtracting this rounds to a multiple of 2⁻⁴⁰, so that a sum is the same in any order.
_ROUNDING = Vec3(6144.0, 6144.0, 6144.0)


class SolverBody(Record):
    """A body's velocity and inverse mass matrix, in its own axes, and its place in an island."""

    velocity: Vec3
    angular_velocity: Vec3
    w_linear: Vec3  # These seven are as in `Body`.
    w_linear_below: Vec3
    w_angular: Vec3
    w_angular_below: Vec3
    w_roll: Vec3
    w_pitch: Vec3
    w_yaw: Vec3
    twist: Vec3  # The sum of the angular impulses that were known without solving.
    rotors: Vec3  # The angular momentum of the parts that spin on it, over its mass.
    entity: Entity
    mass: float  # 0 if nothing can move it.
    max_speed: float  # m/s, of any of its points.
    first_row: Index = -1  # Its linked list of rows, in order of rank.
    last_row: Index = -1
    parent: Index  # In the union-find forest of islands. A root is its own parent.
    next: Index = -1  # In its island's linked list of bodies, which starts at the root.
    local: Index  # Its index in the island, once that is loaded.
    is_resting: bool = True  # It has been still for long enough to sleep.


class Dof(Record):
    """A scalar degree of freedom, such as a wheel's spin or its travel."""

    speed: float
    scale: float  # 1 / √inertia
    body: Index = -1  # That of the last row on it.
    local: Index  # Its index in the island, once that is loaded.


class DofJacobian(Record):
    """A row's Jacobian entry for a degree of freedom beyond its first two."""

    dof: int
    gain: float


class BodyJacobian(Record):
    """A row's Jacobian entries for its second body."""

    body: int
    linear: Vec3
    angular: Vec3


class Row(Record):
    """One scalar velocity constraint: J·v + softness·λ = target, with low ≤ λ ≤ high.

    For `Solver.add_push`, give `target`, the speed that is wanted, and perhaps `low` and `high`,
    the bounds on the impulse λ. Without bounds it is rigid both ways.
    """

    body: Index
    dof: Index  # 0 is none.
    linear: Vec3  # `linear` and `angular` are J for `body`; `gain` is J for `dof`.
    angular: Vec3
    gain: float
    second_gain: float
    target: float
    """The speed J·v that is wanted."""
    softness: float  # Compliance: 0 is rigid.
    low: float = -UNBOUNDED
    """The least impulse λ that the row may use. An impulse is a force × `dt`."""
    high: float = UNBOUNDED
    """The greatest impulse that the row may use."""
    impulse: float  # λ to start from.
    rank: int  # See `Ordered.rank`.
    # Set for a contact, whose target above 0 undoes an overlap or bounces. Contacts round something
    # wedged ask for the impossible, so beyond `high` or `CRUSH` one gives that target up, and only
    # stops the approach. Against a moving kinematic body it gives way altogether.
    yields: bool
    second_dof: Index
    normal_row: Index = -1  # For friction: the row whose impulse × `high` bounds this and the next.
    second_body: Index = -1  # In `Solver.body_jacobians`.
    first_dof_jacobian: Index  # Its range of `Solver.dof_jacobians`.
    last_dof_jacobian: Index
    next: Index = -1  # In its body's list.

    @classmethod
    def _limit(cls, field: Field) -> float:
        return math.inf if field.name in ("low", "high") else LARGEST


class Solver(Ordered):
    """The constraint solver: this step's bodies and rows, and the last solve's impulses.

    Adding a row returns its warm-start handle, or ticket. Keep it: it gives the row's impulse
    until the next solve, and the next step's row starts from that impulse if it is passed in.
    """

    _takes_any_order = True

    bodies: Buffer[SolverBody] = derived()
    dofs: Buffer[Dof] = derived()
    rows: Buffer[Row] = derived()
    dof_jacobians: Buffer[DofJacobian] = derived()
    body_jacobians: Buffer[BodyJacobian] = derived()
    impulses: Buffer[float]
    first_handle: int = 1  # The handle of impulses[0].
    islands: Buffer[int] = derived()  # Their roots.
    is_solved: bool = derived()  # From the solve until the next step begins.

    def __init__(self) -> None:
        super().__init__()
        self.clear()

    def clear(self) -> None:
        """Begin a step. The last solve's impulses stay, for warm starting."""
        self.is_solved, self.loops = False, 0
        self.bodies.clear()
        self.dofs.clear()
        self.rows.clear()
        self.dof_jacobians.clear()
        self.body_jacobians.clear()
        self.dofs.append(Dof())

    def add_body(self, body: Body, dt: float, gravity: float = EARTH) -> None:
        """Take in a body, at the velocity that gravity and its forces would give it."""
        body.freedom = len(self.bodies)
        rotation = body.orientation
        velocity, spin = rotation.unrotate(body.velocity), rotation.unrotate(body.angular_velocity)
        fastest = velocity.length() + spin.length() * body.radius
        self.bodies.append(
            SolverBody(
                velocity=velocity,
                angular_velocity=spin,
                entity=body.entity,
                parent=body.freedom,
                max_speed=fastest,
            )
        )
        if body.kinematic or body.asleep:
            return
        solver_body = self.bodies[body.freedom]
        solver_body.mass, solver_body.is_resting = body.mass, False
        copy_factor(body, solver_body, 1.0)
        dv, dw = impulse_response(
            solver_body, rotation.unrotate(body.force), rotation.unrotate(body.torque)
        )
        solver_body.velocity += (dv - rotation.unrotate(UP) * gravity) * dt
        solver_body.angular_velocity += dw * dt

    def add_dof(self, speed: float, inertia: float) -> int:
        """Add a scalar degree of freedom, and return its index."""
        self.dofs.append(Dof(speed=speed, scale=1.0 / math.sqrt(inertia)))
        return len(self.dofs) - 1

    def add(self, row: Row, handle: int) -> int:
        """Add a row, warm-started by the last step's handle, or by 0. Returns its new handle."""
        index, solver_body = len(self.rows), self.bodies[row.body]
        row.impulse, row.rank = self.impulse(handle), self.rank()
        before, after = solver_body.last_row, -1
        if before >= 0 and self.rows[before].rank > row.rank:  # A despawn has shuffled a table.
            before, after = -1, solver_body.first_row
            while self.rows[after].rank <= row.rank:
                before, after = after, self.rows[after].next
        else:
            solver_body.last_row = index
        if before < 0:
            solver_body.first_row = index
        else:
            self.rows[before].next = index
        row.next = after
        self.rows.append(row)
        self.claim_dof(row.dof, row.body)
        self.claim_dof(row.second_dof, row.body)
        return self.first_handle + len(self.impulses) + index

    def add_push(
        self, row: Row, body: Body, other: Body | None, point: Vec3, direction: Vec3, ticket: int
    ) -> int:
        """Add a row that pushes a body at a point, and the other back. Both are in world axes.

        Pass the `ticket` that the last step's call returned, or 0. While the row has anything to
        do, neither body sleeps.
        """
        self.require_open(body)
        ticket = self.add_at_point(row, body, other, point, direction, ticket)
        self.wake_for_last_row(body, other)
        return ticket

    def add_twist(self, row: Row, body: Body, other: Body | None, axis: Vec3, ticket: int) -> int:
        """Add a row that turns a body about a world axis, and the other back.

        It is as `add_push`, with `target` in rad/s and bounds on a torque × `dt`.
        """
        self.require_open(body)
        ticket = self.add_about_axis(row, body, other, axis, ticket)
        self.wake_for_last_row(body, other)
        return ticket

    def require_open(self, body: Body) -> None:
        """Raise `RuntimeError` unless the body is in the solver, and the solve is still to come."""
        if self.is_solved or body.freedom < 0:
            raise RuntimeError("the solver takes rows in Phase.SOLVE; put the system there")

    def wake_for_last_row(self, body: Body, other: Body | None) -> None:
        """Keep the two bodies of the row just added awake, if it has anything to do."""
        row = self.rows[len(self.rows) - 1]
        shortfall = row.target - self.speed(row.body, row.linear, row.angular)
        if row.second_body >= 0:
            second = self.body_jacobians[row.second_body]
            shortfall -= self.speed(second.body, second.linear, second.angular)
        pushes = row.low > 0.0 or (shortfall > SLEEP_SPEED and row.high > 0.0)
        if pushes or row.high < 0.0 or (shortfall < -SLEEP_SPEED and row.low < 0.0):
            body.keep_awake()
            if other is not None:
                other.keep_awake()

    def speed(self, index: int, linear: Vec3, angular: Vec3) -> float:
        """A solver body's part of J·v. Before the solve, that is as it would be with no rows."""
        solver_body = self.bodies[index]
        return linear.dot(solver_body.velocity) + angular.dot(solver_body.angular_velocity)

    def add_at_point(
        self, row: Row, body: Body, other: Body | None, point: Vec3, direction: Vec3, handle: int
    ) -> int:
        """Add a row between bodies at a point. Unlike `add_push`, it lets them sleep under load."""
        row.body = body.freedom
        row.linear, row.angular = point_jacobian(body, point, direction)
        handle = self.add(row, handle)
        if other is not None:
            self.add_second_body(other, point, direction)
        return handle

    def add_about_axis(
        self, row: Row, body: Body, other: Body | None, axis: Vec3, handle: int
    ) -> int:
        """Add a row between bodies about a world axis. Unlike `add_twist`, it lets them sleep."""
        row.body, row.linear, row.angular = body.freedom, ZERO, body.orientation.unrotate(axis)
        handle = self.add(row, handle)
        if other is not None:
            self.add_body_jacobian(other, ZERO, other.orientation.unrotate(-axis))
        return handle

    def apply_impulse(self, row: Row, impulse: float) -> None:
        """Apply a known impulse, along a row that turns one body and one degree of freedom."""
        dof = self.dofs[row.dof]
        dof.speed += dof.scale * dof.scale * row.gain * impulse
        self.bodies[row.body].twist += row.angular * impulse + _ROUNDING - _ROUNDING

    def add_rotor(self, body: Body, momentum: Vec3) -> None:
        """Let a body carry a spinning part's angular momentum, in its own axes, as it turns."""
        self.bodies[body.freedom].rotors += momentum * (1.0 / body.mass) + _ROUNDING - _ROUNDING

    def add_dof_jacobian(self, dof: int, gain: float) -> None:
        """Give the row just added one more degree of freedom."""
        row = self.rows[len(self.rows) - 1]
        if row.last_dof_jacobian == 0:
            row.first_dof_jacobian = len(self.dof_jacobians)
        self.dof_jacobians.append(DofJacobian(dof=dof, gain=gain))
        row.last_dof_jacobian = len(self.dof_jacobians)
        self.claim_dof(dof, row.body)

    def claim_dof(self, index: int, body: int) -> None:
        """Put a degree of freedom in the island of a body that has a row on it."""
        dof = self.dofs[index]
        if dof.body != body and index != 0:
            if dof.body >= 0:
                self.merge_islands(body, dof.body)
            dof.body = body

    def add_second_body(self, other: Body, point: Vec3, direction: Vec3) -> None:
        """Let the row just added, which pushes along a world direction, push back on a body."""
        linear, angular = point_jacobian(other, point, -direction)
        self.add_body_jacobian(other, linear, angular)

    def add_body_jacobian(self, other: Body, linear: Vec3, angular: Vec3) -> None:
        """Give the row just added a second body, whose part of J is in that body's own axes."""
        row = self.rows[len(self.rows) - 1]
        row.second_body = len(self.body_jacobians)
        self.body_jacobians.append(BodyJacobian(body=other.freedom, linear=linear, angular=angular))
        if self.bodies[other.freedom].mass > 0.0:
            self.merge_islands(row.body, other.freedom)

    def impulse(self, ticket: int) -> float:
        """A row's impulse in the last solve; 0 if it had no part in that."""
        index = ticket - self.first_handle
        return self.impulses[index] if 0 <= index < len(self.impulses) else 0.0

    def island_root(self, body: int) -> int:
        """The index of the body that stands for an island: union-find, with path halving."""
        while self.bodies[body].parent != body:
            solver_body = self.bodies[body]
            solver_body.parent = self.bodies[solver_body.parent].parent
            body = solver_body.parent
        return body

    def merge_islands(self, one: int, other: int) -> None:
        """Make the islands of two bodies into one."""
        self.bodies[self.island_root(other)].parent = self.island_root(one)


def offset_handle(handle: int, rows: int) -> int:
    """The handle of the row that was added so many after this one's. 0 stays 0."""
    return handle + rows if handle != 0 else 0


def point_jacobian(body: Body, point: Vec3, direction: Vec3) -> tuple[Vec3, Vec3]:
    """A body's linear and angular parts of J, for a world direction at a world point."""
    rotation = body.orientation
    return rotation.unrotate(direction), rotation.unrotate((point - body.position).cross(direction))


def spring(row: Row, stiffness: float, damping: float, force: float, dt: float) -> None:
    """Make a row a spring and damper, by backward Euler. `force` is the spring's, as it is now.

    F = force − (stiffness·dt + damping)·J·v, and λ = F·dt.
    """
    compliance = 1.0 / (stiffness * dt + damping)
    row.softness, row.target = compliance / dt, force * compliance


def lossless_spring(
    row: Row, stiffness: float, damping: float, force: float, speed: float, dt: float
) -> None:
    """Make a row a spring and damper in which only the damper takes energy.

    Backward Euler damps a spring by stiffness·dt. Taking the force at ¼(x₋ + 2x + x₊) instead,
    which is Newmark's average acceleration, loses nothing and is stable at any step. `speed` is
    J·v as the step begins.
    """
    spring(row, stiffness / 4, damping, force + stiffness / 4 * speed * dt, dt)
