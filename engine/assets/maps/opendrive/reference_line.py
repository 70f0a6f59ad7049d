"""A road's reference line: its plan view, its elevation and its superelevation, by `s`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from jounce.engine.assets.maps.xml_tree import Element
from jounce.engine.errors import ContentError
from jounce.engine.geometry.lanes.polylines import (
    Floats,
    cos_sin,
    cross,
    divided,
    interpolate,
    unit,
)

LONGEST = 500_000.0  # m, of one road.
FURTHEST = 2e7  # m from the origin.
_MOST_TURNING = 2000.0  # rad, of one spiral.
# Gauss-Legendre quadrature of three points, over [0, 1].
_NODES = 0.5 - math.sqrt(0.15), 0.5, 0.5 + math.sqrt(0.15)
_WEIGHTS = 5 / 18, 8 / 18, 5 / 18

Shape = Callable[[Floats], tuple[Floats, Floats, Floats, Floats]]
"""For distances along a curve, its u and v and its direction, in its own axes."""


class Cubics:
    """A function of `s` in pieces, each a + b·ds + c·ds² + d·ds³. Before the first, it is 0."""

    def __init__(self, elements: Sequence[Element], key: str = "s", origin: float = 0.0) -> None:
        rows = [
            [origin + each.number(key, 0.0), *(each.number(name, 0.0) for name in "abcd")]
            for each in elements
        ]
        self._rows = np.array([[-FURTHEST, 0, 0, 0, 0], *sorted(rows, key=lambda row: row[0])])
        self.starts: Floats = self._rows[1:, 0]

    def __bool__(self) -> bool:
        return bool(self._rows[:, 1:].any())

    def __call__(self, s: Floats) -> Floats:
        start, a, b, c, d = self._pieces(s)
        ds = s - start
        return np.asarray(a + ds * (b + ds * (c + ds * d)))

    def slope(self, s: Floats) -> Floats:
        """The derivative by `s`."""
        start, _, b, c, d = self._pieces(s)
        ds = s - start
        return np.asarray(b + ds * (2 * c + ds * 3 * d))

    def _pieces(self, s: Floats) -> Floats:
        index = self.starts.searchsorted(s, "right")
        if len(self.starts):  # Files round a first piece's start.
            index[(index == 0) & (s > self.starts[0] - 1e-3)] = 1
        return self._rows[index].T


class ReferenceLine:
    """The frame of a road at any `s`."""

    def __init__(self, road: Element) -> None:
        pieces = sorted(road.all("planView", "geometry"), key=lambda each: each.number("s"))
        for piece in pieces:
            if piece.number("length", most=LONGEST) < 0:
                raise ContentError("the `length` of a `<geometry>` cannot be negative", piece)
        self._pieces = [each for each in pieces if each.number("length") > 0] or pieces[:1]
        if not pieces:
            raise ContentError("a `<road>` needs a `<planView>` with a `<geometry>`", road)
        self._starts = np.array([each.number("s") for each in self._pieces])
        self._shapes = [_shape(each) for each in self._pieces]
        poses = [
            [p.number(name, most=FURTHEST) for name in ("x", "y", "hdg")] for p in self._pieces
        ]
        x, y, heading = np.array(poses).T
        self._poses = np.array([x, y, *cos_sin(heading)])
        self._elevation = Cubics(road.all("elevationProfile", "elevation"))
        self._roll = Cubics(road.all("lateralProfile", "superelevation"))
        self.breaks = np.concatenate([self._starts, self._elevation.starts, self._roll.starts])

    def frames(self, s: Floats) -> tuple[Floats, Floats, Floats]:
        """The points at rising values of `s`, and the directions of t and of h there."""
        which = np.maximum(self._starts.searchsorted(s, "right") - 1, 0)
        local = np.zeros((4, len(s)))
        for index, first, count in zip(
            *np.unique(which, return_index=True, return_counts=True), strict=True
        ):
            span = slice(first, first + count)
            local[:, span] = self._shapes[index](s[span] - self._starts[index])
        (x, y, cos, sin), (u, v, du, dv) = self._poses[:, which], local
        points = np.column_stack([x + u * cos - v * sin, y + u * sin + v * cos, self._elevation(s)])
        dx, dy = du * cos - dv * sin, du * sin + dv * cos
        forward = unit(np.column_stack([dx, dy, self._elevation.slope(s)]))
        left = np.column_stack([-dy, dx, np.zeros(len(s))])
        up = cross(forward, left)
        if not self._roll:
            return points, left, up
        cos, sin = (each[:, None] for each in cos_sin(self._roll(s)))
        return points, left * cos + up * sin, up * cos - left * sin


def _shape(geometry: Element) -> Shape:
    length = max(geometry.number("length"), 1e-9)
    for each in geometry.children:
        if each.tag == "line":
            return _line
        if each.tag == "arc":
            return _arc(each.number("curvature"))
        if each.tag == "spiral":
            return _spiral(each, length)
        if each.tag == "poly3":
            return _cubic([0.0, 1.0, 0.0, 0.0], [each.number(n) for n in "abcd"], length, None)
        if each.tag == "paramPoly3":
            u, v = ([each.number(name + axis) for name in "abcd"] for axis in "UV")
            return _cubic(u, v, length if each.word("pRange") == "arclength" else 1.0, length)
    choices = "`<line>`, `<arc>`, `<spiral>`, `<poly3>` or `<paramPoly3>`"
    raise ContentError(f"a `<geometry>` needs a {choices}", geometry)


def _line(ds: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    return ds, 0 * ds, 0 * ds + 1, 0 * ds


def _arc(curvature: float) -> Shape:
    def shape(ds: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        cos, sin = cos_sin(ds * curvature / 2)
        chord = 2 * sin / curvature  # It points halfway between the two headings.
        return chord * cos, chord * sin, cos * cos - sin * sin, 2 * sin * cos

    return shape if abs(curvature) > 1e-15 else _line


def _spiral(spiral: Element, length: float) -> Shape:
    """A clothoid, whose heading is k·ds + ½·k′·ds². Its direction is integrated from knots."""
    first, last = spiral.number("curvStart"), spiral.number("curvEnd")
    turning = max(abs(first), abs(last)) * length
    if turning > _MOST_TURNING:
        raise ContentError(f"the spiral turns more than the limit of {_MOST_TURNING:g} rad", spiral)

    def direction(ds: Floats) -> Floats:
        return np.array(cos_sin(ds * (first + ds * (last - first) / (2 * length))))

    def integral(start: Floats, end: Floats) -> Floats:
        ways = direction(start + (end - start) * np.array(_NODES)[:, None])
        a, b, c = (ways[:, at] * weight for at, weight in enumerate(_WEIGHTS))
        return np.asarray((a + b + c) * (end - start))

    count = 2 + int(4 * turning)
    knots = divided(np.array([0.0, length]), np.array([count]))
    reached = np.hstack([np.zeros((2, 1)), integral(knots[:-1], knots[1:]).cumsum(axis=1)])

    def shape(ds: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        index = np.maximum(knots.searchsorted(ds, "right") - 1, 0)
        (u, v), (du, dv) = reached[:, index] + integral(knots[index], ds), direction(ds)
        return u, v, du, dv

    return shape


def _cubic(u: list[float], v: list[float], end: float, length: float | None) -> Shape:
    """The curve (u(p), v(p)), by arc length. Given a `length`, p reaches its `end` just there."""
    a, b, c, d = np.array([u, v]).T[:, :, None]

    def velocity(p: Floats) -> tuple[Floats, Floats]:
        rate = b + p * (2 * c + p * 3 * d)
        return rate, np.sqrt(rate[0] * rate[0] + rate[1] * rate[1])

    count = min(64 + int(2 * (length or end)), 4096)
    knots = divided(np.array([0.0, end]), np.array([count]))
    arcs = np.append(0.0, (velocity((knots[1:] + knots[:-1]) / 2)[1] * (end / count)).cumsum())
    stretch = 1.0 if length is None else arcs[-1] / length

    def shape(ds: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        p = interpolate(ds * stretch, arcs, knots)
        point = a + p * (b + p * (c + p * d))
        rate, speed = velocity(np.clip(p, end * 1e-7, end * (1 - 1e-7)))  # An end may be a cusp.
        way = rate / np.maximum(speed, 1e-300)
        return point[0], point[1], way[0], way[1]

    return shape
