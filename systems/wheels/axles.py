"""Set-up of the wheels as a set: their axles, and how they share the weight."""

import math
from collections import Counter

from jounce.components import Actuator, Body, Chassis, Joint, Kingpin, Mount, Wheel
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Children, Lookup, Parent, Phase, system
from jounce.engine.errors import MissingPart
from jounce.engine.math import ZERO, Vec3, clamp
from jounce.engine.physics.assembly import NO_MOUNTS, rest_pose
from jounce.engine.physics.body import OnBody
from jounce.systems.wheels.articulation import balance_joints


@system(Phase.SETUP)
def check_wheel(wheel: Wheel, chassis: Parent[Chassis] | None) -> None:
    """Refuse a `Wheel` that has no `Chassis` above it."""
    if chassis is None:
        raise MissingPart("a `Wheel` needs a vehicle; give its parent a `Chassis`", wheel)


@system(Phase.SETUP)
def find_axles(chassis: Chassis, wheels: Children[Wheel], kingpins: OnBody[Kingpin] = ()) -> None:
    """Group wheels into axles, and tell each its axle, its partner and whether it is at the rear.

    Wheels within a quarter of a radius of each other along X are an axle. Its outermost two are
    partners. If the vehicle's own body has two axles, they alone say where its middle is. All of
    a semitrailer's are at the rear.
    """
    if chassis.is_section:
        return
    hubs = {wheel: wheel.on_vehicle() for wheel in wheels}
    axles: list[list[Wheel]] = []
    for wheel in sorted(wheels, key=lambda each: -hubs[each].x):
        if not axles or hubs[axles[-1][0]].x - hubs[wheel].x > 0.25 * wheel.radius:
            axles.append([])
        axles[-1].append(wheel)
    own = [axle for axle in axles if not axle[0].nested_body]
    base = own if len(own) > 1 else axles
    for number, axle in enumerate(axles):
        middle = (hubs[base[0][0]].x + hubs[base[-1][0]].x) / 2
        for wheel in axle:
            wheel.axle_number, wheel.partner = number, NOBODY
            wheel.is_rear = hubs[axle[0]].x <= middle or bool(kingpins)
        right, *others = sorted(axle, key=lambda each: hubs[each].y)
        if others:
            right.partner, others[-1].partner = others[-1].entity, right.entity


@system(Phase.SETUP)
def share_weight(
    chassis: Chassis,
    body: Body,
    wheels: Children[Wheel],
    gravity: float = EARTH,
    bodies: Children[Body] = (),
    joints: Children[Joint] = (),
    actuators: Children[Actuator] = (),
    mounts: Lookup[Mount] = NO_MOUNTS,
    kingpins: OnBody[tuple[Kingpin, Mount]] = (),
) -> None:
    """Derive each wheel's static load, by the lever rule.

    Σ load = m·g and Σ load × hub = 0. With more than three wheels, these are the most even loads
    that meet both. None is under 5 % of an even share. The mass is that of all its bodies, and a
    joint that turns freely bears no moment. A kingpin takes what leaves the axles evenly loaded.
    """
    if not wheels or chassis.is_section:
        return
    hubs = [wheel.on_vehicle() for wheel in wheels]
    middle = sum(hubs, ZERO) / len(hubs)
    arms = [(x - middle.x, y - middle.y) for x, y, _ in hubs]
    weight = body.whole_mass() * rated(gravity)
    for _, pin in kingpins[:1]:
        first = rest_pose(mounts[wheels[0].entity], mounts, body.entity).origin
        ahead = pin.offset.x - first.x + hubs[0].x  # Of the centre of mass.
        carried = clamp(ahead / (ahead - middle.x), 0.05, 1.0) if ahead != middle.x else 1.0
        weight, middle = weight * carried, Vec3(0.0, middle.y / carried, middle.z)
    # Σ share = 1 and Σ share × hub = 0 give share = 1/n − arm · S⁺·middle, where S = Σ arm·armᵀ.
    xx, xy, yy = (math.fsum(arm[i] * arm[j] for arm in arms) for i, j in ((0, 0), (0, 1), (1, 1)))
    divisor = xx * yy - xy * xy
    if divisor > 1e-12 * (xx + yy) * (xx + yy):
        xx, xy, yy = yy, -xy, xx
    else:  # The wheels are in one line, where the pseudo-inverse is S / trace².
        divisor = (xx + yy) * (xx + yy) or 1.0
    slope_x, slope_y = xx * middle.x + xy * middle.y, xy * middle.x + yy * middle.y
    shares = [1 / len(wheels) - (x * slope_x + y * slope_y) / divisor for x, y in arms]
    driven = {each.entity for each in actuators}
    held = Counter(each.body for each in joints)  # A joint on a child counts if it is the only one.
    holding = [each for each in joints if each.body == each.entity or held[each.body] == 1]
    if free := [each for each in holding if each.entity not in driven]:
        shares = balance_joints(shares, wheels, free, body, bodies, mounts)
    for wheel, share in zip(wheels, shares, strict=True):
        wheel.rest_load = weight * max(share, 0.05 / len(wheels))
