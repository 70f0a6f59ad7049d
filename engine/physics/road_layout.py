"""The lanes, junctions and markings of a world's plain `Road`s, and the paving of their corners."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import numpy as np

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.geometry.lanes import meetings, paint
from jounce.engine.geometry.lanes.junctions import lay_out, triangles_between
from jounce.engine.geometry.lanes.network import SignalKind
from jounce.engine.geometry.lanes.polylines import VERTICAL, Floats, cross, norm, unit
from jounce.engine.geometry.lanes.road_map import RoadMap, StripDraft
from jounce.engine.geometry.lanes.streets import Street, mitre
from jounce.engine.geometry.ribbons import Paving, pave
from jounce.engine.physics.pavement import Pavement
from jounce.engine.physics.road import Road, proportion
from jounce.engine.physics.surface import Texture
from jounce.engine.physics.terrain import Heightfield, Plane, terrain_heights

_FIT = 0.003  # m by which a junction's pavement may miss the terrain.
_MOST_SPLITS = 4


class RoadJunctions(Component):
    """Rounds and paves the corners where a level's `Road`s meet, and owns their traffic lights.

    A level has one by itself if a road has lanes, a limit or the like, or if one of several is
    raised.
    """

    requires = (Mount, Pavement)

    map: RoadMap = derived()  # The roads' lanes, if they have lights.
    lit: float = state()  # As of a `RoadNetwork`.


class RoadLayout(NamedTuple):
    """What a world's followed roads become."""

    map: RoadMap  # Their lanes and their paint.
    patches: list[Floats]  # The triangles of each junction and sharp corner.
    painted: set[int]  # The roads whose lines are in `map`. The rest have simple ones.
    undivided: set[int]  # Those of one lane.


_LAST_LAYOUT: dict[Hashable, tuple[RoadLayout, list[Component]]] = {}


def needs_junctions(roads: Iterable[Road]) -> bool:
    """Whether a level is to have `RoadJunctions`. Bare roads on the terrain stay as laid."""
    followed = [road for road in roads if road.follow]
    is_raised = len(followed) > 1 and any(road.raised for road in followed)
    return is_raised or any(road.is_street() for road in followed)


def layout_of(
    roads: Lookup[Road],
    mounts: Lookup[Mount],
    planes: Lookup[Plane],
    fields: Lookup[Heightfield],
    rounded: bool,
) -> RoadLayout:
    """Cut the roads where they meet, and lay out their lanes.

    The last layout is kept, since the paving and the lanes each ask for it.
    """
    parts: list[Component] = [*roads.values(), *planes.values(), *fields.values()]
    named = [(mounts[each].name, mounts[each].scale) for each in roads]
    key = rounded, len(roads), len(planes), *named, *(bytes(part.row()) for part in parts)
    if (known := _LAST_LAYOUT.get(key)) is None:
        # A row holds addresses, which stand for the same objects only while a copy keeps those.
        known = _laid_out(roads, mounts, planes, fields, rounded), [part.copy() for part in parts]
        _LAST_LAYOUT.clear()
        _LAST_LAYOUT[key] = known
    return known[0]


def _laid_out(
    roads: Lookup[Road],
    mounts: Lookup[Mount],
    planes: Lookup[Plane],
    fields: Lookup[Heightfield],
    rounded: bool,
) -> RoadLayout:
    followed = sorted(
        (r for r in roads.values() if r.follow and len(r.route.segments)), key=lambda r: r.entity
    )
    if not followed:
        return RoadLayout(RoadMap(), [], set(), set())

    def drape(points: Floats) -> Floats:
        return np.column_stack([points[:, :2], terrain_heights(points, planes, fields)])

    lines = [_line(road, mounts[road.entity], drape) for road in followed]
    found = meetings.find_meetings(lines)
    joined = {at for each in found if each.one != each.other for at in (each.one, each.other)}
    circuits = {at for at, road in enumerate(followed) if road.circuit}
    circuits -= {at for at in joined if not followed[at].given("circuit")}
    found = [each for each in found if each.one != each.other or each.one not in circuits]
    joined |= {each.one for each in found}
    for at, (road, line) in enumerate(zip(followed, lines, strict=True)):
        line.forward, line.backward = _lane_counts(road, at in circuits)
        is_simple = not (at in joined or road.turning_circles or line.forward + line.backward > 2)
        line.marked = road.surface.texture is Texture.ASPHALT and not is_simple
    streets = meetings.cut(lines, found)
    asking = (own for road, own in zip(followed, streets, strict=True) if road.turning_circles)
    circles = {node for own in asking for node in (own[0].start, own[-1].end) if rounded}
    every = [street for own in streets for street in own]
    layout = lay_out(every, _lights(followed, streets), rounded, circles)
    for at in sorted(circuits):
        if followed[at].surface.texture is Texture.ASPHALT:
            layout.paint += _finish_line(lines[at])
    by_entity = {int(road.entity): line for road, line in zip(followed, lines, strict=True)}
    painted = {entity for entity, line in by_entity.items() if line.marked}
    undivided = {entity for entity, line in by_entity.items() if line.forward + line.backward == 1}
    layout.patches += [triangles_between(each.left, each.right) for each in layout.bends]
    return RoadLayout(RoadMap.of(layout.lanes, layout.paint), layout.patches, painted, undivided)


