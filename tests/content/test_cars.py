"""Whole cars, as a driver would find them."""

import math

import numpy as np
import pytest
from pytest import approx

import jounce
from cars import CARS, G, sideslip, speed, until
from jounce import components
from jounce.components import Body, Chassis, Drivetrain, Gearbox, Seat, Wheel
from jounce.engine.assets import files
from jounce.events import Collision
from rigs import drive, level, start, thing, trace, variant

STOCK = ["sedan", "hatchback", "drift_coupe", "supercar", "raider", "monster_truck", "truck"]
STOCK += ["electric", "race_car", "offroader"]
PARTS = ["Engine", "Turbo", "Gearbox", "Tire", "Suspension", "Brake"]


def to_100(vehicle, rate=120):
    world, car = start(vehicle, rate=rate)
    body = drive(world, car, 0, throttle=1)
    return until(world, lambda: speed(body) > 100 / 3.6)


def stopping_distance(vehicle, rate=120):
    world, car = start(vehicle, speed=100 / 3.6, rate=rate)
    body = drive(world, car, 0, brake=1)
    until(world, lambda: body.velocity.x < 0.01)
    return body.position.x


@pytest.mark.parametrize("name", CARS)
def test_launch_and_stop_do_not_depend_on_the_step_rate(name):
    for measure in (to_100, stopping_distance):
        figures = [measure(CARS[name], rate) for rate in (60, 120, 240)]
        assert max(figures) < 1.03 * min(figures)


@pytest.mark.parametrize("vehicle", [*STOCK, CARS["coupe"], CARS["default"]])
def test_at_thirty_steps_a_second_it_still_stands_still(vehicle):
    world, car = start(vehicle, speed=10, rate=30)
    body = drive(world, car, 0, brake=1)
    until(world, lambda: body.velocity.x < 0.01)
    drive(world, car, 5)

    assert max(trace(world, 5, lambda: speed(body))) < 1e-3


@pytest.mark.parametrize(
    ("scale", "rate"), [(1, 30), (1, 60), (1, 240), (0.1, 60), (0.1, 120), (3, 30), (3, 120)]
)
@pytest.mark.parametrize("name", CARS)
def test_it_launches_shifts_turns_brakes_and_reverses_at_any_size_and_rate(name, scale, rate):
    world, car = start(CARS[name] | {"scale": scale}, rate=rate)
    body, gearbox = world.get(car, Body), world.get(car, Gearbox)
    drive(world, car, 0, throttle=1)

    until(world, lambda: gearbox.gear == 3, most=20 * max(scale, scale**0.5))
    assert abs(body.position.y) < 0.05 * body.position.x

    drive(world, car, 0, throttle=-1)
    until(world, lambda: speed(body) < 10 * scale**0.5)
    drive(world, car, 2 * scale**0.5, throttle=0.3, steer=0.2)
    assert body.orientation.heading() > 0.3
    assert abs(sideslip(body)) < 6

    drive(world, car, 0, throttle=-1, steer=0)
    until(world, lambda: body.forward_speed() < -3 * scale**0.5, most=6 * scale**0.5)
    drive(world, car, 8 * scale**0.5, throttle=0, brake=1)
    assert speed(body) < 1e-3
    assert body.orientation.up().z > 0.999


@pytest.mark.parametrize("steer", [0.1, 0.3, 1])
@pytest.mark.parametrize("name", CARS)
def test_a_car_with_no_aids_runs_wide_rather_than_spin_or_roll(name, steer):
    world, car = start(CARS[name], speed=25)
    body = drive(world, car, 0, steer=steer, throttle=0.3)

    slips, ups = np.array(trace(world, 6, lambda: (sideslip(body), body.orientation.up().z))).T

    assert abs(slips).max() < 20
    assert ups.min() > 0.98


def test_the_sedan_is_bare_and_has_its_stated_size():
    world, car = start("sedan")

    assert world.get(car, Body).mass == 1500
    assert world.get(car, Chassis).size[:2] == (4.4, 1.8)
    extras = ("Turbo", "AntiLock", "TractionControl", "StabilityControl", "CorneringResistance")
    assert not any(world.has(car, getattr(components, name)) for name in extras)


