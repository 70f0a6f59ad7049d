"""Wings and propellers, which work in air and in water, and the controller of a multirotor."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from jounce.components.chassis.chassis import Chassis
from jounce.components.chassis.controls import Input
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, output, param, scratch, state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.math import FORWARD, UP, Vec3, turn
from jounce.engine.physics.surface import Color

STRIP = 0.22  # Of the span: how far out each half acts. It gives an elliptic wing's roll damping.


class Wing(Component):
    """A lifting surface in air or water: a wing, tail, spoiler, rudder, keel or sail.

    Its entity is its aerodynamic centre. The chord lies along X and the span along Y, and it lifts
    toward Z.
    """

    requires = (Mount,)

    area: float = param(1.0, unit="m²", above=0, at_most=1e6, doc="Planform area.")
    span: float = param(
        2.0, unit="m", above=0, at_most=1e4, doc="From tip to tip.", otherwise="four chords"
    )
    aspect_ratio: float = param(
        4.0,
        at_least=0.01,
        at_most=1000,
        doc="Give twice span² / area for half of a wing, or for one that stands on a hull.",
        otherwise="span² / area",
    )
    lift_slope: float = param(
        3.9,
        unit="1/rad",
        above=0,
        at_most=20,
        doc="The lift curve's slope: lift coefficient over angle of attack.",
        otherwise="by Helmbold's equation, from the aspect ratio",
    )
    camber: float = param(
        0.0,
        unit="rad",
        at_least=-0.5,
        at_most=0.5,
        doc="The angle that its section adds to the angle of attack.",
    )
    stall_angle: float = param(
        "18 deg",
        unit="rad",
        at_least=0.01,
        at_most=0.79,
        doc="The angle of attack of greatest lift. At twice this, it is a flat plate.",
        otherwise="1.2 / `lift_slope`, or 35° at most",
    )
    drag_coefficient: float = param(0.01, at_least=0, at_most=3, doc="Its drag with no lift.")
    efficiency: float = param(
        0.8,
        at_least=0.05,
        at_most=1,
        doc="Oswald's factor e: the induced drag coefficient is CL² / (π·e·aspect ratio).",
    )
    dihedral: float = param(
        0.0, unit="rad", at_least=-1, at_most=1, doc="The angle at which each half rises."
    )
    input: Input = param(
        Input.NONE,
        doc="The control that works its flap. For `pitch`, `roll`, `steer` and `strafe`, each half "
        "moves whichever way does that; for any other, it adds lift.",
    )
    flap: float = param(
        "10 deg",
        unit="rad",
        at_least=-1,
        at_most=1,
        doc="The angle of attack that full input adds. A negative one works the other way.",
    )
    trim: float = param(0.0, at_least=-1, at_most=1, doc="Added to the level of its `input`.")
    color: Color = param("#e8e6df", doc="How it is drawn.", otherwise="the vehicle's paint")
    visible: bool = param(
        True, doc="Whether it is drawn.", otherwise="unless it has a `Model` or a `Visual`"
    )

    stall_speed: float = derived(
        0.0,
        unit="m/s",
        doc="On an aircraft's main wing: its slowest level flight, in standard air. Otherwise 0.",
        instead="area, stall_angle",
    )
    static_margin: float = derived(
        0.0,
        doc="On the main wing: how many chords the neutral point is behind the centre of mass.",
        instead="Chassis.center_of_mass",
    )
    directional_stability: float = (
        derived()
    )  # Its fins' yawing moment for each rad of slip, over q.
    pitch_power: float = derived(unit="rad")  # The angle of attack that full `pitch` adds.
    roll_power: float = derived()  # rad of roll for each metre flown, at full `roll`.
    left_flap: float = derived()  # What full input adds to each half's angle of attack.
    right_flap: float = derived()
    mobility: float = derived()  # Σ area × steepest coefficient / mass, over its body's wings.

    level: float = output(0.0, doc="Its flap's position, −1 to 1.", instead="trim")
    airspeed: float = output(0.0, unit="m/s", doc="Its speed through the air or the water.")
    angle_of_attack: float = output(
        0.0, unit="rad", doc="Between its chord and the flow.", instead="rotation"
    )
    stall: float = output(
        0.0, doc="How far the flow has separated: 0 until the stall, and up to 1."
    )
    lift: float = output(0.0, unit="N", doc="Its force across the flow.", instead="area")
    drag: float = output(0.0, unit="N", doc="Its force along the flow.", instead="drag_coefficient")
    is_stiff: bool = scratch()  # Part of its force is left to the solver.
    row_handle: int = state(local=True)

    def chord(self) -> float:
        """The mean chord: area / span."""
        return self.area / self.span

    def max_lift(self) -> float:
        """The lift coefficient at the stall, with no flap."""
        return self.lift_slope * (self.stall_angle + self.camber)


def main_wing(wings: Iterable[Wing]) -> Wing | None:
    """The wing that carries an aircraft, of all a vehicle's. None if they cannot fly it."""
    return next((each for each in wings if each.stall_speed > 0.0), None)


