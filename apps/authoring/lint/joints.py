"""Lint rules for jointed machines."""

from __future__ import annotations

import math

from jounce.apps.authoring.inspection import find, find_all, get, is_bare
from jounce.apps.authoring.lint import Findings
from jounce.components import (
    Actuator,
    Body,
    Controls,
    Hinge,
    Input,
    Joint,
    Mount,
    Rope,
    Slider,
)
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity

# A chain of 20 links, let go from level at 60 steps a second, holds so many times a link's mass.
# At three times this, it flies apart.
MASS_RATIO = 1000
FASTEST_BARE_RATE = math.pi  # rad/s. A greater number with no unit was likely meant as deg/s.


def joint_warnings(nodes: list[BlueprintEntity]) -> Findings:
    """What is legal in a tree's joints, but will not work as it was meant to."""
    if joints := find_all(nodes, Joint):
        yield from _check_mass_ratios(nodes, joints)
        for node in nodes:
            yield from _check_limits(node)
            yield from _check_loop_axis(node, nodes)
            yield from _check_rope(node)
            yield from _check_speed(node)
            yield from _check_controls(node, nodes)


def _check_mass_ratios(nodes: list[BlueprintEntity], joints: list[Joint]) -> Findings:
    """Warn of the body that carries most for its mass. One that carries nothing may be any size."""
    masses = {body.entity: body.mass for body in find_all(nodes, Body)}
    holders = {joint.body: joint.other for joint in reversed(joints)}  # A body's own comes first.
    carried = dict.fromkeys(masses, 0.0)
    for body in masses:
        seen, holder = {body}, holders.get(body)
        while holder in masses and holder not in seen:
            carried[holder] += masses[body]
            seen.add(holder)
            holder = holders.get(holder)
    moving = [each for each in masses if not get(nodes[each - 1], Body).kinematic]
    worst = max(moving, key=lambda each: carried[each] / masses[each], default=None)
    if worst is not None and carried[worst] > MASS_RATIO * masses[worst]:
        node, ratio = nodes[worst - 1], carried[worst] / masses[worst]
        name = f"`{get(node, Mount).name}`" if node.parent else "this body"
        problem = f"{name} carries {ratio:,.0f} times its own mass, and joints may fly apart"
        problem += f" beyond a mass ratio of {MASS_RATIO:,}"
        remedy = (
            f"give it a `mass` of {carried[worst] / MASS_RATIO:.3g} kg or more, or use a `Rope`"
        )
        yield node.spec.place_of(Body, "mass"), f"{problem}; {remedy}"


def _check_limits(node: BlueprintEntity) -> Findings:
    joint: Hinge | Slider | None = find(node, Hinge) or find(node, Slider)
    if joint and joint.limits and not joint.limits[0] <= 0 <= joint.limits[1]:
        problem = "`limits` leave out 0, the pose as built, so it will jump as it is spawned"
        yield node.spec.place_of(type(joint), "limits"), f"{problem}; build it within them"
    target = actuator.target if (actuator := find(node, Actuator)) else 0.0
    if joint and joint.limits and target and not joint.limits[0] <= target <= joint.limits[1]:
        problem = "`Actuator.target` is outside `limits`, so it will stop short"
        yield node.spec.place_of(Actuator, "target"), f"{problem}; put it within them"


def _check_loop_axis(node: BlueprintEntity, nodes: list[BlueprintEntity]) -> Findings:
    hinge = find(node, Hinge)
    if hinge and hinge.to and not find(node, Body) and not hinge.given("axis"):
        others = [each.axis for each in find_all(nodes, Hinge) if each is not hinge]
        if others and not any(axis.z for axis in others):
            problem = "this hinge turns about Z, and no other does, so it may lock its loop"
            yield node.spec.place_of(Hinge), f"{problem}; give its `axis`"


def _check_rope(node: BlueprintEntity) -> Findings:
    rope = find(node, Rope)
    if rope and (span := rope.anchor.length()) > 1.01 * rope.length:
        problem = f"the rope is shorter than the {span:.3g} m to its `anchor`"
        problem += ", so it will pull its body in as it is spawned"
        yield node.spec.place_of(Rope, "length"), f"{problem}; lengthen it, or leave out `length`"


def _check_speed(node: BlueprintEntity) -> Findings:
    actuator = find(node, Actuator)
    if not (actuator and find(node, Hinge)) or (speed := actuator.speed) <= FASTEST_BARE_RATE:
        return
    if is_bare(node, Actuator, "speed"):
        problem = f"`Actuator.speed` has no unit, so it is {math.degrees(speed):,.0f} deg/s"
        remedy = f"write `{speed:g} deg/s`, or `{speed:g} rad/s` if that is meant"
        yield node.spec.place_of(Actuator, "speed"), f"{problem}; {remedy}"


def _check_controls(node: BlueprintEntity, nodes: list[BlueprintEntity]) -> Findings:
    actuator, above = find(node, Actuator), node
    if actuator and actuator.input != Input.NONE:
        while above.parent and not find(above, Controls):
            above = nodes[above.parent - 1]
        if not find(above, Controls):
            problem = "`Actuator.input` has no effect, since there are no `Controls` above it"
            yield node.spec.place_of(Actuator, "input"), f"{problem}; add them to the machine"
