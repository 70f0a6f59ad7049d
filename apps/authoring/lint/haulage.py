"""Lint rules for semitrailers, and for actuators that must hold a machine's own parts up."""

from __future__ import annotations

from typing import Any

from jounce import components as c
from jounce.apps.authoring.inspection import find, find_all, get, lineage
from jounce.apps.authoring.lint import Findings
from jounce.components.joints import PRESETS
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.math import UP, ZERO
from jounce.engine.physics.assembly import outermost_body, rest_pose


def haulage_warnings(nodes: list[BlueprintEntity], gravity: float) -> Findings:
    """What is legal in a trailer or a lifting machine, but will not stand or lift."""
    for node in nodes:
        yield from _check_trailer(node, nodes)
        yield from _check_rating(node, nodes, gravity)


def _check_trailer(node: BlueprintEntity, nodes: list[BlueprintEntity]) -> Findings:
    root, hitch = nodes[0], find(node, c.Hitch)
    axles = [each.on_vehicle().x for each in find_all(nodes, c.Wheel)]
    if not (hitch and axles and hitch.stand) or get(root, c.Body).nested_mass:
        return
    pin = get(node, c.Mount).offset.x - get(root, c.Body).center_of_mass.x
    if (kingpin := find(node, c.Kingpin)) is None:
        if max(axles) < -0.15 * pin and max(axles) - min(axles) > 0.05 * pin > 0:
            problem = "its hitch carries much of its weight, but its springs are set as if none"
            yield node.spec.place_of(c.Hitch), f"{problem}; add a `Kingpin` beside the `Hitch`"
    elif min(axles) > 0:
        problem = "its centre of mass is behind all its wheels, so it tips back"
        place = root.spec.place_of(c.Chassis, "center_of_mass")
        yield place, f"{problem}; move the axles back, or `center_of_mass` forward"
    elif kingpin.leg_setback > pin:
        problem = "its centre of mass is ahead of its legs, so uncoupled it falls on its nose"
        remedy = "lessen `leg_setback`, or move `center_of_mass` back"
        yield node.spec.place_of(c.Kingpin, "leg_setback"), f"{problem}; {remedy}"


def _check_rating(node: BlueprintEntity, nodes: list[BlueprintEntity], gravity: float) -> Findings:
    """Compare an actuator with the weight beyond it as built, if nothing else holds that up."""
    actuator, joint = find(node, c.Actuator), find(node, c.Hinge) or find(node, c.Slider)
    if not (actuator and joint and find(node, c.Body)) or joint.stiffness:
        return
    beyond = [each for each in nodes if any(above is node for above in lineage(each, nodes))]
    is_loop = any(each.to for kind in PRESETS for each in find_all(nodes, kind))
    if is_loop or any(find_all(beyond, kind) for kind in (c.Wheel, c.Thruster, c.Wing)):
        return
    mounts: Any = {each.entity: each for each in find_all(nodes, c.Mount)}
    pose, load = rest_pose(get(node, c.Mount), mounts), ZERO
    up = mounts[outermost_body(joint.entity, mounts)].rest_attitude.unrotate(UP)
    for body in find_all(beyond, c.Body):
        arm = rest_pose(mounts[body.entity], mounts).point(body.center_of_mass) - pose.origin
        load += (arm.cross(up) if isinstance(joint, c.Hinge) else up) * (body.mass * gravity)
    name, unit = ("torque", "N·m") if isinstance(joint, c.Hinge) else ("force", "N")
    needed = abs(load.dot(pose.rotation.rotate(joint.axis).unit()))
    if needed > (rating := getattr(actuator, name)) + joint.friction:
        problem = f"its {rating:g} {unit} cannot hold up the {needed:,.0f} {unit} of its parts"
        yield node.spec.place_of(c.Actuator, name), f"{problem}; raise `{name}`, as in `20 k{unit}`"
