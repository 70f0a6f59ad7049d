"""Set-up of a body from its parts: where each sits, its shape, and its mass."""

from __future__ import annotations

import math
from collections.abc import Sequence

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.geometry import tensors
from jounce.engine.geometry.primitives import aabb_half_extents, axis, radial
from jounce.engine.geometry.tensors import Tensor
from jounce.engine.math import UP, UPRIGHT, ZERO, Vec3, from_angles
from jounce.engine.physics.body import Body, OnBody
from jounce.engine.physics.collider import Collider

DENSITY = 250.0  # kg/m³, of a body whose mass is not given: a full wooden crate.
_ONES = Vec3(1.0, 1.0, 1.0)
_WORLD = Mount(body=NOBODY, offset=ZERO, attitude=UPRIGHT)  # What a root is mounted on.
_CUBE = Collider(half=_ONES / 2, rounding=0.0, offset=ZERO, attitude=UPRIGHT)  # For no shape.


@system(Phase.SETUP)
def locate_mount(mount: Mount, kin: Hierarchy, body: Body | None, mounts: Lookup[Mount]) -> None:
    """Find the body that carries an entity, and its pose on that body or else in the world."""
    parent = mounts.get(kin.parent) or _WORLD
    turn, offset, attitude = parent.attitude, mount.position, from_angles(mount.rotation)
    if turn != UPRIGHT:
        offset, attitude = turn.rotate(offset), turn * attitude
    offset += parent.offset
    mount.parent_body, mount.rest_offset, mount.rest_attitude = parent.body, offset, attitude
    if body is None:
        mount.body, mount.offset, mount.attitude = parent.body, offset, attitude
    else:
        mount.body, mount.offset, mount.attitude = mount.entity, ZERO, UPRIGHT


def core_of(collider: Collider, mount: Mount) -> tuple[Vec3, float]:
    """The half extents and the rounding of the shape that a collider's params describe."""
    if collider.given("sphere"):
        return ZERO, collider.sphere
    if collider.given("capsule"):
        if len(collider.capsule) != 2 or collider.capsule[1] < 2 * collider.capsule[0]:
            problem = "a capsule is [radius, full length], and at least twice as long as its radius"
            raise ContentError(problem, collider, "capsule")
        radius, length = collider.capsule
        return UP * (length / 2 - radius), radius
    if collider.given("cylinder"):
        if len(collider.cylinder) != 2:
            raise ContentError("a cylinder is [radius, length]", collider, "cylinder")
        radius, length = collider.cylinder
        return Vec3(radius, radius, length / 2), 0.0
    if collider.given("hull"):
        if not len(collider.hull.faces):
            raise ContentError("a hull needs at least four points", collider, "hull")
        return collider.hull.half, 0.0
    if collider.given("mesh"):
        if mount.body:
            problem = "a mesh cannot move; give a `Body` its `hull`, or other shapes"
            raise ContentError(problem, collider, "mesh")
        if collider.trigger:
            problem = "a mesh has no inside, so it cannot be a trigger; use a box"
            raise ContentError(problem, collider, "trigger")
        return collider.mesh.half, 0.0
    return collider.box / 2, 0.0


def weigh_solids(
    body: Body, colliders: Sequence[Collider], points: Sequence[tuple[float, Vec3]] = ()
) -> None:
    """Suggest a body's mass, centre and inertia: those of its shapes, at one uniform density.

    `points` are further parts of its mass, each with its place.
    """
    solids = [each for each in colliders if not each.trigger] or [_CUBE]
    parts = []
    for collider in solids:
        volume, centroid, moments = solid_of(collider)
        place = collider.offset + collider.attitude.rotate(centroid)
        parts.append((volume, place, tensors.rotated(moments, collider.attitude)))
    total = math.fsum(volume for volume, _, _ in parts)
    added = math.fsum(mass for mass, _ in points)
    body.suggest(mass=DENSITY * total + added)
    center = sum((place * (each / total) for each, place, _ in parts), ZERO)
    pulls = ((place - center) * (mass / body.mass) for mass, place in points)
    body.suggest(center_of_mass=sum(pulls, center))
    terms = [(mass, tensors.outer(place - body.center_of_mass)) for mass, place in points]
    density = (body.mass - added) / total
    for volume, place, moments in parts:  # By the parallel axis theorem.
        away = tensors.outer(place - body.center_of_mass)
        terms += [(density * volume, moments), (density * volume, away)]
    inertia = tensors.inertia_of(tensors.weighted_sum(terms))
    products = ZERO if body.given("inertia") else inertia.products
    body.suggest(inertia=inertia.diagonal, inertia_products=products)
    check_inertia(Tensor(body.inertia, body.inertia_products), body)


