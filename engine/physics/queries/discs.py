"""Where a thin disc, such as a wheel, presses into the ground.

The world is sliced by the disc's plane, and the contact is the point of that slice nearest to the
centre. So a disc meets a kerb with its front, and rolls round the edge.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from jounce.engine.geometry.hull import Hull
from jounce.engine.geometry.primitives import (
    EDGE_TOLERANCE,
    along_segment,
    axis,
    clip_to_box,
    clip_to_cylinder,
    closest_in_box,
    radial,
    sign,
)
from jounce.engine.math import UP, Vec3, clamp
from jounce.engine.physics.body import Body
from jounce.engine.physics.collision_world import (
    FAR,
    CollisionWorld,
    Hit,
    PosedShape,
    ShapeRange,
    miss,
)
from jounce.engine.physics.terrain import NO_GROUND, Heightfield, normal_of

_FLAT = 0.1  # A disc that leans within this sine of a face lies on it, rather than rolling.
# Where the slope changes by less than this under a disc, one facet will do: on a kink of angle θ a
# disc sits only radius·θ²/2 higher.
_SMOOTH = 0.02
_UPRIGHT = 0.99  # The cosine of a lean that is too slight for `_is_edge_of` to matter.
_COPLANAR = 1e-5  # m
_FLUSH = 0.02  # Of the radius. An edge that stands out less from a smooth surface is a seam of it.
_SPAN = 0.75  # Of the radius, to either side: the part of the tread that samples a heightfield.


class Disc(NamedTuple):
    """A disc with no thickness. Its axle is a unit vector."""

    center: Vec3
    axle: Vec3
    radius: float


def disc_contacts(ground: CollisionWorld, body: Body, disc: Disc, margin: float) -> tuple[Hit, Hit]:
    """The deepest contact of a disc that a body carries, within a margin; and perhaps a second.

    A contact's `distance` is the gap, which is negative when the disc is pressed in. There is a
    second only in a corner between two things that can move apart, since each must feel its own.
    """
    hit = miss(margin)
    for plane in ground.planes.values():
        hit = _deeper(hit, _on_plane(disc, plane.point, plane.normal, plane.entity))
    if len(ground.heightfields) > 0:
        for tile in ground.find_tiles(disc.center, disc.center, 1.5 * disc.radius):
            hit = _deeper(hit, _on_heightfield(disc, ground.heightfields[tile]))
    listed = ground.shapes_of(body)
    if listed.last_candidate > listed.first_candidate:
        return _on_candidates(ground, body, listed, disc, margin, hit)
    return hit, miss(margin)


def _is_corner(one: Hit, other: Hit) -> bool:
    """Whether two contacts are on either side of a hollow, rather than of a seam or a ridge."""
    apart = other.point - one.point
    return min(apart.dot(one.normal), -apart.dot(other.normal)) >= 1e-3


def _is_edge_of(edge: Hit, face: Hit) -> bool:
    """Whether a contact is only an edge in the plane of a face that a leaning disc presses on.

    An edge's gap is measured in the disc's plane, and not along the normal, so it seems deeper.
    """
    if face.distance >= 0.0 or edge.normal.dot(face.normal) > _UPRIGHT:
        return False
    return abs((edge.point - face.point).dot(face.normal)) < _COPLANAR


def _deeper(one: Hit, other: Hit) -> Hit:
    """The deeper of two contacts. In a corner both push, so there the normal lies between."""
    if other.distance < one.distance:
        one, other = other, one
    if _is_edge_of(one, other):
        return other
    if other.distance >= 0.0 or not _is_corner(one, other):
        return one
    normal = (one.normal * -one.distance + other.normal * -other.distance).unit()
    return Hit(one.distance, one.point, normal, one.entity)


def _on_plane(disc: Disc, point: Vec3, normal: Vec3, entity: int) -> Hit:
    upward = normal.across(disc.axle)
    lean = upward.length()
    if lean < _FLAT:
        return miss(FAR)
    height = (disc.center - point).dot(normal)
    return Hit(
        height - disc.radius * lean, disc.center - upward * (height / (lean * lean)), normal, entity
    )


def _on_heightfield(disc: Disc, field: Heightfield) -> Hit:
    """The contact with a heightfield, whose slice is a line through samples along the tread."""
    ahead = disc.axle.cross(UP)
    lean = ahead.length()
    if lean < _FLAT:
        return miss(FAR)
    ahead /= lean
    upward = ahead.cross(disc.axle)
    foot = disc.center - upward * disc.radius
    middle = field.sample(foot.x, foot.y)
    if middle.z == NO_GROUND:
        return _on_border(disc, field, foot, ahead)
    facet = normal_of(middle)
    if field.sharpest * (1.0 + disc.radius * field.per_cell) < _SMOOTH:
        return _on_plane(disc, Vec3(foot.x, foot.y, middle.z), facet, field.entity)
    gain = facet.z / max(facet.dot(upward), _FLAT)  # From world heights to heights in the slice.
    half_count = int(clamp(2.0 * disc.radius * field.per_cell, 1.0, 6.0))
    spacing = _SPAN * disc.radius / half_count
    best, nearest, last = FAR, UP, UP
    for index in range(-half_count, half_count + 1):
        along = index * spacing
        height = middle.z
        if index != 0:
            height = field.sample(foot.x + ahead.x * along, foot.y + ahead.y * along).z
            if height == NO_GROUND:  # The next heightfield most likely goes on as this one ends.
                height = middle.z + (middle.x * ahead.x + middle.y * ahead.y) * along
        here = Vec3(along, 0.0, (height - foot.z) * gain - disc.radius)
        if index > -half_count:
            span = here - last
            share = -last.dot(span) / span.dot(span)  # The two outer segments run on without end.
            share = max(share, 0.0) if index > 1 - half_count else share
            point = last + span * (min(share, 1.0) if index < half_count else share)
            if point.dot(point) < best:
                best, nearest = point.dot(point), point
        last = here
    distance = math.sqrt(best) * sign(foot.z + disc.radius / gain - middle.z)
    if distance < 0.01 * disc.radius:  # Buried to the centre, the slice gives no direction.
        return _on_plane(disc, Vec3(foot.x, foot.y, middle.z), facet, field.entity)
    outward = (ahead * nearest.x + upward * nearest.z) / -distance
    normal = disc.axle.cross(outward).cross(disc.axle.across(facet)).unit()
    gap = (distance - disc.radius) * normal.dot(outward)
    return Hit(gap, disc.center - outward * distance, normal, field.entity)


def _on_border(disc: Disc, field: Heightfield, foot: Vec3, ahead: Vec3) -> Hit:
    """A disc whose foot is beyond a heightfield may yet rest on its edge."""
    low, high = field.clip(-disc.radius, disc.radius, foot, ahead)
    if low > high:
        return miss(FAR)
    along = clamp(0.0, low, high)
    edge, upward = foot + ahead * along, ahead.cross(disc.axle)
    rise = (field.sample(edge.x, edge.y).z - foot.z) / upward.z
    if not -disc.radius < rise < disc.radius:  # It has no side.
        return miss(FAR)
    point = edge + upward * rise
    found = _contact_at(disc, point, (disc.center - point).unit())
    return Hit(found.distance, point, found.normal, field.entity)


def _on_candidates(
    ground: CollisionWorld, body: Body, listed: ShapeRange, disc: Disc, margin: float, hit: Hit
) -> tuple[Hit, Hit]:
    reach, second = disc.radius + margin, miss(margin)
    for index in range(listed.first_candidate, listed.last_candidate):
        shape = ground.shapes[index]
        center = shape.local(disc.center)
        away = center - closest_in_box(center, shape.half)
        if shape.trigger or away.dot(away) > (reach + shape.rounding) ** 2:
            continue
        if shape.body in ground.bodies and ground.bodies[shape.body].assembly() == body.assembly():
            continue  # A wheel does not roll on its own vehicle.
        local = Disc(center, shape.attitude.unrotate(disc.axle), disc.radius)
        if shape.is_mesh:
            found = _on_mesh(ground, shape, local, reach)
        elif shape.is_hull:
            found = _on_hull(local, ground.colliders[shape.collider].hull, reach)
        elif shape.is_cylinder:
            found = _on_cylinder(local, shape.half)
        elif shape.rounding > 0.0:
            found = _on_ball(local, center - away, shape.rounding)
        else:
            found = _on_box(local, shape.half)
        normal = shape.attitude.rotate(found.normal)
        found = Hit(found.distance, shape.world(found.point), normal, shape.collider)
        if shape.body == ground.body_of(hit.entity):
            hit = _deeper(hit, found)
        elif found.distance < hit.distance:
            hit, second = found, hit
        elif found.distance < second.distance:
            second = found
    return hit, second if _is_corner(hit, second) else miss(margin)


def _contact_at(disc: Disc, point: Vec3, normal: Vec3) -> Hit:
    """The contact with a point of the slice."""
    outward = disc.center - point
    return Hit((outward.length() - disc.radius) * outward.unit().dot(normal), point, normal, 0)


def _on_box(disc: Disc, half: Vec3) -> Hit:
    hit = miss(FAR)
    for index in range(3):
        normal = axis(index) * sign(disc.center.dot(axis(index)))
        height = disc.center.dot(normal) - half.dot(axis(index))
        upward = normal.across(disc.axle)
        if height <= 0.0 or upward.length() < _FLAT:
            continue
        # This face's slice is a line, cut short by the other faces.
        foot = disc.center - upward * (height / upward.dot(upward))
        along = disc.axle.cross(normal)
        bounds = half + axis(index) + Vec3(EDGE_TOLERANCE, EDGE_TOLERANCE, EDGE_TOLERANCE)
        low, high = clip_to_box(-FAR, FAR, foot, along, bounds)
        hit = _on_side(disc, foot, along, low, high, normal, hit)
    return hit


def _on_side(
    disc: Disc, foot: Vec3, along: Vec3, low: float, high: float, normal: Vec3, hit: Hit
) -> Hit:
    """The contact with a face's slice, foot + t·along for t in [low, high], or a deeper `hit`."""
    if low > high:
        return hit
    point = foot + along * clamp(0.0, low, high)
    found = _contact_at(disc, point, normal if low <= 0.0 <= high else (disc.center - point).unit())
    if found.distance < hit.distance:
        hit, found = found, hit
    return found if _is_edge_of(hit, found) else hit


