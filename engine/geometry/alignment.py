"""The alignment of a road in three dimensions: a smooth ribbon through points with heights."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from jounce.engine.elementary import atan2, cos, sin
from jounce.engine.errors import ContentError
from jounce.engine.geometry.ribbons import Floats, Ribbon, dots, lengths, unit
from jounce.engine.math import LEFT, Vec3

Flags = NDArray[np.bool_]

MOST_ROWS = 500_000
_ROW_TURN = 0.05  # rad, at most, from one row to the next.
_SAMPLED = 0.79  # The chord of 46°. The points of a curve turn by no more than an octagon's.
_UNEVEN = 3.0  # A span so many times as long as its neighbours is a straight between bends.
_STRAIGHT = 1e-6  # rad
_PLAN_RADIUS, _PROFILE_RADIUS = 0.75, 5.0  # In widths: those to which a corner is rounded.
_STEEP = 0.85  # The sine of a climb beyond which "level across" is no guide to the road's roll.


def ribbon_through(table: Floats, closed: bool, smooth: bool, longest: float) -> Ribbon:
    """The ribbon through rows of x, y, z, bank, width to the right and width to the left.

    It curves through all the points if it is `smooth`, and otherwise through those that follow one
    bend. Elsewhere it runs straight, and its corners are rounded. No row is over `longest` apart.
    """
    if closed:
        is_repeated = lengths(table[0, :3] - table[-1, :3]) < 1e-6
        table = np.vstack([table[: len(table) - int(is_repeated)], table[:1]])
        table[-1, 3] += math.tau * round((table[-2, 3] - table[0, 3]) / math.tau)
    along = np.append(0.0, lengths(np.diff(table[:, :3], axis=0)).cumsum())
    points, tangents, places = _knots(table, along, closed, smooth)
    banks = _monotone(along, table[:, 3:4], places, closed)[:, 0]
    centers, tangents, places = _sampled(points, tangents, places, np.diff(banks), longest)
    banks, right, left = _monotone(along, table[:, 3:], places, closed).T
    level = _level_across(tangents)
    angles, which = np.unique(banks, return_inverse=True)
    turns = np.array([(cos(each), sin(each)) for each in angles.tolist()])[which]
    across = level * turns[:, :1] + np.cross(tangents, level) * turns[:, 1:]
    return Ribbon(centers, across, left, right)


def _knots(
    table: Floats, along: Floats, closed: bool, smooth: bool
) -> tuple[Floats, Floats, Floats]:
    """The ends of the cubic pieces: points, unit tangents, and distances along the polyline.

    Each point gives two knots. They differ only at a corner, which they cut off.
    """
    points, spans, widths = table[:, :3], np.diff(along), table[:, 4] + table[:, 5]
    chords = np.diff(points, axis=0) / spans[:, None]
    before = np.append(len(spans) - 1 if closed else 0, np.arange(len(spans)))
    after = np.append(np.arange(len(spans)), 0 if closed else len(spans) - 1)
    come, go = chords[before], chords[after]
    if (reversed_at := np.flatnonzero(dots(come, go) < -0.985)).size:
        raise ContentError(f"the road doubles back at its point number {reversed_at[0] + 1}")
    curved = _curved_spans(go - come, spans, widths, closed, smooth)
    # A circle's tangent, or that of the straight which the curve leaves.
    tangents = come * spans[after, None] + go * spans[before, None]
    is_level = _level_spans(chords[:, 2], closed)
    tangents[(is_level[before] | is_level[after]) & (abs(come + go)[:, 2] < _STEEP), 2] = 0.0
    tangents = np.where(curved[after, None], unit(tangents), go)
    tangents = np.where(curved[before, None], tangents, come)
    for end, inner in () if closed else ((0, 1), (-1, -2)):
        mirrored = 2 * dots(tangents[inner], chords[end]) * chords[end] - tangents[inner]
        tangents[end] = mirrored if curved[end] else chords[end]

    is_corner = ~curved[before] & ~curved[after]
    bend = np.where(is_corner[:, None], go - come, 0.0)
    sizes = lengths(bend * (_PLAN_RADIUS, _PLAN_RADIUS, _PROFILE_RADIUS)) * widths
    reach = np.minimum(sizes / lengths(go + come), np.minimum(spans[before], spans[after]) / 2)
    reach[reach < 1e-3 * widths] = 0.0
    cut = (reach > 0)[:, None]
    knots = np.stack([points - come * reach[:, None], points + go * reach[:, None]], axis=1)
    ways = np.stack([np.where(cut, come, tangents), np.where(cut, go, tangents)], axis=1)
    places = np.stack([along - reach, along + reach], axis=1).ravel()
    kept = np.diff(places, prepend=-np.inf) > 1e-7
    kept[0], kept[1] = False, True  # A closed road starts where its first corner ends.
    return knots.reshape(-1, 3)[kept], ways.reshape(-1, 3)[kept], places[kept]


def _neighbours(values: NDArray[np.generic], closed: bool, by: int = 1) -> tuple[Floats, Floats]:
    """The values so many before and after each. Beyond an open end they are zero."""
    padded = np.pad(values.astype(float), by, "wrap" if closed else "constant")
    return padded[: -2 * by], padded[2 * by :]


def _curved_spans(
    bends: Floats, spans: Floats, widths: Floats, closed: bool, smooth: bool
) -> Flags:
    """Which spans are parts of curves, given the change of direction at each point."""
    sizes, (earlier, later) = lengths(bends), _neighbours(spans, closed)
    beside = np.maximum(earlier * (sizes[:-1] > _STRAIGHT), later * (sizes[1:] > _STRAIGHT))
    is_even = spans <= _UNEVEN * beside
    if smooth:
        return is_even
    ways = unit(bends) * (sizes > _STRAIGHT)[:, None]
    is_gentle = is_even & (np.maximum(sizes[:-1], sizes[1:]) < _SAMPLED)
    agrees = is_gentle & ((dots(ways[:-1], ways[1:]) > 0.5) | (spans <= widths[:-1]))
    curved = agrees & (np.add(*_neighbours(agrees, closed)) > 0)
    # An inflection, or an open end, goes with the curve beside it.
    first, second = _neighbours(curved, closed)
    is_between = (first + (earlier == 0) > 0) & (second + (later == 0) > 0)
    return np.asarray(curved | (is_gentle & is_between & (spans < 1.5 * beside)))


def _level_spans(climbs: Floats, closed: bool) -> Flags:
    """Which spans must stay level: all that are, but for one at the crown or the foot of an arc."""
    (a, b), (far_a, far_b) = _neighbours(climbs, closed), _neighbours(climbs, closed, 2)
    is_crown = (a * b < 0) & (far_a * a > 1.1 * a * a) & (far_b * b > 1.1 * b * b)
    return np.asarray((abs(climbs) < _STRAIGHT) & ~is_crown)


def _sampled(
    points: Floats, tangents: Floats, places: Floats, rolls: Floats, longest: float
) -> tuple[Floats, Floats, Floats]:
    """The rows of a cubic Hermite curve through knots, in the knots' own three forms."""
    chords = np.diff(points, axis=0)
    spans, ways, first, second = lengths(chords), unit(chords), tangents[:-1], tangents[1:]
    turns = lengths(first - ways) + lengths(second - ways) + lengths(first + second - 2 * ways)
    counts = np.ceil(np.maximum(spans / longest, (turns + 3 * abs(rolls)) / _ROW_TURN)).astype(int)
    if counts.sum() > MOST_ROWS:
        raise ContentError(f"the road is too long and winding: it needs over {MOST_ROWS:,} pieces")
    counts = np.maximum(counts, 1)
    which = np.append(np.repeat(np.arange(len(counts)), counts), len(counts) - 1)
    t = ((np.arange(len(which)) - (counts.cumsum() - counts)[which]) / counts[which])[:, None]
    # With tangents of this length, the cubic meets a circular arc at its middle too.
    speeds = (4 * spans / np.maximum(2 + dots(first + second, ways), 1.0))[:, None]
    leaving, arriving = (first * speeds - chords)[which], (second * speeds - chords)[which]
    centers = points[which] + t * (chords[which] + (1 - t) * ((1 - t) * leaving - t * arriving))
    slopes = chords[which] + (1 - t) * (1 - 3 * t) * leaving - t * (2 - 3 * t) * arriving
    return centers, unit(slopes), places[which] + t[:, 0] * np.diff(places)[which]


