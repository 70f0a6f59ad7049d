"""The solid parts of `Scenery`."""

import functools

import numpy as np
from numpy.typing import NDArray

from jounce.components import Mount, Pavement, Scenery
from jounce.components.scenery.ornaments import USUAL
from jounce.components.scenery.scenery_file import SceneryItems
from jounce.engine.ecs.system import Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.geometry.ribbons import Paving, pave
from jounce.engine.math import Quat, Vec3

_FOOTING = 1.0  # m by which what stands on the ground goes on below it, in case that slopes.
_CORNERS = np.array([(x, y, z) for z in (0, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
_FACES = np.array([(0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7), (4, 5, 6, 7)])
_TRIANGLES = _FACES[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


@system(Phase.SETUP)
def lay_scenery(scenery: Scenery, mount: Mount, pavement: Pavement) -> None:
    """Make one mesh of the solid boxes of all of a `Scenery`'s ornaments."""
    if mount.body:
        raise ContentError("a `Scenery` cannot move; take it out from under the `Body`", scenery)
    pavement.paving = _paving(scenery.items, mount.offset, mount.attitude)


@functools.lru_cache(maxsize=2)  # Set-up runs on the blueprint, on spawning, and on each tuning.
def _paving(items: SceneryItems, offset: Vec3, attitude: Quat) -> Paving:
    rows, boxes = items.rows.array, [np.zeros((0, 8, 3))]
    for shape, usual in USUAL.items():
        own = rows[rows["shape"] == shape]
        for solid in usual.solids if len(own) else ():
            corners = _CORNERS * (solid.length / 2, solid.width / 2, solid.height) + solid[3:]
            corners = corners * (own["size"] / usual.size)[:, None]
            corners[:, :4, 2] -= _FOOTING * (solid.z == 0)
            turned = _rotated(Quat(*own["attitude"].T[..., None]), corners)
            boxes.append(turned + own["position"][:, None])
    placed = _rotated(attitude, np.vstack(boxes)) + offset
    return pave([], undrawn=placed[:, _TRIANGLES].reshape(-1, 3, 3))


def _rotated(rotation: Quat, points: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.stack(rotation.rotate(Vec3(*np.moveaxis(points, -1, 0))), axis=-1)
