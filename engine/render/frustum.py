"""Finds what lies in view."""

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.rotation import Floats, unit


class Frustum:
    """The six planes of a projection that takes offsets from `eye`.

    `detail` is that of `Quality`, and says how far away coarse meshes take over.
    """

    def __init__(self, projection: Floats, eye: Floats, detail: float) -> None:
        # Inside means −w ≤ x, y, z ≤ w.
        planes = np.concatenate([projection[3] + projection[:3], projection[3] - projection[:3]])
        self.eye = eye
        self.detail = detail
        self._normals = unit(planes[:, :3]).T
        self._offsets = planes[:, 3] / np.linalg.norm(planes[:, :3], axis=1) - eye @ self._normals

    def touches(self, centres: Floats, radii: Floats) -> NDArray[np.bool_]:
        """Which spheres may be seen."""
        depth = (self._normals.T @ centres.T + self._offsets[:, None]).min(axis=0)
        touching: NDArray[np.bool_] = depth > -radii
        return touching
