"""A centre line, cut into short segments that can be found by position."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.geometry import alignment, ribbons, spatial_grid
from jounce.engine.geometry.primitives import EDGE_TOLERANCE
from jounce.engine.geometry.ribbons import Ribbon, dots, unit
from jounce.engine.geometry.spatial_grid import SpatialGrid
from jounce.engine.math import UP, ZERO, Vec3, clamp

LONGEST = 500_000.0  # m
# At full size:
_LONGEST_SEGMENT = 2.0  # m, at most
_KERB_RADIUS = 90.0  # m. Gentler bends have no kerbs.
_BEND_SPAN = 6.0  # m to either side, over which a bend is measured


class Segment(Record):
    """A short, straight part of a route, with the road's widths there."""

    start: Vec3
    direction: Vec3
    length: float
    distance: float  # From the start of the route.
    right: float
    left: float
    kerb: float  # More width on both sides, in a bend.
    curvature: float  # 1/m, positive to the left.
    normal: Vec3  # Of a raised road. It is zero on the terrain, where z is 0 and says nothing.
    sag: float  # 1/m: a raised road's curvature toward its normal.

    def up(self) -> Vec3:
        """The road's normal; straight up, unless it is raised."""
        return UP if self.normal == ZERO else self.normal

    def height(self, point: Vec3) -> float:
        """How far a point is above the segment; 0 unless the road is raised."""
        return (point - self.start).dot(self.normal)

    def offset(self, point: Vec3) -> Vec3:
        """The vector from the segment's nearest point to a point, seen from above the road."""
        away = (point - self.start).across(self.up())
        return away - self.direction * clamp(away.dot(self.direction), 0.0, self.length)

    def point_at(self, distance: float) -> Vec3:
        """The point of this segment's line that is at a distance from the start of the route."""
        return self.start + self.direction * (distance - self.distance)


