"""Lint rules for suspension geometry."""

from __future__ import annotations

import math

from jounce import components as c
from jounce.apps.authoring.inspection import find, get
from jounce.apps.authoring.lint import Findings
from jounce.components.wheels.hub_path import CarrierPose
from jounce.components.wheels.linkages import FARTHEST_JOINT, Linkage
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity

MOST_BUMP_STEER = 0.35  # rad for each radius of travel: about 0.6° in 10 mm on a car.
LONGEST_ARM = 300.0  # Of the radius. An axle whose pivot is further off rises straight.
SOFTEST_BAR = 0.005  # Of the spring's stiffness.


def linkage_warnings(node: BlueprintEntity) -> Findings:
    """What is legal in a wheel's geometry, but is likely a mistake."""
    yield from _check_hardpoints(node)
    axle, bar = find(node, c.SolidAxle), find(node, c.AntiRollBar)
    if axle and (arm := axle.pivot.length()) > LONGEST_ARM * get(node, c.Wheel).radius:
        problem = f"`pivot` is {arm:,.0f} m from the hub; give it in metres, or with its unit"
        yield node.spec.place_of(c.SolidAxle, "pivot"), problem
    if bar and 0 < bar.stiffness < SOFTEST_BAR * get(node, c.Suspension).stiffness:
        problem = f"a bar of {bar.stiffness:g} N/m does next to nothing"
        remedy = f"write `{bar.stiffness:g} N/mm` if that is meant"
        yield node.spec.place_of(c.AntiRollBar, "stiffness"), f"{problem}; {remedy}"


def _check_hardpoints(node: BlueprintEntity) -> Findings:
    linkage = next((each for each in node.components if isinstance(each, Linkage)), None)
    if linkage is None:
        return
    path = get(node, c.HubPath)
    place, radius = node.spec.place_of(type(linkage)), get(node, c.Wheel).radius
    missing = [f"`{each.name}`" for each in linkage.params() if not linkage.given(each.name)]
    path.table.read(rest := CarrierPose(), 0.0, 0.0, 1.0)
    if 0 < len(missing) < len(linkage.params()):
        yield place, f"it takes a default for {', '.join(missing)}; give all its hardpoints"
    if min(outer.length() for _, outer in linkage.links()) > FARTHEST_JOINT * radius:
        problem = "the outer joints are all far outside the wheel"
        yield place, f"{problem}; measure each point from the left hub, in metres or with a unit"
    elif all(inner.y > outer.y for inner, outer in linkage.links()):
        yield place, "the links all run outward; from the left hub, the chassis is at a negative Y"
    elif _is_upside_down(linkage):
        yield place, "its upper points are below its lower ones; Z is up"
    elif abs(rest.twist.z) * radius > MOST_BUMP_STEER:
        problem = f"10 mm of bump steers the wheel by {math.degrees(abs(rest.twist.z)) / 100:.1f}°"
        yield place, f"{problem}; raise or lower `tie_inner`, and watch `jounce kinematics`"
    elif path.steering_reach:
        problem = f"the linkage locks by {math.degrees(path.steering_reach):.0f}° of steering"
        remedy = "lower `Steering.max_angle` or the travel, or lengthen the steering arm"
        yield place, f"{problem}, so its path is only estimated beyond that; {remedy}"


def _is_upside_down(linkage: Linkage) -> bool:
    if isinstance(linkage, c.MacPherson):
        return linkage.strut_top.z < linkage.lower_outer.z
    (_, upper), _, (_, lower), *_ = linkage.links()
    return upper.z < lower.z
