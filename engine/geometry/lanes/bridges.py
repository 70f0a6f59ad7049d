"""Bridges and their ramps, for streets that know only which of them pass over which."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from jounce.engine.geometry.lanes import clearance
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.lanes.polylines import (
    VERTICAL,
    Floats,
    cross,
    distances,
    divided,
    interpolate,
    norm,
)
from jounce.engine.geometry.lanes.road_map import StripDraft
from jounce.engine.geometry.lanes.streets import Street

RISE = 5.5  # m from a street to the one that passes over it.
_GRADES = 0.06, 0.1, 0.15, 0.22  # A ramp takes the first that leaves headroom under its bridge.
_STEEPER_WITHIN = 150.0  # m of a crossing that has too little.
_SPAN_PER_RISE = 20.0  # Of a bridge that crosses no street.
_STEP = 3.0  # m between the points of a ramp, at most.
_ROUNDING = 6.0  # m to each side, over which a change of grade is spread.
_LEVEL = 12.0  # m from a junction, within which its streets are level.
_PARAPET, _PIER = 0.9, 0.5  # m: the one's height, and half the other's width.
_PIER_SPACING = 24.0  # m


class Crossing(NamedTuple):
    """Where one street passes over another: their indices, and the distances along them."""

    upper: int
    lower: int
    along_upper: float
    along_lower: float
    point: Floats


def lift(streets: Sequence[Street], layers: Sequence[int], bridges: Sequence[bool]) -> list[int]:
    """Raise level streets over those of lesser layers, and those that lead to them as ramps.

    Returns the streets that could not be raised enough, as a ramp would be too steep.
    """
    if not any(layers) and not any(bridges):
        return []
    crossings = sorted(_crossings(streets, np.array(layers)), key=lambda each: layers[each.upper])
    low = np.array([each.line[:, :2].min(axis=0) for each in streets]) - _STEEPER_WITHIN
    high = np.array([each.line[:, :2].max(axis=0) for each in streets]) + _STEEPER_WITHIN
    grades, cramped = np.zeros(len(streets)), list[Crossing]()
    for grade in _GRADES:
        for each in cramped:
            grades[((low < each.point[:2]) & (each.point[:2] < high)).all(axis=1)] = grade
        ramps = _Ramps(streets, np.maximum(grades, _GRADES[0]).tolist())
        for at in np.flatnonzero(bridges).tolist():
            length = ramps.lengths[at]
            ramps.demand(at, length / 2, length / 2, min(length / _SPAN_PER_RISE, RISE))
        for _, group in itertools.groupby(crossings, lambda each: layers[each.upper]):
            for each, under in [(c, ramps.height(c.lower, c.along_lower)) for c in group]:
                reach = float(np.max(streets[each.lower].width)) / 2 + _ROUNDING
                ramps.demand(each.upper, each.along_upper, reach, under + RISE)
        cramped = [
            each
            for each in crossings
            if ramps.height(each.upper, each.along_upper)
            < ramps.height(each.lower, each.along_lower) + clearance.HEADROOM + 0.3
        ]
        if not cramped:
            break
    for at, street in enumerate(streets):
        if ramps.is_raised(at):
            street.line = ramps.line(at)
    return list(dict.fromkeys(each.upper for each in cramped))


class _Ramps:
    """The lowest heights that meet some demands, and nowhere change by more than a grade."""

    def __init__(self, streets: Sequence[Street], grades: list[float]) -> None:
        self._streets, self._grades = streets, grades
        self.lengths = [float(distances(each.line)[-1]) for each in streets]
        self._arms: dict[Hashable, list[tuple[int, Hashable]]] = {}
        for at, each in enumerate(streets):
            self._arms.setdefault(each.start, []).append((at, each.end))
            self._arms.setdefault(each.end, []).append((at, each.start))
        self._heights = dict.fromkeys(self._arms, 0.0)
        self._demands: dict[int, list[tuple[float, float, float]]] = {}

    def _climb(self, at: int, along: Floats | float) -> Floats:
        """The most that a street may rise, from its start to a distance along it."""
        street = self._streets[at]
        first, last = (
            _LEVEL if len(self._arms[node]) > 2 else _ROUNDING
            for node in (street.start, street.end)
        )
        run = np.clip(along - first, 0.0, max(self.lengths[at] - first - last, 0.0))
        return np.asarray(run * self._grades[at])

    def demand(self, at: int, along: float, reach: float, height: float) -> None:
        """Raise a street to a height, within `reach` of a distance along it."""
        street, places = self._streets[at], [along - reach, along + reach, self.lengths[at]]
        low, high, whole = self._climb(at, np.array(places)).tolist()
        self._demands.setdefault(at, []).append((low, high, height))
        # Dijkstra's search, from the highest node down.
        order = itertools.count(2)
        queue = sorted([(low - height, 0, street.start), (whole - high - height, 1, street.end)])
        while queue:
            depth, _, node = heapq.heappop(queue)
            if -depth > self._heights[node]:
                self._heights[node] = -depth
                for arm, other in self._arms[node]:
                    fall = float(self._climb(arm, self.lengths[arm]))
                    heapq.heappush(queue, (depth + fall, next(order), other))

    def is_raised(self, at: int) -> bool:
        """Whether any of a street is off the ground."""
        street = self._streets[at]
        return at in self._demands or self._heights[street.start] + self._heights[street.end] > 0

    def _profile(self, at: int, along: Floats | float) -> Floats:
        street, climb = self._streets[at], self._climb(at, along)
        whole = float(self._climb(at, self.lengths[at]))
        ends = (0.0, 0.0, self._heights[street.start]), (whole, whole, self._heights[street.end])
        heights = np.zeros_like(climb)
        for low, high, height in (*ends, *self._demands.get(at, ())):
            heights = np.maximum(heights, height - abs(climb - np.clip(climb, low, high)))
        return heights

    def height(self, at: int, along: float) -> float:
        """A street's height at a distance along it."""
        return float(self._profile(at, along))

    def line(self, at: int) -> Floats:
        """A street's line at its heights, with its crests and sags rounded."""
        line = _densified(self._streets[at].line)
        shifts = (np.arange(25) / 12 - 1)[:, None] * _ROUNDING
        line[:, 2] = self._profile(at, distances(line) + shifts).cumsum(axis=0)[-1] / len(shifts)
        return line


