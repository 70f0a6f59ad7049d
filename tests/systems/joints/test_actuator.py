import math

import pytest
from pytest import approx

import jounce
from jounce import ContentError
from jounce.components import Actuator, Body, Controls, Hinge, Rope, Slider
from jounce.systems import (
    anchor_joint,
    check_actuator,
    drive_actuator,
    hold_as_placed,
    hold_joint,
    move_body,
    read_joint,
)
from jounce.testing import Rig
from machines import G, link
from rigs import drive, thing


def lift(kind, load=0.9, rate=120, **actuator):
    """A machine rated for 100 kg. Returns the world, the machine, and what reads its position."""
    joint, rating, reading = {
        Slider: ({}, "force", lambda part: part.travel),
        Hinge: ({"axis": [0, -1, 0]}, "torque", lambda part: part.angle),
        Rope: ({"anchor": [0, 0, 5], "length": 9}, "force", lambda part: 5 - part.distance),
    }[kind]
    arm = link(
        mass=100 * load,
        Body={"center_of_mass": [1 if kind is Hinge else 0, 0, 0], "inertia": [30, 30, 30]},
        Actuator={"input": "aux1", "speed": 0.1, rating: 100 * G} | actuator,
        **{kind.__name__: joint},
    )
    world = jounce.World(rate=rate)
    machine = world.spawn(link(children={"arm": arm}, mass=200, Weld={}, Controls={}), (0, 0, 0))
    return world, machine, lambda: reading(world.children(machine, kind)[0])


def test_a_loose_actuator_pushes_with_its_rating_and_no_more():
    rig = Rig(body := Body(mass=10), Slider(), Actuator(force=50, input="rise"), Controls(rise=1))
    rig.run(drive_actuator, hold_joint)
    assert rig.force(body) == approx((0, 0, 50))


def test_a_ramp_spreads_its_start_over_that_time():
    ram = Actuator(force=500, speed=1, ramp_time=2, input="rise")
    rig = Rig(body := Body(mass=10), Slider(), ram, Controls(rise=1))
    rig.run(drive_actuator, hold_joint, move_body, read_joint, steps=120)
    assert body.velocity.z == approx(0.5, rel=0.02)


def test_a_loose_winch_holds_its_load_where_that_was_placed():
    rig = Rig(
        Body(mass=2), rope := Rope(anchor=(0, 0, 2), length=5), Actuator(force=50, input="rise")
    )
    rig.run(anchor_joint, hold_as_placed)
    rig.run(drive_actuator, hold_joint, move_body, read_joint, steps=30)
    assert rope.distance == approx(2, abs=1e-3)


def test_an_actuator_needs_the_rating_that_suits_its_joint():
    with pytest.raises(ContentError, match="needs a `torque`"):
        check_actuator(Actuator(force=1), Hinge(), None, None)
    with pytest.raises(ContentError, match="needs a `Hinge`"):
        check_actuator(Actuator(force=1), None, None, None)
    with pytest.raises(ContentError, match="wrong kind of unit"):
        Actuator(force=1, speed="30 deg/s")
    assert Actuator(torque=1, speed="30 deg/s").speed == approx(math.pi / 6)


@pytest.mark.parametrize("rate", [60, 240])
@pytest.mark.parametrize("kind", [Slider, Hinge, Rope])
def test_it_lifts_nine_tenths_of_its_rating_and_holds_that_when_let_go(kind, rate):
    world, machine, position = lift(kind, rate=rate)
    drive(world, machine, 3, aux1=1)
    assert position() == approx(0.3, rel=0.03)
    drive(world, machine, 0.2, aux1=0)
    held = position()
    drive(world, machine, 20)
    assert position() == approx(held, abs=1e-4) and world.children(machine, Body)[0].asleep
    drive(world, machine, 2, aux1=-0.5)
    assert position() == approx(held - 0.1, abs=0.003)


@pytest.mark.parametrize("kind", [Slider, Hinge, Rope])
@pytest.mark.parametrize("lever", [0, 1])
def test_a_load_above_its_rating_forces_it_back(kind, lever):
    world, machine, position = lift(kind, load=1.1)
    drive(world, machine, 0.5, aux1=lever)
    inertia = 110 + 30 * (kind is Hinge)
    assert position() == approx(-10 * G / inertia / 8, rel=0.05)
    world.children(machine, Body)[0].mass = 50  # It holds there, rather than springing back.
    drive(world, machine, 0.5, aux1=0)
    assert position() < -10 * G / inertia / 8


@pytest.mark.parametrize("input", ["none", "aux1"])
@pytest.mark.parametrize("kind", [Slider, Hinge])
def test_code_sends_it_to_a_target_at_its_speed_even_from_sleep(kind, input):
    world, machine, position = lift(kind, load=0.5, input=input)
    drive(world, machine, 2)
    assert world.children(machine, Body)[0].asleep
    world.children(machine, Actuator)[0].target = -0.25
    drive(world, machine, 1)
    assert position() == approx(-0.1, abs=0.003)
    drive(world, machine, 4)
    assert position() == approx(-0.25, abs=1e-4) and world.children(machine, Body)[0].asleep


@pytest.mark.parametrize("kind, target", [(Hinge, 0.5), (Slider, -2), (Rope, 2)])
def test_a_hard_pressed_actuator_settles_at_its_target(kind, target):
    world, machine, position = lift(kind, speed=1.5)
    world.children(machine, Actuator)[0].target = target
    drive(world, machine, 8)
    assert position() == approx(target - 4 * (kind is Rope), abs=1e-4)
    assert world.children(machine, Body)[0].asleep


def test_it_stops_at_a_limit_and_leaves_that_at_once():
    world, machine, position = lift(Slider, load=0.5)
    world.children(machine, Slider)[0].limits = (0, 0.05)
    drive(world, machine, 3, aux1=1)
    assert position() == approx(0.05, abs=1e-4)
    drive(world, machine, 0.25, aux1=-1)
    assert position() == approx(0.025, abs=0.002)


def test_mirrored_doors_open_alike_and_a_model_keeps_its_proportions():
    hinge = {"axis": [1, 0, 0.2], "limits": [0, "80 deg"]}
    motor = {"input": "rise", "torque": 500, "speed": "40 deg/s"}
    door = link((0, 1, 0), Body={"center_of_mass": [0, 1, 0]}, Hinge=hinge, Actuator=motor)
    ram = link(Slider={"axis": [0, 1, 0]}, Actuator={"input": "rise", "force": 500, "speed": 1})
    parts = {"door": door | {"mirror": True}, "ram": ram | {"position": (1, 1, 0), "mirror": True}}
    world = jounce.World()
    source = thing(Controls={}) | {"children": parts, "scale": 0.25}
    machine = world.spawn(source, (0, 0, 0))
    world.get(machine, Controls).rise = 1
    world.step(60)  # A quarter of the size takes half the time.
    assert [each.angle for each in world.all(Hinge)] == approx([math.radians(40)] * 2, rel=0.02)
    assert [each.travel for each in world.all(Slider)] == approx([0.25] * 2, rel=0.02)
    places = [body.position for body in world.children(machine, Body)]
    for (x, y, z), right in zip(places[::2], places[1::2], strict=True):
        assert right == approx((x, -y, z), abs=1e-6)
