"""Vehicles of several bodies, and the parts that any of those may carry."""

import math
from types import SimpleNamespace as Link

import pytest
from assemblies import axle, link, loader
from pytest import approx

from jounce import ContentError, Vec3
from jounce import systems as s
from jounce.components import (
    Body,
    Chassis,
    Collider,
    Controls,
    Demand,
    Drivetrain,
    Grenade,
    Health,
    Hinge,
    Joint,
    Mount,
    Pawn,
    Sensor,
    Thruster,
    Weld,
    Wheel,
)
from jounce.events import Blast, Fired
from jounce.testing import set_up
from rigs import drive, start, thing

G = 9.81
SECTION = {"Chassis": {"mass": 1500, "size": [0.4, 0.4, 0.4], "center_of_mass": [1.2, 0, 0]}}


def test_an_assembly_has_the_mass_and_the_stance_of_all_its_bodies():
    top, leg = Body(mass=10), Body(mass=4)
    parts = [leg, Mount(position=(0, 0, -2)), Collider(sphere=0.25), Weld()]
    set_up(top, Collider(), parts, systems=[s.find_assembly, s.assemble_bodies])
    assert (top.nested_mass, top.stance.z) == (4, 2.25)


def test_wheels_on_two_bodies_share_the_whole_weight_by_the_lever_rule():
    rear, front = Wheel(mass=10), Wheel(mass=10)
    fork = [Body(mass=50), Mount(position=(3, 0, 0)), Hinge(), [front]]
    set_up(Chassis(mass=90), [rear], fork, systems=[s.locate_wheels])
    assert (rear.rest_load, front.rest_load) == approx((100 * G, 50 * G))
    assert (rear.is_rear, front.is_rear) == (True, False)


def test_a_section_does_what_its_vehicle_is_asked_to():
    demand, controls = Demand(), Controls()
    wanted, given = Demand(steer=0.5, brake=1), Controls(lights=True, aux1=1)
    s.follow_vehicle(Joint(), demand, controls, wanted, given)
    assert (demand.steer, demand.brake, controls.lights, controls.aux1) == (0.5, 1, True, 1)


def test_a_joint_that_has_parted_cuts_off_the_drive():
    wheel, source = Wheel(), Body(entity=1)
    before = repr(wheel)
    tree = {2: Link(depth=1, after=3), 3: Link(depth=2, after=0)}
    joint, body = Joint(parted=True), Body(entity=2)
    s.align_shafts(joint, body, Drivetrain(entity=1), {3: wheel}, {1: source}, {}, {}, tree)
    assert repr(wheel) != before


@pytest.mark.parametrize("front", [None, SECTION], ids=["body", "chassis"])
def test_a_loader_stands_level_and_is_driven_steered_and_braked_from_its_root(front):
    world, truck = start(loader(front), sleep=True)
    wheels, bodies = world.parts(truck, Wheel), world.parts(truck, Body)
    drive(world, truck, 2)
    assert sum(each.rest_load for each in wheels) == approx(G * sum(b.mass for b in bodies))
    assert [each.load for each in wheels] == approx([each.rest_load for each in wheels], rel=0.02)
    assert [each.travel for each in wheels] == approx([0] * 4, abs=0.005)
    assert drive(world, truck, 2, throttle=0.5).forward_speed() > 2
    body = drive(world, truck, 1.5, throttle=0.1, steer=1)
    assert body.angular_velocity.z > 0.3
    assert drive(world, truck, 3, throttle=0, steer=0, brake=1).velocity.length() < 0.05


def test_a_trailer_on_a_ball_joint_loads_each_axle_as_statics_says():
    trailer = link((-2.4, 0, -0.2), (0, 0, "180 deg"), box=(4, 1, 0.2), mass=800, BallJoint={})
    trailer["children"]["axle"] = axle(3, -0.2, 0.33)
    car = {"extends": "sedan", "children": {"trailer": trailer}}
    world, car = start(car)
    drive(world, car, 4)
    wheels = world.parts(car, Wheel)
    assert [each.load for each in wheels] == approx([each.rest_load for each in wheels], rel=0.04)
    assert [each.is_rear for each in wheels] == [False, False, True, True, True, True]


def test_a_bodys_mass_must_hold_its_wheels():
    with pytest.raises(ContentError, match="includes its wheels"):
        start(loader({"Body": {"mass": 5}}, spare=thing((1, 0, 0), Wheel={"mass": 9})))


