"""Lint rules for wings, propellers and what flies on them."""

from __future__ import annotations

import math

from jounce import components as c
from jounce.apps.authoring.inspection import find, find_all, get
from jounce.apps.authoring.lint import Findings
from jounce.components.foils import main_wing
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.math import AIR_DENSITY, UP, ZERO, clamp

HOVER_MARGIN = 1.2  # The least thrust with which a multirotor can still steer, over its weight.
MIN_THRUST = 0.1  # Of its weight, for an aeroplane to take off.
MIN_PITCH_POWER = 0.3  # Of the stall angle.
NOSE_HEAVY = 1.3  # In stall speeds: the elevator should hold the nose up at less.


def flight_warnings(nodes: list[BlueprintEntity], gravity: float) -> Findings:
    """What is legal in a vehicle's wings and propellers, but is likely a mistake."""
    weight = get(nodes[0], c.Body).whole_mass() * gravity
    for node in nodes:
        if (wing := find(node, c.Wing)) and wing is main_wing(find_all(nodes, c.Wing)):
            yield from _check_airplane(nodes, node, wing, weight)
    if find(nodes[0], c.FlightController):
        yield from _check_multirotor(nodes, weight)


def _check_airplane(
    nodes: list[BlueprintEntity], node: BlueprintEntity, wing: c.Wing, weight: float
) -> Findings:
    root, propellers = nodes[0], find_all(nodes, c.Propeller)
    if wing.static_margin <= 0:
        gap = -wing.static_margin * wing.chord()
        problem = f"its centre of mass is {gap:.2f} m behind its neutral point, so it will tumble"
        remedy = "move `center_of_mass` forward or the wing back, or enlarge the tail"
        yield root.spec.place_of(c.Chassis), f"{problem}; {remedy}"
    elif abs(wing.pitch_power) < MIN_PITCH_POWER * wing.stall_angle:
        problem = f"full `pitch` raises its nose by only {math.degrees(wing.pitch_power):.1f}°"
        remedy = "give the tail more `flap`, or move `center_of_mass` back"
        yield root.spec.place_of(c.Chassis), f"{problem}; {remedy}"
    elif wing.pitch_power > 0 and _most_lift(nodes) * (NOSE_HEAVY * wing.stall_speed) ** 2 < weight:
        speed = 3.6 * NOSE_HEAVY * wing.stall_speed
        problem = f"it is nose-heavy: full `pitch` cannot hold it level at {speed:.0f} km/h"
        remedy = "move `center_of_mass` back, or give the tail more `flap`"
        yield root.spec.place_of(c.Chassis, "center_of_mass"), f"{problem}; {remedy}"
    if wing.directional_stability <= 0:
        remedy = "add a `Wing` behind the centre of mass, with `rotation: [90 deg, 0, 0]`"
        yield node.spec.place_of(c.Wing), f"no fin keeps its nose to the wind; {remedy}"
    thrust = sum(each.static_thrust for each in propellers if not each.marine)
    thrust += sum(each.force for each in find_all(nodes, c.Thruster) if each.input != c.Input.NONE)
    if propellers and thrust < MIN_THRUST * weight:
        problem = (
            f"its thrust is {100 * thrust / weight:.0f} % of its weight, so it cannot take off"
        )
        remedy = "give it more power, and leave out the propeller's `ratio` to have it matched"
        yield root.spec.place_of(c.Chassis), f"{problem}; {remedy}"


def _most_lift(nodes: list[BlueprintEntity]) -> float:
    """Lift / v² at full `pitch`, at the angle of attack where the wings' moments cancel."""
    body, rows = get(nodes[0], c.Body), []
    for node in nodes:
        if wing := find(node, c.Wing):
            mount = get(node, c.Mount)
            if mount.body != body.entity:
                return math.inf  # That depends on its joint.
            normal, arm = mount.attitude.up(), mount.offset.x - body.center_of_mass.x
            level = clamp(1.0 + wing.trim, -1.0, 1.0) if wing.input == c.Input.PITCH else wing.trim
            angle = wing.camber - normal.x + level * (wing.left_flap + wing.right_flap) / 2
            slope = wing.area * wing.lift_slope * normal.z
            rows.append((slope * normal.z, slope * angle, arm))  # Lift = first × α + second.
    if (stiffness := -sum(slope * arm for slope, _, arm in rows)) <= 0:
        return math.inf
    attack = sum(lift * arm for _, lift, arm in rows) / stiffness
    return 0.5 * AIR_DENSITY * sum(slope * attack + lift for slope, lift, _ in rows)


def _check_multirotor(nodes: list[BlueprintEntity], weight: float) -> Findings:
    place = nodes[0].spec.place_of(c.FlightController)
    rotors = [each for each in find_all(nodes, c.Propeller) if each.axis.z > 0.7]
    thrust = sum(each.static_thrust * each.axis.z for each in rotors)
    if thrust < HOVER_MARGIN * weight:
        problem = f"its rotors lift {100 * thrust / weight:.0f} % of its weight, too little to fly"
        yield place, f"{problem}; raise the motors' `max_power`, or the propellers' `diameter`"
    if abs(sum((each.spin_axis() for each in rotors), ZERO).dot(UP)) > len(rotors) / 2:
        remedy = "give every other `Propeller` `hand: left`"
        yield place, f"its rotors turn the same way, so it will spin; {remedy}"
