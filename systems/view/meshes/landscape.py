"""The mesh of a heightfield that has a `Landscape`: smooth ground, and faceted rock."""

import math
from dataclasses import replace

import numpy as np

from jounce.components import Landscape
from jounce.engine.render.arrays import Floats
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import flat_shaded

SHORE_BLEND = 0.8  # m of height, over which sand gives way to the surface's own colour.
PATCH_SIZE = 140.0  # m, about, from one patch of meadow to the next.


def landscaped(
    mesh: Mesh, landscape: Landscape, base: float, bed: tuple[float, Colour] | None
) -> Mesh:
    """Colour a terrain mesh whose origin is at a height of `base` in the world.

    `bed` is the height and the colour of a level plane, such as the sea's bed. The sand fades into
    that, and what lies under it is left out.
    """
    heights, patches = mesh.positions[:, 2] + base, _patches(mesh.positions)
    colours = _mix(mesh.colours, landscape.meadow.rgb(), 0.35 + 0.5 * patches)
    sandy = (landscape.shore - heights) / SHORE_BLEND + 0.5
    colours = _mix(colours, landscape.sand.rgb(), sandy)
    triangles = mesh.triangles
    if bed and bed[0] < landscape.shore:
        depth = (landscape.shore - heights) / (landscape.shore - bed[0])
        colours = _mix(colours, bed[1], 1.6 * depth - 0.6)
        triangles = triangles[(heights[triangles] > bed[0]).any(axis=1)]
    slopes = np.arccos(mesh.normals[:, 2].clip(-1, 1)) / landscape.cliff
    colours = _mix(colours, landscape.rock.rgb(), (slopes - 0.7).clip(0, 0.25))  # Thin soil.
    is_steep = slopes[triangles].mean(axis=1) > 1
    first = triangles[:, 0]
    is_high = heights[first] > landscape.peak * (1 + 0.08 * patches[first])
    is_rock = is_steep | is_high
    materials = np.where(sandy > 0.5, Material.SAND, mesh.materials)
    ground = replace(mesh, colours=colours, materials=materials, triangles=triangles[~is_rock])
    shades = np.random.default_rng(0).uniform(0.88, 1.08, (is_rock.sum(), 1))
    stone = np.where(is_high[is_rock, None], landscape.bare.rgb(), landscape.rock.rgb()) * shades
    facets = flat_shaded(mesh.positions, triangles[is_rock])
    return merge([ground, facets.with_material(Material.ASPHALT, stone.repeat(3, axis=0))])


def _patches(points: Floats) -> Floats:
    """A smooth pattern over the ground, from −1 to 1."""
    x, y = points[:, :2].T * math.tau / PATCH_SIZE
    return np.asarray(np.sin(x + 1.3 * np.sin(0.7 * y)) * np.sin(y + 1.7 * np.sin(0.45 * x + 1)))


def _mix(colours: Floats, other: Colour, shares: Floats) -> Floats:
    return np.asarray(colours + np.subtract(other, colours) * shares.clip(0, 1)[:, None])
