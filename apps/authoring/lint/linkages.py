"""Lint rules for suspension geometry."""

from __future__ import annotations

import math

from jounce import components as c
from jounce.apps.authoring.inspection import get
from jounce.apps.authoring.lint import Findings
from jounce.components.wheels.hub_path import CarrierPose
from jounce.components.wheels.linkages import FARTHEST_JOINT, Linkage
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity

MOST_BUMP_STEER = 0.35  # rad for each radius of travel: about 0.6° in 10 mm on a car.


def linkage_warnings(node: BlueprintEntity) -> Findings:
    """What is legal in a wheel's geometry, but is likely a mistake."""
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
    elif abs(rest.twist.z) * radius > MOST_BUMP_STEER:
        problem = f"10 mm of bump steers the wheel by {math.degrees(abs(rest.twist.z)) / 100:.1f}°"
        yield place, f"{problem}; raise or lower `tie_inner`, and watch `jounce kinematics`"
    elif path.steering_reach:
        problem = f"the linkage locks by {math.degrees(path.steering_reach):.0f}° of steering"
        remedy = "lower `Steering.max_angle` or the travel, or lengthen the steering arm"
        yield place, f"{problem}, so its path is only estimated beyond that; {remedy}"
