"""Joins streets at their nodes: trims them back, and fills each gap with lanes and pavement."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from jounce.engine.elementary import atan2
from jounce.engine.geometry.lanes import dead_ends, paint
from jounce.engine.geometry.lanes.drafts import LaneDraft, SignalDraft
from jounce.engine.geometry.lanes.network import SignalKind
from jounce.engine.geometry.lanes.polylines import (
    VERTICAL,
    Floats,
    cross,
    distances,
    dot,
    interpolate,
    norm,
    tangents,
    unit,
)
from jounce.engine.geometry.lanes.road_map import RoadMap, StripDraft, StripKind
from jounce.engine.geometry.lanes.streets import (
    SHARP,
    Street,
    Stretch,
    edge_line,
    mitre,
    stretches_of,
)

_KERB_RADIUS = 5.0  # m, of a corner's inside.
_AMPLE = 4.0  # m, half the width of a street in which a long vehicle can swing wide.
_WIDENING = 1.2  # m on each side of a lane that turns, where a street has no other.
_SQUARE_RADIUS = 3.0  # m. With no more, a turning lane stays clear of a square corner.
_FURTHEST = 40.0  # m from its node, at which a junction ends.
_STRAIGHT = 0.7  # rad. A lesser turn is open to all of a street's lanes.
_HAIRPIN = 2.6  # rad. A greater one is made only where there is no other.
_SAMPLES = 13  # Of a curve.


@dataclass
class Layout:
    """What streets become."""

    lanes: list[LaneDraft] = field(default_factory=list)
    streets: list[StripDraft] = field(default_factory=list)  # Their pavement, between the nodes.
    bends: list[StripDraft] = field(default_factory=list)  # That of nodes where two meet.
    patches: list[Floats] = field(default_factory=list)  # Each junction's triangles.
    paint: list[StripDraft] = field(default_factory=list)

    def road_map(self) -> RoadMap:
        """All of it, as a map."""
        return RoadMap.of(self.lanes, [*self.streets, *self.bends, *self.paint], (), self.patches)


class _Arm:
    """The end of a stretch, as seen from its node."""

    def __init__(self, stretch: Stretch, at_end: bool) -> None:
        self.stretch, self.street, self.at_end = stretch, stretch.street, at_end
        self.row, self.sign = (-1, -1) if at_end else (0, 1)
        self.origin = stretch.rows[self.row, :3].copy()
        self.half_width = float(norm(stretch.rows[self.row, 3:6]))
        length = stretch.along[-1]
        reach = min(2 * self.half_width, length / 2)
        x, y, _ = stretch.section_at(length - reach if at_end else reach)[:3] - self.origin
        self.bearing, self.way = atan2(y, x), unit(np.array([x, y, 0.0]))
        self.trim = 0.0

    def counts(self) -> tuple[int, int]:
        """How many lanes come in, and how many go out."""
        counts = self.street.forward, self.street.backward
        return counts if self.at_end else counts[::-1]

    def outward(self) -> Floats:
        """The direction of its last segment, away from the node."""
        return unit(self.stretch.rows[self.row + self.sign, :3] - self.stretch.rows[self.row, :3])

    def edge(self, side: int) -> Floats:
        """Its corner to the left, for 1, or to the right, for −1, looking outward."""
        row = self.stretch.rows[self.row]
        return np.asarray(
            row[:3] + (row[3:6] + unit(row[3:6]) * self.street.shoulder) * side * self.sign
        )


def lay_out(
    streets: Iterable[Street],
    controls: Mapping[Hashable, SignalKind] | None = None,
    rounded: bool = True,
    circles: Collection[Hashable] = (),
) -> Layout:
    """The lanes, pavement and paint of some streets. `controls` has the nodes with lights or stops.

    At any other junction, the lesser streets give way. Unless they are `rounded`, the corners
    between streets add no pavement. The dead ends in `circles` get turning circles.
    """
    stretches = [each for street in streets for each in stretches_of(street)]
    ends = [(_Arm(each, False), _Arm(each, True)) for each in stretches]
    nodes: dict[Hashable, list[_Arm]] = {}
    for arm in itertools.chain.from_iterable(ends):
        nodes.setdefault(arm.stretch.nodes[arm.at_end], []).append(arm)
    for arms in nodes.values():
        arms.sort(key=lambda arm: arm.bearing)
        if len(arms) > 1 and not (len(arms) == 2 and _splice(*arms)):
            _make_room(arms, _kerb_radius(arms) if rounded else _SQUARE_RADIUS)
    layout = Layout()
    for stretch, (start, end) in zip(stretches, ends, strict=True):
        share = min(0.9 * stretch.along[-1] / max(start.trim + end.trim, 1e-9), 1.0)
        stretch.trim(start.trim * share, end.trim * share)
        stretch.draft_lanes()
        layout.lanes += stretch.lanes[True] + stretch.lanes[False]
        layout.streets.append(stretch.pavement())
        layout.paint += stretch.markings() if stretch.street.marked else ()
    for node, arms in nodes.items():
        minor = _govern(arms, (controls or {}).get(node), layout)
        if arms[0].trim:
            _pave(arms, layout, rounded)
            crossing = list(_connect(arms, minor, node if len(arms) > 2 else None))
            layout.lanes += crossing
            if rounded and crossing:
                is_bend = len(arms) == 2
                paved = triangles_between(*layout.bends[-1][1:]) if is_bend else layout.patches[-1]
                layout.patches += _pave_strays(crossing, paved, _widening(arms))
        elif len(arms) == 2:
            for a, b in arms, arms[::-1]:
                for lane, onward in zip(
                    a.stretch.lanes[a.at_end], b.stretch.lanes[not b.at_end], strict=True
                ):
                    lane.successors.append(onward)
        elif node in circles and all(arms[0].counts()):
            _add_turning_circle(arms[0], node, layout)
    return layout


def _add_turning_circle(arm: _Arm, node: Hashable, layout: Layout) -> None:
    street, lanes = arm.street, arm.stretch.lanes
    coming, going = lanes[arm.at_end][-1], lanes[not arm.at_end][-1]
    half_width = arm.half_width + street.shoulder
    lane, kerb = dead_ends.turning_circle(street, coming, going, half_width, node)
    layout.lanes.append(lane)
    layout.patches.append(_fan(street.drape(kerb.cumsum(axis=0)[-1:] / len(kerb)), kerb))
    if street.marked:
        layout.paint += edge_line(kerb, unit(cross(VERTICAL, tangents(kerb))), -1, street)


def _splice(a: _Arm, b: _Arm) -> bool:
    """Give two arms the same last cross-section, if one simply goes on from the other."""
    one, other = a.stretch.rows[a.row], b.stretch.rows[b.row]
    near, turn = 0.05 * a.half_width, a.outward() + b.outward()
    is_alike = a.counts() == b.counts()[::-1] and a.street.left_hand == b.street.left_hand
    is_alike &= bool(abs(a.half_width - b.half_width) < near and norm(a.origin - b.origin) < near)
    if not is_alike or norm(turn) > SHARP:
        return False
    flip = -a.sign * b.sign
    half = mitre(unit(one[3:6]), unit(other[3:6]) * flip) * a.half_width
    one[3:6], other[3:6], other[:3] = half, half * flip, one[:3]
    return True


def _kerb_radius(arms: list[_Arm]) -> float:
    """A corner's radius. Between narrow streets, a long vehicle needs more, as it cannot swing."""
    lack = _AMPLE - min(arm.half_width / arm.street.scale for arm in arms)
    return _KERB_RADIUS + (min(max(2 * lack, 0.0), 3.0) if len(arms) > 2 else 0.0)


