"""Lint rules for what is meant to float."""

from __future__ import annotations

import math

from jounce import components as c
from jounce.apps.authoring.inspection import find, find_all, get
from jounce.apps.authoring.lint import Findings
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.math import FORWARD, UP, turn
from jounce.engine.physics import hydrostatics
from jounce.engine.physics.facets import volume_of

SEA = c.Water().density
LIGHTEST_LIQUID = 50.0  # kg/m³. Liquid hydrogen has 71.
MAX_TILT = math.radians(10)  # At rest.
# Each side of a boat, with the heading that turns it toward Y, and the way away from it.
SIDES = ("stern", -90, "forward"), ("bow", 90, "aft"), ("left", 0, "right"), ("right", 180, "left")


def boat_warnings(nodes: list[BlueprintEntity]) -> Findings:
    """What is legal in a boat, but will sink it, capsize it or leave it adrift."""
    root, buoyancy = nodes[0], find(nodes[0], c.Buoyancy)
    screws = [each for each in nodes if (screw := find(each, c.Propeller)) and screw.marine]
    yield from _check_water(nodes)
    if buoyancy is None:
        if find(root, c.Chassis) and not find_all(nodes, c.Buoyancy):
            yield from _check_is_no_boat(nodes, screws)
        return
    body, solids = get(root, c.Body), [e for e in find_all(nodes, c.Collider) if not e.trigger]
    most = SEA * buoyancy.sealed * math.fsum(map(volume_of, solids))
    place = root.spec.place_of(c.Chassis if find(root, c.Chassis) else c.Body, "mass")
    if body.whole_mass() >= most:
        problem = f"it will sink: it weighs {body.whole_mass():.4g} kg, and displaces {most:.4g}"
        yield place, f"{problem} at most; lighten it, or enlarge its colliders"
        return
    if not find(root, c.Chassis):
        return
    yield from _check_steering(nodes, screws)
    if any(each.body != body.entity for each in solids) or not body.mass > body.nested_mass:
        return  # What its nested bodies do depends on their joints.
    volume = body.whole_mass() / (SEA * buoyancy.sealed)
    if (height := hydrostatics.metacentric_height(solids, volume, body.center_of_mass)) < 0:
        problem = f"it will capsize: its centre of mass is {-height:.2f} m above its metacentre"
        place = root.spec.place_of(c.Chassis, "center_of_mass")
        yield place, f"{problem}; lower `center_of_mass`, or widen the hull"
    else:
        yield from _check_trim(root, solids, volume)
    level = hydrostatics.waterline(hydrostatics.facets_of(solids), volume)
    for node in screws:
        mount = get(node, c.Mount)
        if mount.body == body.entity and mount.offset.z > level:
            problem = f"this `Propeller` is {mount.offset.z - level:.2f} m above the waterline"
            yield node.spec.place_of(c.Propeller), f"{problem}; put it below the hull"


def _check_water(nodes: list[BlueprintEntity]) -> Findings:
    for node in nodes:
        if (water := find(node, c.Water)) and water.density < LIGHTEST_LIQUID:
            problem = f"nothing will float in water of {water.density:g} kg/m³"
            yield node.spec.place_of(c.Water, "density"), f"{problem}; fresh water has 1000"


def _check_is_no_boat(nodes: list[BlueprintEntity], screws: list[BlueprintEntity]) -> Findings:
    """Know a boat by a marine screw; or by a screw, keel or rudder below what cannot go on land."""
    remedy = "but is not watertight, so it will sink; give the vehicle `Buoyancy`"
    if screws:
        yield screws[0].spec.place_of(c.Propeller), f"it has a marine `Propeller`, {remedy}"
        return
    carriers = c.Wheel, c.Sensor, c.Copter, c.FlightController
    flies = any(each.input == c.Input.PITCH for each in find_all(nodes, c.Wing))
    if flies or any(find_all(nodes, kind) for kind in carriers):
        return
    low = -get(nodes[0], c.Chassis).size.z / 4
    for node in nodes[1:]:
        screw, wing, mount = find(node, c.Propeller), find(node, c.Wing), get(node, c.Mount)
        is_screw = screw and not screw.given("marine") and abs(screw.axis.z) < 0.7
        if mount.offset.z < low and (is_screw or (wing and abs(mount.attitude.up().y) > 0.7)):
            yield nodes[0].spec.place_of(c.Chassis), f"it is built as a boat, {remedy}"
            return


def _check_trim(root: BlueprintEntity, solids: list[c.Collider], volume: float) -> Findings:
    center = get(root, c.Body).center_of_mass
    for side, heading, way in SIDES:
        dipped = turn(FORWARD * -MAX_TILT) * turn(UP * math.radians(heading))
        if hydrostatics.heeling_arm(solids, volume, center, dipped) > 1e-3 * volume ** (1 / 3):
            problem = f"it will float more than {math.degrees(MAX_TILT):.0f}° down by the {side}"
            place = root.spec.place_of(c.Chassis, "center_of_mass")
            yield place, f"{problem}; move `center_of_mass` {way}"
            return


def _check_steering(nodes: list[BlueprintEntity], screws: list[BlueprintEntity]) -> Findings:
    kinds = c.Wing, c.Actuator, c.Thruster, c.Propeller
    parts = [each for node in nodes for each in node.components if isinstance(each, kinds)]
    steers = any(each.input == c.Input.STEER for each in parts) or find(nodes[0], c.Turning)
    if screws and not (steers or any(get(each, c.Propeller).max_swivel for each in screws)):
        remedy = "give this a `max_swivel`, or add a rudder: a `Wing` with `input: steer`"
        yield screws[0].spec.place_of(c.Propeller), f"nothing steers it on water; {remedy}"
