"""Lanes as a reader drafts them, in Python objects, and their packing into a `LaneNetwork`."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.elementary import atan2
from jounce.engine.geometry import spatial_grid
from jounce.engine.geometry.lanes import polylines
from jounce.engine.geometry.lanes.network import (
    Junction,
    Lane,
    LaneNetwork,
    LanePoint,
    Signal,
    SignalKind,
)
from jounce.engine.geometry.lanes.polylines import Floats, dot, tangents, unit

_SHORTEST = 1e-4  # m, of a segment.
_ALIGNED = 0.85  # The cosine within which two approaches count as one road, and share a phase.
_APPROACH = 40.0  # m before a junction within which a signal belongs to it.


@dataclass
class SignalDraft:
    """A stop line, so far `before` its lane's end. Lights of one `group` are green together.

    With no group, opposite approaches share a phase. With no position, its post is at the kerb.
    """

    kind: SignalKind
    before: float = 0.0
    group: Hashable = None
    position: Floats | None = None


@dataclass(eq=False)
class LaneDraft:
    """A `Lane` to be. Its arrays have a row for each point, in the order of travel."""

    road: str
    id: int
    line: Floats
    across: Floats  # To its driver's left, in the surface.
    width: Floats | float
    s: Floats
    speed_limit: Floats | float = math.inf
    successors: list[LaneDraft] = field(default_factory=list, repr=False)
    left: LaneDraft | None = field(default=None, repr=False)
    right: LaneDraft | None = field(default=None, repr=False)
    opposite: LaneDraft | None = field(default=None, repr=False)
    may_change_left: bool = True
    may_change_right: bool = True
    junction: Hashable = None  # Any key that the lanes of one junction share.
    priority: int = 0
    signal: SignalDraft | None = None
    left_hand: bool = False
    road_number: int | None = None  # By default, it is read from `road`.
    is_inferred: bool = False


def pack(drafts: Sequence[LaneDraft]) -> LaneNetwork:
    """The network of some lanes, which name no others."""
    if not drafts:
        return LaneNetwork()
    number: dict[LaneDraft | None, int] = {draft: at for at, draft in enumerate(drafts)}
    before: dict[LaneDraft, list[LaneDraft]] = {draft: [] for draft in drafts}
    crossing: dict[Hashable, list[LaneDraft]] = {}
    for draft in drafts:
        for each in dict.fromkeys(draft.successors):
            before[each].append(draft)
        if draft.junction is not None:
            crossing.setdefault(draft.junction, []).append(draft)
    junction_of = {key: at for at, key in enumerate(crossing)}
    names = {name: at for at, name in enumerate(dict.fromkeys(each.road for each in drafts))}
    links: list[int] = []

    def listed(lanes: list[LaneDraft]) -> tuple[int, int]:
        first = len(links)
        links.extend(number[each] for each in dict.fromkeys(lanes))
        return first, len(links)

    samples = _points(drafts)
    rows, first = [], 0
    for draft, own in zip(drafts, samples, strict=True):
        (ax, ay, _), (bx, by, _) = own["forward"][[0, -1]].tolist()
        rows.append(
            (
                *(names[draft.road], _road_number(draft), draft.id, first, first + len(own)),
                *(own["distance"][-1], own["speed_limit"].min()),
                *(*listed(draft.successors), *listed(before[draft])),
                *(number.get(each, -1) for each in (draft.left, draft.right, draft.opposite)),
                *(junction_of.get(draft.junction, -1), draft.priority, -1),
                atan2(ax * by - ay * bx, ax * bx + ay * by),
                draft.may_change_left and draft.left is not None,
                draft.may_change_right and draft.right is not None,
                draft.left_hand,
                draft.is_inferred,
            )
        )
        first += len(own)
    lanes, junctions = np.zeros(len(rows), Lane.dtype), np.zeros(len(crossing), Junction.dtype)
    lanes[:] = rows
    for junction, members in zip(junctions, crossing.values(), strict=True):
        ends = np.vstack([each.line[[0, -1]] for each in members])
        junction["center"] = (ends.min(axis=0) + ends.max(axis=0)) / 2
        junction["first_lane"], junction["last_lane"] = listed(members)
    signals = _signals(drafts, samples, lanes, junctions, junction_of)
    points = np.zeros(first, LanePoint.dtype)
    for (start, end), own in zip(
        lanes[["first_point", "last_point"]].tolist(), samples, strict=True
    ):
        points[start:end] = own  # Quicker than `concatenate`, which compares each pair of dtypes.
    return network_of(lanes, points, np.array(links, int), junctions, signals, "\n".join(names))


def network_of(
    lanes: NDArray[Any],
    points: NDArray[Any],
    links: NDArray[Any],
    junctions: NDArray[Any],
    signals: NDArray[Any],
    road_names: str,
) -> LaneNetwork:
    """The network that has these rows, with a grid made for them."""
    segments = np.flatnonzero(points["lane"][:-1] == points["lane"][1:])
    a, b = points["position"][segments, :2], points["position"][segments + 1, :2]
    pad = np.maximum(points["width"][segments], points["width"][segments + 1])[:, None] / 2
    grid = spatial_grid.build(np.minimum(a, b) - pad, np.maximum(a, b) + pad, cells_per_item=2)
    grid.items.assign(segments[grid.items.array])
    return LaneNetwork(
        lanes=_buffer(Lane, lanes),
        points=_buffer(LanePoint, points),
        links=Buffer(int, links),
        junctions=_buffer(Junction, junctions),
        signals=_buffer(Signal, signals),
        grid=grid,
        road_names=road_names,
    )


def _buffer(kind: Any, rows: NDArray[Any]) -> Buffer[Any]:
    """A buffer of rows, filled field by field, so that no stray padding reaches a snapshot."""
    buffer: Buffer[Any] = Buffer(kind)
    buffer.resize(len(rows))
    for name in kind.dtype.names:
        buffer.array[name] = rows[name]
    return buffer


def _road_number(draft: LaneDraft) -> int:
    if draft.road_number is not None:
        return draft.road_number
    return int(draft.road) if draft.road.isdecimal() and len(draft.road) < 19 else -1


def _points(drafts: Sequence[LaneDraft]) -> list[NDArray[Any]]:
    """Each lane's points. Those of lanes that have equally many are worked out together."""
    samples, alike = [], dict[int, list[int]]()
    for lane, draft in enumerate(drafts):
        samples.append(_distinct_points(draft, lane))
        alike.setdefault(len(samples[-1]), []).append(lane)
    for count, members in alike.items():
        rows, at = np.zeros((count, len(members)), LanePoint.dtype), np.arange(count)
        for column, lane in enumerate(members):
            rows[:, column], samples[lane] = samples[lane], rows[:, column]
        line = rows["position"]
        forward = np.where(
            np.any(rows["forward"], -1, keepdims=True), rows["forward"], tangents(line)
        )
        along = np.maximum(polylines.distances(line), at[:, None] * _SHORTEST)
        left = unit(rows["left"] - forward * dot(rows["left"], forward)[..., None])
        ahead, behind = np.minimum(at + 1, count - 1), np.maximum(at - 1, 0)
        turn = dot(forward[ahead] - forward[behind], left)
        rows["curvature"] = turn / (along[ahead] - along[behind])
        rows["forward"], rows["left"], rows["distance"] = forward, left, along
    return samples


