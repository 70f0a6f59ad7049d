"""Turning circles, which lie beyond a street's dead end, and lead from one side to the other."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.elementary import acos
from jounce.engine.geometry.lanes import clearance
from jounce.engine.geometry.lanes.clearance import Ints
from jounce.engine.geometry.lanes.drafts import LaneDraft
from jounce.engine.geometry.lanes.polylines import (
    VERTICAL,
    Floats,
    cos_sin,
    cross,
    distances,
    dot,
    norm,
    tangents,
    unit,
)
from jounce.engine.geometry.lanes.streets import Street

_RADIUS = 7.5  # m, of the lane: a little more than a truck's tightest turn.
_MARGIN = 3.0  # m from the lane's centre to the kerb.
_CLEAR = 6.0  # m from the kerb to another street's centre line; and half of that to a building.
_TOUCHING = 0.5  # m


def _shape(street: Street, offset: float) -> tuple[float, float]:
    """The radius of a circle's lane, and the angle by which it first bends away from the centre.

    Two arcs of radius r, which turn by φ and back, reach the circle's side if
    offset + r·(1 − cos φ) = r·cos φ.
    """
    radius = max(_RADIUS * street.scale, 1.5 * offset)
    return radius, acos((offset + radius) / (2 * radius))


def _arc(center: tuple[float, float], radius: float, start: float, end: float) -> Floats:
    count = math.ceil(abs(end - start) / 0.15)
    cos, sin = cos_sin(start + (end - start) * np.arange(count + 1) / count)
    return np.column_stack([center[0] + radius * cos, center[1] + radius * sin])


def turning_circle(
    street: Street, coming: LaneDraft, going: LaneDraft, half_width: float, node: Hashable
) -> tuple[LaneDraft, Floats]:
    """The lane round a circle, linked from the kerb lane of a street to its opposite; and its kerb.

    The kerb runs anticlockwise, from one corner of the street to the other.
    """
    origin, side = (coming.line[-1] + going.line[0]) / 2, going.line[0] - coming.line[-1]
    offset, hand = float(norm(side)) / 2, -1 if street.left_hand else 1
    axes = np.array([unit(cross(side * hand, VERTICAL)), unit(side)])

    def placed(points: Floats) -> Floats:
        return street.drape(origin + points[:, :1] * axes[0] + points[:, 1:] * axes[1])

    radius, bend = _shape(street, offset)
    center = 2 * radius * float(cos_sin(np.array(bend))[1]), 0.0
    away = _arc((0.0, -offset - radius), radius, math.pi / 2, math.pi / 2 - bend)[:-1]
    around = _arc(center, radius, -math.pi / 2 - bend, math.pi / 2 + bend)
    line = placed(np.vstack([away, around, away[::-1] * (1, -1)]))
    onward = 1 if coming.s[-1] > coming.s[0] else -1
    s = coming.s[-1] + onward * distances(line)
    across, width = unit(cross(VERTICAL, tangents(line))), np.ravel(coming.width)[-1]
    lane = LaneDraft(coming.road, coming.id, line, across, width, s, coming.speed_limit, [going])
    lane.junction, lane.left_hand, lane.road_number = node, coming.left_hand, coming.road_number
    coming.successors.append(lane)
    reach = math.pi / 2 + 0.8 * bend
    rim = _arc(center, radius + _MARGIN * street.scale, -reach, reach)
    return lane, placed(np.vstack([(0.0, -half_width), rim, (0.0, half_width)]))[::hand]


def with_room(streets: Sequence[Street], wanted: Sequence[bool], walls: Floats) -> set[Hashable]:
    """The dead ends of the wanted streets, on the ground, whose circles would touch nothing.

    `walls` are segments in the way, as [segment][end][x, y, z].
    """
    ends = [each for each in _dead_ends(streets) if wanted[each.street] and each.point[2] == 0]
    if not ends:
        return set()
    centers = np.array([each.point + each.way * (1.6 * _RADIUS) for each in ends])
    own, radius = np.array([each.street for each in ends]), _RADIUS + _MARGIN
    blocked = _is_near(centers, own, *_segments(streets), radius + _CLEAR)
    blocked |= _is_near(centers, own, walls, np.full(len(walls), -1), radius + _CLEAR / 2)
    each_other = np.arange(len(ends))
    blocked |= _is_near(centers, each_other, np.stack([centers] * 2, 1), each_other, 2 * radius)
    return {each.node for each, is_blocked in zip(ends, blocked, strict=True) if not is_blocked}


def unjoined(streets: Sequence[Street]) -> list[int]:
    """The streets, by index, that have a dead end on another's centre line."""
    if not (ends := _dead_ends(streets)):
        return []
    points, own = np.array([each.point for each in ends]), np.array([each.street for each in ends])
    return [*map(int, own[_is_near(points, own, *_segments(streets), _TOUCHING)])]


class _DeadEnd(NamedTuple):
    street: int
    node: Hashable
    point: Floats
    way: Floats  # Onward.


def _dead_ends(streets: Sequence[Street]) -> list[_DeadEnd]:
    arms = Counter(node for each in streets for node in (each.start, each.end))
    return [
        _DeadEnd(at, node, each.line[row], unit(each.line[row] - each.line[inner]))
        for at, each in enumerate(streets)
        for node, row, inner in ((each.start, 0, 1), (each.end, -1, -2))
        if arms[node] == 1
    ]


def _segments(streets: Sequence[Street]) -> tuple[Floats, Ints]:
    """All the streets' segments, and the street of each."""
    owners, _ = clearance.spread(np.array([len(each.line) - 1 for each in streets]))
    return np.vstack([np.stack([e.line[:-1], e.line[1:]], axis=1) for e in streets]), owners


def _is_near(
    points: Floats, own: Ints, segments: Floats, owners: Ints, reach: float
) -> NDArray[np.bool_]:
    """Which points are within reach, seen from above, of a segment that has another owner."""
    found, a, b = np.zeros(len(points), bool), segments[:, 0], segments[:, 1]
    for at, other in clearance.near(points, a, b, reach) if len(segments) else ():
        gap, run = (points[at] - a[other]) * (1, 1, 0), (b[other] - a[other]) * (1, 1, 0)
        gap -= run * (dot(gap, run) / np.maximum(dot(run, run), 1e-12)).clip(0, 1)[:, None]
        found[at[(norm(gap) < reach) & (owners[other] != own[at])]] = True
    return found
