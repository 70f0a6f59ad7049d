"""The spans of a belt between pulleys, whose axles lie along Y."""

import math
from typing import NamedTuple

from jounce.engine.math import LEFT, Vec3


class Pulley(NamedTuple):
    """A circle that a belt runs round."""

    hub: Vec3
    radius: float


def outward_normal(one: Pulley, other: Pulley) -> Vec3:
    """The normal of the straight span from one pulley to the next, away from them both.

    The span touches each at hub + radius × normal. From the first, it runs along LEFT × normal.
    """
    way = (other.hub - one.hub).across(LEFT)
    length = max(way.length(), 1e-9)
    sine = max(min((one.radius - other.radius) / length, 1.0), -1.0)
    return (way * sine + way.cross(LEFT) * math.sqrt(1.0 - sine * sine)) / length
