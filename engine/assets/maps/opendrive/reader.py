"""Reads an OpenDRIVE file into a `RoadMap`, in the file's own coordinates."""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from jounce.engine.assets.maps import xml_tree
from jounce.engine.assets.maps.opendrive import omissions, signals
from jounce.engine.assets.maps.opendrive.reference_line import LONGEST
from jounce.engine.assets.maps.opendrive.sections import SPACING, Profile, Section
from jounce.engine.assets.maps.xml_tree import Element
from jounce.engine.errors import ContentError, shown
from jounce.engine.geometry.lanes.drafts import LaneDraft
from jounce.engine.geometry.lanes.polylines import dot, norm, unit
from jounce.engine.geometry.lanes.road_map import RoadMap, StripDraft, StripKind

MOST_LANE_LENGTH = 5_000_000.0  # m, of lanes of all types.
MOST_POINTS = 3_000_000  # On the edges of all lanes.
_WIDEST_GAP = 5.0  # m between two lanes' ends, beyond which a link is taken for a mistake.
_HAIRLINE = 0.002  # m. Ribbons overlap by more.

Roads = dict[str, list[Section]]
End = tuple[Section, int, bool]  # A section, a lane's id, and whether it is the end of greater s.


def read(data: bytes, path: Path) -> RoadMap:
    """The map in a file's bytes. A `ContentError` names the line that is wrong."""
    root = xml_tree.parse(xml_tree.unpacked(data, path), path)
    if root.tag != "OpenDRIVE":
        raise ContentError(f"expected `<OpenDRIVE>`, not {shown(f'<{root.tag}>')}", root)
    _check_size(root)
    roads: Roads = {}
    points = 0
    with np.errstate(all="ignore"):  # What overflows is refused where it is sampled.
        for road in root.all("road"):
            sections = roads[road.text("id")] = []
            for section in _sections(road):
                sections.append(section)
                if (points := points + len(section.s) * (len(section.ids) + 1)) > MOST_POINTS:
                    problem = f"the map's curves need more than the limit of {MOST_POINTS:,} points"
                    raise ContentError(problem, road)
    every = [section for sections in roads.values() for section in sections]
    lanes = [lane for section in every for lane in section.drafts.values()]
    broken = [*_link_roads(roads), *_link_junctions(root, roads)]
    _carry_limits(lanes)
    signals.place(root, roads, lanes)
    strips = [strip for each in every for strip in (*each.pavement(), *each.markings())]
    strips += _fill_gaps(lanes)
    if not any(each.finish < StripKind.WHITE for each in strips):
        raise ContentError("the map has no `<road>` with a lane of any width", root)
    left_out = omissions.left_out(root, every, broken)
    return RoadMap.of(lanes, [*strips, *signals.stop_lines(lanes)], left_out)


def _check_size(root: Element) -> None:
    """Refuse an oversized map, or one whose roads share an id, before any of it is sampled."""
    total, ids = 0.0, set()
    for road in root.all("road"):
        if road.text("id") in ids:
            raise ContentError(f"two roads have the id {shown(road.text('id'))}", road)
        ids.add(road.text("id"))
        for sides, start, end in _spans(road):
            count = len(sides[0].all("left", "lane") + sides[2].all("right", "lane"))
            total += max(end - start, SPACING) * max(count, 1)
        if total > MOST_LANE_LENGTH:
            problem = f"the map has more than the limit of {MOST_LANE_LENGTH / 1000:,g} km of lanes"
            raise ContentError(problem, road)


def _spans(road: Element) -> Iterator[tuple[list[Element], float, float]]:
    """Each section's range of s, after the elements that give its left, centre and right."""
    length = road.number("length", most=LONGEST)
    if length < 0:
        raise ContentError("the `length` of a `<road>` cannot be negative", road)
    sections = sorted(road.all("lanes", "laneSection"), key=lambda each: each.number("s", 0.0))
    if not sections:
        raise ContentError("a `<road>` needs `<lanes>` with a `<laneSection>`", road)
    starts = [min(max(each.number("s", 0.0), 0.0), length) for each in sections]
    sides = [sections[0]] * 3
    for section, start, end in zip(sections, starts, [*starts[1:], length], strict=True):
        is_partial = section.word("singleSide") in ("true", "1")
        sides = [
            old if is_partial and not section.all(tag) else section
            for old, tag in zip(sides, ("left", "center", "right"), strict=True)
        ]
        yield sides, start, end


