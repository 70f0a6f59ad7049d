"""Gear ratios, and the choice of gear."""

import math

from jounce.components import CVT, Body, Chassis, Controls, Demand, Drivetrain, Engine, Gearbox
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.system import Phase, by_speed_alone, system
from jounce.engine.elementary import exp, pow
from jounce.engine.errors import ContentError, MissingPart
from jounce.engine.math import AIR_DENSITY, RPM

WHEELSPIN_RATIO = 1.12  # Wheels that turn faster than the road by more than this are just spinning.
# The share of its speed to which a car may fall while a new gear and its boost take up.
POST_SHIFT_SPEED = 0.8
_EXAMPLE = "as in [-3.4, 0, 3.6, 2.2, 1.5]"


@system(Phase.SETUP)
def cut_gears(
    gearbox: Gearbox,
    engine: Engine | None,
    drivetrain: Drivetrain,
    chassis: Chassis,
    cvt: CVT | None = None,
) -> None:
    """Derive and check a gearbox's ratios, its shift points and its final drive.

    Gear n has first_ratio × e^(ratio_rate × n), from n = 0. The final drive puts the rev limit in
    top gear at the speed where drag takes the whole power: P = ½ρ·A·v³.
    """
    gearbox.is_stepless = cvt is not None
    if cvt is None:
        gearbox.variator = 1.0
    if engine is None:
        raise MissingPart("a `Gearbox` needs an `Engine`; add one, or `remove: [Gearbox]`", gearbox)
    # Tuning `ratios` drops these three, and they must not come back later.
    gearbox.suggest(**{name: Gearbox.fields[name].default for name in Gearbox.alternatives[1]})
    if not gearbox.given("ratios"):
        first, rate = gearbox.first_ratio, gearbox.ratio_rate
        gearbox.suggest(ratios=[-first, 0, *(first * exp(rate * n) for n in range(gearbox.gears))])
    gearbox.suggest(downshift=0.75 * gearbox.upshift)
    gearbox.refused = bool(problem := _fault(gearbox.ratios))
    if problem:
        raise ContentError(f"`ratios` {problem}, {_EXAMPLE}", gearbox, "ratios")
    if gearbox.downshift >= gearbox.upshift:
        problem = "`downshift` must be below `upshift`, or the gearbox would change back at once"
        raise ContentError(problem, gearbox, "downshift")
    gearbox.neutral = gearbox.ratios.index(0)
    gearbox.gear = min(max(gearbox.gear, -gearbox.neutral), _last_gear(gearbox))
    area = max(chassis.body_drag_area, 0.2 * chassis.size.y * chassis.size.z)
    speed = pow(engine.peak_power * gearbox.efficiency / (0.5 * AIR_DENSITY * area), 1 / 3)
    gearbox.suggest(
        final_drive=engine.max_rpm * RPM * drivetrain.radius / (speed * gearbox.ratios[-1])
    )


def _fault(ratios: tuple[float, ...]) -> str:
    """What is wrong with a list of ratios, if anything."""
    if ratios.count(0) != 1:
        return "needs exactly one 0 for neutral, between reverse and first"
    reverse, forward = ratios[: ratios.index(0)], ratios[ratios.index(0) + 1 :]
    if not forward or max(reverse, default=-1) > 0 or min(forward) < 0:
        return "needs negative ratios before the 0, and one or more positive ones after it"
    if sorted(set(forward), reverse=True) != list(forward):
        return "must fall from first gear to top, and take decimal points rather than commas"
    return ""


@by_speed_alone
@system(Phase.PLACE)
def fit_gear(gearbox: Gearbox, engine: Engine, drivetrain: Drivetrain) -> None:
    """Choose the gear and the revs of a vehicle that has been placed.

    On the move, it is the lowest gear that would not change up at once. Neutral stays.
    """
    gearbox.shifting, gearbox.was_reversing, gearbox.upshift_speed = 0.0, drivetrain.reversing, 1e9
    if gearbox.gear != 0 and not gearbox.refused and (drivetrain.spin != 0 or gearbox.gear > 1):
        way = -1 if drivetrain.reversing and gearbox.neutral > 0 else 1
        gearbox.gear = _fitting_gear(gearbox, engine, way, drivetrain.spin)
    engine.rpm = max(drivetrain.spin * gearbox.engaged_ratio() / RPM, engine.idle_rpm)
    engine.row_handle = 0


