import math
from dataclasses import replace

import pytest

import jounce
from jounce import Vec3
from jounce.apps.demo.challenges import props, signposts
from jounce.apps.demo.challenges.catalog import challenges
from jounce.apps.demo.screens.pictures import picture

TIMED = replace(challenges()["hot_lap"], medals=[40, 50, 60])
SCORED = replace(challenges()["big_air"], medals=[300, 200, 100])


def test_a_medal_takes_its_mark_or_better():
    assert [TIMED.medal(t) for t in (40, 40.01, 60, 60.01, None)] == [
        "gold",
        "silver",
        "bronze",
        "",
        "",
    ]
    assert [SCORED.medal(s) for s in (300, 299, 100, 99)] == ["gold", "silver", "bronze", ""]


def test_the_least_time_and_the_greatest_score_are_kept():
    assert [TIMED.offer(each) for each in (55.5, 58, 41.25)] == [True, False, True]
    assert [SCORED.offer(each) for each in (0, 120, 90, 250)] == [False, True, False, True]
    assert (TIMED.best(), SCORED.best()) == (41.25, 250)


@pytest.mark.parametrize("challenge", challenges().values(), ids=lambda each: each.key)
def test_each_challenge_has_three_different_medals_and_a_picture(challenge):
    assert [challenge.medal(mark) for mark in challenge.medals] == ["gold", "silver", "bronze"]
    assert picture("challenges", challenge.key)


def test_each_stock_vehicle_and_level_has_a_picture_and_a_users_file_none():
    kinds = "vehicles", "levels"
    assert [name for kind in kinds for name in jounce.stock(kind) if not picture(kind, name)] == []
    assert picture("vehicles", "../vehicles/sedan") is picture("vehicles", "sedan.yaml") is None


def test_each_pad_is_on_open_ground_and_clear_of_the_traffic():
    world = jounce.World("island")
    for key, challenge in challenges().items():
        centre = props.floor_at(world, challenge.sign)
        ways = [Vec3(math.cos(turn), math.sin(turn), 0) for turn in range(6)]
        rim = [props.floor_at(world, centre + way * signposts.RADIUS) for way in ways]
        assert max(abs(each.z - centre.z) for each in rim) < 0.7, key
        assert not any(world.lane_at(each[:2]) for each in [centre, *rim]), key
        assert not world.overlap(centre + Vec3(0, 0, 4.5), 4), key
