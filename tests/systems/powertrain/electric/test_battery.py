import numpy as np
import pytest
from pytest import approx

import jounce
from cars import AIR_DENSITY, cart, speed, until
from jounce import ContentError
from jounce.components import Battery, Body, Chassis, Demand, ElectricMotor, Health, Tire, Wheel
from jounce.systems import (
    command_motor,
    drain_battery,
    ration_power,
    read_motor,
    size_battery,
    turn_motor,
)
from jounce.testing import Rig
from rigs import drive, level, start, trace, variant

KWH = 3.6e6
CYCLE = [(0.5, 4), (0.1, 2), (0, 3), (0.6, 2), (0, 5)]  # Throttle, and seconds.
MOTOR = {"max_power": "80 kW", "efficiency": 0.8, "regeneration": 0.4}
DRIVEN = {"Wheel": {"driven": True}}
DRIVES = {
    "central": {"rear": DRIVEN, "ElectricMotor": MOTOR},
    "wheels": {"wheels": {"ElectricMotor": MOTOR | {"max_power": "20 kW"}}},
    "direct": {"rear": DRIVEN, "DirectDrive": {"regeneration": 0.3}},
}


def test_it_starts_full_and_never_holds_more():
    batteries = Battery(capacity="2 kWh"), Battery(capacity=5, energy=9), Battery(energy=7)
    for battery in batteries:
        size_battery(battery, Body(mass=1800), Chassis())

    assert [each.energy for each in batteries] == [2 * KWH, 5, 7]
    assert batteries[2].capacity == 60 * KWH


@pytest.mark.parametrize(("throttle", "power"), [(1, 9000), (0, -9000)])
def test_its_motors_share_its_power_either_way(throttle, power):
    battery = Battery(capacity=1e6, energy=5e5, max_power=9000)
    motors = [ElectricMotor(max_power=each, ratio=8, efficiency=0.8) for each in (1e5, 2e5)]
    rig = Rig(battery, Demand(drive=throttle), *([Wheel(spin=50), each] for each in motors))
    rig.hold()

    rig.run(command_motor, ration_power, turn_motor, read_motor, drain_battery, steps=120)

    assert battery.energy == approx(5e5 - power)
    at_wheels = power * 0.8 if throttle else power / 0.8
    assert [each.power for each in motors] == approx([at_wheels / 3, at_wheels * 2 / 3])


@pytest.mark.parametrize("rate", [60, 120])
@pytest.mark.parametrize("name", DRIVES)
def test_energy_balances_over_a_drive_cycle(name, rate):
    """What the battery loses is motion, drag, slip and the motors' heat."""
    parts = {"Battery": {"energy": "20 kWh"}, "Drivetrain": {"stop_speed": 0}}
    world, car = start(cart(Chassis={"drag_area": 0.7}, **parts, **DRIVES[name]), rate=rate)
    body, battery = world.get(car, Body), world.get(car, Battery)
    corners = [*zip(world.children(car, Wheel), world.children(car, Tire), strict=True)]
    efficiency = 1 if name == "direct" else 0.8

    def read():
        motion = body.mass * speed(body) ** 2 + sum(w.inertia * w.spin**2 for w, _ in corners)
        slip = sum(t.force * (w.spin * w.radius - body.velocity.x) for w, t in corners)
        return motion / 2, 0.5 * AIR_DENSITY * 0.7 * speed(body) ** 3 + slip, battery.energy

    rows = [read()]
    for throttle, seconds in CYCLE:
        drive(world, car, 0, throttle=throttle)
        rows += trace(world, seconds, read)

    motion, losses, energy = np.array(rows).T
    work = np.diff(motion) + losses[1:] / rate
    given, taken = work[work > 0].sum(), -work[work < 0].sum()
    changes = np.diff(energy)
    assert -changes[changes < 0].sum() == approx(given / efficiency, rel=0.005)
    assert changes[changes > 0].sum() == approx(taken * efficiency, rel=0.005)


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize("name", DRIVES)
def test_no_step_draws_more_than_its_power_even_in_wheelspin(name, rate):
    world, car = start(cart(Battery={"max_power": "8 kW"}, **DRIVES[name]), level("ice"), rate=rate)
    battery = world.get(car, Battery)
    drive(world, car, 0, throttle=1)

    powers = trace(world, 2, lambda: battery.power)

    assert 7800 < max(powers) < 8010


@pytest.mark.parametrize("name", DRIVES)
def test_an_empty_battery_gives_nothing_more(name):
    world, car = start(cart(Battery={"capacity": "20 kJ"}, **DRIVES[name]))
    body = drive(world, car, 4, throttle=0.5)

    assert world.get(car, Battery).energy == 0
    work = 20e3 * (1 if name == "direct" else 0.8)
    assert 0.9 * work < 0.5 * body.mass * speed(body) ** 2 < work


def test_with_an_empty_battery_the_car_stops_and_stays():
    world, car = start(variant("electric", Battery={"energy": "3 kJ"}))
    assert speed(drive(world, car, 1, throttle=1)) > 1
    assert speed(drive(world, car, 25)) < 1e-3


def test_a_full_battery_takes_nothing_and_the_brakes_still_stop_the_car():
    def slowing(**changes):
        world, car = start(variant("electric", **changes), speed=25)
        return world, car, 25 - speed(drive(world, car, 2))

    world, car, full = slowing()
    assert world.get(car, Battery).energy == 60 * KWH
    assert full == approx(slowing(ElectricMotor={"regeneration": 0})[2])
    assert slowing(Battery={"energy": "30 kWh"})[2] > full + 2
    body = drive(world, car, 0, brake=1)
    assert until(world, lambda: speed(body) < 0.1) < 3


def test_a_respawn_restores_the_charge_that_it_started_with():
    for given, expected in (({}, 60 * KWH), ({"energy": "9 kWh"}, 9 * KWH)):
        world, car = start(variant("electric", Battery=given, Health={"respawn_time": 0.1}))
        drive(world, car, 1, throttle=1)
        world.get(car, Health).damage = 1e6
        drive(world, car, 0.5, throttle=0)

        assert world.get(car, Battery).energy == expected


def test_it_scales_with_its_vehicle():
    world, car = start(variant("electric", Battery={"energy": "30 kWh"}) | {"scale": 0.1})
    battery = world.get(car, Battery)

    assert (battery.capacity, battery.energy) == approx((60 * KWH * 1e-4, 30 * KWH * 1e-4))
    assert speed(drive(world, car, 3, throttle=1)) > 4


def test_tuning_reloading_and_snapshots_keep_the_charge():
    world, car = start("electric")
    drive(world, car, 2, throttle=1)
    battery, other = world.get(car, Battery), jounce.World(sleep=False)
    left = battery.energy
    world.get(car, ElectricMotor).ratio = 7
    world.reload(car, variant("electric", Battery={"capacity": "80 kWh"}))
    other.restore(world.snapshot())

    assert battery.energy == left < 60 * KWH
    assert drive(world, car, 1).position == drive(other, car, 1).position
    assert other.get(car, Battery).energy == battery.energy


@pytest.mark.parametrize("given", [{"energy": -1}, {"energy": "61 kWh"}, {"capacity": "60 kW"}])
def test_what_no_battery_could_hold_is_refused(given):
    with pytest.raises(ContentError):
        start(variant("electric", Battery=given))