def _make_room(arms: list[_Arm], kerb_radius: float) -> None:
    """Find how far back each arm must end, to clear the others and the kerbs between them."""
    for a, b in itertools.permutations(arms, 2):
        scale = a.street.scale
        cos, sin = float(dot(a.way, b.way)), max(abs(cross(a.way, b.way)[2]), 1e-6)
        # Two edges at an angle θ cross so far out; an arc that joins them begins r·cot(θ/2) on.
        if cos > 0:
            arc = kerb_radius * scale * min((1 + cos) / sin, 2.5)
            room = (b.half_width + a.half_width * cos) / sin + arc
        else:
            room = (b.half_width + kerb_radius * scale) * sin / (1 - cos)
        if cos < -0.7:  # Traffic goes straight on, and may have to shift sideways.
            shift = abs(a.half_width - b.half_width) + abs(cross(a.way, b.origin - a.origin)[2])
            room = max(room, 3 * (shift + scale * (a.counts() != b.counts()[::-1])))
        room += float(dot(b.origin - a.origin, a.way))  # It may stop short of the other's line.
        a.trim = max(a.trim, min(room, _FURTHEST * scale), 0.5 * scale)


def _govern(arms: list[_Arm], control: SignalKind | None, layout: Layout) -> list[_Arm]:
    """Give the lanes that come in their stop lines. Returns the arms that give way."""

    def rank(pair: tuple[_Arm, _Arm]) -> tuple[float, ...]:
        a, b = pair
        priorities = sorted((a.street.priority, b.street.priority), reverse=True)
        is_through, width = a.street.name == b.street.name, min(a.half_width, b.half_width)
        return *priorities, is_through, round(width, 1), -float(dot(a.way, b.way))

    entering = [arm for arm in arms if arm.counts()[0]]
    major = max(itertools.combinations(arms, 2), key=rank, default=arms)
    minor = [arm for arm in entering if arm not in major] if len(entering) > 1 else []
    for arm in entering:
        kind = arm.street.end_sign if arm.at_end else arm.street.start_sign
        if kind is None and (control is SignalKind.LIGHT or arm in minor):
            kind = SignalKind.GIVE_WAY if control is None else control
        elif kind not in (None, SignalKind.LIGHT) and arm not in minor:
            minor.append(arm)
        if kind is None:
            continue
        for lane in arm.stretch.lanes[arm.at_end]:
            lane.signal, width = SignalDraft(kind), float(np.ravel(lane.width)[-1])
            if arm.street.marked:
                dashed = kind is SignalKind.GIVE_WAY
                layout.paint += paint.stop_line(
                    lane.line, lane.across, width, 0.0, dashed, arm.street.scale
                )
    return minor


