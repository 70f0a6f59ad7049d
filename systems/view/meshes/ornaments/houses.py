"""Houses and shops, whose walls take their instance's colour."""

import math
from itertools import pairwise

import numpy as np

from jounce.engine.render.materials import Colour
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import quads
from jounce.systems.view.meshes.ornaments.parts import (
    SLATE,
    STONE,
    TILES,
    WHITE,
    block,
    gable,
    glazed,
    panels,
    spire,
    striped,
    two_sided,
    with_lods,
)

STOREY = 3.0  # m
_FAR_ERROR = 0.9  # m. Frames and shutters are left out from where so much would not show.
_QUARTER = (0, 0, 1), math.pi / 2


def cottage() -> Mesh:
    """One storey, with green shutters."""
    roof = gable(10, 7, 3.4, 2.4, TILES).turned(*_QUARTER)
    chimney = block((0.8, 0.8, 2), (-1, 3, 4.4), WHITE)
    return _dwelling(7, 10, 1, (3, 2), [roof, chimney], (0.2, 0.5, 0.4), shutters=True)


def house() -> Mesh:
    """Two storeys, with blue shutters."""
    roof = gable(9, 9, 6.4, 2.9, (0.72, 0.31, 0.21)).turned(*_QUARTER)
    chimney = block((0.9, 0.9, 2.4), (-1.4, -2.8, 7.6), STONE)
    return _dwelling(9, 9, 2, (3, 2), [roof, chimney], (0.22, 0.42, 0.62), shutters=True)


def townhouse() -> Mesh:
    """Three narrow storeys, with a gable toward the street."""
    attic = [
        panels((0, 10), 1.3, 1.5, 5.05).coloured(WHITE),
        glazed(panels((0, 10.15), 1, 1.2, 5.1)),
    ]
    return _dwelling(10, 7, 3, (3, 2), [gable(10, 7, 9.4, 3.9, SLATE), *attic], (0.45, 0.2, 0.16))


def shop() -> Mesh:
    """Three storeys, with a striped awning over the lowest."""
    edges = np.linspace(-4.6, 4.6, 12)
    awning = striped(
        quads([(5, a, 3.3), (6.6, a, 2.6), (6.6, b, 2.6), (5, b, 3.3)]).coloured((0.8, 0.24, 0.2))
        for a, b in pairwise(edges)
    )
    front = [
        panels([(-3, 0.5), (3, 0.5)], 3.2, 2.2, 5.14).coloured(WHITE),
        glazed(panels([(-3, 0.65), (3, 0.65)], 2.9, 1.9, 5.19)),
    ]
    extras = [spire(11, 9.4, 2.8, (0.82, 0.45, 0.27)), two_sided(awning), *front]
    return _dwelling(10, 10, 3, (3, 2), extras, (0.16, 0.3, 0.3))


def _dwelling(
    depth: float,
    width: float,
    storeys: int,
    bays: tuple[int, int],
    extras: list[Mesh],
    joinery: Colour,
    shutters: bool = False,
) -> Mesh:
    """Walls on a plinth, with so many `bays` of windows in front and at the side, and a door."""
    walls = block((depth, width, STOREY * storeys + 0.4))
    plinth = block((depth + 0.16, width + 0.16, 2.4), (0, 0, -2), STONE)
    door = panels((0, 0), 1.15, 2.3, depth / 2 + 0.16).coloured(joinery)
    far, near = [], [door, panels((0, 0), 1.5, 2.5, depth / 2 + 0.11).coloured(WHITE)]
    for side in range(4):
        span, reach = (depth, width / 2) if side % 2 else (width, depth / 2)
        across = ((np.arange(bays[side % 2]) + 0.5) / bays[side % 2] - 0.5) * span
        places = np.array([(y, 1.1 + STOREY * floor) for y in across for floor in range(storeys)])
        places = places[(side > 0) | (abs(places[:, 0]) > 0.1) | (places[:, 1] > STOREY)]
        layers = [
            panels(places - (0, 0.14), 1.25, 1.68, reach + 0.06).coloured(WHITE),
            glazed(panels(places, 0.97, 1.4, reach + 0.11)),
        ]
        if shutters:
            beside = [np.add(places, (each, -0.05)) for each in (-0.87, 0.87)]
            layers.append(panels(beside, 0.48, 1.5, reach + 0.06).coloured(joinery))
        turn = (0, 0, 1), side * math.pi / 2
        near.append(merge(layers).turned(*turn))
        far.append(glazed(panels(places, 1.05, 1.45, reach + 0.25)).turned(*turn))
    shell = [walls, plinth, *extras]
    return with_lods(merge(shell + near), (merge([walls, extras[0], *far]), _FAR_ERROR))
