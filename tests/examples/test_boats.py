"""The examples that float."""

import math
from pathlib import Path

import pytest

import jounce
from jounce.components import Autopilot, Body, Buoyancy, Controls, Wheel
from rigs import drive, sea, start, thing

EXAMPLES = Path(jounce.__file__).parent / "examples"
SLIPWAY = [[x, y, z] for x, z in ((-40, 1.2), (0, 1.2), (70, -8), (-40, -8)) for y in (-9, 9)]
SHORE = {"children": {**sea()["children"], "slipway": thing(Collider={"hull": SLIPWAY})}}


def steer_for(controls, body, heading):
    error = math.remainder(heading - body.orientation.heading(), math.tau)
    controls.steer = 3 * error - body.angular_velocity.z


def test_the_amphibious_car_drives_into_the_sea_and_out_again():
    world, car = start(EXAMPLES / "amphibious_car.yaml", SHORE, position=(-15, 0))
    body = drive(world, car, 16, throttle=0.3)
    assert body.position.x > 35 and abs(body.position.z) < 0.4 and body.velocity.x > 2
    assert not any(wheel.load for wheel in world.parts(car, Wheel))
    route = [[45, 0], [80, 25], [110, 25], [120, -5], [90, -20], [50, 0], [-20, 0]]
    world.attach(car, Autopilot(waypoints=route, loop=False, speed=5))
    world.step(120 * 75)
    assert body.position.z > 1.5 and world.get(car, Buoyancy).displacement == 0


@pytest.mark.parametrize(("wind", "least"), [(6, 110), (0, -1)])
def test_the_sailing_boat_beats_upwind(wind, least):
    level = {"children": {**sea()["children"], "air": thing(Air={"wind": [-wind, 0, 0]})}}
    world, boat = start(EXAMPLES / "sailing_boat.yaml", level, heading=0.8)
    body, controls = world.get(boat, Body), world.get(boat, Controls)
    for tack in (0.8, -0.8):
        for _ in range(450):
            steer_for(controls, body, tack if wind else 0.8)
            world.step(12)
    assert least < body.position.x < 30 * wind + 0.5
    assert abs(body.position.y) < 30


def test_the_seaplane_takes_off_from_water_and_lands_on_it():
    world, plane = start(EXAMPLES / "seaplane.yaml", sea())
    body, controls, heights = world.get(plane, Body), world.get(plane, Controls), []
    for tenth in range(1100):
        is_climbing, height = tenth < 330, body.position.z
        controls.throttle = 1.0 if is_climbing else 0.0
        attitude = 0.12 if is_climbing else -0.04 if height > 7 else 0.09
        error = attitude - body.orientation.forward().z
        controls.pitch = 0.2 + 8 * error + 2 * body.angular_velocity.y
        controls.roll = 2 * body.orientation.left().z
        steer_for(controls, body, 0.0)
        world.step(12)
        heights.append(height)
        assert body.orientation.up().z > 0.95
    assert max(heights) > 20
    assert body.velocity.length() < 4 and world.get(plane, Buoyancy).displacement > 0.8


def test_the_autopilot_flies_the_seaplane_off_the_water():
    plane = {"extends": str(EXAMPLES / "seaplane.yaml"), "components": ["Autopilot"]}
    assert drive(*start(plane, sea()), 45).position.z > 20