@system(Phase.SETUP)
def pave_junctions(
    junctions: RoadJunctions,
    pavement: Pavement,
    roads: Lookup[Road],
    mounts: Lookup[Mount],
    planes: Lookup[Plane],
    fields: Lookup[Heightfield],
) -> None:
    """Pave each junction of the roads, and each sharp corner, out to its kerbs."""
    layout = layout_of(roads, mounts, planes, fields, rounded=True)
    junctions.map = layout.map if any(r.traffic_lights for r in roads.values()) else RoadMap()
    patches = [_fitted(each, planes, fields) for each in layout.patches if len(each)]
    pavement.paving = pave([], np.vstack(patches)) if patches else Paving()
    if followed := [road for road in roads.values() if road.follow]:
        pavement.surface = max(followed, key=lambda r: (r.surface.grip, -r.entity)).surface


def _fitted(triangles: Floats, planes: Lookup[Plane], fields: Lookup[Heightfield]) -> Floats:
    """Triangles that lie on the terrain, each split in four until it fits. Raised ones stay."""

    def heights(points: Floats) -> Floats:
        return terrain_heights(points.reshape(-1, 3), planes, fields).reshape(-1, 3)

    done = []
    is_raised = abs(heights(triangles) - triangles[..., 2]).max() > 1e-9
    for _ in range(0 if is_raised else _MOST_SPLITS):
        middles = (triangles + np.roll(triangles, -1, axis=1)) / 2
        ground = heights(middles)
        fits = abs(ground - middles[..., 2]).max(axis=1) < _FIT
        middles[..., 2] = ground
        done.append(triangles[fits])
        six = np.concatenate([triangles, middles], axis=1)[~fits]
        triangles = six[:, [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5]].reshape(-1, 3, 3)
    return np.vstack([*done, triangles])


def _line(road: Road, mount: Mount, drape: Callable[[Floats], Floats]) -> Street:
    """A whole road as one street, down the middle of its width."""
    route, segments = road.route, road.route.segments.array
    s = np.append(segments["distance"], segments["distance"][-1] + segments["length"][-1])
    if road.raised:
        points, across, left, right, _ = route.ribbon()
    else:
        count = len(segments)
        after = segments[[*range(count), 0 if route.closed else -1]]
        before = segments[[-1 if route.closed else 0, *range(count)]]
        points, left, right = after["start"].copy(), after["left"], after["right"]
        if not route.closed:
            points[-1] += after["direction"][-1] * after["length"][-1]
        across = mitre(cross(VERTICAL, before["direction"]), cross(VERTICAL, after["direction"]))
    width = np.add(left, right)
    points = points + across * np.reshape(np.subtract(left, right) / 2, (-1, 1))
    kept = np.append(True, norm(points[1:] - points[:-1]) > 1e-7)
    return Street(
        mount.name or str(road.entity),
        points[kept] if road.raised else drape(points[kept]),
        (road.entity, "start"),
        (road.entity, "start" if route.closed else "end"),
        width[kept],
        speed_limit=road.speed_limit or math.inf,
        priority=road.priority,
        left_hand=road.left_hand,
        s=s[kept],
        across=across[kept] if road.raised else None,
        number=road.entity,
        scale=proportion(float(width.max()), mount),
        drape=np.asarray if road.raised else drape,
    )


def _lane_counts(road: Road, is_circuit: bool) -> tuple[int, int]:
    """How many lanes run along a road, and how many against it."""
    if road.circuit and not is_circuit:  # It was taken for one, but meets another.
        return 1, 1
    if is_circuit or road.one_way:
        return road.lanes, 0
    return road.lanes - road.lanes // 2, road.lanes // 2


def _lights(roads: list[Road], streets: list[list[Street]]) -> dict[Hashable, SignalKind]:
    """The nodes of three arms or more that lie on a road with traffic lights."""
    arms: dict[Hashable, list[bool]] = {}
    for road, own in zip(roads, streets, strict=True):
        for node in (node for street in own for node in (street.start, street.end)):
            arms.setdefault(node, []).append(road.traffic_lights)
    return {node: SignalKind.LIGHT for node, each in arms.items() if len(each) > 2 and any(each)}


def _finish_line(line: Street) -> list[StripDraft]:
    ahead = unit(line.line[1] - line.line[0])
    across = unit(cross(VERTICAL, ahead)) if line.across is None else line.across[0]
    squares = paint.chequers(line.line[0], ahead, across * np.ravel(line.width)[0], line.scale)
    return [
        each._replace(left=line.drape(each.left), right=line.drape(each.right)) for each in squares
    ]
