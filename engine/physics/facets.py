"""A collider's surface as triangles, and the part of a triangle that is under water."""

import math
from typing import NamedTuple

from jounce.engine.elementary import cos, sin
from jounce.engine.geometry.primitives import axis
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.collider import Collider

# A round shape is a polygon, swept along a profile. Both are widened to keep the true volume.
SIDES = 16
_WIDER = math.sqrt(math.tau / SIDES / sin(math.tau / SIDES))
RING = tuple(
    (_WIDER * cos(math.tau * n / SIDES), _WIDER * sin(math.tau * n / SIDES)) for n in range(SIDES)
)
# The (radius, height) of a unit ball's rings, from its equator to its pole.
DOME = (
    (1.0, 0.0),
    (0.9383, 0.4067),
    (0.7005, 0.7314),
    (0.4178, 0.9135),
    (0.1784, 0.9848),
    (0.0, 1.0),
)


class Facet(NamedTuple):
    """A triangle, anticlockwise from outside."""

    a: Vec3
    b: Vec3
    c: Vec3


def area_of(facet: Facet) -> Vec3:
    """A triangle's area times its outward normal."""
    return (facet.b - facet.a).cross(facet.c - facet.a) * 0.5


def facet_count(collider: Collider) -> int:
    """The number of a collider's triangles. Some of a round one's have no area."""
    if collider.is_hull:
        return len(collider.hull.loops) - 2 * len(collider.hull.faces)
    if collider.is_cylinder:
        return 2 * SIDES * 3
    return 2 * SIDES * (2 * len(DOME) - 1) if collider.rounding > 0.0 else 12


def facet_of(collider: Collider, index: int) -> Facet:
    """One of a collider's triangles, in its own axes."""
    if collider.is_hull:
        # Each face is a fan, and so face k starts at the triangle `first` − 2k.
        hull, low, high = collider.hull, 0, len(collider.hull.faces)
        while high - low > 1:
            middle = (low + high) // 2
            if hull.faces[middle].first - 2 * middle <= index:
                low = middle
            else:
                high = middle
        first, second = hull.faces[low].first, index + 2 * low + 1
        return Facet(hull.corner(first), hull.corner(second), hull.corner(second + 1))
    if collider.is_cylinder or collider.rounding > 0.0:
        ring, side = index // (2 * SIDES), index // 2 % SIDES
        a, c = _round_point(collider, ring, side), _round_point(collider, ring + 1, side + 1)
        if index % 2 == 0:
            return Facet(a, _round_point(collider, ring, side + 1), c)
        return Facet(a, c, _round_point(collider, ring + 1, side))
    face, sign = index // 4, 1.0 if index % 4 < 2 else -1.0
    half, way = collider.half, 1.0 if index % 2 == 0 else -1.0
    center, u = axis(face).times(half) * sign, axis((face + 1) % 3).times(half) * (sign * way)
    v = axis((face + 2) % 3).times(half) * way
    return Facet(center - u - v, center + u - v, center + u + v)


def _round_point(collider: Collider, ring: int, side: int) -> Vec3:
    """A vertex of a cylinder, a capsule or a sphere. The rings count up from the bottom."""
    if collider.is_cylinder:
        radius = collider.half.x if 0 < ring < 3 else 0.0
        height = collider.half.z if ring > 1 else -collider.half.z
    else:
        is_upper = ring >= len(DOME)
        across, up = DOME[ring - len(DOME) if is_upper else len(DOME) - 1 - ring]
        radius = collider.rounding * across
        height = (collider.half.z + collider.rounding * up) * (1.0 if is_upper else -1.0)
    x, y = RING[side % SIDES]
    return Vec3(x * radius, y * radius, height)


def tile_of(facet: Facet, cuts: int, index: int) -> Facet:
    """One of the cuts² equal triangles into which a triangle is divided."""
    u, v = (facet.b - facet.a) / float(cuts), (facet.c - facet.a) / float(cuts)
    along, across = index // cuts, index % cuts
    if along + across < cuts:
        corner = facet.a + u * float(along) + v * float(across)
        return Facet(corner, corner + u, corner + v)
    corner = facet.a + u * float(cuts - along) + v * float(cuts - across)
    return Facet(corner, corner - u, corner - v)


def wet_part(facet: Facet, depths: Vec3, index: int) -> tuple[Facet, Vec3]:
    """One of the two triangles that make up the part at a depth above 0, with its corners' depths.

    The second has no area unless just two corners are wet. With none, neither has.
    """
    (a, b, c), (p, q, r) = facet, depths
    if min(p, q, r) > 0.0 and index == 0:
        return facet, depths
    if min(p, q, r) > 0.0 or max(p, q, r) <= 0.0:
        return Facet(a, a, a), depths
    while not p > 0.0 >= r:  # Until the first corner is wet, and the last one dry.
        a, b, c, p, q, r = b, c, a, q, r, p
    last = a + (c - a) * (p / (p - r))
    if q <= 0.0:
        return Facet(a, a + (b - a) * (p / (p - q)), last if index == 0 else a), Vec3(p, 0.0, 0.0)
    if index == 0:
        return Facet(a, b, last), Vec3(p, q, 0.0)
    return Facet(b, b + (c - b) * (q / (q - r)), last), Vec3(q, 0.0, 0.0)


def volume_of(collider: Collider) -> float:
    """A collider's volume."""
    half, radius = collider.half, collider.rounding
    if collider.is_hull:
        return collider.hull.volume
    if collider.is_cylinder:
        return math.tau * half.x * half.x * half.z
    return 8.0 * half.x * half.y * half.z + math.tau * radius * radius * (half.z + radius / 1.5)


def contains(collider: Collider, point: Vec3) -> bool:
    """Whether a collider holds a point, given in its body's axes from the centre of mass."""
    own = collider.attitude.unrotate(point - collider.center)
    x, y, z = abs(own) - collider.half
    if Vec3(max(x, 0.0), max(y, 0.0), max(z, 0.0)).length() > collider.rounding:
        return False
    if collider.is_cylinder:
        return own.across(UP).length() <= collider.half.x
    for index in range(len(collider.hull.faces) if collider.is_hull else 0):
        if collider.hull.faces[index].normal.dot(own) > collider.hull.faces[index].offset:
            return False
    return True
