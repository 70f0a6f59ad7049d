"""Maps, raised roads and traffic, through tuning, reloading, snapshots and replays."""

import math

import pytest
import xodr
from pytest import approx

import jounce
from jounce.components import (
    Autopilot,
    Body,
    Motorist,
    Mount,
    Road,
    RoadNetwork,
    Traffic,
    TrafficLight,
)
from jounce.main import main

LIGHT = xodr.tag("signal", id=1, s=95, t=-4, dynamic="yes", orientation="+", type=1000001)
CARS = {"components": [{"Traffic": {"count": 4}}]}


def road(*points, **fields):
    return {"components": [{"Road": {"points": points, **fields}}]}


@pytest.fixture
def mapped(tmp_path):
    path = xodr.save(tmp_path, *xodr.fork(xodr.tag("signals", LIGHT)))
    return jounce.World({"extends": str(path), "children": {"cars": CARS}})


@pytest.fixture
def raised():
    main = road([-150, 0, 0], [-40, 0, 4], [40, 0, 4], [150, 0, 0], traffic_lights=True)
    side = road([0, 0, 4], [0, 30, 4], [0, 150, 0], turning_circles=True)
    return jounce.World({"extends": "flat", "children": {"main": main, "side": side, "cars": CARS}})


def state(world):
    return [sorted(world.table(kind)[name].tolist()) for kind, name in STATE]


STATE = (Body, "position"), (TrafficLight, "line"), (Motorist, "along")


def move_map(world):
    world.get(world.find("map"), Mount).position = (0, 1, 0)
    world.all(RoadNetwork)[0].surface = "dirt"


def move_side_road(world):
    world.get(world.find("side"), Road).points = [[20, 0, 4], [20, 30, 4], [20, 150, 0]]
    world.get(world.find("main"), Road).speed_limit = 8


@pytest.mark.parametrize(("level", "change"), [("mapped", move_map), ("raised", move_side_road)])
def test_snapshots_and_replays_hold_across_a_change_to_the_roads(level, change, request, tmp_path):
    world, copy = request.getfixturevalue(level), jounce.World()
    world.step(120)
    before, recorder = world.snapshot(), world.record()
    ends = []
    for each in world, copy, world:
        if ends:
            each.restore(before)
        each.step(60)
        change(each)
        each.all(Traffic)[0].count = 6
        each.step(60)
        if len(ends) == 1:  # In the midst of it, too.
            after, each = each.snapshot(), jounce.World()
            each.restore(after)
        each.step(180)
        if not ends:
            (tmp_path / "a.replay").write_bytes(recorder.stop())
        ends.append(state(each))
    assert ends[0] == ends[1] == ends[2] and len(ends[0][2]) == 6
    assert main(["replay", str(tmp_path / "a.replay"), "--verify"]) == 0


def test_a_maps_lights_move_and_go_with_it(mapped):
    move_map(mapped)
    mapped.step(2)
    assert [each.line for each in mapped.all(TrafficLight)] == [approx((95, -0.75, 0), abs=0.01)]
    mapped.despawn(mapped.find("map"))
    mapped.step(130)
    assert not mapped.all(TrafficLight) and mapped.lane_at((50, 0)) is None


def test_a_map_is_reloaded_from_its_changed_file_and_a_broken_one_changes_nothing(mapped, tmp_path):
    source = {"components": [{"RoadNetwork": {"file": str(tmp_path / "map.xodr")}}]}
    entity = mapped.find("map")
    mapped.step(60)
    (tmp_path / "map.xodr").write_text("<OpenDRIVE>")
    with pytest.raises(jounce.ContentError, match="not valid XML"):
        mapped.reload(entity, source)
    assert mapped.lane_at((150, -2)).road == "2"
    xodr.save(tmp_path, xodr.road(7, length=900))
    mapped.reload(entity, source)
    mapped.step(240)
    assert mapped.lane_at((150, -2)).road == "7" and not mapped.all(TrafficLight)
    assert mapped.cast((800, 0, 1), (800, 0, -1)).entity == entity
    assert max(each.velocity.length() for each in mapped.all(Body)) > 3


def test_a_reloaded_road_takes_its_junction_along(raised):
    raised.reload(raised.find("side"), road([20, 0, 4], [20, 30, 4], [20, 150, 0]))
    raised.step(2)
    assert raised.cast((24.6, 4.6, 9), (24.6, 4.6, -9)).point.z == approx(4, abs=1e-3)
    assert raised.cast((4.6, 4.6, 9), (4.6, 4.6, -9)).point.z == 0
    assert [abs(each.line.x - 20) < 15 for each in raised.all(TrafficLight)] == [True] * 3


def test_a_reloaded_vehicle_keeps_to_its_trip(raised):
    raised.all(Traffic)[0].count = 0
    raised.attach(car := raised.spawn("sedan", (-140, -2)), Autopilot(destination=(-90, -2)))
    raised.step(240)
    raised.reload(car, "hatchback")
    raised.step(1500)
    assert raised.get(car, Autopilot).arrived
    assert math.dist(raised.get(car, Body).position[:2], (-90, -2)) < 1.5
