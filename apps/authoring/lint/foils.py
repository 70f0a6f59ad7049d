"""Lint rules for a wing or a propeller that faces the wrong way, or has the wrong size."""

from __future__ import annotations

from jounce import components as c
from jounce.apps.authoring.inspection import find, find_all, get
from jounce.apps.authoring.lint import Findings
from jounce.components.foils import main_wing
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity

STICK = c.Input.PITCH, c.Input.ROLL, c.Input.STEER
ASKEW = 0.7  # The sine of the angle from which a part is taken to point another way.
EDGE_ON = 0.25  # The share of a control surface's lift that must act the way it is meant to.
COARSEST = 4.0  # A propeller's pitch over its diameter.


def foil_warnings(nodes: list[BlueprintEntity]) -> Findings:
    """What is likely a slip of a sign, an axis or a unit in a vehicle's wings and propellers."""
    body, wings = get(nodes[0], c.Body), find_all(nodes, c.Wing)
    flies = any(each.input == c.Input.PITCH for each in wings)
    propellers = [each for each in nodes if find(each, c.Propeller)]
    for node in nodes:
        wing = find(node, c.Wing)
        if wing and (flies or wing.input in STICK) and get(node, c.Mount).body == body.entity:
            yield from _check_wing(node, wing)
    for node in propellers:
        yield from _check_size(node, get(nodes[0], c.Chassis), main_wing(wings))
    yield from _check_thrust([n for n in propellers if get(n, c.Mount).body == body.entity])


def _check_wing(node: BlueprintEntity, wing: c.Wing) -> Findings:
    attitude, place = get(node, c.Mount).attitude, node.spec.place_of(c.Wing)
    chord, normal = attitude.forward(), attitude.up()
    if abs(chord.y) > ASKEW or chord.x < -ASKEW:
        facing = "backward" if chord.x < -ASKEW else "sideways"
        remedy = "with no `rotation` its span is along Y, and [90 deg, 0, 0] stands it upright"
        yield place, f"this `Wing` faces {facing}; {remedy}"
    elif wing.input == c.Input.STEER and abs(normal.y) < EDGE_ON:
        remedy = "stand it upright, with `rotation: [90 deg, 0, 0]`"
        yield place, f"this rudder lies flat, so it cannot steer; {remedy}"
    elif wing.input == c.Input.PITCH and abs(normal.z) < EDGE_ON:
        yield place, "this elevator stands upright, so it cannot pitch; take out its `rotation`"
    if wing.input in STICK and wing.flap < 0:
        problem = f"`flap` is negative, so `{wing.input.name.lower()}` works backward"
        remedy = "make it positive: it moves the right way wherever the wing is"
        yield node.spec.place_of(c.Wing, "flap"), f"{problem}; {remedy}"


def _check_size(node: BlueprintEntity, chassis: c.Chassis, wing: c.Wing | None) -> Findings:
    propeller, remedy = get(node, c.Propeller), "if that is in inches, write `in` after it"
    size, diameter = chassis.size, propeller.diameter
    most = 1.5 * max(size.y, size.z) if propeller.marine else wing.span if wing else diameter
    if diameter > most and propeller.given("diameter") and propeller.axis.z < ASKEW:
        problem = f"this `Propeller` is {diameter:.3g} m across, wider than its vehicle"
        yield node.spec.place_of(c.Propeller, "diameter"), f"{problem}; {remedy}"
    elif propeller.pitch > COARSEST * diameter:
        problem = f"a `pitch` of {propeller.pitch:.3g} m is so coarse that its blades will stall"
        yield node.spec.place_of(c.Propeller, "pitch"), f"{problem}; {remedy}"


def _check_thrust(nodes: list[BlueprintEntity]) -> Findings:
    for node in nodes:
        propeller = get(node, c.Propeller)
        if propeller.input == c.Input.THROTTLE and propeller.source and propeller.axis.x < -ASKEW:
            remedy = "`direction` is the way that it pushes the vehicle, so ahead is [1, 0, 0]"
            place = node.spec.place_of(c.Propeller, "direction")
            yield place, f"this `Propeller` drives it backward; {remedy}"
