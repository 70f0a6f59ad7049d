import numpy as np
import pytest
from pytest import approx

import jounce
from cars import CARS, DT, RPM, plain, speed, until
from jounce import ContentError, Vec3
from jounce.components import (
    Body,
    Chassis,
    Controls,
    Demand,
    Drivetrain,
    Engine,
    Gearbox,
    Tire,
    Wheel,
)
from jounce.systems import change_gear, cut_gears, fit_gear
from rigs import drive, level, start, trace, variant

RATIOS = [-2.0, -3.0, 0, 3.0, 2.0, 1.2]


@pytest.mark.parametrize(("gear", "ratio"), [(-2, -2), (-1, -3), (1, 3), (2, 2), (3, 1.2)])
def test_each_gear_multiplies_torque_and_divides_speed(gear, ratio):
    gearbox = {"ratios": RATIOS, "final_drive": 4, "automatic": False}
    world, car = start(plain(Gearbox=gearbox))
    way = 1 if gear > 0 else -1
    drive(world, car, 1, throttle=way)
    world.get(car, Gearbox).gear = gear

    body, engine = drive(world, car, 50), world.get(car, Engine)

    assert body.velocity.x == approx(engine.rpm * RPM / (4 * ratio) * 0.33, rel=0.01)
    driven = list(zip(world.children(car, Tire), world.children(car, Wheel), strict=True))[2:]
    at_wheels = sum((tire.force + way * 0.012 * wheel.load) * 0.33 for tire, wheel in driven)
    assert at_wheels == approx(engine.torque * 4 * ratio, rel=0.01)


def test_ratios_may_come_from_a_formula():
    world, car = start(variant(Gearbox={"first_ratio": 3.5, "ratio_rate": -0.3, "gears": 3}))

    assert world.get(car, Gearbox).ratios == approx((-3.5, 0, 3.5, 2.593, 1.921), abs=5e-4)


@pytest.mark.parametrize("rate", [60, 240])
def test_there_is_no_drive_during_a_shift(rate):
    world, car = start(
        variant(Gearbox={"shift_time": 0.5, "automatic": False}), speed=10, rate=rate
    )
    drive(world, car, 0.5, throttle=1)
    world.get(car, Controls).shift = 1

    torques = trace(world, 1, lambda: world.get(car, Drivetrain).torque)

    assert torques[: rate // 2] == [0] * (rate // 2)
    assert min(torques[rate // 2 :]) > 0
    assert (world.get(car, Gearbox).gear, world.get(car, Controls).shift) == (2, 0)


def test_a_manual_gearbox_changes_only_when_told_and_stops_at_its_ends():
    world, car = start(variant(Gearbox={"automatic": False}))
    gearbox, seen = world.get(car, Gearbox), []
    drive(world, car, 8, throttle=1)
    assert gearbox.gear == 1

    for _ in range(6):
        drive(world, car, 0.5, shift=1)
        seen.append(gearbox.gear)

    assert seen == [2, 3, 4, 5, 5, 5]


def test_a_manual_gearbox_shifted_into_reverse_backs_up_on_the_throttle():
    world, car = start(variant(Gearbox={"automatic": False}))
    for _ in range(2):
        drive(world, car, 0.5, shift=-1)

    assert world.get(car, Gearbox).gear == -1
    assert drive(world, car, 2, throttle=1).velocity.x < -2


@pytest.mark.parametrize("name", ["sedan", "coupe"])
def test_an_early_change_down_does_not_burst_the_engine(name):
    world, car = start(CARS[name], speed=45)
    engine, revs = world.get(car, Engine), []
    for _ in range(4):
        drive(world, car, 0, shift=-1, throttle=1)
        revs += trace(world, 0.5, lambda: engine.rpm)

    assert max(revs) <= 1.02 * engine.max_rpm


def test_an_automatic_changes_up_at_one_share_and_down_so_as_to_land_at_another():
    world, car = start(variant(Gearbox={"upshift": 0.8, "downshift": 0.55}), speed=20)
    gearbox, engine = world.get(car, Gearbox), world.get(car, Engine)
    drive(world, car, 0, throttle=1)
    gear = gearbox.gear

    until(world, lambda: gearbox.gear == gear + 1)
    assert engine.rpm == approx(0.8 * 6500, rel=0.01)
    drive(world, car, 0, throttle=0)
    until(world, lambda: gearbox.gear == gear and gearbox.shifting == 0)
    drive(world, car, 0.1)
    assert engine.rpm == approx(0.55 * 6500, rel=0.015)


@pytest.mark.parametrize(
    ("surface", "slope", "throttle"),
    [("asphalt", 6, 0.5), ("asphalt", 10, 1), ("asphalt", 15, 1), ("ice", 0, 1), ("sand", 0, 0.7)],
)
@pytest.mark.parametrize("name", CARS)
def test_an_automatic_does_not_hunt_on_hills_or_in_wheelspin(name, surface, slope, throttle):
    world, car = start(CARS[name], level(surface, slope), rate=60)
    drive(world, car, 0, throttle=throttle)
    body, gearbox = world.get(car, Body), world.get(car, Gearbox)

    def read():  # With its rear wheels spinning on ice, it would in time swap ends.
        body.angular_velocity = body.angular_velocity.times(Vec3(0, 1, 0))
        return gearbox.gear

    gears = trace(world, 40, read)

    assert gears == sorted(gears)
    assert body.velocity.x > 5


@pytest.mark.parametrize("controls", [{"throttle": 1}, {"brake": 1}])
def test_an_automatic_keeps_its_gear_in_the_air(controls):
    world, car = start(speed=30)
    body, gearbox = drive(world, car, 0.1), world.get(car, Gearbox)
    gear, body.position = gearbox.gear, body.position + Vec3(0, 0, 30)
    drive(world, car, 0, **controls)

    assert set(trace(world, 2, lambda: gearbox.gear)) == {gear}


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"ratios": [-3, 3, 2]}, "one 0 for neutral"),
        ({"ratios": [-3, 0]}, "one or more positive"),
        ({"ratios": [-3, 0, 2, 3]}, "must fall"),
        ({"upshift": 0.6, "downshift": 0.7}, "below `upshift`"),
    ],
)
def test_a_bad_gearbox_gets_told_what_to_change(fields, advice):
    with pytest.raises(ContentError, match=advice):
        start(variant(Gearbox=fields))


