import math

import numpy as np
import pytest
from pytest import approx

import jounce
from cars import DT, G, aloft, cart, plain
from jounce import Ground, Vec3
from jounce.components import Body, Plane, Tire, Wheel
from jounce.systems import (
    find_ground,
    flex_tire,
    free_wheel,
    grip_road,
    move_wheel,
    resist_turning,
    set_rolling,
    wake_by_spin,
)
from jounce.testing import Rig
from rigs import drive, level, start, thing, trace

RIGID = {"travel_up": 0, "travel_down": 0}
MOTOR = {"torque_curve": [[0, 400], [1000, 400]]}


def test_in_the_air_throttle_lifts_the_nose_and_brake_drops_it():
    world, car = aloft(plain(DirectDrive=MOTOR, Chassis={"drag_area": 0}))
    wheels = world.children(car, Wheel)

    body = drive(world, car, 0.5, throttle=1)
    in_wheels = sum(wheel.inertia * wheel.spin for wheel in wheels)
    assert in_wheels == approx(400 * 0.5, rel=0.02)
    assert body.inertia.y * body.angular_velocity.y == approx(-in_wheels, rel=0.02)
    assert body.orientation.forward().z > 0.01

    drive(world, car, 0.5, throttle=0, brake=1)
    assert body.inertia.y * body.angular_velocity.y == approx(0, abs=0.02 * in_wheels)


def test_braking_in_a_jump_hands_the_wheels_spin_to_the_body():
    world, _ = start()
    car = world.spawn("sedan", position=(0, 50, 100), velocity=(30, 0, 0))
    in_wheels = sum(wheel.inertia * wheel.spin for wheel in world.children(car, Wheel))

    body = drive(world, car, 1, brake=1)

    # The engine turns about no axis of the body's, but its drag passes through the wheels.
    assert body.inertia.y * body.angular_velocity.y == approx(in_wheels, rel=0.02)
    assert body.orientation.forward().z < -0.05


def gyroscope(spin, rate, inertia=(3, 4, 5), axle=(0, 0, 0), gravity=0, **parts):
    """A world, and a body in it with a wheel of 1 kg·m² at its centre of mass, 0.5 m along Y."""
    wheel = thing((0, 0.5, 0), axle, Wheel={"mass": 1, "inertia": 1}, Suspension=RIGID)
    chassis = {"mass": 9, "inertia": inertia, "center_of_mass": (0, 0.5, 0), "drag_area": 0}
    top = thing(Chassis=chassis, **parts) | {"children": {"wheel": wheel}}
    world = jounce.World(rate=rate, gravity=gravity, sleep=False)
    entity = world.spawn(top, (0, 0, 0))
    [wheel] = world.children(entity, Wheel)
    wheel.spin = spin
    return world, world.get(entity, Body), wheel


def momentum_and_energy(body, wheels):
    spin = body.orientation.unrotate(body.angular_velocity)
    (xx, yy, zz), (xy, xz, yz) = body.inertia, body.inertia_products
    own = Vec3(*np.dot([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]], spin).tolist())
    rotors = sum((each.axle * (each.inertia * each.spin) for each in wheels), Vec3(0, 0, 0))
    return body.orientation.rotate(own + rotors), own.dot(spin) / 2


@pytest.mark.parametrize(("spin", "rate"), [(60, 30), (100, 120), (-400, 120), (2000, 60)])
def test_a_torque_across_a_spinning_wheel_makes_it_precess(spin, rate):
    world, body, _ = gyroscope(spin, rate)

    def twist():
        body.torque = body.orientation.forward() * (0.05 * abs(spin))
        return body.orientation.heading()

    # Ω = τ / (I·spin), and the axle turns toward the torque.
    assert trace(world, 20, twist)[-1] == approx(-math.copysign(0.05, spin) * 20, rel=0.01)
    assert abs(body.orientation.left().z) < 0.01


@pytest.mark.parametrize(("spin", "rate"), [(100, 60), (100, 120), (300, 120), (300, 1000)])
def test_a_spinning_wheel_on_a_pivot_precesses_instead_of_falling(spin, rate):
    world, body, _ = gyroscope(spin, rate, gravity=G, BallJoint={})

    headings = np.unwrap(trace(world, 10, lambda: body.orientation.heading()))

    assert headings[-1] / 10 == approx(10 * G * 0.5 / spin, rel=0.03)  # Ω = m·g·r / (I·spin)
    assert -0.1 < body.orientation.left().z < 0.01


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize("spin", [0.1, 30, 1e3, 1e5])
def test_a_tumbling_body_with_a_spinning_wheel_keeps_its_momentum_and_energy(spin, rate):
    world, body, wheel = gyroscope(spin, rate, inertia=(0.5, 4, 4.2), axle=(0.3, 0, 0.4))
    body.angular_velocity = (3, -5, 2)
    momentum, energy = momentum_and_energy(body, [wheel])

    world.step(10 * rate)

    after = momentum_and_energy(body, [wheel])
    assert (after[0] - momentum).length() < 0.01 * momentum.length()
    assert after[1] == approx(energy, rel=1e-3)


