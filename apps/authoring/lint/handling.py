"""Lint rules for a vehicle that is legal, but will drive badly."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from jounce import Component
from jounce import components as c
from jounce.apps.authoring.authored import to_file_value
from jounce.apps.authoring.inspection import find, find_all, get, is_bare, lineage
from jounce.apps.authoring.lint import bikes
from jounce.apps.authoring.lint.boats import boat_warnings
from jounce.apps.authoring.lint.flight import flight_warnings
from jounce.apps.authoring.lint.foils import foil_warnings
from jounce.apps.authoring.lint.statics import Floats, Statics
from jounce.components.chassis.controls import Input
from jounce.components.foils import main_wing
from jounce.components.powertrain.engine import GAIN_PER_PASCAL
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.errors import Place
from jounce.engine.math import AIR_DENSITY, RPM
from jounce.engine.physics.mass_properties import stance_of

Advice = Iterator[tuple[Place, str, str]]
"""What a handling rule yields: a place in a file, the problem, and its remedy."""

MIN_DAMPING, MAX_DAMPING = 0.1, 2.0  # Damping ratios.
MIN_SLOPE = 0.1  # Any road vehicle must move off on this.
MIN_SPEED = 0.25  # Top gear's, as a share of what the power could reach.
MIN_REAR_GRIP = 0.9  # As a share of the front's.
MIN_BRAKING = 0.2  # As a share of the gravity.
EARLY_LOCKUP = 0.95  # Any closer, and the front wheels, with torque to spare, still lock first.
ROLL_OVERSHOOT = 1.08  # A swerve's peak roll, over that of a steady bend.
MIN_TIRE_LOAD = 0.15  # As a share of a tire file's nominal load.
TIRE_MISMATCH = 0.35  # By what share a wheel may differ from its tire file.
TRAILER_LOAD = 0.7  # On a fifth wheel, as a share of the tractor's own weight.
MIN_ENDURANCE = 30.0  # s at full power. A bare `capacity` that gives less was meant as Wh.
MAX_WHEELS = 200  # The statics cost the cube of their number.


def warnings(nodes: list[BlueprintEntity], gravity: float) -> list[str]:
    """A vehicle's handling problems, as lines of `file:line:column: warning: ...`.

    Two mirror images get one warning between them.
    """
    found = {(at, text): f"{at}: warning: {text}" for at, text in boat_warnings(nodes)}
    if not find(nodes[0], c.Chassis):
        return list(found.values())
    with np.errstate(all="ignore"):
        for place, problem, remedy in _run_rules(nodes, gravity):
            wording = "".join(filter(str.isalpha, problem))
            found.setdefault((place, wording), f"{place}: warning: {problem}; {remedy}")
    for place, text in (*foil_warnings(nodes), *flight_warnings(nodes, rated(gravity))):
        found[place, text] = f"{place}: warning: {text}"
    return list(found.values())


def _run_rules(nodes: list[BlueprintEntity], gravity: float) -> Advice:
    root, wheels = nodes[0], [each for each in nodes if find(each, c.Wheel)]
    yield from _check_boost(root)
    yield from _check_tire_files(wheels)
    yield from _check_battery(nodes)
    if not wheels:
        yield from _check_motor_has_wheels(nodes)
        yield from _check_hover_pads(nodes, gravity)
    elif len(wheels) <= MAX_WHEELS:
        car = Statics(root, wheels, rated(gravity))
        yield from _check_essential_parts(nodes, car)
        fork = bikes.fork_of(nodes, car)
        if problems := [*_check_clearance(root, car), *_check_balance(nodes, car, fork is None)]:
            yield from problems  # The rest assumes that it stands on its wheels.
            return
        if main_wing(find_all(nodes, c.Wing)):  # Its wheels are only for taxiing.
            return
        yield from _check_gearing(nodes, car)
        yield from _check_fifth_wheel(nodes, car)
        if fork is not None:
            yield from bikes.check_bike(nodes, fork, car)
            yield from _check_suspension(root, car, leans=True)
            return
        for rule in (_check_suspension, _check_brake_balance, _check_cornering):
            yield from rule(root, car)


def _check_motor_has_wheels(nodes: list[BlueprintEntity]) -> Advice:
    root = nodes[0]
    pushers = [*find_all(nodes, c.Thruster), *find_all(nodes, c.Propeller)]
    if (motor := _motor(root)) and not (pushers or find(root, c.Copter)):
        remedy = "add `children` that each have a `Wheel`, as `jounce new car` does"
        yield _place(root, motor), "it has no wheels to drive, so it cannot move", remedy


def _check_essential_parts(nodes: list[BlueprintEntity], car: Statics) -> Advice:
    root, front = nodes[0], car.corners[int(car.x.argmax())].node
    if (motor := _motor(root)) is None and not find_all(nodes, c.ElectricMotor):
        return
    is_loaded = any(each.source for each in find_all(nodes, c.Propeller))
    if motor and not (is_loaded or any(each.wheel.drive_share for each in car.corners)):
        has_others = any(find(each, c.ElectricMotor) for each in nodes[1:])
        outcome = f"its `{motor.__name__}` turns nothing" if has_others else "it cannot move"
        problem = f"no wheel is driven, so {outcome}"
        yield _place(root, motor), problem, "give a `Wheel` `driven: true`"
    for node, wheel, *_ in car.corners:
        if wheel.driven and not any(map(_motor, lineage(node, nodes))):
            remedy = "give it an `ElectricMotor`, or `driven: false`"
            yield _place(node, c.Wheel, "driven"), "nothing turns this `driven` wheel", remedy
    steers = any(each.max_angle for each in find_all(nodes, c.Steering))
    if not (steers or bikes.fork_of(nodes, car)) and not _turns_without_wheels(nodes):
        problem = "no wheel steers, so it cannot turn"
        remedy = "add `Steering` to the front wheels"
        yield front.spec.place, problem, "add `SkidSteer`" if find_all(nodes, c.Track) else remedy
    locks = [s.max_angle if (s := find(each.node, c.Steering)) else 0.0 for each in car.corners]
    if np.dot(locks, car.x - car.x.mean()) < -1e-9:  # The yaw that steering gives.
        problem = "it steers right when asked for left"
        remedy = "make `max_angle` positive at the front, and negative at the rear"
        yield (
            _place(car.corners[int(np.abs(locks).argmax())].node, c.Steering, "max_angle"),
            problem,
            remedy,
        )
    if (braking := car.brake_capacity()) < MIN_BRAKING:
        problem = f"its brakes give only {car.format_g(braking)}, so it will hardly stop"
        remedy = "give each wheel a `Brake`, and leave out `torque` to have it sized"
        yield _place(front, c.Brake, "torque"), problem, remedy


def _check_clearance(root: BlueprintEntity, car: Statics) -> Advice:
    if (depth := _underside(root) - car.height) >= 0:
        problem = f"its body reaches {_round(100 * depth)} cm below its wheels, so it is grounded"
        remedy = "lower the wheels' `position`, which is from the middle of the chassis box"
        yield _place(root, c.Chassis, "size"), problem, remedy
    # The body settles on the plane that fits the wheels' lowest points best.
    lowest = np.array([each.wheel.on_vehicle().z for each in car.corners]) - car.radius
    plane = np.column_stack([np.ones_like(car.x), car.x, car.y])
    gaps = lowest - plane @ np.linalg.lstsq(plane, lowest)[0]
    for corner, gap in zip(car.corners, gaps - gaps.min(), strict=True):
        if gap > corner.suspension.travel_down + corner.suspension.travel_up + corner.tire.sag:
            problem = f"this wheel hangs {_round(100 * gap)} cm above the others, off the ground"
            remedy = "lower its `position`, or give it a larger `radius`"
            yield _place(corner.node, c.Wheel), problem, remedy


def _check_balance(nodes: list[BlueprintEntity], car: Statics, has_track: bool) -> Advice:
    if any(find_all(nodes, kind) for kind in (c.Stabilizer, c.Thruster)):
        return
    sides = {("to the left of", "to the right of"): car.y} if has_track else {}
    if not find_all(nodes, c.Hitch):  # A trailer rests on that too.
        sides["ahead of", "behind"] = car.x
    for ends, along in sides.items():
        if not along.min() < 0 < along.max():
            where = f"its centre of mass is {ends[int(along.min() >= 0)]} all its wheels"
            where = "its wheels are all in one line" if np.ptp(along) < 1e-6 else where
            remedy = "spread the wheels round `center_of_mass`; `mirror: true` makes a pair"
            yield _place(nodes[0], c.Chassis, "center_of_mass"), f"{where}, so it tips over", remedy
            return


def _check_gearing(nodes: list[BlueprintEntity], car: Statics) -> Advice:
    root = nodes[0]
    motors = [each for each in nodes if (m := find(each, c.ElectricMotor)) and m.turns_wheels]
    is_driven = any(each.wheel.drive_share for each in car.corners)
    if not (is_driven or any(each is not root for each in motors)) or not find(root, c.Drivetrain):
        return
    engine, direct, radius = (
        find(root, c.Engine),
        find(root, c.DirectDrive),
        get(root, c.Drivetrain).radius,
    )
    # Its power should lift it at 1 m/s; or, if it is governed to a crawl, take it up 1 in 10.
    governed, scale = find(root, c.Governor), get(root, c.Mount).scale
    climb = scale * min(MIN_SLOPE * governed.speed / math.sqrt(scale) if governed else 1.0, 1.0)
    pull = sum(m.max_torque * m.ratio / m.radius for m in find_all(motors, c.ElectricMotor))
    pull += direct.torque_curve.at(0) / radius if direct else 0.0
    rolling = sum(each.wheel.rest_load * each.tire.rolling_resistance for each in car.corners)
    if engine:
        gearbox, converter = get(root, c.Gearbox), find(root, c.TorqueConverter)
        # While the clutch slips, the revs stay just below where it has closed.
        revs = converter.stall_rpm if converter else get(root, c.Clutch).engage_rpm
        torque = engine.full_curve.at(revs) * (converter.torque_ratio if converter else 1.0)
        geared = torque * gearbox.ratio(1) * gearbox.efficiency / radius
        pull += geared
        place, remedy = _lower_gearing(
            root, (2 * MIN_SLOPE * car.weight + rolling) / max(geared, 1e-9)
        )
        if engine.peak_power < car.weight * climb:
            place = _place(root, c.Engine, "max_power", "torque_curve", "torque_file")
            remedy = f"its engine has {_round(engine.peak_power)} W, so give it more, as in `90 hp`"
    elif direct:
        place = _place(root, c.DirectDrive, "torque_curve")
        remedy = "raise the start of `torque_curve`, which is the torque at the wheels"
    elif motors:
        place = _place(motors[0], c.ElectricMotor, "ratio", "max_torque", "max_power")
        remedy = "raise `ratio` or `max_torque`"
        power = sum(each.max_power for each in find_all(motors, c.ElectricMotor))
        if power < car.weight * climb:
            place = _place(motors[0], c.ElectricMotor, "max_power", "max_torque")
            yield place, f"its motors have only {_round(power)} W", "give more, as in `150 kW`"
            return
    else:
        return
    slope = (pull - rolling) / car.weight
    if slope < MIN_SLOPE:
        where = f"on a slope above {_round(100 * slope)} %" if slope > 0 else "even on the level"
        yield place, f"it cannot move off {where}", remedy
    elif not find(root, c.Governor):
        yield from _check_top_gear(root, engine, radius) if engine else ()
        yield from _check_motor_speeds(nodes)


def _lower_gearing(root: BlueprintEntity, factor: float) -> tuple[Place, str]:
    """Where and how to raise `final_drive`: by a factor, or on to what a `Governor` has use for."""
    gearbox, governor = get(root, c.Gearbox), find(root, c.Governor)
    if governor:
        wheel_speed = get(root, c.Engine).max_rpm * RPM / gearbox.ratio(gearbox.top_gear())
        factor = max(factor, wheel_speed * get(root, c.Drivetrain).radius / (1.2 * governor.speed))
    field, scale = c.Gearbox.fields["final_drive"], get(root, c.Mount).scale
    value = _round(to_file_value(float(gearbox.final_drive * factor), field, scale, flipped=False))
    place = _place(root, c.Gearbox, "final_drive", "ratios")
    if place == root.spec.place:  # The file has no `Gearbox`.
        return _place(root, c.Engine), f"add `Gearbox: {{final_drive: {value}}}`"
    return place, f"raise `final_drive` to about {value}, or the ratio of first gear"


def _check_top_gear(root: BlueprintEntity, engine: c.Engine, radius: float) -> Advice:
    gearbox = get(root, c.Gearbox)
    limit = engine.max_rpm * RPM * radius / gearbox.ratio(gearbox.top_gear())
    possible = _drag_limited_speed(root, engine.peak_power)
    # Under a scale s, the speed in a gear goes with s, and that which power allows with s^⅔.
    if limit < MIN_SPEED * possible * min(get(root, c.Mount).scale, 1) ** (1 / 3):
        speeds = f"{_round(limit * 3.6)} km/h, with the power for {_round(possible * 3.6)}"
        place, remedy = _place(root, c.Gearbox, "final_drive", "ratios"), "lower `final_drive`"
        yield place, f"it runs out of revs in top gear at {speeds}", remedy


def _check_motor_speeds(nodes: list[BlueprintEntity]) -> Advice:
    chassis, motors = get(nodes[0], c.Chassis), find_all(nodes, c.ElectricMotor)
    possible = _drag_limited_speed(nodes[0], sum(each.max_power for each in motors))
    for node in nodes:
        if (motor := find(node, c.ElectricMotor)) and motor.turns_wheels:
            limit = motor.max_rpm * RPM * motor.radius / motor.ratio
            if limit < MIN_SPEED * min(possible, 50 * math.sqrt(chassis.proportion)):
                problem = f"this motor runs out of revs at {_round(limit * 3.6)} km/h"
                place = _place(node, c.ElectricMotor, "ratio", "max_rpm")
                yield place, problem, "lower `ratio`, or raise `max_rpm`"


def _drag_limited_speed(root: BlueprintEntity, power: float) -> float:
    """The speed at which drag takes a power: P = ½ρ·A·v³."""
    chassis = get(root, c.Chassis)
    area = max(chassis.drag_area, 0.2 * chassis.size.y * chassis.size.z)
    return float((power / (0.5 * AIR_DENSITY * area)) ** (1 / 3))


def _check_battery(nodes: list[BlueprintEntity]) -> Advice:
    root, power = nodes[0], sum(each.max_power for each in find_all(nodes, c.ElectricMotor))
    if not (battery := find(root, c.Battery)):
        return
    mass, scale = get(root, c.Body).whole_mass(), get(root, c.Chassis).proportion
    least = mass * EARTH * scale  # To climb a metre.
    if is_bare(root, c.Battery, "capacity"):
        least = max(least, MIN_ENDURANCE * power * math.sqrt(get(root, c.Mount).scale))
    if battery.capacity < least:
        problem = f"its battery holds only {_round(battery.capacity)} J"
        remedy = "give its unit, as in `500 Wh` or `60 kWh`"
        yield _place(root, c.Battery, "capacity"), problem, remedy
    elif 0 < battery.energy < battery.capacity / 3000:  # As any number of Wh would be.
        problem = f"its battery starts with only {_round(battery.energy)} J"
        yield _place(root, c.Battery, "energy"), problem, "give its unit, as in `30 kWh`"
    if battery.max_power < 0.02 * power:
        problem = f"its battery gives {_round(battery.max_power)} W, to motors of {_round(power)} W"
        yield _place(root, c.Battery, "max_power"), problem, "give its unit, as in `250 kW`"


def _check_boost(root: BlueprintEntity) -> Advice:
    for blower in (find(root, c.Turbo), find(root, c.Supercharger)):
        if blower and 0 < blower.max_boost * GAIN_PER_PASCAL < 0.001:
            problem = f"{blower.max_boost:g} Pa of boost adds nothing"
            yield _place(root, type(blower), "max_boost"), problem, "give its unit, as in `8 psi`"


def _check_suspension(root: BlueprintEntity, car: Statics, leans: bool = False) -> Advice:
    travels = bikes.peak_travels(root, car) if leans else _peak_travels(root, car)
    for index, (node, wheel, _, suspension) in enumerate(car.corners):
        if suspension.travel_up == 0:  # It is meant to be rigid.
            continue
        when = max(travels, key=lambda each: travels[each][index])
        mass = max(wheel.rest_load / car.gravity - wheel.mass, 1e-9)
        (stiffness, damping), unit = car.corners[index].rates(), find(node, c.SpringDamper)
        ratio, damper_ratio = unit.ratios_at(0.0) if unit else (1.0, 1.0)
        critical = 2 * math.sqrt(stiffness * mass)
        share = damping / critical
        usual = mass * (math.tau * 1.5) ** 2 / get(node, c.Mount).scale
        usual *= car.gravity / EARTH  # On Earth it bounces at 1.5 Hz; elsewhere it sags as far.
        if travels[when][index] > suspension.travel_up:
            name, value = "travel_up", 1.2 * travels[when][index]
            if stiffness < usual / 3:
                name, value = "stiffness", usual / ratio**2
            problem = f"the springs of {_label(node)} bottom out {when}"
            remedy = f"raise `{name}` to about {_suggested_value(node, name, value)}"
            yield _place(node, c.Suspension, name), problem, remedy
        elif not MIN_DAMPING <= share <= MAX_DAMPING:
            effect = "it will keep bouncing" if share < 1 else "the ride will be harsh"
            problem = f"the dampers of {_label(node)} give {_round(100 * share)} % of critical"
            remedy = (
                f"try about {_suggested_value(node, 'damping', 0.4 * critical / damper_ratio**2)}"
            )
            place = _place(node, c.Suspension, "damping", "bump_damping", "rebound_damping")
            yield place, f"{problem}, so {effect}", remedy


def _peak_travels(root: BlueprintEntity, car: Statics) -> dict[str, Floats]:
    """How far the springs would close, in each of the hardest load cases of a level road."""
    bend = min(ROLL_OVERSHOOT * car.cornering_limit(), car.rollover_threshold())
    travels = {
        "under hard braking": car.travel(car.braking_transfer(car.braking_limit())),
        "in a hard bend": np.maximum(car.travel_in_bend(bend), car.travel_in_bend(-bend)),
    }
    if wings := find(root, c.Downforce):
        down = 0.5 * AIR_DENSITY * wings.area * get(root, c.Chassis).top_speed ** 2
        arm = wings.center.x - get(root, c.Body).center_of_mass.x
        load = car.added_load(down, forward=down * arm)
        travels["under its downforce at top speed"] = car.travel(load)
    return travels


def _check_fifth_wheel(nodes: list[BlueprintEntity], car: Statics) -> Advice:
    for plate in (each for each in nodes if find(each, c.FifthWheel)):
        arm = get(plate, c.Mount).offset.x - get(nodes[0], c.Body).center_of_mass.x
        down = TRAILER_LOAD * car.weight
        travels = car.travel(car.added_load(down, forward=down * arm))
        for (node, _, _, spring), travel in zip(car.corners, travels, strict=True):
            if travel > spring.travel_up > 0:
                stiffness = _suggested_value(
                    node, "stiffness", 2 * spring.stiffness * travel / spring.travel_up
                )
                problem = f"the springs of {_label(node)} bottom out under a trailer"
                yield _place(node, c.Suspension, "stiffness"), problem, f"try about {stiffness}"


def _check_brake_balance(root: BlueprintEntity, car: Statics) -> Advice:
    if find(root, c.AntiLock) or car.rear.all() or not car.brakes[car.rear].any():
        return
    if find(root, c.SkidSteer):  # The wheels of each side lock together.
        return
    rates = car.lockup_decelerations()
    # A tail that has another axle still rolling does not come round.
    rear, front = rates[car.rear].max(), rates[~car.rear].min()
    if rear < min(EARLY_LOCKUP * front, car.brake_capacity()):
        node = car.corners[int(np.where(car.rear, car.brakes, -1).argmax())].node
        problem = (
            f"the rear brakes lock first, at {car.format_g(rear)}, so it will spin under braking"
        )
        remedy = "give them less `torque` or the front more, or add `AntiLock`"
        yield _place(node, c.Brake, "torque"), problem, remedy


def _check_cornering(root: BlueprintEntity, car: Statics) -> Advice:
    if car.rear.all() or find(root, c.Stabilizer):
        return
    slides, tips = car.sliding_limit(), car.rollover_threshold() / ROLL_OVERSHOOT
    front, rear = car.sliding_limit(~car.rear), car.sliding_limit(car.rear)
    is_caught = find(root, c.Drift) or find(root, c.StabilityControl)
    if tips < slides:
        tipping, sliding = car.format_g(tips), car.format_g(slides)
        problem = f"a swerve rolls it over at {tipping}, before it slides at {sliding}"
        remedy = (
            f"lower `center_of_mass`, which is {_round(car.height)} m above the road, "
            "widen the track, or give the tires less `side_grip`"
        )
        yield _place(root, c.Chassis, "center_of_mass"), problem, remedy
    elif rear < MIN_REAR_GRIP * front and not is_caught:
        node = car.corners[int(car.x.argmin())].node
        rates = f"{car.format_g(rear)} and the front at {car.format_g(front)}"
        problem = f"the rear tires let go at {rates}, so it spins"
        remedy = "give the rear as much `side_grip` as the front, or add `StabilityControl`"
        yield _place(node, c.Tire, "side_grip", "grip"), problem, remedy


def _check_tire_files(wheels: list[BlueprintEntity]) -> Advice:
    for node in wheels:
        if not (formula := find(node, c.MagicFormula)):
            continue
        wheel, tire, file = get(node, c.Wheel), get(node, c.Tire), formula.file
        place, rated_load = _place(node, c.MagicFormula, "file"), file.fnomin * file.lfzo
        grip = abs(file.pdy1 * file.lmuy) * formula.grip_scale
        if 0 < formula.pressure < file.nompres / 100:
            problem = f"the `pressure` is only {formula.pressure:g} Pa"
            yield (
                _place(node, c.MagicFormula, "pressure"),
                problem,
                "give its unit, as in `2.2 bar`",
            )
        elif not MIN_TIRE_LOAD * rated_load <= wheel.rest_load <= formula.most_load:
            loads = f"{_round(wheel.rest_load)} N, and its file is for {_round(rated_load)} N"
            yield place, f"{_label(node)} carries {loads}", "choose a tire for that load"
        elif abs(wheel.radius / file.unloaded_radius - 1) > TIRE_MISMATCH:
            radii = f"{_round(wheel.radius)} m, and its file's is {_round(file.unloaded_radius)} m"
            yield place, f"the radius of {_label(node)} is {radii}", "give `Wheel.radius` to match"
        elif tire.given("grip") and abs(tire.grip / grip - 1) > TIRE_MISMATCH:
            problem = (
                f"the file's friction is {_round(grip)}, but the aids and the autopilot expect"
            )
            remedy = "leave `Tire.grip` out, and change the friction by `grip_scale`"
            yield place, f"{problem} the `Tire`'s {_round(tire.grip)}", remedy


def _check_hover_pads(nodes: list[BlueprintEntity], gravity: float) -> Advice:
    root = nodes[0]
    pads = [each for each in nodes if find(each, c.Thruster) and find(each, c.Sensor)]
    is_rigid = all(get(pad, c.Mount).body == get(root, c.Mount).body for pad in pads)
    if not (pads and is_rigid) or find(root, c.Copter):
        return
    body = get(root, c.Body)
    depths = [_sensor_depth(pad, body.center_of_mass.z - _underside(root)) for pad in pads]
    lift = float(np.dot(depths, [each.power for each in find_all(pads, c.Thruster)]))
    if not any(depths):
        problem = "no pad's `Sensor` reaches below the body, so it cannot hover"
        remedy = "point it down and lengthen it, as in `direction: [0, 0, -1]`"
        yield _place(pads[0], c.Sensor, "direction"), problem, remedy
    elif lift <= body.whole_mass() * gravity:
        share = f"{_round(lift / gravity, 4)} of its {_round(body.whole_mass(), 4)} kg"
        problem = f"its pads lift only {share}, so it is grounded"
        remedy = "raise `power` or leave it out, or lengthen each `Sensor`"
        yield _place(pads[0], c.Thruster, "power"), problem, remedy
    if all(each.input == Input.NONE for each in find_all(nodes, c.Thruster)):
        remedy = "add a child with `Thruster: {input: throttle}`"
        yield _place(root, c.Chassis), "nothing pushes it along", remedy
    if not _turns_without_wheels(nodes):
        yield _place(root, c.Chassis), "nothing turns it", "add `Turning` to its components"


def _sensor_depth(pad: BlueprintEntity, ground: float) -> float:
    """How much of a pad's sensor lies below a height."""
    mount = get(pad, c.Mount)
    ray = mount.attitude.rotate(get(pad, c.Sensor).direction)
    return max(ground - mount.offset.z - ray.z, 0) * ray.length() / -ray.z if ray.z < 0 else 0.0


