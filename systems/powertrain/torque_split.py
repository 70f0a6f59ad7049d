"""Set-up of how torque is shared among the driven wheels."""

import math

from jounce.components import DirectDrive, Drivetrain, ElectricMotor, Engine, Propeller, Wheel
from jounce.components.powertrain.drivetrain import InDriveline
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.errors import MissingPart


@system(Phase.SETUP)
def check_driven(
    wheel: Wheel,
    engine: Parent[Engine] | None,
    motor: Parent[DirectDrive] | None,
    drivetrain: Parent[Drivetrain] | None = None,
) -> None:
    """Refuse a driven wheel on a vehicle that has no engine or motor."""
    if wheel.driven and not (engine or motor or (drivetrain and drivetrain.motors)):
        advice = "give the vehicle an `Engine` or a `DirectDrive` or an `ElectricMotor`"
        raise MissingPart(
            f"nothing drives this wheel; {advice}, or remove `driven`", wheel, "driven"
        )


@system(Phase.SETUP)
def share_torque(
    drivetrain: Drivetrain,
    wheels: InDriveline[Wheel],
    motors: InDriveline[ElectricMotor] = (),
    propellers: InDriveline[Propeller] = (),
) -> None:
    """Derive each wheel's share of the drivetrain's torque, and the driven wheels' mean radius.

    Axles share by `shares`, by `split` or evenly, and an axle's wheels evenly. 1 / radius = Σ share
    / r.
    """
    drivetrain.motors = len(motors)
    axles: dict[int, list[Wheel]] = {}
    for wheel in sorted(wheels, key=lambda each: each.axle_number):
        wheel.drive_share = 0.0
        if wheel.driven:
            axles.setdefault(wheel.axle_number, []).append(wheel)
    drivetrain.turns_wheels = bool(axles) or not propellers
    _divide(drivetrain, [*axles.values()], [1.0] * len(axles))  # In case the shares do not fit.
    shares = _axle_shares(drivetrain, [axle[0].is_rear for axle in axles.values()])
    _divide(drivetrain, [*axles.values()], shares)


def _divide(drivetrain: Drivetrain, axles: list[list[Wheel]], shares: list[float]) -> None:
    for axle, share in zip(axles, shares, strict=True):
        for wheel in axle:
            wheel.drive_share = share / math.fsum(shares) / len(axle)
    per_radius = math.fsum(wheel.drive_share / wheel.radius for axle in axles for wheel in axle)
    drivetrain.radius = 1 / per_radius if axles else Wheel().radius


def _axle_shares(drivetrain: Drivetrain, at_rear: list[bool]) -> list[float]:
    if drivetrain.given("shares"):
        if len(drivetrain.shares) != len(at_rear) or sum(drivetrain.shares) == 0:
            problem = (
                f"`shares` needs one number for each of the {len(at_rear)} driven axles, not all 0"
            )
            raise MissingPart(problem, drivetrain, "shares")
        return list(drivetrain.shares)
    if not drivetrain.given("split"):
        return [1.0] * len(at_rear)
    rear, front = sum(at_rear), len(at_rear) - sum(at_rear)
    if (not rear and drivetrain.split > 0) or (not front and drivetrain.split < 1):
        end = "front" if rear else "rear"
        problem = f"`split` sends torque to the {end}, but no wheel there is `driven`"
        raise MissingPart(problem, drivetrain, "split")
    return [drivetrain.split / rear if each else (1 - drivetrain.split) / front for each in at_rear]
