"""A track's links lie round its wheels, and stand on the ground while it drives."""

import numpy as np
import pytest
from pytest import approx
from tracked import tank

from jounce.components import Body, Wheel
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene
from jounce.systems.view.vehicles.tracks import link_instances
from rigs import drive, start


def places(world, links):
    ((_, rows),) = links.batches(Poses(world, 1.0))
    return rows["position"][rows["position"][:, 1] > 0].astype(float)


@pytest.mark.parametrize(("scale", "ends"), [(1, 3.18), (0.5, 3.18), (1, 2.49)])
def test_the_links_close_round_the_wheels_and_idlers(scale, ends):
    belt = {"remove": ["idler", "sprocket"]} if ends < 3 else {}
    world, _ = start(tank(scale=scale, children={"track": belt}))
    points = places(world, link_instances(world, MeshCache())) / scale
    gaps = np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1)
    assert gaps == approx(gaps.mean(), rel=0.03)
    assert points[:, 2].min() == approx(0, abs=1e-4) and np.ptp(points[:, 0]) == approx(
        2 * ends, 0.01
    )


def test_the_lower_run_stands_still_on_the_ground():
    world, vehicle = start("tank", speed=4)
    links = link_instances(world, MeshCache())
    drive(world, vehicle, 1, throttle=0.1)
    before, x = places(world, links), world.get(vehicle, Body).position.x
    world.step(3)  # 10 cm, which is under half a link.
    after = places(world, links)
    lower = before[(before[:, 2] < 0.02) & (abs(before[:, 0] - x) < 1.5)]
    assert len(lower) > 10
    assert np.linalg.norm(lower[:, None] - after, axis=2).min(axis=1).max() < 0.01


def test_a_scene_is_drawn_after_a_wheel_is_lost():
    world, vehicle = start("tank")
    scene = Scene(world)
    scene.batches(Poses(world, 1.0))
    world.despawn(world.children(vehicle, Wheel)[5].entity)
    assert scene.batches(Poses(world, 1.0))
