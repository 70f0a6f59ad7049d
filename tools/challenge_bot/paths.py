"""Paths to follow, as complex numbers x + iy about a metre apart, and the speeds along them."""

import heapq
import itertools

import numpy as np

from jounce import Vec3
from jounce.components import Road


def flat(point):
    """The x and y of a point, as a complex number."""
    return point if isinstance(point, complex) else complex(point[0], point[1])


def through(points, rounding=6):
    """Straight legs between points, with their corners rounded over some metres either way."""
    corners = np.array([flat(each) for each in points])
    along = np.concatenate([[0], np.cumsum(abs(np.diff(corners)))])
    path = np.interp(np.arange(0, along[-1], 1.0), along, corners)
    window = np.hanning(2 * rounding + 3)
    ahead = np.arange(1, rounding + 2)
    ends = path[0] + (path[0] - path[1]) * ahead[::-1], path[-1] + (path[-1] - path[-2]) * ahead
    return np.convolve(np.concatenate([ends[0], path, ends[1]]), window / window.sum(), "valid")


def road_points(world, name):
    """The points of a road's centre line."""
    return [flat(each) for each in world.get(world.find(name), Road).route.segments.array["start"]]


def speeds(path, top, grip, braking, last):
    """The speed at each point: √(grip / curvature), lowered to brake in time for what follows."""
    legs = path[4:] - path[:-4]
    curvature = abs(np.angle(legs[4:] / legs[:-4])) / np.maximum(abs(legs[4:]), 0.1)
    allowed = np.minimum(np.sqrt(grip / np.maximum(np.pad(curvature, 4, "edge"), 1e-6)), top)
    allowed[-1] = min(allowed[-1], last)
    for index in range(len(path) - 2, -1, -1):
        step = abs(path[index + 1] - path[index])
        allowed[index] = min(allowed[index], np.sqrt(allowed[index + 1] ** 2 + 2 * braking * step))
    return allowed


def across_country(world, start, end, room=3.5, cell=3):
    """A way between two points that keeps some room from the island's scenery, by A*."""
    scenery = world.find("scenery")

    def is_free(at):
        ground = world.cast(Vec3(at.real, at.imag, 500), Vec3(at.real, at.imag, -50))
        return scenery not in world.overlap(ground.point + Vec3(0, 0, 1), room, bodies=False)

    steps = [cell * complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    order, came_from = itertools.count(), {0j: None}
    frontier = [(0.0, next(order), 0.0, 0j)]
    while frontier:
        _, _, cost, at = heapq.heappop(frontier)
        if abs(start + at - end) < 1.5 * cell:
            way = [end]
            while (at := came_from[at]) is not None:
                way.append(start + at)
            return way[::-1]
        for step in steps:
            if (to := at + step) not in came_from and is_free(start + to):
                came_from[to], total = at, cost + abs(step)
                heapq.heappush(
                    frontier, (total + 1.2 * abs(start + to - end), next(order), total, to)
                )
    raise RuntimeError(f"there is no way from {start} to {end}")