@pytest.mark.parametrize(
    ("count", "given", "counts"), [(2, {}, True), (4, {}, False), (4, {"gyroscopic": True}, True)]
)
def test_wheels_on_the_ground_are_gyroscopes_if_they_are_few_or_say_so(count, given, counts):
    places = [(x, y, 0) for x in ((0,) if count == 2 else (1, -1)) for y in (1, -1)]
    wheels = {f"w{n}": thing(at, Wheel={"inertia": 2} | given) for n, at in enumerate(places)}
    chassis = {"mass": 200, "size": [1, 1, 0.2], "center_of_mass": [0, 0, -0.1], "drag_area": 0}
    spec = thing(Chassis=chassis) | {"children": wheels}
    world = jounce.World(level({"grip": 0, "rolling_resistance": 0}))
    body = world.get(entity := world.spawn(spec, (0, 0), velocity=(10, 0, 0)), Body)
    wheels, body.angular_velocity = world.children(entity, Wheel), (0, 0, 0.5)

    world.step(240)

    # To turn the wheels' momentum takes the moment Ω·I·spin, which shifts load to the outside.
    shifted = -sum(wheel.load * wheel.hub.y for wheel in wheels)
    moment = body.angular_velocity.z * sum(2 * wheel.spin for wheel in wheels)
    assert moment > 40
    assert shifted == approx(moment * counts, rel=0.05, abs=0.5)


def test_steering_spinning_wheels_in_the_air_rolls_the_car():
    world = jounce.World(gravity=0)
    car = world.spawn(cart(), (0, 0, 0), velocity=(30, 0, 0))
    body, wheels = drive(world, car, DT), world.children(car, Wheel)
    before = momentum_and_energy(body, wheels)[0]

    drive(world, car, 0.5, steer=0.5)

    assert momentum_and_energy(body, wheels)[0] == approx(before, abs=0.005 * before.length())
    assert body.angular_velocity.x > 0.05


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize("on_ice", [False, True])
def test_without_grip_spin_follows_net_torque_over_inertia(on_ice, rate):
    tire = {"sliding_grip": 1, "rolling_resistance": 0}
    vehicle = plain(DirectDrive=MOTOR, wheels={"Tire": tire})
    world, car = start(vehicle, level("ice"), rate=rate) if on_ice else aloft(vehicle, rate)
    wheel = world.children(car, Wheel)[2]
    drive(world, car, 0.5, throttle=1)
    before = wheel.spin

    drive(world, car, 0.5)

    net = 200 - 0.1 * wheel.load * 0.33
    assert wheel.load == approx(1272 * G / 4 * on_ice, rel=0.05)
    assert (wheel.spin - before) / 0.5 == approx(net / wheel.inertia, rel=0.05)


def test_a_placed_wheel_rolls_with_its_body():
    wheel = Wheel(radius=0.25, travel=0.1)

    set_rolling(wheel, Body(velocity=(10, 3, 0)))

    assert (wheel.spin, wheel.travel) == (40, 0)


@pytest.mark.parametrize(("spin", "asleep"), [(0, True), (-5, False)])
def test_a_spinning_wheel_keeps_its_body_awake(spin, asleep):
    body = Body(asleep=True)

    wake_by_spin(Wheel(spin=spin), body)

    assert body.asleep == asleep


@pytest.mark.parametrize(("height", "found"), [(0.31, 1), (2, 0)])
def test_a_wheel_finds_the_ground_within_reach(height, found):
    wheel = Wheel(radius=0.3)

    find_ground(wheel, Tire(), Body(position=(0, 0, height)), Ground(planes={1: Plane()}), DT)

    assert wheel.ground == found


def test_a_wheel_takes_its_grip_from_what_it_finds():
    wheel, body = Wheel(radius=0.3), Body(mass=300, position=(0, 0, 0.3), velocity=(10, 0, 0))
    rig = Rig(body, [wheel, Tire(grip=1, sliding_grip=1)])
    rig.add(Plane(surface="ice"))
    rig.hold()

    rig.run(find_ground, grip_road, flex_tire, steps=30)

    assert rig.force(body).x == approx(-0.1 * 300 * G)


@pytest.mark.parametrize(
    ("spin", "least", "after"), [(50, 0, 45), (-50, 0, -45), (2, 0, 0), (50, 48, 48), (40, 48, 40)]
)
def test_braking_slows_a_wheel_but_never_past_its_least_spin(spin, least, after):
    wheel, body = Wheel(inertia=2, spin=spin, braking=1200, least_spin=least), Body()
    rig = Rig(body, [wheel])
    rig.hold(body)

    rig.run(free_wheel, resist_turning, move_wheel)

    assert wheel.spin == approx(after)
    assert (rig.torque(wheel), -rig.torque(body).y) == approx([2 * (after - spin) / DT] * 2)
    assert wheel.travel_speed == approx(-G * DT)
