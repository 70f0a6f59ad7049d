import numpy as np
import pytest
from pytest import approx

from cars import RPM, speed
from jounce import ContentError
from jounce.components import CVT, Chassis, Clutch, Demand, Drivetrain, Engine, Gearbox
from jounce.systems import adjust_cvt, fit_cvt, vary_ratio
from rigs import drive, start, trace, variant


@pytest.mark.parametrize(("road", "ratio"), [(0, 3), (100 * RPM, 3), (1000 * RPM, 1), (900, 0.5)])
def test_the_ratio_gives_the_wanted_revs_between_first_gear_and_top(road, ratio):
    cvt, gearbox = CVT(cruise_rpm=2000, power_rpm=6000), Gearbox(ratios=[0, 3, 0.5], final_drive=4)

    vary_ratio(cvt, gearbox, Drivetrain(speed=road / 2, radius=0.5), Demand(drive=0.5), dt=1e6)

    assert cvt.ratio == approx(ratio)


def test_placed_on_the_move_it_cruises():
    cvt, gearbox = CVT(cruise_rpm=2000), Gearbox(ratios=[0, 3, 0.5], final_drive=4)

    fit_cvt(cvt, gearbox, Drivetrain(speed=250 * RPM, radius=0.5))

    assert cvt.ratio == approx(1)


def test_by_default_full_throttle_is_at_peak_power():
    cvt, engine = CVT(), Engine(max_power=1e5, max_power_rpm=5000, max_rpm=7000)

    adjust_cvt(cvt, Gearbox(), Clutch(engage_rpm=2000), engine, None)

    assert (cvt.cruise_rpm, cvt.power_rpm) == approx((2200, 5000), rel=0.01)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [({"Gearbox": {"gears": 1}}, "two or more"), ({"CVT": {"power_rpm": 9000}}, "must rise")],
)
def test_one_that_cannot_work_is_refused(changes, advice):
    with pytest.raises(ContentError, match=advice):
        start(variant(**{"CVT": {}} | changes))


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize("more", [{}, {"TorqueConverter": {}}])
def test_the_revs_hold_while_the_car_gathers_speed_with_no_break(more, rate):
    world, car = start(variant(CVT={"power_rpm": 5000}, **more), rate=rate)
    body, engine = drive(world, car, 6, throttle=1), world.get(car, Engine)

    revs, speeds = np.array(trace(world, 10, lambda: (engine.rpm, speed(body)))).T

    assert revs == approx(5000, rel=0.04)
    assert np.diff(speeds).min() > 0 and world.get(car, Gearbox).gear == 1
    drive(world, car, 15, throttle=-0.5)
    assert drive(world, car, 5).velocity.x < -5


def test_its_top_speed_is_as_estimated():
    world, car = start(variant(CVT={}, Gearbox={"efficiency": 0.8}), speed=55)

    reached = speed(drive(world, car, 80, throttle=1))

    assert reached == approx(world.get(car, Chassis).top_speed, rel=0.02)
