"""What holds up a raised road, as triangles [triangle][corner][x, y, z]: its deck and its piers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jounce.engine.geometry.lanes import clearance
from jounce.engine.geometry.lanes.polylines import (
    VERTICAL,
    Floats,
    cross,
    distances,
    dot,
    norm,
    unit,
)

# In metres, for a full-size road:
DEPTH = 0.7  # Of the deck.
_GAP = 0.02  # Under the surface, at which its sides begin, so that no inner one shows through.
SPACING = 20.0  # Of piers.
_LOWEST = 1.6  # Of a deck that has piers.
_THICKNESS = 1.2
_CAP = 1.8  # The height over which a pier widens to carry the deck.
_FOOTING = 3.0  # By which it goes on into the ground, which may slope.
_STEM, _HEAD = 0.3, 0.8  # Of the road's width.


def deck(corners: Floats, normals: Floats, size: float) -> Floats:
    """The underside of a surface's triangles, and a side at each edge that no two of them share."""
    tops, bottoms = (corners - normals * (each * size) for each in (_GAP, DEPTH))
    following = np.roll(corners, -1, axis=1)
    middles = np.rint((corners + following).reshape(-1, 3) * (500 / size)).astype(np.int64)
    _, edge, uses = np.unique(middles, axis=0, return_inverse=True, return_counts=True)
    is_outer = (uses[edge.ravel()] == 1).reshape(-1, 3)
    inset = unit(cross(normals, following - corners)) * (_GAP * size)  # Behind any wall's foot.
    rims = (tops + inset, np.roll(tops, -1, axis=1) + inset, np.roll(bottoms, -1, axis=1), bottoms)
    return np.vstack([bottoms, _split(np.stack([each[is_outer] for each in rims], axis=1))])


def piers(
    spans: Sequence[Floats],
    grounds: Sequence[Floats],
    roads: Sequence[Floats],
    size: float,
    spacing: float = SPACING,
) -> Floats:
    """Piers at intervals under some spans, but for where they would stand in one of `roads`.

    Each span and road is [section][left or right][x, y, z]. `grounds` are the heights under each.
    """
    sections, ground = np.vstack(spans), np.concatenate(grounds)
    middles, halves = sections.mean(axis=1), (sections[:, 0] - sections[:, 1]) / 2
    ways = np.vstack([unit(np.gradient(each.mean(axis=1), axis=0)) for each in spans])
    ups = unit(cross(ways, halves))
    fits = (middles[:, 2] - ground > _LOWEST * size) & (ups[:, 2] > 0.45)
    fits &= ~_is_over_road(middles, norm(halves), roads, size)
    chosen, first = [], 0
    for span in spans:
        along = distances(span.mean(axis=1))
        due = min(spacing * size, along[-1]) / 2
        for at in np.flatnonzero(fits[first : first + len(span)]).tolist():
            if along[at] >= due:
                chosen.append(first + at)
                due = along[at] + spacing * size
        first += len(span)
    heads = (middles - ups * (0.7 * DEPTH * size))[chosen]
    return _hammerheads(heads, halves[chosen], ways[chosen], ground[chosen], size)


def _is_over_road(
    points: Floats, half_widths: Floats, roads: Sequence[Floats], size: float
) -> NDArray[np.bool_]:
    a, b = np.vstack([each[:-1] for each in roads]), np.vstack([each[1:] for each in roads])
    widths = np.maximum(norm(a[:, 0] - a[:, 1]), norm(b[:, 0] - b[:, 1]))
    a, b, found = a.mean(axis=1), b.mean(axis=1), np.zeros(len(points), bool)
    reaches = _STEM * half_widths + (_THICKNESS + 1.0) * size
    for at, under in clearance.near(points, a, b, float(reaches.max() + widths.max() / 2)):
        gap, run = points[at] - a[under], b[under] - a[under]
        level = run * (1, 1, 0)
        gap -= run * (dot(gap, level) / np.maximum(dot(level, level), 1e-12)).clip(0, 1)[:, None]
        aside = norm(gap * (1, 1, 0))
        is_below = gap[:, 2] > _LOWEST * size + 0.3 * aside  # Or else it is the road's own slope.
        found[at[is_below & (aside < reaches[at] + widths[under] / 2)]] = True
    return found


def _hammerheads(
    heads: Floats, halves: Floats, ways: Floats, ground: Floats, size: float
) -> Floats:
    """Piers that widen from a stem to a cap, each lofted through four rectangles."""
    level, along = halves * (1, 1, 0), unit(ways * (1, 1, 0)) * (_THICKNESS * size / 2)
    necks = heads - VERTICAL * (_CAP * size + abs(halves[:, 2:]) * _HEAD)
    feet = np.column_stack([heads[:, :2], np.minimum(ground, necks[:, 2]) - _FOOTING * size])
    lips = heads - VERTICAL * (0.4 * _CAP * size)
    tiers = (feet, level * _STEM), (necks, level * _STEM), (lips, halves * _HEAD)
    signs = (1, 1), (1, -1), (-1, -1), (-1, 1)
    rings = np.array(
        [
            [middle + half * u + along * v for u, v in signs]
            for middle, half in (*tiers, (heads, halves * _HEAD))
        ]
    )
    beside = np.roll(rings, -1, axis=1)
    return _split(np.stack([rings[:-1], beside[:-1], beside[1:], rings[1:]], -2).reshape(-1, 4, 3))


def _split(quadrilaterals: Floats) -> Floats:
    return quadrilaterals[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)
