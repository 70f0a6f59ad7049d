"""Finds what lies in view, among instances and among the chunks of a large mesh."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.mesh import Mesh
from jounce.engine.render.rotation import Floats, unit

CHUNK_TRIANGLES = 512


class Frustum:
    """The six planes of a projection that takes offsets from `eye`."""

    def __init__(self, projection: Floats, eye: Floats) -> None:
        # Inside means −w ≤ x, y, z ≤ w.
        planes = np.concatenate([projection[3] + projection[:3], projection[3] - projection[:3]])
        self.eye = eye
        self._normals = unit(planes[:, :3]).T
        self._offsets = planes[:, 3] / np.linalg.norm(planes[:, :3], axis=1) - eye @ self._normals

    def touches(self, centres: Floats, radii: Floats) -> NDArray[np.bool_]:
        """Which spheres may be seen."""
        depth = (centres @ self._normals + self._offsets).min(axis=1)
        return np.greater(depth, -radii)


@dataclass(frozen=True)
class Chunks:
    """A mesh's triangles, reordered into runs of neighbours, and a sphere around each run."""

    triangles: NDArray[np.uint32]
    starts: NDArray[np.integer]
    counts: NDArray[np.integer]
    centres: Floats
    radii: Floats


def chunked(mesh: Mesh) -> Chunks:
    """Sort triangles by the square of a grid in XY that holds their first corner."""
    positions = mesh.positions.astype(np.float32)
    low, high = mesh.bounds[:, :2]
    side = max(int(np.sqrt(len(mesh.triangles) / CHUNK_TRIANGLES)), 1)
    column, row = ((positions[:, :2] - low) * side / (1.001 * max(high - low) + 1e-9)).T
    squares = (row.astype(np.uint16) * side + column.astype(np.uint16))[mesh.triangles[:, 0]]
    triangles = mesh.triangles.take(np.argsort(squares, kind="stable"), axis=0)
    counts = np.bincount(squares)
    counts = counts[counts > 0]
    starts = counts.cumsum() - counts
    corners = positions.T.take(triangles.ravel(), axis=1)
    lows = np.minimum.reduceat(corners, 3 * starts, axis=1).T
    highs = np.maximum.reduceat(corners, 3 * starts, axis=1).T
    radii = np.linalg.norm(highs - lows, axis=1) / 2
    return Chunks(triangles.astype(np.uint32), starts, counts, (lows + highs) / 2, radii)
