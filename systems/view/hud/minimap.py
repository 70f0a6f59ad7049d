"""The minimap: the roads from above, with a dot for each vehicle."""

import itertools

import numpy as np

from jounce.components import Body, Chassis, Road
from jounce.engine.geometry.centre_line import Route
from jounce.engine.render.arrays import Floats
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.widgets import AMBER, CYAN, MUTED, WidgetBatch, set_if_changed
from jounce.systems.view.columns import Columns

MAX_SEGMENTS = 120  # Straight lines in a road, at most.
MAX_DOTS = 64
MARGIN = 1 / 12  # Of its longer side.


class Minimap:
    """A map of the roads that autopilots may follow. With no such road, nothing is drawn.

    `at` is a place on the screen and the same place on the map. `side` is the map's longer side, as
    a share of the screen's height.
    """

    def __init__(self, at: tuple[float, float], side: float) -> None:
        self._at, self._side = at, side
        self._widgets = WidgetBatch()
        self._queried: object = None

    def draw(self, world: BaseWorld, own: int, size: tuple[int, int]) -> None:
        """Draw the map in a window of this size. The dot of the entity `own` stands out."""
        if (query := (world, world.revision, own)) != self._queried:
            self._queried, vehicles = query, world.table(Chassis)["entity"]
            self._routes = [road.route for road in world.all(Road) if road.follow]
            self._bodies = Columns(world, Body, np.append(vehicles[vehicles != own], own))
        if not self._routes:
            return
        others = (~self._bodies["carried"][:-1]).nonzero()[0][:MAX_DOTS].tolist()
        if self._widgets.begin_layout((size, len(others), *self._routes)):
            self._lay_out(self._routes, len(others), size)
        places = self._on_screen(self._bodies["position"][[*others, -1], :2]).tolist()
        for dot, place in zip(self._dots, places, strict=True):
            dot.position = place
        set_if_changed(self._dots[-1], "visible", bool(self._bodies.present[-1]))
        self._widgets.draw()

    def _lay_out(self, routes: list[Route], others: int, size: tuple[int, int]) -> None:
        widgets = self._widgets
        lines = [_line(route) for route in routes]
        side = self._side * size[1]
        self._low, span = np.vstack(lines).min(axis=0), np.ptp(np.vstack(lines), axis=0)
        self._scale, self._margin = side / span.max(), MARGIN * side
        self._extent = span * self._scale + 2 * self._margin
        self._corner = (size - self._extent) * self._at
        (x, y), (width, height) = self._corner, self._extent
        widgets.panel(x, y, width, height, self._margin / 2)
        for route, line in zip(routes, lines, strict=True):
            points = self._on_screen(line).tolist()
            for start, end in itertools.pairwise(points):
                widgets.line(start, end, side / 60, MUTED)
            if route.closed:  # A bar across it, where a lap begins.
                ahead = route.segments[0].direction
                bar = np.array([-ahead.y, ahead.x]) * side / 27
                widgets.line(
                    (points[0] - bar).tolist(), (points[0] + bar).tolist(), side / 90, MUTED
                )
        self._dots = [widgets.dot(side / 54, CYAN) for _ in range(others)]
        self._dots.append(widgets.dot(side / 36, AMBER))

    def _on_screen(self, points: Floats) -> Floats:
        """Project points of the world to pixels. Those beyond the map stay at its edge."""
        inside = ((points - self._low) * self._scale + self._margin).clip(0, self._extent)
        return np.asarray(self._corner + inside)


def _line(route: Route) -> Floats:
    segments = route.segments.array
    starts, last = segments["start"][:: 1 + len(segments) // MAX_SEGMENTS], segments[-1]
    return np.vstack([starts, last["start"] + last["direction"] * last["length"]])[:, :2]
