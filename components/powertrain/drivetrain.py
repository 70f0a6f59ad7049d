"""The drivetrain, which shares torque among the driven wheels, and its differentials."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, TypeVar

from jounce.components.chassis.chassis import Chassis
from jounce.components.wheels.brakes import Handbrake
from jounce.components.wheels.wheel import Wheel
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param, scratch, state

T = TypeVar("T")


class Drivetrain(Component):
    """Shares torque among the `driven` wheels, and chooses to drive, brake or reverse."""

    requires = (Chassis, Handbrake)
    alternatives = (("split",), ("shares",))

    split: float = param(
        0.5,
        at_least=0,
        at_most=1,
        doc="The rear's share of torque: from 0, all to the front, to 1, all to the rear.",
        otherwise="equal for each driven axle",
    )
    shares: tuple[float, ...] = param(
        (), at_least=0, doc="A share of torque for each driven axle, front first."
    )
    stop_speed: float = param(
        0.5,
        unit="m/s",
        at_least=0,
        doc="The speed below which the brakes hold, in gear, and the direction may change.",
    )

    radius: float = derived(
        0.33, unit="m", doc="The driven wheels' mean radius.", instead="Wheel.radius"
    )
    motors: int = derived()  # How many `ElectricMotor`s it has, on any shaft.
    turns_wheels: bool = derived(True)  # False if it has propellers, and no driven wheel.
    reversing: bool = state(
        False,
        doc="Whether it is in reverse: negative throttle drives, and positive throttle brakes.",
        instead="Controls.throttle, Body.velocity",
    )
    spin: float = output(
        0.0,
        unit="rad/s",
        doc="The driven wheels' mean spin, weighted by their shares.",
        instead="Body.velocity",
    )
    speed: float = output(
        0.0,
        unit="m/s",
        doc="Forward speed, over what the wheels stand on.",
        instead="Body.velocity, Governor.speed",
    )
    grounded: bool = output(True, doc="A driven wheel carries load.")
    torque: float = output(
        0.0,
        unit="N·m",
        doc="Torque on the driven wheels together, but for that of motors on axles and wheels.",
        instead="Engine.max_torque, DirectDrive.torque_curve",
    )
    resistance: float = state()  # N, from soft ground.
    engine_torque: float = state()  # The part of `torque` that comes through the gearbox.
    assistance: float = state()  # N, with which its electric motors pull.
    row_handle: int = state(local=True)
    most_torque: float = scratch(
        1e15,
        unit="N·m",
        doc="The torque that traction control allows.",
        instead="TractionControl.slip, Clutch.strength",
    )
    most_spin: float = scratch(
        1e9,
        unit="rad/s",
        doc="The spin that traction control allows.",
        instead="TractionControl.slip, Governor.speed",
    )


InDriveline = Annotated[Sequence[T], "children", Drivetrain]
"""A system's argument: as `Children[T]`, but it stops at the next `Drivetrain` below."""


def share_of(wheel: Wheel, weight: float, even: float) -> float:
    """A wheel's share of a shaft above it. The drivetrain's own has a weight of 1 and no `even`."""
    share = weight * wheel.drive_share + even
    return share if share > 0.0 and not wheel.is_cut_off else 0.0


class Lock(IntEnum):
    """The kinds of `Differential`: open, limited-slip or locked."""

    OPEN = 0
    LIMITED_SLIP = 1
    LOCKED = 2


class Differential(Component):
    """Resists a difference in spin between driven wheels, which otherwise turn freely."""

    requires = (Drivetrain,)

    axles: Lock = param(
        Lock.LIMITED_SLIP, doc="The kind between left and right on each driven axle."
    )
    center: Lock = param(Lock.OPEN, doc="The kind between one driven axle and the next.")
    preload: float = param(
        60.0, unit="N·m", at_least=0, doc="The difference in torque that limited slip always holds."
    )
    ramp: float = param(
        0.4,
        at_least=0,
        at_most=1,
        doc="The share of the torque passing through that limited slip adds to `preload`.",
    )
    row_handle: int = state(local=True)
