"""Keeps a thin shape, such as a coin, on its own side of a mesh.

Triangles have two sides, and a shape is pushed to that on which its middle is. So the middle must
never cross the surface, as it could while the shape spins about its lowest point.
"""

from __future__ import annotations

from typing import NamedTuple

from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.collision_world import FAR
from jounce.engine.physics.narrowphase.manifold import GRAZE, Manifold, add_point
from jounce.engine.physics.narrowphase.triangles import PIECE, load_triangle
from jounce.engine.physics.queries import convex
from jounce.engine.physics.queries.convex import Convex

_THIN = 2.0 * GRAZE  # m. A middle no deeper in its shape is within the tolerances of contact.
_SAME_SURFACE = 0.5  # The cosine within which two triangles' normals are of one surface.
_CORE = 0.8  # The radius of the ball that guards a shape's middle, over the largest that fits.


class Side(NamedTuple):
    """The side of a mesh on which a thin shape is. Its normal is zero for any other shape."""

    normal: Vec3  # Of the triangle nearest to its middle.
    way: float  # 1 if the middle is in front of that, and −1 if behind.


def find_side(one: Convex, mesh: Convex, travel: Vec3) -> Side:
    """The side of `ground.triangles` on which a shape is, if it is thinner than it travels."""
    ground, middle, side, least = one.ground, convex.middle_of(one), Side(ZERO, 0.0), FAR
    inner = _inner_radius(one)
    if inner < min(max(travel.length(), _THIN), one.shape.half.length() / 3):
        for number in ground.triangles:
            load_triangle(ground, mesh.shape.collider, number, mesh.triangle)
            distance, outward = convex.distance_to(mesh, middle)
            if distance < least:
                normal = mesh.shape.attitude.rotate(mesh.triangle.normal)
                side, least = Side(normal, 1.0 if normal.dot(outward) >= 0.0 else -1.0), distance
    return side


def viewpoint(one: Convex, piece: Convex, side: Side) -> Vec3:
    """A point on the side of a piece to which a shape belongs: its middle, or else above that.

    Beside a ridge, a thin shape's middle is under the plane of the triangle beyond it.
    """
    middle, normal = convex.middle_of(one), piece.shape.attitude.rotate(piece.triangle.normal)
    if normal.dot(side.normal) <= _SAME_SURFACE or _inner_radius(one) > _THIN:
        return middle
    height = (middle - piece.shape.world(piece.triangle.a)).dot(normal) * side.way
    return middle + normal * (side.way * max(one.shape.half.length() / 2 - height, 0.0))


def guard_middle(
    one: Convex, mesh: Convex, side: Side, travel: Vec3, slop: float, manifold: Manifold
) -> None:
    """Add a contact point at a thin shape's middle, with each triangle that this may cross."""
    ground, middle, core = one.ground, convex.middle_of(one), _CORE * _inner_radius(one)
    for number in ground.triangles:
        load_triangle(ground, mesh.shape.collider, number, mesh.triangle)
        normal = mesh.shape.attitude.rotate(mesh.triangle.normal)
        height = (middle - mesh.shape.world(mesh.triangle.a)).dot(normal)
        if height * side.way < 0.0 and normal.dot(side.normal) > _SAME_SURFACE:
            continue
        normal, height = (normal, height) if height >= 0.0 else (-normal, -height)
        share = height / max(-travel.dot(normal), height, 1e-12)
        foot = middle + travel.across(normal) * share - normal * height
        if convex.distance_to(mesh, foot)[0] < core + min(
            travel.length(), one.shape.half.length() / 4
        ):
            gap = height - core if height > core else height - core - slop
            add_point(manifold, middle, normal, gap, (number + 1) * PIECE + 1)


def _inner_radius(one: Convex) -> float:
    return one.shape.rounding - convex.distance_to(one, convex.middle_of(one))[0]