class Route(Value):
    """A centre line in the world, as segments in order, with a grid to find them by."""

    segments: Buffer[Segment]
    grid: SpatialGrid
    length: float
    closed: bool
    rows: Buffer[float]  # Of a raised road's `ribbon`; empty on the terrain.

    def ribbon(self) -> Ribbon:
        """A raised road's surface, without kerbs. It has a row at each end of each segment."""
        rows = self.rows.array.reshape(-1, 8)
        return Ribbon(rows[:, :3], rows[:, 3:6], rows[:, 6], rows[:, 7])

    def covers(self, point: Vec3) -> bool:
        """Whether a point of the terrain is on the road. It is never on a raised one."""
        if len(self.rows) > 0:
            return False
        start, stop = self.grid.items_at(point.x, point.y)
        for entry in range(start, stop):
            segment = self.segments[self.grid.items[entry]]
            offset = segment.offset(point)
            width = segment.left if segment.direction.cross(offset).z > 0.0 else segment.right
            if offset.dot(offset) <= (width + segment.kerb + EDGE_TOLERANCE) ** 2:
                return True
        return False

    def step(self, index: int, by: int) -> int:
        """The index of the segment so many further on. An open route stops at its ends."""
        count = len(self.segments)
        return (index + by) % count if self.closed else min(max(index + by, 0), count - 1)

    def nearest(self, point: Vec3, near: int = -1) -> int:
        """The index of the closest segment: of all, or of those about `near`."""
        best, least = 0, 1e300
        for count in range(len(self.segments) if near < 0 else 9):
            index = count if near < 0 else self.step(near, count - 3)
            offset, height = self.segments[index].offset(point), self.segments[index].height(point)
            if offset.dot(offset) + height * height < least:
                best, least = index, offset.dot(offset) + height * height
        return best

    def segment_at(self, distance: float) -> Segment:
        """The segment that holds a distance from the start. Only Python can call this."""
        return self.segments[
            int(self.segments.array["distance"].searchsorted(distance, "right")) - 1
        ]

    def gain(self, before: float, after: float) -> float:
        """The signed distance between two distances along it: round a closed route, the short way.

        Laps are counted by summing these into a progress, and asking `past_lap`. So to cross the
        start backward and then forward is no lap.
        """
        gain = after - before
        return gain - self.length * math.floor(gain / self.length + 0.5) if self.closed else gain

    def past_lap(self, progress: float, laps_done: int) -> float:
        """How far a progress is beyond the end of the next lap. It is negative until then."""
        return progress - (laps_done + 1) * self.length

    def verges(self, margin: float) -> list[NDArray[np.float64]]:
        """The `edges`, less the points on the inside of a corner that lie on the road."""
        rows, kept = self.segments.array, []
        widest = max(rows["left"].max(), rows["right"].max()) + margin
        reach = min(math.ceil(4 * widest / np.median(rows["length"])), 64)
        for edge, side, way in zip(self.edges(margin), ("left", "right"), (1, -1), strict=True):
            is_clear = np.ones(len(edge), bool)
            for shift in range(-reach, reach):
                at = np.arange(len(edge)) + shift
                near = rows[at % len(rows) if self.closed else at.clip(0, len(rows) - 1)]
                (x, y), (dx, dy, _) = (edge - near["start"][:, :2]).T, near["direction"].T
                along, aside = x * dx + y * dy, way * (y * dx - x * dy)
                is_beside = (along >= 0) & (along <= near["length"]) & (aside > -widest)
                is_clear &= ~is_beside | (aside > 0.9 * (near[side] + margin))
            edge = edge[is_clear]
            kept.append(np.vstack([edge, edge[:1]]) if self.closed else edge)
        return kept

    def edges(self, margin: float = 0.0) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The left and right edges, or lines a margin outside: (x, y) at each segment's ends."""
        if len(self.rows):
            centers, across, left, right, _ = self.ribbon()
            sides = (
                across * np.reshape(each, (-1, 1)) for each in (left + margin, -margin - right)
            )
            return (centers + next(sides))[:, :2], (centers + next(sides))[:, :2]
        rows, count = self.segments.array, len(self.segments)
        after = rows[[*range(count), 0 if self.closed else -1]]
        before = rows[[-1 if self.closed else 0, *range(count)]]
        line = after["start"][:, :2].copy()
        if not self.closed:
            line[-1] += rows["direction"][-1, :2] * rows["length"][-1]
        # A mitre: (a + b) / (1 + a·b) is one unit from both segments. A hairpin's is cut short.
        a, b = before["direction"][:, :2], after["direction"][:, :2]
        x, y = (a + b).T / np.maximum(1 + np.vecdot(a, b), 0.5)
        aside = np.column_stack([-y, x])
        left, right = after["left"][:, None] + margin, after["right"][:, None] + margin
        return line + aside * left, line - aside * right


def length_of(table: NDArray[np.float64]) -> float:
    """The length of the polyline through rows that begin with x and y."""
    return float(np.hypot(*np.diff(table[:, :2], axis=0).T).sum())


def through(
    table: NDArray[np.float64], closed: bool, smooth: bool, kerb: float = 0.0, scale: float = 1.0
) -> Route:
    """The route through rows of x, y, width to the right and width to the left.

    One at a small scale is cut more finely, but into no more segments than the longest has.
    """
    scale = clamp(scale, length_of(table) / LONGEST, 1.0)
    if closed and not np.allclose(table[0, :2], table[-1, :2], rtol=0, atol=1e-6):
        table = np.vstack([table, table[:1]])
    table = _subdivide(table, closed, smooth, _LONGEST_SEGMENT * scale)
    steps = np.diff(table[:, :2], axis=0)
    lengths = np.maximum(np.hypot(*steps.T), 1e-9)
    rows = np.zeros(len(steps), Segment.dtype)
    rows["start"][:, :2], rows["direction"][:, :2] = table[:-1, :2], steps / lengths[:, None]
    rows["length"], rows["distance"] = lengths, lengths.cumsum() - lengths
    rows["right"], rows["left"] = table[:-1, 2], table[:-1, 3]
    headings = np.arctan2(steps[:, 1], steps[:, 0])
    rows["curvature"] = _curvature(headings, lengths, closed, _BEND_SPAN * scale)
    rows["kerb"] = np.where(abs(rows["curvature"]) > 1 / (_KERB_RADIUS * scale), kerb, 0.0)
    pad = table[:-1, 2:].max(axis=1, keepdims=True) + kerb
    ends = table[:-1, :2], table[1:, :2]
    grid = spatial_grid.build(np.minimum(*ends) - pad, np.maximum(*ends) + pad, cells_per_item=16)
    return Route(segments=Buffer(Segment, rows), grid=grid, length=lengths.sum(), closed=closed)


