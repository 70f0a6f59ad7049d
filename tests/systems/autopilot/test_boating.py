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


@pytest.mark.parametrize("current", [(0, 0, 0), (0, 1, 0), (1, 0, 0)])
def test_a_boat_stays_at_its_last_waypoint(current):
    pilot = thing(Autopilot={"waypoints": [[0, 0], [60, 0]], "loop": False})
    world, boat = start({"extends": "speedboat", **pilot}, sea(current=list(current)))
    body = world.get(boat, Body)
    world.step(120 * 55)
    assert max(trace(world, 15, lambda: (body.position - (60, 0, 0)).length())) < 6
    assert body.velocity.length() < 0.5


@pytest.mark.parametrize("vehicle", ["speedboat", "tank", "motorcycle"])
def test_a_bend_beyond_a_distant_first_waypoint_does_not_slow_it_yet(vehicle):
    pilot = thing(Autopilot={"waypoints": [[400, 0], [380, 0], [380, 50]]})
    world, entity = start({"extends": vehicle, **pilot}, sea() if "boat" in vehicle else "flat")
    world.step(2)
    assert world.get(entity, Autopilot).wanted_speed > 15


def test_a_load_on_deck_is_no_obstacle():
    pilot = {"waypoints": [[0, 0], [500, 0]], "speed": 5}
    barge = thing(Chassis={"mass": 30000, "size": [14, 6, 1.4]}, Buoyancy={}, Autopilot=pilot)
    world, entity = start(barge, sea())
    world.spawn(thing(Body={"mass": 1500}, Collider={"box": [2, 2, 0.4]}), (5, 0, 1.25))
    world.step(30)
    assert world.get(entity, Autopilot).wanted_speed == 5


def test_a_copter_keeps_its_altitude_above_the_water_rather_than_its_bed():
    level = {"children": {**sea()["children"], "bed": thing((0, 0, -20), Plane={})}}
    world, copter = start({"extends": "copter", **thing(Autopilot={"altitude": 6})}, level)
    world.step(1500)
    assert world.get(copter, Body).position.z == pytest.approx(6, abs=0.5)
