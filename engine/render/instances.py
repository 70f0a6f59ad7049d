"""Where, and in what colour, the copies of a mesh are drawn."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.engine.render.materials import Material

INSTANCE = np.dtype(
    [
        ("position", np.float32, 3),
        ("rotation", np.float32, 4),
        ("scale", np.float32, 3),
        ("colour", np.float32, 3),
        ("opacity", np.float32),
        ("lamp", np.float32),
        ("signal", np.float32),
        ("material", np.float32),
        ("beacon", np.float32),
        ("soot", np.float32),
    ]
)

Instances = NDArray[np.void]


def instances(
    position: ArrayLike = (0, 0, 0),
    rotation: ArrayLike = (1, 0, 0, 0),
    scale: ArrayLike = 1.0,
    colour: ArrayLike = (1, 1, 1),
    *,
    opacity: ArrayLike = 1.0,
    lamp: ArrayLike = 0.0,
    signal: ArrayLike = 0.0,
    beacon: ArrayLike = 0.0,
    material: ArrayLike = Material.PAINT,
) -> Instances:
    """One row for each position. Every other argument is one value for all, or one a row.

    `scale` is positive, along the mesh's own axes. `colour` and `material` apply to its `PAINT`
    vertices. `lamp`, `signal` and `beacon`, 0 to 1, light the vertices of those materials. A
    row's `soot`, 0 to 1, blackens all of it.
    """
    positions = np.reshape(position, (-1, 3))
    rows = np.zeros(len(positions), INSTANCE)
    rows["position"], rows["rotation"], rows["scale"] = positions, rotation, scale
    rows["colour"], rows["opacity"], rows["material"] = colour, opacity, material
    rows["lamp"], rows["signal"], rows["beacon"] = lamp, signal, beacon
    return rows
