"""The list of scenery as it is built up, and the ground that is still free."""

from itertools import pairwise

import numpy as np

from island import land
from jounce.components import Ornament
from jounce.components.scenery.ornaments import USUAL

EAST, NORTH, WEST, SOUTH = 1, 1j, -1, -1j
HEADING = "shape,x,y,z,heading,color,scale,pitch,length,width,height"


class Layout:
    """Ornaments on the island. A direction, like a point, is a complex number."""

    def __init__(self, heights, roads):
        self.heights, self.roads = heights, roads
        self.reseed()
        self._rows, self._centres, self._radii = [], [], []

    def ground(self, points):
        return land.height_at(self.heights, points)

    def slope(self, points):
        """The gradient of the ground, over 4 m."""
        rises = (self.ground(points + d) - self.ground(points - d) for d in (2, 2j))
        return np.hypot(*rises) / 4

    def add(self, shape, at, facing=None, color="", scale=1, *, z=None, pitch=0, size=(0, 0, 0)):
        """Stand a shape on the ground, or at a height. With no `facing`, it is turned at random."""
        heading = self.random.integers(360) if facing is None else np.angle(facing, deg=True)
        z = self.ground(at) if z is None else z
        place = (_text(each, 2) or "0" for each in (at.real, at.imag, z))
        rest = (_text(each, 2) for each in (scale * (scale != 1), pitch, *size))
        self._rows.append(",".join([shape, *place, _text(heading, 1), color, *rest]).rstrip(","))
        usual = USUAL[Ornament[shape.upper()]].size
        if shape not in ("marking", "cloud", "crane"):
            self.reserve(at, scale * max(size[0] or usual[0], size[1] or usual[1]) / 2)

    def span(self, shape, start, end, color="", *, width=0, height=0):
        """Stretch a shape from one point to another, up or down the ground between them."""
        low, high = self.ground(np.array([start, end]))
        run = abs(end - start)
        pitch, size = (
            np.degrees(np.arctan2(low - high, run)),
            (np.hypot(run, high - low), width, height),
        )
        self.add(
            shape, (start + end) / 2, end - start, color, z=(low + high) / 2, pitch=pitch, size=size
        )

    def row(self, shape, corners, step, color=""):
        """Shapes end to end, each about `step` long, along straight lines through some corners."""
        for start, end in pairwise(corners):
            joints = np.linspace(start, end, max(round(abs(end - start) / step), 1) + 1)
            for pair in pairwise(joints):
                self.span(shape, *pair, color)

    def reserve(self, at, radius):
        """Keep a circle free of whatever asks `is_free` later."""
        self._centres.append(at)
        self._radii.append(radius)

    def is_free(self, at, radius):
        return bool((abs(np.array(self._centres) - at) > np.add(self._radii, radius)).all())

    def verge(self, points, but=()):
        """How far each point is from the edge of the nearest road or paving."""
        others = (line for name, line in self.roads.items() if name not in but)
        return np.min([line.nearest(points)[0] - line.width / 2 for line in others], axis=0)

    def reseed(self, at=0):
        """Start the random numbers afresh for a place, so that no change elsewhere alters it."""
        self.random = np.random.default_rng(
            [round(10 * each) % 2**32 for each in (at.real, at.imag)]
        )

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def csv(self):
        rows = sorted(self._rows, key=lambda row: row.partition(",")[0])
        return "\n".join(["# Written by tools/make_island.py.", HEADING, *rows, ""])


def _text(number, places):
    """A number as a cell. Zero is left empty."""
    return f"{rounded:g}" if (rounded := round(float(number), places)) else ""
