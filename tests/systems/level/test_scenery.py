"""What is solid in a `Scenery`."""

import math

import pytest
from pytest import approx

import jounce
from jounce.components import Collider, Mount, Pavement, Scenery
from jounce.systems import lay_scenery
from jounce.testing import set_up
from rigs import drive


def test_a_house_is_a_box_that_is_turned_stretched_and_moved_with_its_entity(tmp_path):
    (tmp_path / "things.csv").write_text("shape,x,y,heading,width\nhouse,10,20,90,18\nbush,0,0")
    scenery, collider = Scenery(items=tmp_path / "things.csv"), Collider()
    set_up(scenery, collider, Mount(position=(100, 0, 5)))
    assert collider.offset == approx((110, 20, 8))
    assert collider.size == approx((18, 9, 8))
    with pytest.raises(jounce.ContentError, match="cannot move"):
        lay_scenery(scenery, Mount(body=1), Pavement())


def test_a_car_is_stopped_by_a_wall_but_not_by_a_bush_and_a_snapshot_needs_no_file(tmp_path):
    file = tmp_path / "things.csv"
    file.write_text("shape,x,y\nbush,10,0\nhouse,40,0\n")
    things = {"components": [{"Scenery": {"items": str(file)}}]}
    saved = jounce.World({"extends": "flat", "children": {"things": things}}).snapshot()
    file.unlink()
    world = jounce.World()
    world.restore(saved)
    body = drive(world, world.spawn("sedan", (0, 0), velocity=(30, 0, 0)), 3)
    assert 25 < body.position.x < 35.5 and math.hypot(*body.velocity) < 5
