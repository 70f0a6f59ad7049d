"""The lint rules for maps and traffic: what a map's reader left out, and traffic with no lanes."""

from __future__ import annotations

from pathlib import Path

from jounce.apps.authoring.inspection import InspectedFile, find
from jounce.apps.authoring.lint import Findings
from jounce.components import Road, RoadNetwork, Traffic
from jounce.components.traffic import NO_LANES
from jounce.engine.assets import files
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.errors import Place

_FASTEST_BARE = 40  # m/s. A limit with no unit that is as high was meant in another.


def map_warnings(node: BlueprintEntity) -> Findings:
    """Each kind of thing in a node's map that has no effect, at the line of the first."""
    if network := find(node, RoadNetwork):
        name = node.spec.components[RoadNetwork].fields["file"]
        path = files.beside(name) if isinstance(name, str | Path) else None
        for entry in network.file.left_out.splitlines():
            line, _, what = entry.partition("\t")
            yield Place(path, int(line)), f"left out: {what}"


def traffic_warnings(inspected: InspectedFile) -> Findings:
    """Each `Traffic` of a level that has no lanes, and its roads' doubtful rules."""
    nodes = [node for _, tree in inspected.trees for node in tree]
    roads = [(node.spec, road) for node in nodes if (road := find(node, Road)) and road.follow]
    keeps_left = any(road.left_hand for _, road in roads)
    for spec, road in roads:
        has_unit = any(map(str.isalpha, str(spec.components[Road].fields.get("speed_limit"))))
        if (written := road.speed_limit) >= _FASTEST_BARE and not has_unit:
            problem = f"a limit of {written:g} m/s is {3.6 * written:.0f} km/h"
            yield (
                spec.place_of(Road, "speed_limit"),
                f"{problem}; give its unit, as in `{written:g} km/h`",
            )
        if keeps_left and road.lanes > 1 and not (road.given("left_hand") or road.circuit):
            problem = "this road keeps right, and another keeps left"
            yield spec.place_of(Road), f"{problem}; give each its `left_hand`"
    if inspected.is_level and not (roads or any(find(node, RoadNetwork) for node in nodes)):
        yield from (
            (node.spec.place_of(Traffic), NO_LANES) for node in nodes if find(node, Traffic)
        )
