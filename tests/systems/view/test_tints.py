"""Colouring, fading and hiding entities."""

import pytest

import jounce
import rigs
from jounce.components import Tint

ABOVE = 0, 0, 14
THINGS = {
    "collider": rigs.thing((0, 0, 1), Collider={}),
    "visual": rigs.thing((0, 0, 1), Visual={}),
    "building": rigs.thing((0, 0, 1), Collider={}, Building={}),
    "decor": rigs.thing((0, 0, 1), Decor={"shape": "rock"}),
    "road": rigs.thing(Road={"points": [[-9, 1], [9, 1]]}),
    "plane": rigs.thing(Plane={}),
    "vehicle": {"extends": "sedan", "position": [0, 0, 1]},
}


@pytest.mark.parametrize("kind", THINGS)
def test_anything_can_be_coloured_and_hidden_with_no_rebuild(viewer, kind):
    nothing = viewer(jounce.World(), ABOVE)
    world = jounce.World({"children": {"it": THINGS[kind]}})
    plain = viewer(world, ABOVE)
    world.attach(world.find("it"), Tint())
    world.step(0)
    tint, revision = world.get(world.find("it"), Tint), world.revision
    assert abs(viewer(world, ABOVE) - plain).max() < 3

    tint.color = "magenta"
    red, green, blue = viewer(world, ABOVE)[120, 160]
    assert min(red, blue) > 1.8 * green
    tint.visible = False
    assert (viewer(world, ABOVE) == nothing).all()
    world.step()
    assert world.revision == revision


def test_the_nearest_colour_counts_and_opacities_multiply(viewer):
    near = rigs.thing((0, 3, 0), Visual={}, Tint={"color": "lime", "amount": 1})
    far = rigs.thing((0, -3, 0), Visual={})
    group = rigs.thing(Tint={"color": "red", "amount": 1}) | {"children": {"a": near, "b": far}}
    world, nothing = jounce.World({"children": {"it": group}}), viewer(jounce.World(), ABOVE)
    solid = viewer(world, ABOVE)
    assert [solid[120, x].argmax() for x in (110, 210)] == [1, 0]
    for tint in world.all(Tint):
        tint.opacity = 0.5
    full = (solid - nothing)[120, (110, 210), 2]
    shares = (viewer(world, ABOVE) - nothing)[120, (110, 210), 2] / full
    assert shares == pytest.approx([0.25, 0.5], abs=0.06)


def test_a_snapshot_keeps_a_tint_and_a_bad_one_is_refused():
    world, other = jounce.World(), jounce.World()
    crate = world.spawn({"extends": "crate", "components": [{"Tint": {"color": "blue"}}]})
    other.restore(world.snapshot())
    tint = other.get(crate, Tint)
    assert tint.color == (0, 0, 1)
    with pytest.raises(jounce.ContentError, match="unknown colour"):
        tint.color = "bleu"
    with pytest.raises(jounce.ContentError, match="at most 1"):
        tint.opacity = 255.0
