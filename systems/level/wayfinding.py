"""`World.lane_at` and `World.route`: the `Lanes` service, for callers in Python."""

from __future__ import annotations

import math
from typing import Any

from jounce.components.lanes import REACH, LanePosition, Lanes
from jounce.engine.errors import Refused
from jounce.engine.math import Vec3
from jounce.engine.units import quantity


def lane_at(lanes: Lanes, position: Any, heading: float | None) -> LanePosition | None:
    """The lane at a caller's position, with its road by name."""
    found = lanes.at(_point(position, "position"), _heading(heading))
    if found.number < 0:
        return None
    network = lanes.network
    return found._replace(road=network.road_names.split("\n")[network.lanes[found.number].road])


def route(lanes: Lanes, start: Any, end: Any, heading: float | None) -> list[Vec3]:
    """The points of the shortest route. Raises `Refused`, with the reason, if there is none."""
    if lanes.route(_point(start, "start"), _point(end, "end"), _heading(heading)):
        return [Vec3(*each) for each in lanes.search.points.array["position"].tolist()]
    for name, spots in ("start", lanes.search.starts), ("end", lanes.search.ends):
        if not (spots.array["lane"] >= 0).any():
            raise Refused(f"there is no lane within {REACH:g} m of the route's {name}")
    raise Refused("no lanes lead from the start to the end, in their direction of travel")


def _point(raw: Any, name: str) -> Vec3:
    try:
        if len(raw) in (2, 3) and all(map(math.isfinite, raw)):
            return Vec3(*[*map(float, raw), math.inf][:3])
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"`{name}` must be (x, y) or (x, y, z), in finite numbers; not {raw!r}")


def _heading(raw: float | None) -> float:
    return math.inf if raw is None else quantity(raw, "rad")