def _distinct_points(draft: LaneDraft, lane: int) -> NDArray[Any]:
    rows = np.zeros(len(draft.line), LanePoint.dtype)
    rows["position"], rows["left"], rows["width"] = draft.line, draft.across, draft.width
    rows["s"], rows["speed_limit"], rows["lane"] = draft.s, draft.speed_limit, lane
    is_apart = polylines.norm(draft.line[1:] - draft.line[:-1]) > _SHORTEST
    if is_apart.any():
        return rows if is_apart.all() else rows[np.append(True, is_apart)]
    rows = rows[[0, -1]]  # A lane of no length still links others.
    rows["forward"] = unit(polylines.cross(rows["left"], polylines.VERTICAL))
    rows["position"][1] = rows["position"][0] + rows["forward"][0] * _SHORTEST
    return rows


def _signals(
    drafts: Sequence[LaneDraft],
    samples: list[NDArray[Any]],
    lanes: NDArray[Any],
    junctions: NDArray[Any],
    junction_of: dict[Hashable, int],
) -> NDArray[Any]:
    """The rows of the signals. It notes them in their lanes, and their phases in the junctions."""
    rows: list[tuple[Any, ...]] = []
    phases: dict[int, list[tuple[Hashable, Floats]]] = {}
    for at, draft in enumerate(drafts):
        if (signal := draft.signal) is None:
            continue
        own, junction, phase = samples[at], junction_of.get(_ahead(draft), -1), 0
        distance = max(own["distance"][-1] - signal.before, 0.0)
        if signal.kind is SignalKind.LIGHT and junction >= 0:
            phase = _phase(phases.setdefault(junction, []), signal.group, own["forward"][-1])
            junctions["phases"][junction] = len(phases[junction])
        post = _post(draft, signal.before) if signal.position is None else signal.position
        lanes["signal"][at] = len(rows)
        rows.append((signal.kind, at, distance, junction, phase, post))
    return np.array(rows, Signal.dtype)


def _ahead(draft: LaneDraft) -> Hashable:
    """The junction that a lane soon leads into, if any."""
    gone = 0.0
    for _ in range(16):
        if not draft.successors or gone > _APPROACH:
            break
        draft = draft.successors[0]
        if draft.junction is not None:
            return draft.junction
        gone += polylines.distances(draft.line)[-1]
    return None


def _phase(known: list[tuple[Hashable, Floats]], group: Hashable, way: Floats) -> int:
    """The phase of a light among those of its junction, which gains one if need be."""
    for phase, (other, its_way) in enumerate(known):
        if other == group and (group is not None or abs(dot(way, its_way)) > _ALIGNED):
            return phase
    known.append((group, way))
    return len(known) - 1


def _post(draft: LaneDraft, before: float) -> Floats:
    """A place by the kerb, beside a stop line."""
    for _ in range(64):
        draft = (draft.left if draft.left_hand else draft.right) or draft
    along = polylines.distances(draft.line)
    aside = (np.max(draft.width) / 2 + 0.8) * (1 if draft.left_hand else -1)
    return polylines.interpolate(along[-1] - before, along, draft.line + draft.across * aside)