@system(Phase.CONTROL)
def change_gear(
    gearbox: Gearbox,
    engine: Engine,
    drivetrain: Drivetrain,
    controls: Controls,
    demand: Demand,
    body: Body,
    chassis: Chassis,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Change gear: by `Controls.shift`, into and out of reverse, or automatically.

    An automatic changes up at `upshift` of the rev limit, if the next gear can hold the speed, and
    down when it would land under `downshift`. For `shift_time` there is no drive, and the revs are
    matched.
    """
    if gearbox.refused:
        return
    if not demand.powered:
        controls.shift = 0
    old, road = gearbox.gear, drivetrain.speed / drivetrain.radius
    gear = min(max(old + min(max(controls.shift, -1), 1), -gearbox.neutral), _last_gear(gearbox))
    backs = drivetrain.reversing and demand.drive > 0.0 and gear > 0
    is_stray = gear < 0 and not drivetrain.reversing
    if backs and gearbox.neutral == 0:  # With no reverse gear, it can only brake, or else coast.
        coasts = drivetrain.speed < -drivetrain.stop_speed
        demand.drive, demand.brake = 0.0, max(demand.brake, 0.0 if coasts else demand.drive)
    elif backs or (
        is_stray and (gearbox.was_reversing or (gearbox.automatic and demand.drive > 0.0))
    ):
        fitting = _fitting_gear(gearbox, engine, -1 if backs else 1, road)
        if backs and road * gearbox.ratio(fitting) > engine.max_rpm * RPM:
            demand.drive = 0.0  # It is rolling back faster than any reverse gear can go.
        else:
            gear = fitting
    elif gearbox.automatic and controls.shift == 0 and gearbox.shifting == 0.0 and not is_stray:
        gear = _automatic_gear(gear, gearbox, engine, drivetrain, body, chassis, gravity)
    if gearbox.was_neutral != (gear == 0):  # The brakes that held it may have let go.
        body.wake()
    controls.shift, gearbox.was_reversing, gearbox.was_neutral = 0, drivetrain.reversing, gear == 0

    speed = -drivetrain.speed if gear < 0 else drivetrain.speed
    gearbox.shifting = gearbox.shifting - dt if gearbox.shifting > 1.5 * dt else 0.0
    if gear != old:
        is_up = gear * old > 0 and abs(gearbox.ratio(gear)) < abs(gearbox.ratio(old))
        gearbox.upshift_speed = speed if is_up else 1e9
        gearbox.gear, gearbox.shifting = gear, gearbox.shift_time
    gearbox.withheld = 0.0
    if gearbox.shifting > 0.0:
        if gearbox.upshift_speed < 1e9:
            gearbox.upshift_speed = min(gearbox.upshift_speed, speed)
        gearbox.withheld, demand.drive = demand.drive, 0.0
        engine.floor_rpm = drivetrain.spin * gearbox.engaged_ratio() / RPM


def _last_gear(gearbox: Gearbox) -> int:
    """The highest gear that can be chosen."""
    return 1 if gearbox.is_stepless else gearbox.top_gear()


def _next_gear(gearbox: Gearbox, gear: int, step: int) -> int:
    """The next gear higher (step 1) or lower (−1) that goes the same way; 0 if there is none."""
    if gear > 0:
        return gear + step if gear + step <= _last_gear(gearbox) else 0
    found, nearest = 0, math.inf
    for other in range(-1, -gearbox.neutral - 1, -1):  # Reverse gears may be listed in any order.
        gap = (gearbox.ratio(other) - gearbox.ratio(gear)) * step
        if 0.0 < gap < nearest:
            found, nearest = other, gap
    return found


def _fitting_gear(gearbox: Gearbox, engine: Engine, way: int, spin: float) -> int:
    """Forward or in reverse, the lowest gear that would not change up at once, or else the top."""
    highest = (gearbox.upshift + gearbox.downshift) / 2 * engine.max_rpm * RPM
    found, best = 0, -math.inf
    for number in range(1, (_last_gear(gearbox) if way > 0 else gearbox.neutral) + 1):
        ratio = gearbox.ratio(way * number)
        merit = abs(ratio) if spin * ratio < highest else -abs(ratio)
        if merit > best:
            found, best = way * number, merit
    return found


def _automatic_gear(
    gear: int,
    gearbox: Gearbox,
    engine: Engine,
    drivetrain: Drivetrain,
    body: Body,
    chassis: Chassis,
    gravity: float,
) -> int:
    """The gear that an automatic wants. It goes by road speed, so slip and jumps do not fool it."""
    if gear == 0 or not drivetrain.grounded:
        return gear
    way, ratio = 1 if gear > 0 else -1, abs(gearbox.ratio(gear))
    speed, limit = drivetrain.speed * way, engine.max_rpm * RPM
    road, wheels = speed / drivetrain.radius, drivetrain.spin * way
    # In a slide the wheels roll slower than the car moves, and will pick that speed up again.
    rolling = max(road, min(wheels, body.velocity.length() / drivetrain.radius))
    # The speed that a change up loses on a hill is no reason to change straight back.
    if (
        speed < POST_SHIFT_SPEED * gearbox.upshift_speed
        and rolling * ratio < gearbox.downshift * limit
    ):
        lower = _next_gear(gearbox, gear, -1)
        if lower != 0 and rolling * abs(gearbox.ratio(lower)) < gearbox.downshift * limit:
            return lower
    spin = min(wheels, road * WHEELSPIN_RATIO)
    higher = _next_gear(gearbox, gear, 1) if spin * ratio >= gearbox.upshift * limit * 0.999 else 0
    if higher == 0:
        return gear
    # Stay down if the next gear could not hold the speed: that is what makes a gearbox hunt.
    ratio = abs(gearbox.ratio(higher))
    pull = engine.full_curve.at(spin * ratio / RPM) * ratio / drivetrain.radius
    climb = body.whole_mass() * gravity * body.velocity.unit().z
    drag = 0.5 * AIR_DENSITY * chassis.drag_area * speed**2
    pull = pull * gearbox.efficiency * max(engine.throttle, 0.5) + drivetrain.assistance * way
    return higher if pull > climb + drag + drivetrain.resistance else gear
