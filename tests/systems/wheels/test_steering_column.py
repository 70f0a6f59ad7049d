import math

import pytest
from pytest import approx

from cars import cart
from jounce import ContentError
from jounce.components import Demand, Steering, SteeringColumn, Tire, Wheel
from jounce.systems import feel_steering, size_column, turn_column
from rigs import drive, start, trace, variant


def test_steering_feels_the_tires_torque_and_its_side_force_on_the_trail():
    steering = Steering(trail=0.05)
    feel_steering(steering, Tire(side_force=2000, aligning_torque=-30))
    assert steering.aligning_torque == approx(-130)


def test_a_column_is_sized_to_hold_its_tires_at_their_grip():
    column, steering = SteeringColumn(), Steering(max_angle=0.5, trail=0.04)
    size_column(column, [(steering, Wheel(rest_load=4000, inertia=1), Tire(side_grip=0.9))] * 2)
    assert (column.lock, column.max_torque, column.inertia) == approx((0.5, 288, 2))
    with pytest.raises(ContentError, match="needs a wheel with `Steering`"):
        size_column(SteeringColumn(), [])


def test_a_free_column_turns_at_torque_over_damping_as_far_as_its_lock():
    column = SteeringColumn(max_torque=100, damping=200, inertia=1, lock=0.5)
    shares = []
    for _ in range(3000):
        turn_column(column, demand := Demand(steer=-0.5), [], dt=1e-3)
        shares.append(demand.steer)
    assert (shares[999], shares[-1], column.rate) == approx((-0.25 / 0.5, -1, 0), rel=0.01)


def test_a_steady_torque_gives_the_side_force_that_balances_it():
    steered = {"Steering": {"trail": 0.05}}
    world, car = start(cart(front=steered, SteeringColumn={"max_torque": 100}), speed=15)
    drive(world, car, 3, steer=0.5)
    assert world.get(car, SteeringColumn).aligning_torque == approx(-50, rel=0.02)
    assert sum(each.side_force for each in world.children(car, Tire)[:2]) == approx(1000, rel=0.02)


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize("speed", [12, 30])
@pytest.mark.parametrize("tires", [{}, {"MagicFormula": "touring"}])
def test_given_no_torque_the_steering_centres_itself(tires, speed, rate):
    world, car = start(variant(SteeringColumn={}, front=tires, rear=tires), speed=speed, rate=rate)
    wheel, body = world.children(car, Wheel)[0], drive(world, car, 1.5, steer=0.5)
    assert body.angular_velocity.z > 0.05

    drive(world, car, 5, steer=0)

    assert max(trace(world, 1, lambda: abs(wheel.steer))) < math.radians(0.05)
