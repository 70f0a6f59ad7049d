"""The built-in wheel."""

import math

import numpy as np

from jounce.engine.render.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.shapes import lathe, quads

RUBBER = (0.12, 0.12, 0.13)
SIDEWALL = (0.17, 0.17, 0.18)
ALLOY = (0.82, 0.83, 0.86)
BRAKE = (0.07, 0.07, 0.08)
SEGMENTS = 15
SPOKES = 5


def wheel_mesh() -> Mesh:
    """A wheel of radius 1 and width 1 on the Y axis: scale it by (radius, width, radius)."""
    spoke = quads([(0, -0.15, 0.5), (0.62, -0.09, 0.46), (0.62, 0.09, 0.46), (0, 0.15, 0.5)])
    face = merge(
        [
            lathe([(1, 0.36), (0.7, 0.5)], SEGMENTS).coloured(SIDEWALL),
            lathe([(0.7, 0.5), (0.6, 0.45)], SEGMENTS).coloured(ALLOY),
            lathe([(0.6, 0.45), (0, 0.3)], SEGMENTS).coloured(BRAKE),
            *(
                spoke.turned((0, 0, 1), angle).coloured(ALLOY)
                for angle in np.arange(SPOKES) * math.tau / SPOKES
            ),
        ]
    )
    tread = lathe([(1, -0.36), (1, 0.36)], SEGMENTS).coloured(RUBBER)
    onto_y = (1, 0, 0), -math.pi / 2
    return merge([tread.turned(*onto_y), mirrored_pair(face.turned(*onto_y))])