class Hand(IntEnum):
    """Which way a `Propeller` turns, seen from behind: `RIGHT` is clockwise."""

    RIGHT = 0
    LEFT = 1

    def mirrored(self) -> Hand:
        """The hand of its mirror image."""
        return Hand(1 - self)


class Propeller(Component):
    """A propeller, screw or rotor, in air or water.

    The nearest `ElectricMotor` on or above it turns it, if that has no wheel to turn; or else the
    `Engine` does. With neither, it windmills.
    """

    requires = (Mount,)
    service_indices = ("dof",)

    direction: Vec3 = param(FORWARD, doc="The direction in which it pushes.", mirrors=True)
    marine: bool = param(
        False,
        doc="Whether its defaults are for water.",
        otherwise="if it is well below the origin of what has `Buoyancy`",
    )
    diameter: float = param(
        1.9,
        unit="m",
        at_least=0.001,
        at_most=1000,
        doc="From tip to tip.",
        otherwise="by its power",
    )
    pitch: float = param(
        1.7,
        unit="m",
        above=0,
        at_most=1e4,
        doc="How far it advances in a turn, when its blades make no lift.",
        otherwise="0.9 diameters; 1.3 in water, and 0.5 if it pushes up",
    )
    solidity: float = param(
        0.09,
        above=0,
        at_most=2,
        doc="The blades' area over the disc's.",
        otherwise="0.09, or 0.5 in water",
    )
    ratio: float = param(
        1.0,
        above=0,
        scales=1 / 3,
        doc="Turns of the crank, or of the motor's geared shaft, for each of its own.",
        otherwise="what takes their peak power; 1 if the motor has a `ratio`",
    )
    inertia: float = param(
        2.0, unit="kg·m²", above=0, doc="About its shaft.", otherwise="by its size"
    )
    hand: Hand = param(Hand.RIGHT, mirrors=True, doc="Which way it turns to push.")
    idles: bool = param(
        True,
        doc="Whether an engine turns it at idle too, rather than through the `Clutch`.",
        otherwise="unless it is `marine`",
    )
    input: Input = param(Input.THROTTLE, doc="The control that works its own `ElectricMotor`.")
    max_swivel: float = param(
        0.0,
        unit="rad",
        at_least=-1.6,
        at_most=1.6,
        doc="The angle by which full `steer` turns it about Z, as an outboard. At the bow, give "
        "a negative angle.",
    )

    source: Entity = derived()  # Of the engine or the motor that turns it, if any.
    is_electric: bool = derived()
    share: float = derived(1.0)  # Of that source's power.
    axis: Vec3 = derived(FORWARD)  # `direction`, on its body.
    static_thrust: float = derived(
        0.0, unit="N", doc="Its thrust at rest, at full throttle.", instead="diameter"
    )

    spin: float = state(0.0, unit="rad/s", doc="Its speed of turning; positive pushes ahead.")
    angle: float = state()  # rad, for drawing.
    thrust: float = output(0.0, unit="N", doc="Its present force.", instead="diameter")
    torque: float = output(
        0.0, unit="N·m", doc="Its shaft's torque, which turns its body back.", instead="ratio"
    )
    immersion: float = output(0.0, doc="The share of its disc that is in water.")
    swivel: float = output(0.0, unit="rad", doc="Its present angle.", instead="max_swivel")
    rotation_sign: float = state(1.0)  # 1 if its motor turns it ahead, and −1 astern.
    dof: int = state(local=True)
    row_handle: int = state(local=True)
    shaft_handle: int = state(local=True)

    def thrust_axis(self) -> Vec3:
        """The direction in which it now pushes, on its body."""
        return turn(UP * self.swivel).rotate(self.axis) if self.swivel != 0.0 else self.axis

    def spin_axis(self) -> Vec3:
        """The axis about which a positive `spin` turns it, on its body."""
        return self.thrust_axis() * (1.0 if self.hand == Hand.RIGHT else -1.0)


class FlightController(Component):
    """Flies a multirotor by the throttles of its rotors' motors, and by nothing else.

    `pitch` and `roll` ask for a tilt, `steer` for a rate of turn, and `throttle` or `rise` for one
    of climb. It works each `Propeller` that pushes upward and has its own `ElectricMotor`.
    """

    requires = (Chassis,)

    max_tilt: float = param(
        "25 deg", unit="rad", above=0, at_most=1.2, doc="The tilt at full `pitch` or `roll`."
    )
    max_yaw_rate: float = param(
        "90 deg/s", unit="rad/s", above=0, doc="The rate of turn at full `steer`."
    )
    climb_rate: float = param(
        4.0, unit="m/s", above=0, doc="The rate of climb at full `throttle` or `rise`."
    )
    response: float = param(
        6.0,
        unit="1/s",
        above=0,
        doc="How quickly it corrects a tilt.",
        otherwise="what its rotors can keep up with",
    )
    spool_time: float = derived(0.3, unit="s")  # A rotor's momentum over its torque, in a hover.
    armed: bool = state(
        False, doc="Its rotors run: from a climb or a fall, until it is held down on the ground."
    )
    lift: float = state(1.0)  # The thrust that a hover takes, over its weight, as it has learned.
