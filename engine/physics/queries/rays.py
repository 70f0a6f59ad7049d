"""Ray casts: where a segment first meets the terrain or a collider."""

from __future__ import annotations

import math
from collections.abc import Iterable

from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.elementary import hypot
from jounce.engine.geometry.primitives import (
    EDGE_TOLERANCE,
    clip_to_box,
    clip_to_cylinder,
    closest_in_box,
    over_triangle,
)
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.collision_world import FAR, CollisionWorld, Hit, miss
from jounce.engine.physics.queries.distance import signed_distance
from jounce.engine.physics.terrain import Heightfield, normal_of

_GRAZING = 0.05  # A ray within this sine of a smooth surface stops at its facet.


def cast(ground: CollisionWorld, body: Body, start: Vec3, direction: Vec3, length: float) -> Hit:
    """The first hit along a unit direction, the body and those jointed to it aside.

    Other bodies are met only within `body.reach`.
    """
    hit = at_terrain(ground, start, direction, length)
    ground.find_statics(start, start + direction * hit.distance, ZERO)
    for static in ground.found:
        hit = at_collider(ground, ground.colliders[static], start, direction, hit)
    for neighbor in ground.neighbors(body):
        other = ground.bodies[neighbor]
        entity = NOBODY if other.assembly() == body.assembly() else other.first_collider
        while entity != NOBODY:
            collider = ground.colliders[entity]
            hit = at_collider(ground, collider, start, direction, hit)
            entity = collider.next
    return hit


def first_of(
    ground: CollisionWorld,
    colliders: Iterable[Collider],
    start: Vec3,
    direction: Vec3,
    length: float,
) -> Hit:
    """The first hit on the terrain or some colliders. It is for Python, with no body at hand."""
    hit = at_terrain(ground, start, direction, length)
    for collider in colliders:
        hit = at_collider(ground, collider, start, direction, hit)
    return hit


def at_terrain(ground: CollisionWorld, start: Vec3, direction: Vec3, length: float) -> Hit:
    """The first hit on a plane or a heightfield. From underneath, that is at once."""
    hit = miss(length)
    for plane in ground.planes.values():
        height, closing = (start - plane.point).dot(plane.normal), -direction.dot(plane.normal)
        if height <= 0.0 or height <= closing * hit.distance:
            distance = height / closing if height > 0.0 else 0.0
            hit = Hit(distance, start + direction * distance, plane.normal, plane.entity)
    for tile in ground.find_tiles(start, start + direction * hit.distance, 0.0):
        field = ground.heightfields[tile]
        distance = distance_to_heightfield(field, start, direction, hit.distance)
        if distance <= hit.distance:
            point = start + direction * distance
            hit = Hit(distance, point, normal_of(field.sample(point.x, point.y)), field.entity)
    return hit


def distance_to_heightfield(
    field: Heightfield, start: Vec3, direction: Vec3, length: float
) -> float:
    """The distance to a heightfield. The gap is linear between triangles' edges, so try those."""
    at, rate = (start - field.corner) * field.per_cell, direction * field.per_cell
    now, end = field.clip(0.0, length, start, direction)
    closing = field.steepest * hypot(direction.x, direction.y) - direction.z
    before, last_gap = now, 0.0
    while now <= end:
        point = start + direction * now
        gap = point.z - field.sample(point.x, point.y).z
        if gap <= 1e-9:
            return before + (now - before) * last_gap / max(last_gap - gap, 1e-12)
        if now == end or closing <= 0.0 or (point.z > field.top and direction.z >= 0.0):
            break
        u, v = at.x + rate.x * now, at.y + rate.y * now
        edge = min(
            _time_to_integer(u, rate.x),
            _time_to_integer(v, rate.y),
            _time_to_integer(u - v, rate.x - rate.y),
        )
        before, last_gap, now = now, gap, min(now + max(edge, gap / closing), end)
    return FAR


def _time_to_integer(value: float, rate: float) -> float:
    """How long a value that changes at a rate takes to reach the next whole number."""
    ahead = value if rate > 0.0 else -value
    return (math.floor(ahead + 1e-7) + 1.0 - ahead) / max(abs(rate), 1e-20)


