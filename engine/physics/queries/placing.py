"""Finds the pose in which something stands on the ground."""

from __future__ import annotations

import math
from collections.abc import Collection

import numpy as np

from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.elementary import asin, atan2, cos, sin
from jounce.engine.math import UP, Quat, Vec3, turn
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.collision_world import FAR, CollisionWorld, Hit
from jounce.engine.physics.queries import rays
from jounce.engine.physics.terrain import NO_GROUND, normal_of

_SKY = 20_000.0  # m


def highest_surface(ground: CollisionWorld, x: float, y: float, colliders: list[Collider]) -> Hit:
    """The highest surface at a place. Where there is none, it is level at 0."""
    height, normal, entity = -_SKY, UP, 0
    for plane in ground.planes.values():
        up = plane.normal
        if up.z > 0 and (level := (plane.point.dot(up) - x * up.x - y * up.y) / up.z) > height:
            height, normal, entity = level, up, plane.entity
    place = Vec3(x, y, 0.0)
    for field in (ground.heightfields[each] for each in ground.tiles.find(place, place, UP * FAR)):
        if (sample := field.sample(x, y)).z > height:
            height, normal, entity = sample.z, normal_of(sample), field.entity
    hit = Hit(_SKY - height, Vec3(x, y, height), normal, entity)
    for collider in colliders:
        hit = rays.at_collider(ground, collider, Vec3(x, y, _SKY), -UP, hit)
    return hit if hit.entity else Hit(_SKY, Vec3(x, y, 0.0), UP, 0)


def colliders_near(
    ground: CollisionWorld, x: float, y: float, reach: float, body: Body | None
) -> list[Collider]:
    """The colliders that may be within reach of a place, less those that a body passes through."""
    ground.rebalance()
    place, half = Vec3(x, y, 0.0), Vec3(reach, reach, FAR)
    found = [ground.colliders[each] for each in reversed(ground.statics.find(place, place, half))]
    for other in _bodies_near(ground, x, y, math.sqrt(2) * reach):
        entity = other.first_collider if body is None or _meets(body, other) else NOBODY
        while entity:
            found.append(ground.colliders[entity])
            entity = found[-1].next
    return found


def _bodies_near(ground: CollisionWorld, x: float, y: float, reach: float) -> list[Body]:
    """The bodies whose bounding spheres are within reach of a place, seen from above."""
    table = ground.body_table()
    positions, radii = table.array["position"], table.array["radius"]
    (rows,) = (np.abs(positions[:, 0] - x) <= radii + reach).nonzero()
    rows = rows[np.hypot(*(positions[rows, :2] - (x, y)).T) <= radii[rows] + reach]
    return sorted((table.views[row] for row in rows.tolist()), key=lambda each: each.entity)


def _meets(body: Body, other: Body) -> bool:
    (category, mask), (others_category, others_mask) = map(Body.collision_filter, (body, other))
    is_apart = other.assembly() != body.assembly()
    return is_apart and bool(category & others_mask and others_category & mask)


def stand(
    ground: CollisionWorld,
    x: float,
    y: float,
    facing: Quat,
    stance: Vec3,
    body: Body | None,
    nested: Collection[int] = (),
    afloat: float | None = None,
) -> tuple[Vec3, Quat]:
    """The origin and the rotation of something that stands at (x, y), tilted with the slope.

    It does not stand on the bodies that are `nested` in it. Where it would be lower than a height
    at which it is `afloat`, or has nothing under it, it is level at that height.
    """
    near = [each for each in colliders_near(ground, x, y, 0.0, body) if each.body not in nested]
    middle = highest_surface(ground, x, y, near)
    height, normal = middle.point.z, middle.normal
    if middle.entity in ground.heightfields and stance.x and stance.y:
        height, normal = _mean_slope(ground, middle, facing, stance)
    if normal.z < 0.3:  # Too steep to stand on.
        normal = UP
    height += stance.z / normal.z
    if afloat is not None and (height < afloat or not middle.entity):
        return Vec3(x, y, afloat), facing
    return Vec3(x, y, height), tilted(facing, normal)


def tilted(facing: Quat, normal: Vec3) -> Quat:
    """A rotation on level ground, as it would be on a slope with this normal."""
    # Tilt the nose straight up or down, so that the heading seen from above is kept; then roll.
    cosine, sine = cos(heading := facing.heading()), sin(heading)
    ahead, aside = normal.x * cosine + normal.y * sine, normal.y * cosine - normal.x * sine
    roll, pitch = -asin(aside), atan2(ahead, normal.z)
    tilt = turn(Vec3(-sine * pitch, cosine * pitch, 0.0)) * turn(
        Vec3(cosine * roll, sine * roll, 0.0)
    )
    return tilt * facing


def _mean_slope(
    ground: CollisionWorld, middle: Hit, facing: Quat, stance: Vec3
) -> tuple[float, Vec3]:
    """The plane through a heightfield under four corners, unless its edge lies among them."""
    field, (x, y, _), heading = ground.heightfields[middle.entity], middle.point, facing.heading()
    cosine, sine, length, width = cos(heading), sin(heading), 0.7 * stance.x, 0.8 * stance.y
    a, b, c, d = (
        field.sample(x + ahead * cosine - aside * sine, y + ahead * sine + aside * cosine).z
        for ahead in (length, -length)
        for aside in (width, -width)
    )
    if NO_GROUND in (a, b, c, d):
        return middle.point.z, middle.normal
    climb, lean = (a + b - c - d) / (4 * length), (a - b + c - d) / (4 * width)
    slope = Vec3(climb * cosine - lean * sine, climb * sine + lean * cosine, 0.0)
    return (a + b + c + d) / 4, normal_of(slope)