def gentle_hills(surface):
    x = np.arange(-128, 129) * 2.0
    heights = 1.5 * np.outer(np.cos(x / 30), np.sin(x / 25))
    field = {"heights": heights, "cell_size": 2, "surface": surface}
    return {"children": {"hills": thing(Heightfield=field)}}


@pytest.mark.parametrize("on", ["flat", "hills", gentle_hills("asphalt"), gentle_hills("grass")])
def test_the_sedan_circles_at_half_throttle_on_the_flat_and_on_gentle_hills(on):
    world, car = start("sedan", on)
    body = drive(world, car, 0, throttle=0.5, steer=0.1 / math.radians(35))

    slips, ups = np.array(trace(world, 40, lambda: (sideslip(body), body.orientation.up().z))).T

    assert abs(slips[120:]).max() < 15
    assert ups.min() > 0.95
    assert speed(body) > 10


@pytest.mark.parametrize("throttle", [1, 0, -1])
@pytest.mark.parametrize("name", STOCK[1:])
def test_a_slalom_on_all_or_nothing_keys_neither_spins_nor_rolls_it(name, throttle):
    world, car = start(name, speed=25)
    body, drivetrain, rows = world.get(car, Body), world.get(car, Drivetrain), []

    def read():
        going = speed(body) > 5 and not drivetrain.reversing
        return abs(sideslip(body)) * going, body.orientation.up().z

    for steer in (1, -1, 1, 0):
        drive(world, car, 0, steer=steer, throttle=throttle)
        rows += trace(world, 1.5, read)

    slips, ups = np.array(rows).T
    assert slips.max() < (50 if name == "drift_coupe" else 15)
    assert slips[-1] < (20 if name == "drift_coupe" else 2)
    assert ups.min() > 0.98


@pytest.mark.parametrize("name", [each for each in STOCK if each != "race_car"])
def test_at_a_trot_it_climbs_a_ramp_of_fifteen_degrees_without_scraping(name):
    rise = math.radians(15)
    middle = (10 + 20 * math.cos(rise), 0, 20 * math.sin(rise) - 0.1 / math.cos(rise))
    ramp = thing(middle, [0, "-15 deg", 0], Collider={"box": [42, 10, 0.2]})
    world, car = start(variant(name, Governor={"speed": 3}), level(ramp=ramp))
    scrapes = []
    world.on(Collision, scrapes.append)
    body = drive(world, car, 0, throttle=0.8)

    until(world, lambda: body.position.z > 5, most=20)

    assert scrapes == []
    assert len(world.children(car, Seat)) >= 1


def test_each_stock_car_has_its_own_pace():
    order = ["supercar", "raider", "drift_coupe", "sedan", "hatchback", "truck"]
    times = [to_100(name) for name in order]

    assert times == sorted(times)
    assert times[0] > 100 / 3.6 / (1.5 * G)


def test_the_monster_truck_is_the_raider_on_bigger_wheels():
    assert "extends: raider" in files.stock("vehicles")["monster_truck"].read_text()
    world, car = start("monster_truck")

    assert [(w.radius, w.driven) for w in world.children(car, Wheel)] == [(0.84, True)] * 4


@pytest.mark.parametrize("kind", PARTS)
def test_every_stock_part_can_be_fitted_while_driving(kind):
    names, component = files.stock(files.part_folder(kind)), getattr(components, kind)
    assert len(names) >= 3
    for name in names:
        world, car = start("sedan", speed=15)
        drive(world, car, 0.2, throttle=0.5)
        owners = [each.entity for each in world.children(car, component)] or [car]

        for owner in owners:
            world.attach(owner, jounce.part(component, name))

        assert speed(drive(world, car, 0.1)) == approx(15, abs=0.7), name
        assert speed(drive(world, car, 2)) > 13, name


@pytest.mark.parametrize(("surface", "slope"), [("grass", 6.3), ("asphalt", 15), ("sand", 2)])
def test_the_truck_does_not_hunt_where_a_change_up_costs_much_of_its_speed(surface, slope):
    world, truck = start("truck", level(surface, slope))
    gearbox = world.get(truck, Gearbox)
    drive(world, truck, 0, throttle=1)
    gears = trace(world, 30, lambda: gearbox.gear)
    assert gears == sorted(gears)
    assert gears[-1] > 1
