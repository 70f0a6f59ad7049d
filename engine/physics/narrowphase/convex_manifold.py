"""The manifold of any two convex shapes: choose a normal, and clip the two faces that meet."""

from __future__ import annotations

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.geometry.hull import Vertex
from jounce.engine.math import ZERO, Vec3, clamp
from jounce.engine.physics.collision_world import FAR
from jounce.engine.physics.narrowphase.manifold import (
    FACE_FIRST,
    GRAZE,
    LIP,
    Manifold,
    Motion,
    add_point,
    merit,
)
from jounce.engine.physics.queries import convex, gjk
from jounce.engine.physics.queries.convex import Convex
from jounce.engine.physics.terrain import Heightfield, Plane, normal_of

_BORDER = 1e-3  # m round a face, so that an edge that lies along its edge is kept whole.
_NEAREST = 0  # The feature of a shape's nearest point, where no corner of a face will do.
_FACING = 0.3  # A face that is turned further from the normal than this cosine clips nothing.


def on_plane(one: Convex, plane: Plane, manifold: Manifold) -> None:
    """Add the points of a hull or a cylinder that may meet a plane."""
    face, number = manifold.own_face, 0
    if one.shape.is_hull:
        face.clear()
        for each in convex.hull_of(one).vertices:
            face.append(Vertex(point=one.shape.world(each.point)))
    else:
        number = convex.find_face(one, -plane.normal, face)[1]
    for index in range(len(face)):
        gap = (face[index].point - plane.point).dot(plane.normal)
        add_point(manifold, face[index].point, plane.normal, gap, 256 * number + index)


def under_heightfield(one: Convex, field: Heightfield, manifold: Manifold) -> bool:
    """Whether a shape is buried to its middle, and has been given a point that lifts it out."""
    middle = convex.middle_of(one)
    sample = field.sample(middle.x, middle.y)
    if middle.z >= sample.z:
        return False
    normal = normal_of(sample)
    point = convex.support(one, -normal)
    add_point(
        manifold, point, normal, (point - Vec3(middle.x, middle.y, sample.z)).dot(normal), _NEAREST
    )
    return True


def between(one: Convex, other: Convex, middle: Vec3, motion: Motion, manifold: Manifold) -> None:
    """Add the contact points of two convex shapes. The first belongs on the side of `middle`."""
    travel, radius = motion.travel, one.shape.half.length() + one.shape.rounding
    x, y, z = one.shape.half
    lip = clamp(min(0.1 * radius, min(x, y, z) + one.shape.rounding), GRAZE / 2, LIP)
    distance, normal = convex.distance_to(other, middle)
    point, gap, share = middle - normal * distance, convex.gap_along(one, other, normal), 0.0
    is_known = False
    if other.shape.is_mesh and gap <= motion.margin:
        side = other.shape.attitude.rotate(other.triangle.normal)
        side = side if side.dot(normal) >= 0.0 else -side
        side_gap = convex.gap_along(one, other, side)
        if side_gap > -min(lip, GRAZE):
            normal, gap = side, side_gap
            # If the shape lies flat on the triangle, there is nothing to search for.
            apart, outward = convex.distance_to(one, point)
            is_flat = outward.dot(side) < 1e-7 - 1.0
            is_known = is_flat and gap < lip and apart < gap + gjk.TOUCHING
    if gap > motion.margin:
        return
    if not is_known:
        normal, gap, point, share = gjk.advance(one, other, travel, normal)
    closing = -travel.dot(normal)
    if gap > motion.margin or (share > 0.0 and gap >= closing):
        return
    other_point = point + travel * share - normal * (gap - closing * share)

    # A flat side may part them too, and stop less. Then the edge that they would hit is most
    # likely a seam, with more of that side's surface before it.
    best, side, side_gap = merit(gap, closing, lip) * (1 - 1e-9), ZERO, 0.0
    for turn in range(2 if other.shape.body else 1):
        owner = one if turn else other
        local = owner.shape.local(point if turn else other_point)
        beyond = owner.shape.local(convex.middle_of(other) if turn else middle)
        for index in range(convex.plane_count(owner)):
            trial, offset = convex.plane(owner, index)
            if offset - lip < trial.dot(local) and offset < trial.dot(beyond):
                trial = owner.shape.attitude.rotate(-trial if turn else trial)
                trial_gap = convex.gap_along(one, other, trial)
                bias = FACE_FIRST * (0.05 if turn else 0.1)
                score = merit(trial_gap + bias, -travel.dot(trial), lip)
                if score > best:
                    best, side, side_gap = score, trial, trial_gap

    first = len(manifold.points)
    for attempt in range(2 if side == ZERO else 0, 3):
        along, least = (normal, gap) if attempt == 2 else (side, side_gap)
        slide = travel.across(along) * (1.0 if attempt == 1 else share)
        deepest = _clip_faces(one, other, along, (least, motion.margin), slide, manifold)
        if attempt == 2 and deepest > gap + gjk.TOUCHING:
            add_point(manifold, point, normal, gap, _NEAREST)
        elif attempt == 1 and deepest == FAR and share > 0.0 and side_gap > -GRAZE:
            lowest = convex.support(one, -side) - side * one.shape.rounding
            add_point(manifold, lowest, side, side_gap, _NEAREST)
        if len(manifold.points) > first:
            # Shapes that have yet to meet cannot share a point. Let the smaller one have it.
            if other.shape.body and other.shape.half.length() + other.shape.rounding < radius:
                for index in range(first, len(manifold.points)):
                    manifold.points[index].point += slide
            break


