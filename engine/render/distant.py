"""A cheap stand-in for a mesh that is too far away to show its detail."""

from dataclasses import replace

import numpy as np

from jounce.engine.render.mesh import Mesh

WORTH_SIMPLIFYING = 150
SHARE_KEPT = 0.4
GRIDS = (16, 10, 6, 4, 3)


def stand_in(mesh: Mesh) -> tuple[Mesh, float] | None:
    """A mesh of far fewer triangles, if there is one, and the furthest that any vertex moved."""
    if len(mesh.triangles) < WORTH_SIMPLIFYING:
        return None
    for side in GRIDS:
        coarse, error = _collapsed(mesh, side)
        if 0 < len(coarse.triangles) <= SHARE_KEPT * len(mesh.triangles):
            return coarse, error
    return None


def _collapsed(mesh: Mesh, side: int) -> tuple[Mesh, float]:
    """Gather the vertices in each cell of a grid at their mean, and drop what that flattens."""
    low, high = mesh.bounds
    place = (mesh.positions - low) * side / (1.000001 * (high - low) + 1e-9)
    cells = place.astype(int) @ (1, side, side**2)
    totals = np.column_stack([np.bincount(cells, axis) for axis in mesh.positions.T])
    positions = totals[cells] / np.bincount(cells)[cells, None]
    a, b, c = cells[mesh.triangles].T
    kept = mesh.triangles[(a != b) & (b != c) & (a != c)]
    error = float(np.linalg.norm(positions - mesh.positions, axis=1).max())
    return _compacted(replace(mesh, positions=positions, triangles=kept)), error


def _compacted(mesh: Mesh) -> Mesh:
    """Without the vertices that no triangle uses, which software OpenGL would still shade."""
    used, triangles = np.unique(mesh.triangles, return_inverse=True)
    return replace(
        mesh,
        positions=mesh.positions[used],
        normals=mesh.normals[used],
        colours=mesh.colours[used],
        materials=mesh.materials[used],
        markings=mesh.markings[used],
        triangles=triangles.reshape(-1, 3),
    )
