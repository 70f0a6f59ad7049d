"""Lint rules for a bike: what would keep it from balancing, or from leaning."""

import math
from collections.abc import Iterator

import numpy as np

from jounce import components as c
from jounce.apps.authoring.inspection import find, find_all, get, lineage
from jounce.apps.authoring.lint.statics import Floats, Statics
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.errors import Place, place_of
from jounce.engine.physics.assembly import rest_pose

LEAST_LOCK = math.radians(8)
LEAST_RAKE = math.radians(1)  # Less counts as upright.
MOST_GRIP_USED = 0.85
MOST_OFFSET = 0.05  # Of its height: how far aside the centre of mass may be.


def fork_of(nodes: list[BlueprintEntity], car: Statics) -> BlueprintEntity | None:
    """The hinge that carries the front wheel, if the vehicle is a bike; or else None."""
    if not find(nodes[0], c.Rider) and (len(car.x) < 2 or np.ptp(car.y) > 1e-6):
        return None
    above = lineage(car.corners[int(car.x.argmax())].node, nodes)
    hinges = [each for each in above if find(each, c.Hinge) and each is not nodes[0]]
    rider = find(nodes[0], c.Rider)
    return next((e for e in hinges if not rider or get(e, c.Hinge).entity == rider.hinge), None)


def check_bike(
    nodes: list[BlueprintEntity], fork: BlueprintEntity, car: Statics
) -> Iterator[tuple[Place, str, str]]:
    """Yield each place in a bike's file that has a problem, the problem, and its remedy."""
    root, hinge, rider = nodes[0], get(fork, c.Hinge), find(nodes[0], c.Rider)
    chassis = root.spec.place_of(c.Chassis)
    rake, trail = _rake_and_trail(nodes, fork, car)
    if rake < -LEAST_RAKE:
        angle = f"{-math.degrees(rake):.0f}"
        problem = f"its fork is raked {angle}° the wrong way, with its top ahead of its foot"
        remedy = f"rake it back by a negative pitch, as in `rotation: [0, -{angle} deg, 0]`"
        yield place_of(fork.spec.settings.get("rotation")) or fork.spec.place, problem, remedy
    elif trail < 0:
        problem = f"its front tire is {-1000 * trail:.0f} mm ahead of the steering axis"
        yield (
            fork.spec.place_of(c.Hinge),
            f"{problem}, so the fork flops",
            "move the wheel back on the fork, until its tire trails the axis",
        )
    for node in (each.node for each in car.corners if find(each.node, c.Steering)):
        problem = "a bike steers by its fork's `Hinge`, and `Steering` turns this wheel out of line"
        yield node.spec.place_of(c.Steering), problem, "remove `Steering`"
    if abs(car.y.mean()) > MOST_OFFSET * car.height:
        yield chassis, "its centre of mass is beside its wheels", "put `center_of_mass` over them"
    if rider is None:
        if find(root, c.Drivetrain) and not find_all(nodes, c.Stabilizer):
            yield chassis, "nobody balances it, so it falls over", "add `Rider` to its components"
        return
    if min(map(abs, hinge.limits), default=math.pi) < LEAST_LOCK:
        remedy = "give `limits` of about [-35 deg, 35 deg]"
        yield fork.spec.place_of(c.Hinge), "its fork turns too little to balance it", remedy
    lean, place = math.degrees(rider.max_lean), root.spec.place_of(c.Rider)
    if (most := rider.lean_for(MOST_GRIP_USED * float(car.side_grip.min()))) < rider.max_lean:
        problem = f"its tires slide before it leans to {lean:.0f}°"
        yield place, problem, f"lower `max_lean` to {math.degrees(most):.0f}°, or leave it out"
    box, collider = get(root, c.Chassis), get(root, c.Collider)
    floor = box.resting_height - box.size.z / 2
    grounding = math.degrees(math.atan2(floor, box.size.y / 2))
    if 0 < grounding < lean and not any(map(collider.given, ("hull", "sphere", "capsule"))):
        problem = (
            f"its chassis box meets the road at a lean of {grounding:.0f}°, short of {lean:.0f}°"
        )
        yield chassis, problem, "make `size` narrower, or lower the wheels"


def peak_travels(root: BlueprintEntity, car: Statics) -> dict[str, Floats]:
    """How far a bike's springs would close in a bend, where its weight is g / cos(lean)."""
    lean = rider.max_lean if (rider := find(root, c.Rider)) else 0.0
    return {"in a hard bend": car.travel(car.added_load(car.weight * (1 / math.cos(lean) - 1)))}


def _rake_and_trail(
    nodes: list[BlueprintEntity], fork: BlueprintEntity, car: Statics
) -> tuple[float, float]:
    """How far the steering axis leans back, and how far the tire is behind it at the road."""
    mounts: dict[int, c.Mount] = {each.entity: each for each in find_all(nodes, c.Mount)}
    front = car.corners[int(car.x.argmax())]
    pose, hub = (rest_pose(get(each, c.Mount), mounts) for each in (fork, front.node))
    axis = pose.rotation.rotate(get(fork, c.Hinge).axis).unit()
    drop = hub.origin.z - front.wheel.radius - pose.origin.z
    if abs(axis.z) <= 0.1:
        return 0.0, 0.0
    return -math.atan(axis.x / axis.z), pose.origin.x + axis.x * drop / axis.z - hub.origin.x
