"""The lane network: directed lanes as sampled centre lines, with their links, junctions and signs.

It is the same for every format. Records name each other by index, with −1 for none, and a pair
`first_…`, `last_…` is a range that leaves out the last.
"""

from __future__ import annotations

from enum import IntEnum

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.geometry.spatial_grid import SpatialGrid
from jounce.engine.math import Vec3, clamp


class SignalKind(IntEnum):
    """What governs a stop line."""

    LIGHT = 0
    STOP = 1
    GIVE_WAY = 2


class LanePoint(Record):
    """A sample of a lane's centre line."""

    position: Vec3
    forward: Vec3  # The direction of travel.
    left: Vec3  # Across the surface, so it tilts on a bank.
    width: float
    distance: float  # From the lane's start.
    s: float  # Along its road's reference line. It falls in a lane that runs against that.
    curvature: float  # 1/m within the surface, positive to the left.
    speed_limit: float  # m/s, up to the next point. Infinite where there is none.
    lane: int


class Lane(Record):
    """A stretch of one lane that is driven one way, with no fork or merge but at its ends."""

    road: int  # An index into `LaneNetwork.road_names`.
    road_number: int  # The road's id, if that is a whole number, or a `Road`'s entity; else −1.
    id: int  # As in OpenDRIVE: −1, −2… to the right of the reference line, and 1, 2… to its left.
    first_point: int
    last_point: int
    length: float
    speed_limit: float  # The lowest of its points'.
    first_successor: int  # These two ranges are of `LaneNetwork.links`.
    last_successor: int
    first_predecessor: int
    last_predecessor: int
    # Its neighbours span the same stretch of road, so equal fractions of their lengths are abreast.
    left: int  # As its driver sees them. These two run the same way.
    right: int
    opposite: int  # The oncoming lane next to it.
    junction: int  # The junction that it crosses.
    priority: int  # Of two lanes that meet, the lower gives way.
    signal: int  # Its stop line. A lane within a junction has none: see the one before it.
    turn: float  # rad from its start to its end, positive to the left.
    may_change_left: bool  # The line on that side may be crossed.
    may_change_right: bool
    left_hand: bool  # Its traffic keeps to the left.
    is_inferred: bool  # No file drew it: it joins streets whose centre lines meet at a node.


class Junction(Record):
    """A place where roads meet."""

    center: Vec3
    first_lane: int  # A range of `LaneNetwork.links`: the lanes that cross it.
    last_lane: int
    phases: int  # How many groups of lights take turns; 0 if it has no lights.


class Signal(Record):
    """A stop line across one lane, with the light or the sign that governs it."""

    kind: SignalKind
    lane: int
    distance: float  # Of the line, along the lane.
    junction: int  # The one that the lane leads to.
    phase: int  # Lights of one junction and phase are green together.
    position: Vec3  # The foot of its post.


class LaneNetwork(Value):
    """Lanes that vehicles may drive in, and a grid in which to find them."""

    lanes: Buffer[Lane]
    points: Buffer[LanePoint]
    links: Buffer[int]  # Lanes, in the ranges that other records name.
    junctions: Buffer[Junction]
    signals: Buffer[Signal]
    grid: SpatialGrid  # Its items are segments, each by the index of its first point.
    road_names: str  # Joined by line feeds.

    def segment_at(self, lane: int, distance: float) -> int:
        """The point that begins the segment at a distance along a lane, or else the nearest one."""
        low, high = self.lanes[lane].first_point, self.lanes[lane].last_point - 1
        while high - low > 1:
            middle = (low + high) // 2
            if self.points[middle].distance <= distance:
                low = middle
            else:
                high = middle
        return low

    def position_at(self, lane: int, distance: float) -> Vec3:
        """The point of a lane's centre at a distance along it. It stops at the lane's ends."""
        index = self.segment_at(lane, distance)
        a, b = self.points[index], self.points[index + 1]
        return a.position + (b.position - a.position) * _share(a, b, distance)

    def direction_at(self, lane: int, distance: float) -> Vec3:
        """The direction of travel at a distance along a lane."""
        index = self.segment_at(lane, distance)
        a, b = self.points[index], self.points[index + 1]
        return (a.forward + (b.forward - a.forward) * _share(a, b, distance)).unit()

    def abreast(self, lane: int, distance: float, neighbour: int) -> float:
        """The distance along a lane's `left` or `right` neighbour that is beside one along it."""
        return distance * self.lanes[neighbour].length / self.lanes[lane].length


def _share(a: LanePoint, b: LanePoint, distance: float) -> float:
    return clamp((distance - a.distance) / (b.distance - a.distance), 0.0, 1.0)
