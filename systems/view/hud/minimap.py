"""The minimap: the roads from above, with a route, and a dot for each vehicle."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from jounce.components import Autopilot, Body, Chassis, Road, RoadNetwork
from jounce.components.lanes import Lanes
from jounce.engine.geometry.centre_line import Route
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import Floats
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.canvas import painting
from jounce.engine.ui.drawing import Drawing
from jounce.engine.ui.sprites import upload
from jounce.engine.ui.style import AMBER, CYAN, INK, MUTED, WHITE, Rgba
from jounce.systems.view.columns import Columns
from jounce.systems.view.hud.map_picture import lanes_picture

MAX_SEGMENTS = 120  # Straight lines in a road, at most.
MAX_DOTS = 64
MARGIN = 1 / 12  # Of its longer side.
WIDEST = 800.0  # m. Of a larger `RoadNetwork`, so much is shown round the player.
ROUTE: Rgba = (90, 230, 130, 255)
_REPLAN = 0.5  # s between searches for an autopilot's route.

Points = Sequence[Sequence[float]]


class Minimap:
    """A map of the roads that autopilots may follow. With no such road, nothing is drawn.

    `at` is a place on the screen and the same place on the map. `side` is the map's longer side, as
    a share of the screen's height. `route` gives the points to show, in place of the player's way
    to its autopilot's destination.
    """

    def __init__(
        self, at: tuple[float, float], side: float, route: Callable[[], Points | None] | None = None
    ) -> None:
        self._at, self._side, self._given_route = at, side, route
        self._layout: object = None
        self._route_layout: object = None
        self._queried: object = None
        self._planned: tuple[object, Floats] = None, np.zeros((0, 2))
        self._middle = np.full(2, math.inf)

    def draw(self, world: BaseWorld, own: int, size: tuple[int, int]) -> None:
        """Draw the map in a window of this size. An arrow stands for the entity `own`."""
        if (query := (world, world.revision, own)) != self._queried:
            self._queried = query
            self._query(world, own)
        if not self._routes and not self._networks:
            return
        others = (~self._bodies["carried"][:-1]).nonzero()[0]
        places, is_there = self._bodies["position"][:, :2], bool(self._bodies.present[-1])
        low, span = self._area(places[-1] if is_there else None)
        layout, route = (size, *low, *self._routes, *self._networks), self._route_of(world, own)
        side = self._side * size[1]
        with painting(size) as canvas:
            if layout != self._layout:
                self._layout, self._roads = layout, Drawing(canvas.typesetter)
                self._lay_out(low, span, size)
            if (route_layout := (layout, route.tobytes())) != self._route_layout:
                self._route_layout, self._route = route_layout, Drawing(canvas.typesetter)
                if len(route):
                    self._lay_out_route(route, side)
            canvas.extend(self._roads)
            canvas.extend(self._route)
            if self._is_part:
                others = others[self._shows(places[others])]
            *dots, (x, y) = self._on_screen(places[[*others[:MAX_DOTS], -1]]).tolist()
            for dot in dots:
                canvas.dot(dot[0], dot[1], side / 60, CYAN)
            if is_there:
                heading = world.get(own, Body).orientation.heading()
                canvas.dot(x, y, side / 21, INK)
                canvas.arrow(x, y, side / 27, heading, AMBER)

    def _query(self, world: BaseWorld, own: int) -> None:
        vehicles = world.table(Chassis)["entity"]
        self._bodies = Columns(world, Body, np.append(vehicles[vehicles != own], own))
        self._routes = [road.route for road in world.all(Road) if road.follow]
        self._circuits = [r.route for r in world.all(Road) if r.route.closed and r.circuit]
        networks = (each.map.lanes for each in world.all(RoadNetwork))
        self._networks = [each for each in networks if len(each.lanes)]
        points = [_line(route) for route in self._routes]
        points += [each.points.array["position"][:, :2] for each in self._networks]
        if points:
            self._bounds = np.vstack(points).min(axis=0), np.ptp(np.vstack(points), axis=0)
            self._is_part = bool(self._networks) and self._bounds[1].max() > WIDEST

    def _area(self, player: Floats | None) -> tuple[Floats, Floats]:
        """The corner and the extent of what is shown. It moves when the player nears its edge."""
        low, span = self._bounds
        if not self._is_part:
            return low, span
        wanted = low + span / 2 if player is None else player
        if abs(wanted - self._middle).max() > WIDEST / 5:
            self._middle = wanted.copy()
        return self._middle - WIDEST / 2, np.full(2, WIDEST)

    def _lay_out(self, low: Floats, span: Floats, size: tuple[int, int]) -> None:
        drawing, side = self._roads, self._side * size[1]
        self._low, self._scale, self._margin = low, side / span.max(), MARGIN * side
        self._extent = span * self._scale + 2 * self._margin
        self._corner = (size - self._extent) * self._at
        (x, y), (width, height) = self._corner, self._extent
        drawing.panel(x, y, width, height, self._margin / 2)
        if self._networks:
            inset = self._margin / 3
            corner, inner = low - (self._margin - inset) / self._scale, self._extent - 2 * inset
            picture = lanes_picture(self._networks, corner, self._scale, inner, MUTED)
            drawing.texture(upload(picture), round(x + inset), round(y + inset))
        for route in self._routes:
            points = self._add_line(drawing, _line(route), side / 60, MUTED)
            # A bar, where a lap begins.
            if route in self._circuits and self._shows(_line(route)[0]):
                ahead = route.segments[0].direction
                bar = np.array([-ahead.y, ahead.x]) * side / 27
                drawing.line(
                    (points[0] - bar).tolist(), (points[0] + bar).tolist(), side / 90, WHITE
                )

    def _route_of(self, world: BaseWorld, own: int) -> Floats:
        """The (x, y) of the route to show; there may be none."""
        if self._given_route is not None:
            points = self._given_route()
            return np.array([(p[0], p[1]) for p in (() if points is None else points)], float)
        pilot = world.get(own, Autopilot) if world.has(own, Autopilot) else None
        goal = pilot.destination if pilot and not pilot.arrived else ()
        if (plan := (world, own, goal, goal and world.time // _REPLAN)) != self._planned[0]:
            found = np.zeros((0, 2))
            if goal:
                lanes, body = world.service(Lanes), world.get(own, Body)
                end = Vec3(*[*goal, math.inf][:3])
                if lanes.route(body.position, end, body.orientation.heading()):
                    found = lanes.search.points.array["position"][:, :2].copy()
            self._planned = plan, found
        return self._planned[1]

    def _lay_out_route(self, route: Floats, side: float) -> None:
        """A line through points a few pixels apart, and a dot at its end."""
        gone = np.append(0.0, np.hypot(*np.diff(route, axis=0).T).cumsum()) * self._scale
        kept = np.unique(gone // (side / 50), return_index=True)[1]
        points = self._add_line(self._route, route[[*kept, -1]], side / 55, ROUTE)
        self._route.dot(points[-1][0], points[-1][1], side / 36, ROUTE)

    def _add_line(self, drawing: Drawing, line: Floats, width: float, colour: Rgba) -> Floats:
        """Add as much of a line as is on the map. Returns all its points, on the screen."""
        points, shown = self._on_screen(line), self._shows(line)
        for at in np.flatnonzero(shown[:-1] | shown[1:]):
            drawing.line(points[at].tolist(), points[at + 1].tolist(), width, colour)
        return points

    def _pixels(self, points: Floats) -> Floats:
        return np.asarray((points - self._low) * self._scale + self._margin)

    def _shows(self, points: Floats) -> NDArray[np.bool_]:
        pixels = self._pixels(points)
        return np.asarray(((pixels >= 0) & (pixels <= self._extent)).all(axis=-1))

    def _on_screen(self, points: Floats) -> Floats:
        """Project points of the world to pixels. Those beyond the map stay at its edge."""
        return np.asarray(self._corner + self._pixels(points).clip(0, self._extent))


def _line(route: Route) -> Floats:
    segments = route.segments.array
    starts, last = segments["start"][:: 1 + len(segments) // MAX_SEGMENTS], segments[-1]
    return np.vstack([starts, last["start"] + last["direction"] * last["length"]])[:, :2]