def _clip_faces(
    one: Convex,
    other: Convex,
    normal: Vec3,
    gaps: tuple[float, float],
    slide: Vec3,
    manifold: Manifold,
) -> float:
    """Add the corners of the overlap of two shapes' faces, once the first has slid along them.

    The face that lies more squarely to the normal is the reference, and clips the other's edges.
    `gaps` has the least that there can be, and the most that matters. Returns the smallest found.
    """
    reference, incident, way = manifold.other_face, manifold.own_face, 1.0
    inward, own_number = convex.find_face(one, -normal, incident)
    outward, number = convex.find_face(other, normal, reference)
    for each in incident:
        each.point += slide
    if (
        _squareness(incident, -inward.dot(normal))
        > _squareness(reference, outward.dot(normal)) + 1e-4
    ):
        reference, incident, way, outward, inward = incident, reference, -1.0, inward, outward
    if _squareness(reference, outward.dot(normal) * way) < _FACING:
        return FAR
    if len(reference) == 2:  # A segment clips as a thin rectangle.
        aside = (reference[1].point - reference[0].point).cross(normal).unit() * 1e-6
        reference.append(Vertex(point=reference[1].point + aside))
        reference.append(Vertex(point=reference[0].point + aside))
    feature = ((own_number * 256 + number) * 2 + (2 if way > 0.0 else 3)) * 512
    count, deepest = len(incident), FAR
    edges = count if count > 2 else 1
    has_inside = count > 2 and abs(inward.dot(normal)) > _FACING
    for index in range(edges + (len(reference) if has_inside else 0)):
        if index < edges:
            start, clipper, facing, sense = incident[index].point, reference, outward, way
            span = incident[(index + 1) % count].point - start
        else:  # A corner of the reference face counts if it is within the incident one.
            start, clipper, facing, sense = reference[index - edges].point, incident, inward, -way
            span = ZERO
        low, high = _clip(clipper, normal, start, span, _BORDER if index < edges else -_BORDER)
        for end in range(0 if low > high else (2 if high < 1.0 or count == 2 else 1)):
            point = start + span * (high if end else low)
            gap = (point - clipper[0].point).dot(facing) / facing.dot(normal) * sense
            point += normal * (gap if sense < 0.0 else 0.0) - slide
            deepest = min(deepest, gap)
            if gap <= gaps[1]:
                add_point(manifold, point, normal, max(gap, gaps[0]), feature + 2 * index + end)
    return deepest


def _squareness(face: Buffer[Vertex], cosine: float) -> float:
    """How well a face would serve as the reference. A segment is worse, and a point is no use."""
    return cosine if len(face) > 2 else (cosine - 1e-3 if len(face) == 2 else -1.0)


def _clip(
    face: Buffer[Vertex], normal: Vec3, start: Vec3, span: Vec3, border: float
) -> tuple[float, float]:
    """The range of shares of a segment that lies within a polygon, as seen along a normal."""
    low, high, before = 0.0, 1.0, face[len(face) - 1].point
    winding = (face[0].point - before).cross(face[len(face) // 2].point - before)
    normal = normal if winding.dot(normal) >= 0.0 else -normal
    for each in face:
        outward = (each.point - before).cross(normal).unit()
        height, rate = (start - before).dot(outward) - border, span.dot(outward)
        if height > 0.0 and height + rate > 0.0:
            return 1.0, 0.0
        if height > 0.0:
            low = max(low, -height / rate)
        elif height + rate > 0.0:
            high = min(high, -height / rate)
        before = each.point
    return low, high
