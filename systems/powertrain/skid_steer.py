"""Skid steering, by a double differential with a continuously variable steering drive.

The drivetrain turns the mean of the two sides, as it does through any open differential. This adds
a row on half their difference, so what one side holds back is passed on to the other, and only the
work of turning comes from the engine.
"""

import math
from collections.abc import Sequence

from jounce.components import (
    Battery,
    Body,
    Controls,
    Demand,
    DirectDrive,
    Drivetrain,
    ElectricMotor,
    Engine,
    Gearbox,
    SkidSteer,
    Steering,
    Tire,
    TorqueConverter,
    Track,
    Wheel,
)
from jounce.components.powertrain.drivetrain import InDriveline
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Phase, system
from jounce.engine.errors import MissingPart
from jounce.engine.math import RPM, clamp, toward
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle

POWER_SHARE = 0.8  # Of an engine's, so that steering never stalls it.
STEERING_REVS = 0.4  # Of the way from idle to the limit: the least revs at full steer.
FREEWHEEL = 1e-9  # A drive that gives nothing, but keeps motors from regenerating against a pivot.
RESPONSE = 0.2  # rad that it would turn at `turn_rate`, in the time that it takes to reach that.


@system(Phase.SETUP)
def size_skid_steer(
    steering: SkidSteer,
    corners: InDriveline[tuple[Wheel, Tire]],
    engine: Engine | None = None,
    direct: DirectDrive | None = None,
    motors: InDriveline[ElectricMotor] = (),
    tracks: InDriveline[Track] = (),
    steered: InDriveline[Steering] = (),
    gravity: float = EARTH,
) -> None:
    """Find the wheels of a skid steer's two sides, and derive its ratings.

    They are the `driven` wheels, or all if none is. In a turn each must slip along itself enough to
    drag the others sideways, so the sides differ by 2 × rate × Σ load·(k·x² + y²) / Σ load·|y|,
    where k is a tire's cornering stiffness over its slip stiffness.
    """
    wheels = [wheel for wheel, _ in corners]
    geared = [each for each in wheels if each.driven] or wheels
    ys = [each.on_vehicle().y for each in geared] or [0.0]
    middle, half_gauge = (max(ys) + min(ys)) / 2, (max(ys) - min(ys)) / 2
    offsets = {each: each.on_vehicle().y - middle for each in geared}
    offsets = {each: y for each, y in offsets.items() if abs(y) > 0.25 * each.radius}
    steering.sides = tuple(-math.copysign(1.0, offsets[w]) if w in offsets else 0.0 for w in wheels)
    steering.has_chains = not tracks
    if not (1.0 in steering.sides and -1.0 in steering.sides):
        advice = "give them `driven: true`, and `mirror: true` to their entity"
        raise MissingPart(f"a `SkidSteer` needs driven wheels on both sides; {advice}", steering)
    power = engine.peak_power if engine else math.fsum(each.max_power for each in motors)
    if direct and not engine:
        power += max(spin * torque for spin, torque in direct.torque_curve.points()) or (
            direct.torque_curve.ys[0] * direct.torque_curve.xs[-1] / 4
        )
    if power <= 0.0 and not steering.given("max_power"):
        advice = "give the vehicle an `Engine`, a `DirectDrive` or an `ElectricMotor`"
        raise MissingPart(f"nothing powers this `SkidSteer`; {advice}", steering)

    turning = {each.entity for each in steered}
    own = [each for each in wheels if each in offsets or not each.nested_body]
    fixed = [each for each in own if each.entity not in turning] or own
    center = _mean(fixed, [each.on_vehicle().x for each in fixed])
    ratios = {w: tire.cornering_stiffness / tire.slip_stiffness for w, tire in corners}
    scrub = math.fsum(w.rest_load * ratios[w] * (w.on_vehicle().x - center) ** 2 for w in fixed)
    scrub += math.fsum(each.rest_load * y * y for each, y in offsets.items())
    steering.arm = scrub / math.fsum(each.rest_load * abs(y) for each, y in offsets.items())
    height = max(max(each.radius - each.on_vehicle().z for each in wheels), 1e-3)
    grip = min(half_gauge / height, *(tire.side_grip for _, tire in corners))
    pull = math.fsum(wheel.rest_load * max(tire.grip, 0.1) for wheel, tire in corners)
    steering.suggest(
        turn_rate=0.3 * math.sqrt(rated(gravity) / half_gauge),
        cornering=0.5 * rated(gravity) * max(grip, 0.05),
        force=1.5 * pull,
        max_power=POWER_SHARE * power,
    )


