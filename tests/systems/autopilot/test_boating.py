import pytest

from jounce.components import Autopilot, Body, Buoyancy, Controls, Drivetrain, Wheel
from jounce.systems import steer_boat
from rigs import sea, start, thing, trace


def test_it_steers_for_its_aim_only_while_it_floats():
    def controls(displacement, wheels):
        pilot, given = Autopilot(aim=(20, 20, 0), wanted_speed=10), Controls()
        buoyancy = Buoyancy(displacement=displacement)
        steer_boat(pilot, buoyancy, given, Body(), wheels, 0.01, Drivetrain())
        return given.steer, given.throttle

    assert controls(1.0, []) == (1, 1)
    assert controls(0.0, []) == controls(1.0, [Wheel(load=100.0)]) == (0, 0)


@pytest.mark.parametrize(
    ("scale", "water"), [(1, {}), (1, {"waves": 0.3, "current": [0, 0.5, 0]}), (0.2, {})]
)
def test_a_boat_passes_each_waypoint(scale, water):
    points = [[0, 0], [150, 0], [150, 120], [0, 120], [-60, 0]]
    boat = thing(Autopilot={"waypoints": points})
    world, entity = start({"extends": "speedboat", "scale": scale, **boat}, sea(**water))
    body = world.get(entity, Body)
    places = trace(world, 75 * scale**0.5, lambda: body.position / scale)
    for x, y in points:
        assert min(abs(complex(p.x - x, p.y - y)) for p in places) < 12


def test_a_copter_keeps_its_altitude_above_the_water_rather_than_its_bed():
    level = {"children": {**sea()["children"], "bed": thing((0, 0, -20), Plane={})}}
    world, copter = start({"extends": "copter", **thing(Autopilot={"altitude": 6})}, level)
    world.step(1500)
    assert world.get(copter, Body).position.z == pytest.approx(6, abs=0.5)
