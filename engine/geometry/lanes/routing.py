"""The shortest way through a lane network, by A*.

A node of the search is the start of a lane. An edge runs along the lane to a successor, or across
to a neighbour.
"""

from __future__ import annotations

import math

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.geometry.lanes.locating import LaneSpot
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.math import Vec3

SPACING = 2.0  # m between a route's points, along the lanes, at most.
CHANGE_LENGTH = 30.0  # m, over which a route moves to the next lane if it has the room.
_CHANGE_COST = 4.0  # m that a change of lane must save.
_SOLID_COST = 1000.0  # m. A solid line is crossed only where there is hardly another way.
_BEHIND = 1e-3  # m by which an end may lie behind the start, and count as reached.


class Leg(Record):
    """A part of a route: from `start` to `end` along a lane."""

    lane: int
    source: int  # The lane beside it on which the leg begins; itself, if it makes no change.
    start: float
    end: float


class RoutePoint(Record):
    """A point of a route, and the lane that it is in or is changing to."""

    position: Vec3
    lane: int
    distance: float  # Along that lane.


class Visit(Record):
    """An entry of the search: a way to a distance along a lane."""

    lane: int
    distance: float
    cost: float
    estimate: float  # Of the whole route.
    parent: int  # The visit before it; −1 at the start.
    is_change: bool
    is_end: bool


class RouteSearch(Value):
    """The working lists of a search, and its result."""

    starts: Buffer[LaneSpot]
    ends: Buffer[LaneSpot]
    visits: Buffer[Visit]
    heap: Buffer[int]  # Of visits. Its first `queued` items are in use.
    costs: Buffer[float]  # The least yet to each lane, in four ways: see `_offer`.
    legs: Buffer[Leg]
    points: Buffer[RoutePoint]


def find_legs(network: LaneNetwork, search: RouteSearch, goal: Vec3) -> float:
    """Fill `legs` with the shortest way from any of `starts` to any of `ends`, which are at `goal`.

    Returns its length; infinity, with no legs, if there is none.
    """
    search.visits.clear()
    search.heap.clear()
    search.legs.clear()
    search.costs.clear()
    for _ in range(4 * len(network.lanes)):
        search.costs.append(math.inf)
    slack, queued = -1.0, 0
    for spot in search.ends:
        if spot.lane >= 0:
            slack = max(slack, _apart(network.position_at(spot.lane, spot.distance), goal))
    for spot in search.starts:
        if spot.lane >= 0 and slack >= 0.0:
            first = Visit(lane=spot.lane, distance=spot.distance, parent=-1)
            queued = _offer(network, search, queued, first, goal, slack)
    while queued > 0:
        at = _pop(search, queued)
        queued -= 1
        visit = search.visits[at]
        if visit.is_end:
            return _list_legs(network, search, at)
        index, distance, cost = visit.lane, visit.distance, visit.cost
        lane = network.lanes[index]
        for spot in search.ends:
            if spot.lane == index and spot.distance >= distance - _BEHIND:
                end = max(spot.distance, distance)
                last = Visit(lane=index, distance=end, cost=cost + end - distance, parent=at)
                if visit.is_change:
                    last.cost += max(CHANGE_LENGTH - (end - distance), 0.0)
                last.is_end, last.estimate = True, last.cost
                queued = _push(search, queued, last)
        room = lane.length - distance
        for link in range(lane.first_successor, lane.last_successor):
            onward = Visit(lane=network.links[link], cost=cost + room, parent=at)
            queued = _offer(network, search, queued, onward, goal, slack)
        for side in range(2):
            beside = lane.left if side == 0 else lane.right
            if beside >= 0:
                change = Visit(lane=beside, parent=at, is_change=True)
                change.distance = network.abreast(index, distance, beside)
                change.cost = cost + _CHANGE_COST + max(CHANGE_LENGTH - room, 0.0)
                if not (lane.may_change_left if side == 0 else lane.may_change_right):
                    change.cost += _SOLID_COST
                queued = _offer(network, search, queued, change, goal, slack)
    return math.inf


def trace(network: LaneNetwork, search: RouteSearch) -> None:
    """Fill `points` from `legs`."""
    search.points.clear()
    for leg in search.legs:
        span = leg.end - leg.start
        # Where the lane bends, its own points are closer together, and so are the route's.
        own = network.segment_at(leg.lane, leg.end) - network.segment_at(leg.lane, leg.start)
        count = max(math.ceil(span / SPACING), own) if span > _BEHIND else 0
        count = max(count, 1 if leg.source != leg.lane else 0)
        for step in range(1 if len(search.points) > 0 else 0, count + 1):
            distance = leg.start + span * step / max(count, 1)
            position = network.position_at(leg.lane, distance)
            if leg.source != leg.lane:
                rest = max(1.0 - step / count * max(span / CHANGE_LENGTH, 1.0), 0.0)
                beside = network.abreast(leg.lane, distance, leg.source)
                aside = network.position_at(leg.source, beside) - position
                position += aside * (rest * rest * (3.0 - 2.0 * rest))
            search.points.append(RoutePoint(position=position, lane=leg.lane, distance=distance))


def _apart(a: Vec3, b: Vec3) -> float:
    return Vec3(a.x - b.x, a.y - b.y, 0.0).length()


def _offer(
    network: LaneNetwork, search: RouteSearch, queued: int, visit: Visit, goal: Vec3, slack: float
) -> int:
    """Queue a visit, unless as good a way is known. Returns the queue's length."""
    slot = 4 * visit.lane + (2 if visit.distance > 0.0 else 0) + (1 if visit.is_change else 0)
    if visit.cost >= search.costs[slot]:
        return queued
    search.costs[slot] = visit.cost
    here = network.position_at(visit.lane, visit.distance)
    visit.estimate = visit.cost + max(_apart(here, goal) - slack, 0.0)
    return _push(search, queued, visit)


def _push(search: RouteSearch, queued: int, visit: Visit) -> int:
    heap, at = search.heap, queued
    search.visits.append(visit)
    if len(heap) == queued:
        heap.append(0)
    while at > 0 and search.visits[heap[(at - 1) // 2]].estimate > visit.estimate:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = len(search.visits) - 1
    return queued + 1


def _pop(search: RouteSearch, queued: int) -> int:
    heap, visits = search.heap, search.visits
    top, sinking, at = heap[0], heap[queued - 1], 0
    while 2 * at + 1 < queued - 1:
        child = 2 * at + 1
        if (
            child + 1 < queued - 1
            and visits[heap[child + 1]].estimate < visits[heap[child]].estimate
        ):
            child += 1
        if visits[heap[child]].estimate >= visits[sinking].estimate:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = sinking
    return top


def _list_legs(network: LaneNetwork, search: RouteSearch, last: int) -> float:
    """Fill `legs` by following a visit's parents. Returns their length."""
    visits, chain = search.visits, search.heap  # The search is over, so its heap is free.
    chain.clear()
    at = visits[last].parent
    while at >= 0:
        chain.append(at)
        at = visits[at].parent
    source, length = -1, 0.0
    for back in range(len(chain)):
        at = len(chain) - 1 - back
        visit = visits[chain[at]]
        source = source if visit.is_change else visit.lane
        if at == 0 or not visits[chain[at - 1]].is_change:
            end = visits[last].distance if at == 0 else network.lanes[visit.lane].length
            search.legs.append(Leg(lane=visit.lane, source=source, start=visit.distance, end=end))
            length += end - visit.distance
    return length
