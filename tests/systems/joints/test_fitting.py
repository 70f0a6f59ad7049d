import pytest
from pytest import approx

import jounce
from jounce import ContentError
from jounce.components import Body, Hinge, Joint, Rope, Weld
from jounce.systems import fit_joint
from jounce.testing import set_up
from machines import link
from rigs import thing

FILE = """\
components: [Body]
children:
  post: {position: [1, 0, 0], children: {leg: {position: [0, 1, 0], mirror: true}}}
  arm:
    components:
      - %s
      - %s
"""


def test_loose_parts_are_joined_to_the_body_above():
    top, below, joint, rope = Body(), Body(), Joint(), Rope(anchor=(0, 3, 4))
    set_up(top, [below, joint, rope], systems=[fit_joint])
    assert (joint.body, joint.other, rope.length) == (below.entity, top.entity, 5)


@pytest.mark.parametrize(
    "first, second, words",
    [
        ("Collider", "Hinge", "no `Body` beside it"),
        ("Body", "Hinge: {axis: [0, 0, 0]}", "`axis` needs a length"),
        ("Body", "Slider: {limits: [1, -1]}", "wrong way round"),
        ("Body", "Hinge: {limits: [10 deg]}", "two numbers"),
        ("Body", "Hinge: {limits: [-30, 30]}", "needs its unit"),
        ("Body", "Weld: {to: pots}", "did you mean `post`"),
        ("Body", "Weld: {to: leg}", "`leg.left` or `leg.right`"),
        ("Body", "Weld: {to: arm}", "cannot be joined to itself"),
        ("Collider", "Weld: {to: post}", "same body"),
        ("Body", "Rope", "needs a `length`"),
        ("Body", "Rope: {length: 0}", "above 0"),
        ("Hinge", "Slider", "one joint"),
        ("Body", "Actuator: {force: 1}", "needs a `Hinge`"),
        ("Body", "Actuator: {force: 1, speed: 3 rpm}", "give `torque` in place of `force`"),
        ("Body", "Actuator: {torque: 1, speed: 3 m/s}", "give `force` in place of `torque`"),
    ],
)
def test_a_joint_that_cannot_be_built_is_refused_at_its_line(tmp_path, first, second, words):
    (path := tmp_path / "machine.yaml").write_text(FILE % (first, second))
    world = jounce.World()
    with pytest.raises(ContentError, match=f"machine.yaml:7:.*{words}"):
        world.spawn(path)
    assert world.all(Body) == []


def test_a_joint_with_no_body_at_all_is_refused():
    with pytest.raises(ContentError, match="needs a `Body`"):
        jounce.World().spawn(thing(Hinge={}))


def test_to_finds_the_nearest_of_a_name_and_its_own_side():
    def stay(to):
        return link(children={"tie": thing((0, 0, 1), Weld={"to": to})}, Weld={})

    sides = {"mirror": True, "position": (0, 1, 0)}
    leg = link(children={"foot": link(Weld={}), "stay": stay("foot")}, Weld={})
    parts = {"leg": leg | sides, "arm": link(Weld={}) | sides, "brace": stay("arm") | sides}
    world = jounce.World()
    machine = world.spawn(link(children=parts | {"a": stay("root"), "b": stay("world")}))

    def tied_to(name):
        return world.get(world.find("tie", world.find(name)), Joint).other

    for side in ".left", ".right":
        assert tied_to("leg" + side) == world.find("foot", world.find("leg" + side))
        assert tied_to("brace" + side) == world.find("arm" + side)
    assert (tied_to("a"), tied_to("b")) == (machine, 0)


def test_tuning_and_reloading_keep_a_swung_hinge_where_it_is():
    source, world = link(Hinge={"damping": 0.1}), jounce.World()
    door = world.spawn(source, (3, 0, 2), heading=1)
    world.get(door, Body).angular_velocity = (0, 0, 8)
    world.step(1200)
    world.get(door, Hinge).friction = 1
    world.step(10)
    world.reload(door, source)
    world.step(10)
    assert world.get(door, Hinge).angle == approx(8, rel=0.01)
    assert world.get(door, Body).position == approx((3, 0, 2), abs=1e-4)


def test_code_attaches_a_joint_where_the_body_is_and_detaches_it():
    world = jounce.World()
    crate = world.spawn("crate", (0, 0, 0))
    world.step(60)
    body = world.get(crate, Body)
    world.attach(crate, Weld())
    height = body.position.z
    world.step(240)
    assert body.position.z == approx(height, abs=1e-3) and body.asleep
    world.detach(crate, Weld)
    world.step(60)
    assert body.position.z < height - 1


def test_what_is_tied_to_a_despawned_part_falls():
    world = jounce.World()
    parts = {"hook": link(Weld={}), "load": link(Weld={"to": "hook"})}
    world.spawn({"children": parts}, (0, 0, 0))
    world.step(240)
    world.despawn(world.find("hook"))
    world.step(60)
    assert world.get(world.find("load"), Body).position.z < -1
