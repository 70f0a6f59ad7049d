"""Arithmetic on arrays of points. It uses only what IEEE 754 defines, so all machines agree."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
VERTICAL = np.array([0.0, 0.0, 1.0])
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def dot(a: Floats, b: Floats) -> Floats:
    """The dot products of rows of (x, y, z)."""
    terms = a[..., :3] * b[..., :3]
    return terms[..., 0] + terms[..., 1] + terms[..., 2]


def cross(a: Floats, b: Floats) -> Floats:
    """The cross products of rows of (x, y, z)."""
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)


def norm(vectors: Floats) -> Floats:
    """The lengths of rows of (x, y, z)."""
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Floats) -> Floats:
    """Rows of (x, y, z) at a length of 1. One of no length stays so."""
    return vectors / np.maximum(norm(vectors), 1e-300)[..., None]


def distances(line: Floats) -> Floats:
    """The distance of each point along a polyline."""
    along = np.zeros(line.shape[:-1])
    along[1:] = norm(line[1:] - line[:-1]).cumsum(axis=0)
    return along


def tangents(line: Floats) -> Floats:
    """The direction at each point of a polyline: that of the parabola through its neighbours."""
    chords = line[1:] - line[:-1]
    spans = norm(chords)[..., None]
    units = chords / np.maximum(spans, 1e-300)
    if len(line) == 2:
        return units[[0, 0]]
    inner = unit(units[:-1] * spans[1:] + units[1:] * spans[:-1])
    # A chord lies halfway between the tangents at its ends.
    return unit(np.concatenate([2 * units[:1] - inner[:1], inner, 2 * units[-1:] - inner[-1:]]))


def interpolate(at: Any, knots: Floats, values: Floats) -> Floats:
    """Values, or rows of them, between rising knots; beyond the ends they are the ends'."""
    index = np.clip(knots.searchsorted(at, "right") - 1, 0, len(knots) - 2)
    span = np.maximum(knots[index + 1] - knots[index], 1e-300)
    share = np.clip(at - knots[index], 0.0, span) / span
    share = share[..., None] if values.ndim > 1 else share
    return np.asarray(values[index] + (values[index + 1] - values[index]) * share)


def divided(values: Floats, counts: Floats) -> Floats:
    """Rising values, with each interval cut into so many equal parts, or else left whole."""
    whole = np.maximum(counts, 1).astype(int)
    which = np.repeat(np.arange(len(whole)), whole)
    share = (np.arange(len(which)) - (whole.cumsum() - whole)[which]) / whole[which]
    return np.append(values[which] + share * np.diff(values)[which], values[-1])


def cos_sin(angles: Floats) -> tuple[Floats, Floats]:
    """Cosines and sines, by Taylor's series of a quarter of each angle, doubled twice."""
    x = (angles - math.tau * np.rint(angles / math.tau)) / 4
    cos = sin = np.ones_like(x)
    for n in range(16, 0, -2):
        cos, sin = 1 - cos * x * x / (n * (n - 1)), 1 - sin * x * x / (n * (n + 1))
    sin = sin * x
    for _ in range(2):
        cos, sin = (cos - sin) * (cos + sin), 2 * sin * cos
    return cos, sin