def _on_hull(disc: Disc, hull: Hull, reach: float) -> Hit:
    hit = miss(FAR)
    for face in hull.faces:
        height, upward = disc.center.dot(face.normal) - face.offset, face.normal.across(disc.axle)
        if upward.length() >= _FLAT and 0.0 < height < reach * upward.length():
            foot = disc.center - upward * (height / upward.dot(upward))
            along = disc.axle.cross(face.normal)
            low, high = hull.clip(-FAR, FAR, foot, along)
            hit = _on_side(disc, foot, along, low, high, face.normal, hit)
    return hit


def _on_cylinder(disc: Disc, half: Vec3) -> Hit:
    """The contact with a cylinder, whose slice is an ellipse that its two ends cut short.

    Across Z, let the disc's centre be at U along the axle and V beside it. By Lagrange's method,
    the ellipse's nearest point is at u = U / (1 + λ·axle.z²) and v = V / (1 + λ), for the λ that
    makes u² + v² = r². Newton's method finds that from below.
    """
    toward, tilt = radial(disc.axle), disc.axle.z
    beside, point = UP.cross(toward), disc.center
    big_u, big_v, weight = point.dot(toward), point.dot(beside), 0.0
    if big_u * big_u + big_v * big_v > half.x * half.x:
        u, v = big_u, big_v
        for _ in range(8):
            square = u * u + v * v
            slope = (u * tilt) ** 2 / (1.0 + weight * tilt * tilt) + v * v / (1.0 + weight)
            weight += (math.sqrt(square) / half.x - 1.0) * square / max(slope, 1e-30)
            u, v = big_u / (1.0 + weight * tilt * tilt), big_v / (1.0 + weight)
        normal = (toward * u + beside * v) / half.x
        point -= normal.across(disc.axle) * (weight * half.x)
        if abs(point.z) <= half.z:
            is_met = normal.length() < 1.001 and normal.across(disc.axle).length() >= _FLAT
            return _contact_at(disc, point, normal.unit()) if is_met else miss(FAR)
    normal = UP * sign(point.z)
    height, upward = disc.center.dot(normal) - half.z, normal.across(disc.axle)
    if upward.length() < _FLAT or (height <= 0.0 and weight == 0.0):
        return miss(FAR)
    foot, along = disc.center - upward * (height / upward.dot(upward)), disc.axle.cross(normal)
    low, high = clip_to_cylinder(-FAR, FAR, foot, along, half)
    return _on_side(disc, foot, along, low, high, normal, miss(FAR))


