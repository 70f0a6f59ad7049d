import numpy as np
import pytest
from pytest import approx

import jounce
from cars import RPM, G, aloft, axle, cart, plain, speed
from jounce import ContentError
from jounce.components import (
    Battery,
    Body,
    Chassis,
    Demand,
    DirectDrive,
    Drivetrain,
    ElectricMotor,
    Gearbox,
    Health,
    Tire,
    TractionControl,
    Wheel,
)
from jounce.systems import (
    command_motor,
    couple_motor,
    drive_directly,
    limit_motor_torque,
    rate_motor,
    read_direct_drive,
    read_motor,
    turn_motor,
)
from jounce.testing import Rig
from rigs import drive, level, start, thing, trace, variant

MOTOR = {"max_torque": 200, "max_power": "60 kW", "max_rpm": 9000, "ratio": 8}
HALF = MOTOR | {"max_torque": 100, "max_power": "30 kW"}


def with_axle_motor(motor=MOTOR, wheel=(), **components):
    """A cart with one motor above its two rear wheels."""
    vehicle = cart(**components)
    wheels = axle(0, Wheel=dict(wheel), Tire={"rolling_resistance": 0})
    vehicle["children"]["rear"] = thing([-1.3, 0, 0], ElectricMotor=motor)
    vehicle["children"]["rear"]["children"] = {"wheel": wheels}
    return vehicle


PLACES = {
    "vehicle": cart(rear={"Wheel": {"driven": True}}, ElectricMotor=MOTOR),
    "axle": with_axle_motor(),
    "wheels": cart(rear={"ElectricMotor": HALF}),
    "both": cart(
        rear={
            "Wheel": {"driven": True},
            "ElectricMotor": HALF | {"max_torque": 50, "max_power": 15e3},
        },
        ElectricMotor=HALF,
    ),
}


@pytest.mark.parametrize(("rpm", "torque"), [(0, 200), (2000, 200), (6000, 95.49), (9000, 0)])
@pytest.mark.parametrize("throttle", [0.5, 1])
def test_torque_is_level_and_then_power_is(rpm, torque, throttle):
    motor, wheel = ElectricMotor(**MOTOR), Wheel(driven=True, spin=rpm * RPM / 8)
    rig = Rig(Chassis(), Demand(drive=throttle), motor, [wheel])
    rig.hold()

    rig.run(command_motor, turn_motor, read_motor)

    assert rig.torque(wheel) == approx(8 * throttle * torque, rel=1e-3, abs=1e-3)
    assert (motor.torque, motor.rpm) == approx((throttle * torque, rpm), rel=1e-3, abs=1e-3)
    assert motor.electric_power == approx(motor.torque * rpm * RPM / 0.9, abs=1e-3)


def test_a_direct_drive_has_no_losses():
    motor = DirectDrive(torque_curve=[[0, 500]])
    rig = Rig(motor, Drivetrain(spin=20), Demand(drive=1), [Wheel(driven=True, spin=20)])
    rig.hold()

    rig.run(drive_directly, read_direct_drive)

    assert (motor.power, motor.electric_power) == approx((10_000, 10_000))


def test_the_default_motor_pulls_at_six_tenths_of_g_up_to_fifty_metres_a_second():
    motor, drivetrain, wheel = ElectricMotor(), Drivetrain(), Wheel(radius=0.3, driven=True)
    rig = Rig(Chassis(), drivetrain, motor, [wheel])
    body = rig.get(Body)

    couple_motor(motor, drivetrain, [wheel])
    rate_motor(motor, drivetrain, rig.get(Chassis), {body.entity: body})

    assert motor.max_torque * motor.ratio / 0.3 == approx(0.6 * G * body.mass, rel=0.03)
    assert motor.max_rpm * RPM / motor.ratio * 0.3 == approx(50)


def test_traction_control_allows_a_wheels_motor_what_its_tire_can_pass_on():
    wheel, tire = Wheel(radius=0.3, load=1000, inertia=1e-6), Tire(grip=1, rolling_resistance=0)
    rig = Rig(Chassis(), TractionControl(), Demand(drive=1), [wheel, tire, ElectricMotor(**MOTOR)])
    rig.hold()

    rig.run(limit_motor_torque, command_motor, turn_motor)

    assert rig.torque(wheel) == approx(1000 * 0.3, rel=0.01)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("way", [1, -1])