def _sections(road: Element) -> Iterator[Section]:
    profile, signs = Profile(road), signals.speed_signs(road)
    for sides, start, end in _spans(road):
        section = Section(profile, sides, start, end)
        section.draft_lanes(signs)
        yield section


def _join(one: End, other: End) -> bool:
    """Link two lanes that meet, whichever way they run. Returns False if they cannot meet."""
    if any(number not in section.elements for section, number, _ in (one, other)):
        return False
    for (section, number, at_end), (onto, its_number, at_its_end) in (one, other), (other, one):
        lane, following = (
            section.drafts.get((number, at_end)),
            onto.drafts.get((its_number, not at_its_end)),
        )
        if lane and following:
            if norm(lane.line[-1] - following.line[0]) > _WIDEST_GAP:
                return False
            lane.successors.append(following)
    return True


def _link_roads(roads: Roads) -> Iterator[Element]:
    """Link lanes within each road, and from road to road. Yields the links that lead nowhere."""
    for sections in roads.values():
        for index, section in enumerate(sections):
            for tag, at_end in ("predecessor", False), ("successor", True):
                beside = index + (1 if at_end else -1)
                if 0 <= beside < len(sections):
                    yield from _link_lanes(section, tag, sections[beside], not at_end)
                    continue
                for link in section.profile.road.all("link", tag):
                    if link.word("elementType", "road") != "road":
                        continue
                    if (other := roads.get(link.text("elementId"))) is None:
                        yield link
                        continue
                    at_its_end = link.word("contactPoint", "start" if at_end else "end") == "end"
                    yield from _link_lanes(section, tag, other[-1 if at_its_end else 0], at_its_end)


def _link_lanes(section: Section, tag: str, other: Section, at_its_end: bool) -> Iterator[Element]:
    """Link a section's lanes at one end. One with no link goes on into a lane that it touches."""
    at_end = tag == "successor"
    for number, element in section.elements.items():
        links = element.all("link", tag)
        is_carried = element is other.elements.get(number) and other is not section
        for link in () if is_carried else links:
            if not _join((section, number, at_end), (other, int(link.number("id")), at_its_end)):
                yield link
        if (is_carried or not links) and (lane := section.drafts.get((number, at_end))):
            for (_, along), following in other.drafts.items():
                if along != at_its_end and norm(lane.line[-1] - following.line[0]) < 0.1:
                    lane.successors.append(following)


def _link_junctions(root: Element, roads: Roads) -> Iterator[Element]:
    """Link the lanes that junctions' connections name. Yields those that lead nowhere."""
    for connection in root.all("junction", "connection"):
        incoming = roads.get(connection.text("incomingRoad", ""))
        onward = roads.get(
            connection.text("connectingRoad", "") or connection.text("linkedRoad", "")
        )
        if incoming is None or onward is None:
            yield connection
            continue
        at_its_end = connection.word("contactPoint") == "end"
        entry = onward[-1 if at_its_end else 0]
        # Both ends of a road may lead to one junction, so the nearer is the one that is meant.
        there = entry.profile.line.frames(entry.s[[-1 if at_its_end else 0]])[0]
        ends = incoming[0].profile.line.frames(np.array([incoming[0].start, incoming[-1].end]))[0]
        at_end = bool(norm(ends - there).argmin())
        for link in connection.all("laneLink"):
            source = incoming[-1 if at_end else 0], int(link.number("from")), at_end
            if not _join(source, (entry, int(link.number("to")), at_its_end)):
                yield link


def _fill_gaps(lanes: list[LaneDraft]) -> Iterator[StripDraft]:
    """Pavement between linked lanes whose ends do not quite meet."""
    for lane, onward in ((each, other) for each in lanes for other in each.successors):
        ends = np.array([lane.line[-1], onward.line[0]])
        if dot(ends[1] - ends[0], unit(lane.line[-1] - lane.line[-2])) > _HAIRLINE:
            widths = np.array([[np.ravel(lane.width)[-1]], [np.ravel(onward.width)[0]]])
            half = np.array([lane.across[-1], onward.across[0]]) * widths / 2
            yield StripDraft(StripKind.ASPHALT, ends + half, ends - half)


def _carry_limits(lanes: list[LaneDraft]) -> None:
    """Give a lane in a junction that has no speed limit that of the lane before it."""
    pending = lanes[::-1]
    while pending:
        lane = pending.pop()
        if (limit := float(np.ravel(lane.speed_limit)[-1])) < math.inf:
            for each in lane.successors:
                if each.junction is not None and np.isinf(each.speed_limit).all():
                    each.speed_limit = limit
                    pending.append(each)
