"""The shape of a hard-chined boat."""

import functools

import numpy as np

from jounce.engine.geometry.hull import Hull
from jounce.engine.math import Vec3

# Shares of the length, from the transom:
PARALLEL = 0.6  # It has its whole beam up to here,
KEEL = 0.86  # and a straight keel up to here.


def stations(size: Vec3, rise: float) -> list[tuple[Vec3, Vec3, Vec3]]:
    """The keel, the left chine and the left gunwale at each station, about the middle of a box.

    The chines are higher than the keel by `rise`.
    """
    (x, y, z), top = size, size.z - rise
    rows = (  # Along; the keel's height; the chine's width and height; the gunwale's width.
        (0.0, 0.0, 1.0, rise, 1.0),
        (PARALLEL, 0.0, 1.0, rise, 1.0),
        (0.76, 0.0, 0.76, rise + 0.1 * top, 0.86),
        (KEEL, 0.0, 0.5, rise + 0.2 * top, 0.64),
        (0.95, 0.45 * z, 0.17, 0.45 * z + 0.25 * top, 0.3),
        (1.0, z, 0.0, z, 0.0),
    )
    return [
        (
            Vec3((along - 0.5) * x, 0.0, keel - z / 2),
            Vec3((along - 0.5) * x, width * y / 2, chine - z / 2),
            Vec3((along - 0.5) * x, gunwale * y / 2, z / 2),
        )
        for along, keel, width, chine, gunwale in rows
    ]


@functools.lru_cache(maxsize=32)  # Set-up runs again whenever any part is tuned.
def vee_hull(size: Vec3, rise: float) -> Hull:
    """The convex hull of the `stations`."""
    left = np.array(stations(size, rise)).reshape(-1, 3)
    return Hull.of(np.vstack([left, left * (1, -1, 1)]))
