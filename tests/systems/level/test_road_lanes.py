"""The lanes and junctions of plain roads."""

import math

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce.components import Body, Mount, Pavement, Plane, Road, RoadJunctions, Wheel
from jounce.systems import pave_junctions

EAST, NORTH = [[-100, 0], [100, 0]], [[0, -100], [0, 100]]


def town(scale=1, **roads):
    children = {name: {"components": [{"Road": fields}]} for name, fields in roads.items()}
    ground = {"components": [{"Plane": {"surface": "grass"}}]}
    return jounce.World({"children": {"ground": ground, **children}, "scale": scale})


def length(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


def grip_at(world, x, y):
    car = world.spawn({"extends": "sedan", "scale": 0.1}, (x, y))
    world.step(2)
    grip = min(wheel.surface_grip for wheel in world.children(car, Wheel))
    world.despawn(car)
    return grip


def test_corners_of_no_roads_are_nothing():
    pave_junctions(RoadJunctions(), Pavement(), {}, {1: Mount()}, {1: Plane()}, {})


@pytest.mark.parametrize("left_hand", [False, True])
def test_lanes_share_the_width(left_hand):
    fields = {"width": 12, "lanes": 4, "speed_limit": "36 km/h", "left_hand": left_hand}
    world = town(main={"points": EAST, **fields})
    found = world.lane_at((20, -4))
    assert found[:2] == ("main", -2)
    assert found[2:7] == approx((120, -0.5 if left_hand else 0.5, 3, math.pi * left_hand, 10))
    assert world.lane_at((20, -6.2)) is None


@pytest.mark.parametrize("scale", [1, 0.1])
@pytest.mark.parametrize("side", [NORTH, [[0, 3], [0, 100]], [[0, 100], [0, -2]]])
def test_roads_that_cross_or_touch_meet(side, scale):
    world = town(scale, main={"points": EAST}, side={"points": side})
    route = np.array(world.route((90 * scale, 2 * scale), (2 * scale, 90 * scale))) / scale
    assert 170 < length(route) < 176
    assert (abs(route[:, :2]).min(axis=1) < 3.6).all()  # It cuts no corner.
    assert world.lane_at((2 * scale, 2 * scale)).in_junction


def test_a_route_is_the_shortest_that_one_way_streets_allow():
    def shortest(**short):
        ways = {"a": [[0, 0], [0, 200]], "b": [[100, 0], [100, 200]], "far": [[0, 200], [100, 200]]}
        near = {"points": [[100, 50], [0, 50]], **short}
        world = town(near=near, **{name: {"points": each} for name, each in ways.items()})
        return length(world.route((2, 10), (98, 10)))

    assert shortest() == approx(38 + 96 + 38, abs=7)
    assert shortest(one_way=True) == approx(188 + 96 + 188, abs=7)


def test_a_flyover_does_not_meet_the_road_under_it():
    world = town(main={"points": EAST}, over={"points": [[0, -100, 6], [0, 100, 6]]})
    assert [world.lane_at((2, -2, z)).road for z in (0.5, 6.5)] == ["main", "over"]
    with pytest.raises(jounce.Refused):
        world.route((-90, -2), (2, 90))


def test_a_circuit_is_one_lane_that_leads_round():
    world = jounce.World("circuit")
    found = world.lane_at((30, 4))
    assert (found.width, math.cos(found.heading)) == approx((12, 1), abs=0.01)
    assert length(world.route((30, 0), (20, 0))) > 1000


def test_a_ring_with_a_side_road_runs_both_ways():
    ring = [[0, 0], [100, 0], [100, 100], [-100, 100], [-100, 0]]
    world = town(ring={"points": ring, "closed": True}, side={"points": [[-5, 0], [-5, -80]]})
    for x in -50, 50:
        assert length(world.route((-3, -70), (x, math.copysign(2, -x)))) < 125


def test_corners_are_paved_and_follow_their_roads_unless_those_are_bare():
    bare = town(main={"points": EAST}, side={"points": NORTH})
    assert grip_at(bare, 4.8, 4.8) < grip_at(bare, 0, 0)
    world = town(main={"points": EAST, "lanes": 2}, side={"points": NORTH})
    assert grip_at(world, 4.8, 4.8) == grip_at(world, 0, 0)
    world.get(world.find("side"), Road).points = [[50, -100], [50, 100]]
    assert world.lane_at((52, 30)).road == "side"
    assert grip_at(world, 4.8, 4.8) < grip_at(world, 54.8, 4.8)
    world.despawn(world.find("side"))
    assert grip_at(world, 54.8, 4.8) < grip_at(world, 0, 0)
    world.spawn({"components": [{"Road": {"points": NORTH}}]})
    world.step()
    assert grip_at(world, 4.8, 4.8) == grip_at(world, 0, 0)


@pytest.mark.parametrize("height", [[], [5]])
def test_a_junction_gives_no_bump(height):
    main, side = ([[*point, *height] for point in each] for each in (EAST, NORTH))
    world = town(main={"points": main, "lanes": 2}, side={"points": side})
    car = world.spawn("sedan", (-35, -2), 0, (20, 0, 0))
    world.step(120)
    for _ in range(200):
        world.step()
        assert all(w.load == approx(w.rest_load, rel=0.05) for w in world.children(car, Wheel))
    assert world.get(car, Body).position.x > 12
