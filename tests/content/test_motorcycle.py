"""The stock motorcycle, as its rider would notice it."""

import math
import random

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce.components import Autopilot, Body, Chassis, Hinge, Rider, Wheel
from rigs import drive, level, start, thing, trace, track, variant

NO_CAMBER_THRUST = thing(Tire={"camber_stiffness": 0, "grip": 1})
PLAIN_TIRES = {"rear": NO_CAMBER_THRUST, "fork": {"children": {"front": NO_CAMBER_THRUST}}}
MOTOR = {"max_power": 3000, "max_torque": 120, "ratio": 1, "max_rpm": 600}
RIDDEN_BICYCLE = variant("bicycle", rear={"Wheel": {"driven": True}}, Rider={}, ElectricMotor=MOTOR)


def hold(world, bike, speed, seconds, **controls):
    """Ride at a speed for a time. Returns the body."""
    body = world.get(bike, Body)
    for _ in range(round(seconds * 10)):
        throttle = min(max(0.1 + 0.3 * (speed - body.forward_speed()), 1e-3), 1)
        drive(world, bike, 0.1, throttle=throttle, **controls)
    return body


def wheels(world, bike):
    return [world.get(world.find(name, bike), Wheel) for name in ("front", "rear")]


@pytest.mark.parametrize(("speed", "steer"), [(10, 0.5), (20, -1), (40, 0.8)])
def test_in_a_bend_it_leans_by_the_ideal_angle_and_what_the_tires_width_adds(speed, steer):
    world, bike = start("motorcycle", speed=speed)
    body, rider = hold(world, bike, speed, 8, steer=steer), world.get(bike, Rider)
    ideal = math.atan(body.velocity.length() * body.angular_velocity.z / 9.81)
    crown, height = (0.06 + 0.09) / 2, 0.63
    added = math.asin(crown * math.sin(ideal) / (height - crown))
    assert rider.lean == approx(steer * rider.max_lean, rel=0.04)
    assert 0.9 < (rider.lean - ideal) / added < 1.3  # The wheels' gyroscopic torque adds a little.


@pytest.mark.parametrize("paving", ["boxes", "triangles"])
def test_leaning_it_feels_no_seams(tmp_path, paving):
    corners = [(x, y) for x in range(-5, 50, 5) for y in range(-5, 50, 5)]
    lines = [f"v {x} 0 {-y}" for x, y in corners]
    lines += [f"f {n} {n + 11} {n + 12} {n + 1}" for n in range(1, 110) if n % 11]
    (path := tmp_path / "floor.obj").write_text("\n".join(lines))
    tiles = {f"{x}_{y}": thing((x, y, -1), Collider={"box": [5, 5, 2]}) for x, y in corners}
    floor = (
        {"children": tiles}
        if paving == "boxes"
        else {"children": {"floor": thing(Collider={"mesh": str(path)})}}
    )
    ends = [drive(*start("motorcycle", on, 12), 3, steer=1).position for on in ("flat", floor)]
    assert (ends[0] - ends[1]).length() < 0.05


def test_it_steers_right_to_lean_left():
    world, bike = start("motorcycle", speed=15)
    (hinge,) = world.children(bike, Hinge)
    assert drive(world, bike, 0.1, steer=0.6).angular_velocity.z < 0 and hinge.angle < 0
    assert drive(world, bike, 1.5).angular_velocity.z > 0 and hinge.angle > 0


@pytest.mark.parametrize(
    ("source", "speed", "options"),
    [
        ("motorcycle", 4, {}),
        ("motorcycle", 60, {}),
        ("motorcycle", 25, {"rate": 50}),
        ("motorcycle", 25, {"rate": 500}),
        ("motorcycle", 8, {"gravity": 1.62}),
        ({"extends": "motorcycle", "scale": 0.15}, 5, {}),
        ({"extends": "motorcycle", "scale": 3}, 30, {}),
        ({"extends": "motorcycle", "children": PLAIN_TIRES}, 30, {}),
        (variant("motorcycle", Chassis={"mass": 400, "inertia": [60, 90, 50]}), 15, {}),
        (RIDDEN_BICYCLE, 7, {}),
    ],
)
def test_any_bike_goes_from_full_lean_to_full_lean_and_upright_again(source, speed, options):
    world = jounce.World("flat", **options)
    bike = world.spawn(source, velocity=(speed, 0, 0))
    rider, seconds = world.get(bike, Rider), 10 if "gravity" in options else 5
    for steer in (1, -1, 0):
        hold(world, bike, speed, seconds, steer=steer)
        assert rider.lean == approx(rider.wanted_lean, abs=0.04)
        assert rider.lean * steer >= 0.15 * abs(steer) and (steer or abs(rider.lean) < 0.02)


@pytest.mark.parametrize("surface", ["asphalt", "grass"])
def test_no_keys_bring_it_down(surface):
    world, bike = start("motorcycle", level(surface))
    dice = random.Random(0)
    for _ in range(100):
        keys = {"throttle": dice.choice((-1, 0, 1, 1)), "steer": dice.choice((-1, 0, 1))}
        drive(world, bike, dice.uniform(0.2, 1.5), **keys)
        assert not world.get(bike, Rider).fallen


