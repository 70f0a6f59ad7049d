"""Finds what lies in view."""

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.rotation import Floats

_SIDES = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)])


class Spheres:
    """Bounds, as seen from an eye."""

    def __init__(self, centres: Floats, radii: Floats, eye: Floats) -> None:
        self.columns = np.ones((5, len(radii)), np.float32)
        """For each, the offset of its centre, 1 and its radius."""
        self.columns[:3], self.columns[4] = centres.T, radii
        away = self.columns[:3]
        away -= eye.astype(np.float32)[:, None]
        self.radii, self.distances = radii, np.sqrt((away * away).sum(axis=0))


class Frustum:
    """The six planes of a projection that takes offsets from `eye`.

    `detail` is that of `Quality`, and says how far away coarse meshes take over.
    """

    def __init__(self, projection: Floats, eye: Floats, detail: float) -> None:
        self.eye, self.detail = eye, detail
        # Inside means −w ≤ x, y, z ≤ w. A sphere reaches its radius times |normal| further in.
        self._planes = planes = np.empty((6, 5), np.float32)
        planes[:, :4] = _SIDES @ projection
        planes[:, 4] = np.hypot.reduce(planes[:, :3], axis=1)

    def touches(self, spheres: Spheres) -> NDArray[np.bool_]:
        """Which may be seen."""
        touching: NDArray[np.bool_] = (self._planes @ spheres.columns).min(axis=0) > 0
        return touching
