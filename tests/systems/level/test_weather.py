"""Rain, and the grip of wet ground."""

import pytest

import jounce
import rigs
from jounce.components import Body, Mount, Weather, Wheel
from jounce.systems import dry_ground, wet_ground


def grip_found(weather, ground=1, asleep=False):
    wheel = Wheel(entity=2, ground=ground, surface_grip=0.9)
    wet_ground(weather, {1: weather}, {2: wheel}, {2: Mount(body=3)}, {3: Body(asleep=asleep)})
    return wheel.surface_grip


def test_grip_falls_in_proportion_to_wetness():
    assert grip_found(Weather()) == 0.9
    assert grip_found(Weather(wetness=0.5, wet_grip=0.6)) == pytest.approx(0.9 * 0.8)
    assert grip_found(Weather(rain=1, wet_grip=0.6)) == pytest.approx(0.9 * 0.6)


def test_a_wheel_that_has_found_no_ground_in_this_step_is_left_alone():
    assert grip_found(Weather(rain=1), ground=0) == grip_found(Weather(rain=1), asleep=True) == 0.9


def test_ground_dries_as_far_as_the_rain_lets_it():
    weather = Weather(wetness=1, rain=0.1, drying_time=10)
    dry_ground(weather, dt=5.0)
    assert weather.wetness == pytest.approx(0.5)
    dry_ground(weather, dt=5.0)
    assert weather.wetness == pytest.approx(0.2)


def stopping_distance(world):
    car = world.spawn("sedan", (0, 0), 0, (20, 0, 0))
    return rigs.drive(world, car, 5, brake=1).position.x


def test_a_car_stops_later_in_rain_that_starts_in_mid_game_and_a_snapshot_keeps_it():
    world, other = (jounce.World(rigs.level(sky=rigs.thing(Weather={}))) for _ in range(2))
    fine = world.snapshot()
    dry = stopping_distance(world)
    assert dry == stopping_distance(jounce.World(rigs.level()))

    world.restore(fine)
    world.all(Weather)[0].rain = 1
    other.restore(world.snapshot())

    assert stopping_distance(other) == pytest.approx(dry / 0.7, rel=0.12)


def test_of_several_the_newest_counts():
    world, car = rigs.start(on=rigs.level(sky=rigs.thing(Weather={"rain": 1})))
    world.spawn(rigs.thing(Weather={"rain": 1, "wet_grip": 0.5}))
    world.step(10)
    assert [wheel.surface_grip for wheel in world.children(car, Wheel)] == [0.5] * 4


@pytest.mark.parametrize("field", ["rain", "fog", "wetness"])
def test_an_amount_beyond_one_is_refused(field):
    with pytest.raises(jounce.ContentError, match="at most 1"):
        jounce.World(rigs.level(sky=rigs.thing(Weather={field: 30})))
    with pytest.raises(jounce.ContentError, match="at least 0"):
        setattr(Weather(), field, -1.0)
