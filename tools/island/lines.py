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
        points = (left + right) / 2 @ (1, 1j)
        bends = abs(np.diff(points, 2)) > 1e-6
        return cls(points[np.r_[True, bends, True]], road.width)

    def at(self, distance, aside=0.0):
        """The point so far along the line, and so far to its left."""
        return np.interp(distance, self.distances, self.points) + 1j * aside * self.way(distance)

    def way(self, distance):
        """The line's direction, as a complex number of size 1."""
        ahead, behind = (np.interp(distance + d, self.distances, self.points) for d in (1, -1))
        return (ahead - behind) / abs(ahead - behind)

    def nearest(self, points):
        """How far each point is from the line, and how far along the line its nearest point is."""
        flat, steps, gaps, alongs = np.ravel(points), np.diff(self.points), [], []
        for some in np.array_split(flat, len(flat) // 200 + 1):  # In parts, to bound the memory.
            offsets = some[:, None] - self.points[:-1]
            shares = np.clip((offsets * (1 / steps)).real, 0, 1)
            away = abs(offsets - shares * steps)
            best = np.arange(len(some)), away.argmin(axis=1)
            gaps.append(away[best])
            alongs.append(self.distances[best[1]] + shares[best] * abs(steps[best[1]]))
        return tuple(np.concatenate(each).reshape(np.shape(points)) for each in (gaps, alongs))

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
