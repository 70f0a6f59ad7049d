import math

import numpy as np
import pytest
from pytest import approx
from xodr import cubic, fork, lane, road, save, section, tag, world_of

import jounce
from jounce import Component, Lanes, Phase, Vec3, state, system
from jounce.components import Body, Mount, Pavement, RoadNetwork, Wheel
from jounce.systems import lay_road_network


def length(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


def test_a_map_cannot_ride_on_a_body(tmp_path):
    network = RoadNetwork(file=save(tmp_path, road(1)))
    lay_road_network(network, Mount(), Pavement())
    with pytest.raises(jounce.ContentError, match="cannot move"):
        lay_road_network(network, Mount(body=1), Pavement())


def test_a_car_crosses_a_junction_without_a_bump(tmp_path):
    world = world_of(tmp_path, *fork())
    car = world.spawn("sedan", (70, -1.75), 0, (20, 0, 0))
    world.step(120)
    for _ in range(240):
        world.step()
        assert all(w.load == approx(w.rest_load, rel=0.05) for w in world.children(car, Wheel))
    assert world.lane_at(world.get(car, Body).position)[:2] == ("2", -1)


def test_a_route_keeps_to_the_direction_of_travel(tmp_path):
    world = world_of(tmp_path, *fork())
    route = world.route((50, -1.75), (108.25, -60))
    assert length(route) == approx(50 + 8.25 * math.pi / 2 + 50, abs=0.01)
    assert max(abs(world.lane_at(point).offset) for point in route) < 0.005
    with pytest.raises(jounce.Refused, match="direction of travel"):
        world.route((50, -1.75), (40, -1.75))
    with pytest.raises(jounce.Refused, match="no lane within 30 m of the route's end"):
        world.route((50, -1.75), (50, 500))
    with pytest.raises(ValueError, match="finite"):
        world.lane_at((math.nan, 0))


def test_a_route_changes_lanes_and_goes_round_a_ring_to_what_is_behind(tmp_path):
    ring = tag("link", tag("successor", elementType="road", elementId=1, contactPoint="start"))
    lanes = [section(right=[lane(-1), lane(-2)])]
    shape = tag("arc", curvature=0.02)
    world = world_of(tmp_path, road(1, ring, shape=shape, length=100 * math.pi, lanes=lanes))
    route = world.route((55.25, 50), (0, -1.75))
    assert world.lane_at(route[len(route) // 2]).lane == -1  # The inside is shorter.
    assert route[-1] == approx((0, -1.75, 0), abs=0.3)
    assert 51.75 * 1.5 * math.pi < length(route) < 55.25 * 1.5 * math.pi


def test_a_bridge_is_told_from_the_road_under_it(tmp_path):
    raised = tag("elevationProfile", cubic("elevation", 6, s=0))
    world = world_of(tmp_path, road(1), road(2, raised, at=(50, -50, math.pi / 2)))
    found = [world.lane_at(each) for each in ((51, -1), (51, -1, 0.5), (51, -1, 6.5))]
    assert [each.road for each in found] == ["2", "1", "2"]
    assert world.lane_at((51, -1, 30)) is None


class Navigator(Component):
    road: int = state()
    offset: float = state()
    end: Vec3 = state()


@system(Phase.REACT)
def navigate(navigator: Navigator, lanes: Lanes) -> None:
    here = lanes.at(Vec3(50, -1, 0))
    navigator.road, navigator.offset = here.road, here.offset
    count = lanes.route(here.center, Vec3(108, -60, 0))
    if count > 0:
        navigator.end = lanes.point(count - 1)


def test_a_system_asks_too_and_sees_a_map_come_and_go(tmp_path):
    world = jounce.World(
        "flat", plugins=[lambda w: (w.register(Navigator), w.add_system(navigate))]
    )
    navigator = world.get(world.spawn({"components": ["Navigator"]}), Navigator)
    world.step()
    assert navigator.road == -1
    town = world.spawn(
        {"components": [{"RoadNetwork": {"file": save(tmp_path, *fork())}}]}, (0, 0, 0)
    )
    world.step()
    assert (navigator.road, navigator.offset) == (1, approx(0.75))
    assert navigator.end == approx((108.25, -60, 0))
    world.despawn(town)
    world.step()
    assert navigator.road == -1


def test_a_snapshot_holds_the_map_without_its_file(tmp_path):
    world, copy = world_of(tmp_path, *fork()), jounce.World()
    car = world.spawn("sedan", (70, -1.75), 0, (20, 0, 0))
    (tmp_path / "map.xodr").unlink()
    copy.restore(world.snapshot())
    for each in world, copy:
        each.step(240)
    assert copy.get(car, Body).position == world.get(car, Body).position
    assert copy.route((0, -2), (108, -60)) == world.route((0, -2), (108, -60))