def _densified(line: Floats) -> Floats:
    along = distances(line)
    return interpolate(divided(along, np.ceil(np.diff(along) / _STEP)), along, line)


def _crossings(streets: Sequence[Street], layers: clearance.Ints) -> list[Crossing]:
    """Wherever two streets of different layers cross, other than at a node that they share."""
    lines = [_densified(each.line) for each in streets]
    owner, _ = clearance.spread(np.array([len(each) - 1 for each in lines]))
    a, b = np.vstack([each[:-1] for each in lines]), np.vstack([each[1:] for each in lines])
    along, runs = np.concatenate([distances(each)[:-1] for each in lines]), b - a
    marked, found = np.flatnonzero(layers[owner]), {}
    for at, other in clearance.near(a[marked], a, b, _STEP):
        one = marked[at]
        up = np.where(layers[owner[one]] > layers[owner[other]], one, other)
        down = one + other - up
        sin, gap = cross(runs[up], runs[down])[:, 2], a[down] - a[up]
        with np.errstate(all="ignore"):
            t, u = cross(gap, runs[down])[:, 2] / sin, cross(gap, runs[up])[:, 2] / sin
        meets = (abs(t - 0.5) < 0.5 + 1e-9) & (abs(u - 0.5) < 0.5 + 1e-9) & (abs(sin) > 1e-9)
        for pair in np.flatnonzero(meets & (layers[owner[up]] > layers[owner[down]])).tolist():
            i, j = up[pair], down[pair]
            upper, lower, point = streets[owner[i]], streets[owner[j]], a[i] + runs[i] * t[pair]
            ends = (upper.start, upper.line[0]), (upper.end, upper.line[-1])
            if not any(n in (lower.start, lower.end) and norm(p - point) < 20 for n, p in ends):
                found[i, j] = Crossing(int(owner[i]), int(owner[j]), along[i], along[j], point)
    return list(found.values())


def structures(strips: Sequence[StripDraft], network: LaneNetwork) -> Floats:
    """The parapets and piers of pavement that is off the ground, less those in a lane's way.

    They are upright walls, as [wall][corner][x, y, z].
    """
    parapets, piers = [np.zeros((0, 4, 3))], [np.zeros((0, 4, 3))]
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)]) * _PIER
    for _, left, right in (each for each in strips if each.left[:, 2].max() > 0.1):
        for edge in left, right:
            tops = edge + VERTICAL * np.minimum(edge[:, 2:], _PARAPET)
            feet = edge - VERTICAL * np.minimum(edge[:, 2:], _PARAPET / 2)
            parapets.append(_walls(feet, tops)[np.maximum(edge[:-1, 2], edge[1:, 2]) > 0.1])
        along = distances(middle := (left + right) / 2)
        count = round(along[-1] / _PIER_SPACING)
        for top in interpolate((np.arange(count) + 0.5) * along[-1] / max(count, 1), along, middle):
            if top[2] > 1:
                piers.append(_walls(square + top * (1, 1, 0), square + top - VERTICAL * 0.2))
    sides, legs = np.vstack(parapets), np.vstack(piers)
    is_clear = ~clearance.obstructs(legs, network, 3.0).reshape(-1, 4).any(axis=1)
    return np.vstack([sides[~clearance.obstructs(sides, network, 1.2)], legs[is_clear.repeat(4)]])


def _walls(feet: Floats, tops: Floats) -> Floats:
    return np.stack([feet[:-1], feet[1:], tops[1:], tops[:-1]], axis=1)
