import math

import pytest
from pytest import approx

import jounce
from jounce import ContentError
from jounce.components import (
    Battery,
    Body,
    Chassis,
    Controls,
    Demand,
    Drivetrain,
    ElectricMotor,
    Engine,
    Gearbox,
    Mount,
    Propeller,
)
from jounce.systems import (
    command_propeller,
    couple_propeller,
    gear_propeller,
    load_propeller,
    meter_propeller,
    power_propeller,
    read_propeller,
    share_power,
    size_propeller,
    start_propeller,
    swivel_propeller,
)
from jounce.testing import Rig, set_up
from rigs import drive, start, thing

RHO = 1.225
SEA = {"children": {"sea": thing(Water={})}}


def bench(advance=0.0, spin=250.0):
    """A propeller's thrust, and the torque that the air slows it with."""
    body, propeller = Body(velocity=(advance, 0, 0)), Propeller(diameter=2, spin=spin, inertia=1e4)
    rig = Rig(body, [propeller])
    rig.hold()
    rig.run(load_propeller, read_propeller)
    assert rig.force(body).x == approx(propeller.thrust)
    return propeller.thrust, (spin - propeller.spin) * 1e4 * 120


def test_it_takes_more_power_than_an_ideal_disc_and_not_much_more():
    for advance, least in (0, 0.55), (30, 0.6), (50, 0.75):
        thrust, torque = bench(advance)
        induced = math.sqrt(advance**2 / 4 + thrust / (2 * RHO * math.pi)) - advance / 2
        assert least < thrust * (advance + induced) / (torque * 250) < 1


def test_thrust_goes_with_the_square_of_the_spin_and_ends_at_the_pitch_speed():
    assert bench(spin=200)[0] == approx(4 * bench(spin=100)[0])
    assert bench(spin=-200)[0] == approx(-bench(spin=200)[0])
    assert abs(bench(250 / math.tau * 1.8)[0]) < 0.01 * bench()[0]


@pytest.mark.parametrize("spin", [-250, -20, 0, 20, 250])
@pytest.mark.parametrize("advance", [-80, -10, 10, 120])
def test_in_every_quadrant_the_air_takes_energy(spin, advance):
    thrust, torque = bench(advance, spin)
    assert torque * spin > thrust * advance


def test_a_motor_with_no_wheels_comes_before_the_engine_and_shares_its_power():
    motor, engine, pair = ElectricMotor(), Engine(), (Propeller(), Propeller())
    set_up(Chassis(), engine, drivetrain := Drivetrain(), [motor, [pair[0]], [pair[1]]])
    couple_propeller(pair[0], Mount(), Body(), engine, motor)
    share_power(drivetrain, pair)
    lone = Propeller()
    set_up(Chassis(), [ElectricMotor(max_power=motor.max_power / 2), lone])
    assert pair[0].diameter == approx(lone.diameter)


def test_defaults_follow_the_power_and_the_fluid():
    engine, air, water = Engine(max_power="160 hp"), Propeller(), Propeller(marine=True)
    set_up(Chassis(), engine, body := Body())
    for each in air, water:
        size_propeller(each, Mount(), body, engine)
    assert (air.diameter, water.diameter) == approx((1.9, 0.35), rel=0.02)
    assert air.idles and not water.idles


def test_a_placed_propeller_starts_at_no_thrust():
    start_propeller(propeller := Propeller(pitch=2), Body(velocity=(40, 0, 0)))
    assert propeller.spin == approx(20 * math.tau)


@pytest.mark.parametrize(
    ("gear", "hand", "sign"), [(1, "right", 1), (1, "left", -1), (-1, "right", -1)]
)
def test_the_shaft_turns_the_body_back(gear, hand, sign):
    propeller, body = Propeller(ratio=2, hand=hand, inertia=0.05), Body()
    rig = Rig(Chassis(), body, Engine(rpm=4000), Gearbox(gear=gear), [propeller])
    rig.hold()
    rig.run(load_propeller, gear_propeller, read_propeller, steps=60)
    assert propeller.spin == approx(gear * 2000 * math.tau / 60, rel=1e-3)
    assert rig.torque(body).x == approx(-sign * abs(propeller.torque), rel=1e-3)
    assert propeller.thrust * gear > 0


