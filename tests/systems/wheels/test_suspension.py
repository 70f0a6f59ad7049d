import math

import numpy as np
import pytest
from pytest import approx

from cars import G, aloft, cart, roll, speed
from jounce import ContentError, Vec3
from jounce.components import AntiRollBar, Body, Mount, Suspension, Wheel
from jounce.systems import (
    fit_anti_roll_bar,
    preload_spring,
    spring_wheel,
    twist_anti_roll_bar,
)
from jounce.testing import Rig
from rigs import drive, start, trace

SPRING, TIRE = 25e3, 200e3
IN_SERIES = 1 / (1 / SPRING + 1 / TIRE)


def quarter_cars(rate=120, **spring):
    """Four equal corners of 300 kg, which heave as one."""
    wheels = {"Suspension": {"stiffness": SPRING} | spring, "Tire": {"stiffness": TIRE}}
    world, car = start(cart(wheels=wheels), rate=rate)
    return world, car, drive(world, car, 1)


def pushed(world, body, force, seconds=4):
    """Press down on a body, through the impulse of each step."""
    for _ in range(round(seconds / world.dt)):
        for wheel in world.children(body.entity, Wheel):
            wheel.travel_speed += force / 1200 * world.dt
        body.velocity -= Vec3(0, 0, force / 1200 * world.dt)
        world.step()


def test_hubs_rest_where_the_file_puts_them():
    world, car = start(cart(Chassis={"center_of_mass": [0.5, 0.1, 0]}))

    body = drive(world, car, 3)

    assert body.origin().z == approx(0.45 + 0.33, abs=1e-3)
    assert [wheel.travel for wheel in world.children(car, Wheel)] == approx([0] * 4, abs=1e-3)


def test_added_load_deflects_spring_and_tire_in_series():
    world, _, body = quarter_cars()
    before = body.position.z

    pushed(world, body, 4000)

    assert before - body.position.z == approx(1000 / IN_SERIES, rel=0.03)


@pytest.mark.parametrize("rate", [60, 120, 240])
def test_undamped_it_bounces_at_its_frequency_keeps_its_swing_and_never_gains(rate):
    world, _, body = quarter_cars(rate, damping=0)
    rest, body.velocity = body.position.z, (0, 0, -0.3)

    z = np.array(trace(world, 15, lambda: body.position.z - rest))

    peaks = np.flatnonzero((z[1:-1] > z[:-2]) & (z[1:-1] >= z[2:]) & (z[1:-1] > 0)) + 1
    assert 10 * rate / (peaks[10] - peaks[0]) == approx(
        math.sqrt(IN_SERIES / 300) / math.tau, rel=0.03
    )
    assert z[peaks[5]] > 0.5 * z[peaks[0]]
    assert z[peaks[1:]].max() <= z[peaks[0]]


def test_bump_and_rebound_are_damped_apart():
    def swing(kick, bump, rebound):
        world, _, body = quarter_cars(bump_damping=bump, rebound_damping=rebound)
        rest, body.velocity = body.position.z, (0, 0, kick)
        return max(trace(world, 0.3, lambda: (body.position.z - rest) / kick))

    assert swing(-0.3, 4000, 0) < 0.7 * swing(-0.3, 0, 4000)
    assert swing(0.3, 0, 4000) < 0.7 * swing(0.3, 4000, 0)


def test_in_the_air_wheels_hang_at_full_droop():
    world, car = aloft(cart(wheels={"Suspension": {"travel_down": 0.07}}))

    drive(world, car, 1)

    assert [wheel.travel for wheel in world.children(car, Wheel)] == approx([-0.07] * 4, abs=1e-3)


def test_a_stiff_spring_still_lets_the_wheel_down_to_full_droop():
    world, car = aloft(cart(wheels={"Suspension": {"stiffness": 6e4, "travel_down": 0.1}}))

    drive(world, car, 1)

    assert [wheel.travel for wheel in world.children(car, Wheel)] == approx([-0.1] * 4, abs=1e-3)


