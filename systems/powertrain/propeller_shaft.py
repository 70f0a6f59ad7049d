"""Propellers as loads of the powertrain: which engine or motor turns each, and the row between."""

import math
from collections import Counter

from jounce.components import (
    Body,
    Buoyancy,
    Clutch,
    Controls,
    Demand,
    DirectDrive,
    Drivetrain,
    ElectricMotor,
    Engine,
    Gearbox,
    Input,
    Joint,
    Mount,
    Propeller,
)
from jounce.components.blade import blade_load
from jounce.components.chassis.controls import level_of
from jounce.components.powertrain.gearbox import drive_direction
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Children, Lookup, Parent, Phase, Root, by_speed_alone, system
from jounce.engine.elementary import pow
from jounce.engine.errors import ContentError, MissingPart
from jounce.engine.math import AIR_DENSITY, RPM, clamp
from jounce.engine.physics.assembly import NO_MOUNTS, rest_pose
from jounce.engine.physics.solver.rows import Row, Solver
from jounce.systems.powertrain.clutch import capacity
from jounce.systems.powertrain.electric.motor import MotorDrive, follow_curve

WATER_DENSITY = 1025.0  # kg/m³, for which a marine propeller is sized.
RATED_SPEED = 0.9  # The share of its rev limit at which a motor meets its propeller's load.
_ROUNDING = 1.5 * 2.0**22  # Adding and subtracting it makes a sum the same in any order.


@system(Phase.SETUP)
def couple_propeller(
    propeller: Propeller,
    mount: Mount,
    body: Parent[Body] | None,
    engine: Parent[Engine] | None = None,
    motor: Parent[ElectricMotor] | None = None,
    direct: Parent[DirectDrive] | None = None,
) -> None:
    """Find what turns a propeller: the nearest motor, if it turns no wheel, or else the engine."""
    if body is None:
        problem = "a `Propeller` needs a body; give its parent a `Chassis` or a `Body`"
        raise MissingPart(problem, propeller)
    if propeller.direction.length() == 0:
        raise ContentError("`direction` needs a length, as in [1, 0, 0]", propeller, "direction")
    propeller.axis = mount.attitude.rotate(propeller.direction.unit())
    propeller.is_electric = motor is not None and not motor.turns_wheels
    source = motor if propeller.is_electric else engine
    propeller.source = source.entity if source else NOBODY
    if source is None and (motor or direct):
        problem = "a motor that is geared to wheels cannot turn a `Propeller` too"
        raise MissingPart(f"{problem}; put an `ElectricMotor` beside this one", propeller)


@system(Phase.SETUP)
def share_power(drivetrain: Drivetrain, propellers: Children[Propeller]) -> None:
    """Share each engine's or motor's power evenly among its propellers."""
    counts = Counter((each.source, each.is_electric) for each in propellers)
    for each in propellers:
        each.share = 1.0 / counts[each.source, each.is_electric]
        if each.input != Input.THROTTLE and not (each.is_electric and each.share == 1.0):
            problem = "only a propeller with a motor of its own can have another `input`"
            raise MissingPart(f"{problem}; put an `ElectricMotor` beside it", each, "input")


