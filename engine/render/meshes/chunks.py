"""Cuts a large mesh into chunks, so that those out of view are skipped and far ones simplified."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.arrays import Floats
from jounce.engine.render.meshes.mesh import Mesh, has_area

Integers = NDArray[np.integer]

CHUNK_TRIANGLES = 512
CLUSTERS_ACROSS_CHUNK = 4


@dataclass(frozen=True)
class Chunks:
    """A mesh's triangles in ranges of neighbours, each with a bounding sphere and a coarse twin."""

    triangles: NDArray[np.uint32]
    starts: Integers
    """The first triangle of each [level][chunk], where level 0 is full detail and 1 is coarse."""
    counts: Integers
    centres: Floats
    radii: Floats


def chunked(mesh: Mesh, simplify: bool) -> Chunks:
    """Split a mesh into chunks, by the square of an XY grid that holds each first corner."""
    side = max(int(np.sqrt(len(mesh.triangles) / CHUNK_TRIANGLES)), 1)
    squares = _squares(mesh, side)
    owners = squares[mesh.triangles[:, 0]]
    triangles = mesh.triangles.take(np.argsort(owners, kind="stable"), axis=0)
    counts = np.bincount(owners)
    counts = counts[counts > 0]
    starts = counts.cumsum() - counts
    corners = mesh.positions.T.astype(np.float32).take(triangles.ravel(), axis=1)
    lows = np.minimum.reduceat(corners, 3 * starts, axis=1).T
    highs = np.maximum.reduceat(corners, 3 * starts, axis=1).T
    ranges = np.array([starts, starts]), np.array([counts, counts])
    if simplify:
        coarse = _clustered(mesh, squares, side)[triangles]
        kept = has_area(coarse)
        ranges[1][1] = np.add.reduceat(kept, starts, dtype=int)
        ranges[0][1] = len(triangles) + ranges[1][1].cumsum() - ranges[1][1]
        triangles = np.concatenate([triangles, coarse[kept]])
    radii = np.linalg.norm(highs - lows, axis=1) / 2
    return Chunks(triangles.astype(np.uint32), *ranges, (lows + highs) / 2, radii)


def _squares(mesh: Mesh, side: int) -> Integers:
    """For each vertex, its square in a grid of `side` by `side` over the mesh."""
    low, high = mesh.bounds[:, :2]
    place = (mesh.positions[:, :2] - low) * side / (1.000001 * max(high - low) + 1e-9)
    column, row = place.astype(np.int32).T
    squares: Integers = row * side + column
    return squares


def _clustered(mesh: Mesh, squares: Integers, side: int) -> Integers:
    """For each vertex, the neighbour that replaces it in the coarse level of detail.

    Vertices stay where chunks meet, so that no cracks open; where materials meet; and on the rim
    or round a hole, where fewer than a grid's six triangles meet.
    """
    clusters = _squares(mesh, side * CLUSTERS_ACROSS_CHUNK)
    vertices = np.arange(len(clusters), dtype=np.int32)
    kinds = squares * 64 + mesh.materials
    first, second, third = (kinds[corner] for corner in mesh.triangles.T)
    seams = mesh.triangles[(first != second) | (first != third)]
    locked = np.bincount(mesh.triangles.ravel(), minlength=len(vertices)) < 6
    # A chunk's triangles reach one vertex into its neighbours, and only that vertex is shared.
    locked[seams[squares[seams] != squares[seams[:, :1]]]] = True
    locked[seams[np.ptp(mesh.materials[seams], axis=1) > 0]] = True
    representatives = np.zeros(clusters.max() + 1, dtype=np.int32)
    representatives[clusters[~locked]] = vertices[~locked]
    return np.where(locked, vertices, representatives[clusters])
