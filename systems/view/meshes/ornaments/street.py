"""What stands beside a road, on a square or on a beach."""

import math

import numpy as np

from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import cells, flat_shaded, lathe, loft, quads
from jounce.systems.view.meshes.ornaments.parts import (
    WHITE,
    WOOD,
    beams,
    block,
    glowing,
    sheet,
    striped,
    two_sided,
    with_lods,
)
from jounce.systems.view.meshes.palette import STEEL, TRIM

LANTERN, BOLLARD_LIGHT = (1.5, 0.0, 6.1), (0.0, 0.0, 0.6)  # m: where each one's light is.


def lamp_post() -> Mesh:
    """A post, with a lantern on an arm along X."""
    post = beams([[(0, 0, -0.5), (0, 0, 6)], [(0, 0, 5.9), (1.1, 0, 6.4)]], 0.15)
    lantern = glowing(block((0.75, 0.34, 0.2), LANTERN))
    near = merge([post, block((0.95, 0.46, 0.16), (1.5, 0, 6.3)), lantern])
    return with_lods(near, (sheet(0.2, 0, 6.4), 1.6))


def bollard() -> Mesh:
    """A short post with a light on top, as beside a runway."""
    return merge(
        [block((0.2, 0.2, 0.9), (0, 0, -0.3)), glowing(block((0.3, 0.3, 0.2), BOLLARD_LIGHT))]
    )


def fence() -> Mesh:
    """Two rails along X, on two posts."""
    rails = beams([[(-3, 0, z), (3, 0, z)] for z in (0.5, 1)], 0.13)
    posts = beams([[(x, 0, -0.4), (x, 0, 1.2)] for x in (-1.5, 1.5)], 0.17)
    return with_lods(merge([rails, posts]), (sheet(6, 0.8, 1.1), 1.0))


def guard_rail() -> Mesh:
    """A steel rail along X, on two posts."""
    posts = beams([[(x, 0, -0.6), (x, 0, 0.8)] for x in (-1.5, 1.5)], 0.14, (0.42, 0.44, 0.47))
    near = merge([block((6, 0.2, 0.36), (0, 0, 0.52)), posts])
    return with_lods(near, (sheet(6, 0.5, 0.9), 0.8))


def bench() -> Mesh:
    """A slatted seat."""
    legs = [block((0.5, 0.08, 0.42), (0, y, 0), TRIM) for y in (-0.75, 0.75)]
    return merge(
        [block((0.55, 1.9, 0.07), (0, 0, 0.42)), block((0.07, 1.9, 0.34), (-0.3, 0, 0.56)), *legs]
    )


def stall() -> Mesh:
    """A market stall under a striped canopy."""
    edges = [[(1.5, y, 2.3), (0, y, 3), (-1.5, y, 2.3)] for y in np.linspace(-2, 2, 8)]
    canopy = two_sided(striped(loft(edges[n : n + 2]) for n in range(7)))
    posts = beams([[(x, y, -0.4), (x, y, 2.5)] for x in (-1, 1) for y in (-1.8, 1.8)], 0.1, WOOD)
    fruit = (0.95, 0.55, 0.12), (0.45, 0.7, 0.2), (0.85, 0.2, 0.15)
    trays = [
        block((1.2, 0.9, 0.2), (0.2, 1.1 * n - 1.1, 0.9), each) for n, each in enumerate(fruit)
    ]
    return merge([canopy, posts, block((2, 3.6, 1.3), (0, 0, -0.4), WOOD), *trays])


def fountain() -> Mesh:
    """A basin, with a bowl on a column and a jet."""
    basin = lathe([(4, -1), (4, 0.7), (3.5, 0.7), (3.5, 0.4)], 8)
    bowl = lathe([(0.7, 0.4), (0.35, 1.8), (1.6, 2.3), (1.6, 2.45)], 8)
    water = merge([lathe([(3.5, 0.5), (0, 0.5)], 8), lathe([(1.6, 2.45), (0, 2.45)], 8)])
    jet = lathe([(0.1, 2.45), (0.4, 3.6), (0, 4)], 5).coloured((0.82, 0.93, 1))
    return merge([basin, bowl, water.coloured((0.3, 0.68, 0.85)), jet])


def parasol() -> Mesh:
    """A striped sunshade over a towel."""
    gore = flat_shaded([(0, 0, 2.6), (1.4, -0.58, 2.05), (1.4, 0.58, 2.05)], [(0, 1, 2)])
    shade = two_sided(striped(gore.turned((0, 0, 1), n * math.pi / 4) for n in range(8)))
    pole = beams([(0, 0, -0.4), (0, 0, 2.55)], 0.06, WHITE)
    return merge([shade, pole, block((1.9, 0.8, 0.3), (0.5, 0.8, -0.25))])


def flag() -> Mesh:
    """A flag on a pole, blown along X."""
    folds = (0, 0, 0), (0.9, 0.2, 0.1), (1.7, -0.15, 0.15), (2.6, 0.1, 0.35)
    cloth = loft([[(x, y, 6.3 - sag), (x, y, 7.9 - sag)] for x, y, sag in folds])
    return merge([two_sided(cloth), beams([(0, 0, -0.5), (0, 0, 8)], 0.11, STEEL)])


def cone() -> Mesh:
    """A traffic cone."""
    outline = [(0.155, 0.05), (0.1, 0.33), (0.068, 0.49), (0.03, 0.7), (0, 0.7)]
    band = lathe(outline[1:3], 10).coloured(WHITE)
    foot = block((0.42, 0.42, 0.05), colour=TRIM)
    return merge([foot, lathe(outline[:2], 10), band, lathe(outline[2:], 10)])


def crate() -> Mesh:
    """A wooden box, with a brace across each side."""
    edges = np.array([-0.5, -0.38, 0.38, 0.5])
    y, x = np.meshgrid(edges, edges, indexing="ij")
    faces = cells(np.dstack([x, y, np.full_like(x, 0.5)]))
    inner = np.arange(9) == 4
    brace = quads(
        [(-0.38, -0.38, 0.502), (-0.26, -0.38, 0.502), (0.38, 0.38, 0.502), (0.26, 0.38, 0.502)]
    )
    panel = quads(faces.reshape(9, 4, 3)[inner]).with_material(Material.PAINT, (0.76, 0.74, 0.7))
    side = merge([quads(faces.reshape(9, 4, 3)[~inner]), panel, brace])
    sides = [side.turned((1, 0, 0), quarter * math.pi / 2) for quarter in range(4)]
    ends = [side.turned((0, 1, 0), quarter * math.pi / 2) for quarter in (1, 3)]
    return merge(sides + ends).moved((0, 0, 0.5))
