"""Road maps, and the service by which systems find lanes and routes."""

from __future__ import annotations

import math
import zlib
from typing import Any, NamedTuple

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import Opaque, derived, param, state
from jounce.engine.ecs.records.record import Service
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.system import Lookup
from jounce.engine.elementary import atan2, cos, sin
from jounce.engine.geometry.lanes import combining, locating, routing
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.lanes.road_map import RoadMap
from jounce.engine.geometry.lanes.routing import RouteSearch
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.pavement import Pavement
from jounce.engine.physics.road import Road
from jounce.engine.physics.road_layout import RoadJunctions, RoadLayout, layout_of
from jounce.engine.physics.surface import Surface
from jounce.engine.physics.terrain import Heightfield, Plane

REACH = 30.0  # m from a lane, within which a route may start or end.


class RoadNetwork(Component):
    """The roads of a map file, with their lanes, junctions, signals and markings."""

    requires = (Mount, Pavement)

    file: RoadMap = param(doc="An OpenDRIVE `.xodr`, or OpenStreetMap's `.osm` or `.osm.pbf`.")
    surface: Surface = param(Surface(), doc="What its roads are made of.")
    map: RoadMap = derived()  # As placed in the world.
    lit: float = state()  # Tells the signals for which `TrafficLight`s have been spawned.


class LanePosition(NamedTuple):
    """Where a point is in a lane."""

    road: Any
    """The road's id in its file, or a `Road`'s name. A system gets a number: that id, if it is
    one, or the `Road`'s entity; otherwise −1."""
    lane: int
    """The lane's id: −1, −2… to the right of the road's line, and 1, 2… to its left. 0 is none."""
    s: float
    """The distance along the road's line, in m."""
    offset: float
    """The distance from the lane's centre, in m, positive to its driver's left."""
    width: float
    """The lane's width there, in m."""
    heading: float
    """The direction of travel, in radians anticlockwise from +X."""
    speed_limit: float
    """The limit in m/s; infinity where there is none."""
    center: Vec3
    """The point of the lane's centre that is abreast of it."""
    in_junction: bool
    """Whether the lane crosses a junction."""
    number: int  # The lane's index in `Lanes.network`; −1 for none.
    distance: float  # From the lane's start.


class _Sources(Opaque):
    """What the network was built from."""

    def __init__(self) -> None:
        self.key: tuple[int, list[bytes]] = 0, []  # The rows of the roads and the terrain.
        self.copies: list[Component] = []  # They keep the addresses in those rows in use.
        self.roads = RoadLayout(RoadMap(), [], set(), set())
        self.networks: list[LaneNetwork] = []


class Lanes(Service):
    """The lanes of all a world's roads and maps, which a system may take as an argument.

    A position whose z is `math.inf` means the highest lane there. A unit test gets one from
    `world.service(Lanes)`.
    """

    maps: Lookup[RoadNetwork] = derived()
    roads: Lookup[Road] = derived()
    junctions: Lookup[RoadJunctions] = derived()
    mounts: Lookup[Mount] = derived()
    planes: Lookup[Plane] = derived()
    heightfields: Lookup[Heightfield] = derived()
    # These follow from the components, by exact arithmetic, so no snapshot holds them.
    network: LaneNetwork = derived()
    checksum: int = derived()  # While it stays the same, so do the lanes' numbers.
    search: RouteSearch = derived()  # Its `legs` and `points` are those of the last route.
    sources: _Sources = derived()

    def catch_up(self) -> None:
        """Build the network again, if a road has come, gone or changed."""
        sources, maps = self.sources, sorted(self.maps.values(), key=lambda part: part.entity)
        terrain = [*self.planes.values(), *self.heightfields.values()] if self.roads else []
        parts: list[Component] = [*self.roads.values(), *terrain]
        key = len(self.junctions), [bytes(part.row()) for part in parts]
        if key != sources.key:
            sources.roads = layout_of(
                self.roads, self.mounts, self.planes, self.heightfields, key[0] > 0
            )
            sources.key, sources.copies = key, [part.copy() for part in parts]
        networks = [*(part.map.lanes for part in maps), sources.roads.map.lanes]
        if networks != sources.networks:
            sources.networks, self.network = networks, combining.merged(networks)
            self.checksum = zlib.crc32(self.network.lanes.words.tobytes())

    def at(self, position: Vec3, heading: float = math.inf) -> LanePosition:
        """Find a point's lane from a system, as `World.lane_at` does. Off the road, `lane` is 0."""
        network = self.network
        found = locating.locate(network, _vector(position), _facing(heading))
        if found.segment < 0:
            return LanePosition(-1, 0, 0.0, 0.0, 0.0, 0.0, math.inf, ZERO, False, -1, 0.0)
        a, b, share = network.points[found.segment], network.points[found.segment + 1], found.share
        lane, way = network.lanes[a.lane], a.forward + (b.forward - a.forward) * share
        return LanePosition(
            lane.road_number,
            lane.id,
            a.s + (b.s - a.s) * share,
            found.offset,
            a.width + (b.width - a.width) * share,
            atan2(way.y, way.x),
            a.speed_limit,
            found.center,
            lane.junction >= 0,
            a.lane,
            a.distance + (b.distance - a.distance) * share,
        )

    def route(self, start: Vec3, end: Vec3, heading: float = math.inf) -> int:
        """Find a route from a system, as `World.route` does. Returns its count of points, or 0."""
        network, search = self.network, self.search
        locating.find_nearest(network, _vector(start), _facing(heading), REACH, search.starts)
        locating.find_nearest(network, _vector(end), ZERO, REACH, search.ends)
        # A node is on all the lanes that were laid round it, though it may be the centre of none.
        for attempt in range(2):
            if heading == math.inf and _is_at_node(network, self.at(start), attempt == 1):
                locating.widen(network, _vector(start), search.starts)
            if _is_at_node(network, self.at(end), attempt == 1):
                locating.widen(network, _vector(end), search.ends)
            if routing.find_legs(network, search, _vector(end)) < math.inf:
                break
        routing.trace(network, search)
        return len(search.points)

    def point(self, index: int) -> Vec3:
        """A point of the route that was found last."""
        return self.search.points[index].position


def _is_at_node(network: LaneNetwork, found: LanePosition, anywhere: bool) -> bool:
    """Whether a place is in a junction of streets: anywhere there, or off its lanes' centres."""
    if not (found.in_junction and network.lanes[found.number].is_inferred):
        return False
    return anywhere or abs(found.offset) > 0.3 * found.width


def _vector(point: Vec3) -> Vec3:
    x, y, z = point
    if not (abs(x) + abs(y) < math.inf and z > -math.inf):
        raise ValueError("a position must be finite")
    return Vec3(float(x), float(y), float(z))


def _facing(heading: float) -> Vec3:
    return Vec3(cos(float(heading)), sin(float(heading)), 0.0) if heading < math.inf else ZERO