def _on_ball(disc: Disc, center: Vec3, radius: float) -> Hit:
    aside = (center - disc.center).dot(disc.axle)
    middle = center - disc.axle * aside
    sliced = math.sqrt(max(radius * radius - aside * aside, 0.0))
    if sliced < _FLAT * radius or (disc.center - middle).length() <= sliced:
        return miss(FAR)
    point = middle + (disc.center - middle).unit() * sliced
    return _contact_at(disc, point, (point - center).unit())


def _on_mesh(ground: CollisionWorld, shape: PosedShape, disc: Disc, reach: float) -> Hit:
    mesh, hit, half = ground.colliders[shape.collider].mesh, miss(FAR), Vec3(reach, reach, reach)
    mesh.query(disc.center - half, disc.center + half, ground.triangles)
    smooth, flush = miss(FAR), _FLUSH * disc.radius
    for index in ground.triangles:
        each = mesh.all[index]
        a, b, c = each.a, each.b, each.c
        side_a = (a - disc.center).dot(disc.axle)
        side_b, side_c = (b - disc.center).dot(disc.axle), (c - disc.center).dot(disc.axle)
        # A triangle whose edge lies in the disc's plane is sliced just inside that edge.
        least, most = min(side_a, side_b, side_c), max(side_a, side_b, side_c)
        way = 1.0 if least > -EDGE_TOLERANCE else (-1.0 if most < EDGE_TOLERANCE else 0.0)
        inset = way * EDGE_TOLERANCE
        side_a, side_b, side_c = side_a - inset, side_b - inset, side_c - inset
        # Turn the corners until `a` is alone on its side of the disc's plane.
        for _ in range(3):
            if (side_a > 0.0) != (side_b > 0.0) and (side_a > 0.0) != (side_c > 0.0):
                start = a + (b - a) * (side_a / (side_a - side_b))
                span = a + (c - a) * (side_a / (side_a - side_c)) - start
                share = along_segment(disc.center, start, span)
                point = start + span * share
                normal = each.normal * sign((disc.center - a).dot(each.normal))
                if normal.across(disc.axle).length() >= _FLAT:
                    if index < len(mesh.normals) and normal.dot(mesh.normals[index].a) > 0.0:
                        face, foot = smooth, point
                        for _ in range(2):  # The normal moves the contact, and that the normal.
                            point, up = mesh.smooth_at(index, foot)
                            face = _on_plane(disc, point, up, 0)
                            foot = start + span * along_segment(face.point, start, span)
                        if (face.point - point).length() < flush:
                            smooth = face if face.distance < smooth.distance else smooth
                            break
                        share = 0.0
                    normal = normal if 0.0 < share < 1.0 else (disc.center - point).unit()
                    hit = _deeper(hit, _contact_at(disc, point, normal))
            a, b, c = b, c, a
            side_a, side_b, side_c = side_b, side_c, side_a
    if smooth.distance == FAR:
        return hit
    return _deeper(smooth, hit) if (hit.point - smooth.point).dot(smooth.normal) > flush else smooth
