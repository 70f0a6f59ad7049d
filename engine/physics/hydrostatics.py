"""A body at rest in flat water: where its waterline is, and whether it rights itself."""

import math
from collections.abc import Iterator, Sequence

from jounce.engine.math import FORWARD, UPRIGHT, Quat, Vec3, turn
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.facets import Facet, area_of, facet_count, facet_of, wet_part

HEEL = 0.05  # rad, at which stability is measured.


def facets_of(colliders: Sequence[Collider], rotation: Quat = UPRIGHT) -> list[Facet]:
    """The triangles of a body's solid colliders, from its origin, at a rotation."""
    return [
        Facet(*(rotation.rotate(c.offset + c.attitude.rotate(p)) for p in facet_of(c, index)))
        for c in colliders
        for index in range(0 if c.trigger else facet_count(c))
    ]


def waterline(facets: Sequence[Facet], volume: float) -> float:
    """The height below which a surface holds a volume, found by bisection; at most its top."""
    heights = [point.z for facet in facets for point in facet] or [0.0]
    low, high = min(heights), max(heights)
    for _ in range(14):
        middle = (low + high) / 2
        held = math.fsum(each for each, _ in _columns(facets, middle))
        low, high = (middle, high) if held < volume else (low, middle)
    return (low + high) / 2


def metacentric_height(colliders: Sequence[Collider], volume: float, center: Vec3) -> float:
    """GM, in roll: the righting arm over the sine of a small heel. Below 0, the body capsizes."""
    left, right = (heeling_arm(colliders, volume, center, turn(FORWARD * a)) for a in (HEEL, -HEEL))
    return (left - right) / (2 * HEEL)


def heeling_arm(colliders: Sequence[Collider], volume: float, center: Vec3, pose: Quat) -> float:
    """How far the centre of mass is toward the world's Y from that of buoyancy, at a rotation."""
    facets = facets_of(colliders, pose)
    columns = [*_columns(facets, waterline(facets, volume))]
    held = max(math.fsum(each for each, _ in columns), 1e-12)
    return pose.rotate(center).y - math.fsum(v * y for v, y in columns) / held


def _columns(facets: Sequence[Facet], level: float) -> Iterator[tuple[float, float]]:
    """The signed volume of water over each third of each wet facet, and its y."""
    for facet in facets:
        for half in range(2):
            part, _ = wet_part(facet, Vec3(*(level - point.z for point in facet)), half)
            if area := -area_of(part).z:
                for point in (part.a + part.b, part.b + part.c, part.c + part.a):
                    yield area / 3 * (level - point.z / 2), point.y / 2