@pytest.mark.parametrize("rate", [30, 120])
def test_a_hard_landing_ends_on_the_bump_stops(rate):
    world, car, body = quarter_cars(rate, travel_up=0.05)
    wheel, body.position = world.children(car, Wheel)[0], body.position + Vec3(0, 0, 1)

    assert max(trace(world, 2, lambda: wheel.travel)) == approx(0.05, abs=0.003)


def cornering(front_bar, rear_bar, steer):
    def parts(bar):
        fitted = {"AntiRollBar": {"stiffness": bar}} if bar else {}
        return {"Suspension": {"stiffness": SPRING}, "Tire": {"stiffness": TIRE}} | fitted

    vehicle = cart(parts(front_bar), parts(rear_bar), Chassis={"center_of_mass": [0, 0, -0.25]})
    world, car = start(vehicle, speed=20)
    return drive(world, car, 4, steer=steer)


@pytest.mark.parametrize("bar", [0, 10e3, 30e3])
def test_roll_per_g_meets_the_formula(bar):
    body = cornering(bar, bar, steer=0.03)
    sideways = speed(body) * body.angular_velocity.z

    # φ = Σm·h·a / (K − Σm·h·g), with K = k·track²/2 an axle: spring and bar, then the tire.
    stiffness = 1.6**2 / (1 / (SPRING + 2 * bar) + 1 / TIRE)
    moment = 1200 * 0.53 + 72 * 0.33
    assert roll(body) == approx(moment * sideways / (stiffness - moment * G), rel=0.05)


def test_a_stiffer_front_bar_adds_understeer():
    radii = [
        speed(body) / body.angular_velocity.z
        for body in (cornering(front, 40e3 - front, 0.055) for front in (10e3, 20e3, 35e3))
    ]

    assert radii[0] * 1.01 < radii[1] < radii[2] / 1.01


def test_a_spring_is_preloaded_with_the_sprung_weight():
    spring = Suspension(stiffness=40e3)

    preload_spring(spring, Wheel(mass=20, rest_load=420 * G), None, Body())

    assert spring.preload == approx(400 * G)
    assert spring.bump_damping == approx(0.4 * 2 * math.sqrt(40e3 * 420))


def test_a_strut_pushes_by_preload_and_travel():
    wheel, body = Wheel(travel=0.02), Body()
    rig = Rig(body, [wheel, Suspension(stiffness=2e4, preload=3000)])
    rig.hold()

    rig.run(spring_wheel)

    assert (rig.force(body).z, rig.force(wheel)) == approx((3400, -3400))


def test_a_bar_needs_a_wheel_across_from_it():
    with pytest.raises(ContentError, match="mirror: true"):
        fit_anti_roll_bar(AntiRollBar(), Suspension(), Wheel())


@pytest.mark.parametrize(("other", "force"), [(0.03, 0), (-0.01, 400)])
def test_a_bar_resists_roll_but_not_bounce(other, force):
    left, right = Wheel(travel=0.03), Wheel(travel=other)
    rig = Rig(
        [left, AntiRollBar(stiffness=1e4), Mount(position=(0, 0.8, 0))],
        [right, AntiRollBar(stiffness=1e4), Mount(position=(0, -0.8, 0))],
    )
    rig.hold()

    rig.run(twist_anti_roll_bar)

    assert (rig.force(left), rig.force(right)) == approx((-force, force))
    assert rig.torque(rig.get(Body)).x == approx(force * 1.6)


def test_a_bar_of_no_stiffness_does_nothing():
    left, right = Wheel(travel=0.03), Wheel()
    rig = Rig(
        [left, AntiRollBar(stiffness=0), Mount(position=(0, 0.8, 0))],
        [right, AntiRollBar(stiffness=0), Mount(position=(0, -0.8, 0))],
    )
    rig.hold()

    rig.run(twist_anti_roll_bar)

    assert rig.force(left) == rig.force(right) == 0
