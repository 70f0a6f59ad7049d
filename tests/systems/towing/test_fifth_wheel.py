import math

import numpy as np
import pytest
from pytest import approx

import jounce
from cars import G, until
from jounce import Vec3
from jounce.components import Body, FifthWheel, Hitch, Kingpin, Mount, Plane, Wheel
from jounce.events import Collision
from jounce.systems import fit_hitch, fit_legs, move_body, stand_on_legs
from jounce.testing import Rig
from rigs import drive, level, thing, trace


def coupled(on="flat", speed=0, scale=1, rate=120):
    world, velocity = jounce.World(on, rate=rate), (speed, 0, 0)
    semi = world.spawn({"extends": "semi", "scale": scale}, velocity=velocity)
    trailer = world.spawn(
        {"extends": "semi_trailer", "scale": scale}, (-6.95 * scale, 0), 0, velocity
    )
    world.couple(semi, trailer)
    return world, semi, trailer


def middle(world, parts):
    mounts = [world.get(each.entity, Mount) for each in parts]
    return np.mean([world.get(each.body, Body).point(each.offset)[:2] for each in mounts], axis=0)


def articulation(world, *vehicles):
    ahead, behind = (world.get(each, Body).orientation.heading() for each in vehicles)
    return abs(math.degrees(math.remainder(ahead - behind, math.tau)))


def test_a_loose_kingpin_gets_legs_that_keep_it_level_ahead_of_its_centre_of_mass():
    hitch, kingpin, mount = Hitch(), Kingpin(), Mount(offset=(5, 0, -1))
    body = Body(center_of_mass=(1, 0, 0), stance=(6, 1, 2.2))
    fit_hitch(hitch, mount, body, None, kingpin)
    fit_legs(kingpin, hitch, mount, body)
    assert hitch.stand == approx(1.2)
    assert 0 < kingpin.leg_setback < 4 and 1 < kingpin.leg_track < 2


def test_a_loose_fifth_wheel_lets_a_trailer_yaw_but_not_roll():
    fit_hitch(hitch := Hitch(), Mount(), Body(), FifthWheel())
    assert np.degrees([hitch.max_roll, hitch.max_pitch, hitch.max_yaw]) == approx([1, 15, 180])


@pytest.mark.parametrize(("partner", "falls"), [(0, False), (9, True)])
def test_loose_legs_hold_up_only_what_is_uncoupled(partner, falls):
    body = Body(mass=100, position=(0, 0, 1), velocity=(0, 0, -1))
    rig = Rig(body, Hitch(stand=1, partner=partner), Kingpin(leg_setback=0, leg_track=1))
    rig.add(Plane())
    rig.run(stand_on_legs, move_body)
    assert (body.velocity.z < -0.5) == falls


def test_coupled_the_kingpin_and_the_axles_share_the_weight_by_the_lever_rule():
    world, semi, trailer = coupled(speed=5)
    body, (pin,), wheels = (
        world.get(trailer, Body),
        *(world.parts(trailer, k) for k in (Hitch, Wheel)),
    )
    on_pin = body.mass * G * (body.center_of_mass.x + 2.3) / 7.7
    drive(world, semi, 3)
    assert pin.force.z == approx(on_pin, rel=0.05)
    assert [each.rest_load for each in wheels] == approx([(body.mass * G - on_pin) / 4] * 4)
    assert all(each.is_rear for each in wheels)


