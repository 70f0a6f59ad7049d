"""The rigid body."""

import math
from collections.abc import Sequence
from typing import Annotated, TypeVar

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import accepts, derived, param, scratch, state
from jounce.engine.ecs.scratch import resets
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.geometry import tensors
from jounce.engine.geometry.tensors import Tensor
from jounce.engine.math import ZERO, Quat, Vec3
from jounce.engine.physics.accumulator import Accumulator

T = TypeVar("T")

GROUPS = 31
SLEEP_SPEED = 0.005  # m/s. A body is at rest if no point of it is faster.
JUST_WOKEN = 1e-9  # The `sleep_time` of a body that has been woken, but has yet to move.


class Body(Component):
    """A rigid body. Its shape is every `Collider` on it and below it, down to the next body."""

    requires = (Mount,)
    keeps_state_on_respawn = True  # It is placed instead.
    service_indices = ("freedom",)

    position: Vec3 = state(unit="m", doc="Where its centre of mass is.", instead="position")
    # Beside `position`, so that a search of the table finds both in one line of the cache.
    radius: float = derived(
        0.0,
        unit="m",
        doc="Of a ball round all that can touch something.",
        instead="Collider.sphere",
    )
    orientation: Quat = state(doc="Its rotation, as (w, x, y, z).", instead="rotation")
    velocity: Vec3 = state(unit="m/s", doc="The velocity of its centre of mass.")
    angular_velocity: Vec3 = state(unit="rad/s", doc="About the world's axes.")
    asleep: bool = state(
        doc="It is at rest, and skipped until something disturbs it.", instead="kinematic"
    )
    carried: bool = state(False)  # It rides inside another: it sleeps, and nothing meets it.
    force: Vec3 = scratch(
        unit="N", doc="Applied in this step, at the centre of mass.", instead="Thruster.force"
    )
    torque: Vec3 = scratch(unit="N·m", doc="Applied in this step, about the world's axes.")
    blow: Vec3 = scratch(unit="N·s", doc="The impulse of all its contacts in this step.")
    first_joint: Entity = scratch()  # Of its joints whose two bodies do not collide.
    freedom: int = scratch(-1, doc="Its number in the solver.")

    mass: float = param(
        1.0, unit="kg", above=0, doc="Its whole mass.", otherwise="250 kg/m³ of its shape"
    )
    inertia: Vec3 = param(
        (1, 1, 1),
        unit="kg·m²",
        above=0,
        doc="Moments of inertia about its own axes, through its centre of mass.",
        otherwise="from its shape",
    )
    inertia_products: Vec3 = param(
        ZERO,
        unit="kg·m²",
        doc="The inertia tensor's xy, xz and yz entries: −Σm·x·y, and so on.",
        otherwise="from its shape, unless `inertia` is given",
        mirrors="axial",
    )
    center_of_mass: Vec3 = param(
        ZERO, unit="m", doc="From its origin.", otherwise="the middle of its shape", mirrors=True
    )
    kinematic: bool = param(False, doc="Only code moves it: nothing can push it, nor does it fall.")
    group: int = param(0, at_least=0, at_most=GROUPS - 1, doc="Its collision group.")
    ignores: tuple[float, ...] = param(
        (), at_least=0, at_most=GROUPS - 1, doc="The groups whose bodies it passes through."
    )

    fixed_rotation: bool = derived()  # No impulse can turn it.
    principal_axes: Quat = derived()  # From those in which its inertia is diagonal, to its own.
    principal_inertia: Vec3 = derived((1, 1, 1))
    # The factor W of its inverse mass matrix; see solver/mass_matrix.py. Each of its two triangular
    # blocks is a diagonal and the yx, zx and zy entries. The third block is given by rows.
    w_linear: Vec3 = derived((1, 1, 1))
    w_linear_below: Vec3 = derived()
    w_angular: Vec3 = derived((1, 1, 1))
    w_angular_below: Vec3 = derived()
    w_roll: Vec3 = derived()
    w_pitch: Vec3 = derived()
    w_yaw: Vec3 = derived()
    extent: Vec3 = derived(
        unit="m", doc="Half the size of a box round the same.", instead="Collider.box"
    )
    reach: float = derived(
        0.0, unit="m", doc="The distance within which queries meet other bodies."
    )
    stance: Vec3 = derived(unit="m", doc="Half its length and width, and its origin's ride height.")
    first_collider: Entity = derived()
    first_wheel: Entity = derived()
    nested_mass: float = derived(0.0, unit="kg", doc="The mass of the bodies nested below it.")
    nested_radius: float = derived(0.0, unit="m")  # Of a ball round those, if it is the outermost.
    joined_to: Entity = derived()  # The outermost body from which joints lead down to it, if any.
    next_body: Entity = derived()  # In the list of an assembly's bodies, from the outermost.
    last_center: Vec3 = derived()  # `center_of_mass` as of the last set-up, which tuning may undo.

    # Once the solver has taken a body in, what is done to it is kept here: a push for the next
    # step, and an impulse's change of velocity and of spin, in its own axes, for `move_body`.
    next_force: Vec3 = state(local=True)
    next_torque: Vec3 = state(local=True)
    late_velocity: Vec3 = scratch()
    late_angular_velocity: Vec3 = scratch()
    mid_step: bool = state(False, local=True)  # From the start of a step until `move_body`.

    last_position: Vec3 = state(local=True)
    last_orientation: Quat = state(local=True)
    island: Entity = state()  # While it sleeps with other bodies, the lowest entity among them.
    sleep_time: float = state()  # Seconds for which it has been at rest.
    sleep_load: float = state()  # The size of the force and torque under which it fell asleep.
    first_contact: int = state(local=True)  # Its range of `Contacts.current`.
    last_contact: int = state(local=True)
    first_touching: int = state(-1, local=True)  # The head of its `TouchingPair` list.

    def origin(self) -> Vec3:
        """Where the entity's origin is in the world."""
        return self.point(ZERO)

    def point(self, offset: Vec3) -> Vec3:
        """Where a point, given from the origin in the body's own axes, is in the world."""
        return self.position + self.orientation.rotate(offset - self.center_of_mass)

    def whole_mass(self) -> float:
        """The mass of the body and of those nested below it."""
        return self.mass + self.nested_mass

    def whole_radius(self) -> float:
        """The radius of a ball round the body and, as they are built, those nested below it."""
        return max(self.radius, self.nested_radius)

    def assembly(self) -> Entity:
        """What the bodies of one jointed vehicle or machine have in common: the outermost one."""
        return self.joined_to if self.joined_to != 0 else self.entity

    def velocity_at(self, point: Vec3) -> Vec3:
        """The velocity of the body's point that is at a place in the world: v + ω × r."""
        return self.velocity + self.angular_velocity.cross(point - self.position)

    def forward_speed(self) -> float:
        """The speed along the body's own X, in m/s. It is negative in reverse."""
        return self.velocity.dot(self.orientation.forward())

    def inertia_tensor(self) -> Tensor:
        """The inertia tensor about the centre of mass, in the body's own axes."""
        return Tensor(self.inertia, self.inertia_products)

    def push(self, force: Vec3, point: Vec3) -> None:
        """Apply a force at a point, both in world axes, for one step.

        That is this step until `COLLIDE`; after that, and between steps, it is the next.
        """
        torque = (ZERO + point - self.position).cross(force)
        if self.freedom < 0:
            self.force += force
            self.torque += torque
        else:
            self.next_force += force
            self.next_torque += torque
        if not self.mid_step:
            self.wake()

    def apply_impulse(self, impulse: Vec3, point: Vec3) -> None:
        """Change the velocity and spin at once, by an impulse at a point, both in world axes."""
        if self.kinematic or self.carried:
            return
        # Δv = J / m and Δω = I⁻¹ (r × J)
        velocity = (ZERO + impulse) / self.mass
        twist = self.orientation.unrotate((ZERO + point - self.position).cross(impulse))
        spin = ZERO if self.fixed_rotation else tensors.solve(self.inertia_tensor(), twist)
        self.velocity += velocity
        self.angular_velocity += self.orientation.rotate(spin)
        if self.freedom >= 0:
            self.late_velocity += velocity
            self.late_angular_velocity += spin
        if not self.mid_step:  # Systems have passed over it; its velocity will wake it in time.
            self.wake()

    @accepts("force", "torque", expected="any, until the solver has taken the body in")
    def takes_forces(self, force: Vec3) -> bool:
        """Whether a force applies to this step. If not, `Accumulator` keeps it for the next."""
        return self.freedom < 0

    @resets("force", "torque", "freedom")
    def begin_step(self) -> None:
        """Begin a step with the pushes that have waited for it."""
        is_new = not self.mid_step and self.freedom < 0  # Then they are in `force` already.
        self.freedom, self.mid_step = -1, True
        if not is_new:
            self.force, self.torque = self.next_force, self.next_torque
        if self.force.dot(self.force) + self.torque.dot(self.torque) > 0.0:
            self.next_force = self.next_torque = ZERO
            self.wake()

    def enclose(self, center: Vec3, half: Vec3) -> None:
        """At set-up, grow the bounds to hold a box about a point from the centre of mass."""
        x, y, z = abs(center[0]) + half[0], abs(center[1]) + half[1], abs(center[2]) + half[2]
        self.extent = Vec3(*map(max, self.extent, (x, y, z)))
        self.radius = radius = max(self.radius, math.sqrt(x * x + y * y + z * z))
        self.reach = max(self.reach, radius)

    def collision_filter(self) -> tuple[int, int]:
        """The body's category, and its mask. Two meet if each one's mask has the other's category.

        Each group is a bit. A kinematic body has one of its own, which no mask lacks.
        """
        mask = (2 << GROUPS) - 1
        if self.kinematic:
            return 1 << GROUPS, mask
        for group in self.ignores:
            mask &= ~(1 << int(group))
        return 1 << self.group, mask

    def applied_load(self) -> float:
        """One figure for the force and the torque, to tell when they change."""
        return self.force.length() + self.torque.length() / max(self.radius, 1e-3)

    def keep_awake(self) -> None:
        """Wake a body that the solver has taken in: a sleeper wakes as the step ends."""
        self.sleep_time = min(self.sleep_time, JUST_WOKEN)
        self.sleep_load = -1e12  # No push matches this, so `move_body` finds that it has changed.

    def wake(self) -> None:
        """End the body's sleep, unless it is carried, and restart its sleep time."""
        self.asleep = self.carried
        self.sleep_time = min(self.sleep_time, JUST_WOKEN)


OnBody = Annotated[Sequence[T], "children", Body]
"""A system's argument: as `Children[T]`, but it stops at the next `Body` below the entity.

A test passes a list.
"""

for _name in ("force", "torque"):
    setattr(Body, _name, Accumulator(Body.fields[_name], Body.fields[f"next_{_name}"]))
