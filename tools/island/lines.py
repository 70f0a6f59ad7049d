"""Lines on the map, such as a road's middle or the coast."""

import numpy as np


class Line:
    """A line through points, and its width."""

    def __init__(self, points, width=0.0):
        self.points, self.width = np.asarray(points, complex), width
        self.distances = np.append(0, abs(np.diff(self.points)).cumsum())
        self.length = self.distances[-1]

    @classmethod
    def of(cls, road):
        left, right = road.edges()
        return cls((left + right) / 2 @ (1, 1j), road.width)

    def at(self, distance, aside=0.0):
        """The point so far along the line, and so far to its left."""
        return np.interp(distance, self.distances, self.points) + 1j * aside * self.way(distance)

    def way(self, distance):
        """The line's direction, as a complex number of size 1."""
        ahead, behind = (np.interp(distance + d, self.distances, self.points) for d in (1, -1))
        return (ahead - behind) / abs(ahead - behind)

    def nearest(self, points):
        """How far each point is from the line, and how far along the line its nearest point is."""
        gap, along = np.full(np.shape(points), np.inf), np.zeros(np.shape(points))
        for start, step, before in zip(self.points, np.diff(self.points), self.distances):  # noqa: B905
            share = np.clip(((points - start) / step).real, 0, 1)
            away = abs(points - start - share * step)
            along = np.where(away < gap, before + share * abs(step), along)
            gap = np.minimum(away, gap)
        return gap, along

    def encloses(self, points):
        """Which points are inside the line, which must end where it begins."""
        spokes = self.points - np.asarray(points)[..., None]
        return abs(np.angle(spokes[..., 1:] * spokes[..., :-1].conj()).sum(axis=-1)) > np.pi


def rounded(corners, passes=2):
    """A closed line that cuts the corners of a polygon, by Chaikin's method."""
    points = np.array(corners) @ (1, 1j)
    for _ in range(passes):
        after = np.roll(points, -1)
        points = np.column_stack([3 * points + after, points + 3 * after]).ravel() / 4
    return Line(np.append(points, points[0]))
