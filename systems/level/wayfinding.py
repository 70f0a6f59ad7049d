"""`World.lane_at`, `route` and `locate`: questions to the roads, from callers in Python."""

from __future__ import annotations

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np

from jounce.components.lanes import REACH, LanePosition, Lanes, RoadNetwork
from jounce.engine.errors import Refused
from jounce.engine.math import ZERO, Vec3
from jounce.engine.units import quantity

_FURTHEST = 1e6  # m from a map, within which a place is located.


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


def locate(maps: Iterable[RoadNetwork], latitude: float, longitude: float) -> tuple[float, float]:
    """A place on Earth, by the map whose middle is nearest. Raises `Refused` if there is none."""
    for name, angle, most in ("latitude", latitude, 90), ("longitude", longitude, 180):
        if not (isinstance(angle, Real) and -most <= float(angle) <= most):
            raise ValueError(f"`{name}` must be in degrees, from -{most} to {most}; not {angle!r}")
    frames = [each.map.georeference for each in maps if each.map.georeference.east != ZERO]
    if not frames:
        raise Refused("the world has no OpenStreetMap map, and so no place on Earth")
    place = np.array([[latitude, longitude]], float)
    offsets = [Vec3(*each.tangent(place)[0].tolist()) for each in frames]
    frame, offset = min(zip(frames, offsets, strict=True), key=lambda pair: pair[1].length())
    if offset.length() > _FURTHEST:
        problem = f"that is over {_FURTHEST / 1000:,g} km from the map"
        raise Refused(f"{problem}, which is at ({frame.latitude:.4f}, {frame.longitude:.4f})")
    x, y, _ = frame.center + frame.east * offset.x + frame.north * offset.y
    return x, y


def _point(raw: Any, name: str) -> Vec3:
    try:
        if len(raw) in (2, 3) and all(map(math.isfinite, raw)):
            return Vec3(*[*map(float, raw), math.inf][:3])
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"`{name}` must be (x, y) or (x, y, z), in finite numbers; not {raw!r}")


def _heading(raw: float | None) -> float:
    return math.inf if raw is None else quantity(raw, "rad")
