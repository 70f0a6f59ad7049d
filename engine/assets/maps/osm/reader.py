"""Reads an OpenStreetMap file into a `RoadMap`, with X east and Y north of its streets' middle."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from jounce.engine.assets.maps.osm import rules
from jounce.engine.assets.maps.osm import tags as tagged
from jounce.engine.assets.maps.osm.extract import Extract, Way
from jounce.engine.assets.maps.osm.footprints import footprints
from jounce.engine.assets.maps.osm.omissions import Omissions
from jounce.engine.assets.maps.osm.ways import Plan, Points
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.errors import ContentError, Place
from jounce.engine.geometry.lanes import bridges, buildings, dead_ends, junctions
from jounce.engine.geometry.lanes.georeference import Georeference
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.lanes.polylines import norm
from jounce.engine.geometry.lanes.road_map import RoadMap

CREDIT = "Map data © OpenStreetMap contributors, ODbL"
FURTHEST = 200_000.0  # m from the middle, where the projection shortens lengths by 0.05 %.

_UNUSED = {
    "highway": "paths, tracks and other ways that are not streets for cars",
    "railway": "railways",
    "barrier": "walls, fences and other barriers",
    **dict.fromkeys(("waterway", "natural", "landuse", "leisure"), "water, woods and uses of land"),
}
_UNUSED_OF_STREETS = {
    "turn:lanes": "lanes' arrows: a turn is made from the lane on its side",
    "access": "streets' rules of access",
    "tunnel": "tunnels' walls and depths: they lie on the ground",
}


def read(data: bytes, path: Path) -> RoadMap:
    """The map in a file's bytes. A `ContentError` names the line that is wrong, if it is XML."""
    extract, omissions = Extract(data, path), Omissions()
    ways = [way for way in extract.ways.values() if tagged.is_street(way.tags)]
    _note_unused(extract, omissions)
    where, points = _projected(extract, ways)
    plan = Plan(extract, ways, points, rules.keeps_left(ways, points, where))
    if not plan.streets:
        raise _no_streets(extract)
    outlines = list(footprints(extract, points, omissions))
    tags = [piece.way.tags for piece in plan.pieces]
    layers, spans = [*map(tagged.layer, tags)], [tagged.is_set(each, "bridge") for each in tags]
    for at in bridges.lift(plan.streets, layers, spans):
        what = "headroom under bridges whose ramps would be too steep"
        omissions.note(what, "way", plan.pieces[at].way.id)
    for at in dead_ends.unjoined(plan.streets):
        what = "junctions where a street ends on another, but shares no node with it"
        omissions.note(what, "way", plan.pieces[at].way.id)
    shared = rules.shared_lights(plan)
    walls = buildings.walls_of([footprint for _, footprint in outlines])[:, :2]
    circles = dead_ends.with_room(plan.streets, [*map(tagged.is_public, tags)], walls)
    layout = junctions.lay_out(plan.streets, plan.controls, circles=circles)
    layout.lanes = rules.restrict(layout.lanes, extract, omissions)
    rules.share_lights(layout.lanes, shared)
    roads = layout.road_map()
    barriers = bridges.structures([*layout.streets, *layout.bends], roads.lanes)
    return roads.replaced(
        barriers=Buffer(float, buildings.split(barriers).ravel()),
        buildings=_buildings(outlines, roads.lanes, omissions),
        georeference=where,
        credit=CREDIT,
        left_out="\n".join(omissions.lines(extract)),
    )


def _no_streets(extract: Extract) -> ContentError:
    wanted = "a way with a tag such as `highway=residential`, and two of its nodes"
    return ContentError(f"the map has no street for cars: {wanted}", Place(extract.path))


def _projected(extract: Extract, ways: Sequence[Way]) -> tuple[Georeference, Points]:
    """The plane at the middle of the streets, and the (x, y) there of each node within reach."""
    places = extract.places
    nodes = [node for way in ways for node in way.nodes if node in places]
    if not nodes:
        raise _no_streets(extract)
    own = np.array([places[node] for node in nodes])
    where = Georeference.about(own)
    if norm(where.tangent(own)).max() > FURTHEST:
        stray = nodes[int(abs(own - np.median(own, axis=0)).sum(axis=1).argmax())]
        problem = f"streets reach further than the limit of {FURTHEST / 1000:g} km from the middle"
        raise ContentError(f"with node {stray}, the {problem}", extract.place_of("node", stray))
    flat = where.tangent(np.array(list(places.values())))
    rows = zip(places, flat.tolist(), (norm(flat) <= FURTHEST).tolist(), strict=True)
    return where, {node: (x, y) for node, (x, y, _), is_near in rows if is_near}


def _buildings(
    outlines: Sequence[tuple[tuple[str, int], buildings.BuildingDraft]],
    lanes: LaneNetwork,
    omissions: Omissions,
) -> buildings.Buildings:
    kept = []
    blocking = buildings.obstruct([footprint for _, footprint in outlines], lanes)
    for (source, footprint), blocks in zip(outlines, blocking, strict=True):
        if blocks:
            omissions.note("buildings that stand in a lane", *source)
        else:
            kept.append(footprint)
    return buildings.Buildings.of(kept)


def _note_unused(extract: Extract, omissions: Omissions) -> None:
    for way in extract.ways.values():
        if not tagged.is_street(way.tags):
            unused = [what for key, what in _UNUSED.items() if key in way.tags][:1]
            if meant := tagged.misspelt(way.tags.get("highway", "")):
                unused = [f"ways whose `highway` is a misspelling of `{meant}`"]
        else:
            unused = [w for key, w in _UNUSED_OF_STREETS.items() if key in way.tags]
            if not tagged.has_legible_limit(way.tags):
                unused.append("limits that `maxspeed` gives in no known form")
            if not all(node in extract.places for node in way.nodes):
                unused.append("the parts of streets that run off the extract's edge")
        for what in unused:
            omissions.note(what, "way", way.id)