def turret(**parts):
    """A sedan with a turret that `aux1` turns."""
    drive = {"Hinge": {}, "Actuator": {"input": "aux1", "torque": 5000, "speed": math.pi / 2}}
    top = thing((0, 0, 0.8), Body={"mass": 80}, Collider={"box": [1, 1, 0.4]}, **drive)
    return {"extends": "sedan", "children": {"turret": top | {"children": parts}}}


def test_a_seat_and_a_launcher_turn_with_their_turret():
    gun = thing((0, 0, 0), Launcher={})
    world, car = start(turret(gunner=thing((-0.4, 0, 0.4), Seat={}), gun=gun))
    driver, gunner = (world.spawn("pawn", (0, y)) for y in (1.6, -1.6))
    world.board(driver, car, "driver")
    world.board(gunner, world.find("turret", car), "gunner")
    assert world.get(gunner, Pawn).vehicle == car
    drive(world, driver, 1, aux1=1)
    drive(world, driver, 0.2, aux1=0)
    assert world.get(gunner, Body).position[:2] == approx((0, -0.4), abs=0.03)
    shots = []
    world.on(Fired, shots.append)
    drive(world, gunner, 2 / 120, fire=True, view_heading=0.0, view_pitch=0.25)
    assert shots[0].vehicle == car
    assert shots[0].point.x > 2.2  # Clear of the bonnet, which is another body's.
    assert len(world.all(Grenade)) == 1
    world.leave(gunner)


def test_a_thruster_on_a_gimbal_pushes_the_whole_where_it_points():
    world, car = start(turret(jet=thing(Thruster={"input": "rise"})))
    jet, bodies = world.children(car, Thruster)[0], world.parts(car, Body)
    mass = sum(each.mass for each in bodies)
    assert jet.force == approx(mass * G / 2)
    drive(world, car, 1, aux1=1)
    drive(world, car, 0.2, aux1=0)
    world.place(car, (0, 0, 50))
    drive(world, car, 0.1, rise=1)
    momentum = sum((each.velocity * each.mass for each in bodies), Vec3(0, 0, 0))
    assert momentum[:2] == approx((0, jet.force * 0.1), abs=0.05 * jet.force * 0.1)


def test_a_sensor_looks_through_its_own_vehicle():
    world, car = start(turret(eye=thing(Sensor={"direction": [0, 0, -3]})))
    world.step(2)
    assert world.children(car, Sensor)[0].point.z == approx(0, abs=1e-6)


def test_a_copter_hovers_with_a_slung_load():
    load = thing((0, 0, -3), Body={"mass": 100}, Collider={}, Rope={"anchor": [0, 0, 3]})
    world, copter = start({"extends": "copter", "children": {"load": load}}, position=(0, 0, 20))
    assert drive(world, copter, 2).position.z == approx(20, abs=0.5)


def test_a_blast_at_any_of_its_bodies_damages_a_vehicle():
    source = loader()
    source["components"].append("Health")
    world, truck = start(source)
    world.emit(Blast(point=(3.5, 0, 1.1), radius=1, damage=10, impulse=0))
    world.step()
    assert world.get(truck, Health).damage == approx(10, rel=0.01)


def test_a_half_that_breaks_off_is_driven_no_more_until_a_respawn_mends_it():
    source = loader()
    source["components"].append({"Health": {"respawn_time": 0.1}})
    world, truck = start(source)
    front = world.find("front", truck)
    world.get(front, Hinge).break_force = 1
    drive(world, truck, 2, throttle=1)
    assert all(abs(each.spin) < 3 for each in world.parts(front, Wheel))
    world.get(front, Hinge).break_force = 0
    world.get(truck, Health).damage = 1e6
    assert drive(world, truck, 2).forward_speed() > 2


def test_a_stock_trailer_on_a_joint_is_towed_and_a_hitch_works_on_a_nested_body():
    trailer = {"extends": "trailer", **thing((-6, 0, 0), Weld={})}
    world, car = start({"extends": "sedan", "children": {"trailer": trailer}})
    assert drive(world, car, 2, throttle=1).forward_speed() > 2

    bar = link((-2.2, 0, -0.3), children={"ball": thing((-0.3, 0, 0), Hitch={"reach": 9})}, Weld={})
    world, car = start({"extends": "sedan", "children": {"bar": bar}})
    towed = world.spawn("trailer", (-6.5, 0))
    world.couple(car, towed)
    drive(world, car, 3, throttle=1)
    assert world.get(towed, Body).forward_speed() > 2
    drive(world, car, 0.1, throttle=0, brake=1)
    assert world.get(towed, Demand).brake == 1
