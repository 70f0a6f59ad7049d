"""Streets: centre lines with counts of lanes, from which lanes, pavement and paint are drafted.

`junctions.lay_out` joins them. A plain `Road` and a way of OpenStreetMap both become streets.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from jounce.engine.geometry.lanes import paint
from jounce.engine.geometry.lanes.drafts import LaneDraft
from jounce.engine.geometry.lanes.network import SignalKind
from jounce.engine.geometry.lanes.polylines import (
    VERTICAL,
    Floats,
    cross,
    distances,
    divided,
    dot,
    interpolate,
    norm,
    unit,
)
from jounce.engine.geometry.lanes.road_map import StripDraft, StripKind

SHARP = 0.42  # The sine of the turn, about 25°, beyond which a corner is rounded.
_LONGEST = 8.0  # m, of a segment.
_EDGE_INSET = 0.3  # m from the edge of the pavement to its line.
_NARROWEST = 2.4  # m. Narrower lanes have no line between them.


@dataclass(eq=False)
class Street:
    """A stretch of road between two nodes, with the same lanes all along."""

    name: str
    line: Floats  # Rows of (x, y, z), each different from the one before.
    start: Hashable  # The nodes at its ends. Streets that name the same one meet there.
    end: Hashable
    width: Floats | float  # Overall: at each point, or at all. Its lanes share it equally.
    forward: int = 1  # How many lanes run along the line, and against it.
    backward: int = 1
    speed_limit: float = math.inf
    priority: int = 0  # At a junction, the lower gives way.
    left_hand: bool = False
    s: Floats | float = 0.0  # Along its road: at each point, or at the first.
    across: Floats | None = None  # Unit vectors to the left; by default, level ones.
    start_sign: SignalKind | None = None  # For traffic that leaves it there, whatever the node's.
    end_sign: SignalKind | None = None
    marked: bool = True
    number: int | None = None  # See `LaneDraft.road_number`.
    scale: float = 1.0  # Of its paint and its corners.
    drape: Callable[[Floats], Floats] = np.asarray  # Puts its lanes and paint on the terrain.
    backward_limit: float | None = None  # Against the line, if that is not `speed_limit`.
    shoulder: float = 0.0  # m of pavement beyond its lanes, on each side.

    def limit(self, along: bool) -> float:
        """The speed limit along its line, or against it."""
        return self.speed_limit if along or self.backward_limit is None else self.backward_limit


class Stretch:
    """A street or a part of one, as cross-sections."""

    def __init__(self, street: Street, rows: Floats) -> None:
        """Each row has a centre, the vector from there to the left edge, and `s`."""
        self.street, self.nodes, self.rows = street, (street.start, street.end), rows
        self.along = distances(rows[:, :3])
        self.lanes: dict[bool, list[LaneDraft]] = {}  # By direction, from the middle to the kerb.

    def section_at(self, distance: Floats | float) -> Floats:
        """The row at a distance along it."""
        return interpolate(distance, self.along, self.rows)

    def trim(self, start: float, end: float) -> None:
        """Cut so much off each end."""
        low, high, near = start, self.along[-1] - end, 0.05 * self.street.scale
        inner = self.along[(self.along > low + near) & (self.along < high - near)]
        self.rows = self.section_at(np.array([low, *inner, high]))
        self.along = distances(self.rows[:, :3])

    def _at(self, share: float) -> Floats:
        """The line that lies a share of the way from the left edge to the right."""
        return self.street.drape(self.rows[:, :3] + self.rows[:, 3:6] * (1 - 2 * share))

    def draft_lanes(self) -> None:
        """Fill `lanes`."""
        street, half = self.street, self.rows[:, 3:6]
        count = street.forward + street.backward
        for along, own in (True, street.forward), (False, street.backward):
            way, is_left = (1 if along else -1), along == street.left_hand
            self.lanes[along] = []
            for rank in range(own):
                from_kerb = (own - rank - 0.5) / count
                lane = LaneDraft(
                    street.name,
                    rank + 1 if is_left else -rank - 1,
                    self._at(from_kerb if is_left else 1 - from_kerb)[::way],
                    unit(half)[::way] * way,
                    norm(half)[::way] * 2 / count,
                    self.rows[::way, 6],
                    street.limit(along),
                    priority=street.priority,
                    left_hand=street.left_hand,
                    road_number=street.number,
                )
                self.lanes[along].append(lane)
            for left, right in itertools.pairwise(
                self.lanes[along][:: -1 if street.left_hand else 1]
            ):
                left.right, right.left = right, left
        if street.forward and street.backward:
            one, other = self.lanes[True][0], self.lanes[False][0]
            one.opposite, other.opposite = other, one

    def pavement(self) -> StripDraft:
        """Its surface."""
        beyond = unit(self.rows[:, 3:6]) * self.street.shoulder
        return StripDraft(StripKind.ASPHALT, self._at(0.0) + beyond, self._at(1.0) - beyond)

    def markings(self) -> Iterator[StripDraft]:
        """Its edge lines, and those between its lanes. Directions of two lanes have a solid one."""
        street, half = self.street, self.rows[:, 3:6]
        count, across = street.forward + street.backward, unit(half)
        for side in 1, -1:
            edge = self.rows[:, :3] + (half + across * street.shoulder) * side
            yield from edge_line(edge, across, side, street)
        if 2 * norm(half).max() / max(count, 1) < _NARROWEST * street.scale:
            return
        middle = street.forward if street.left_hand else street.backward
        dashes = paint.DASHES[0] * street.scale, paint.DASHES[1] * street.scale
        for index in range(1, count):
            style = None if index == middle and count > 2 else dashes
            yield from paint.line(
                self._at(index / count), across, paint.LINE_WIDTH * street.scale, style
            )


def edge_line(edge: Floats, across: Floats, side: int, street: Street) -> list[StripDraft]:
    """The line just inside the pavement's left edge, for a `side` of 1, or its right, for −1."""
    points = street.drape(edge - across * (side * max(_EDGE_INSET * street.scale, street.shoulder)))
    return paint.line(points, across, paint.LINE_WIDTH * street.scale)


