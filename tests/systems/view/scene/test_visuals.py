"""A vehicle with no built-in body shows its colliders and its visuals."""

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce.components import Body, Controls
from jounce.engine.render.arrays import rotate
from jounce.engine.render.materials import Material
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene
from rigs import WEDGE, thing

BARE = {"Chassis": {"size": [2, 1, 0.5]}, "Bodywork": {"style": "none", "color": "#0000ff"}}


def drawn(world):
    """The lowest and highest corners of each instance, and its row."""
    for mesh, rows in Scene(world).batches(Poses(world, 1.0)):
        for row in rows:
            points = rotate(row["rotation"], mesh.positions * row["scale"]) + row["position"]
            yield np.array([points.min(axis=0), points.max(axis=0)]), row


def test_with_no_style_the_colliders_are_drawn_in_the_paint_or_their_own_colour():
    world, fin = jounce.World(), thing((0, 0, 1), Collider={"box": [1, 0.1, 1], "color": "red"})
    world.spawn(thing(**BARE) | {"children": {"fin": fin}}, (0, 0, 0))
    found = {tuple(row["colour"]): np.ptp(bounds, axis=0) for bounds, row in drawn(world)}
    assert found == {(0, 0, 1): approx([2, 1, 0.5]), (1, 0, 0): approx([1, 0.1, 1])}


@pytest.mark.parametrize("scale", [1, 0.5])
@pytest.mark.parametrize("others", [BARE, {"Body": {}, "Collider": {}}, {"Collider": {}}])
@pytest.mark.parametrize(
    ("shape", "bounds"),
    [
        ({"box": [2, 4, 6], "bevel": 0.1}, [(-1, -2, -3), (1, 2, 3)]),
        ({"sphere": 1, "offset": [0, 2, 0], "symmetric": True}, [(-1, -3, -1), (1, 3, 1)]),
        ({"cylinder": [1, 4, 2]}, [(-2, -2, -2), (2, 2, 2)]),
        ({"rod": [3, 0, 0], "radius": 0.5}, [(0, -0.5, -0.5), (3, 0.5, 0.5)]),
        ({"hull": WEDGE}, [(0, -0.4, 0), (0.9, 0.4, 0.6)]),
    ],
)
def test_a_visual_is_drawn_in_place_of_its_collider(shape, bounds, others, scale):
    world = jounce.World()
    world.spawn(thing(Visual=shape, **others) | {"scale": scale}, (5, 0, 0))
    ((found, _),) = drawn(world)
    assert found == approx(np.add(np.multiply(bounds, scale), (5, 0, 0)), abs=1e-5)


def test_a_visual_on_a_nested_body_has_the_vehicles_paint_and_lamps_and_no_mass():
    arm = thing((3, 0, 0), Body={"mass": 5}, Weld={}, Visual={"sphere": 1, "finish": "headlight"})
    world = jounce.World()
    vehicle = world.spawn(thing(**BARE) | {"children": {"arm": arm}}, (0, 0, 0))
    world.get(vehicle, Controls).lights = True
    (row,) = (row for bounds, row in drawn(world) if bounds[1, 0] == approx(4))
    assert row["lamp"] == 1 and tuple(row["colour"]) == (0, 0, 1)
    assert world.get(vehicle, Body).mass == 160


@pytest.mark.parametrize(("eye", "shows"), [((9, 0, 0), True), ((0.15, 0, 1.25), False)])
def test_glass_is_left_out_for_whoever_sits_behind_it(eye, shows):
    screen = thing((1, 0, 1), Visual={"box": [0.1, 1, 1], "finish": "glass"})
    world = jounce.World()
    parts = {"screen": screen, "seat": thing((0, 0, 1), Seat={})}
    world.spawn(thing(**BARE) | {"children": parts}, (0, 0, 0))
    poses = Poses(world, 1.0)
    poses.eye = eye
    batches = Scene(world).batches(poses)
    (rows,) = (rows for mesh, rows in batches if (mesh.materials == Material.GLASS).all())
    assert rows["scale"].any() == shows


def test_a_building_is_drawn_in_place_of_its_box_with_a_roof_on_top():
    world = jounce.World()
    world.spawn(thing(Collider={"box": [10, 8, 6]}, Building={"roof": 3}), (20, 0, 3))
    walls, roof = (bounds for bounds, _ in drawn(world))
    assert walls == approx(np.array([(15, -4, 0), (25, 4, 6)]))
    assert roof[:, 2] == approx([6, 9])
