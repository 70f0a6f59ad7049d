"""Set-up of a rider: what it knows of its bike."""

import math

from jounce.components import (
    Body,
    Brake,
    Chassis,
    Hinge,
    Joint,
    Mount,
    Rider,
    RoundTire,
    Tire,
    Wheel,
)
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Children, Lookup, Phase, system
from jounce.engine.elementary import tan
from jounce.engine.errors import MissingPart
from jounce.engine.geometry import tensors
from jounce.engine.math import FORWARD, Vec3
from jounce.engine.physics.assembly import rest_pose

GRIP_USED = 0.7  # At `max_lean`, unless that is given.
LOCK_USED = 0.7  # In the tightest bend. It takes more lock to stand a bike up again.
MOST_LOCK = 0.8  # rad, however far the fork could turn.
LEAST_UPRIGHT = 0.3  # A hinge whose axis is nearer level than this does not steer.


@system(Phase.SETUP)
def learn_bike(
    rider: Rider,
    chassis: Chassis,
    body: Body,
    corners: Children[tuple[Wheel, Tire]],
    crowns: Children[tuple[Wheel, RoundTire]],
    brakes: Children[tuple[Wheel, Brake]],
    hinges: Children[tuple[Hinge, Joint]],
    bodies: Children[Body],
    mounts: Lookup[Mount],
    gravity: float = EARTH,
) -> None:
    """Find a rider's fork and wheels, and derive its strength and its model of the bike.

    The model is an inverted pendulum on the line between the tires, of length I / (m·h).
    """
    wheels = sorted((wheel for wheel, _ in corners), key=lambda each: each.on_vehicle().x)
    if len(wheels) < 2 or wheels[0].axle_number == wheels[-1].axle_number or chassis.is_section:
        raise MissingPart("a `Rider` needs a vehicle with one wheel ahead of another", rider)
    front = wheels[-1]
    rear = next((each for each in wheels[:-1] if not each.nested_body), wheels[0])
    _find_fork(rider, front, hinges, body, mounts)
    rider.front, rider.rear = front.entity, rear.entity
    rider.setback = -rear.on_vehicle().x
    rider.wheelbase = max(front.on_vehicle().x + rider.setback, rear.radius / 4)
    rider.tightest = tan(LOCK_USED * rider.lock) / rider.wheelbase
    rider.height = height = max(rear.radius - rear.on_vehicle().z, rear.radius / 4)
    loads = math.fsum(each.rest_load for each in wheels)
    crown = math.fsum(wheel.rest_load * tire.crown_radius for wheel, tire in crowns) / loads
    rider.crown = min(crown, height / 2)

    contact = rest_pose(mounts[rear.entity], mounts, body.entity).origin - Vec3(0, 0, rear.radius)
    inertias = []
    for each in bodies:
        pose = rest_pose(mounts[each.entity], mounts, body.entity)
        axis, arm = pose.rotation.unrotate(FORWARD), pose.point(each.center_of_mass) - contact
        own = axis.dot(tensors.times(each.inertia_tensor(), axis))
        inertias.append(own + each.mass * (arm.y * arm.y + arm.z * arm.z))
    weight = body.whole_mass() * rated(gravity)
    rider.fall_time = math.sqrt(math.fsum(inertias) / (weight * height))
    rider.foothold = Vec3(contact.x + rider.setback, 0.75 * height, contact.z)
    braking = math.fsum(brake.torque / wheel.radius for wheel, brake in brakes if not wheel.is_rear)
    rider.brake_strength = max(braking / weight, 1e-3)

    grip = min(tire.side_grip for _, tire in corners)
    rider.suggest(
        max_lean=min(max(rider.lean_for(GRIP_USED * grip), 0.01), 1.0),
        steering_torque=0.05 * weight * rider.wheelbase,
        foot_speed=0.8 * math.sqrt(rated(gravity) * rider.wheelbase),
        leg_force=weight / 2,
    )


def _find_fork(
    rider: Rider,
    front: Wheel,
    hinges: Children[tuple[Hinge, Joint]],
    body: Body,
    mounts: Lookup[Mount],
) -> None:
    """Find the nearest hinge above the front wheel that steers it, and its rake and its lock."""
    carrier = front.nested_body
    while carrier and carrier != body.entity:
        for hinge, _ in (each for each in hinges if each[1].body == carrier):
            pose = rest_pose(mounts[hinge.entity], mounts, body.entity)
            upright = pose.rotation.rotate(hinge.axis.unit()).z
            if abs(upright) >= LEAST_UPRIGHT:
                limit = min((abs(each) for each in hinge.limits), default=math.pi)
                rider.hinge, rider.upright = hinge.entity, upright
                rider.lock = min(limit * abs(upright), MOST_LOCK)
                return
        carrier = mounts[carrier].parent_body
    problem = (
        "a `Rider` steers a fork: put the front wheel below a child with a `Body` and a `Hinge`"
    )
    raise MissingPart(f"{problem}, as `jounce new motorcycle` does", rider)
