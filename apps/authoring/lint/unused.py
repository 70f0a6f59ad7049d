"""Lint rules for what a file gives to no effect, though code could yet give it one."""

from __future__ import annotations

from pathlib import Path

from jounce import Component, World
from jounce import components as c
from jounce.apps.authoring.inspection import InspectedFile, find, find_all, get, lineage
from jounce.apps.authoring.lint import (
    Findings,
    haulage,
    joints,
    linkages,
    maps,
    models,
    overpasses,
    skid_steer,
    tracks,
)
from jounce.components.powertrain import torque_file
from jounce.components.wheels.linkages import Linkage
from jounce.engine.assets import files
from jounce.engine.assets.blueprints import parts
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity, position_of, rotation_of
from jounce.engine.assets.blueprints.spec import Spec
from jounce.engine.ecs.names import STOCK_PREFIX, qualified_name
from jounce.engine.ecs.query import Query
from jounce.engine.errors import Place, closest, place_of
from jounce.engine.math import ZERO
from jounce.engine.runtime.world import loader_of

Rule = tuple[str, object, str]
"""The names of some fields, or none for the whole component; whether they are unused; and why."""

_BRAKE_AIDS = c.AntiLock, c.StabilityControl
_WHEEL_AIDS = c.Handbrake, c.AutoHandbrake, c.CorneringResistance, c.Drift
_DRIVE_AIDS = c.Drivetrain, c.Differential, c.TractionControl


def warnings(inspected: InspectedFile, world: World) -> list[str]:
    """What has no effect in a file, as lines of `file:line:column: warning: ...`.

    `world` is the one that has loaded it. Stock files are not reported.
    """
    queries, gravity = loader_of(world).queries(), world.gravity
    found = [*_check_child_names(inspected.spec), *_check_roads(inspected.spec)]
    found += [*maps.traffic_warnings(inspected), *overpasses.overpass_warnings(inspected, world)]
    if inspected.spec.mirrored:
        place = place_of(inspected.spec.settings["mirror"]) or inspected.spec.place
        found.append((place, "`mirror` has no effect at the top of a file; give it to a child"))
    for _, nodes in inspected.trees:
        found += [*joints.joint_warnings(nodes), *haulage.haulage_warnings(nodes, gravity)]
        found += skid_steer.skid_steer_warnings(nodes)
        for node in nodes:
            found += _check_components(node, nodes, queries)
            found += [*_check_torque_file(node), *_check_ignored_data(node)]
            found += [*linkages.linkage_warnings(node), *maps.map_warnings(node)]
            found += [*models.model_warnings(node, nodes), *tracks.track_warnings(node)]
    return [f"{place}: warning: {text}" for place, text in found if not _is_stock(place)]


def _check_components(
    node: BlueprintEntity, nodes: list[BlueprintEntity], queries: list[Query]
) -> Findings:
    spec = node.spec
    for component in (each for each in node.components if type(each) in spec.components):
        kind, entry = type(component), spec.place_of(type(component))
        if missing := _missing_component(kind, node, nodes, queries):
            yield entry, f"`{kind.__name__}` has no effect here, without `{missing}`; move it"
        for names, is_unused, why in _rules(component, node, nodes):
            if is_unused and not names:
                yield entry, f"`{kind.__name__}` has no effect, since {why}"
            for name in names.split() if is_unused else ():
                # What is inherited did its work in the file that gave it.
                place = spec.place_of(kind, name)
                if name in spec.components[kind].fields and place.file == entry.file:
                    yield place, f"`{kind.__name__}.{name}` has no effect, since {why}"


def _missing_component(
    kind: type[Component],
    node: BlueprintEntity,
    nodes: list[BlueprintEntity],
    queries: list[Query],
) -> str:
    """The component for want of which no system runs on this one, if there is any."""
    own = {type(each) for each in node.components}
    if kind._beside and STOCK_PREFIX + kind._beside not in map(qualified_name, own):
        return "" if node.spec.removed else kind._beside
    inherited_types = {type(each) for at in lineage(node, nodes) for each in at.components}
    missing = [
        (query.own - own) | (query.required - inherited_types) if kind in query.own else set()
        for query in queries
        if query.reaches(kind)
    ]
    return min((each.__name__ for each in min(missing, key=len, default=set())), default="")


