"""Finds the pose in which something stands on the ground."""

from __future__ import annotations

import math

import numpy as np

from jounce.engine.math import UP, Quat, Vec3, turn
from jounce.engine.physics import rays
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.ground import Ground, Hit

_SKY = 20_000.0  # m


def top(ground: Ground, x: float, y: float, colliders: list[Collider]) -> Hit:
    """The highest surface at a place. Where there is none, it is level at 0."""
    start = Vec3(x, y, _SKY)
    hit = rays.at_terrain(ground, start, -UP, 2 * _SKY)
    for collider in colliders:
        hit = rays.at_collider(ground, collider, start, -UP, hit)
    return hit if hit.entity else Hit(_SKY, Vec3(x, y, 0.0), UP, 0)


def first_static(ground: Ground, start: Vec3, end: Vec3) -> Hit:
    """The first terrain or static collider between two points."""
    direction = (end - start).unit()
    hit = rays.at_terrain(ground, start, direction, (end - start).length())
    (west, east), (south, north) = sorted((start.x, end.x)), sorted((start.y, end.y))
    for entity in ground.footprints.statics_within((west, south), (east, north)):
        hit = rays.at_collider(ground, ground.colliders[entity], start, direction, hit)
    return hit


def colliders_near(
    ground: Ground, x: float, y: float, reach: float, body: Body | None
) -> list[Collider]:
    """Those that may be within reach of a place, and that the body does not pass through."""
    statics = ground.footprints.statics_within((x - reach, y - reach), (x + reach, y + reach))
    found = [ground.colliders[entity] for entity in statics]
    table = ground.bodies.array  # type: ignore[attr-defined]
    rows = np.flatnonzero(abs(table["position"][:, 0] - x) < table["radius"] + reach)
    rows = rows[abs(table["position"][rows, 1] - y) < table["radius"][rows] + reach]
    if body is not None and body.ignores:
        rows = rows[~np.isin(table["group"][rows], body.ignores) | table["kinematic"][rows]]
    for other in map(ground.bodies.__getitem__, table["entity"][rows].tolist()):
        entity = other.first_collider
        while entity and other is not body and (body is None or body.group not in other.ignores):
            found.append(ground.colliders[entity])
            entity = found[-1].next
    return found


def stand(
    ground: Ground, x: float, y: float, facing: Quat, stance: Vec3, body: Body | None
) -> tuple[Vec3, Quat]:
    """The origin and the rotation of something that stands at (x, y), tilted with the slope."""
    near = colliders_near(ground, x, y, math.hypot(stance.x, stance.y), body)
    middle = top(ground, x, y, near)
    height, normal = middle.point.z, middle.normal
    if middle.entity in ground.heightfields and stance.x and stance.y:
        height, normal = _mean_slope(ground, middle, facing, stance)
    if normal.z < 0.3:  # Too steep to stand on.
        normal = UP
    # Tilt the nose straight up or down, so that the heading seen from above is kept; then roll.
    heading = turn(UP * facing.heading())
    local = heading.unrotate(normal)
    pitch, roll = math.atan2(local.x, local.z), -math.asin(local.y)
    tilt = heading * turn(Vec3(0.0, pitch, 0.0)) * turn(Vec3(roll, 0.0, 0.0)) * heading.inverse()
    return Vec3(x, y, height + stance.z / normal.z), tilt * facing


def _mean_slope(ground: Ground, middle: Hit, facing: Quat, stance: Vec3) -> tuple[float, Vec3]:
    """The plane through the terrain under four corners, unless an edge lies among them."""
    heading = turn(UP * facing.heading())
    ahead, aside = heading.forward() * (0.7 * stance.x), heading.left() * (0.8 * stance.y)
    spots = [
        middle.point + each
        for each in (ahead + aside, -ahead - aside, ahead - aside, aside - ahead)
    ]
    hits = [top(ground, spot.x, spot.y, []) for spot in spots]
    if not all(hit.entity for hit in hits):
        return middle.point.z, middle.normal
    a, b, c, d = (hit.point for hit in hits)
    return (a.z + b.z + c.z + d.z) / 4, (c - d).cross(a - b).unit()
