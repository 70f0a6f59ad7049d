"""Rules of the road that span streets: the side to keep to, banned turns, and shared lights."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from jounce.engine.assets.maps.osm import tags as tagged
from jounce.engine.assets.maps.osm.extract import Extract, Way
from jounce.engine.assets.maps.osm.omissions import Omissions
from jounce.engine.assets.maps.osm.ways import Plan, Points
from jounce.engine.geometry.lanes.drafts import LaneDraft
from jounce.engine.geometry.lanes.georeference import Georeference
from jounce.engine.geometry.lanes.network import SignalKind

_SHARED_WITHIN = 25.0  # m between junctions that have one set of lights.
# South, north, west and east of boxes in which traffic keeps left. They stop short of land borders.
_LEFT_HAND = (
    (49.8, 61.0, -11.0, 1.0),  # The British Isles.
    (51.1, 53.5, 1.0, 2.0),
    (30.0, 34.7, 129.5, 142.0),  # Japan.
    (34.7, 41.6, 131.5, 142.5),
    (41.3, 45.6, 139.3, 146.0),
    (25.8, 27.0, 127.5, 128.5),
    (-48.0, -10.0, 112.0, 160.0),  # Australia.
    (-48.0, -34.0, 166.0, 179.0),  # New Zealand.
    (5.8, 27.8, 66.5, 92.0),  # South Asia.
    (27.8, 33.8, 71.0, 79.0),
    (-11.0, 6.8, 95.0, 119.3),  # Malaysia, Singapore and Indonesia.
    (6.8, 17.5, 99.2, 102.3),  # Thailand.
    (22.15, 22.5, 113.85, 114.4),  # Hong Kong.
    (-35.0, -18.0, 11.5, 41.0),  # Southern Africa.
    (-11.5, 3.0, 31.0, 41.0),  # East Africa.
    (34.5, 35.75, 32.2, 34.6),  # Cyprus.
    (35.75, 36.1, 14.1, 14.6),  # Malta.
)


def keeps_left(ways: Sequence[Way], points: Points, where: Georeference) -> bool:
    """Whether traffic keeps left: by the way that roundabouts turn, or else by the map's place."""
    votes = 0
    for way in (each for each in ways if tagged.is_roundabout(each.tags)):
        line = [points[node] for node in way.nodes if node in points]
        for (ax, ay), (bx, by), (cx, cy) in zip(line, line[1:], line[2:], strict=False):
            turn = (bx - ax) * (cy - by) - (by - ay) * (cx - bx)
            votes += ((turn < 0) - (turn > 0)) * (1 if tagged.lanes(way.tags)[0] else -1)
    if votes:
        return votes > 0
    return any(s < where.latitude < n and w < where.longitude < e for s, n, w, e in _LEFT_HAND)


def shared_lights(plan: Plan) -> dict[Hashable, Hashable]:
    """For each junction with lights, one of those beside it that stands for them all.

    So it is where two carriageways cross. The streets within lose their paint.
    """
    lit = [node for node, kind in plan.controls.items() if kind is SignalKind.LIGHT]
    groups = {node: [node] for node in lit}
    for piece, street in zip(plan.pieces, plan.streets, strict=True):
        one, other = groups.get(street.start), groups.get(street.end)
        if one and other and piece.s[-1] - piece.s[0] < _SHARED_WITHIN:
            street.marked = False
            if one is not other:
                one += other
                groups |= dict.fromkeys(other, one)
    return {node: group[0] for node, group in groups.items()}


def share_lights(lanes: Sequence[LaneDraft], shared: dict[Hashable, Hashable]) -> None:
    """Make one junction of each group, with the short lanes within it, where nobody may stop."""
    for lane in lanes:
        lane.junction = shared.get(lane.junction, lane.junction)
    for lane in [each for each in lanes if each.junction in shared]:
        for link in lane.successors:
            is_within = any(each.junction == lane.junction for each in link.successors)
            if is_within and abs(link.s[-1] - link.s[0]) < _SHARED_WITHIN:
                link.junction, link.signal, link.priority = lane.junction, None, 2
                link.left = link.right = link.opposite = None


def restrict(lanes: list[LaneDraft], extract: Extract, omissions: Omissions) -> list[LaneDraft]:
    """The lanes, less those that make a banned turn. A lane keeps its last way on."""
    entering: dict[tuple[Hashable, str], dict[LaneDraft, None]] = {}
    for lane in lanes:
        for each in lane.successors:
            entering.setdefault((each.junction, lane.road), {})[lane] = None
    banned = set()
    for relation in (each for each in extract.relations if each.tags["type"] == "restriction"):
        rule = relation.tags.get("restriction:motorcar", relation.tags.get("restriction", ""))
        members = {(role, kind): number for role, kind, number in relation.members}
        source, via, target = map(members.get, [("from", "w"), ("via", "n"), ("to", "w")])
        if not rule.startswith(("no_", "only_")) or None in (source, via, target):
            what = "turn restrictions that pass through a way, or hold only for some"
            omissions.note(what, "relation", relation.id)
        elif source != target:  # No lane turns back into its own street.
            for lane in entering.get((via, str(source)), ()):
                allowed = [
                    each
                    for each in lane.successors
                    if (each.successors[0].road == str(target)) == rule.startswith("only_")
                ]
                if allowed:
                    banned |= set(lane.successors) - set(allowed)
                    lane.successors = allowed
    return [lane for lane in lanes if lane not in banned]