@system(Phase.SETUP)
def size_propeller(
    propeller: Propeller,
    mount: Mount,
    body: Root[Body],
    engine: Parent[Engine] | None = None,
    motor: Parent[ElectricMotor] | None = None,
    mounts: Lookup[Mount] = NO_MOUNTS,
    buoyancy: Parent[Buoyancy] | None = None,
) -> None:
    """Derive a propeller's size and ratio from its power, and its thrust at rest.

    The diameter goes with the fourth root of the power. The ratio lets it take all of that while it
    advances at 55 % of its pitch; in water at 70 %, and as a rotor at rest.
    """
    pose = rest_pose(mount, mounts, body.entity)
    propeller.suggest(marine=buoyancy is not None and pose.origin.z < -body.stance.z / 4)
    is_rotor = pose.rotation.rotate(propeller.direction.unit()).z > 0.7
    density, diameter, pitch, solidity, advance = (
        (WATER_DENSITY, 0.35, 1.3, 0.5, 0.7)
        if propeller.marine
        else (AIR_DENSITY, 5.0, 0.5, 0.09, 0.0)
        if is_rotor
        else (AIR_DENSITY, 1.9, 0.9, 0.09, 0.55)
    )
    power, rated_spin, torque = 90.0 * body.whole_mass(), 0.0, 0.0
    if propeller.is_electric and motor:
        rated_spin = RATED_SPEED * motor.max_rpm * RPM / motor.ratio
        power = min(motor.max_power, motor.curve.at(rated_spin) * rated_spin)
        torque = motor.max_torque * motor.ratio
    elif engine:
        points = zip(engine.full_curve.xs, engine.full_curve.ys, strict=True)
        power, rated_spin = max((rpm * RPM * each, rpm * RPM) for rpm, each in points)
        torque = engine.peak_torque
    power *= propeller.share
    propeller.suggest(diameter=diameter * math.sqrt(math.sqrt(power / 1.2e5)), solidity=solidity)
    propeller.suggest(pitch=pitch * propeller.diameter, idles=not propeller.marine)
    heft = 4.0 if is_rotor else 12.0  # A rotor's blades are thinner.
    propeller.suggest(inertia=heft * propeller.solidity**2 * pow(propeller.diameter, 5.0))

    # At one advance ratio, thrust and torque go with ω², and so these are at 1 rad/s.
    load = blade_load(propeller, density, 1.0, advance * propeller.pitch / math.tau)
    ratio = rated_spin / pow(power / load.torque, 1 / 3) if rated_spin else 1.0
    is_geared = propeller.is_electric and motor is not None and motor.given("ratio")
    propeller.suggest(ratio=pow(mount.scale, 1 / 3) if is_geared else ratio)
    still = blade_load(propeller, density, 1.0, 0.0)
    squared = min(
        pow(power / still.torque, 2 / 3),
        torque * propeller.share * propeller.ratio / still.torque,
        (rated_spin / RATED_SPEED / propeller.ratio) ** 2,
    )
    propeller.static_thrust = still.thrust * squared


@by_speed_alone
@system(Phase.PLACE)
def start_propeller(
    propeller: Propeller,
    body: Parent[Body],
    drivetrain: Parent[Drivetrain] | None = None,
    engine: Parent[Engine] | None = None,
) -> None:
    """Start a placed propeller at the spin of no thrust, with its engine if that has no wheels."""
    advance = body.velocity.dot(body.orientation.rotate(propeller.axis))
    propeller.spin = max(advance, 0.0) * math.tau / propeller.pitch
    propeller.row_handle = propeller.shaft_handle = 0
    if engine and drivetrain and not (propeller.is_electric or drivetrain.turns_wheels):
        engine.rpm = clamp(propeller.spin * propeller.ratio / RPM, engine.idle_rpm, engine.max_rpm)
        if propeller.idles or propeller.spin * propeller.ratio > engine.rpm * RPM:
            propeller.spin = engine.rpm * RPM / propeller.ratio


@system(Phase.CONTROL)
def command_propeller(
    propeller: Propeller,
    motor: Parent[ElectricMotor],
    drivetrain: Parent[Drivetrain],
    controls: Parent[Controls],
    demand: Parent[Demand],
    gearbox: Parent[Gearbox] | None = None,
) -> None:
    """Tell a propeller's motor its speed, and which way to turn; and work it by another `input`."""
    if not propeller.is_electric:
        return
    motor.spin += propeller.spin * propeller.ratio * propeller.share + _ROUNDING - _ROUNDING
    propeller.rotation_sign = drive_direction(drivetrain, gearbox)
    if propeller.input != Input.THROTTLE:
        level = level_of(propeller.input, controls, demand) * demand.powered
        motor.throttle = abs(level) if level != 0.0 else -motor.regeneration * demand.powered
        propeller.rotation_sign = math.copysign(1.0, level)


