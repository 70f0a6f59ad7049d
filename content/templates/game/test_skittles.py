"""A system is a plain function, so its test needs no world, no window and no compiler."""

import math

from jounce import Quat
from jounce.components import Body

from skittles import Skittle, spot_toppled


def leaning(degrees):
    half = math.radians(degrees) / 2
    return Body(orientation=Quat(math.cos(half), math.sin(half), 0, 0))


def test_a_skittle_that_only_rocks_is_still_up():
    skittle, toppled = Skittle(max_lean="50 deg"), []

    spot_toppled(skittle, leaning(45), toppled)

    assert not skittle.down and toppled == []


def test_a_skittle_that_falls_is_reported_once():
    skittle, toppled = Skittle(max_lean="50 deg"), []

    for degrees in 55, 90:
        spot_toppled(skittle, leaning(degrees), toppled)

    assert skittle.down and len(toppled) == 1


def test_a_skittle_that_is_sent_flying_is_down_even_if_it_is_upright():
    skittle = Skittle(max_speed=3)

    spot_toppled(skittle, Body(velocity=(3, 4, 0)), toppled=[])

    assert skittle.down
