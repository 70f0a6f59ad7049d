"""Levels of detail (LODs): simplified meshes to draw from afar, made by vertex clustering."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.meshes.mesh import VERTEX_ARRAYS, Mesh, has_area

MAX_LODS = 3  # The distances at which they take over are kept in a `Vec3`.
MIN_TRIANGLES = 70
MAX_SHARE_KEPT = 0.4
GRIDS = (16, 10, 6, 4, 3, 2)
_HASH_FACTORS = np.random.default_rng(0).integers(2**62, size=16)


def levels_of_detail(mesh: Mesh) -> list[tuple[Mesh, float]]:
    """A mesh's ever coarser LODs, each with its error: the furthest that any vertex has moved."""
    if mesh.lods:
        return list(mesh.lods)
    levels: list[tuple[Mesh, float]] = []
    triangles, (low, high) = len(mesh.triangles), mesh.bounds
    places = (mesh.positions - low) / (1.000001 * (high - low) + 1e-9)
    for side in GRIDS:
        if triangles < MIN_TRIANGLES or len(levels) == MAX_LODS:
            break
        cells = (places * side).astype(int) @ (1, side, side**2)
        kept = mesh.triangles[has_area(cells[mesh.triangles])]
        if 0 < len(kept) <= MAX_SHARE_KEPT * triangles:
            levels.append(_clustered(replace(mesh, triangles=kept), cells))
            triangles = len(kept)
    return levels


def _clustered(mesh: Mesh, cells: NDArray[np.integer]) -> tuple[Mesh, float]:
    """Merge the vertices in each cell of a grid at their mean. Returns the error too."""
    totals = np.column_stack([np.bincount(cells, axis) for axis in mesh.positions.T])
    positions = totals[cells] / np.bincount(cells)[cells, None]
    error = float(np.linalg.norm(positions - mesh.positions, axis=1).max())
    return _welded(replace(mesh, positions=positions), cells), error


def _welded(mesh: Mesh, cells: NDArray[np.integer]) -> Mesh:
    """Weld the vertices of a cell that have like attributes: software OpenGL pays for each."""
    corners = mesh.triangles.ravel()
    attributes = [cells, mesh.materials, 1.4 * mesh.normals, 8 * mesh.colours, 64 * mesh.markings]
    kinds = np.column_stack(attributes)[corners].astype(np.int64)
    hashes = kinds @ _HASH_FACTORS[: kinds.shape[1]]
    _, firsts, triangles = np.unique(hashes, return_index=True, return_inverse=True)
    used = corners[firsts]
    vertices = {name: getattr(mesh, name)[used] for name in VERTEX_ARRAYS}
    return replace(mesh, triangles=triangles.reshape(-1, 3), **vertices)
