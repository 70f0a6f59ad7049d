"""Buildings: walls with rows of windows, and their roofs."""

import functools
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.engine.render.arrays import Floats
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh

BAY, STOREY = 3.2, 3.0  # m: the usual width and height of the wall round one window.
WALL_COLOURS = np.array(
    [
        (0.90, 0.85, 0.74),
        (0.80, 0.56, 0.45),
        (0.93, 0.80, 0.56),
        (0.72, 0.78, 0.80),
        (0.92, 0.91, 0.87),
        (0.70, 0.76, 0.65),
        (0.78, 0.69, 0.60),
    ]
)
FLAT_ROOF = (0.45, 0.45, 0.47)
_EAVES = 0.4  # m by which a pitched roof overhangs.


def facades(walls: Floats, colours: ArrayLike) -> Mesh:
    """Walls [wall][corner][x, y, z], anticlockwise from the bottom left, each in its colour.

    A whole number of windows is fitted to each. One that is too small for a window is plain.
    """
    sizes = np.linalg.norm(walls[:, [1, 3]] - walls[:, :1], axis=-1)
    counts = np.floor(sizes / (BAY, STOREY) + 0.25)
    counts *= counts.all(axis=1, keepdims=True)
    uv = np.dstack([counts[:, None] * [(0, 0), (1, 0), (1, 1), (0, 1)], np.zeros((len(walls), 4))])
    # Each wall starts at a repeat of its own, since that decides which of its windows are lit.
    uv[..., 0] += np.floor(abs(walls[:, :1] @ (7.3, 13.1, 3.7))) % 97
    paints = np.repeat(np.reshape(colours, (-1, 3)), 4, axis=0)
    mesh = shapes.quads(walls).with_material(Material.WINDOWS, paints)
    return replace(mesh, markings=uv.reshape(-1, 3), texture=_bay())


def flat_roofs(corners: Floats, colours: ArrayLike = FLAT_ROOF) -> Mesh:
    """Triangles [triangle][corner][x, y, z], with two sides, since a canopy is seen from below."""
    front = np.arange(3 * len(corners)).reshape(-1, 3)
    mesh = shapes.flat_shaded(corners.reshape(-1, 3), np.vstack([front, front[:, ::-1]]))
    return mesh.with_material(Material.FIXED, colours)


def hipped_roof(half: Floats, rise: float, colour: ArrayLike) -> Mesh:
    """The roof on a box with these half extents. Its ridge runs along the longer side."""
    signs = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    eaves = np.column_stack([signs * (half[:2] + _EAVES), np.full(4, half[2])])
    ridge = np.column_stack([signs * (half[:2] - half[:2].min()), np.full(4, half[2] + rise)])
    slopes = np.stack([eaves, np.roll(eaves, -1, 0), np.roll(ridge, -1, 0), ridge], axis=1)
    return shapes.quads(np.vstack([slopes, eaves[None, ::-1]])).coloured(colour)


@functools.cache
def _bay() -> NDArray[np.uint8]:
    """One window in its wall, from the bottom up. The picture multiplies the wall's colour."""
    pixels = np.full((64, 64, 3), 238, np.uint8)
    pixels[17:20, 15:49] = 175  # The shadow under the sill.
    pixels[20:54, 17:47] = 255
    pixels[22:52, 19:45] = np.linspace((62, 82, 108), (104, 136, 170), 30)[:, None]
    pixels[22:52, 31:33] = pixels[41:43, 19:45] = 255
    return pixels
