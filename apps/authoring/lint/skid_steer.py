"""Lint rules for tracks and skid steering."""

from __future__ import annotations

from jounce import components as c
from jounce.apps.authoring.inspection import find, find_all, get, lineage
from jounce.apps.authoring.lint import Findings
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.ecs.gravity import EARTH


def skid_steer_warnings(nodes: list[BlueprintEntity]) -> Findings:
    """What is legal in a tree's tracks and skid steering, but will not work as it was meant to."""
    for node in nodes:
        if steering := find(node, c.SkidSteer):
            yield from _check_steering(steering, node, nodes)
        if find(node, c.Track):
            yield from _check_track([each for each in nodes if _is_below(each, node, nodes)])


def _check_steering(
    steering: c.SkidSteer, node: BlueprintEntity, nodes: list[BlueprintEntity]
) -> Findings:
    differential, mass = find(node, c.Differential), get(node, c.Body).whole_mass()
    if differential and differential.axles == c.Lock.LOCKED:
        problem = "locked axles keep both sides at one speed, so the `SkidSteer` cannot turn it"
        yield node.spec.place_of(c.Differential, "axles"), f"{problem}; write `axles: open`"
    if steering.given("max_power") and steering.max_power < 0.01 * mass * EARTH * steering.arm:
        problem = f"the `SkidSteer` has only {steering.max_power:g} W, so it will hardly turn"
        yield node.spec.place_of(c.SkidSteer, "max_power"), f"{problem}; give its unit, as in `kW`"
    corners = [(w, get(each, c.Tire)) for each in nodes if (w := find(each, c.Wheel))]
    driven = [(wheel, tire) for wheel, tire in corners if wheel.driven]
    if not driven or find_all(nodes, c.Steering) or any(w.nested_body for w, _ in corners):
        return
    # It turns about its driven wheels, which must drag the others sideways.
    middle = sum(wheel.hub.x for wheel, _ in driven) / len(driven)
    turning = sum(w.rest_load * tire.grip * abs(w.hub.y) for w, tire in driven)
    dragged = (
        w.rest_load * t.side_grip * abs(w.hub.x - middle) for w, t in corners if not w.driven
    )
    if sum(dragged) > turning:
        problem = "its driven wheels cannot drag the others sideways, so it cannot turn on the spot"
        yield node.spec.place_of(c.SkidSteer), f"{problem}; give every wheel `driven: true`"


def _check_track(parts: list[BlueprintEntity]) -> Findings:
    ground = min(wheel.hub.z - wheel.radius for wheel in find_all(parts, c.Wheel))
    for node in parts:
        if (idler := find(node, c.Idler)) and idler.hub.z - 0.98 * idler.radius < ground:
            problem = "this `Idler` reaches below the wheels, so it carries the vehicle unsprung"
            yield node.spec.place_of(c.Idler), f"{problem}; raise it, or make it a `Wheel`"
        if find(node, c.Steering):
            problem = "a wheel in a `Track` cannot steer"
            yield node.spec.place_of(c.Steering), f"{problem}; give the vehicle a `SkidSteer`"


def _is_below(node: BlueprintEntity, top: BlueprintEntity, nodes: list[BlueprintEntity]) -> bool:
    return any(each is top for each in lineage(node, nodes))
