"""Lists what an OpenDRIVE file holds to no effect, and its likely mistakes."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import numpy as np

from jounce.engine.assets.maps.opendrive import signals
from jounce.engine.assets.maps.opendrive.sections import DRIVEN, Section
from jounce.engine.assets.maps.xml_tree import Element
from jounce.engine.errors import shown
from jounce.engine.geometry.lanes.polylines import dot

_KINK = 0.7  # The cosine of a turn, from one sample of a lane to the next, that no curve makes.
_MOST_NAMED = 5  # Links to what is missing. Any more are only counted.
_UNDRIVEN = {"", "none", "shoulder", "border", "stop", "restricted", "parking", "median", "curb"}
_UNDRIVEN |= {"sidewalk", "walking", "biking", "bus", "taxi", "hov", "tram", "rail", "shared"}
_UNDRIVEN |= {"roadworks", "special1", "special2", "special3"}

_UNUSED = {
    ("road", "objects", "object"): "objects, such as poles, barriers and crossings",
    ("road", "objects", "tunnel"): "tunnels' walls",
    ("road", "objects", "bridge"): "bridges' structures",
    ("road", "surface", "CRG"): "OpenCRG surfaces",
    ("road", "railroad", "switch"): "railway switches",
    ("road", "lateralProfile", "crossSectionSurface"): "cross-section surfaces",
    ("junction", "elevationGrid"): "junctions' elevation grids",
    ("junction", "surface", "CRG"): "junctions' OpenCRG surfaces",
    ("station",): "stations",
    ("include",): "included files",
    ("header", "offset"): "the header's offset",
}


def _faults(sections: list[Section]) -> Iterator[tuple[str, Element]]:
    """What is likely a mistake in a map that can be read, each with its road."""
    entered = {on for each in sections for lane in each.drafts.values() for on in lane.successors}
    for section in sections:
        road = section.profile.road
        for lane in section.drafts.values():
            is_open = np.ravel(lane.width)[[0, -1]].min() > 1
            if lane.junction is not None and is_open and not (lane.successors and lane in entered):
                yield "routes by junctions' roads that are not linked at both ends", road
            if dot(lane.across[1:], lane.across[:-1]).min() < _KINK:
                yield "the rounding of kinks between geometries; `hdg` is in radians", road
    for road in {section.profile.road: None for section in sections}:
        lengths = (each.number("length") for each in road.all("planView", "geometry"))
        if abs(math.fsum(lengths) - road.number("length")) > 1:
            yield "geometries' lengths, where they do not add up to their road's", road


def _dangling(root: Element) -> Iterator[tuple[Element, str]]:
    """The links of roads and junctions to ids that the map lacks, each with its description."""
    ids = {kind: {each.text("id", "") for each in root.all(kind)} for kind in ("road", "junction")}
    links = [
        (road, link, link.word("elementType", "road"), link.text("elementId", ""))
        for road in root.all("road")
        for link in (*road.all("link", "predecessor"), *road.all("link", "successor"))
    ]
    links += [
        (junction, link, "road", link.text(name, ""))
        for junction in root.all("junction")
        for link in junction.all("connection")
        for name in ("incomingRoad", "connectingRoad", "linkedRoad")
    ]
    for owner, link, kind, target in links:
        if kind in ids and target not in ("", "-1") and target not in ids[kind]:
            source = f"{owner.tag} {shown(owner.text('id', ''))}"
            yield link, f"links from {source} to {kind} {shown(target)}, which is missing"


def left_out(root: Element, sections: list[Section], broken: list[Element]) -> Iterator[str]:
    """The lines of `RoadMap.left_out`. `broken` are the links that lead nowhere."""
    found = {what: root.all(*tags) for tags, what in _UNUSED.items()}
    dangling = dict(itertools.islice(_dangling(root), _MOST_NAMED))
    for link, what in dangling.items():
        found.setdefault(what, []).append(link)
    found["links to lanes or roads that are missing or far away"] = [
        each for each in broken if each not in dangling
    ]
    found["signals other than lights, and signs to stop, give way or limit speed"] = [
        each for each in root.all("road", "signals", "signal") if not signals.is_used(each)
    ]
    lanes = [each for section in sections for n, each in section.elements.items() if n]
    for lane in lanes:
        if lane.word("type") not in DRIVEN | _UNDRIVEN:
            what = f"routes along lanes of the unknown type {shown(lane.text('type'))}"
            found.setdefault(what if len(found) < 30 else "routes along other lanes", []).append(
                lane
            )
    for what, road in dict.fromkeys(_faults(sections)):
        found.setdefault(what, []).append(road)
    found["lanes' materials"] = [each for lane in lanes for each in lane.all("material")]
    found["lanes' rules of access"] = [each for lane in lanes for each in lane.all("access")]
    found["heights of driving lanes"] = [
        height
        for lane in lanes
        for height in lane.all("height")
        if lane.word("type") in DRIVEN
        and (height.number("inner", 0.0) or height.number("outer", 0.0))
    ]
    found["routes along bus, taxi, tram and cycle lanes, which are only paved"] = [
        each
        for each in lanes
        if each.word("type") in ("bus", "taxi", "hov", "tram", "rail", "biking")
    ]
    for what, elements in found.items():
        if elements:
            yield f"{elements[0].line}\t{what} ({len(elements):,})"
