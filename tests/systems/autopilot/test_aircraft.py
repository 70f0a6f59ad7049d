import math
from pathlib import Path

import pytest

import jounce
from jounce import Fluids
from jounce.components import Autopilot, Body, Chassis, Controls, FlightController, Mount, Wing
from jounce.systems import find_way, fly_airplane, fly_multirotor, learn_aircraft
from jounce.testing import ground, set_up
from rigs import level, start, thing

QUAD = str(Path(__file__).parents[3] / "examples/quadcopter.yaml")


def test_a_low_aeroplane_pulls_up_and_banks_toward_its_waypoint():
    pilot, wing, controls = (
        Autopilot(waypoints=[[0, 900], [9, 900]]),
        Wing(area=16, input="roll"),
        Controls(),
    )
    body, tail = Body(position=(0, 0, 40), velocity=(45, 0, 0)), Wing(area=2, input="pitch")
    set_up(Chassis(mass=800), body, pilot, [wing], [tail, Mount(position=(-5, 0, 0))])
    learn_aircraft(pilot, [wing, tail])
    find_way(pilot, body, jounce.components.Dice(), {}, 1 / 120)
    fly_airplane(wing, pilot, controls, body, ground(), Fluids(), 1 / 120)
    assert controls.roll > 0 and controls.pitch > 0 and controls.throttle > 0.5


def test_a_multirotor_tilts_toward_its_waypoint():
    pilot, controls, controller = (
        Autopilot(waypoints=[[50, 50], [60, 50]]),
        Controls(),
        FlightController(response=5),
    )
    set_up(Chassis(), body := Body(position=(0, 0, 60)), pilot)
    learn_aircraft(pilot, [], controller)
    fly_multirotor(controller, pilot, controls, body, ground(), Fluids())
    assert controls.pitch < 0 < controls.roll and controls.rise > 0


@pytest.mark.parametrize(
    ("vehicle", "size", "seconds", "rate"),
    [
        ({"extends": "airplane"}, 1, 190, 120),
        ({"extends": "airplane", "scale": 0.5}, 0.5, 150, 60),
        ({"extends": str(jounce.stock("templates")["airplane"])}, 1, 220, 60),
        ({"extends": QUAD}, 0.06, 60, 120),
    ],
)
def test_it_takes_off_and_flies_over_each_waypoint_in_a_wind(vehicle, size, seconds, rate):
    corners = (1500, 0), (1500, 900), (1400, 700), (0, 800)
    written = size / vehicle.get("scale", 1)
    points = [[x * written, y * written] for x, y in corners]
    pilot = thing(Autopilot={"waypoints": points, "altitude": 80 * written})
    windy = level(air=thing(Air={"wind": [-3, 2, 0], "gusts": 1}))
    world, craft = start(vehicle | pilot, windy, rate=rate)
    body, path = world.get(craft, Body), []
    for _ in range(4 * seconds):
        world.step(rate // 4)
        path.append(body.position)
    for x, y in corners:
        point = x * size, y * size
        nearest = min(path, key=lambda each: math.dist(each[:2], point))
        assert math.dist(nearest[:2], point) < 60 * size
        assert nearest.z == pytest.approx(80 * size, rel=0.2)


def test_it_climbs_over_a_hill():
    hill = thing((2500, 0, 80), Collider={"box": [600, 2000, 160]})
    pilot = thing(Autopilot={"waypoints": [[4000, 0], [5000, 0]]})
    world, plane = start({"extends": "airplane"} | pilot, level(hill=hill))
    world.step(120 * 95)
    assert world.get(plane, Body).position.x > 3000
