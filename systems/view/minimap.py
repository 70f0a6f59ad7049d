"""A road from above, with a dot for each vehicle on it."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jounce.components import Road
from jounce.systems.view.widgets import AMBER, MUTED, Rgba, Sheet

PIECES = 120  # Straight lines, at most.
SIDE = 0.3  # Of the screen's height, at most.
RIVAL: Rgba = (80, 205, 255, 255)


class Minimap:
    """In the bottom left corner. The last vehicle is the player's."""

    def __init__(self, road: Road) -> None:
        stretches = road.route.stretches.array
        self._line = stretches["start"][:: 1 + len(stretches) // PIECES, :2].copy()
        self._low, self._high = self._line.min(axis=0), self._line.max(axis=0)
        self._sheet = Sheet()
        self._layout: object = None

    def draw(self, positions: Sequence[Sequence[float]], size: tuple[int, int]) -> None:
        if (size, len(positions)) != self._layout:
            self._layout = size, len(positions)
            self._lay_out(len(positions), size[1])
        places = self._on_screen(np.array(positions)[:, :2]).tolist()
        for dot, place in zip(self._dots, places, strict=True):
            dot.position = place
        self._sheet.draw()

    def _lay_out(self, count: int, up: int) -> None:
        sheet, span, self._margin = self._sheet, self._high - self._low, up / 40
        sheet.delete()
        self._scale, self._corner = SIDE * up / span.max(), np.array([0.05, 0.09]) * up
        (x, y), (width, height) = self._corner - self._margin, span * self._scale + 2 * self._margin
        sheet.panel(x, y, width, height, self._margin / 2)
        points = self._on_screen(self._line).tolist()
        for start, end in itertools.pairwise([*points, points[0]]):
            sheet.line(start, end, up / 200, MUTED)
        way = np.subtract(points[1], points[0])
        bar = np.array([-way[1], way[0]]) * up / 90 / np.hypot(*way)
        sheet.line((points[0] - bar).tolist(), (points[0] + bar).tolist(), up / 300, MUTED)
        self._dots = [sheet.dot(up / 180, RIVAL) for _ in range(count - 1)]
        self._dots.append(sheet.dot(up / 120, AMBER))

    def _on_screen(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """What has strayed far stays at the panel's edge."""
        most = (self._high - self._low) * self._scale + self._margin
        inside = np.clip((points - self._low) * self._scale, -self._margin, most)
        return np.asarray(self._corner + inside)
