"""Finds what lies in view."""

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.rotation import Floats

_SIDES = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)])


class Frustum:
    """The six planes of a projection that takes offsets from `eye`.

    `detail` is that of `Quality`, and says how far away coarse meshes take over.
    """

    def __init__(self, projection: Floats, eye: Floats, detail: float) -> None:
        # Inside means −w ≤ x, y, z ≤ w.
        planes = _SIDES @ projection
        planes /= np.sqrt((planes * planes) @ (1, 1, 1, 0))[:, None]
        self.eye = eye
        self.detail = detail
        self._normals = planes[:, :3]
        self._offsets = planes[:, 3:] - self._normals @ eye[:, None]

    def touches(self, centres: Floats, radii: Floats) -> NDArray[np.bool_]:
        """Which spheres may be seen."""
        depth = (self._normals @ centres.T + self._offsets).min(axis=0)
        touching: NDArray[np.bool_] = depth > -radii
        return touching
