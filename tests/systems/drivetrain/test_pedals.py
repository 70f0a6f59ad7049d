import math

import pytest
from pytest import approx

from garage import CARS, speed
from jounce.components import Body, Demand, Drivetrain, Gearbox, Wheel
from jounce.systems import face_travel, sense_driveline, work_pedals
from rigs import drive, level, start, trace, variant


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("name", CARS)
def test_opposite_throttle_brakes_and_changes_direction_only_once_stopped(name, way):
    world, car = start(CARS[name], speed=8 * way)
    body, gearbox = drive(world, car, 0, throttle=-way), world.get(car, Gearbox)

    rows = trace(world, 4, lambda: (body.velocity.x * way, gearbox.gear * way))

    assert all(gear > 0 for velocity, gear in rows if velocity > 0.55)
    assert rows[180][0] < 0.5
    assert rows[-1][0] < -4


@pytest.mark.parametrize("heading", [0, math.pi])
def test_with_no_input_the_brakes_hold_below_the_stop_speed(heading):
    world, car = start(on=level(slope=15), heading=heading)

    assert speed(drive(world, car, 5)) < 1e-3


@pytest.mark.parametrize(("stop_speed", "after"), [(0.5, 1), (2, 0)])
def test_it_coasts_only_above_the_stop_speed(stop_speed, after):
    world, car = start(variant(Drivetrain={"stop_speed": stop_speed}), speed=1.2)

    assert speed(drive(world, car, 2)) == approx(after, abs=0.1)


def test_a_car_placed_going_backwards_is_reversing():
    drivetrain = Drivetrain(radius=0.5)

    face_travel(drivetrain, Body(velocity=(-5, 0, 0)))

    assert (drivetrain.reversing, drivetrain.spin) == (True, -10)


def test_the_driveline_turns_with_the_driven_wheels_alone():
    drivetrain = Drivetrain()
    wheels = [Wheel(spin=99, ground_speed=4, load=1), Wheel(spin=20, ground_speed=6, drive_share=1)]

    sense_driveline(drivetrain, wheels)

    assert (drivetrain.spin, drivetrain.speed, drivetrain.grounded) == (20, 5, False)


@pytest.mark.parametrize(
    ("velocity", "throttle", "drive_and_brake"),
    [(5, 0.7, (0.7, 0)), (5, -0.7, (0, 0.7)), (0.2, -0.7, (0.7, 0)), (0.2, 0, (0, 1))],
)
def test_one_axis_works_both_pedals(velocity, throttle, drive_and_brake):
    demand = Demand(throttle=throttle)

    work_pedals(Drivetrain(speed=velocity), demand)

    assert (demand.drive, demand.brake) == approx(drive_and_brake)
