"""What stands on an airfield, a dock or a building site, and boats at their moorings."""

import math
from dataclasses import replace

import numpy as np

from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import flat_shaded, lathe, loft, quads
from jounce.systems.view.meshes.ornaments.parts import (
    CONCRETE,
    RED,
    SLATE,
    WHITE,
    WOOD,
    beams,
    block,
    glazed,
    glowing,
    panels,
    striped,
    two_sided,
)
from jounce.systems.view.meshes.palette import STEEL, TRIM

MARKING_LAYER = 5  # Above every road's.
BUOY_LIGHT = (0.0, 0.0, 2.7)  # m


def hangar() -> Mesh:
    """A barrel roof on three walls, open in front."""
    y = np.linspace(13.3, -13.3, 9)
    curve = np.column_stack([0 * y, y, 10 - 4.6 * (y / 13.3) ** 2])
    bays = [
        loft(np.add(curve, [[(x, 0, 0)], [(x + 4.6, 0, 0)]])) for x in np.arange(-11.5, 11, 4.6)
    ]
    end = two_sided(loft([curve, curve * (1, 1, 0) + (0, 0, 5.4)])).coloured(WHITE)
    wall = [
        block((22, 0.6, 5.6), (0, 12.7, 0), WHITE),
        block((0.7, 3, 5.4), (10.8, 11.3, 0), SLATE),
    ]
    back = block((0.6, 26, 5.4), (-10.7, 0, 0), WHITE)
    ends = [end.moved((x, 0, 0)) for x in (-11, 11)]
    return merge([two_sided(striped(bays)), mirrored_pair(merge(wall)), back, *ends])


def windsock() -> Mesh:
    """A striped sock on a pole, blown along X."""
    rings = np.linspace((0.5, 0), (0.2, 3.6), 6)
    sock = two_sided(striped(lathe(rings[n : n + 2], 6) for n in range(5)))
    pole = beams([(0, 0, -0.5), (0, 0, 6.5)], 0.14, WHITE)
    return merge([pole, sock.turned((0, 1, 0), 1.75).moved((0.15, 0, 6))])


def marking() -> Mesh:
    """A rectangle of paint on the ground."""
    return _as_paint(_patch(1, 1))


def helipad() -> Mesh:
    """A ring round a letter H, painted on the ground."""
    bars = merge([mirrored_pair(_patch(7, 1.1).moved((0, 2.2, 0))), _patch(1.1, 3.3)])
    return _as_paint(merge([lathe([(8, 0), (7.1, 0)], 24), bars.coloured(WHITE)]))


def container() -> Mesh:
    """A ribbed shipping container."""
    ribs = panels([(y, 0.2) for y in np.linspace(-2.6, 2.6, 9)], 0.26, 2.2, 1.25)
    doors = panels([(-0.56, 0.2), (0.56, 0.2)], 1, 2.2, 3.08)
    relief = merge([mirrored_pair(ribs.turned((0, 0, 1), math.pi / 2)), doors])
    return merge([block((6.1, 2.45, 2.6)), replace(relief, colours=0.8 * relief.colours)])


def frame() -> Mesh:
    """The columns and floors of a building that is going up."""
    grid = [(x, y) for x in (-8.5, 0, 8.5) for y in (-8.5, 0, 8.5)]
    columns = [[(x, y, -0.5), (x, y, 13.9 if x <= 0 else 10.5)] for x, y in grid]
    girders = [[(x, -8.9, 14), (x, 8.9, 14)] for x in (-8.5, 0)]
    girders += [[(-8.9, y, 14), (0.4, y, 14)] for y in (-8.5, 0, 8.5)]
    bricks = (0.74, 0.42, 0.3)
    return merge(
        [
            beams(columns, 0.7),
            beams(girders, 0.75, RED),
            *(block((18, 18, 0.45), (0, 0, z)) for z in (4.3, 8.8)),
            block((0.4, 17, 4.1), (-8.5, 0, 4.7), bricks),
            block((8.5, 0.4, 4.1), (-4.2, -8.5, 4.7), bricks),
            block((8.5, 0.4, 1.6), (4.2, -8.5, 4.7), bricks),
        ]
    )


def plain_block() -> Mesh:
    """A box, for a wall, a post or a slab."""
    return block((1, 1, 1))


def yacht() -> Mesh:
    """A sailing boat, with its waterline at the origin."""
    corners = [
        (0.5, 0, 2),
        (0.5, 0, 10.8),
        (-3.8, 0.7, 2),
        (4.2, 0, 1.2),
        (0.7, 0, 9.6),
        (0.8, 0.8, 1.5),
    ]
    sails = merge(
        [flat_shaded(corners, [(0, 1, 2)]).coloured(WHITE), flat_shaded(corners, [(3, 4, 5)])]
    )
    mast = beams([(0.6, 0, 0.8), (0.6, 0, 11)], 0.14, STEEL)
    return merge(
        [_hull(9, 3, 0.8), block((3, 1.6, 0.6), (-0.4, 0, 0.8), WHITE), mast, two_sided(sails)]
    )


def trawler() -> Mesh:
    """A fishing boat, with its waterline at the origin."""
    rigging = [[(2, 0, 1.3), (2, 0, 7)], [(2, 0, 2.5), (-1, 0, 6.2)]]
    return merge(
        [
            _hull(13, 4.4, 1.4),
            block((3.2, 2.6, 2.5), (-2.8, 0, 1.4), WHITE),
            glazed(block((2.6, 2.7, 0.8), (-2.4, 0, 2.7))),
            block((3.7, 3, 0.2), (-2.8, 0, 3.9), RED),
            block((0.6, 0.6, 1.2), (-3.6, 0, 4.1), TRIM),
            block((1.6, 1.6, 0.7), (0.3, 0, 1.4), CONCRETE),
            beams(rigging, 0.2, WHITE),
        ]
    )


def buoy() -> Mesh:
    """A channel mark with a light, whose waterline is at the origin."""
    body = lathe([(0.7, -0.5), (0.9, 0.1), (0.9, 0.45), (0.5, 0.6), (0.38, 1.4)], 6)
    band, top = lathe([(0.38, 1.4), (0.3, 1.9)], 6), lathe([(0.3, 1.9), (0.2, 2.7), (0, 2.7)], 6)
    return merge([striped([body, band, top]), glowing(block((0.3, 0.3, 0.3), BUOY_LIGHT))])


def _hull(length: float, beam: float, freeboard: float) -> Mesh:
    """Topsides with a white strake, under a wooden deck."""
    half = np.array([(0.5, 0, 1.25), (0.3, 0.36, 1), (0, 0.5, 1), (-0.5, 0.4, 1), (-0.5, 0, 1)])
    rail = half * (length, beam, freeboard)
    strake, keel = rail - (0, 0, 0.25), rail * (0.85, 0.7, 0) - (0, 0, 0.6)
    deck = loft([rail, rail * (1, 0, 1)]).coloured(WOOD)
    return mirrored_pair(merge([loft([keel, strake]), loft([strake, rail]).coloured(WHITE), deck]))


def _patch(length: float, width: float) -> Mesh:
    return quads(
        np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (length, width, 0) / 2
    )


def _as_paint(mesh: Mesh) -> Mesh:
    return replace(mesh.moved((0, 0, 0.012)), decal=MARKING_LAYER, casts_shadow=False)
