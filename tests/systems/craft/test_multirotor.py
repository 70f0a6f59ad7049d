from pathlib import Path

import pytest
from pytest import approx

from jounce import ContentError
from jounce.components import (
    Air,
    Body,
    Chassis,
    Demand,
    ElectricMotor,
    FlightController,
    Mount,
    Propeller,
)
from jounce.systems import mix_rotors, tune_flight_controller
from jounce.testing import set_up
from rigs import drive, start, thing

QUAD = str(Path(__file__).parents[3] / "examples/quadcopter.yaml")


def loose(**fields):
    """A controller, its body and its rotors: front left, front right, rear left, rear right."""
    rotors = [
        (
            Propeller(direction=(0, 0, 1), hand="right" if x == y else "left", **fields),
            ElectricMotor(max_power=5e4),
            Mount(position=(x, y, 0)),
        )
        for x in (1, -1)
        for y in (1, -1)
    ]
    controller, body = FlightController(armed=True), Body()
    set_up(Chassis(mass=20, size=(1, 1, 0.2)), body, controller, *map(list, rotors))
    return controller, body, rotors


@pytest.mark.parametrize(
    ("name", "faster"), [("pitch", {0, 1}), ("roll", {1, 3}), ("steer", {1, 2})]
)
def test_each_control_speeds_up_its_own_pair(name, faster):
    controller, body, rotors = loose(diameter=0.5, spin=500, inertia=1e-4)
    for rotor, *_ in rotors:
        rotor.thrust = 49
    mix_rotors(controller, Demand(**{name: 0.05}), body, rotors, 1 / 120)
    throttles = [motor.throttle for _, motor, _ in rotors]
    assert {n for n in range(4) if throttles[n] > sum(throttles) / 4} == faster
    assert body.force == body.torque == (0, 0, 0)


def test_heavier_rotors_get_a_slower_response():
    light, heavy = loose(inertia=0.01), loose(inertia=0.08)
    for each in light, heavy:
        tune_flight_controller(*each)
    assert light[0].response == approx(2 * heavy[0].response)


def test_with_no_air_nothing_holds_it_up():
    world, quad = start(QUAD, thing(Air={}), position=(0, 0, 500))
    speed = drive(world, quad, 6).velocity.z
    world.all(Air)[0].density = 0
    assert drive(world, quad, 1).velocity.z - speed == approx(-9.81, rel=1e-3)


def test_it_carries_a_load_off_centre():
    world, quad = start({"extends": QUAD, **thing(Chassis={"center_of_mass": [0.08, 0.04, 0]})})
    assert drive(world, quad, 6, rise=0.5).orientation.up().z > 0.999


def test_it_needs_rotors():
    with pytest.raises(ContentError, match="three or more"):
        start({"extends": QUAD, "children": {"rear": {"remove": ["Propeller", "ElectricMotor"]}}})


def test_it_flies_on_through_tuning_and_a_reload():
    world, quad = start(QUAD)
    drive(world, quad, 3, rise=1)
    for rotor in world.children(quad, Propeller):
        rotor.diameter = "45 cm"
    world.step(120)
    world.reload(quad, QUAD)
    body = drive(world, quad, 6, rise=0)
    assert body.position.z > 8 and body.velocity.length() < 0.5
    assert [each.hand.name for each in world.children(quad, Propeller)] == [
        "RIGHT",
        "LEFT",
        "LEFT",
        "RIGHT",
    ]
