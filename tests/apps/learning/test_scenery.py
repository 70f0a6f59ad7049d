"""Levels: what is in them stays put, and stays solid."""

from pathlib import Path

import numpy as np
import pytest

import jounce
import rigs
from jounce.components import Body, Collider, Decor
from jounce.events import Touch

LANE = rigs.thing(Road={"points": [[0, 0], [100, 0]]})
VAN = str(Path(jounce.__file__).parent / "examples/van.yaml")


@pytest.mark.parametrize(
    ("thing", "face"),
    [
        ({"extends": "crate", "position": [20, 0]}, 19.5),
        ({"extends": "sedan", "position": [20, 0], "rotation": [0, 0, "90 deg"]}, 19.1),
        ({"extends": VAN, "position": [20, 0], "rotation": [0, 0, "90 deg"]}, 19.15),
        (rigs.thing((20, 0, 1), Mover={"travel": [0, 30, 0]}, Collider={"box": [2, 2, 2]}), 19),
    ],
    ids=["crate", "car", "van", "platform"],
)
def test_what_could_move_is_as_solid_as_a_wall(single, thing, face):
    env = single(level=rigs.level(lane=LANE, thing=thing), random_start=False)
    env.reset()
    for _ in range(200):
        *_, info = env.step([0.5, 0])
    assert info["progress"] == pytest.approx(face - 2.2, abs=0.1)
    assert len(env.unwrapped.world.all(Body)) == 1


def test_props_keep_their_places_and_their_looks(single):
    def shapes(world):
        ground = world.service(jounce.Ground)
        return np.array([ground.pose(each)[0] for each in world.all(Collider)]), world.all(Decor)

    centers, decor = shapes(jounce.World("playground"))
    frozen, kept = shapes(single(level="playground").unwrapped.world)
    assert frozen[:-1] == pytest.approx(centers)
    assert len(kept) == len(decor)


def test_a_plugin_may_delete_scenery(vector):
    def collect(world):
        world.on(Touch, lambda touch: world.despawn(touch.trigger))

    coin = rigs.thing((10, 0, 1), Collider={"sphere": 1, "trigger": True})
    wall = rigs.thing((21, 0, 1), Collider={"box": [2, 8, 2]})
    level = rigs.level(lane=LANE, coin=coin, wall=wall)
    env = vector(2, level=level, plugins=[collect], random_start=False)
    env.reset()
    for _ in range(200):
        *_, info = env.step(np.full((2, 2), (0.5, 0)))
    assert info["progress"] == pytest.approx(20 - 2.2, abs=0.1)
    assert not any(each.trigger for each in env.world.all(Collider))


def test_starts_are_spread_along_the_road_and_clear_of_obstacles(vector):
    bridge = rigs.thing((50, 0, 5), Collider={"box": [10, 20, 1]})
    env = vector(200, level=rigs.level(lane=LANE, bridge=bridge))
    env.reset(seed=0)
    x, _, z = env.world.table(Body)["position"].T
    assert x.min() < 5 and 85 < x.max() < 91
    assert abs(x - 50).min() > 5 + 2.2
    assert z.max() < 1


def test_starts_on_hills_stand_at_ride_height(vector):
    env = vector(64, level="hills", controls=["brake"])
    env.reset(seed=0)
    before = env.world.table(Body)["position"].copy()
    for _ in range(30):
        env.step(np.ones((64, 1)))
    assert np.ptp(before[:, 2]) > 3
    assert abs(env.world.table(Body)["position"] - before).max() < 0.1


def test_on_a_floor_that_is_a_collider_no_car_starts_on_an_obstacle(vector):
    floor = {"position": [50, 0, -0.5], "components": [{"Collider": {"box": [200, 30, 1]}}]}
    block = {"position": [0, 0, 1], "components": [{"Collider": {"box": [10, 10, 2]}}]}
    road = {"components": [{"Road": {"points": [[0, 0], [100, 0]]}}]}
    level = {"children": {"floor": floor, "block": block, "road": road}}
    env = vector(1, level=level, random_start=False)
    env.reset()
    x, _, z = env.world.get(env.entities[0], Body).position
    assert x > 5 and 0 < z < 1
