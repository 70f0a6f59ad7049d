"""The parts of a track. A wheel's has radius 1 with the belt, and width 1 on the Y axis."""

import math

from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import box, lathe
from jounce.systems.view.meshes.palette import TRIM

THICKNESS = 0.16  # Of the belt, as a share of a wheel's radius.
SHOE = (0.2, 0.195, 0.19)
WORN = (0.36, 0.35, 0.34)
_RIM = 1 - THICKNESS
_ONTO_Y = (1, 0, 0), -math.pi / 2


def shoe() -> Mesh:
    """One link, of length and width 1. It lies from its outer face, at z = 0, up to z = 1."""
    plate = box((0.94, 1, 0.65)).moved((0, 0, 0.675)).coloured(SHOE)
    return merge([plate, box((0.4, 1.02, 0.5)).moved((0, 0, 0.25)).coloured(WORN)])


def road_wheel() -> Mesh:
    """A dished wheel in its vehicle's paint, with a rubber rim and a ring of bolts."""
    rim = lathe([(_RIM, 0), (_RIM, 0.4), (0.7, 0.42)], 12).coloured(TRIM)
    dish = lathe([(0.7, 0.42), (0.58, 0.3), (0.26, 0.32), (0.2, 0.48), (0, 0.48)], 12)
    bolt = box((0.1, 0.1, 0.1)).moved((0.43, 0, 0.32)).coloured(TRIM)
    return mirrored_pair(merge([rim, dish, _ring(bolt, 5)]).turned(*_ONTO_Y))


def sprocket() -> Mesh:
    """A toothed wheel, for an idler."""
    disc = lathe([(0.72, 0), (0.72, 0.44), (0.3, 0.44), (0.22, 0.54), (0, 0.54)], 10)
    tooth = box((0.3, 0.18, 0.14)).moved((0.75, 0, 0.45)).coloured(WORN)
    return mirrored_pair(merge([disc, _ring(tooth, 10)]).turned(*_ONTO_Y))


def _ring(part: Mesh, count: int) -> Mesh:
    return merge(part.turned((0, 0, 1), index * math.tau / count) for index in range(count))
