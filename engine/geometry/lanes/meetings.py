"""Finds where centre lines cross or touch, and cuts them there into streets with shared nodes."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.geometry.lanes.polylines import Floats, dot, interpolate, norm, unit
from jounce.engine.geometry.lanes.streets import Street

_HEADROOM = 1.5  # m. With more height between them, one road passes over the other.
_GAP = 1.0  # m from a road's edge, within which another's end touches it.
_CROWD = 256  # Segments in one cell, beyond which not all pairs are tried.


class Meeting(NamedTuple):
    """Two lines, by index, and the `s` on each at which they meet."""

    one: int
    s: float
    other: int
    its_s: float


class Overpass(NamedTuple):
    """Two lines, by index, the place where one passes over the other, and by how much."""

    upper: int
    lower: int
    x: float
    y: float
    height: float


def find_meetings(lines: Sequence[Street]) -> list[Meeting]:
    """Where lines cross, or one ends on another. Each has arrays for its `s` and its `width`.

    A line whose `start` is its `end` is a loop.
    """
    a, b, owner = _segments(lines)
    one, here, other, there = _crossings(a, b, owner, lines)
    meets = abs(here[:, 2] - there[:, 2]) < _HEADROOM * here[:, 5]
    columns = (each[meets].tolist() for each in (one, here[:, 3], other, there[:, 3]))
    return [*map(Meeting, *columns), *_endings(a, b, owner, lines)]


def find_overpasses(lines: Sequence[Street]) -> Iterator[Overpass]:
    """Where lines cross with too much height between them to meet."""
    for one, here, other, there in zip(*_crossings(*_segments(lines), lines), strict=True):
        if abs(rise := float(here[2] - there[2])) >= _HEADROOM * here[5]:
            upper, lower = (one, other) if rise > 0 else (other, one)
            yield Overpass(int(upper), int(lower), float(here[0]), float(here[1]), abs(rise))


def _segments(lines: Sequence[Street]) -> tuple[Floats, Floats, NDArray[np.int_]]:
    """The starts and the ends of all segments, as x, y, z, s, width and scale; and their lines."""
    owner = np.repeat(np.arange(len(lines)), [len(each.line) - 1 for each in lines])
    rows = [np.column_stack([e.line, e.s, e.width, np.full(len(e.line), e.scale)]) for e in lines]
    return np.vstack([each[:-1] for each in rows]), np.vstack([each[1:] for each in rows]), owner


def _crossings(
    a: Floats, b: Floats, owner: NDArray[np.int_], lines: Sequence[Street]
) -> tuple[NDArray[np.int_], Floats, NDArray[np.int_], Floats]:
    """Where lines cross, seen from above: one line and its row there, and then the other's."""
    i, j = _nearby(a[:, :2], b[:, :2])
    u, v, gap = b[i] - a[i], b[j] - a[j], a[j] - a[i]
    det = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
    is_askew = abs(det) > 0.02 * norm(u) * norm(v)
    shares = [
        (gap[:, 0] * w[:, 1] - gap[:, 1] * w[:, 0]) / np.where(is_askew, det, 1) for w in (v, u)
    ]
    here, there = a[i] + u * shares[0][:, None], a[j] + v * shares[1][:, None]
    meets = is_askew & (np.maximum(abs(shares[0] - 0.5), abs(shares[1] - 0.5)) <= 0.5 + 1e-9)
    laps = np.array([np.ravel(e.s)[-1] if e.start == e.end else np.inf for e in lines])[owner[i]]
    apart = abs(here[:, 3] - there[:, 3])
    meets &= (owner[i] != owner[j]) | (np.minimum(apart, laps - apart) > 3 * here[:, 4])
    return owner[i][meets], here[meets], owner[j][meets], there[meets]


def _nearby(a: Floats, b: Floats) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """The pairs of segments that share a cell. None spans more than two cells either way."""
    size = 1.01 * abs(b - a).max() + 1e-6
    low, high = (
        np.floor(each / size).astype(np.int64) for each in (np.minimum(a, b), np.maximum(a, b))
    )
    corners = [(x[:, 0], y[:, 1], np.arange(len(a))) for x in (low, high) for y in (low, high)]
    entries = np.unique(np.vstack([np.column_stack(each) for each in corners]), axis=0)
    pairs = [np.zeros(0, np.int64)]
    for shift in range(1, _CROWD):
        is_same = (entries[shift:, :2] == entries[:-shift, :2]).all(axis=1)
        if not is_same.any():
            break
        pairs.append(entries[:-shift, 2][is_same] * len(a) + entries[shift:, 2][is_same])
    return np.divmod(np.unique(np.concatenate(pairs)), len(a))