def raised_through(
    table: NDArray[np.float64], closed: bool, smooth: bool, kerb: float = 0.0, scale: float = 1.0
) -> Route:
    """The route through rows of x, y, z, bank and the two widths; see `through`."""
    scale = clamp(scale, length_of(table) / LONGEST, 1.0)
    ribbon = alignment.ribbon_through(table, closed, smooth, _LONGEST_SEGMENT * scale)
    surface = np.column_stack(ribbon[:4])
    steps = np.diff(ribbon.centers, axis=0)
    spans, ways = ribbons.lengths(steps), unit(steps)
    normals = unit(np.cross(ways, ribbon.across[:-1] + ribbon.across[1:]))
    rows = np.zeros(len(steps), Segment.dtype)
    rows["start"], rows["direction"], rows["normal"] = ribbon.centers[:-1], ways, normals
    rows["length"], rows["distance"] = spans, spans.cumsum() - spans
    rows["left"], rows["right"], rows["kerb"] = surface[:-1, 6], surface[:-1, 7], kerb
    turns = np.diff(ways, axis=0, prepend=ways[-1:] if closed else ways[:1])
    for name, toward in ("curvature", ribbon.across[:-1]), ("sag", normals):
        rows[name] = _rate(dots(turns, toward), spans, closed, _BEND_SPAN * scale)
    pad = surface[:-1, 6:].max(axis=1, keepdims=True) + kerb
    ends = surface[:-1, :2], surface[1:, :2]
    return Route(
        segments=Buffer(Segment, rows),
        grid=spatial_grid.build(np.minimum(*ends) - pad, np.maximum(*ends) + pad),
        length=math.fsum(spans),
        closed=closed,
        rows=Buffer(float, surface.ravel()),
    )


def _subdivide(
    table: NDArray[np.float64], closed: bool, smooth: bool, longest: float
) -> NDArray[np.float64]:
    chords = np.diff(table, axis=0)
    lengths = np.hypot(*chords[:, :2].T)[:, None]
    counts = np.ceil(lengths[:, 0] / longest).astype(int)
    which = np.repeat(np.arange(len(chords)), counts)
    t = ((np.arange(len(which)) - (counts.cumsum() - counts)[which]) / counts[which])[:, None]
    points = table[which] + t * chords[which]
    if smooth:
        # A cubic Hermite curve. At each point it runs along the parabola through its neighbours.
        ends = (-1, 0) if closed else (0, -1)
        padded = np.array([ends[0], *range(len(chords)), ends[1]])
        units, spans = (chords / lengths)[padded, :2], lengths[padded]
        tangents = (units[:-1] * spans[1:] + units[1:] * spans[:-1]) / (spans[:-1] + spans[1:])
        leaving = (tangents[:-1] * lengths - chords[:, :2])[which]
        arriving = (tangents[1:] * lengths - chords[:, :2])[which]
        points[:, :2] += t * (1 - t) * ((1 - t) * leaving - t * arriving)
    return np.vstack([points, table[-1:]])


def _curvature(
    headings: NDArray[np.float64], lengths: NDArray[np.float64], closed: bool, span: float
) -> NDArray[np.float64]:
    """The change of heading per metre, which makes a sharp corner a tight bend."""
    laps = 3 if closed else 1
    return _mean_slope(np.unwrap(np.tile(headings, laps)), lengths, laps, span)


def _rate(
    turns: NDArray[np.float64], lengths: NDArray[np.float64], closed: bool, span: float
) -> NDArray[np.float64]:
    """The same, from the angle by which each segment turns from the one before."""
    laps = 3 if closed else 1
    return _mean_slope(np.tile(turns, laps).cumsum(), lengths, laps, span)


def _mean_slope(
    turned: NDArray[np.float64], lengths: NDArray[np.float64], laps: int, span: float
) -> NDArray[np.float64]:
    lengths = np.tile(lengths, laps)
    middles = lengths.cumsum() - lengths / 2
    own = middles.reshape(laps, -1)[laps // 2]
    ahead, behind = (np.interp(own + each, middles, turned) for each in (span, -span))
    return np.asarray((ahead - behind) / (2 * span))