def _rules(component: Component, node: BlueprintEntity, nodes: list[BlueprintEntity]) -> list[Rule]:
    """The conditions under which a component, or some of its fields, would have no effect."""
    match component:
        case c.Thruster():
            pad = "it is a hover pad's; add `Sensor: {direction: [0, 0, -1]}` beside it"
            is_idle = component.input == c.Input.NONE
            return [
                ("damping drag side_drag brake_drag grip", not find(node, c.Sensor), pad),
                ("force direction", is_idle, "no `input` works it as a fan"),
            ]
        case c.Suspension():
            both = component.given("bump_damping") and component.given("rebound_damping")
            rigid = component.travel_up == component.travel_down == 0
            unit, dampings = find(node, c.SpringDamper), "damping bump_damping rebound_damping"
            return [
                ("stiffness", unit and unit.given("spring_curve"), "there is a `spring_curve`"),
                (dampings, unit and unit.given("damper_curve"), "there is a `damper_curve`"),
                ("damping", both, "`bump_damping` and `rebound_damping` are both given"),
                (f"stiffness {dampings}", rigid, "it has no travel"),
            ]
        case c.Alignment():
            linked = any(isinstance(each, Linkage) for each in node.components)
            axis = "caster kingpin trail scrub_radius"
            return [
                (f"{axis} roll_center", linked, "the hardpoints decide it"),
                (axis, not (linked or find(node, c.Steering)), "the wheel has no `Steering`"),
                ("roll_center", find(node, c.SolidAxle), "the `SolidAxle` has its own"),
            ]
        case c.Engine():
            boosted = find(node, c.Turbo) or find(node, c.Supercharger)
            return [("boost_included", not boosted, "there is no `Turbo` or `Supercharger`")]
        case c.Steering():
            is_level = not component.given("max_angle") and abs(component.max_angle) < 1e-3
            linked = any(isinstance(each, Linkage) for each in node.components)
            return [
                ("", is_level, "its axle is in line with the turn's centre; give `max_angle`"),
                ("trail", linked, "the hardpoints decide it"),
            ]
        case c.Tire():
            has_formula = find(node, c.MagicFormula)
            simple = (
                "sliding_grip load_sensitivity grip_sensitivity camber_stiffness pneumatic_trail"
            )
            return [
                (simple, has_formula, "the `MagicFormula` gives the forces"),
                ("rated_load", not component.grip_sensitivity, "`grip_sensitivity` is 0"),
            ]
        case c.MagicFormula():
            return [("pressure", not component.file.nompres, "the file has no nominal pressure")]
        case c.SpinSlip():
            return [("limit", not (component.floor or component.rate), "`floor` and `rate` are 0")]
        case c.Gearbox():
            return [
                ("upshift downshift", not component.automatic, "`automatic` is off"),
                ("ratio_rate", component.top_gear() == 1, "it has one gear"),
                ("downshift", component.is_stepless, "the `CVT` chooses the ratio"),
            ]
        case c.Clutch():
            has_converter = component.locks_converter
            return [("engage_rpm disengage_rpm", has_converter, "a `TorqueConverter` works it")]
        case c.ElectricMotor():
            return [("vectoring", not component.side, "its wheels are not all on one side")]
        case c.Battery():
            has_motor = any(find_all(nodes, kind) for kind in (c.ElectricMotor, c.DirectDrive))
            return [("", not has_motor, "the vehicle has no `ElectricMotor` or `DirectDrive`")]
        case c.Nitrous():
            return [
                ("recharge_delay", not component.recharge_rate, "`recharge_rate` is 0"),
                ("wait_for_warm_up", not component.warm_up_time, "`warm_up_time` is 0"),
            ]
        case c.Differential() if driven := {
            wheel.axle_number for wheel in find_all(nodes, c.Wheel) if wheel.driven
        }:
            slips = c.Lock.LIMITED_SLIP in (component.axles, component.center)
            return [
                ("preload ramp", not slips, "neither `axles` nor `center` is `limited_slip`"),
                ("center", len(driven) == 1, "only one axle is `driven`"),
            ]
        case c.Autopilot():
            has_waypoints = component.given("waypoints")
            return [
                ("loop", not has_waypoints, "it has no `waypoints`"),
                ("roam", has_waypoints, "it has `waypoints`"),
                ("lane", component.roam and not has_waypoints, "`roam` is on"),
                (
                    "altitude",
                    not (find(node, c.Copter) or component.flies),
                    "the vehicle has no `Copter`, wings or rotors",
                ),
            ]
        case c.Controls():
            is_child = node.parent and not find(node, c.Body)
            return [
                ("throttle steer brake", find(node, c.Autopilot), "the `Autopilot` sets it"),
                (
                    "throttle steer strafe rise brake aux1 aux2 pitch roll",
                    is_child,
                    "only the vehicle's own is read",
                ),
            ]
        case c.Wing():
            return [
                (
                    "flap",
                    component.input == c.Input.NONE and not component.trim,
                    "it has no `input`",
                )
            ]
        case c.Propeller():
            return [
                ("ratio idles", not component.source, "no `Engine` or `ElectricMotor` turns it")
            ]
        case c.SensorFan():
            return [("spread", component.count == 1, "`count` is 1")]
        case c.Body():
            return [("velocity angular_velocity", find(node, c.Mover), "the `Mover` sets it")]
        case c.Mover():
            return [("speed acceleration pause", component.travel == ZERO, "it has no `travel`")]
        case c.Collider():
            has_node = find(node, c.CollisionNode)
            return [
                ("friction bounce", component.trigger, "a `trigger` stops nothing"),
                (
                    "box sphere capsule cylinder hull mesh",
                    has_node,
                    "the `CollisionNode` gives the shape",
                ),
            ]
        case c.Water():
            return [("wavelength wave_heading", not component.waves, "it has no `waves`")]
        case c.Heightfield():
            in_metres = not component.heights.from_image
            return [("max_height", in_metres, "these `heights` are in metres")]
        case c.Decor():
            return [
                ("count clearing", not component.radius, "it has no `radius` to be scattered over"),
                ("radius count clearing", get(node, c.Mount).body, "it is on a `Body`"),
            ]
    if isinstance(component, _BRAKE_AIDS):
        return [("", not find_all(nodes, c.Brake), "no wheel has a `Brake`")]
    if isinstance(component, _DRIVE_AIDS):
        is_driven = any(each.driven for each in find_all(nodes, c.Wheel))
        has_motor = type(component) is not c.Differential and bool(find_all(nodes, c.ElectricMotor))
        return [("", not (is_driven or has_motor), "no wheel is `driven`")]
    if isinstance(component, _WHEEL_AIDS):
        return [("", not find_all(nodes, c.Wheel), "the vehicle has no `Wheel`")]
    return []


