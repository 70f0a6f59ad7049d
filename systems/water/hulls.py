"""Set-up of a planing hull."""

import math

from jounce.components import Collider, Mount, PlaningHull
from jounce.engine.ecs.system import Phase, system
from jounce.engine.elementary import atan2
from jounce.engine.errors import ContentError, MissingPart
from jounce.engine.math import Vec3, clamp

USUAL_DEADRISE = math.radians(18)
STEEPEST = 0.8  # rad


@system(Phase.SETUP)
def choose_deadrise(hull: PlaningHull, collider: Collider, mount: Mount) -> None:
    """Check a planing hull's collider, and derive the deadrise from its `hull` or its box."""
    if not mount.body:
        raise MissingPart("a `PlaningHull` must be on a body; add a `Chassis` or a `Body`", hull)
    if collider.shape not in ("box", "hull"):
        problem = f"a `PlaningHull` needs a `box` or a `hull` beside it, not a `{collider.shape}`"
        raise ContentError(problem, hull)
    if collider.shape == "hull":
        # The bottom is the side that is largest, seen from below.
        corners = collider.hull.corners().tolist()
        areas = [(Vec3(*b) - Vec3(*a)).cross(Vec3(*c) - Vec3(*a)) for a, b, c in corners]
        _, y, z = min(areas, key=lambda each: each.z, default=(0.0, 0.0, -1.0))
        hull.suggest(deadrise=clamp(atan2(abs(y), -z), 0.0, STEEPEST))
        return
    deepest = atan2(0.8 * collider.box.z, collider.box.y / 2)
    hull.suggest(deadrise=min(USUAL_DEADRISE, deepest))
    if hull.deadrise > deepest:
        problem = "the vee would be deeper than the hull; lessen `deadrise`, or make the box higher"
        raise ContentError(problem, hull, "deadrise")


@system(Phase.SETUP)
def measure_hull(hull: PlaningHull, collider: Collider) -> None:
    """Derive a planing hull's length, beam and transom from its collider's bounds."""
    hull.length, hull.beam = 2 * collider.half.x, 2 * collider.half.y
    hull.transom = Vec3(-collider.half.x, 0.0, -collider.half.z)
