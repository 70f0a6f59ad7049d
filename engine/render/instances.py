"""Instances: where, and in what colour, each copy of a mesh is drawn."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.engine.ecs.records.record import Record
from jounce.engine.math import Quat, Vec3
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh


class Instance(Record):
    """One drawn copy of a mesh. It is all floats, in the order of the vertex attributes."""

    position: Vec3
    rotation: Quat
    scale: Vec3
    colour: Vec3
    opacity: float
    lamp: float
    signal: float
    material: float
    beacon: float
    soot: float
    entity: float  # What it shows, or 0. The renderer makes no use of it.
    tint: Vec3
    tinted: float  # The share of each vertex's colour that `tint` replaces.


INSTANCE = Instance.dtype
Instances = NDArray[np.void]
Batch = tuple[Mesh, Instances]
"""A mesh, and all the instances of it to draw."""


def instances(
    position: ArrayLike = (0, 0, 0),
    rotation: ArrayLike = (1, 0, 0, 0),
    scale: ArrayLike = 1.0,
    colour: ArrayLike = (1, 1, 1),
    *,
    opacity: ArrayLike = 1.0,
    material: ArrayLike = Material.PAINT,
    entity: ArrayLike = 0,
) -> Instances:
    """Make an `Instance` row for each position. Other arguments are one value, or one a row.

    `scale` is positive, along the mesh's own axes. `colour` and `material` apply to its `PAINT`
    vertices. A row's `lamp`, `signal` and `beacon`, 0 to 1, light the vertices of those
    materials, and its `soot` blackens all of it. They start at 0.
    """
    positions = np.reshape(position, (-1, 3))
    rows = np.zeros(len(positions), INSTANCE)
    rows["position"], rows["rotation"], rows["scale"] = positions, rotation, scale
    rows["colour"], rows["opacity"], rows["material"] = colour, opacity, material
    rows["entity"] = entity
    return rows
