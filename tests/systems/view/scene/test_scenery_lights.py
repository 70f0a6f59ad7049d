"""How `Scenery` is drawn and lit."""

import math

from pytest import approx

import jounce
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.scene.scenery import scenery_batches, scenery_lights


def test_each_shape_is_one_batch_and_a_lamp_posts_light_is_at_its_lantern(tmp_path):
    (tmp_path / "lane.csv").write_text("shape,x,y,scale\noak,0,9\nlamp_post,10,0,2\noak,5,9\n")
    scenery = {"Scenery": {"items": str(tmp_path / "lane.csv")}}
    lane = {"position": [0, 0, 1], "rotation": [0, 0, math.pi / 2], "components": [scenery]}
    world = jounce.World({"children": {"lane": lane}})
    assert [len(rows) for _, rows in scenery_batches(world, MeshCache())] == [2, 1]
    (light,) = scenery_lights(world, MeshCache())
    assert light["position"] == approx((0, 13, 13.2))