def _mean(wheels: Sequence[Wheel], values: Sequence[float]) -> float:
    """The mean of a value for each wheel, weighted by their static loads."""
    total = math.fsum(each.rest_load * value for each, value in zip(wheels, values, strict=True))
    return total / math.fsum(each.rest_load for each in wheels)


@system(Phase.CONTROL)
def command_skid_steer(
    steering: SkidSteer,
    drivetrain: Drivetrain,
    demand: Demand,
    controls: Controls,
    body: Body,
    engine: Engine | None = None,
) -> None:
    """Turn `Demand.steer` into a rate of turn. In reverse it turns the other way, as a car does.

    To turn on the spot, it releases the brakes that hold a stopped vehicle. With no engine, the
    motors get the share of power that steering leaves.
    """
    speed, slow = drivetrain.speed, drivetrain.stop_speed
    steering.wanted_rate = steering.rate_for(demand.steer, speed) if demand.powered else 0.0
    can_pivot = steering.wanted_rate != 0.0 and steering.min_radius == 0.0
    is_held = abs(speed) <= slow and demand.brake > controls.brake
    steering.is_pivoting = (
        can_pivot and demand.throttle == 0.0 and (steering.is_pivoting or is_held)
    )
    if can_pivot:
        body.wake()
    if steering.is_pivoting:
        demand.brake = min(controls.brake, 1.0) if controls.brake > 0.0 else 0.0
        demand.drive = FREEWHEEL if engine is None else 0.0
    elif can_pivot and drivetrain.reversing and (demand.throttle < 0.0 or speed < -slow):
        steering.wanted_rate = -steering.wanted_rate
    demand.drive *= max(1.0 - POWER_SHARE * steering.electric_power / steering.max_power, 0.0)


@system(Phase.CONTROL)
def rev_for_steering(
    steering: SkidSteer,
    engine: Engine,
    gearbox: Gearbox,
    drivetrain: Drivetrain,
    demand: Demand,
    converter: TorqueConverter | None = None,
) -> None:
    """Open an engine's throttle by what its skid steer takes, and hold up its revs for that.

    Where those revs would drive the vehicle on, the gearbox is let pass only the pedal's torque.
    """
    full, load = max(engine.full_torque, 1e-9), _crank_load(steering, engine)
    engine.throttle = min(engine.throttle + load / full, 1.0)
    idle, ratio = engine.idle_rpm, gearbox.engaged_ratio()
    share = STEERING_REVS * min(abs(steering.wanted_rate) / steering.turn_rate, 1.0)
    rise, shaft = share * (engine.max_rpm - idle), drivetrain.spin * ratio / RPM
    torque = min(demand.drive * full, full - load)
    if rise > 0.0 and shaft < idle + rise:
        engine.floor_rpm, steering.is_revving = max(engine.floor_rpm, idle + rise), True
        torque *= clamp((engine.rpm - idle) / rise, 0.0, 1.0)
    elif engine.rpm < 1.1 * max(idle, shaft):  # The revs have fallen back.
        steering.is_revving = False
    if steering.is_revving:
        gain = abs(ratio) * (1.0 if converter is None else converter.torque_ratio)
        drivetrain.most_torque = min(drivetrain.most_torque, torque * gain)


@system(Phase.SOLVE)
def turn_sides(
    steering: SkidSteer,
    demand: Demand,
    body: Body,
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
    engine: Engine | None = None,
    battery: Battery | None = None,
) -> None:
    """Write a skid steer's rows: (right − left) / 2 = the wanted rate × its arm, in rim speeds.

    That row has up to `force`, and no more than the power allows. Turning on the spot, another
    holds their mean at 0. Without tracks, chains keep each side's wheels at one speed.
    """
    if body.asleep or len(steering.sides) != len(wheels):
        return
    supply = steering.max_power if demand.powered else 0.0
    if engine is not None:
        supply = min(supply, POWER_SHARE * engine.full_torque * engine.rpm * RPM)
        load = _crank_load(steering, engine) * engine.transmitted
        solver.apply_impulse(Row(body=body.freedom, dof=engine.dof, gain=1.0), -load * dt)
    elif battery is not None:
        supply = min(supply, battery.max_power, max(battery.energy, 0.0) / dt)

    stride = steering.arm * steering.turn_rate**2 / RESPONSE * dt
    target = toward(
        _difference(steering, wheels, body), steering.wanted_rate * steering.arm, stride
    )
    most = steering.force * dt
    powered = min(most, supply * dt / max(abs(target), 1e-9))
    row = Row(body=body.freedom, target=target)
    row.low, row.high = -(powered if target < 0.0 else most), powered if target > 0.0 else most
    handle = steering.row_handle
    steering.row_handle = _add_shaft(row, handle, steering, wheels, -1.0, solver)
    if steering.has_chains:
        _add_chains(offset_handle(handle, 1), steering, wheels, body, solver)
    if steering.is_pivoting:
        row = Row(body=body.freedom, low=-most, high=most)
        steering.hold_handle = _add_shaft(row, steering.hold_handle, steering, wheels, 1.0, solver)


