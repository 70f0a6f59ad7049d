"""The body of a vehicle, and what acts on it as a whole."""

from enum import IntEnum

from jounce.components.chassis.controls import Controls, Demand
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.fields import derived, param, state
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.surface import Color


class Chassis(Component):
    """Makes an entity a vehicle. Its origin is the centre of its box."""

    requires = (Body, Collider, Controls, Demand)
    _declares_body = True
    keeps_state_on_respawn = True  # Its state is who drives it.
    alternatives = (("drag_area",), ("drag_coefficient", "frontal_area"))

    mass: float = param(
        1200.0,
        unit="kg",
        above=0,
        doc="Sprung mass, without the wheels.",
        otherwise="160 kg/m³ of its box",
    )
    size: Vec3 = param(
        (4.2, 1.8, 1.1), unit="m", at_least=0.001, at_most=1000, doc="Length, width and height."
    )
    center_of_mass: Vec3 = param(
        ZERO, unit="m", doc="Centre of mass, without the wheels.", mirrors=True
    )
    inertia: Vec3 = param(
        (450, 1900, 2100),
        unit="kg·m²",
        above=0,
        doc="Moments of inertia in roll, pitch and yaw, without the wheels.",
        otherwise="a solid box's",
    )
    inertia_products: Vec3 = param(
        ZERO,
        unit="kg·m²",
        doc="The inertia tensor's xy, xz and yz entries, without the wheels: −Σm·x·y, and so on.",
        mirrors="axial",
    )
    drag_area: float = param(
        0.7,
        unit="m²",
        at_least=0,
        doc="Drag coefficient × frontal area.",
        otherwise="0.35 × width × height, and on pads width × the gap under it",
    )
    drag_coefficient: float = param(
        0.35, at_least=0, at_most=3, doc="Drag coefficient, in place of `drag_area`."
    )
    frontal_area: float = param(
        2.0,
        unit="m²",
        above=0,
        doc="Frontal area, in place of `drag_area`.",
        otherwise="83 % of width × the roof's height above the road",
    )
    top_speed: float = derived(
        50.0,
        unit="m/s",
        doc="The governor's speed, or what power, gearing and drag allow.",
        instead="Governor.speed",
    )
    proportion: float = derived(
        1.0,
        doc="Size against full size: `scale`, times length / 4.2 m if written under 1.5 m long.",
    )
    piloted: bool = state(
        True,
        doc="Whether it is driven: false in what a level placed, and once its driver has left.",
    )
    gunner_seat: Entity = derived(
        doc="The gunner's seat, if any. Then only that seat can fire.", instead="Seat.role"
    )
    is_section: bool = derived()  # It is nested below another, and part of that vehicle.
    underside: Vec3 = derived()  # Half of a box from its origin down to the ground.
    resting_height: float = derived(unit="m")  # Of its origin, on its wheels or its shapes.
    cushion: float = derived(unit="m")  # By which hover pads lift it above that.
    body_drag_area: float = derived(unit="m²")  # `drag_area`, without the cushion's.
    was_placed: bool = state()
    driven_from: Entity = state()  # The seats whose pawns hold its controls and its trigger.
    fired_from: Entity = state()

    def release_wheel(self, controls: Controls) -> None:
        """Let go of the controls that a driver held. The switches stay as they are."""
        self.driven_from, self.piloted = NOBODY, False
        controls.throttle = controls.steer = controls.strafe = controls.rise = 0.0
        controls.handbrake = controls.nitrous = controls.flip = False
        controls.brake = controls.aux1 = controls.aux2 = controls.pitch = controls.roll = 0.0
        controls.shift = 0

    def release_trigger(self, controls: Controls) -> None:
        """Stop firing, and forget which seat held the trigger."""
        self.fired_from, controls.fire = NOBODY, False


class Style(IntEnum):
    """The shapes of built-in body that `Bodywork.style` can draw. `NONE` draws the colliders."""

    SALOON = 0
    HATCHBACK = 1
    COUPE = 2
    SUPERCAR = 3
    BUGGY = 4
    PICKUP = 5
    LORRY = 6
    TRAILER = 7
    FASTBACK = 8
    FORMULA = 9
    DESERT_TRUCK = 10
    NONE = 11


class Bodywork(Component):
    """How the built-in body is drawn. It has no effect on the simulation."""

    _beside = "Chassis"

    style: Style = param(
        Style.SALOON, doc="The body's shape.", otherwise="a guess from the proportions"
    )
    color: Color = param("#c8372d", doc="The paint's colour.")
    opacity: float = param(
        1.0, at_least=0, at_most=1, doc="The whole vehicle's opacity; a ghost's is less."
    )


class Downforce(Component):
    """Wings and underbody: ½ρ·area·v² presses the car down."""

    requires = (Chassis,)

    area: float = param(1.0, unit="m²", doc="Lift coefficient × area; negative lifts.")
    balance: float = param(
        0.55,
        at_least=0,
        at_most=1,
        doc="Where it acts: from 0, on the front axle, to 1, on the rear.",
    )
    center: Vec3 = derived(
        unit="m", doc="The centre of pressure, from the origin.", instead="balance"
    )


class SelfRighting(Component):
    """Turns an overturned vehicle back onto its wheels when `Controls.flip` is pressed."""

    requires = (Chassis,)

    torque: float = param(
        3e4,
        unit="N·m",
        above=0,
        doc="The greatest righting torque.",
        otherwise="twice what lifts it over an edge",
    )
    time: float = param(
        2.5, unit="s", above=0, doc="How long a try lasts; no other starts meanwhile."
    )
    time_left: float = state(0.0, unit="s", doc="Time left of the try under way.")
    row_handle: int = state(local=True)