def test_it_stops_from_a_bend_on_a_foot_and_sleeps_and_falls_without_one():
    world, bike = start("motorcycle", speed=15, sleep=True)
    drive(world, bike, 2, steer=1)
    body, rider = drive(world, bike, 15, brake=1), world.get(bike, Rider)
    assert body.asleep and rider.foot and abs(rider.lean) < 0.05
    body.apply_impulse((80, 80, 0), body.position)
    assert drive(world, bike, 4, steer=0).orientation.up().z > 0.99
    rider.foot_speed = 0
    body.apply_impulse(body.orientation.left() * 20, body.position)
    drive(world, bike, 4)
    assert rider.fallen


def test_a_foot_needs_ground_to_stand_on():
    beam = thing((0, 0, 2), Collider={"box": [10, 0.3, 0.2]})
    world, bike = start("motorcycle", level(beam=beam), position=(0, 0, 2.96))
    body = drive(world, bike, 0.3)
    body.apply_impulse((0, 10, 0), body.position)
    assert drive(world, bike, 4).position.z < 1


def test_in_the_air_its_rider_cannot_turn_it():
    world = jounce.World()
    bike = world.spawn(variant("motorcycle", Chassis={"drag_area": 0}), (0, 0, 0))
    body = drive(world, bike, 3, steer=1)
    assert body.angular_velocity.length() < 0.01 and abs(world.get(bike, Rider).lean) < 0.05


def test_it_holds_a_wheelie_unless_its_rider_lets_it_loop():
    world, bike = start("motorcycle")
    body, (front, _) = drive(world, bike, 1.5, throttle=1), wheels(world, bike)
    assert max(trace(world, 1.5, lambda: front.load)) == 0
    assert 12 < math.degrees(math.asin(body.orientation.forward().z)) < 22
    assert drive(world, bike, 3, steer=0.5).angular_velocity.z > 0.05 and front.load > 0
    world, bike = start(variant("motorcycle", Rider={"max_wheelie": "90 deg"}))
    drive(world, bike, 0, throttle=1)
    assert any(trace(world, 4, lambda: world.get(bike, Rider).fallen))


def test_it_stops_at_nearly_1_g_without_going_over_the_bars():
    world, bike = start("motorcycle", speed=30)
    body = drive(world, bike, 0, brake=1)
    assert min(trace(world, 5, lambda: body.orientation.forward().z)) > -0.2
    assert body.position.x < 30**2 / (2 * 0.9 * 9.81)


@pytest.mark.parametrize("throttle", [0, 1])
def test_it_jumps_and_lands_and_rides_on(throttle):
    world, bike = start("motorcycle", speed=22)
    world.spawn("kicker", (20, 0.5, 0), 0.05)
    body, both = drive(world, bike, 0, throttle=throttle), wheels(world, bike)
    flying = trace(world, 5, lambda: not any(each.load for each in both))
    assert sum(flying) * world.dt > 1 and not flying[-1]
    assert body.orientation.up().z > 0.98 and body.forward_speed() > 12


@pytest.mark.parametrize("hazard", ["wall", "ice"])
def test_it_can_be_crashed_and_lies_there_until_it_is_picked_up(hazard):
    wall = thing((15, 0, 1), (0, 0, 0.3), Collider={"box": [1, 20, 2]})
    world, bike = start("motorcycle", level("ice") if hazard == "ice" else level(wall=wall), 15)
    rider = world.get(bike, Rider)
    drive(world, bike, 4, steer=float(hazard == "ice"))
    assert drive(world, bike, 30, steer=0, throttle=1).velocity.length() < 0.1 and rider.fallen
    drive(world, bike, 0.1, throttle=0, flip=True)
    assert drive(world, bike, 5, flip=False).orientation.up().z > 0.95


def test_it_reverses_at_a_walk():
    world, bike = start("motorcycle")
    body = drive(world, bike, 8, throttle=-1, steer=1)
    assert -2 < body.forward_speed() < -0.5 and body.orientation.up().z > 0.98


def test_with_no_hands_it_balances_by_itself_at_speed():
    world, bike = start("motorcycle", speed=25)
    world.get(bike, Chassis).piloted = False
    body = drive(world, bike, 0.5, steer=1)
    body.apply_impulse((0, 100, 0), body.position)
    assert min(trace(world, 5, lambda: body.orientation.up().z)) > 0.97


@pytest.mark.parametrize("scale", [1, 0.25])
def test_the_autopilot_laps_without_leaving_the_road(scale):
    source = variant("motorcycle", Autopilot={}) | {"scale": scale}
    world, bike = start(source, track(scale))
    pilot, (front, _) = world.get(bike, Autopilot), wheels(world, bike)
    assert min(trace(world, 45 * math.sqrt(scale), lambda: front.surface_grip)) == 1
    assert pilot.progress > 380 * scale


def test_a_snapshot_in_a_bend_goes_on_with_the_same_bits():
    world, bike = start("motorcycle", speed=20)
    drive(world, bike, 0.7, steer=1, throttle=0.5)
    saved, ends = world.snapshot(), []
    for _ in range(2):
        ends.append(np.array(drive(world, bike, 2, steer=-1).position))
        world.restore(saved)
    assert (ends[0] == ends[1]).all()


def test_a_rider_with_no_fork_is_refused():
    with pytest.raises(jounce.ContentError, match="steers a fork"):
        start(variant("sedan", Rider={}))


@pytest.mark.parametrize("part", ["fork", "front", "rear"])
def test_it_may_lose_a_part_under_way(part):
    world, bike = start("motorcycle", speed=15)
    world.step(10)
    world.despawn(world.find(part, bike))
    assert math.isfinite(drive(world, bike, 2, steer=1, throttle=1).position.length())
