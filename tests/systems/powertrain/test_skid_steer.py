import math
from statistics import fmean

import pytest
from pytest import approx
from tracked import hold_speed, rover, tank

import jounce
from jounce import ContentError
from jounce.components import (
    Battery,
    Body,
    Chassis,
    Controls,
    Demand,
    DirectDrive,
    Drivetrain,
    Engine,
    Gearbox,
    Mount,
    SkidSteer,
    Tire,
    Wheel,
)
from jounce.systems import (
    command_skid_steer,
    move_wheel,
    read_steering_power,
    rev_for_steering,
    size_skid_steer,
    turn_sides,
)
from jounce.testing import Rig
from rigs import drive, level, start


def bench(*parts, **steering):
    """Four wheels on the corners of a square of 2 m, which slip alike both ways."""
    corners = [
        [
            Wheel(radius=0.5, inertia=5, driven=True),
            Mount(position=(x, y, -0.5)),
            Tire(slip_stiffness=15, cornering_stiffness=15),
        ]
        for y in (1, -1)
        for x in (1, -1)
    ]
    rig = Rig(
        Chassis(mass=1000), SkidSteer(**steering), *parts, *corners, systems=[size_skid_steer]
    )
    return rig, [each[0] for each in corners]


def test_on_a_square_the_sides_must_run_twice_as_fast_as_if_nothing_slipped():
    rig, wheels = bench(DirectDrive(), turn_rate=1)
    rig.get(SkidSteer).wanted_rate = 1
    rig.hold(rig.get(Body))
    rig.run(turn_sides, move_wheel, steps=60)
    assert [each.spin * each.radius for each in wheels] == approx([-2, -2, 2, 2], rel=0.01)


def test_its_power_is_the_rate_at_which_the_wheels_gain_energy_and_no_more_than_its_rating():
    rig, wheels = bench(DirectDrive(), turn_rate=5, max_power=100)
    steering = rig.get(SkidSteer)
    steering.wanted_rate, work = 5, 0.0
    rig.hold(rig.get(Body))
    for _ in range(120):
        rig.run(turn_sides, move_wheel, read_steering_power)
        assert steering.power <= 100
        work += steering.power / 120
    assert sum(0.5 * each.inertia * each.spin**2 for each in wheels) == approx(work, rel=0.03)


@pytest.mark.parametrize(
    ("speed", "throttle", "min_radius", "rate"),
    [(0, 0, 0, 0.5), (20, 1, 0, 0.1), (-2, -1, 0, -0.5), (0, 0, 10, 0), (2, 1, 10, 0.1)],
)
def test_the_rate_that_half_steer_asks_for(speed, throttle, min_radius, rate):
    steering = SkidSteer(turn_rate=1, cornering=4, min_radius=min_radius, max_power=1e4)
    demand = Demand(steer=0.5, throttle=throttle, brake=float(speed == 0))
    drivetrain = Drivetrain(speed=speed, reversing=throttle < 0)
    command_skid_steer(steering, drivetrain, demand, Controls(), Body())
    assert steering.wanted_rate == approx(rate)
    assert demand.brake == (speed == 0 and min_radius > 0)


def test_the_engine_revs_to_steer_and_drives_no_further_than_the_pedal_asks():
    rig, _ = bench(Engine(idle_rpm=1000, max_rpm=6000), turn_rate=1)
    steering, engine, drivetrain = rig.get(SkidSteer), rig.get(Engine), rig.get(Drivetrain)
    steering.wanted_rate = 1
    rev_for_steering(steering, engine, rig.get(Gearbox), drivetrain, Demand())
    assert (engine.floor_rpm, drivetrain.most_torque) == (3000, 0)


def truck():
    return {
        "extends": "truck",
        "components": ["SkidSteer"],
        "children": {"front": {"remove": ["Steering"]}},
    }


@pytest.mark.parametrize(
    ("vehicle", "rate"),
    [
        ("tank", 120),
        ("tank", 30),
        (tank(scale=0.3), 240),
        (truck(), 120),
        (rover("Engine"), 120),
        (rover("DirectDrive"), 60),
    ],
    ids=["tank", "long steps", "model", "truck", "engine", "motor"],
)
@pytest.mark.parametrize("steer", [1, -0.5])
def test_it_turns_on_the_spot_and_then_stands(vehicle, rate, steer):
    world, entity = start(vehicle, rate=rate)
    body, asked = world.get(entity, Body), steer * world.get(entity, SkidSteer).turn_rate
    drive(world, entity, 4, steer=steer)
    assert body.angular_velocity.z == approx(asked, rel=0.35)
    drive(world, entity, 2, steer=0)
    assert math.hypot(*body.position[:2]) < 0.25 * body.stance.x
    assert body.velocity.length() + body.angular_velocity.length() < 0.02


def test_nothing_turns_it_but_the_ground():
    world = jounce.World(gravity=0)
    body = drive(world, world.spawn(rover("DirectDrive"), (0, 0, 0)), 2, steer=1)
    assert abs(body.angular_velocity.z) < 1e-6


@pytest.mark.parametrize(("speed", "steer"), [(3, 0.5), (10, 1)])
def test_the_tank_takes_more_power_to_turn_than_to_go_straight(speed, steer):
    powers = []
    for each in (0, steer):
        world, vehicle = start("tank", speed=speed)
        engine, body = world.get(vehicle, Engine), drive(world, vehicle, 0, steer=each)
        powers.append(fmean(hold_speed(world, vehicle, speed, 8, lambda e=engine: e.power)[-90:]))
        assert body.forward_speed() == approx(speed, rel=0.2)
    assert powers[1] > 1.4 * powers[0]


def test_a_pivot_turn_takes_from_the_engine_what_the_tracks_lose_to_the_ground():
    world, vehicle = start("tank")
    drive(world, vehicle, 4, steer=1)
    corners = zip(world.children(vehicle, Wheel), world.children(vehicle, Tire), strict=True)
    lost = sum(
        wheel.spin * wheel.radius * (tire.force + math.copysign(0.035 * wheel.load, wheel.spin))
        for wheel, tire in corners
    )
    assert world.get(vehicle, Engine).power == approx(lost, rel=0.03)


def test_it_draws_on_a_battery_and_stops_when_that_is_empty():
    world, vehicle = start(rover("ElectricMotor", {"Battery": {"energy": 600}}))
    battery, steering = world.get(vehicle, Battery), world.get(vehicle, SkidSteer)
    drive(world, vehicle, 1, steer=1)
    assert battery.power == approx(steering.power) and steering.power > 100
    assert abs(drive(world, vehicle, 5).angular_velocity.z) < 0.01 and battery.energy < 0.1


def test_with_no_steer_it_goes_straight_with_one_side_on_ice():
    patch = {"position": [0, 50, -0.499], "components": [{"Collider": {"box": [200, 100, 1]}}]}
    world, vehicle = start("tank", level("ice", patch=patch))
    drive(world, vehicle, 3, throttle=0.4)
    left, right = (each.spin for each in world.children(vehicle, Wheel)[::6])
    assert left == approx(right, rel=0.01) and world.get(vehicle, Body).position.x > 3


def test_it_needs_wheels_on_both_sides_and_a_source_of_power():
    one_sided = rover("Engine")
    one_sided["children"] = {
        n: each | {"mirror": False} for n, each in one_sided["children"].items()
    }
    for vehicle, words in (one_sided, "on both sides"), (rover(driven=False), "nothing powers"):
        with pytest.raises(ContentError, match=words):
            jounce.World().spawn(vehicle)
