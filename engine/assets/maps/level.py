"""The level that a map file stands for, where it is named in a level's place."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import yaml

from jounce.engine.assets import files
from jounce.engine.assets.maps import reading, xml_tree
from jounce.engine.assets.yaml import document
from jounce.engine.elementary import asin, atan2
from jounce.engine.errors import ContentError, Place
from jounce.engine.geometry.lanes.road_map import RoadMap, StripKind

_DROP = 0.01  # m from the lowest road to the ground.
_RUN_UP = 10.0  # m into its lane, at which the start is.


def document_of(path: Path, about: object = None) -> Any:
    """The document in a YAML file, or that of a map's level: its roads, a ground and a start."""
    if not (suffix := reading.suffix_of(path)):
        data = files.read(path, about)
        if xml_tree.is_xml(data):
            raise ContentError(f"this is XML, not YAML; {reading.misnamed(path)}", Place(path))
        return document.parse(data, path)
    road_map = reading.read(path, about)
    strips = road_map.strips.array
    is_solid = np.repeat(strips["finish"] < StripKind.WHITE, strips["last"] - strips["first"])
    lowest = float(road_map.sections()[is_solid, :, 2].min()) - _DROP
    children = {
        "ground": {"position": [0, 0, lowest], "components": [{"Plane": {"surface": "grass"}}]},
        "map": {"components": [{"RoadNetwork": {"file": path.name}}]},
        "start": {**_start(road_map), "components": ["SpawnPoint"]},
    }
    level = {"name": path.name[: -len(suffix)], "children": children}
    text = yaml.safe_dump(level, default_flow_style=True, width=2**30, sort_keys=False)
    return document.parse(text.encode(), path)


def _start(road_map: RoadMap) -> dict[str, Any]:
    """A pose near the start of the longest lane, if possible of one that leads on."""
    network = road_map.lanes
    if not len(network.lanes):
        return {"position": road_map.sections()[0, 0, :2].tolist()}
    lanes = network.lanes.array
    leads_on = (lanes["last_successor"] > lanes["first_successor"]) & (lanes["junction"] < 0)
    lane = int((lanes["length"] * (1 + 9 * leads_on)).argmax())
    distance = min(_RUN_UP, network.lanes[lane].length / 2)
    way = network.direction_at(lane, distance)
    angles = [f"{angle!r} rad" for angle in (0.0, -asin(way.z), atan2(way.y, way.x))]
    return {"position": list(network.position_at(lane, distance)), "rotation": angles}
