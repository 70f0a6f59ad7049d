"""Lint rules for what is meant to float."""

from __future__ import annotations

import math

from jounce import components as c
from jounce.apps.authoring.inspection import find, find_all, get
from jounce.apps.authoring.lint import Findings
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.physics import hydrostatics
from jounce.engine.physics.facets import volume_of

SEA = c.Water().density


def boat_warnings(nodes: list[BlueprintEntity]) -> Findings:
    """What is legal in a boat, but will sink it, capsize it or leave it adrift."""
    root, buoyancy = nodes[0], find(nodes[0], c.Buoyancy)
    screws = [each for each in nodes if (screw := find(each, c.Propeller)) and screw.marine]
    if buoyancy is None:
        if screws and find(root, c.Chassis) and not find_all(nodes, c.Buoyancy):
            problem = "it has a marine `Propeller`, but is not watertight, so it will sink"
            yield screws[0].spec.place_of(c.Propeller), f"{problem}; give the vehicle `Buoyancy`"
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
    level = hydrostatics.waterline(hydrostatics.facets_of(solids), volume)
    for node in screws:
        mount = get(node, c.Mount)
        if mount.body == body.entity and mount.offset.z > level:
            problem = f"this `Propeller` is {mount.offset.z - level:.2f} m above the waterline"
            yield node.spec.place_of(c.Propeller), f"{problem}; put it below the hull"


def _check_steering(nodes: list[BlueprintEntity], screws: list[BlueprintEntity]) -> Findings:
    kinds = c.Wing, c.Actuator, c.Thruster, c.Propeller
    parts = [each for node in nodes for each in node.components if isinstance(each, kinds)]
    steers = any(each.input == c.Input.STEER for each in parts) or find(nodes[0], c.Turning)
    if screws and not (steers or any(get(each, c.Propeller).max_swivel for each in screws)):
        remedy = "give this a `max_swivel`, or add a rudder: a `Wing` with `input: steer`"
        yield screws[0].spec.place_of(c.Propeller), f"nothing steers it on water; {remedy}"