@system(Phase.SOLVE)
def gear_propeller(
    propeller: Propeller,
    engine: Parent[Engine],
    clutch: Parent[Clutch],
    gearbox: Parent[Gearbox],
    demand: Parent[Demand],
    body: Parent[Body],
    bodies: Lookup[Body],
    solver: Solver,
    dt: float,
    joint: Parent[Joint] | None = None,
) -> None:
    """Write the solver row that gears a propeller to the crank: spin = ± crank speed / ratio.

    All forward gears are alike, and reverse has its ratio over first's. The torque is bounded by
    the clutch's capacity, and turns the propeller's body back.
    """
    if propeller.is_electric:
        return
    handle, propeller.shaft_handle = propeller.shaft_handle, 0
    is_open = gearbox.gear == 0 or gearbox.shifting > 0.0 or not demand.powered
    source = bodies.get(engine.entity)
    if body.asleep or (source is not None and source.asleep) or is_open:
        return
    if joint is not None and joint.parted and body.entity != engine.entity:
        return
    ratio = propeller.ratio
    if gearbox.gear < 0:
        ratio *= gearbox.ratio(-1) / gearbox.ratio(1)
    opens, closes = clutch.disengage_rpm, clutch.engage_rpm
    if propeller.idles and ratio > 0.0:
        opens, closes = 0.5 * engine.idle_rpm, engine.idle_rpm
    most = capacity(clutch, engine, opens, closes, propeller.spin * ratio, dt)
    most *= abs(ratio) * propeller.share * engine.transmitted * dt
    if most > 0.0:
        row = Row(second_dof=engine.dof, second_gain=-1.0 / ratio, low=-most, high=most)
        _add_shaft_row(row, handle, propeller, body, solver)


@system(Phase.SOLVE)
def power_propeller(
    propeller: Propeller,
    motor: Parent[ElectricMotor],
    body: Parent[Body],
    solver: Solver,
    dt: float,
) -> None:
    """Write the solver row by which a motor turns a propeller, or else brakes it.

    The propeller has its share of the motor's torque, × its ratio. That turns its body back.
    """
    if not propeller.is_electric:
        return
    handle, propeller.shaft_handle = propeller.shaft_handle, 0
    if body.asleep:
        return
    row, gain = Row(), propeller.ratio * propeller.share
    if motor.throttle > 0.0:
        power = min(motor.throttle * motor.max_power, motor.most_draw * motor.efficiency)
        if power <= 0.0:
            return
        drive = MotorDrive(direction=propeller.rotation_sign, most_torque=motor.most_torque)
        reach = gain * propeller.ratio / propeller.inertia * dt
        follow_curve(row, motor, motor.curve, drive, power, reach, dt)
        row.target, row.softness = row.target / propeller.ratio, row.softness / propeller.ratio
        row.softness, row.low, row.high = row.softness / gain, row.low * gain, row.high * gain
    else:
        power = min(-motor.throttle * motor.max_power, motor.most_charge / motor.efficiency)
        speed = max(abs(motor.spin), 1e-9)
        row.high = min(-motor.throttle * motor.curve.at(speed), power / speed) * gain * dt
        row.low = -row.high
    if row.high > row.low:
        _add_shaft_row(row, handle, propeller, body, solver)


@system(Phase.INTEGRATE)
def meter_propeller(propeller: Propeller, motor: Parent[ElectricMotor], body: Parent[Body]) -> None:
    """Add a propeller's load to its motor's readings: P = τ × the mean spin over the step."""
    if not propeller.is_electric:
        return
    stator = body.orientation.unrotate(body.angular_velocity).dot(propeller.spin_axis())
    power = propeller.torque * ((propeller.spin + motor.spin / propeller.ratio) / 2.0 - stator)
    drawn = power / motor.efficiency
    if power < 0.0:
        drawn = max(power * motor.efficiency, -motor.most_charge * propeller.share)
    gear = propeller.ratio * motor.ratio
    motor.torque += propeller.torque / gear + _ROUNDING - _ROUNDING
    motor.rpm += propeller.spin * gear * propeller.share / RPM + _ROUNDING - _ROUNDING
    motor.power += power + _ROUNDING - _ROUNDING
    motor.electric_power += drawn + _ROUNDING - _ROUNDING


def _add_shaft_row(row: Row, handle: int, propeller: Propeller, body: Body, solver: Solver) -> None:
    """Add a row that turns a propeller against its body."""
    row.body, row.angular, row.dof, row.gain = (
        body.freedom,
        -propeller.spin_axis(),
        propeller.dof,
        1.0,
    )
    propeller.shaft_handle = solver.add(row, handle)
