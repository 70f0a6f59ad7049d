"""How a vehicle's free joints change the loads that the lever rule gives its wheels."""

import math
from collections.abc import Iterator, Sequence

from jounce.components import Body, Joint, Mount, Wheel
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import FORWARD, LEFT, UP, ZERO, Vec3
from jounce.engine.physics.assembly import rest_pose

Equation = tuple[list[float], float]  # Σ coefficient × share of the weight = a total.


def balance_joints(
    shares: list[float],
    wheels: Sequence[Wheel],
    joints: Sequence[Joint],
    body: Body,
    bodies: Sequence[Body],
    mounts: Lookup[Mount],
) -> list[float]:
    """The most even shares of a vehicle's weight that leave no moment about any free joint.

    `shares` meet the lever rule. Each further equation is made orthogonal to those before it, by
    Gram-Schmidt, so they still hold. One that would all but lift a wheel is left out: that joint
    rests on its limit.
    """
    places = [wheel.on_vehicle() for wheel in wheels]
    rigid = [1.0] * len(places), [each.x for each in places], [each.y for each in places]
    basis: list[list[float]] = []
    for row in rigid:
        basis += filter(None, [_orthonormal(row, basis)])
    for joint in joints:
        for row, total in _equations(joint, wheels, body, bodies, mounts):
            if unit := _orthonormal(row, basis):
                step = (total - _dot(row, shares)) / _dot(row, unit)
                found = [share + step * each for share, each in zip(shares, unit, strict=True)]
                if min(found) > 0.05 / len(found):
                    shares, basis = found, [*basis, unit]
    return shares


def _equations(
    joint: Joint, wheels: Sequence[Wheel], top: Body, bodies: Sequence[Body], mounts: Lookup[Mount]
) -> Iterator[Equation]:
    """About each free axis, the wheels beyond a joint balance the weight that is beyond it."""
    mount = mounts[joint.entity]
    if mount.body == top.entity or joint.stiffness > 0.0:
        return
    carriers = {each: _chain(each, mounts) for each in {wheel.nested_body for wheel in wheels}}
    is_beyond = [mount.body in carriers[wheel.nested_body] for wheel in wheels]
    if not any(is_beyond):
        return
    pose = rest_pose(mount, mounts, top.entity)

    def arm(entity: int, offset: Vec3) -> Vec3:
        point = rest_pose(mounts[entity], mounts, top.entity).point(offset)
        return (point - pose.origin).cross(UP)

    beyond = [each for each in bodies if mount.body in _chain(each.entity, mounts)]
    weights = [arm(each.entity, each.center_of_mass) * each.mass for each in beyond]
    arms = [arm(wheel.entity, ZERO) for wheel in wheels]
    for own, low, high in zip((FORWARD, LEFT, UP), joint.min_angles, joint.max_angles, strict=True):
        if low < 0.0 < high:
            axis = (pose.rotation * joint.basis).rotate(own)
            row = [each.dot(axis) * counts for each, counts in zip(arms, is_beyond, strict=True)]
            yield row, math.fsum(each.dot(axis) for each in weights) / top.whole_mass()


def _chain(body: int, mounts: Lookup[Mount]) -> list[int]:
    """A body, and those above it."""
    found = [body]
    while found[-1] in mounts and mounts[found[-1]].parent_body:
        found.append(mounts[found[-1]].parent_body)
    return found


def _orthonormal(row: Sequence[float], basis: list[list[float]]) -> list[float]:
    """The unit vector along what a row adds to a basis; empty if that is next to nothing."""
    rest = list(row)
    for unit in basis:
        along = _dot(rest, unit)
        rest = [each - along * other for each, other in zip(rest, unit, strict=True)]
    size = math.sqrt(_dot(rest, rest))
    return [each / size for each in rest] if size > 1e-6 else []


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return math.fsum(a * b for a, b in zip(one, other, strict=True))
