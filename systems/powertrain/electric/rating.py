"""Set-up of electric motors: which wheels each turns, and its figures from whatever is given."""

import math

from jounce.components import (
    Body,
    Chassis,
    DirectDrive,
    Drivetrain,
    ElectricMotor,
    Mount,
    Propeller,
    Wheel,
)
from jounce.components.powertrain.drivetrain import InDriveline
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.errors import MissingPart
from jounce.engine.math import RPM

TOP_SPEED = 50.0  # m/s, of a full-size car whose motor's gearing is not given.
BASE_SPEED = 0.3  # The share of the rev limit at which a default motor reaches its power.
FADE = 0.02  # The share of the rev limit over which torque fades out.


@system(Phase.SETUP)
def wind_motor(
    motor: DirectDrive, drivetrain: Drivetrain, body: Body, mount: Mount, gravity: float = EARTH
) -> None:
    """Derive an electric motor's torque curve: constant torque, and then constant power.

    The torque gives 0.6 g, and has faded out by 50 m/s. Under a scale s, speeds go with √s.
    """
    torque = 0.6 * body.whole_mass() * rated(gravity) * drivetrain.radius
    top = TOP_SPEED * math.sqrt(mount.scale) / drivetrain.radius
    shape = ((0, 1), (BASE_SPEED, 1), (0.45, 0.67), (0.6, 0.5), (0.9, 0.33), (1, 0))
    motor.suggest(torque_curve=[(top * x, torque * y) for x, y in shape])


@system(Phase.SETUP)
def couple_motor(
    motor: ElectricMotor,
    drivetrain: Parent[Drivetrain] | None,
    wheels: InDriveline[Wheel],
    propellers: InDriveline[Propeller] = (),
) -> None:
    """Find an electric motor's shaft: the wheels on and below its entity, and their shares.

    Those that are `driven` keep the proportions that the drivetrain gives them. On an axle or a
    wheel with none that is, all share evenly.
    """
    if drivetrain is None:
        problem = "an `ElectricMotor` needs a vehicle; give its parent a `Chassis`"
        raise MissingPart(problem, motor)
    is_central = motor.entity == drivetrain.entity
    if is_central:
        motor.weight, motor.even = 1.0, 0.0
    elif total := math.fsum(wheel.drive_share for wheel in wheels):
        motor.weight, motor.even = 1.0 / total, 0.0
    else:
        motor.weight, motor.even = 0.0, 1.0 / max(len(wheels), 1)
    shares = {w: share for w in wheels if (share := motor.weight * w.drive_share + motor.even)}
    per_radius = math.fsum(share / wheel.radius for wheel, share in shares.items())
    motor.radius = 1.0 / per_radius if shares else drivetrain.radius
    axles = {wheel.axle_number for wheel in shares}
    motor.axle_number = min(axles) if len(axles) == 1 and not is_central else -1
    offsets = [wheel.on_vehicle().y / wheel.radius for wheel in shares] or [0.0]
    motor.side = 1.0 if min(offsets) > 0.25 else -1.0 if max(offsets) < -0.25 else 0.0
    motor.turns_wheels = bool(shares)
    if not (wheels or propellers or is_central):
        advice = "put it on the vehicle, a wheel, a propeller, or an entity whose children are such"
        raise MissingPart(f"this `ElectricMotor` has no wheel to turn; {advice}", motor)


@system(Phase.SETUP)
def rate_motor(
    motor: ElectricMotor,
    drivetrain: Parent[Drivetrain],
    chassis: Parent[Chassis],
    bodies: Lookup[Body],
) -> None:
    """Derive an electric motor's torque, power and ratio from whatever is given.

    P = τ·ω at 30 % of the rev limit. With neither given, a vehicle's motors share 90 W/kg, which
    gives 0.6 g. Under a scale s, speeds go with √s.
    """
    pace, limit = math.sqrt(chassis.proportion), motor.max_rpm * RPM
    if motor.given("max_torque"):
        motor.suggest(max_power=motor.max_torque * BASE_SPEED * limit)
    else:
        mass = bodies[drivetrain.entity].whole_mass()
        motor.suggest(max_power=90.0 * mass * pace / max(drivetrain.motors, 1))
        motor.suggest(max_torque=motor.max_power / (BASE_SPEED * limit))
    motor.suggest(ratio=limit * motor.radius / (TOP_SPEED * pace))
    # The line that falls to 0 at the limit meets what the power allows `FADE` before that.
    torque, top = motor.max_torque * motor.ratio, limit / motor.ratio
    slope = min(torque, motor.max_power / top) / (FADE * top)
    corner = max(top - torque / slope, 0.0)
    motor.curve = Curve([(corner, slope * (top - corner)), (top, 0.0)])