def _pave(arms: list[_Arm], layout: Layout, rounded: bool) -> None:
    """Fill the gap between some arms, within a kerb from each to the next."""
    pairs = list(zip(arms, [*arms[1:], arms[0]], strict=True))
    kerbs = [_curve(a.edge(1), -a.outward(), b.edge(-1), b.outward(), rounded) for a, b in pairs]
    for kerb, (a, b) in zip(kerbs, pairs, strict=True):
        if a.street.marked and b.street.marked:
            layout.paint += edge_line(kerb, unit(cross(VERTICAL, tangents(kerb))), -1, a.street)
    drape = (
        arms[0].street.drape
        if all(a.street.drape is b.street.drape for a, b in pairs)
        else np.asarray
    )
    if len(arms) == 2:
        count = max(map(len, kerbs))  # The outer kerb may have more points.
        right, left = (
            interpolate(
                np.arange(count) * (len(k) - 1) / (count - 1), np.arange(len(k), dtype=float), k
            )
            for k in kerbs
        )
        layout.bends.append(StripDraft(StripKind.ASPHALT, drape(left[::-1]), drape(right)))
        return
    mouths = np.array([arm.stretch.rows[arm.row, :3] for arm in arms])
    hub = mouths.cumsum(axis=0)[-1:] / len(arms)
    layout.patches.append(_fan(drape(hub), drape(np.vstack(kerbs))))


def _fan(hub: Floats, rim: Floats) -> Floats:
    """The triangles from one point to an anticlockwise outline, less any that face down."""
    fan = np.stack([np.broadcast_to(hub, rim.shape), rim, np.roll(rim, -1, axis=0)], axis=1)
    return np.asarray(fan[cross(fan[:, 1] - hub, fan[:, 2] - hub)[:, 2] > 1e-9])


def _widening(arms: list[_Arm]) -> float:
    """How much more pavement a turn needs on each side, since rear wheels run inside front ones."""
    narrow = [arm for arm in arms if arm.half_width < 0.6 * _AMPLE * arm.street.scale]
    return _WIDENING * narrow[0].street.scale if narrow else 0.0


def _pave_strays(lanes: list[LaneDraft], fan: Floats, widening: float) -> list[Floats]:
    """Pavement under each lane that leaves a junction's fan, as between short or acute arms."""
    halves = []
    for lane in lanes:
        share = np.arange(len(lane.line)) / (len(lane.line) - 1)
        turn = min(float(norm(lane.across[-1] - lane.across[0])), 1.0)
        more = widening * turn * np.minimum(8 * share * (1 - share), 1.0)
        halves.append(lane.across * (lane.width / 2 + more)[:, None])
    owners = np.repeat(np.arange(len(lanes)), [len(lane.line) - 2 for lane in lanes])
    middles = np.vstack([lane.line[1:-1] for lane in lanes])
    tracks = np.vstack([half[1:-1] for half in halves]) * 0.85
    x, y, _ = np.vstack([middles + tracks, middles - tracks]).T[..., None, None]
    sides = np.roll(fan, -1, axis=1) - fan
    lefts = sides[..., 0] * (y - fan[..., 1]) - sides[..., 1] * (x - fan[..., 0])
    is_paved = (lefts > -1e-6).all(axis=2).any(axis=1)
    strays = np.unique(np.tile(owners, 2)[~is_paved]).tolist()
    return [triangles_between(lanes[n].line + halves[n], lanes[n].line - halves[n]) for n in strays]


