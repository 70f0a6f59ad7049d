import math

import pytest
from pytest import approx

import jounce
from jounce import systems
from jounce.components import (
    Autopilot,
    Body,
    Brake,
    Chassis,
    Controls,
    Demand,
    Drivetrain,
    Hinge,
    Mount,
    Plane,
    Rider,
    Saddle,
    Tire,
    Wheel,
)
from jounce.testing import Rig, set_up


def bike(*extra, lean=0.0, speed=0.0, set_up_by=(), **params):
    """A held bike of 200 kg, with its centre of mass 0.6 m up and midway along 1.4 m."""
    rider, body, fork = Rider(**params), Body(), Body(mass=20, inertia=(1, 1, 1))
    front, rear = Wheel(radius=0.3, mass=10), Wheel(radius=0.3, mass=20)
    rig = Rig(
        *(rider, body, Chassis(mass=160, size=(1.6, 0.4, 0.6), center_of_mass=(0, 0, 0.075))),
        *extra,
        [rear, Tire(grip=1), Brake(torque=400), Mount(position=(-0.7, 0, -0.3))],
        [fork, Hinge(), Mount(position=(0.7, 0, -0.3)), [front, Tire(grip=1), Brake(torque=1200)]],
        dt=0.04,
        systems=set_up_by,
    )
    rig.add(Plane())
    for each in (body, fork):
        each.orientation = (math.cos(lean / 2), -math.sin(lean / 2), 0, 0)
        each.position, each.velocity = (0, 0, 0.6 * math.cos(lean)), (speed, 0, 0)
    front.load = rear.load = 981
    rig.hold()
    rig.run(systems.mount_bike, systems.sense_bike)
    return rig, rider, body, fork, rear


def test_its_defaults_suit_its_bike():
    rider = bike(set_up_by=[systems.learn_bike])[1]
    assert rider.max_lean == approx(math.atan(0.7))
    assert rider.leg_force == approx(200 * 9.81 / 2)
    assert rider.foot_speed == approx(0.8 * math.sqrt(9.81 * 1.4))


def test_it_needs_two_wheels():
    with pytest.raises(jounce.ContentError, match="one wheel ahead of another"):
        set_up(Rider(), [Wheel()])


@pytest.mark.parametrize(("lean", "fallen"), [(0.5, False), (-1.5, True)])
def test_it_feels_its_lean(lean, fallen):
    _, rider, *_ = bike(lean=lean)
    assert (rider.lean, rider.fallen) == (approx(lean), fallen)


@pytest.mark.parametrize(("speed", "wanted"), [(40, 0.1), (0, 0)])
def test_steer_asks_for_a_share_of_the_lean_that_the_speed_allows(speed, wanted):
    rig, rider, *_ = bike(Demand(steer=0.2), lean=0.1, speed=speed, max_lean=0.5)
    rig.run(systems.choose_lean, steps=40)
    assert rider.wanted_lean == approx(wanted, abs=0.002)


def test_it_steers_right_to_lean_left_and_pushes_the_frame_back():
    rig, _, body, fork, _ = bike(Demand(steer=1), speed=20, steering_torque=30)
    rig.run(systems.choose_lean, steps=5)
    rig.run(systems.countersteer, systems.hold_joint)
    assert rig.torque(fork).z == approx(-30) and rig.torque(body).z == approx(30)


@pytest.mark.parametrize(("speed", "foot"), [(0, -1), (10, 0)])
def test_a_foot_props_it_only_when_it_is_slow(speed, foot):
    rig, rider, body, *_ = bike(lean=-0.3, speed=speed, leg_force=500)
    rig.run(systems.put_foot_down)
    assert rider.foot == foot and rig.force(body) == approx((0, 0, 500 * abs(foot)))
    assert rig.torque(body).x * foot >= 0


def test_it_allows_the_torque_that_holds_the_nose_up_and_more_to_raise_it():
    drivetrain = Drivetrain()
    rig, *_ = bike(drivetrain, speed=10, max_wheelie=0)
    rig.run(systems.ease_throttle)
    assert drivetrain.most_torque == approx(200 * 9.81 * 0.7 / 0.6 * drivetrain.radius)


def test_it_brakes_short_of_sliding_and_spares_the_rear_in_a_bend():
    demand = Demand(brake=1)
    rig, *_ = bike(demand, speed=20)
    rig.run(systems.ease_brakes)
    assert demand.brake * 1200 / 0.3 == approx(0.85 * 0.7 / (1.4 - 0.6) * 200 * 9.81)
    rig, _, _, _, rear = bike(Demand(brake=1), speed=20, lean=0.7)
    rig.run(systems.apply_brake, systems.work_rear_brake)
    assert rear.braking == 0


def test_the_autopilot_asks_it_to_lean_toward_the_aim():
    controls = Controls()
    rig, *_ = bike(controls, Autopilot(aim=(20, -3, 0), wanted_speed=20), speed=10)
    rig.run(systems.ride_bike)
    assert -1 < controls.steer < -0.1 and controls.throttle > 0.5


def test_a_saddles_grips_are_on_the_fork():
    saddle = Saddle()
    fork = bike([saddle], set_up_by=[systems.fit_saddle])[3]
    assert saddle.bars == fork.entity


def test_a_standing_bike_comes_upright_and_does_not_rock_from_foot_to_foot():
    world = jounce.World("flat", sleep=False)
    bike = world.spawn("motorcycle")
    world.get(bike, Body).angular_velocity = (0.1, 0, 0)
    world.step(360)
    for _ in range(10):
        world.step(12)
        assert abs(world.get(bike, Rider).lean) < 1e-3
