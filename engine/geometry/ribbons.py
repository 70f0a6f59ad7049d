"""Ribbons: smooth strips of road in three dimensions, and the one mesh that holds many of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.record import Value
from jounce.engine.geometry.triangles import Triangles
from jounce.engine.math import Vec3

Floats = NDArray[np.float64]

_TWIST = 0.01  # m by which a facet may miss a twisted surface. Wheels and rays do not feel it.
_MOST_STRIPS = 16
_STRAIGHT = 1e-7  # rad. A row at which the edges and the normal turn by less is left out,
_LONGEST_RUN = 8  # but one in so many is kept, so that no triangle is long.
_FOOTING = 0.1  # Of a wall's height: how far it goes on below the surface.


class Ribbon(NamedTuple):
    """A strip that is straight from side to side, and curves smoothly through two or more rows.

    Rows should be at most 2 m and 3° apart, and need not be even. If the last is the first again,
    it is a loop. Its top is the side of forward × `across`.
    """

    centers: Floats
    """[row][x, y, z], each different from the one before."""
    across: Floats
    """[row][x, y, z]: unit vectors to the left, in the surface. Banking tilts them."""
    left: Floats | float
    """How far the left edge is along `across`, in each row or in all."""
    right: Floats | float
    """How far the right edge is against `across`. One may be negative, if their sum is not."""
    walls: tuple[float, float] = (0.0, 0.0)
    """The heights of barriers on the left edge and the right."""


class Paving(Value):
    """Smooth surfaces and their walls, as one mesh about a centre in the world."""

    mesh: Triangles
    center: Vec3
    undrawn: int  # So many of the last triangles are drawn by their owner, in its own way.


def pave(
    ribbons: Sequence[Ribbon],
    patches: Floats | None = None,
    walls: Floats | None = None,
    undrawn: Floats | None = None,
) -> Paving:
    """The paving of any number of ribbons, which may meet, overlap and cross over each other.

    `patches` are flat pieces of road, such as fill a junction's corners, anticlockwise from above;
    `walls` are further barriers; `undrawn` are others, such as buildings, that the caller draws.
    All are [triangle][corner][x, y, z].
    """
    none = np.zeros((0, 3, 3))
    tops, normals, sides = _tessellate(ribbons) if ribbons else (none, none, none)
    if patches is not None:
        flat = unit(np.cross(patches[:, 1] - patches[:, 0], patches[:, 2] - patches[:, 0]))
        tops, normals = np.vstack([tops, patches]), np.vstack([normals, np.stack([flat] * 3, 1)])
    rest = none if undrawn is None else undrawn
    rest = rest[lengths(np.cross(rest[:, 1] - rest[:, 0], rest[:, 2] - rest[:, 0])) > 1e-6]
    corners = np.vstack([tops, sides, none if walls is None else walls, rest])
    if not len(corners):
        return Paving()
    center = (corners.min(axis=(0, 1)) + corners.max(axis=(0, 1))) / 2
    mesh = Triangles.of(corners - center, normals)
    return Paving(mesh=mesh, center=Vec3(*center.tolist()), undrawn=len(rest))


def wall(feet: Floats, rises: Floats) -> Floats:
    """The triangles of a barrier that stands on a line of points, and rises by a vector at each."""
    return _panels(feet[:-1], feet[1:], rises[:-1], rises[1:])


def unit(vectors: Floats) -> Floats:
    """Vectors along the last axis, each divided by its length. Zero stays zero."""
    return np.asarray(vectors / np.maximum(lengths(vectors), 1e-300)[..., None])


def lengths(vectors: Floats) -> Floats:
    """The lengths of vectors along the last axis."""
    return np.sqrt(dots(vectors, vectors))


def dots(a: Floats, b: Floats) -> Floats:
    """The dot products of vectors along the last axis, added in the same order on any machine."""
    return np.asarray(a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2])


def _tessellate(ribbons: Sequence[Ribbon]) -> tuple[Floats, Floats, Floats]:
    """The top's triangles, the normals at their corners, and the walls' triangles."""
    counts = np.array([len(each.centers) for each in ribbons])
    centers = np.vstack([each.centers for each in ribbons]).astype(float)
    across = np.vstack([each.across for each in ribbons]).astype(float)
    last = counts.cumsum() - 1
    first, offsets = last - counts + 1, np.empty((len(centers), 2))
    for each, start, end in zip(ribbons, first.tolist(), (last + 1).tolist(), strict=True):
        offsets[start:end, 0], offsets[start:end, 1] = each.left, np.negative(each.right)
    # The surface is C(s) + t·A(s), so its normal is along (C' + t·A') × A. Both are linear in t.
    ahead, turning = _slopes(centers, across, first, last)
    edges = centers[:, None] + across[:, None] * offsets[..., None]
    ways = ahead[:, None] + turning[:, None] * offsets[..., None]
    # Where a bend is tighter than the road is wide, its inner edge runs backward.
    ways = np.where(dots(ways, ahead[:, None])[..., None] > 0.05, ways, 0.05 * ahead[:, None])
    ups = np.cross(ways, across[:, None])

    is_end = np.zeros(len(centers), bool)
    is_end[last] = True
    needed = is_end | np.roll(is_end, 1) | (np.arange(len(centers)) % _LONGEST_RUN == 0)
    bends = lengths(np.diff(unit(np.diff(edges, axis=0)), axis=0)).max(axis=1)
    rolls = lengths(np.diff(unit(ups), axis=0)).max(axis=1)
    needed[1:-1] |= np.maximum(bends, np.maximum(rolls[:-1], rolls[1:])) > _STRAIGHT
    kept = np.flatnonzero(needed)
    a, b = kept[:-1][~is_end[kept[:-1]]], kept[1:][~is_end[kept[:-1]]]

    heights = np.repeat(np.array([each.walls for each in ribbons], float), counts, axis=0)
    rises = unit(ups) * heights[..., None]
    span, side = np.nonzero((heights[a] > 0) & (dots(edges[b] - edges[a], ahead[a, None]) > 0))
    near, far = (a[span], side), (b[span], side)
    return *_strips(edges, ups, a, b), _panels(edges[near], edges[far], rises[near], rises[far])


def _slopes(
    centers: Floats, across: Floats, first: NDArray[np.int_], last: NDArray[np.int_]
) -> tuple[Floats, Floats]:
    """The rates of change per metre at each row: those of a parabola through its neighbours."""
    values = np.hstack([centers, across])
    spans = np.maximum(lengths(np.diff(centers, axis=0)), 1e-12)[:, None]
    chords = np.diff(values, axis=0) / spans
    is_loop = abs(values[first] - values[last]).max(axis=1) < 1e-6
    before, after = np.arange(len(values)) - 1, np.arange(len(values))
    before[first] = np.where(is_loop, last - 1, first)
    after[last] = np.where(is_loop, first, last - 1)
    slopes = chords[before] * spans[after] + chords[after] * spans[before]
    slopes /= spans[before] + spans[after]
    is_open = ~is_loop & (last - first > 1)
    start, end = first[is_open], last[is_open]
    slopes[start] = 2 * chords[start] - slopes[start + 1]
    slopes[end] = 2 * chords[end - 1] - slopes[end - 1]
    return slopes[:, :3], slopes[:, 3:]


def _strips(
    edges: Floats, ups: Floats, a: NDArray[np.int_], b: NDArray[np.int_]
) -> tuple[Floats, Floats]:
    """The triangles between rows `a` and `b`, and their normals. A twisted span has more."""
    # The diagonals of a twisted quadrilateral miss its middle by a quarter of the twist.
    twist = edges[b, 0] - edges[b, 1] - edges[a, 0] + edges[a, 1]
    error = abs(dots(twist, unit(unit(ups[a]).sum(axis=1) + unit(ups[b]).sum(axis=1)))) / 4
    cuts = np.clip(np.ceil(error / _TWIST), 1, _MOST_STRIPS).astype(int)
    span = np.repeat(np.arange(len(a)), cuts)
    strip = np.arange(len(span)) - (cuts.cumsum() - cuts)[span]
    rows = np.stack([a, b], axis=1)[span][:, [0, 0, 1, 0, 1, 1]]
    share = ((strip[:, None] + [0, 1, 1, 0, 1, 0]) / cuts[span, None])[..., None]
    corners, normals = (
        (each[rows, 0] * (1 - share) + each[rows, 1] * share).reshape(-1, 3, 3)
        for each in (edges, ups)
    )
    return corners, unit(normals)


def _panels(near: Floats, far: Floats, near_rise: Floats, far_rise: Floats) -> Floats:
    a, b = near - _FOOTING * near_rise, far - _FOOTING * far_rise
    return np.stack([a, b, far + far_rise, a, far + far_rise, near + near_rise], 1).reshape(
        -1, 3, 3
    )