def triangles_between(left: Floats, right: Floats) -> Floats:
    """A strip as flat triangles, anticlockwise from above."""
    halves = (left[:-1], right[:-1], right[1:]), (left[:-1], right[1:], left[1:])
    both = np.vstack([np.stack(each, axis=1) for each in halves])
    return np.asarray(both[cross(both[:, 1] - both[:, 0], both[:, 2] - both[:, 0])[:, 2] > 1e-9])


def _connect(arms: list[_Arm], minor: list[_Arm], junction: Hashable) -> Iterator[LaneDraft]:
    """The lanes across a node. A turn is made from the lane on its side, into that on its side."""
    for a in arms:
        coming, heading = a.stretch.lanes[a.at_end], -a.outward()
        exits = {
            b: atan2(cross(heading, b.outward())[2], float(dot(heading, b.outward())))
            for b in arms
            if b is not a and b.counts()[1] and coming
        }
        exits = {b: turn for b, turn in exits.items() if abs(turn) < _HAIRPIN} or exits
        straightest = min(exits, key=lambda b: abs(exits[b]), default=None)
        for b, turn in exits.items():
            going = b.stretch.lanes[not b.at_end]
            crosses = abs(turn) > _STRAIGHT and (turn < 0) == a.street.left_hand
            if b is straightest or abs(turn) <= _STRAIGHT:
                ranks = range(max(len(coming), len(going)))
                pairs = [(min(n, len(coming) - 1), min(n, len(going) - 1)) for n in ranks]
            else:
                pairs = [(0, 0) if crosses else (-1, -1)]
            for source, target in pairs:
                lane = _connector(coming[source], going[target], a, b)
                lane.junction, lane.priority = (
                    junction,
                    2 * (a not in minor) - (crosses or source > target >= 0),
                )
                yield lane


def _connector(source: LaneDraft, target: LaneDraft, a: _Arm, b: _Arm) -> LaneDraft:
    line = _curve(source.line[-1], -a.outward(), target.line[0], b.outward())
    line = a.street.drape(line) if a.street.drape is b.street.drape else line
    along = distances(line)
    share, s = along / max(along[-1], 1e-9), source.s[-1] - along * a.sign
    if source.road == target.road and abs(s[-1] - target.s[0]) < along[-1]:
        s += (target.s[0] - s[-1]) * share
    first, last = np.ravel(source.width)[-1], np.ravel(target.width)[0]
    across = unit(cross(VERTICAL, tangents(line)))
    lane = LaneDraft(source.road, source.id, line, across, first + (last - first) * share, s)
    lane.speed_limit = np.where(share < 0.5, a.street.limit(a.at_end), b.street.limit(not b.at_end))
    lane.left_hand, lane.road_number = source.left_hand, source.road_number
    lane.is_inferred = True
    source.successors.append(lane)
    lane.successors.append(target)
    return lane


def _curve(
    start: Floats, leaving: Floats, end: Floats, arriving: Floats, rounded: bool = True
) -> Floats:
    """A cubic Bézier curve between two poses, which is nearly an arc where one would fit.

    If it is not `rounded`, a turn to the right keeps close to the corner.
    """
    chord, sin = end - start, cross(leaving, arriving)[2]
    length = float(norm(chord))
    out = back = length / 3
    if abs(sin) > 0.05:
        to_corner, from_corner = cross(chord, arriving)[2] / sin, cross(leaving, chord)[2] / sin
        if min(to_corner, from_corner) > 0 and max(to_corner, from_corner) < 3 * length:
            cos_half = math.sqrt(max(1 + float(dot(leaving, arriving)), 0.0) / 2)
            share = 4 / 3 * cos_half / (1 + cos_half) if rounded or sin > 0 else 1.0
            out, back = to_corner * share, from_corner * share
    count = max(_SAMPLES if abs(sin) > 0.05 else 5, min(int(length / 2), 64))
    t = (np.arange(count) / (count - 1))[:, None]
    bulge = 3 * t * (1 - t) * ((1 - t) * leaving * out - t * arriving * back)
    return np.asarray(start + chord * t * t * (3 - 2 * t) + bulge)