def _motor(root: BlueprintEntity) -> type[Component] | None:
    return next(
        (kind for kind in (c.Engine, c.DirectDrive, c.ElectricMotor) if find(root, kind)), None
    )


def _turns_without_wheels(nodes: list[BlueprintEntity]) -> bool:
    """Whether a steered thruster or actuator, `Turning` or `SkidSteer` turns the vehicle."""
    inputs = [each.input for each in find_all(nodes, c.Thruster)]
    inputs += [each.input for each in find_all(nodes, c.Wing)]
    inputs += [each.input for each in find_all(nodes, c.Propeller)]
    steered = Input.STEER in (*inputs, *(each.input for each in find_all(nodes, c.Actuator)))
    return steered or bool(find(nodes[0], c.Turning) or find(nodes[0], c.SkidSteer))


def _underside(root: BlueprintEntity) -> float:
    """How far the vehicle's own collider reaches below its centre of mass."""
    return stance_of([get(root, c.Collider)]).z


def _place(node: BlueprintEntity, kind: type[Component], *names: str) -> Place:
    """Where the file gives the first of these fields; or else the component, or the entity."""
    given = node.spec.components[kind].fields if kind in node.spec.components else {}
    entry = node.spec.place_of(kind)
    places = (node.spec.place_of(kind, name) for name in names if name in given)
    return next((each for each in places if each.file == entry.file), entry)  # Not in a part.


def _label(node: BlueprintEntity) -> str:
    name = get(node, c.Mount).name
    return f"`{name.rpartition('.')[0] if node.spec.mirrored else name}`"


def _round(value: float, digits: int = 2) -> str:
    """A number to a few digits, with no exponent. Most of these rules are good for only two."""
    return f"{float(f'{value:.{digits}g}'):.12g}"


def _suggested_value(node: BlueprintEntity, name: str, value: float) -> str:
    """A `Suspension` param as the file should give it, before its scale is applied."""
    field = c.Suspension.fields[name]
    unscaled = to_file_value(float(value), field, get(node, c.Mount).scale, flipped=False)
    return f"{_round(unscaled)} {field.declared.unit}"
