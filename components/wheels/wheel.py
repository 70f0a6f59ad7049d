"""The wheel, which brings a tire and a suspension with it."""

from jounce.components.wheels.suspension import Suspension
from jounce.components.wheels.tire import Tire
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, output, param, scratch, state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.elementary import cos, sin
from jounce.engine.math import LEFT, UP, Vec3


class Wheel(Component):
    """A wheel: a short cylinder with mass, which spins and slides along its body's up axis."""

    requires = (Tire, Suspension, Mount)
    service_indices = ("spin_dof", "travel_dof")
    _needs_position = True

    radius: float = param(
        0.33,
        unit="m",
        at_least=0.001,
        at_most=100,
        doc="Loaded radius: from the hub to the road, at rest.",
    )
    width: float = param(
        0.22, unit="m", above=0, doc="The tire's width.", otherwise="⅔ of the radius"
    )
    mass: float = param(
        20.0,
        unit="kg",
        above=0,
        doc="Unsprung mass: all that moves with the hub.",
        otherwise="1.5 % of the chassis's",
    )
    inertia: float = param(
        1.2,
        unit="kg·m²",
        above=0,
        doc="Moment of inertia about the axle.",
        otherwise="0.6 × mass × radius²",
    )
    driven: bool = param(False, doc="Whether the drivetrain turns the wheel.")
    gyroscopic: bool = param(
        False,
        doc="Whether the wheel is a gyroscope on the ground too. In the air it always is.",
        otherwise="true on a body with one or two wheels",
    )

    hub: Vec3 = derived(
        unit="m",
        doc="The hub's position at rest, from its body's centre of mass.",
        instead="position",
    )
    shift: Vec3 = derived()  # From `hub` to `on_vehicle()`.
    nested_body: Entity = derived()  # The body that carries it, unless that is the vehicle's own.
    next: Entity = derived()  # Its body's next wheel.
    rest_axle: Vec3 = derived(
        LEFT,
        doc="The unsteered axle: the entity's Y axis, so `rotation` gives toe and camber.",
        instead="rotation",
    )
    rest_load: float = derived(
        3500.0,
        unit="N",
        doc="Static load, on level ground.",
        instead="Chassis.mass, Chassis.center_of_mass",
    )
    axle_number: int = derived(0, doc="The index of its axle, from 0 at the front.")
    is_rear: bool = derived(
        False, doc="Whether the wheel is behind the middle of the wheelbase.", instead="position"
    )
    partner: Entity = derived(doc="The wheel across from it, if any.")
    drive_share: float = derived(
        0.0,
        doc="The wheel's share of the drivetrain's torque.",
        instead="driven, Drivetrain.shares",
    )

    spin: float = state(
        0.0, unit="rad/s", doc="Angular speed; positive rolls forward.", instead="Body.velocity"
    )
    angle: float = state(0.0, unit="rad", doc="How far the wheel has rolled round.")
    steer: float = output(
        0.0,
        unit="rad",
        doc="Steering angle; positive is to the left.",
        instead="Steering.max_angle",
    )
    camber: float = output(
        0.0, unit="rad", doc="Camber, against the chassis; negative is top in.", instead="rotation"
    )
    toe: float = output(
        0.0, unit="rad", doc="Toe, apart from `steer`; positive is in.", instead="rotation"
    )
    travel: float = state(
        0.0,
        unit="m",
        doc="Suspension travel, up from rest.",
        instead="Suspension.travel_up, Suspension.travel_down",
    )
    travel_speed: float = state(
        0.0,
        unit="m/s",
        doc="The hub's upward speed, relative to the chassis.",
        instead="Body.velocity",
    )
    load: float = output(
        0.0,
        unit="N",
        doc="Force from the ground, along the ground's normal.",
        instead="Chassis.mass",
    )
    ground_speed: float = output(
        0.0,
        unit="m/s",
        doc="The hub's speed along the wheel, over what the wheel stands on.",
        instead="Body.velocity",
    )
    ground: Entity = state(doc="What the wheel touches, or is about to.")
    support: Entity = state()  # The body of that, if any.
    axle: Vec3 = state(LEFT)  # As steered; this and the normal are in its body's axes.
    path_offset: Vec3 = state()  # Of the hub, from the upright line through its place at rest.
    scrub_x: float = state(local=True)  # m/s, at which that path drags the contact patch.
    scrub_y: float = state(local=True)
    last_axle: Vec3 = state()  # As of the last step; zero once it has been placed.
    shaft: Vec3 = state(LEFT, local=True)  # On a nested body: `axle`, in its drivetrain's axes.
    is_cut_off: bool = state()  # A joint between it and its drivetrain has parted.
    normal: Vec3 = state(UP)
    gap: float = state()  # From the unloaded tire to the ground.
    surface_grip: float = output(1.0, doc="The grip of what it last rolled on, wet or dry.")
    surface_resistance: float = state()
    second_ground: Entity = state(local=True)  # As those above, for a second contact.
    second_support: Entity = state(local=True)
    second_grip: float = state(local=True)
    second_normal: Vec3 = state(UP, local=True)
    second_gap: float = state(local=True)
    second_handle: int = state(local=True)
    spin_dof: int = state(local=True)
    travel_dof: int = state(local=True)
    row_handle: int = state(local=True)
    first_contact: int = state(local=True)  # In `WheelContacts`.

    braking: float = scratch(
        0.0,
        unit="N·m",
        doc="Brake torque. Brakes add to it in `FORCES`, so scale it last in that phase.",
        instead="Brake.torque",
    )
    least_spin: float = scratch(0.0, unit="rad/s", doc="The spin below which braking lets go.")

    def on_vehicle(self) -> Vec3:
        """Where the hub is on the whole vehicle as built, from the centre of all its mass."""
        return self.hub + self.shift

    def reach_along(self, direction: Vec3) -> float:
        """How far it reaches at rest from its body's centre of mass, along a unit direction."""
        return self.hub.dot(direction) + self.radius * direction.across(self.rest_axle).length()

    def driven_axle(self) -> Vec3:
        """The axle, in the axes of the body that has the drivetrain and takes its reaction."""
        return self.axle if self.nested_body == 0 else self.shaft

    def center(self) -> Vec3:
        """Where the hub is now, from its body's centre of mass."""
        x, y, z = self.hub + self.path_offset
        return Vec3(x, y, z + self.travel)

    def gyroscopic_momentum(self) -> float:
        """The angular momentum of its spin, where that counts: see `gyroscopic`."""
        return self.inertia * self.spin if self.gyroscopic or self.ground == 0 else 0.0

    def steer_to(self, angle: float) -> None:
        """Set `steer`, and turn the axle by it about Z. A `HubPath` then places the axle afresh."""
        cosine, sine, (x, y, z) = cos(angle), sin(angle), self.rest_axle
        self.steer, self.axle = angle, Vec3(x * cosine - y * sine, x * sine + y * cosine, z)
