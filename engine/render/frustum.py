"""The view frustum, and tests of bounding spheres against it."""

import numpy as np

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import Floats

_CLIP_PLANES = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)])


class FrustumPlane(Record):
    """One side of a frustum. Inside, `normal`·offset + `distance` > 0; the normal is no unit."""

    normal: Vec3
    distance: float


class Frustum:
    """The six planes of a projection that takes offsets from `eye`.

    `detail` is that of `Quality`, and says how far away coarse meshes take over.
    """

    def __init__(self, projection: Floats, eye: Vec3, detail: float) -> None:
        self.eye, self.detail = eye, detail
        self.planes = _CLIP_PLANES @ projection  # Inside means −w ≤ x, y, z ≤ w.


def sphere_in_frustum(planes: Buffer[FrustumPlane], offset: Vec3, radius: float) -> bool:
    """Whether a sphere may reach into a frustum. With no planes, it does not."""
    for plane in planes:
        depth = plane.normal.dot(offset) + plane.distance
        if depth < 0 and depth * depth >= radius * radius * plane.normal.dot(plane.normal):
            return False
    return len(planes) > 0