def test_a_motor_turns_it_by_its_own_input():
    motor, propeller = ElectricMotor(max_torque=10, ratio=2), Propeller(input="steer", inertia=50)
    rig = Rig(Chassis(), Controls(), Demand(steer=-0.5), [motor, propeller])
    rig.hold()
    rig.run(command_propeller, load_propeller, power_propeller, read_propeller, meter_propeller)
    assert (propeller.torque, motor.torque) == approx((-10, -5), rel=1e-3)


@pytest.mark.parametrize("rate", [30, 240])
def test_an_engine_drives_a_light_screw_ahead_and_astern_with_all_its_power(rate):
    source = thing(Chassis={"mass": 1e7, "inertia": [1e9] * 3}, Engine={"max_power": 5e4})
    source["children"] = {"screw": thing(Propeller={"marine": True, "inertia": 1e-5})}
    world = jounce.World(SEA, rate=rate, gravity=0)
    boat = world.spawn(source, (0, 0, -9))
    screw = world.children(boat, Propeller)[0]
    for throttle in 1, -1:
        drive(world, boat, 4, throttle=throttle)
        assert screw.thrust == approx(throttle * screw.static_thrust, rel=0.15)
        assert screw.torque * screw.spin == approx(world.get(boat, Engine).power, rel=0.01)
    drive(world, boat, 4, throttle=0)
    assert abs(screw.thrust) < 0.01 * screw.static_thrust and screw.immersion == 1


def test_in_a_vacuum_momentum_is_kept_and_the_battery_pays_for_the_spin():
    source = thing(Chassis={"mass": 50, "inertia": [20] * 3}, Battery={})
    rotor = thing(ElectricMotor={"efficiency": 0.8}, Propeller={"inertia": 0.5, "hand": "left"})
    world = jounce.World(thing(Air={"density": 0}), gravity=0)
    craft = world.spawn(source | {"children": {"rotor": rotor}}, (0, 0, 0))
    battery, spinning = world.get(craft, Battery), world.children(craft, Propeller)[0]
    rate = drive(world, craft, 1, throttle=1).angular_velocity.x
    assert 20 * rate == approx(0.5 * spinning.spin, rel=1e-3) and spinning.spin > 20
    kinetic = (20 * rate**2 + 0.5 * spinning.spin**2) / 2
    assert battery.capacity - battery.energy == approx(kinetic / 0.8, rel=0.01)


def test_a_car_keeps_its_drive_beside_a_pair_that_turn_opposite_ways():
    pair = thing((-2.3, 0.5, 0), Propeller={"marine": True}) | {"mirror": True}
    world, car = start({"extends": "sedan", "children": {"screw": pair}})
    assert drive(world, car, 4, throttle=1).forward_speed() > 13
    left, right = world.children(car, Propeller)
    assert left.hand != right.hand and left.spin == approx(right.spin, rel=0.01) and left.spin > 50


@pytest.mark.parametrize(
    ("base", "fields", "words"),
    [
        ("electric", {}, "geared to wheels"),
        ("sedan", {"input": "steer"}, "motor of its own"),
        ("sedan", {"direction": [0, 0, 0]}, "needs a length"),
    ],
)
def test_what_cannot_work_is_refused(base, fields, words):
    with pytest.raises(ContentError, match=words):
        jounce.World().spawn({"extends": base, "children": {"fan": thing(Propeller=fields)}})


def test_an_outboard_turns_against_the_helm():
    screw = Propeller(max_swivel=0.4)
    swivel_propeller(screw, Demand(steer=0.5))
    assert screw.swivel == -0.2