def test_wherever_it_is_it_drives_both_ways(place, way):
    world, car = start(PLACES[place])
    inertia = sum(wheel.inertia for wheel in world.children(car, Wheel))
    expected = 100 * 8 / 0.33 / (1272 + inertia / 0.33**2) * 2

    assert drive(world, car, 2, throttle=way / 2).velocity.x == approx(way * expected, rel=0.01)


def test_it_drives_as_a_direct_drive_with_its_curve_does():
    curve = [[0, 1600], *([spin, 60e3 / spin] for spin in np.arange(37.5, 115, 1.25).tolist())]
    same = {"ElectricMotor": MOTOR}, {"DirectDrive": {"torque_curve": curve, "regeneration": 0.25}}
    ends = []
    for motor in same:
        world, car = start(plain(**motor))
        drive(world, car, 10, throttle=0.8)
        ends.append(drive(world, car, 5, throttle=0).position.x)

    assert ends[0] == approx(ends[1], rel=1e-3)


@pytest.mark.parametrize("rate", [30, 120])
def test_free_wheels_settle_at_the_rev_limit(rate):
    world, car = aloft(cart(rear={"ElectricMotor": HALF, "Wheel": {"inertia": 0.1}}), rate)
    motor = world.parts(car, ElectricMotor)[0]
    drive(world, car, 0, throttle=1)

    revs = trace(world, 1, lambda: motor.rpm)

    assert max(revs) < 1.01 * 9000 and revs[-10:] == approx([9000] * 10, rel=0.005)


@pytest.mark.parametrize(
    "vehicle",
    [
        plain(ElectricMotor=MOTOR | {"ratio": 5}),
        plain(ElectricMotor=MOTOR),
        plain(ElectricMotor=MOTOR, Battery={"max_power": "15 kW"}),
        plain(
            Engine={"max_power": "40 kW"},
            Gearbox={"final_drive": 3},
            front={"ElectricMotor": HALF | {"ratio": 4}},
        ),
    ],
    ids=["by power", "by revs", "by battery", "hybrid"],
)
def test_the_top_speed_is_as_estimated(vehicle):
    world, car = start(vehicle, rate=60)

    reached = speed(drive(world, car, 200, throttle=1))

    assert reached == approx(world.get(car, Chassis).top_speed, rel=0.02)


def test_a_low_geared_motor_has_all_its_torque_until_near_its_limit():
    crawler = {"max_torque": 20, "max_power": 1e6, "max_rpm": 3000, "ratio": 40}
    world, car = start(
        cart(rear={"Wheel": {"driven": True, "inertia": 0.05}}, ElectricMotor=crawler), rate=30
    )

    drive(world, car, 1, throttle=1)

    assert world.get(car, ElectricMotor).torque == approx(20)


def test_unequal_motors_turn_the_car_by_their_moment():
    vehicle = cart(rear={"ElectricMotor": HALF | {"regeneration": 0}})
    world, car = start(vehicle, speed=5)
    left, right = world.parts(car, ElectricMotor)
    left.max_torque, right.max_torque = 10, 40

    body = drive(world, car, 2, throttle=1)

    forces = [tire.force for tire in world.children(car, Tire)[2:]]
    assert forces[1] - forces[0] == approx(30 * 8 / 0.33, rel=0.02)
    # A neutral car yaws at r = M·v / (C·L² / 2), where C is an axle's cornering stiffness.
    expected = 0.8 * 30 * 8 / 0.33 * speed(body) / (16 * 1272 * G / 2 * 2.6**2 / 2)
    assert body.angular_velocity.z == approx(expected, rel=0.15)


def test_vectoring_moves_torque_to_the_outer_wheel():
    world, car = start(cart(rear={"ElectricMotor": HALF | {"vectoring": 2}}), speed=5)

    drive(world, car, 0.2, throttle=0.2, steer=0.75)

    torques = [motor.torque for motor in world.parts(car, ElectricMotor)]
    assert torques == approx([20 * (1 - 1.5), 20 * (1 + 1.5)], rel=0.01)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("aids", "least"), [([], -0.02), (["AntiLock"], 0.8)])
