"""Static triangle meshes."""

from __future__ import annotations

from typing import Any

import numpy as np

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.errors import ContentError
from jounce.engine.geometry import spatial_grid
from jounce.engine.geometry.spatial_grid import SpatialGrid
from jounce.engine.math import Vec3

_LIFT = 1e-6  # m, so that a smooth surface lies on top of terrain that is level with it.


class Triangle(Record):
    """A triangle's corners, its unit normal, and its axis-aligned bounds."""

    a: Vec3
    b: Vec3
    c: Vec3
    normal: Vec3
    low: Vec3
    high: Vec3


class CornerNormals(Record):
    """The unit normals, at a triangle's corners, of the smooth surface that it stands for."""

    a: Vec3
    b: Vec3
    c: Vec3


class Triangles(Value):
    """A soup of two-sided triangles, with a grid to find them by."""

    all: Buffer[Triangle]
    grid: SpatialGrid
    half: Vec3  # Of a box round the origin that holds them all.
    normals: Buffer[CornerNormals]  # For the first triangles, which are the smooth ones.

    def query(self, low: Vec3, high: Vec3, found: Buffer[int]) -> None:
        """Put in `found` each triangle whose bounds overlap these, once."""
        found.clear()
        grid = self.grid
        first_column, first_row = grid.column_at(low.x), grid.row_at(low.y)
        for row in range(first_row, grid.row_at(high.y) + 1):
            for column in range(first_column, grid.column_at(high.x) + 1):
                start, stop = grid.item_range(column, row)
                for entry in range(start, stop):
                    each = self.all[grid.items[entry]]
                    above, below = each.low - high, low - each.high
                    if (
                        max(above.x, above.y, above.z, below.x, below.y, below.z) <= 0.0
                        # It is in many cells; only the first that we visit counts.
                        and column == max(grid.column_at(each.low.x), first_column)
                        and row == max(grid.row_at(each.low.y), first_row)
                    ):
                        found.append(grid.items[entry])

    def smooth_at(self, index: int, point: Vec3) -> tuple[Vec3, Vec3]:
        """The point and the normal of the smooth surface, over a point of a triangle of it.

        With barycentric weights w, the normal is Σ wᵢ·nᵢ, and the surface is the quadric that
        stands ½·Σ wᵢ·(cornerᵢ − point)·nᵢ above the triangle.
        """
        each, at = self.all[index], self.normals[index]
        a, b, c = each.a - point, each.b - point, each.c - point
        u, v, w = (
            b.cross(c).dot(each.normal),
            c.cross(a).dot(each.normal),
            a.cross(b).dot(each.normal),
        )
        height = (u * a.dot(at.a) + v * b.dot(at.b) + w * c.dot(at.c)) / (2.0 * (u + v + w))
        normal = (at.a * u + at.b * v + at.c * w).unit()
        return point + normal * (height + _LIFT), normal

    def corners(self) -> Any:
        """The corners, as an array [triangle][corner][axis]."""
        return np.stack([self.all.array[name] for name in "abc"], axis=1)

    @classmethod
    def of(cls, corners: Any, smooth: Any = ()) -> Triangles:
        """The mesh of an array [triangle][corner][axis], less any triangle with no area.

        `smooth` holds, likewise, the normals at the corners of the first triangles.
        """
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        areas = np.linalg.norm(normals, axis=1)
        corners, normals = (
            corners[areas > 1e-12],
            (normals / (areas[:, None] + 1e-300))[areas > 1e-12],
        )
        if not len(corners):
            raise ContentError("the mesh has no triangle with any area")
        rows = np.zeros(len(corners), Triangle.dtype)
        rows["a"], rows["b"], rows["c"] = corners.transpose(1, 0, 2)
        rows["normal"], rows["low"], rows["high"] = normals, corners.min(1), corners.max(1)
        grid = spatial_grid.build(rows["low"][:, :2], rows["high"][:, :2])
        smooth = np.reshape(smooth, (-1, 3, 3))[areas[: len(smooth)] > 1e-12]
        curved = np.zeros(len(smooth), CornerNormals.dtype)
        curved["a"], curved["b"], curved["c"] = smooth.transpose(1, 0, 2)
        half = abs(corners).max(axis=(0, 1))
        return cls(
            all=Buffer(Triangle, rows), grid=grid, half=half, normals=Buffer(CornerNormals, curved)
        )

    def scaled(self, scale: float) -> Triangles:
        """The same mesh, multiplied by a scale about the origin."""
        return self.of(self.corners() * scale) if len(self.all) else self
