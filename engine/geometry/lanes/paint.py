"""Road markings, as strips of paint."""

from __future__ import annotations

import itertools

import numpy as np

from jounce.engine.geometry.lanes.polylines import Floats, distances, interpolate, norm
from jounce.engine.geometry.lanes.road_map import StripDraft, StripKind

LINE_WIDTH = 0.15  # m
DASHES = 3.0, 6.0  # m of paint, and m of gap.
_STOP_LINE = 0.4  # m
_SQUARE = 0.6  # m


def line(
    points: Floats,
    across: Floats,
    width: float = LINE_WIDTH,
    dashes: tuple[float, float] | None = None,
    finish: StripKind = StripKind.WHITE,
) -> list[StripDraft]:
    """A solid or a dashed line along some points. A whole number of dashes is fitted to it."""
    edges = np.hstack([points + across * (width / 2), points - across * (width / 2)])
    if dashes is None:
        return [StripDraft(finish, edges[:, :3], edges[:, 3:])]
    along, period = distances(points), dashes[0] + dashes[1]
    count = round(along[-1] / period)
    shares = np.array([dashes[1] / 2, period / 2, period - dashes[1] / 2]) / period
    at = (np.arange(count)[:, None] + shares) * (along[-1] / max(count, 1))
    return [StripDraft(finish, dash[:, :3], dash[:, 3:]) for dash in interpolate(at, along, edges)]


def stop_line(
    points: Floats, across: Floats, width: float, before: float, dashed: bool, scale: float = 1.0
) -> list[StripDraft]:
    """A line across a lane, so far `before` its end. A dashed one says to give way."""
    along = distances(points)
    end = max(along[-1] - before, _STOP_LINE * scale)
    at = np.array([end - _STOP_LINE * scale, end])
    middle, aside = interpolate(at, along, points), interpolate(at, along, across) * width
    spans = [(x / 4 - 0.46, x / 4 - 0.29) for x in range(4)] if dashed else [(-0.5, 0.5)]
    return [StripDraft(StripKind.WHITE, middle + aside * b, middle + aside * a) for a, b in spans]


def chequers(middle: Floats, ahead: Floats, across: Floats, scale: float) -> list[StripDraft]:
    """A circuit's finish line: three rows of squares. `across` spans the road."""
    count = min(max(round(float(norm(across)) / (_SQUARE * scale)), 2), 64)
    step, squares = ahead * norm(across) / count, []
    for row, column in itertools.product(range(3), range(count)):
        if (row + column) % 2:
            right = middle + step * np.array([[row], [row + 1]]) + across * (column / count - 0.5)
            squares.append(StripDraft(StripKind.WHITE, right + across / count, right))
    return squares
