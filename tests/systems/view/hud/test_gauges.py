import pytest

import rigs
from jounce.components import Health, Hud
from jounce.systems.view.hud.gauges import read_gauges


def test_speed_is_forward_speed_in_the_unit_and_scale_that_the_file_gives():
    vehicle = rigs.variant(Hud={"unit": "mph", "full_scale": "100 mph"})
    world, car = rigs.start(vehicle, velocity=(22.352, 9, 0))
    gauges = read_gauges(world, car, world.get(car, Hud))
    assert (gauges.speed, gauges.unit) == ("50", "mph")
    assert gauges.speed_bar == pytest.approx(0.5)
    assert gauges.extras == {}


def test_boost_nitrous_and_reverse_show():
    world, car = rigs.start(rigs.variant(Turbo={}, Nitrous={"capacity": 1200, "flow": 200}))
    rigs.drive(world, car, 3, throttle=-1, nitrous=True)
    gauges = read_gauges(world, car, Hud())
    assert gauges.gear == "R"
    assert gauges.extras["boost"] > 0.5
    assert 0.4 < gauges.extras["nitrous"] < 0.9


def test_an_electric_car_shows_its_charge_and_its_regeneration():
    world, car = rigs.start(rigs.variant("electric", Battery={"energy": "15 kWh"}), speed=30)
    rigs.drive(world, car, 0.1)
    gauges = read_gauges(world, car, Hud())
    assert (gauges.gear, gauges.revs) == ("D", None)
    assert gauges.extras == pytest.approx({"power": 0, "regen": 0.25, "charge": 0.25}, abs=0.005)


def test_a_copter_shows_its_height_power_and_health():
    world, copter = rigs.start("copter", position=(0, 0, 20.85))
    world.get(copter, Health).damage = 25
    rigs.drive(world, copter, 0.1, throttle=0.5)
    gauges = read_gauges(world, copter, Hud())
    assert (gauges.height, gauges.extras) == ("20", {"power": 0.5, "health": 0.75})


def test_a_vehicle_with_no_engine_shows_no_gear_or_revs():
    world, sledge = rigs.start(rigs.thing(Chassis={}))
    gauges = read_gauges(world, sledge, Hud())
    assert (gauges.gear, gauges.revs) == ("", None)


def test_the_height_of_forks_shows():
    world, truck = rigs.start("forklift")
    rigs.drive(world, truck, 3.55, rise=1)
    assert read_gauges(world, truck, Hud()).extras["lift"] == pytest.approx(0.5, abs=0.02)


def test_a_boat_goes_ahead_and_astern():
    world, boat = rigs.start("speedboat", rigs.sea())
    for throttle, word in (1, "AHEAD"), (-1, "ASTERN"):
        rigs.drive(world, boat, 2 - throttle, throttle=throttle)
        assert read_gauges(world, boat, Hud()).gear == word
