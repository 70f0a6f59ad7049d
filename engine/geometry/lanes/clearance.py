"""Finds what is near to what, among a whole map's segments, and which walls are in a lane's way."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from jounce.engine.geometry import spatial_grid
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.lanes.polylines import Floats, dot, norm

Ints = NDArray[np.int_]

HEADROOM = 4.2  # m that a truck needs above a lane.
_MOST_PAIRS = 500_000  # At a time, to bound the memory that they take.


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes, laid end to end: each member's group, and its place in that."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts)[group]


def near(points: Floats, a: Floats, b: Floats, reach: float) -> Iterator[tuple[Ints, Ints]]:
    """Batches of points and segments from `a` to `b`, by index, that may be so near in plan."""
    low, high = np.minimum(a, b)[:, :2] - reach, np.maximum(a, b)[:, :2] + reach
    grid = spatial_grid.build(low, high, cells_per_item=4)
    place = ((points[:, :2] - (grid.left, grid.bottom)) * grid.per_metre).astype(int)
    cell = place.clip(0, (grid.columns - 1, grid.rows - 1)) @ (1, grid.columns)
    first = grid.starts.array[cell]
    counts = grid.starts.array[cell + 1] - first
    cuts = np.flatnonzero(np.diff(counts.cumsum() // _MOST_PAIRS)) + 1
    for part in np.split(np.arange(len(points)), cuts):
        point, rank = spread(counts[part])
        yield part[point], grid.items.array[first[part[point]] + rank]


def obstructs(walls: Floats, network: LaneNetwork, reach: float = 1.4) -> NDArray[np.bool_]:
    """Which walls come so near to a lane's centre, at a vehicle's height.

    They are upright, and given as [wall][corner][x, y, z], with the two at the foot first.
    """
    found = np.zeros(len(walls), bool)
    if not len(walls) or not len(network.points):
        return found
    points, bottoms, tops = _samples(network), walls[..., 2].min(axis=1), walls[..., 2].max(axis=1)
    for at, wall in near(points, walls[:, 0], walls[:, 1], reach):
        point, foot = points[at], walls[wall, 0]
        gap, run = (point - foot) * (1, 1, 0), (walls[wall, 1] - foot) * (1, 1, 0)
        gap -= run * (dot(gap, run) / np.maximum(dot(run, run), 1e-12)).clip(0, 1)[:, None]
        is_level = (point[:, 2] < tops[wall]) & (point[:, 2] + HEADROOM > bottoms[wall])
        found[wall[is_level & (norm(gap) < reach)]] = True
    return found


def _samples(network: LaneNetwork) -> Floats:
    """Points along every lane, 2 m apart at most."""
    points = network.points.array
    at = np.flatnonzero(points["lane"][:-1] == points["lane"][1:])
    start, run = points["position"][at], points["position"][at + 1] - points["position"][at]
    counts = (norm(run) / 2).astype(int) + 1
    segment, rank = spread(counts)
    return np.asarray(start[segment] + run[segment] * (rank / counts[segment])[:, None])
