"""`RoadMap`: all that a map file gives, whatever its format: lanes, pavement and paint."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.geometry.lanes import combining
from jounce.engine.geometry.lanes.buildings import Buildings
from jounce.engine.geometry.lanes.drafts import LaneDraft, pack
from jounce.engine.geometry.lanes.georeference import Georeference
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.lanes.polylines import Floats, norm, unit
from jounce.engine.geometry.ribbons import Paving, Ribbon, pave
from jounce.engine.math import UPRIGHT, ZERO, Quat, Vec3

_OVERLAP = 0.01  # m by which a strip's ends are drawn out, to cover the rounding of a joint.


class StripKind(IntEnum):
    """What a strip is made of. From `WHITE` on it is paint, which is only drawn."""

    ASPHALT = 0
    SIDEWALK = 1
    WHITE = 2
    YELLOW = 3


class StripDraft(NamedTuple):
    """A band between two edges, which have a row of (x, y, z) for each cross-section."""

    finish: StripKind
    left: Floats
    right: Floats


class Strip(Record):
    """A band of pavement or paint: a range of `RoadMap.sections`, which leaves out the last."""

    finish: StripKind
    first: int
    last: int


class RoadMap(Value):
    """A road map, as read from a file or as placed in a world."""

    lanes: LaneNetwork
    strips: Buffer[Strip]
    edges: Buffer[float]  # See `sections`.
    patches: Buffer[float]  # See `triangles`.
    barriers: Buffer[float]  # Triangles too: bridges' parapets and piers.
    buildings: Buildings
    georeference: Georeference
    credit: str  # What its licence asks a window to show.
    left_out: str  # A line for each kind of thing in the file that is not used: "LINE\tWHAT".

    @classmethod
    def of(
        cls,
        lanes: Sequence[LaneDraft],
        strips: Sequence[StripDraft],
        left_out: Iterable[str] = (),
        patches: Iterable[Floats] = (),
    ) -> RoadMap:
        """The map of some drafts."""
        rows = np.zeros(len(strips), Strip.dtype)
        counts = np.array([len(each.left) for each in strips], int)
        rows["finish"] = [each.finish for each in strips]
        rows["first"], rows["last"] = counts.cumsum() - counts, counts.cumsum()
        edges = [np.hstack([each.left, each.right]).ravel() for each in strips]
        return cls(
            lanes=pack(lanes),
            strips=Buffer(Strip, rows),
            edges=Buffer(float, np.concatenate([np.zeros(0), *edges])),
            patches=Buffer(float, np.concatenate([np.zeros(0), *(p.ravel() for p in patches)])),
            left_out="\n".join(left_out),
        )

    def sections(self) -> Floats:
        """The strips' cross-sections, indexed [section][left or right][x, y or z]; not copied."""
        return self.edges.array.reshape(-1, 2, 3)

    def triangles(self) -> Floats:
        """The flat pieces that pave junctions, indexed [triangle][corner][x, y or z]."""
        return self.patches.array.reshape(-1, 3, 3)

    def paving(self) -> Paving:
        """The solid surface of the patches, and of all the strips that are not paint."""
        sections, strips, ribbons = self.sections(), self.strips.array, []
        for _, first, last in strips[strips["finish"] < StripKind.WHITE].tolist():
            left, right = sections[first:last, 0], sections[first:last, 1]
            centers, widths = (left + right) / 2, norm(left - right)
            kept = np.append(True, norm(centers[1:] - centers[:-1]) > 1e-6)
            if kept.sum() > 1 and len(wide := np.flatnonzero(widths > 1e-6)):
                # Where a strip tapers to nothing, it lies as it does where it is next wide.
                rows = wide[np.minimum(wide.searchsorted(np.flatnonzero(kept)), len(wide) - 1)]
                half = widths[kept] / 2
                line = centers[kept]
                chords = line[[0, -1]] - line[[1, -2]]
                line[[0, -1]] += unit(chords) * np.minimum(norm(chords) / 10, _OVERLAP)[:, None]
                ribbons.append(Ribbon(line, unit(left - right)[rows], half, half))
        barriers = self.barriers.array.reshape(-1, 3, 3)
        return pave(ribbons, self.triangles(), barriers, self.buildings.triangles())

    def replaced(self, **changed: Any) -> RoadMap:
        """A copy with other values in some fields."""
        return RoadMap(**{name: getattr(self, name) for name in self.fields} | changed)

    def scaled(self, scale: float) -> RoadMap:
        """The same map at another size."""
        return self.moved(ZERO, UPRIGHT, scale)

    def moved(self, offset: Vec3, attitude: Quat, scale: float = 1.0) -> RoadMap:
        """The map scaled, turned and then shifted."""
        if (offset, attitude, scale) == (ZERO, UPRIGHT, 1.0):
            return self
        edges, patches, barriers = (
            combining.rotated(each * scale, attitude) + offset
            for each in (self.sections(), self.triangles(), self.barriers.array.reshape(-1, 3))
        )
        changed = {
            "lanes": combining.moved(self.lanes, offset, attitude, scale),
            "edges": Buffer(float, edges.ravel()),
            "patches": Buffer(float, patches.ravel()),
            "barriers": Buffer(float, barriers.ravel()),
            "buildings": self.buildings.moved(offset, attitude, scale),
            "georeference": self.georeference.moved(offset, attitude, scale),
        }
        return self.replaced(**changed)