def stretches_of(street: Street) -> Iterator[Stretch]:
    """A street in parts, between its sharp corners. Each of those becomes a node."""
    line, along = street.line, distances(street.line)
    ways = unit(line[1:] - line[:-1])
    lefts = unit(cross(VERTICAL, ways)) if street.across is None else street.across[1:]
    s = along + street.s if np.ndim(street.s) == 0 else np.asarray(street.s)
    halves = np.broadcast_to(np.asarray(street.width) / 2, len(line))
    is_sharp = (abs(dot(ways[1:] - ways[:-1], lefts[:-1])) > SHARP) | (dot(ways[1:], ways[:-1]) < 0)
    cuts = [0, *(np.flatnonzero(is_sharp) + 1).tolist(), len(line) - 1]
    nodes = [street.start, *(object() for _ in cuts[2:]), street.end]
    for index, (first, last) in enumerate(itertools.pairwise(cuts)):
        own = slice(first, last + 1)
        before, after = lefts[[first, *range(first, last)]], lefts[[*range(first, last), last - 1]]
        across = mitre(before, after) if street.across is None else street.across[own]
        rows = np.column_stack([line[own], across * halves[own, None], s[own]])
        counts = np.ceil(np.diff(along[own]) / (_LONGEST * street.scale))
        rows = interpolate(divided(along[own], counts), along[own], rows)
        part = replace(street, start=nodes[index], end=nodes[index + 1])
        part.start_sign = street.start_sign if first == 0 else None
        part.end_sign = street.end_sign if last == len(line) - 1 else None
        yield Stretch(part, rows)


def mitre(a: Floats, b: Floats) -> Floats:
    """The vectors that are one unit from two lines that meet, given their unit normals."""
    return np.asarray((a + b) / np.maximum(1 + dot(a, b), 0.5)[..., None])