def at_collider(
    ground: CollisionWorld, collider: Collider, start: Vec3, direction: Vec3, hit: Hit
) -> Hit:
    """The hit on a collider if that is closer than `hit`, and else `hit`."""
    center, attitude = ground.pose(collider)
    origin, heading = attitude.unrotate(start - center), attitude.unrotate(direction)
    bounds = collider.half + Vec3(1.0, 1.0, 1.0) * (collider.rounding + EDGE_TOLERANCE)
    enter, leave = clip_to_box(0.0, hit.distance, origin, heading, bounds)
    if collider.is_cylinder:
        enter, leave = clip_to_cylinder(enter, leave, origin, heading, collider.half)
    elif collider.is_hull and enter <= leave:
        enter, leave = collider.hull.clip(enter, leave, origin, heading)
    if enter > leave or collider.trigger:
        return hit
    if collider.body != NOBODY and ground.bodies[collider.body].carried:
        return hit
    if collider.is_mesh:
        enter, normal = _at_mesh(ground, collider, origin, heading, enter, leave)
    else:
        if collider.rounding > 0.0:
            enter = _at_capsule(origin, heading, collider.half.z, collider.rounding)
        normal = signed_distance(ground, collider, origin + heading * min(enter, leave))[1]
    if enter > hit.distance:
        return hit
    return Hit(enter, start + direction * enter, attitude.rotate(normal), collider.entity)


def _at_capsule(origin: Vec3, heading: Vec3, half_length: float, radius: float) -> float:
    """The distance to an upright capsule about the origin; `FAR` for a miss."""
    if (origin - closest_in_box(origin, UP * half_length)).length() <= radius:
        return 0.0
    side = _at_ball(origin.across(UP), heading.across(UP), radius)
    if abs(origin.z + heading.z * side) > half_length:
        side = FAR
    top, bottom = origin - UP * half_length, origin + UP * half_length
    return min(side, _at_ball(top, heading, radius), _at_ball(bottom, heading, radius))


def _at_ball(origin: Vec3, heading: Vec3, radius: float) -> float:
    """The smaller root of |origin + t·heading| = radius, if it lies ahead."""
    a, b, c = heading.dot(heading), origin.dot(heading), origin.dot(origin) - radius * radius
    if b >= 0.0 or c < 0.0 or b * b < a * c:
        return FAR
    return c / (math.sqrt(b * b - a * c) - b)


def _at_mesh(
    ground: CollisionWorld,
    collider: Collider,
    origin: Vec3,
    heading: Vec3,
    enter: float,
    leave: float,
) -> tuple[float, Vec3]:
    """The distance to the first triangle between `enter` and `leave`, and its normal."""
    mesh, best, normal, nearest = collider.mesh, FAR, UP, -1
    stride = 2.0 / (mesh.grid.per_metre * max(hypot(heading.x, heading.y), 1e-9))
    while enter <= leave and best > enter:  # A few cells at a time, nearest first.
        span = min(stride, leave - enter) / 2
        middle, half = (
            origin + heading * (enter + span),
            abs(heading) * span + Vec3(1e-6, 1e-6, 1e-6),
        )
        mesh.query(middle - half, middle + half, ground.triangles)
        for index in ground.triangles:
            each = mesh.all[index]
            closing = -heading.dot(each.normal)
            if abs(closing) > 1e-12:
                distance = (origin - each.a).dot(each.normal) / closing
                point = origin + heading * distance
                if 0.0 <= distance < best and over_triangle(
                    point, each.a, each.b, each.c, each.normal
                ):
                    best, normal = distance, each.normal if closing > 0.0 else -each.normal
                    nearest = index
        enter += stride
    if 0 <= nearest < len(mesh.normals):
        point, up = mesh.smooth_at(nearest, origin + heading * best)
        normal = up if up.dot(normal) > 0.0 else -up
        if heading.dot(normal) < -_GRAZING:
            best = max((point - origin).dot(normal) / heading.dot(normal), 0.0)
    return best, normal
