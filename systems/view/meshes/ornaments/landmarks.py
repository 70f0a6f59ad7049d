"""Tall things that are seen from afar."""

import math

import numpy as np

from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import lathe
from jounce.systems.view.meshes.ornaments.parts import (
    BARK,
    CONCRETE,
    COPPER,
    SLATE,
    STONE,
    TILES,
    WHITE,
    around,
    beams,
    block,
    gable,
    glazed,
    glowing,
    panels,
    spire,
    striped,
    two_sided,
)
from jounce.systems.view.meshes.palette import TRIM


def church() -> Mesh:
    """A nave, with a clock tower and a spire over its door."""
    windows = [(y, 3) for y in (-8.5, -4, 0.5, 5)]
    side = [panels(np.subtract(windows, (0, 0.3)), 2.2, 5.1, 6.56).coloured(STONE)]
    side.append(glazed(panels(windows, 1.5, 4.5, 6.62)))
    side += [block((1, 0.8, 8), (6.9, y, -2)) for y in (-10.7, -6.2, -1.7, 2.8, 7.3)]
    flanks = mirrored_pair(merge(side).turned((0, 0, 1), math.pi / 2))
    nave = merge([block((24, 13, 11), (0, 0, -2)), gable(24, 13, 9, 6, TILES), flanks])
    dial = (
        lathe([(1.7, 0), (1.4, 0.1)], 12).coloured(TRIM),
        lathe([(1.4, 0.1), (0, 0.1)], 12).coloured(WHITE),
    )
    face = [
        merge(dial).turned((0, 1, 0), math.pi / 2).moved((3.56, 0, 17.5)),
        beams([[(3.7, 0, 17.5), (3.7, *tip)] for tip in ((0, 18.7), (0.7, 17.1))], 0.16, TRIM),
        panels([(-1.2, 21.3), (1.2, 21.3)], 1.3, 3, 3.58).coloured(TRIM),
    ]
    tower = [
        block((7, 7, 28), (0, 0, -2)),
        *(block((7.5, 7.5, 0.45), (0, 0, z), STONE) for z in (8, 14.5, 20)),
        spire(8, 26, 12, COPPER),
        around(merge(face), 4),
        panels((0, -1), 3.4, 5.4, 3.56).coloured(STONE),
        panels((0, -1), 2.6, 5, 3.62).coloured(BARK),
        glazed(panels((0, 9.8), 1.4, 3.2, 3.6)),
    ]
    return merge([nave.moved((-3, 0, 0)), merge(tower).moved((11.5, 0, 0))])


def lighthouse() -> Mesh:
    """A banded tower, with a gallery and a lantern."""
    rings = np.linspace((3.3, 1), (2.1, 21), 6)
    rail = lathe([(3.1, 22.3), (3.1, 22.5)], 10).coloured(TRIM)
    return merge(
        [
            striped(lathe(rings[n : n + 2], 10) for n in range(5)),
            lathe([(4, -1), (4, 1), (0, 1)], 10).coloured(STONE),
            lathe([(2.1, 20.3), (3.2, 21.1), (3.2, 21.4), (0, 21.4)], 10).coloured(WHITE),
            two_sided(rail),
            around(beams([(3.1, 0, 21.4), (3.1, 0, 22.4)], 0.1, TRIM), 10),
            glowing(lathe([(1.6, 21.4), (1.6, 24.3)], 10)),
            around(beams([(1.62, 0, 21.4), (1.62, 0, 24.3)], 0.14, TRIM), 5),
            lathe([(0, 24.3), (2.2, 24.3), (1, 25.8), (0, 27)], 10),
            block((0.5, 1.2, 2.3), (3.1, 0, 1), TRIM),
        ]
    )


