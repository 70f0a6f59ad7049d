"""Meshes for the ground: height fields, endless planes, and ribbons that lie on them."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.engine.render.arrays import Floats, cross, unit
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.render.meshes.shapes import lathe

MARKING_PERIOD = 8.0
"""Metres after which dashes and kerb blocks repeat. A loop is fitted to a whole number."""
FAR_ROW, FAR_STRIP = 9.0, 12.0  # m: the most along and across a ribbon's cell, seen from afar.


def heightfield(heights: ArrayLike, cell: float) -> Mesh:
    """A grass terrain through heights [y][x], with the first at x = y = 0.

    Each cell splits along its diagonal from (x0, y0) to (x1, y1).
    """
    z = np.asarray(heights, dtype=float)
    y, x = np.indices(z.shape) * cell
    slope_y, slope_x = np.gradient(z, cell)
    normals = np.dstack([-slope_x, -slope_y, np.ones_like(z)])
    mesh = Mesh.of(np.dstack([x, y, z]), normals, _grid_triangles(*z.shape))
    return replace(mesh.with_material(Material.GRASS), casts_shadow=False)


def endless_plane(material: Material = Material.PLAIN) -> Mesh:
    """The plane z = 0, out to the horizon. Rotate its instance for a slope."""
    # Rings keep near triangles small: across a huge one, depth is too coarse for decals.
    disc = lathe([(radius, 0) for radius in (1, 0.2, 0.04, 0.008, 0)], segments=8)
    return replace(disc.with_material(material), casts_shadow=False, endless=True)


def ribbon(
    left: ArrayLike,
    right: ArrayLike,
    material: Material = Material.ROAD,
    strips: int = 1,
    crown: float = 0.0,
    scale: float = 1.0,
) -> Mesh:
    """A decal between two edges of as many points each, in `strips` side by side.

    Left and right are as seen travelling along it. To close a loop, repeat the first points. Its
    middle is arched `crown` metres above its edges. Its markings are `scale` times their full size.
    """
    lefts, rights = np.asarray(left, dtype=float), np.asarray(right, dtype=float)
    centre, half = (lefts + rights) / 2, (lefts - rights) / 2
    side = np.linspace(1, -1, strips + 1)
    points = centre[:, None] + side[:, None] * half[:, None]
    points[..., 2] += crown * (1 - side**2)
    normals = cross(np.gradient(points, axis=1), np.gradient(points, axis=0))
    steps = np.linalg.norm(np.diff(centre, axis=0, prepend=centre[:1]), axis=1, keepdims=True)
    steps /= scale
    along = steps.cumsum(axis=0)
    if _is_loop(centre):
        along *= MARKING_PERIOD * max(round(steps.sum() / MARKING_PERIOD), 1) / steps.sum()
    width = np.linalg.norm(half, axis=1, keepdims=True) / scale
    markings = np.dstack(np.broadcast_arrays(side * width, along, width))
    triangles = _grid_triangles(len(points), strips + 1)
    mesh = Mesh.of(points, normals, triangles).with_material(material)
    rows = coarser(len(points), FAR_ROW / np.mean(steps))
    columns = coarser(strips + 1, FAR_STRIP * strips / (2 * width.max()))
    return replace(
        mesh,
        markings=markings.reshape(-1, 3),
        decal=1,
        casts_shadow=False,
        stand_ins=np.add.outer(rows * (strips + 1), columns).ravel(),
    )


def coarser(count: int, stride: float) -> NDArray[np.integer]:
    """For each of a row of points, the last before it of those a stride apart; or the very last."""
    whole = max(int(min(stride, count)), 1)
    return np.append(np.arange(count - 1) // whole * whole, count - 1)


def offset_line(line: ArrayLike, offset: ArrayLike) -> Floats:
    """The polyline `offset` metres to the left of another, level with it. A loop stays closed."""
    points = np.asarray(line, dtype=float)
    tangents = np.gradient(points, axis=0)
    if len(points) > 3 and _is_loop(points):
        tangents[[0, -1]] = points[1] - points[-2]
    return np.asarray(
        points + np.reshape(offset, (-1, 1)) * unit(tangents[:, (1, 0, 2)] * (-1, 1, 0))
    )


def draped(mesh: Mesh, heights: ArrayLike, cell: float, lift: float = 0.01) -> Mesh:
    """Lay each vertex of a mesh `lift` above the `heightfield` of the same heights and cell."""
    z = np.asarray(heights, dtype=float)
    last = np.array(z.shape[::-1]) - 1
    place = np.clip(mesh.positions[:, :2] / cell, 0, last)
    corner = np.minimum(place.astype(int), last - 1)
    (i, j), (u, v) = corner.T, (place - corner).T
    # Barycentric weights in the half of the cell that holds the point.
    off_diagonal = np.where(u > v, z[j, i + 1], z[j + 1, i])
    level = (1 - np.maximum(u, v)) * z[j, i] + np.minimum(u, v) * z[j + 1, i + 1]
    level += np.abs(u - v) * off_diagonal
    west, south = np.maximum(i - 1, 0), np.maximum(j - 1, 0)
    slope_x = (z[j, i + 1] - z[j, west]) / ((i + 1 - west) * cell)
    slope_y = (z[j + 1, i] - z[south, i]) / ((j + 1 - south) * cell)
    return replace(
        mesh,
        positions=np.column_stack([mesh.positions[:, :2], level + lift]),
        normals=unit(np.column_stack([-slope_x, -slope_y, np.ones_like(level)])),
    )


def _is_loop(line: Floats) -> bool:
    return math.dist(line[0], line[-1]) < 1e-6


def _grid_triangles(rows: int, columns: int) -> NDArray[np.int32]:
    first = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)[:-1, :-1]
    steps = np.array([0, 1, columns + 1, 0, columns + 1, columns], dtype=np.int32)
    return (first.reshape(-1, 1) + steps).reshape(-1, 3)