def _endings(
    a: Floats, b: Floats, owner: NDArray[np.int_], lines: Sequence[Street]
) -> Iterator[Meeting]:
    order = a[:, 0].argsort(kind="stable")
    xs, reach = a[order, 0], 2 * (a[:, 4].max() + norm(b - a).max())
    for (index, line), (row, inner) in itertools.product(enumerate(lines), ((0, 1), (-1, -2))):
        if line.start == line.end:
            continue
        end, s, width = line.line[row], np.ravel(line.s)[row], np.ravel(line.width)[row]
        near = order[xs.searchsorted(end[0] - reach) : xs.searchsorted(end[0] + reach)]
        near = near[(owner[near] != index) | (abs(a[near, 3] - s) > 3 * width)]
        chords, found = b[near] - a[near], dict[int, float]()
        for point in end, end + unit(end - line.line[inner]) * (width / 2):
            share = dot(point - a[near, :3], chords) / np.maximum(dot(chords, chords), 1e-18)
            feet = a[near] + chords * share.clip(0, 1)[:, None]
            gaps = norm(feet[:, :3] - point)
            touches = gaps <= feet[:, 4] / 2 + _GAP * line.scale * (point is end)
            touches &= abs(feet[:, 2] - end[2]) < _HEADROOM * line.scale
            for at in np.flatnonzero(touches)[gaps[touches].argsort(kind="stable")]:
                found.setdefault(int(owner[near[at]]), float(feet[at, 3]))
        yield from (Meeting(index, float(s), other, its_s) for other, its_s in found.items())


def cut(lines: Sequence[Street], meetings: Sequence[Meeting]) -> list[list[Street]]:
    """Each line as streets between its meetings. Those within a road's width make one node."""
    leaders: dict[Hashable, Hashable] = {}

    def leader(node: Hashable) -> Hashable:
        while leaders.get(node, node) != node:
            node = leaders[node]
        return node

    marks: list[list[tuple[float, Hashable]]] = [[] for _ in lines]
    reaches = [float(np.max(line.width)) for line in lines]
    for number, meeting in enumerate(meetings):
        marks[meeting.one].append((meeting.s, number))
        marks[meeting.other].append((meeting.its_s, number))
    stops = []
    for line, own, reach in zip(lines, marks, reaches, strict=True):
        groups = _groups(line, own, reach)
        for _, nodes in groups:
            for node in nodes[1:]:
                leaders[leader(node)] = leader(nodes[0])
        stops.append([(s, nodes[0]) for s, nodes in groups])
    return [
        [
            _part(line, low, high, leader(a), leader(b))
            for (low, a), (high, b) in itertools.pairwise(own)
        ]
        for line, own in zip(lines, stops, strict=True)
    ]


def _groups(
    line: Street, marks: list[tuple[float, Hashable]], reach: float
) -> list[tuple[float, list[Hashable]]]:
    """The `s` of each node along a line, from its start to its end, and the marks that make it."""
    length, is_loop = float(np.ravel(line.s)[-1]), line.start == line.end
    reach = min(reach, length / 3)
    if is_loop:  # A node near the seam takes its place, so that the junction has room.
        marks = [
            (s - length * (s > length - min(3 * reach, length / 3)), node) for s, node in marks
        ]
    groups: list[list[tuple[float, Hashable]]] = []
    for mark in sorted(marks, key=lambda each: each[0]):
        if groups and mark[0] - groups[-1][0][0] <= reach:
            groups[-1].append(mark)
        else:
            groups.append([mark])
    found = [((each[0][0] + each[-1][0]) / 2, [node for _, node in each]) for each in groups]
    if is_loop:
        found = found if found and found[0][0] < 3 * reach else [(0.0, [line.start]), *found]
        return [*found, (found[0][0] + length, found[0][1])]
    first = [node for s, nodes in found if s < reach for node in nodes]
    last = [node for s, nodes in found if s > length - reach for node in nodes]
    inner = [each for each in found if reach <= each[0] <= length - reach]
    return [(0.0, [line.start, *first]), *inner, (length, [line.end, *last])]


def _part(line: Street, low: float, high: float, start: Hashable, end: Hashable) -> Street:
    """The street between two values of `s`, which may run over a loop's seam."""
    s = np.asarray(line.s)
    rows = np.column_stack([line.line, line.width, *([] if line.across is None else [line.across])])
    if low < 0 or high > s[-1]:
        s, rows = (
            np.concatenate([s[:-1] - s[-1], s[:-1], s + s[-1]]),
            np.vstack([rows[:-1]] * 2 + [rows]),
        )
    near = 0.01 * line.scale
    at = np.array([low, *s[(s > low + near) & (s < high - near)], high])
    rows = interpolate(at, s, rows)
    across = None if line.across is None else unit(rows[:, 4:])
    return replace(
        line, line=rows[:, :3], start=start, end=end, width=rows[:, 3], s=at, across=across
    )
