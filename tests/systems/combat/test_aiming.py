import math

import pytest
from pytest import approx
from tracked import tank

import jounce
from jounce import ContentError, Vec3
from jounce.components import (
    Actuator,
    Aiming,
    Body,
    Chassis,
    Controls,
    Grenade,
    Hinge,
    Launcher,
    Mount,
    Pawn,
    Seat,
    Slider,
)
from jounce.systems import aim_hinge, check_aiming, lend_trigger, route_controls
from jounce.testing import Rig
from rigs import drive, start


@pytest.mark.parametrize(
    ("hinge", "heading", "pitch", "target"),
    [
        ({}, 2, 0.5, 2),
        ({"axis": (0, 0, -1)}, 2, 0, -2),
        ({"axis": (0, -1, 0)}, 0, -0.3, 0.3),
        ({"limits": (-1, 1)}, 2, 0, 1),
        ({"limits": (-0.5, 5)}, -2, 0, math.tau - 2),
    ],
)
def test_a_hinge_is_sent_to_the_angle_nearest_the_view(hinge, heading, pitch, target):
    turret = [
        Body(mass=50),
        Hinge(**hinge),
        Actuator(torque=100),
        Aiming(),
        Mount(position=(0, 0, 1)),
    ]
    rig = Rig(Chassis(), turret)
    rig.get(Controls).view_heading, rig.get(Controls).view_pitch = heading, pitch
    rig.run(aim_hinge)
    assert rig.get(Actuator).target == approx(target)


@pytest.mark.parametrize(
    ("hinge", "lever", "chassis", "words"),
    [
        (Hinge(), "aux1", Chassis(), "remove its `input`"),
        (Hinge(axis=(1, 0, 0)), "none", Chassis(), "must lie across"),
        (Hinge(), "none", None, "needs a vehicle"),
    ],
)
def test_what_could_not_aim_is_refused(hinge, lever, chassis, words):
    with pytest.raises(ContentError, match=words):
        check_aiming(Aiming(), hinge, Actuator(torque=1, input=lever), chassis)


def sight(heading, pitch):
    return Vec3(math.cos(heading), math.sin(heading), -math.tan(pitch)).unit()


@pytest.mark.parametrize(("heading", "pitch"), [(1, -0.2), (3, 0.05), (-2.5, -0.45)])
def test_the_gun_follows_the_gunners_view_while_the_driver_turns_the_hull(heading, pitch):
    world, vehicle = start("tank")
    gunner = world.spawn("pawn", (0, 3))
    world.board(gunner, vehicle, "gunner")
    drive(world, gunner, 0, view_heading=heading, view_pitch=pitch)
    elevation, highest = world.children(vehicle, Hinge)[1], 0.0
    for _ in range(20):
        drive(world, vehicle, 0.3, steer=0.3, throttle=0.2)
        highest = max(highest, elevation.angle)
    assert world.children(vehicle, Launcher)[0].aim == approx(sight(heading, pitch), abs=0.025)
    assert highest < max(-pitch, 0) + 0.05


def test_with_nobody_aboard_the_turret_stays_and_a_tank_that_has_aimed_sleeps():
    world, vehicle = start("tank", sleep=True)
    assert drive(world, vehicle, 6, view_heading=1).asleep
    world.get(vehicle, Chassis).piloted = False
    drive(world, vehicle, 1, view_heading=-1)
    assert world.children(vehicle, Hinge)[0].angle == approx(1, abs=0.005)


@pytest.mark.parametrize(("scale", "rate"), [(1, 120), (1, 60), (0.25, 120)])
def test_recoil_keeps_momentum(scale, rate):
    world = jounce.World(gravity=0, rate=rate)
    vehicle = world.spawn(tank(scale=scale), (0, 0, 0))
    drive(world, vehicle, 5, view_heading=1, view_pitch=-0.2)
    gun, own = world.children(vehicle, Launcher)[0], world.all(Body)[:]
    drive(world, vehicle, world.dt, fire=True)
    shell, shot = world.get(world.all(Grenade)[0].entity, Body), 20 * scale**3 * gun.speed
    assert (shell.velocity * shell.mass).length() == approx(shot, rel=0.001)

    drive(world, vehicle, 0.08 * scale**0.5, fire=False)
    assert world.children(vehicle, Slider)[0].travel > 0.15 * scale
    drive(world, vehicle, 1)

    momentum = sum((each.velocity * each.mass for each in own), Vec3(0, 0, 0))
    assert momentum == approx(sight(1, -0.2) * -shot, abs=0.01 * shot)


def test_a_launcher_that_follows_the_view_has_no_recoil_unless_it_is_given():
    speeds = []
    for fields in ({}, {"recoil": True}):
        world, launcher = jounce.World(gravity=0), {"components": [{"Launcher": fields}]}
        car = world.spawn({"extends": "raider", "children": {"launcher": launcher}}, (0, 0, 0))
        body = drive(world, car, world.dt, fire=True)
        speeds.append(body.velocity.x * body.mass)
    assert speeds == approx([0, -35], abs=0.01)


@pytest.mark.parametrize(("gunner", "fires"), [(0, True), (6, False)])
def test_a_driver_has_a_turrets_trigger_while_no_gunner_is_aboard(gunner, fires):
    controls, chassis = Controls(), Chassis(gunner_seat=3)
    seats = {2: Seat(entity=2, occupant=5), 3: Seat(entity=3, occupant=gunner)}
    keys = {5: Controls(fire=True), 6: Controls()}
    route_controls(seats[2], controls, chassis, {5: Pawn(seat=2)}, keys)
    lend_trigger(Aiming(), controls, chassis, seats, keys)
    assert controls.fire == fires
