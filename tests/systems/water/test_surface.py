import pytest
from pytest import approx

import jounce
from jounce import Fluids, Refused
from jounce.components import (
    Body,
    Buoyancy,
    Demand,
    Drivetrain,
    Mount,
    Pawn,
    Sensor,
    Thruster,
    Water,
)
from jounce.systems import free_reverse, sense_water, swim
from jounce.testing import Rig
from rigs import drive, sea, start


def test_a_pads_sensor_meets_the_surface():
    sensor = Sensor(direction=(0, 0, -1))
    rig = Rig(Body(position=(0, 0, 2.25)), jounce.components.Chassis(), Thruster(), sensor)
    rig.add(Water(), Mount(position=(0, 0, 2)))
    rig.run(sense_water)
    assert sensor.hit and sensor.depth == approx(0.75)


def test_a_pawn_swims_only_in_the_water():
    for height, force in ((-0.3, 75 * 9.81 / 2), (1, 0)):
        water, body = Water(), Body(mass=75, position=(0, 0, height))
        pawns, demands = {2: Pawn(entity=2, grounded=False)}, {2: Demand(throttle=1)}
        swim(water, Fluids(waters={1: water}), pawns, demands, {2: body})
        assert body.force.x == approx(force)


def test_afloat_it_may_go_astern_at_any_speed():
    for grounded, speed in ((False, 0), (True, 5)):
        drivetrain = Drivetrain(speed=5, grounded=grounded)
        free_reverse(Buoyancy(displacement=1.0), drivetrain)
        assert drivetrain.speed == speed


def test_a_hovercraft_crosses_water_as_it_does_land():
    wet, dry = (drive(*start("hovercraft", on), 6, throttle=1) for on in (sea(), "flat"))
    assert wet.position == approx(dry.position, abs=0.01)


def test_a_pawn_leaves_a_boat_at_sea_and_swims_with_its_head_out():
    world, boat = start("speedboat", sea())
    pawn = world.spawn("pawn", world.get(boat, Body).position)
    world.board(pawn, boat)
    world.leave(pawn)
    body = drive(world, pawn, 12, throttle=1)
    assert 0.8 < body.velocity.x < 2
    assert -0.6 < body.position.z < -0.2


def test_a_boat_is_put_afloat_and_a_car_ashore():
    world = jounce.World("harbour")
    boat, car = world.spawn("speedboat", (60, -40)), world.spawn("sedan", (-40, 0))
    world.place_clear(boat, ((100, -60), 1.0))
    assert world.get(boat, Body).origin() == approx((100, -60, 0.2), abs=0.2)
    world.place_clear(boat, ((-15, -30), 0.0))
    assert world.get(boat, Body).position.z < 0.5
    world.place_clear(car, ((8, -40), 0.0))
    assert world.get(car, Body).position.z > 1.2
    with pytest.raises(Refused):
        world.place_clear(car, ((0, -2000), 0.0))