@system(Phase.INTEGRATE)
def read_steering_power(
    steering: SkidSteer,
    body: Body,
    wheels: InDriveline[Wheel],
    solver: Solver,
    dt: float,
    engine: Engine | None = None,
) -> None:
    """Read a skid steer's power: its row's force × half the sides' difference in speed.

    What it takes from a turn that it slows becomes heat.
    """
    steering.power = 0.0
    if not body.asleep and len(steering.sides) == len(wheels):
        force = solver.impulse(steering.row_handle) / dt
        steering.power = max(force * _difference(steering, wheels, body), 0.0)
    steering.electric_power = steering.power if engine is None else 0.0


def _crank_load(steering: SkidSteer, engine: Engine) -> float:
    """The torque that the last step's steering takes from the crank: τ = P / ω."""
    return clamp(steering.power / max(engine.rpm * RPM, 1e-9), 0.0, engine.full_torque)


def _side(steering: SkidSteer, wheels: Sequence[Wheel], index: int) -> float:
    return 0.0 if wheels[index].is_cut_off else steering.sides[index]


def _gains(steering: SkidSteer, wheels: Sequence[Wheel], left_sign: float) -> tuple[float, float]:
    """The weights of a left and of a right wheel's rim speed, in (right ± left) / 2."""
    left = right = 0
    for index in range(len(wheels)):
        left += _side(steering, wheels, index) < 0.0
        right += _side(steering, wheels, index) > 0.0
    return 0.5 * left_sign / max(left, 1), 0.5 / max(right, 1)


def _difference(steering: SkidSteer, wheels: Sequence[Wheel], body: Body) -> float:
    """Half of the right side's mean rim speed less the left's."""
    left, right = _gains(steering, wheels, -1.0)
    stator, speed = body.orientation.unrotate(body.angular_velocity), 0.0
    for index in range(len(wheels)):
        wheel, side = wheels[index], _side(steering, wheels, index)
        if side != 0.0:
            spin = wheel.spin - stator.dot(wheel.driven_axle())
            speed += (right if side > 0.0 else left) * wheel.radius * spin
    return speed


def _add_shaft(
    row: Row,
    handle: int,
    steering: SkidSteer,
    wheels: Sequence[Wheel],
    left_sign: float,
    solver: Solver,
) -> int:
    """Add a row on (right ± left) / 2. The body takes the reaction of each wheel's torque."""
    left, right = _gains(steering, wheels, left_sign)
    row.softness = 1e-9 / steering.force  # So that it is a row still, with every wheel cut off.
    handle = solver.add(row, handle)
    added = solver.rows[len(solver.rows) - 1]
    for index in range(len(wheels)):
        wheel, side = wheels[index], _side(steering, wheels, index)
        if side != 0.0:
            gain = (right if side > 0.0 else left) * wheel.radius
            solver.add_dof_jacobian(wheel.spin_dof, gain)
            added.angular -= wheel.driven_axle() * gain
    return handle


def _add_chains(
    handle: int, steering: SkidSteer, wheels: Sequence[Wheel], body: Body, solver: Solver
) -> None:
    """Add a row from each wheel to the one before it on its side, for equal rim speeds."""
    for side in (-1.0, 1.0):
        before = -1
        for index in range(len(wheels)):
            if _side(steering, wheels, index) == side and wheels[index].spin_dof != 0:
                if before >= 0:
                    one, other = wheels[before], wheels[index]
                    row = Row(body=body.freedom, dof=one.spin_dof, gain=one.radius)
                    row.second_dof, row.second_gain = other.spin_dof, -other.radius
                    row.angular = (
                        other.driven_axle() * other.radius - one.driven_axle() * one.radius
                    )
                    solver.add(row, handle)
                    handle = offset_handle(handle, 1)
                before = index
