"""The tracks that sliding tires leave."""

from dataclasses import replace

import numpy as np

from jounce.engine.render.instances import instances
from jounce.engine.render.materials import Material
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import Floats, about, compose, pointing, unrotate
from jounce.engine.render.shapes import quads
from jounce.systems.view.poses import Poses
from jounce.systems.view.slides import Slides

MOST = 1200
LIFE, FADE = 25.0, 6.0  # s, and the last of them.
SHORTEST, LONGEST = 0.6, 8.0  # m, of one piece.
LIFT = 0.015  # m
LAYER = 5  # Above every road.
RUBBER, SOIL = (0.05, 0.05, 0.055), (0.3, 0.23, 0.14)


class SkidMarks:
    """A ring of flat pieces, each from where a wheel's last one ended to where the wheel is."""

    def __init__(self) -> None:
        strip = quads([(0, -0.5, 0), (1, -0.5, 0), (1, 0.5, 0), (0, 0.5, 0)])
        self._mesh = replace(strip, decal=LAYER, casts_shadow=False)
        self._ring = instances(np.zeros((MOST, 3)))
        self._born, self._next = np.zeros(MOST), 0
        self._slides: Slides | None = None
        self._ends = np.zeros((0, 3))  # For each of its wheels; NaN for one that leaves no mark.

    def lay(self, slides: Slides, poses: Poses) -> None:
        on_ground = slides.wheels["support"] == 0  # A mark would not move with a deck.
        strengths = np.maximum(slides.burning, 0.8 * slides.digging) * on_ground
        rows = np.flatnonzero(strengths > 0.1)
        starts = self._ends[rows] if slides is self._slides else np.full((len(rows), 3), np.nan)
        self._slides, self._ends = slides, np.full((len(strengths), 3), np.nan)
        if not len(rows):
            return
        points, normals = slides.contacts(rows, poses)
        lengths = np.linalg.norm(points - starts, axis=1)
        self._ends[rows] = np.where(lengths[:, None] < SHORTEST, starts, points)
        new = np.flatnonzero((lengths >= SHORTEST) & (lengths < LONGEST))
        if len(new):
            pieces = instances(
                starts[new] + LIFT * normals[new],
                _lying(points[new] - starts[new], normals[new]),
                np.column_stack(
                    [lengths[new], slides.wheels["width"][rows[new]], np.ones(len(new))]
                ),
                np.where(slides.burning[rows[new], None] > 0, RUBBER, SOIL),
                opacity=0.15 + 0.45 * strengths[rows[new]],
                material=Material.FIXED,
            )
            slots = (self._next + np.arange(len(new))) % MOST
            self._ring[slots], self._born[slots] = pieces, poses.time
            self._next += len(new)

    def batches(self, time: float) -> list[Batch]:
        rows, born = self._ring[: self._next], self._born[: self._next]
        if time - born.min(initial=time) > LIFE - FADE:
            live = (time - born < LIFE).nonzero()[0]
            rows = rows.take(live)
            rows["opacity"] *= np.minimum((born[live] + LIFE - time) / FADE, 1)
        return [(self._mesh, rows)] if len(rows) else []


def _lying(along: Floats, normals: Floats) -> Floats:
    """The rotations that take Z to the normals, and X along some lines on the ground."""
    tilts = pointing(normals)
    x, y, _ = unrotate(tilts, along).T
    return compose(tilts, about((0, 0, 1), np.arctan2(y, x)))