def check_inertia(inertia: Tensor, part: Component) -> None:
    """Refuse a part's inertia tensor unless it is positive definite, as a real body's is."""
    if inertia.products != ZERO:
        moments = tensors.principal_axes(inertia)[1]
        if min(moments) <= 1e-14 * max(moments):
            problem = "these products are too large for its `inertia`: no body has such a tensor"
            raise ContentError(problem, part, "inertia_products")


@system(Phase.SETUP)
def place_collider(collider: Collider, body: Parent[Body] | None) -> None:
    """Locate a collider from its body's centre of mass, or in the world if it is static."""
    if body is None:
        collider.center, collider.next = collider.offset, NOBODY
    else:
        collider.center = collider.offset - body.center_of_mass


@system(Phase.SETUP)
def finish_body(body: Body, colliders: OnBody[Collider]) -> None:
    """Link a body's colliders into a list, start its bounds afresh from them, and wake it.

    The bounds are `extent`, `radius`, `reach` and `stance`. They are accumulators: any later
    set-up system may extend them, for a part that reaches further.
    """
    shapes = [(each, _bounds(each)) for each in colliders]
    body.stance = _stance([(each.offset, low, high) for each, (low, high) in shapes])
    body.first_collider, body.extent, body.radius, body.reach = NOBODY, ZERO, 0.0, 0.0
    for collider, (low, high) in reversed(shapes):
        collider.next, body.first_collider = body.first_collider, collider.entity
        body.enclose(collider.center + (high + low) / 2, (high - low) / 2)
    if not shapes:  # Its radius of gyration stands in, or its spin would not keep it awake.
        body.radius = body.reach = math.sqrt(max(body.inertia) / body.mass)
    body.wake()


def stance_of(colliders: Sequence[Collider]) -> Vec3:
    """Half the length and width of some static shapes, and how far they reach below the origin."""
    return _stance([(each.center, *_bounds(each)) for each in colliders])


def _stance(boxes: Sequence[tuple[Vec3, Vec3, Vec3]]) -> Vec3:
    corners = [center + each for center, low, high in boxes for each in (low, high)]
    return Vec3(
        max((abs(each.x) for each in corners), default=0.0),
        max((abs(each.y) for each in corners), default=0.0),
        max((-each.z for each in corners), default=0.0),
    )


def _bounds(collider: Collider) -> tuple[Vec3, Vec3]:
    """The lowest and highest corners of a shape's bounds, about its centre, in its body's axes."""
    half, turn = collider.half, collider.attitude
    if collider.is_mesh:
        lowest = collider.mesh.all.array["low"][:, 2].min(initial=half.z)
        return Vec3(-half.x, -half.y, lowest), half
    if collider.is_hull:
        points = [turn.rotate(each.point) for each in collider.hull.vertices]
        return Vec3(*map(min, *points)), Vec3(*map(max, *points))
    if collider.is_cylinder:
        ways = (turn.unrotate(axis(index)) for index in range(3))
        half = Vec3(*(radial(way).dot(way) * half.x + abs(way.z) * half.z for way in ways))
    else:
        half = aabb_half_extents(turn, half) + _ONES * collider.rounding
    return -half, half


def solid_of(collider: Collider) -> tuple[float, Vec3, Tensor]:
    """A shape's volume, its centroid, and the mean of r·rᵀ about that, in its own axes."""
    half, radius = collider.half, collider.rounding
    if collider.is_hull:
        hull = collider.hull
        return hull.volume, hull.centroid, Tensor(hull.moments, hull.products)
    if collider.is_cylinder:
        squares = half.times(half)
        return math.tau * squares.x * half.z, ZERO, Tensor(squares.times(Vec3(1 / 4, 1 / 4, 1 / 3)))
    if not radius:
        return 8 * half.x * half.y * half.z, ZERO, Tensor(half.times(half) / 3)
    # A cylinder and two half balls, each with its centroid 3r/8 beyond the cylinder's end.
    square, length = radius * radius, 2 * half.z + 4 / 3 * radius
    tube = 2 * half.z / length  # The cylinder's share of the volume.
    across = square * (tube / 4 + (1 - tube) / 5)
    along = tube * half.z * half.z / 3 + (1 - tube) * (
        half.z * (half.z + 0.75 * radius) + square / 5
    )
    return math.pi * square * length, ZERO, Tensor(Vec3(across, across, along))