def _monotone(knots: Floats, values: Floats, places: Floats, closed: bool) -> Floats:
    """Columns of values at other places, by cubics that never overshoot (Fritsch and Butland)."""
    spans = np.diff(knots)[:, None]
    rates = np.diff(values, axis=0) / spans
    padded = np.vstack([rates[-1 if closed else 0], rates, rates[0 if closed else -1]])
    a, b = padded[:-1], padded[1:]
    slopes = np.divide(2 * a * b, a + b, out=np.zeros_like(a), where=a * b > 0)
    laps = (places > knots[-1] + 1e-9)[:, None]
    places = places - laps[:, 0] * knots[-1]
    at = np.clip(knots.searchsorted(places, "right") - 1, 0, len(spans) - 1)
    t = (places - knots[at])[:, None] / spans[at]
    bulge = (1 - t) * ((1 - t) * (slopes[at] - rates[at]) - t * (slopes[at + 1] - rates[at]))
    return np.asarray(values[at] + t * spans[at] * (rates[at] + bulge))


def _level_across(tangents: Floats) -> Floats:
    """The unit vectors to the left of a road with no bank, which are level.

    Through a steep stretch, as in a loop, they are carried from the last flattest row before it to
    the next with the least twist, evenly spread. So they may come out upside down.
    """
    across, climbs = unit(np.cross((0.0, 0.0, 1.0), tangents)), abs(tangents[:, 2])
    last = len(tangents) - 1
    if not across[0].any():
        across[0] = LEFT
    end = 0
    for steep in np.flatnonzero(climbs > _STEEP).tolist():
        if steep < end or end == last:
            continue
        start, stop = steep, min(steep + 1, last)
        while start > end and climbs[start - 1] < climbs[start]:
            start -= 1
        while stop < last and (climbs[stop] > _STEEP or climbs[stop + 1] < climbs[stop]):
            stop += 1
        end = stop
        carried = _transported(tangents[start : end + 1], across[start])
        if dots(carried[-1], across[end]) < 0:
            across[end:] *= -1
        ups = np.cross(tangents[start : end + 1], carried)
        twist = atan2(float(dots(across[end], ups[-1])), float(dots(across[end], carried[-1])))
        turned = np.append(0.0, lengths(np.diff(tangents[start : end + 1], axis=0)).cumsum())
        angles = turned * (twist * (climbs[end] <= _STEEP) / max(turned[-1], 1e-9))
        turns = np.array([(cos(each), sin(each)) for each in angles.tolist()])
        across[start : end + 1] = carried * turns[:, :1] + ups * turns[:, 1:]
    return across


def _transported(tangents: Floats, first: Floats) -> Floats:
    """A vector across the first tangent, turned with each of the others by the shortest arc."""
    ways, vectors = [Vec3(*each) for each in tangents.tolist()], [Vec3(*first.tolist())]
    for a, b in pairwise(ways):
        vectors.append(vectors[-1] - (a + b) * (vectors[-1].dot(b) / max(1.0 + a.dot(b), 1e-9)))
    return np.array(vectors)
