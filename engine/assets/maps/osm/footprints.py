"""The footprints of an extract's buildings, from closed ways and from multipolygons."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from jounce.engine.assets.maps.osm import tags as tagged
from jounce.engine.assets.maps.osm.extract import Extract, Tags
from jounce.engine.assets.maps.osm.omissions import Omissions
from jounce.engine.errors import ContentError
from jounce.engine.geometry.lanes.buildings import BuildingDraft
from jounce.engine.geometry.lanes.clearance import HEADROOM
from jounce.engine.geometry.lanes.polylines import Floats

MOST_CORNERS = 1_000_000
_MOST_IN_ONE = 5_000  # Corners of a building. Triangulating may take their square.
STOREY = 3.0  # m
_TALLEST = 1000.0  # m
_STOREYS = dict.fromkeys(("garage", "garages", "shed", "hut", "kiosk", "service", "bungalow"), 1)
_STOREYS |= dict.fromkeys(("apartments", "office", "hotel", "hospital", "church"), 4)
_CANOPIES = ("roof", "carport")

Source = tuple[str, int]  # "way" or "relation", and its id.


def footprints(
    extract: Extract, points: Mapping[int, tuple[float, float]], omissions: Omissions
) -> Iterator[tuple[Source, BuildingDraft]]:
    """Each whole building above the ground. `points` has each node's (x, y)."""
    corners = 0
    for source, tags, outers, inners in _outlines(extract):
        if tags.get("location") == "underground":
            continue
        if not outers or not all(_is_whole(ring, points) for ring in outers):
            omissions.note("buildings whose outlines are open or run off the edge", *source)
            continue
        count = sum(map(len, outers)) + sum(map(len, inners))
        if (corners := corners + count) > MOST_CORNERS:
            problem = f"the map's buildings have more than the limit of {MOST_CORNERS:,} corners"
            raise ContentError(problem, extract.place_of(*source))
        if count > _MOST_IN_ONE:
            omissions.note(f"buildings of more than {_MOST_IN_ONE:,} corners", *source)
            continue
        holes = [_ring(ring, points) for ring in inners if _is_whole(ring, points)]
        for outline in (_ring(ring, points) for ring in outers):
            own = [hole for hole in holes if _encloses(outline, hole[0])]
            yield source, BuildingDraft([outline, *own], *_heights(tags))


def _outlines(extract: Extract) -> Iterator[tuple[Source, Tags, list[list[int]], list[list[int]]]]:
    """Each building's outer rings and inner rings, as nodes."""
    for way in extract.ways.values():
        if tagged.is_set(way.tags, "building"):
            yield ("way", way.id), way.tags, [way.nodes], []
    for relation in extract.relations:
        if tagged.is_set(relation.tags, "building"):
            parts: tuple[list[list[int]], ...] = [], []
            for role, kind, number in dict.fromkeys(relation.members):
                if kind == "w" and number in extract.ways and extract.ways[number].nodes:
                    parts[role == "inner"].append(extract.ways[number].nodes)
            yield ("relation", relation.id), relation.tags, _joined(parts[0]), _joined(parts[1])


def _joined(lines: list[list[int]]) -> list[list[int]]:
    """Lines of nodes, joined end to end as far as they go."""
    rings: list[list[int]] = []
    unused, ending = dict(enumerate(lines)), dict[int, list[int]]()
    for at, line in unused.items():
        for node in line[0], line[-1]:
            ending.setdefault(node, []).append(at)
    while unused:
        rings.append(ring := list(unused.popitem()[1]))
        while ring[0] != ring[-1] and ending[ring[-1]]:
            if more := unused.pop(ending[ring[-1]].pop(), None):
                ring += more[1:] if more[0] == ring[-1] else more[-2::-1]
    return rings


def _is_whole(ring: list[int], points: Mapping[int, tuple[float, float]]) -> bool:
    return len(ring) > 3 and ring[0] == ring[-1] and all(node in points for node in ring)


def _ring(nodes: list[int], points: Mapping[int, tuple[float, float]]) -> Floats:
    return np.array([points[node] for node in nodes[:-1]])


def _encloses(ring: Floats, point: Floats) -> bool:
    """Whether a ray from a point along X crosses a ring an odd number of times."""
    a, b = ring - point, np.roll(ring, -1, axis=0) - point
    spans, turn = (a[:, 1] > 0) != (b[:, 1] > 0), a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    return bool((spans & ((turn > 0) == (b[:, 1] > 0))).sum() % 2)


def _heights(tags: Tags) -> tuple[float, float]:
    """The heights of a building's bottom and its top."""
    bottom, top = (
        min(tagged.length(tags.get(a, "")) or tagged.length(tags.get(b, "")) * STOREY, _TALLEST)
        for a, b in (("min_height", "building:min_level"), ("height", "building:levels"))
    )
    if tags["building"] in _CANOPIES:
        bottom = max(top - 0.5, HEADROOM + 0.3)
        return bottom, bottom + 0.5
    return bottom, top if top > bottom else bottom + _STOREYS.get(tags["building"], 2) * STOREY
