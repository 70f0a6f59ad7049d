"""Finds the lanes at or near a point. A point whose z is infinite looks down from above."""

from __future__ import annotations

import math
from typing import NamedTuple

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.math import ZERO, Vec3, clamp

ABOVE, BELOW = 4.0, 1.0  # m from a lane's surface, within which a point is in the lane.
_MARGIN = 0.05  # m beyond a lane's edges and ends, so that none leaves a crack to the next.
_STOREY = 2.0  # m of height that tell a bridge from the road under it.
_TURNING = 0.25  # m a radian, by which a turning lane counts as further from what has a heading.
_U_TURN = 3.0  # rad. A turning circle overlaps no other lane.
_TIE = 0.25  # m. Lanes whose distances differ by less are equally near.


class Projection(NamedTuple):
    """A point in the frame of one segment of a lane."""

    segment: int  # Its first point; −1 for none.
    share: float  # From 0 to 1 along it.
    beyond: float  # m past either of its ends.
    offset: float  # m to the left.
    height: float
    center: Vec3


class LaneSpot(Record):
    """A distance along a lane, and how far that is from the point that was asked about."""

    lane: int
    distance: float
    gap: float


def project(network: LaneNetwork, segment: int, point: Vec3) -> Projection:
    """A point against a segment, which reaches between the cross-sections at its two ends."""
    a, b = network.points[segment], network.points[segment + 1]
    chord = b.position - a.position
    away = point - a.position
    if point.z == math.inf:
        normal = chord.cross(a.left + b.left).unit()
        away = Vec3(away.x, away.y, -(away.x * normal.x + away.y * normal.y) / max(normal.z, 0.01))
    past, short = away.dot(a.forward), (chord - away).dot(b.forward)
    share = clamp(past / max(past + short, 1e-9), 0.0, 1.0)
    left = (a.left + (b.left - a.left) * share).unit()
    up = (a.forward + (b.forward - a.forward) * share).cross(left).unit()
    away -= chord * share
    beyond = max(-past, -short, 0.0)
    center = a.position + chord * share
    return Projection(segment, share, beyond, away.dot(left), away.dot(up), center)


def locate(network: LaneNetwork, point: Vec3, facing: Vec3) -> Projection:
    """The lane that a point is in. Of several, it is the one whose centre is nearest.

    Unless `facing` is zero, a lane that runs that way counts as nearer. Where centres coincide, as
    they do at a fork, it is the lane that turns least.
    """
    best, least, top = Projection(-1, 0.0, 0.0, 0.0, 0.0, ZERO), math.inf, -math.inf
    if len(network.lanes) == 0:
        return best
    grid, reach = network.grid, _MARGIN if point.z == math.inf else ABOVE
    for row in range(grid.row_at(point.y - reach), grid.row_at(point.y + reach) + 1):
        for column in range(grid.column_at(point.x - reach), grid.column_at(point.x + reach) + 1):
            first, last = grid.item_range(column, row)
            for entry in range(first, last):
                segment = grid.items[entry]
                a, b = network.points[segment], network.points[segment + 1]
                bound = b.distance - a.distance + max(a.width, b.width) + reach
                if abs(a.position.x - point.x) > bound or abs(a.position.y - point.y) > bound:
                    continue
                found = project(network, segment, point)
                half = (a.width + (b.width - a.width) * found.share) / 2
                is_within = found.beyond <= _MARGIN and abs(found.offset) <= half + _MARGIN
                if not (is_within and -BELOW <= found.height <= ABOVE):
                    continue
                level = found.center.z if point.z == math.inf else -abs(found.height)
                cost = abs(found.offset) + found.beyond - 4.0 * half * facing.dot(a.forward)
                cost += 100.0 * max(abs(found.offset) - half, 0.0)
                if network.lanes[a.lane].junction >= 0:
                    weight = _TURNING * facing.dot(facing) + 1e-4
                    cost += weight * abs(network.lanes[a.lane].turn)
                if level > top + _STOREY or (level > top - _STOREY and cost < least):
                    best, least, top = found, cost, level
    return best


def find_nearest(
    network: LaneNetwork, point: Vec3, facing: Vec3, reach: float, spots: Buffer[LaneSpot]
) -> None:
    """List the nearest lane within reach of a point, with any that are as near.

    Unless `facing` is zero, lanes that run against it are left out.
    """
    spots.clear()
    if len(network.lanes) == 0:
        return
    least = _gather(network, point, facing, min(reach, ABOVE), _TIE, spots)
    if least + _TIE > ABOVE:
        least = _gather(network, point, facing, reach, _TIE, spots)
    for spot in spots:
        if spot.gap > min(least + _TIE, reach):
            spot.lane = -1


def widen(network: LaneNetwork, point: Vec3, spots: Buffer[LaneSpot]) -> None:
    """Add to a point's nearest lanes those that are up to a lane's width further from it."""
    least, width = math.inf, 0.0
    for spot in spots:
        if spot.lane >= 0 and spot.gap < least:
            least = spot.gap
            width = network.points[network.segment_at(spot.lane, spot.distance)].width
    if least < math.inf:
        spots.clear()
        _gather(network, point, ZERO, least + 1.5 * width, 1.1 * width, spots)
        for spot in spots:
            spot.lane = spot.lane if spot.gap <= least + 1.1 * width else -1


def _gather(
    network: LaneNetwork,
    point: Vec3,
    facing: Vec3,
    reach: float,
    tie: float,
    spots: Buffer[LaneSpot],
) -> float:
    """Note the nearest spot of each lane in the cells within reach. Returns the least gap."""
    grid, least = network.grid, math.inf
    for row in range(grid.row_at(point.y - reach), grid.row_at(point.y + reach) + 1):
        for column in range(grid.column_at(point.x - reach), grid.column_at(point.x + reach) + 1):
            first, last = grid.item_range(column, row)
            for entry in range(first, last):
                segment = grid.items[entry]
                a, b = network.points[segment], network.points[segment + 1]
                bound = b.distance - a.distance + min(least + tie, reach)
                if abs(a.position.x - point.x) > bound or abs(a.position.y - point.y) > bound:
                    continue
                if facing.dot(a.forward) < 0.0:
                    continue
                found = project(network, segment, point)
                rise = max(found.height - ABOVE / 2, -found.height - BELOW / 2, 0.0)
                aside, lane = abs(found.offset), network.lanes[a.lane]
                if lane.junction >= 0 and abs(lane.turn) < _U_TURN and facing.dot(facing) == 0.0:
                    aside = max(aside - a.width / 2, 0.0)  # It is on every lane that covers it.
                gap = Vec3(found.beyond, aside, rise).length()
                distance = a.distance + (b.distance - a.distance) * found.share
                if gap <= least + tie:
                    least = min(least, gap)
                    _note(spots, a.lane, distance, gap)
    return least


def _note(spots: Buffer[LaneSpot], lane: int, distance: float, gap: float) -> None:
    for spot in spots:
        if spot.lane == lane:
            if gap < spot.gap:
                spot.distance, spot.gap = distance, gap
            return
    spots.append(LaneSpot(lane=lane, distance=distance, gap=gap))