def test_a_car_with_no_reverse_gear_only_brakes():
    world, car = start(variant(Gearbox={"ratios": [0, 3, 2]}), speed=5)

    assert speed(drive(world, car, 4, throttle=-1)) < 0.01
    assert speed(drive(world, car, 2, throttle=1)) > 2


def test_the_default_final_drive_reaches_the_limit_where_drag_takes_all_the_power():
    gearbox, engine = Gearbox(ratios=RATIOS), Engine(peak_power=0.5 * 1.225 * 50**3)

    cut_gears(gearbox, engine, Drivetrain(radius=0.3), Chassis(drag_area=1))

    assert gearbox.neutral == 2
    assert 50 / 0.3 * gearbox.ratios[-1] * gearbox.final_drive == approx(6500 * RPM)


def test_a_car_placed_on_the_move_is_in_a_fitting_gear():
    gearbox, engine = Gearbox(ratios=[-3, 0, 3.5, 2.1, 1.45, 1.1], final_drive=3.7), Engine()

    fit_gear(gearbox, engine, Drivetrain(spin=90))

    assert (gearbox.gear, engine.rpm) == (3, approx(90 * 1.45 * 3.7 / RPM))


def test_a_shift_is_used_once_and_closes_the_throttle():
    gearbox, controls, demand = Gearbox(automatic=False), Controls(shift=1), Demand(drive=1)

    change_gear(gearbox, Engine(), Drivetrain(), controls, demand, Body(), Chassis(), DT)

    assert np.array([gearbox.gear, gearbox.shifting, controls.shift, demand.drive]) == approx(
        [2, 0.25, 0, 0]
    )


@pytest.mark.parametrize("gear", [6, -2])
def test_a_gear_that_the_box_lacks_is_refused_where_it_is_assigned(gear):
    @jounce.system(jounce.Phase.INPUT)
    def select(gearbox: Gearbox) -> None:
        gearbox.gear = gear

    world = jounce.World("flat")
    gearbox = world.get(world.spawn("sedan"), Gearbox)
    gearbox.gear = 5
    for box in gearbox, Gearbox(ratios=(-3, 0, 3, 2, 1)):
        with pytest.raises(jounce.ContentError, match=f"`Gearbox.gear` cannot be {gear}"):
            select(box)
    world.add_system(select)
    with pytest.raises(jounce.ContentError, match="cannot be") as raised:
        world.step()
    assert gearbox.gear == 5 and "`select`" in raised.value.__notes__[0]

    gearbox.ratios = (-2, -3, 0, 4, 3, 2.5, 2, 1.5, 1)
    select(gearbox)
    assert gearbox.gear == gear


@pytest.mark.parametrize("efficiency", [0.3, 0.85])
@pytest.mark.parametrize("throttle", [0.5, 0])
def test_a_gearbox_loses_its_share_of_the_power_either_way(efficiency, throttle):
    box = {"efficiency": efficiency, "automatic": False}
    world, car = start(variant(Gearbox=box, Engine={"inertia": 0.01}), speed=25)
    drive(world, car, 1, throttle=throttle)

    drivetrain, power = world.get(car, Drivetrain), world.get(car, Engine).power

    expected = power * efficiency if throttle else power / efficiency
    assert drivetrain.torque * drivetrain.spin == approx(expected, rel=0.01)
