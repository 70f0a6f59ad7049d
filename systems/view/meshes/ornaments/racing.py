"""What stands round a circuit."""

import math

import numpy as np

from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import bevelled_box, box, cells, lathe, quads
from jounce.systems.view.meshes.ornaments.parts import CONCRETE, SLATE, WHITE, block, glazed, panels
from jounce.systems.view.meshes.palette import PLATE, STEEL, TRIM


def gantry() -> Mesh:
    """A start gantry that spans Y, over a chequered line that is three sevenths as wide."""
    tower = bevelled_box((1, 1, 8), 0.12).moved((0, 13.5, 4))
    banner = _chequers(36, 2, 0.6).turned((0, 1, 0), math.pi / 2).moved((0.42, 0, 6.9))
    lights = [box((0.2, 0.4, 0.4)).moved((-0.25, y, 5.55)) for y in np.linspace(-1.4, 1.4, 5)]
    return merge(
        [
            mirrored_pair(tower),
            box((0.8, 26, 1.8)).moved((0, 0, 6.9)),
            banner,
            banner.scaled((-1, 1, 1)),
            box((0.5, 3.8, 0.9)).moved((0, 0, 5.55)).coloured(TRIM),
            merge(lights).coloured((0.9, 0.12, 0.1)),
            _chequers(20, 3, 0.6).moved((0, 0, 0.025)),
        ]
    )


def grandstand() -> Mesh:
    """A roofed grandstand, whose crowd looks along +Y."""
    random, parts = np.random.default_rng(1), []
    shirts = np.array([WHITE, (0.85, 0.2, 0.15), (0.95, 0.75, 0.15), (0.2, 0.4, 0.8), TRIM])
    fan = lathe([(0.3, 0), (0.26, 0.6), (0, 0.95)], 3)
    for tier in range(5):
        y, height = 3.2 - 1.6 * tier, 1.4 + 0.8 * tier
        parts.append(box((36, 1.6, height)).moved((0, y, height / 2)).coloured(CONCRETE))
        for x in random.choice(np.linspace(-17, 17, 44), 22, replace=False):
            parts.append(fan.moved((x, y, height)).coloured(random.choice(shirts)))
    posts = [box((0.3, 0.3, 7.4)).moved((x, -3.8, 3.7)) for x in np.linspace(-17.7, 17.7, 5)]
    awnings = [box((4.5, 8.4, 0.15)).moved((x, 0, 0)) for x in np.linspace(-15.75, 15.75, 8)]
    roof = merge([*awnings[::2], merge(awnings[1::2]).coloured(PLATE)])
    return merge(
        [*parts, merge(posts).coloured(STEEL), roof.turned((1, 0, 0), 0.1).moved((0, 0, 7.7))]
    )


def barrier() -> Mesh:
    """A low wall along X."""
    return block((8, 0.5, 1.4), (0, 0, -0.4))


def garage() -> Mesh:
    """A pit garage, with a gallery over its door."""
    slats = panels([(0, z) for z in np.arange(0.5, 3.3, 0.55)], 6.2, 0.06, 5.1).coloured(SLATE)
    return merge(
        [
            block((10, 8, 4.2), colour=WHITE),
            panels((0, 0), 6.2, 3.3, 5.05).coloured(STEEL),
            slats,
            block((10.5, 8, 0.9), (0, 0, 3.7)),
            glazed(block((7.6, 7.4, 2), (-0.6, 0, 4.6))),
            block((7.8, 8, 2), (-0.6, 0, 4.6), WHITE).scaled((0.8, 1, 1)),
            block((10, 8, 0.35), (0, 0, 6.6), WHITE),
        ]
    )


def _chequers(columns: int, rows: int, side: float) -> Mesh:
    """A chequerboard that faces up, centred, with its columns along Y."""
    y, x = np.indices((columns + 1, rows + 1)) - np.reshape((columns, rows), (2, 1, 1)) / 2
    dark = np.indices((columns, rows)).sum(axis=0).repeat(4) % 2
    squares = quads(cells(side * np.dstack([x, y, 0 * x])))
    return squares.coloured(np.where(dark[:, None], TRIM, WHITE))
