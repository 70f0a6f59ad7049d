"""Cuts a large mesh into chunks, so that those out of view are skipped and far ones simplified."""

import math

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.record import Record
from jounce.engine.math import Vec3
from jounce.engine.render.meshes.mesh import Mesh, has_area

Integers = NDArray[np.integer]

CHUNK_TRIANGLES = 512
CLUSTERS_ACROSS_CHUNK = 4
MIN_SIDE, MAX_SIDE = 3, 200  # Chunks across a mesh.
STRIP_CHUNK, STRIP_COARSE_FROM = 50.0, 12.0  # m, for a mesh with its own `stand_ins`.


class Chunk(Record):
    """A range of a mesh's triangles that are neighbours, and the range of its coarse twin."""

    centre: Vec3
    radius: float
    start: int
    count: int
    coarse_start: int
    coarse_count: int
    coarse_from: float  # These are distances from its bounding sphere, at a `detail` of 1.
    gone_from: float


def chunked(mesh: Mesh, simplify: bool) -> tuple[NDArray[np.uint32], NDArray[np.void]]:
    """A mesh's triangles in order of their `Chunk`s, then the coarse twins'; and the chunks.

    A triangle's chunk is the square of an XY grid that holds its first corner, or what stands in
    for that. A mesh that is too small to gain by it has none.
    """
    stand_ins, side = mesh.stand_ins, int(np.sqrt(len(mesh.triangles) / CHUNK_TRIANGLES))
    if stand_ins is not None:
        side = min(math.ceil(np.ptp(mesh.bounds[:, :2], axis=0).max() / STRIP_CHUNK), MAX_SIDE) or 1
    elif side < MIN_SIDE:
        return mesh.triangles.astype(np.uint32), np.zeros(0, Chunk.dtype)
    squares = _squares(mesh, side)
    owners = (squares if stand_ins is None else squares[stand_ins])[mesh.triangles[:, 0]]
    triangles = mesh.triangles.take(np.argsort(owners, kind="stable"), axis=0)
    counts = np.bincount(owners)
    counts = counts[counts > 0]
    starts, chunks = counts.cumsum() - counts, np.zeros(len(counts), Chunk.dtype)
    corners = mesh.positions.T.astype(np.float32).take(triangles.ravel(), axis=1)
    lows = np.minimum.reduceat(corners, 3 * starts, axis=1).T
    highs = np.maximum.reduceat(corners, 3 * starts, axis=1).T
    chunks["centre"], chunks["radius"] = (
        (lows + highs) / 2,
        np.linalg.norm(highs - lows, axis=1) / 2,
    )
    chunks["start"], chunks["count"] = starts, counts
    chunks["coarse_start"], chunks["coarse_count"] = starts, counts
    chunks["coarse_from"] = 0.75 * chunks["radius"] if stand_ins is None else STRIP_COARSE_FROM
    chunks["gone_from"] = mesh.draw_distance
    if stand_ins is not None or simplify:
        coarse = (_clustered(mesh, squares, side) if stand_ins is None else stand_ins)[triangles]
        kept = has_area(coarse)
        chunks["coarse_count"] = counts = np.add.reduceat(kept, starts, dtype=int)
        chunks["coarse_start"] = len(triangles) + counts.cumsum() - counts
        triangles = np.concatenate([triangles, coarse[kept]])
    return triangles.astype(np.uint32), chunks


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
