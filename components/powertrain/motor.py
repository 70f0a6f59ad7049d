"""Electric motors, given by a curve at the wheels or by a data sheet's figures."""

from jounce.components.powertrain.drivetrain import Drivetrain
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.fields import derived, output, param, scratch, state
from jounce.engine.units import LARGEST


class _Motor(Component):
    """The running state of an electric motor."""

    throttle: float = output(
        0.0,
        doc="The share of its torque that is wanted, −1 to 1; negative regenerates.",
        instead="Controls.throttle, regeneration",
    )
    rpm: float = output(
        0.0, unit="rpm", doc="The rotor's speed; negative in reverse.", instead="Body.velocity"
    )
    torque: float = output(
        0.0,
        unit="N·m",
        doc="Torque at the rotor; positive is forward.",
        instead="ElectricMotor.max_torque, DirectDrive.torque_curve",
    )
    power: float = output(
        0.0,
        unit="W",
        doc="Mechanical power: torque × speed. It is negative in regeneration.",
        instead="ElectricMotor.max_power",
    )
    electric_power: float = output(
        0.0,
        unit="W",
        doc="The power that it draws, with its losses; negative charges.",
        instead="Battery.max_power",
    )
    spin: float = state()  # rad/s, of its shaft, as the step begins.
    shaft_torque: float = state()  # N·m, on its wheels together.
    row_handle: int = state(local=True)
    most_draw: float = scratch(LARGEST)  # W, that its battery can give it.
    most_charge: float = scratch(LARGEST)  # W, that its battery can take from it.


class DirectDrive(_Motor):
    """An electric motor with no losses, given by its torque at the driven wheels."""

    requires = (Drivetrain,)

    torque_curve: Curve = param(
        [[0, 3000], [50, 3000], [150, 0]],
        unit=("rad/s", "N·m"),
        at_least=0,
        doc="Torque on the driven wheels together at full throttle, over their spin.",
        otherwise="0.6 g, fading out by 50 m/s",
    )
    regeneration: float = param(
        0.0, at_least=0, at_most=1, doc="The share of the curve with which it brakes, off throttle."
    )


class ElectricMotor(_Motor):
    """An electric motor that turns the wheels on and below its entity, or else the propellers."""

    _requires_above = (Drivetrain,)

    max_torque: float = param(
        300.0,
        unit="N·m",
        above=0,
        doc="Torque at the rotor, from rest until it reaches `max_power`.",
        otherwise="what reaches `max_power` at 30 % of `max_rpm`",
    )
    max_power: float = param(
        1.5e5,
        unit="W",
        above=0,
        doc="Peak mechanical power.",
        otherwise="what suits `max_torque`, or else its share of 90 W for each kg",
    )
    max_rpm: float = param(
        16000.0, unit="rpm", above=0, doc="The rev limit. Torque fades over the last 2 %."
    )
    ratio: float = param(
        9.0,
        above=0,
        doc="Turns of the rotor for each turn of the wheels.",
        otherwise="what reaches `max_rpm` at 50 m/s",
    )
    efficiency: float = param(
        0.9,
        at_least=0.01,
        at_most=1,
        doc="The share of power that passes between battery and wheels, either way.",
    )
    regeneration: float = param(
        0.25,
        at_least=0,
        at_most=1,
        doc="The share of its torque with which it brakes, off throttle.",
    )
    vectoring: float = param(
        0.0,
        at_least=0,
        at_most=2,
        doc="The share of throttle that an outer wheel gains at full lock, and an inner one loses.",
    )

    curve: Curve = derived()  # Torque over spin at its shaft, before the limit of power.
    radius: float = derived(0.33)  # Of its wheels: 1 / Σ (share / radius).
    weight: float = derived(1.0)  # A wheel's share of its torque is weight × `drive_share` + even.
    even: float = derived()
    turns_wheels: bool = derived(True)
    side: float = derived()  # 1 if its wheels are all on the left, and −1 on the right.
    axle_number: int = derived(-1)  # If it turns just one axle, and is not on the vehicle.
    most_torque: float = scratch(LARGEST)  # N·m at its shaft, that traction control allows.


Motor = DirectDrive | ElectricMotor