def windmill() -> Mesh:
    """A tower mill with four sails."""
    cloth = two_sided(panels((1.05, 2), 1.8, 6.8, 0)).coloured(WHITE)
    sails = around(merge([beams([(0, 0, 0), (0, 0, 9)], 0.3, BARK), cloth]), 4, (1, 0, 0))
    return merge(
        [
            lathe([(4.2, -2), (2.6, 11)], 8),
            lathe([(0, 11), (3.1, 11), (2.2, 13.4), (0, 14.8)], 8).coloured(TILES),
            sails.turned((1, 0, 0), 0.5).moved((4.2, 0, 12)),
            beams([(2, 0, 12), (4.5, 0, 12)], 0.6, BARK),
            block((0.8, 1.3, 3.4), (3.6, 0, -1), SLATE),
            around(glazed(block((0.6, 0.9, 1.2), (2.9, 0, 6))), 4),
        ]
    )


def control_tower() -> Mesh:
    """A glazed cab on a shaft."""
    return merge(
        [
            block((4.6, 4.6, 12), (0, 0, -1)),
            block((4.7, 4.7, 1.2), (0, 0, 8), (0.85, 0.25, 0.18)),
            lathe([(2.4, 10.5), (3.6, 11.6), (3.6, 12.4)], 8),
            glazed(lathe([(3.5, 12.4), (4, 14.6)], 8)),
            lathe([(0, 14.6), (4.3, 14.6), (4.3, 15), (0, 15.6)], 8).coloured(SLATE),
            beams([(0, 0, 15), (0, 0, 17.5)], 0.15, TRIM),
            panels((0, 0), 1.2, 2.3, 2.36).coloured(SLATE),
        ]
    )


def crane() -> Mesh:
    """A tower crane, whose jib points along X, with a girder on its hook."""
    zigzag = [[(1, (-1) ** n, 2.5 * n + 1), (1, -((-1) ** n), 2.5 * n + 3.5)] for n in range(13)]
    mast = around(merge([beams(zigzag, 0.16), beams([(1, 1, 0), (1, 1, 34)], 0.3)]), 4)
    web = [
        [
            (2 * n, 0.8 * (n % 2), 35.8 - 1.8 * (n % 2)),
            (2 * n + 2, 0.8 * (1 - n % 2), 34 + 1.8 * (n % 2)),
        ]
        for n in range(19)
    ]
    chords = beams(
        [[(-14, 0.8, 34), (38, 0.8, 34)], [(1, 1, 34), (0, 0, 40)], [(-1, 1, 34), (0, 0, 40)]], 0.28
    )
    ropes = [[(0, 0, 40), (26, 0, 35.8)], [(0, 0, 40), (-13, 0, 34)], [(27, 0, 34), (27, 0, 21)]]
    ropes += [[(27, 0, 21), (27, y, 19)] for y in (-2, 2)]
    return merge(
        [
            mast,
            mirrored_pair(merge([beams(web, 0.16), chords])),
            beams([(0, 0, 35.8), (36, 0, 35.8)], 0.28),
            beams(ropes, 0.1, TRIM),
            block((0.5, 7, 0.6), (27, 0, 18.4), (0.7, 0.25, 0.18)),
            block((4, 4, 2.2), (0, 0, -1), CONCRETE),
            block((3.5, 2, 2.8), (-12, 0, 32), CONCRETE),
            block((2.4, 1.6, 2.2), (1, -1.9, 31.6), WHITE),
            glazed(block((1.6, 1.7, 1.1), (1.5, -1.9, 32.4))),
        ]
    )


def arch() -> Mesh:
    """A bridge's two arches, their hangers and its girders, round a deck at the origin's height."""
    x = np.linspace(-45, 45, 13)
    rib = np.column_stack([x, np.full(13, 5.5), 20 - 21 * (x / 45) ** 2])
    deck = rib * (1, 1, 0)
    side = [
        beams(np.stack([rib[:-1], rib[1:]], axis=1), 1.1),
        beams(np.stack([rib, deck], axis=1)[1:-1], 0.18, WHITE),
        block((92, 1, 1.8), (0, 5.4, -1.7)),
    ]
    braces = beams(np.stack([rib, rib * (1, -1, 1)], axis=1)[2:-2], 0.6)
    abutments = [block((7, 13, 24), (end, 0, -24.2), STONE) for end in (-46, 46)]
    return merge(
        [mirrored_pair(merge(side)), braces, block((90, 10, 1), (0, 0, -1.2), CONCRETE), *abutments]
    )
