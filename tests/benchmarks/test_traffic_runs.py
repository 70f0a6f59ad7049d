"""The long runs of traffic and of trips, on real maps. Nothing here is timed."""

from pathlib import Path

import pytest
import traffic

import jounce

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "roads"
TOWN01 = "carla_town01.xodr.gz"
MAPS = [
    TOWN01,
    "curves_elevation.xodr",
    "fabriksgatan.xodr",
    "velodrome.xodr",
    "spreewaldring.osm",
    "west_oakland.osm",
]


def reference(name):
    if not REFERENCE.exists():
        pytest.skip("the reference maps are not here")
    return str(REFERENCE / name)


@pytest.mark.slow
def test_100_cars_keep_the_rules_for_ten_minutes_in_town01():
    level = reference(TOWN01)
    run = traffic.run_traffic(level, 100, 600, 0, traffic.lights_for(jounce.World(level)))
    assert (run.cars, run.lights, run.collisions, run.red_lights_run) == (100, 36, 0, 0)
    assert run.longest_stop < 120


@pytest.mark.slow
@pytest.mark.parametrize("name", [*MAPS, "town"])
def test_20_random_trips_arrive_and_stay_on_the_road(name):
    level = reference(name) if name in MAPS else name
    assert traffic.run_trips(level, 20, seed=0) == (20, [], [])


def test_the_loading_check_runs_on_a_small_town():
    figures = traffic.run_loading("flat", streets=3)
    assert figures.town_km == 1.2 and min(figures) >= 0
