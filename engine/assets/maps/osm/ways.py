"""Cuts an extract's ways into streets between their junctions, and gives those their signals."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from jounce.engine.assets.maps.osm import tags as tagged
from jounce.engine.assets.maps.osm.extract import Extract, Tags, Way
from jounce.engine.errors import ContentError
from jounce.engine.geometry.lanes.network import SignalKind
from jounce.engine.geometry.lanes.streets import Street

MOST_LENGTH = 1_000_000.0  # m, of all the streets.
MOST_STREETS = 20_000
MOST_POINTS = 200_000
MOST_ARMS = 12  # Streets that meet at one node.
_APPROACH = 35.0  # m before a junction, within which a light or a sign belongs to it.
_NEAREST = 0.5  # m. Nodes of a way that are nearer together count as one.
_SHOULDER = 0.6  # m, where a street gives no width: it leaves a truck room in a bend.
_STUB = 5.0  # m. A shorter dead end lies within its junction.
_APART = 10.0  # m between signals, at least.
_ROUNDABOUT_RANK = 20
_SIGNALS = {
    "traffic_signals": SignalKind.LIGHT,
    "stop": SignalKind.STOP,
    "give_way": SignalKind.GIVE_WAY,
}

Points = Mapping[int, tuple[float, float]]


class Piece(NamedTuple):
    """Some of a way's nodes in a row, with their distances along it."""

    way: Way
    nodes: list[int]
    s: list[float]

    def cut(self, at: Sequence[int]) -> Iterator[Piece]:
        """Its parts between the inner nodes that have these indices."""
        for first, last in itertools.pairwise([0, *at, len(self.nodes) - 1]):
            yield Piece(self.way, self.nodes[first : last + 1], self.s[first : last + 1])


def _arms(pieces: list[Piece]) -> Counter[int]:
    """How many pieces end at each node."""
    return Counter(node for each in pieces for node in (each.nodes[0], each.nodes[-1]))


def _without_stubs(pieces: list[Piece]) -> list[Piece]:
    arms = _arms(pieces)

    def is_stub(piece: Piece) -> bool:
        fewer, more = sorted((arms[piece.nodes[0]], arms[piece.nodes[-1]]))
        return fewer == 1 and more > 2 and piece.s[-1] - piece.s[0] < _STUB

    return [each for each in pieces if not is_stub(each)]