def _check_roads(spec: Spec) -> Findings:
    is_alone = list(spec.components) == [c.Road] and not spec.children
    if is_alone and (any(position_of(spec)[2:]) or any(rotation_of(spec)[:2])):
        road = parts.make(c.Road, spec.components[c.Road].fields)
        if isinstance(road, c.Road) and not road.is_raised():
            problem = "a `Road` lies on the terrain, and is not raised or tilted"
            yield spec.place_of(c.Road), f"{problem}; for a bridge, give it `raised: true`"
    for child in spec.children.values():
        yield from _check_roads(child)


def _check_torque_file(node: BlueprintEntity) -> Findings:
    engine = find(node, c.Engine)
    path = engine and not engine.given("torque_file") and torque_file.named_after(node.spec.stems)
    if path:
        problem = f"`{path}` is not read, nor its rev limit, since the `Engine` is given its torque"
        yield node.spec.place_of(c.Engine), f"{problem}; give `max_rpm` too, or leave that out"


def _check_ignored_data(node: BlueprintEntity) -> Findings:
    """Warn of what a mesh file holds or names, but jounce does not use."""
    if (model := find(node, c.Model)) and model.given("file"):
        for omission in model.file.omissions:
            yield node.spec.place_of(c.Model, "file"), f"in `{Path(model.file).name}`, {omission}"


def _check_child_names(spec: Spec) -> Findings:
    """Warn of a misspelt name, which makes a new child instead of changing an inherited one."""
    for name, child in spec.children.items():
        place = place_of(name) or child.place
        bare = not child.children and not (child.components and "position" in child.settings)
        if bare and len(spec.children) < 100:
            inherited = [n for n in spec.children if (place_of(n) or place).file != place.file]
            if place.file == spec.place.file and (near := closest(name, inherited)):
                yield (
                    place,
                    f"`{name}` is a new child, and changes no other; did you mean `{near}`?",
                )
        yield from _check_child_names(child)


def _is_stock(place: Place) -> bool:
    return place.file is not None and files.is_stock(place.file)
