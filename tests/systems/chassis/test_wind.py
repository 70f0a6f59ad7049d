"""Every kind of drag goes by the air's density, and by the speed through it."""

import pytest
from pytest import approx

from jounce import Fluids
from jounce.components import Air, Body, Chassis, Controls, Copter, Demand, Downforce
from jounce.systems import drag_through_air, fly_copter, press_down
from rigs import drive, level, start, thing


def chassis_drag(body, fluids):
    drag_through_air(Chassis(drag_area=1), body, 1e-6, fluids)
    return body.force.x


def downforce(body, fluids):
    press_down(Downforce(area=1), body, fluids)
    return body.force.z


def rotor_drag(body, fluids):
    copter = Copter(drag_area=(1, 1, 1), damping=(0, 0, 0))
    fly_copter(copter, body, Chassis(), Controls(fly=True), Demand(), None, 1e-6, fluids=fluids)
    return body.force.x


@pytest.mark.parametrize("force", [chassis_drag, downforce, rotor_drag])
def test_a_headwind_adds_to_the_speed(force):
    fluids = Fluids(airs={1: Air(wind=(-10, 0, 0), density=0.9)})
    assert force(Body(mass=1000, velocity=(20, 0, 0)), fluids) == approx(-0.45 * 30**2)


def test_a_falling_car_drifts_with_the_wind():
    windy = level(air=thing(Air={"wind": [0, 15, 0]}))
    world, car = start("sedan", windy, position=(0, 0, 1e5), rate=30)
    assert drive(world, car, 120).velocity.y == approx(15, rel=0.01)