class Plan:
    """The streets of an extract, on level ground, and the nodes that have lights or signs."""

    def __init__(self, extract: Extract, ways: Sequence[Way], points: Points, left: bool) -> None:
        self._extract, self._points = extract, points
        runs = list(self._runs(ways))
        uses = Counter(node for run in runs for node in run.nodes)
        pieces = [
            piece
            for run in runs
            for piece in run.cut([n for n, at in enumerate(run.nodes[1:-1], 1) if uses[at] > 1])
        ]
        pieces = _without_stubs(self._without_repeats(pieces))
        self._arms = _arms(pieces)
        self._check(pieces)
        self.controls: dict[Hashable, SignalKind] = {}
        self.pieces = [part for each in pieces for part in each.cut(self._lone_signals(each))]
        self.streets = [self._street(each, left) for each in self.pieces]
        self._at_junctions = {  # Ends of pieces, whose signals belong to their other ends.
            each.nodes[at]
            for each in self.pieces
            for at in (0, -1)
            if self._end_for(each, at) is not None
        }
        for piece, street in zip(self.pieces, self.streets, strict=True):
            self._sign(piece, street)

    def _runs(self, ways: Sequence[Way]) -> Iterator[Piece]:
        """The parts of the ways whose nodes are all in the extract."""
        length, count = 0.0, 0
        for way in ways:
            gone = 0.0
            for is_there, group in itertools.groupby(way.nodes, self._points.__contains__):
                nodes = [node for node, _ in itertools.groupby(group)]
                if not is_there or len(nodes) < 2:
                    continue
                steps = itertools.starmap(self._distance, itertools.pairwise(nodes))
                s = list(itertools.accumulate(steps, initial=gone))
                length, count, gone = length + s[-1] - gone, count + len(nodes), s[-1]
                if length > MOST_LENGTH:
                    raise self._over(f"{MOST_LENGTH / 1000:,g} km of streets", "way", way.id)
                if count > MOST_POINTS:
                    raise self._over(f"{MOST_POINTS:,} nodes in its streets", "way", way.id)
                yield Piece(way, nodes, s)

    def _distance(self, one: int, other: int) -> float:
        (ax, ay), (bx, by) = self._points[one], self._points[other]
        return math.sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))

    def _without_repeats(self, pieces: list[Piece]) -> list[Piece]:
        """Drop each piece that lies on another, and each of no length, whose ends become one."""
        same: dict[int, int] = {}

        def root(node: int) -> int:
            while node in same:
                node = same[node]
            return node

        long = []
        for piece in pieces:
            if len(self._spaced(piece)) > 1:
                long.append(piece)
            elif (first := root(piece.nodes[0])) != (last := root(piece.nodes[-1])):
                same[last] = first
        kept: dict[tuple[int, ...], Piece] = {}
        for piece in long:
            nodes = [root(piece.nodes[0]), *piece.nodes[1:-1], root(piece.nodes[-1])]
            if len(self._spaced(piece := piece._replace(nodes=nodes))) > 1:
                forward, backward = tagged.lanes(piece.way.tags)
                ways = [nodes] * (forward > 0) + [nodes[::-1]] * (backward > 0)
                kept.setdefault(tuple(min(ways)), piece)
        return list(kept.values())

    def _spaced(self, piece: Piece) -> list[int]:
        """A piece's nodes, less the inner ones that are too near to the last; one if all are."""
        nodes = piece.nodes[:1]
        for node in piece.nodes[1:-1]:
            if self._distance(nodes[-1], node) >= _NEAREST:
                nodes.append(node)
        while nodes and self._distance(nodes[-1], piece.nodes[-1]) < _NEAREST:
            nodes.pop()
        return [*nodes, piece.nodes[-1]]

    def _check(self, pieces: list[Piece]) -> None:
        if len(pieces) > MOST_STREETS:
            what = f"{MOST_STREETS:,} streets between junctions"
            raise self._over(what, "way", pieces[MOST_STREETS].way.id)
        for node, arms in self._arms.most_common(1):
            if arms > MOST_ARMS:
                raise self._over(f"{MOST_ARMS} streets at one node", "node", node)

    def _over(self, limit: str, kind: str, number: int) -> ContentError:
        problem = f"with {kind} {number}, the map has more than the limit of {limit}"
        return ContentError(problem, self._extract.place_of(kind, number))

    def _street(self, piece: Piece, left_hand: bool) -> Street:
        tags = piece.way.tags
        forward, backward = tagged.lanes(tags)
        usual = tagged.HIGHWAYS[tags["highway"]]
        return Street(
            str(piece.way.id),
            np.array([(*self._points[node], 0.0) for node in self._spaced(piece)]),
            piece.nodes[0],
            piece.nodes[-1],
            tagged.lane_width(tags) * (forward + backward),
            forward,
            backward,
            tagged.speed_limit(tags, "forward" if forward else "backward"),
            _ROUNDABOUT_RANK if tagged.is_roundabout(tags) else usual.rank,
            {"left": True, "right": False}.get(tags.get("driving_side", ""), left_hand),
            piece.s[0],
            marked=tags.get("lane_markings", "no" if usual.rank <= 2 else "yes") != "no",
            backward_limit=tagged.speed_limit(tags, "backward"),
            shoulder=0.0 if "width" in tags else _SHOULDER,
        )

    def _signal_at(self, node: int) -> tuple[SignalKind | None, Tags]:
        tags = self._extract.node_tags.get(node, {})
        return _SIGNALS.get(tags.get("highway", "")), tags

    def _end_for(self, piece: Piece, index: int) -> int | None:
        """The end of a piece, 0 or −1, at whose junction the signal of one of its nodes stands."""
        _, tags = self._signal_at(piece.nodes[index])
        facing = tags.get("traffic_signals:direction", tags.get("direction"))
        forward, backward = tagged.lanes(piece.way.tags)
        gaps = {
            end: abs(piece.s[end] - piece.s[index])
            for end, lanes, away in ((0, backward, "forward"), (-1, forward, "backward"))
            if lanes and facing != away and self._arms[piece.nodes[end]] > 2
        }
        end = min(gaps, key=gaps.__getitem__, default=None)
        return end if end is not None and gaps[end] <= _APPROACH else None

    def _lone_signals(self, piece: Piece) -> list[int]:
        """The inner nodes that have a signal far from any junction, as at a crossing."""
        found, last = [], piece.nodes[0]
        for at, node in enumerate(piece.nodes[1:-1], 1):
            if self._signal_at(node)[0] is None or self._end_for(piece, at) is not None:
                continue
            if min(self._distance(node, each) for each in (last, piece.nodes[-1])) > _APART:
                found.append(at)
                last = node
        return found

    def _sign(self, piece: Piece, street: Street) -> None:
        """Give a street, or the junction that it leads to, the signals of its nodes."""
        for at, node in enumerate(piece.nodes):
            kind, tags = self._signal_at(node)
            if kind is None:
                continue
            is_end, end = at in (0, len(piece.nodes) - 1), self._end_for(piece, at)
            if is_end and self._arms[node] > 2:
                self.controls[node] = min(kind, self.controls.get(node, kind))
                if tags.get("stop") != "all":
                    continue
                end = -1 if at else 0
            elif end is not None and kind is SignalKind.LIGHT:
                self.controls[piece.nodes[end]] = kind
                continue
            elif end is None and is_end and node not in self._at_junctions:
                facing = tags.get("traffic_signals:direction", tags.get("direction"))
                end = None if facing == ("backward" if at else "forward") else -1 if at else 0
            if end is not None:
                setattr(street, "end_sign" if end else "start_sign", kind)
