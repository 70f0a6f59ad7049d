"""Makes one thing of a body and those nested below it: its mass, its size and its controls."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from jounce.components import Body, Chassis, Collider, Controls, Demand, Mount, Wheel
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Children, Lookup, Parent, Phase, Root, system
from jounce.engine.math import FORWARD, LEFT, UP, ZERO, Quat, Vec3
from jounce.engine.physics.assembly import rest_pose
from jounce.engine.physics.body import OnBody
from jounce.engine.physics.joints.joint import Joint


@system(Phase.SETUP)
def find_assembly(body: Body, mount: Mount, joints: OnBody[Joint], bodies: Lookup[Body]) -> None:
    """Find the outermost body from which joints lead down to a body. A loose one has none.

    The wheels and sensors of one assembly take no notice of its other bodies.
    """
    above = bodies.get(mount.parent_body)
    body.joined_to = above.assembly() if above and joints else NOBODY


@system(Phase.SETUP)
def assemble_bodies(
    body: Body,
    mount: Mount,
    bodies: Children[tuple[Body, Mount]],
    colliders: Children[tuple[Collider, Mount]],
    wheels: Children[tuple[Wheel, Mount]],
    mounts: Lookup[Mount],
    chassis: Chassis | None = None,
) -> None:
    """Add up the bodies nested below a body, and extend the outermost one's stance to hold them.

    All are taken as they are built, with each joint at rest.
    """
    nested = [(each, at) for each, at in bodies if each is not body]
    body.nested_mass = math.fsum(each.mass for each, _ in nested)
    if body.joined_to == NOBODY:
        members = [body, *(each for each, _ in nested if each.joined_to == body.entity)]
        for each, after in zip_longest(members, members[1:]):
            each.next_body = after.entity if after else NOBODY
    body.last_center, stance, span = body.center_of_mass, body.stance, 0.0
    for each, at in () if mount.parent_body else nested:
        pose = rest_pose(at, mounts)
        center = pose.point(each.center_of_mass)
        shapes = [shape for shape, on in colliders if on.body == each.entity]
        rolling = [wheel for wheel, on in wheels if on.body == each.entity]
        ways = FORWARD, -FORWARD, LEFT, -LEFT
        ahead, behind, left, right = (_reach(shapes, center, pose.rotation, way) for way in ways)
        below = _reach([*shapes, *rolling], center, pose.rotation, -UP)
        stance = Vec3(*map(max, stance, (ahead, left, below), (behind, right, below)))
        sizes = [shape.center.length() + shape.half.length() + shape.rounding for shape in shapes]
        sizes += [wheel.hub.length() + wheel.radius for wheel in rolling]
        span = max(span, (center - body.center_of_mass).length() + max(sizes, default=0.0))
    body.stance, body.nested_radius = stance, span
    if chassis is not None:
        chassis.resting_height = stance.z


def _reach(parts: Sequence[Collider | Wheel], center: Vec3, rotation: Quat, way: Vec3) -> float:
    """How far the parts of a body in some pose reach along a direction."""
    own = rotation.unrotate(way)
    return center.dot(way) + max((part.reach_along(own) for part in parts), default=-math.inf)


@system(Phase.SETUP)
def locate_wheels(
    chassis: Chassis,
    body: Body,
    vehicle: Root[Chassis],
    bodies: Children[tuple[Body, Mount]],
    wheels: Children[tuple[Wheel, Mount]],
    mounts: Lookup[Mount],
) -> None:
    """Locate each wheel on the whole vehicle, from the centre of mass of all its bodies.

    A `Chassis` below another is a section of that vehicle, and leaves this to it.
    """
    chassis.is_section = vehicle is not chassis
    if chassis.is_section:
        return
    is_rigid, top = not body.nested_mass, body.entity
    moments = (rest_pose(at, mounts, top).point(b.center_of_mass) * b.mass for b, at in bodies)
    center = ZERO if is_rigid else sum(moments, ZERO) / body.whole_mass()
    for wheel, at in wheels:
        wheel.nested_body = at.body if at.body != top else NOBODY
        wheel.shift = ZERO if is_rigid else rest_pose(at, mounts, top).origin - center - wheel.hub


@system(Phase.CONTROL)
def follow_vehicle(
    joint: Joint,
    demand: Parent[Demand],
    controls: Parent[Controls],
    wanted: Root[Demand],
    given: Root[Controls],
) -> None:
    """Hand a vehicle's `Controls`, and what its aids have made of them, to each jointed section."""
    if wanted.entity == demand.entity and demand.entity != 0:
        return
    if demand.entity != joint.entity and demand.entity != joint.body:  # It holds a lesser body.
        return
    controls.take_from(given)
    controls.fire = given.fire
    demand.throttle, demand.steer, demand.powered = wanted.throttle, wanted.steer, wanted.powered
    demand.strafe, demand.rise = wanted.strafe, wanted.rise
    demand.aux1, demand.aux2 = wanted.aux1, wanted.aux2
    demand.pitch, demand.roll = wanted.pitch, wanted.roll
    demand.drive, demand.brake = min(demand.drive, wanted.drive), max(demand.brake, wanted.brake)
    demand.handbrake = wanted.handbrake