def test_regeneration_obeys_abs_and_turns_no_wheel_back(place, aids, least):
    vehicle = PLACES[place] | {"components": [*PLACES[place]["components"], *aids]}
    world, car = start(vehicle, level("ice"), speed=15)
    for motor in world.parts(car, ElectricMotor):
        motor.regeneration = 1
    wheels = world.children(car, Wheel)

    slowest = min(trace(world, 1, lambda: min(w.spin * w.radius / 15 for w in wheels)))

    assert least < slowest < least + 0.15


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize("place", PLACES)
def test_traction_control_holds_its_slip_on_ice(place, rate):
    vehicle = PLACES[place] | {"components": [*PLACES[place]["components"], "TractionControl"]}
    world, car = start(vehicle, level("ice"), speed=5, rate=rate)
    drive(world, car, 1, throttle=1)
    tire = world.children(car, Tire)[2]

    slips = trace(world, 1, lambda: tire.slip_ratio)

    assert slips == approx([world.get(car, TractionControl).slip] * rate, rel=0.25)


def test_limited_slip_ramps_with_an_axle_motors_torque():
    locking = {"preload": 0, "ramp": 0.5}
    world, car = start(with_axle_motor(wheel={"driven": True}, Differential=locking))
    left, right = world.children(car, Tire)[2:]
    left.grip = 0.001

    drive(world, car, 0.3, throttle=0.25)

    assert right.force * 0.33 == approx(400 * 0.75, rel=0.06)


def test_in_a_hybrid_the_motor_adds_its_pull_even_through_a_change_of_gear():
    gentle = MOTOR | {"max_torque": 50, "ratio": 4}
    world, car = start(variant(ElectricMotor=gentle, Battery={}))
    motor, gearbox = world.get(car, ElectricMotor), world.get(car, Gearbox)
    drive(world, car, 0, throttle=0.7)

    rows = np.array(trace(world, 10, lambda: (motor.torque, gearbox.shifting)))

    assert rows[:, 1].any() and rows[:, 0] == approx(35, rel=0.01)
    alone = drive(*start("sedan"), 10, throttle=0.7)
    assert speed(world.get(car, Body)) > speed(alone) + 1
    gearbox.gear = 0
    drive(world, car, 0.1)
    assert motor.torque == 0


def test_the_governor_holds_it_and_a_wreck_has_no_drive():
    world, car = start(variant("electric", Governor={"speed": 10}, Health={"respawn_time": 0}))
    assert speed(drive(world, car, 5, throttle=1)) == approx(10, rel=0.02)

    world.get(car, Health).damage = 1e6
    assert speed(drive(world, car, 3)) < 0.01
    assert world.get(car, Battery).power == 0


def test_a_motor_that_code_fits_to_a_wheel_brings_the_vehicle_a_drivetrain():
    world, car = start(cart())
    for wheel in world.children(car, Wheel):
        world.attach(wheel.entity, ElectricMotor())

    assert drive(world, car, 1, throttle=0.5).velocity.x == approx(2.9, rel=0.05)


def test_a_motor_on_a_nested_body_turns_back_that_body_alone():
    bogie = thing(
        [0, 0, -1], Body={"mass": 100}, Collider={"box": [1, 1, 0.2]}, Hinge={"axis": [0, 1, 0]}
    )
    bogie["children"] = {"wheel": axle(0, z=0, ElectricMotor=HALF | {"max_torque": 1})}
    world, car = aloft(thing(Chassis={"drag_area": 0}) | {"children": {"bogie": bogie}})

    body = drive(world, car, 0.5, throttle=1)

    assert world.get(world.find("bogie", car), Body).angular_velocity.y < -0.2
    assert abs(body.angular_velocity.y) < 1e-3


def test_a_motor_with_no_wheel_below_it_is_refused():
    vehicle = plain()
    vehicle["children"]["motor"] = thing([1, 0, 0], ElectricMotor={})

    with pytest.raises(ContentError, match="no wheel to turn"):
        jounce.World().spawn(vehicle)
