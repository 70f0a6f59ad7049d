"""Finds the triangles of a mesh or a heightfield that a shape may touch within a step."""

from __future__ import annotations

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.geometry.primitives import aabb_half_extents
from jounce.engine.geometry.triangles import Triangle
from jounce.engine.math import Vec3, clamp
from jounce.engine.physics.collision_world import CollisionWorld, PosedShape
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.terrain import Heightfield

PIECE = 2**27  # A contact with triangle n has the feature (n + 1)·PIECE, and less than this more.


def find_triangles(ground: Ground, shape: PosedShape, other: PosedShape, margin: float) -> None:
    """Put in `ground.triangles` those of a mesh or a heightfield that are near a shape."""
    center, turn = other.local(shape.center), other.attitude.inverse() * shape.attitude
    half = aabb_half_extents(turn, shape.half) + Vec3(1.0, 1.0, 1.0) * (shape.rounding + margin)
    field = ground.heightfields.get(other.collider)
    if field is None:
        ground.colliders[other.collider].mesh.query(center - half, center + half, ground.triangles)
    else:
        _query(field, center - half - field.corner, center + half - field.corner, ground.triangles)


def _query(field: Heightfield, low: Vec3, high: Vec3, found: Buffer[int]) -> None:
    """Cell c, numbered as its first height is, has the triangles 2c and 2c + 1."""
    found.clear()
    grid, first, last = field.heights, low * field.per_cell, high * field.per_cell
    columns, heights = grid.columns, grid.values
    for row in range(_cell(first.y, grid.rows), _cell(last.y + 1.0, grid.rows)):
        for column in range(_cell(first.x, columns), _cell(last.x + 1.0, columns)):
            cell = row * columns + column
            diagonal = max(heights[cell], heights[cell + columns + 1])
            for half in range(2):
                if max(diagonal, heights[cell + (columns if half else 1)]) * field.gain >= low.z:
                    found.append(2 * cell + half)


def _cell(place: float, count: int) -> int:
    return int(clamp(place, 0.0, count - 1.0))


def load_triangle(ground: CollisionWorld, entity: int, number: int, triangle: Triangle) -> None:
    """Give a triangle the corners and the normal of one of a mesh or a heightfield."""
    field = ground.heightfields.get(entity)
    if field is None:
        each = ground.colliders[entity].mesh.all[number]
        triangle.a, triangle.b, triangle.c, triangle.normal = each.a, each.b, each.c, each.normal
    else:
        cell, columns = number // 2, field.heights.columns
        a, b = _vertex(field, cell), _vertex(field, cell + columns + 1)
        c = _vertex(field, cell + (columns if number & 1 else 1))
        upward = (b - a).cross(c - a).unit() * (1.0 if number & 1 else -1.0)
        triangle.a, triangle.b, triangle.c, triangle.normal = a, b, c, upward


def _vertex(field: Heightfield, index: int) -> Vec3:
    grid, size = field.heights, field.cell_size
    x, y = index % grid.columns * size, index // grid.columns * size
    return field.corner + Vec3(x, y, grid.values[index] * field.gain)
