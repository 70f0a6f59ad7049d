"""What OpenStreetMap's tags say of a street, with the usual values where they are silent."""

from __future__ import annotations

import difflib
import functools
import math
import re
from typing import NamedTuple

from jounce.engine.assets.maps.osm.extract import Tags

MOST_LANES = 8  # Each way.
_KMH, _MPH, _KNOT = 1 / 3.6, 0.44704, 1852 / 3600
_NUMBER = r"(\d{1,4}(?:[.,]\d+)?)"
_FEET = re.compile(rf"{_NUMBER} ?(?:'|ft|feet)(?: ?{_NUMBER} ?\")?")


class Highway(NamedTuple):
    """What is usual for a class of street."""

    rank: int  # At a junction, the lower gives way.
    lane_width: float
    limit: float  # km/h


HIGHWAYS = {
    "motorway": Highway(14, 3.65, 120),
    "trunk": Highway(12, 3.5, 100),
    "primary": Highway(10, 3.5, 60),
    "secondary": Highway(8, 3.4, 50),
    "tertiary": Highway(6, 3.3, 50),
    "unclassified": Highway(4, 3.2, 50),
    "residential": Highway(4, 3.2, 30),
    "road": Highway(4, 3.2, 50),
    "living_street": Highway(2, 3.0, 10),
    "service": Highway(1, 3.0, 20),
    "raceway": Highway(10, 5.0, math.inf),
}
HIGHWAYS |= {
    f"{name}_link": Highway(usual.rank - 1, usual.lane_width, min(usual.limit, 60))
    for name, usual in list(HIGHWAYS.items())[:5]
}
# km/h in the zones that `maxspeed` may name, as in "DE:urban".
_ZONES = {"urban": 50.0, "rural": 90, "de:rural": 100, "at:rural": 100, "trunk": 100, "walk": 7}
_ZONES |= {"motorway": 130, "de:motorway": math.inf, "none": math.inf, "living_street": 10}
_ZONES |= {"nsl_single": 60 * 1.609344, "nsl_dual": 70 * 1.609344, "gb:motorway": 70 * 1.609344}


def is_street(tags: Tags) -> bool:
    """Whether a way is a street for cars, rather than a path or a square."""
    return tags.get("highway") in HIGHWAYS and tags.get("area") != "yes"


@functools.lru_cache(maxsize=256)
def misspelt(highway: str) -> str:
    """The class of street that a `highway` nearly names; else nothing."""
    near = difflib.get_close_matches(highway[:30], HIGHWAYS, 1, 0.85)
    return near[0] if near and near[0] != highway else ""


def is_public(tags: Tags) -> bool:
    """Whether a street is one for all traffic, rather than a driveway or a raceway."""
    return tags["highway"] not in ("service", "raceway")


def is_set(tags: Tags, key: str) -> bool:
    """Whether a tag such as `bridge` is there, and does not say no."""
    return tags.get(key, "no") not in ("no", "false", "0")


def is_roundabout(tags: Tags) -> bool:
    """Whether a way is a roundabout, or part of one."""
    return tags.get("junction") in ("roundabout", "circular")


def lanes(tags: Tags) -> tuple[int, int]:
    """How many lanes run in the order of a way's nodes, and how many against it."""
    implied = is_roundabout(tags) or tags["highway"] == "motorway"
    oneway = tags.get("oneway", "yes" if implied else "no")
    total, forward, backward = (_count(tags, f"lanes{s}") for s in ("", ":forward", ":backward"))
    if oneway in ("yes", "true", "1", "-1", "reverse"):
        count = min(total or (2 if tags["highway"] == "motorway" else 1), MOST_LANES)
        return (0, count) if oneway in ("-1", "reverse") else (count, 0)
    total = max(total - _count(tags, "lanes:both_ways"), 2)
    forward = forward or (total - backward if backward else (total + 1) // 2)
    backward = backward or total - forward
    return min(max(forward, 1), MOST_LANES), min(max(backward, 1), MOST_LANES)


def lane_width(tags: Tags) -> float:
    """The width of each of a way's lanes: a share of its `width`, if a car fits in that."""
    count = sum(lanes(tags))
    if (width := length(tags.get("width", ""))) and width <= 60:
        return max(width / count, 2.5)
    if tags["highway"] == "raceway":
        return max(10 / count, 3.0)
    usual = HIGHWAYS[tags["highway"]].lane_width
    return usual if count > 1 else usual + (2.0 if is_roundabout(tags) else 0.8)


def speed_limit(tags: Tags, direction: str) -> float:
    """The limit in m/s, for the `direction` "forward" or "backward"."""
    written = _limit(tags.get(f"maxspeed:{direction}", tags.get("maxspeed", "")))
    return written or HIGHWAYS[tags["highway"]].limit * _KMH


def has_legible_limit(tags: Tags) -> bool:
    """Whether a street's `maxspeed`, if it has one, can be read."""
    return "maxspeed" not in tags or _limit(tags["maxspeed"]) > 0


def _limit(text: str) -> float:
    """A `maxspeed` in m/s, or 0."""
    text = text.split(";")[0].strip().lower()
    found = re.fullmatch(rf"(?:\w\w:zone:?)?{_NUMBER} ?(mph|knots|km/h|kmh|kph|)", text)
    if found and _float(found[1]) > 0:
        return _float(found[1]) * {"mph": _MPH, "knots": _KNOT}.get(found[2], _KMH)
    return (_ZONES.get(text) or _ZONES.get(text.rpartition(":")[2], 0.0)) * _KMH


def layer(tags: Tags) -> int:
    """Of two ways that cross without meeting, that of the greater layer is above."""
    if re.fullmatch(r"[-+]?\d", text := tags.get("layer", "")) and int(text):
        return int(text)
    return is_set(tags, "bridge") - (tags.get("tunnel") in ("yes", "true", "1"))


def length(text: str) -> float:
    """A length in m, from one such as `7`, `7.5 m` or `12'6"`; 0 if it is none."""
    if found := _FEET.fullmatch(text.strip()):
        return _float(found[1]) * 0.3048 + _float(found[2] or "0") * 0.0254
    found = re.fullmatch(rf"{_NUMBER} ?m?", text.strip())
    return _float(found[1]) if found else 0.0


def _count(tags: Tags, key: str) -> int:
    found = re.match(r"\s*(\d{1,2})(?!\d)", tags.get(key, ""))
    return int(found[1]) if found else 0


def _float(text: str) -> float:
    return float(text.replace(",", "."))
