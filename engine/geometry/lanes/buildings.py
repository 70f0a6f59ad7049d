"""A map's buildings: outlines that are raised to a height, and have flat roofs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Value
from jounce.engine.geometry.lanes.clearance import obstructs, spread
from jounce.engine.geometry.lanes.combining import rotated
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.lanes.polylines import Floats
from jounce.engine.math import Quat, Vec3


class BuildingDraft(NamedTuple):
    """A building to be: its rings of (x, y), which are not closed, and the heights that it spans.

    The first ring is its outline, and any others are courtyards.
    """

    rings: list[Floats]
    bottom: float
    top: float


class Buildings(Value):
    """The walls and roofs of many buildings, each with its building's number."""

    wall_corners: Buffer[float]
    wall_owners: Buffer[int]
    roof_corners: Buffer[float]
    roof_owners: Buffer[int]

    @classmethod
    def of(cls, footprints: Sequence[BuildingDraft]) -> Buildings:
        """The buildings that stand on some footprints."""
        import mapbox_earcut

        if not footprints:
            return cls()
        roofs = []
        for rings, _, top in footprints:
            points, ends = np.vstack(rings), np.cumsum([len(r) for r in rings], dtype=np.uint32)
            corners = points[mapbox_earcut.triangulate_float64(points, ends)]
            roofs.append(np.column_stack([corners, np.full(len(corners), top)]))
        walls, owners = _walls(footprints)
        return cls(
            wall_corners=Buffer(float, walls.ravel()),
            wall_owners=Buffer(int, owners),
            roof_corners=Buffer(float, np.vstack(roofs).ravel()),
            roof_owners=Buffer(int, np.repeat(np.arange(len(roofs)), [len(r) // 3 for r in roofs])),
        )

    def walls(self) -> Floats:
        """[wall][corner][x, y, z]: anticlockwise from outside, from the bottom left."""
        return self.wall_corners.array.reshape(-1, 4, 3)

    def roofs(self) -> Floats:
        """[triangle][corner][x, y, z]."""
        return self.roof_corners.array.reshape(-1, 3, 3)

    def triangles(self) -> Floats:
        """All of the walls and roofs, as [triangle][corner][x, y, z]."""
        return np.vstack([split(self.walls()), self.roofs()])

    def moved(self, offset: Vec3, attitude: Quat, scale: float) -> Buildings:
        """The buildings scaled, turned and then shifted."""
        walls, roofs = (
            rotated(each * scale, attitude) + offset for each in (self.walls(), self.roofs())
        )
        return Buildings(
            wall_corners=Buffer(float, walls.ravel()),
            wall_owners=self.wall_owners,
            roof_corners=Buffer(float, roofs.ravel()),
            roof_owners=self.roof_owners,
        )


def obstruct(footprints: Sequence[BuildingDraft], network: LaneNetwork) -> NDArray[np.bool_]:
    """Which buildings have a wall in the way of a vehicle that keeps to a lane."""
    found = np.zeros(len(footprints), bool)
    if footprints:
        walls, owners = _walls(footprints)
        found[owners[obstructs(walls, network)]] = True
    return found


def walls_of(footprints: Sequence[BuildingDraft]) -> Floats:
    """The walls that some footprints would have, as `Buildings.walls` gives them."""
    return _walls(footprints)[0] if footprints else np.zeros((0, 4, 3))


def split(walls: Floats) -> Floats:
    """Walls of four corners, as two triangles each."""
    return walls[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)


def _walls(footprints: Sequence[BuildingDraft]) -> tuple[Floats, NDArray[np.int_]]:
    """The corners of every wall, and the footprint that each belongs to."""
    rings = [ring for each in footprints for ring in each.rings]
    owner, rank = spread(np.array([len(each.rings) for each in footprints]))
    counts = np.array([len(ring) for ring in rings])
    ring, corner = spread(counts)
    a = np.vstack(rings)
    first = np.arange(len(a)) - corner
    b = a[first + (corner + 1) % counts[ring]]
    u, v = a - a[first], b - a[first]
    is_anticlockwise = np.bincount(ring, u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]) > 0
    faces_out = (is_anticlockwise == (rank == 0))[ring, None, None]
    feet = np.where(faces_out, np.stack([a, b, b, a], 1), np.stack([b, a, a, b], 1))
    heights = np.array([(each.bottom, each.top) for each in footprints])[owner[ring]]
    return np.dstack([feet, heights[:, [0, 0, 1, 1]]]), owner[ring]