@pytest.mark.parametrize(
    ("steer", "scale", "rate"), [(0.2, 1, 120), (-0.5, 1, 60), (0.4, 0.3, 120)]
)
def test_in_a_slow_circle_the_trailer_runs_inside_as_geometry_says(steer, scale, rate):
    walk = 1.5 * scale**0.5
    world, semi, trailer = coupled(speed=walk, scale=scale, rate=rate)
    body, paths = world.get(semi, Body), []
    groups = world.parts(semi, Wheel)[:2], world.parts(trailer, Wheel)
    for _ in range(round(700 * scale**0.5)):
        pedal = max(0.15 + 0.4 * (walk - body.forward_speed()), 1e-3)
        drive(world, semi, 0.1, steer=steer, throttle=pedal)
        paths.append([middle(world, each) for each in groups])

    def radius(points):
        *center, rest = np.linalg.lstsq(np.c_[2 * points, points[:, 0] ** 0], (points**2).sum(1))[0]
        return math.sqrt(rest + np.dot(center, center))

    front, rear = map(radius, np.swapaxes(paths[-len(paths) // 5 :], 0, 1))
    # Each axle is square to its radius: R² falls by each wheelbase², less the coupling's offset².
    expected = math.sqrt(front**2 - (3.7**2 - 0.55**2 + 7.7**2) * scale**2)
    assert front - rear == approx(front - expected, rel=0.02)


@pytest.mark.parametrize("locked", [False, True])
def test_on_ice_it_jackknifes_only_with_its_drive_axle_locked(locked):
    world, semi, trailer = coupled(level("ice"), 15)
    drive(world, semi, 1, steer=0.05)
    drive(world, semi, 0, handbrake=locked)
    most = max(trace(world, 8, lambda: articulation(world, semi, trailer)))
    assert most > 80 if locked else most < 4


def test_on_a_dry_road_it_swerves_and_stops_in_line_without_touching_its_trailer():
    (world, semi, trailer), hits = coupled(speed=25), []
    world.on(Collision, hits.append)
    for steer in (1, -1, 0):
        drive(world, semi, 0, steer=steer, throttle=1)
        assert min(trace(world, 2, lambda: world.get(trailer, Body).orientation.up().z)) > 0.99
    assert drive(world, semi, 7, throttle=0, brake=1).velocity.length() < 0.01
    assert articulation(world, semi, trailer) < 5 and not hits


def test_it_backs_under_its_trailer_couples_hauls_it_and_leaves_it_on_its_legs():
    world, hits = jounce.World("flat"), []
    semi, trailer = world.spawn("semi"), world.spawn("semi_trailer", (-12, 0))
    body, height = world.get(trailer, Body), world.get(trailer, Body).position.z
    world.on(Collision, hits.append)
    drive(world, semi, 0, throttle=-0.2)
    until(world, lambda: world.get(semi, Body).origin().x < -4.4)
    drive(world, semi, 2, throttle=0, brake=1)
    assert body.position.z == approx(height, abs=0.01)

    world.couple(semi, trailer)
    drive(world, semi, 6, throttle=1, brake=0)
    drive(world, semi, 4, throttle=0, brake=1)
    world.uncouple(trailer)
    left = body.position.x
    drive(world, semi, 5, throttle=0.6, brake=0)

    assert left > 10 and world.get(semi, Body).position.x > left + 20 and not hits
    assert (body.position.x, body.position.z) == approx((left, height), abs=0.03) and body.asleep


@pytest.mark.parametrize("heading", [0, 1.57, 3])
def test_uncoupled_it_stands_still_on_a_slope(heading):
    world = jounce.World(level(slope=7), sleep=False)
    body = world.get(world.spawn("semi_trailer", heading=heading), Body)
    world.step(360)
    before = body.point(Vec3(5, 0, 0))
    world.step(600)
    assert (body.point(Vec3(5, 0, 0)) - before).length() < 0.005


def test_on_its_legs_it_rides_a_body_and_a_snapshot_goes_on_with_the_same_bits():
    deck = thing((0, 0, 0.25), Body={"mass": 5e4}, Collider={"box": [20, 5, 0.5]})
    world, ends = jounce.World(level(deck=deck)), []
    trailer = world.spawn("semi_trailer")
    world.step(20)
    saved = world.snapshot()
    for _ in range(2):
        world.restore(saved)
        world.step(120)
        ends.append(world.get(trailer, Body).origin())
    assert ends[0] == ends[1] and ends[0].z == approx(3.1, abs=0.03)


@pytest.mark.parametrize(
    ("tractor", "towed", "behind"), [("semi", "semi_trailer", 6.95), ("truck", "trailer", 6)]
)
def test_the_hitches_say_which_vehicle_tows(tractor, towed, behind):
    world = jounce.World("flat")
    truck, trailer = world.spawn(tractor), world.spawn(towed, (-behind, 0))
    world.parts(truck, Hitch)[0].reach = 5
    world.couple(trailer, truck)
    assert [world.parts(each, Hitch)[0].towed for each in (truck, trailer)] == [False, True]
