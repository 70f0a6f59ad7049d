import numpy as np
import pytest
from pytest import approx

from cars import RPM, speed
from jounce import ContentError
from jounce.components import Drivetrain, Engine, Gearbox, Tire, TorqueConverter, Wheel
from jounce.systems import close_clutch, convert_torque, lock_converter, size_converter
from jounce.testing import Rig
from rigs import drive, level, start, trace, variant

FLAT = [[800, 200], [6500, 200]]


def torques(pump, turbine):
    """What a converter takes from the crank and gives the gearbox, at these revs."""
    engine, spin = Engine(torque_curve=FLAT, rpm=pump), turbine * RPM / 10
    wheel, gearbox = Wheel(driven=True, spin=spin), Gearbox(ratios=[0, 2], final_drive=5)
    converter = TorqueConverter(stall_rpm=2000, torque_ratio=2.5)
    rig = Rig(engine, gearbox, converter, Drivetrain(spin=spin), [wheel])
    rig.hold()
    rig.run(close_clutch, convert_torque)
    return -rig.torque(engine), rig.torque(wheel) / 10


def test_at_stall_it_takes_the_square_of_the_revs_and_multiplies_that():
    assert torques(2000, 0) == approx((200, 500))
    assert torques(1000, 0) == approx((50, 125))


@pytest.mark.parametrize("turbine", [-500, 500, 1500, 1700, 1990, 2500])
def test_it_only_ever_loses_power(turbine):
    taken, given = torques(2000, turbine)

    assert given * turbine < taken * 2000
    assert given == approx(taken) if turbine >= 1700 else given > taken


def test_it_locks_up_in_half_a_second():
    converter, engine = TorqueConverter(stall_rpm=2000), Engine(rpm=3200)
    gearbox, drivetrain = Gearbox(ratios=[0, 2], final_drive=5), Drivetrain(spin=300 * RPM)

    lock_converter(converter, gearbox, engine, drivetrain, dt=0.25)

    assert (converter.lock, converter.speed_ratio) == approx((0.5, 3000 / 3200))


def test_a_stall_speed_that_the_engine_cannot_reach_is_refused():
    with pytest.raises(ContentError, match="between idle and the limit"):
        size_converter(TorqueConverter(stall_rpm=9000), Engine())


@pytest.mark.parametrize("rate", [30, 120])
def test_against_the_brakes_the_engine_runs_at_the_stall_speed(rate):
    stall = variant(TorqueConverter={"stall_rpm": 3000}, Handbrake={"torque": 1e5})
    world, car = start(stall, rate=rate)

    drive(world, car, 2, throttle=1, brake=1, handbrake=True)

    engine, ratio = world.get(car, Engine), world.get(car, Gearbox).ratio(1)
    assert engine.rpm == approx(3000, rel=0.01)
    assert world.get(car, Drivetrain).torque == approx(2 * engine.torque * ratio, rel=0.01)


@pytest.mark.parametrize("lock_up", [True, False])
@pytest.mark.parametrize("rate", [30, 120])
def test_it_pulls_away_changes_gear_cruises_and_parks(lock_up, rate):
    world, car = start(variant(TorqueConverter={"lock_up": lock_up}), rate=rate, sleep=True)
    converter = world.get(car, TorqueConverter)

    body = drive(world, car, 40, throttle=0.6)
    assert world.get(car, Gearbox).gear > 2
    assert (
        converter.speed_ratio == approx(1, abs=1e-3)
        if lock_up
        else 0.9 < converter.speed_ratio < 0.99
    )

    drive(world, car, 20, throttle=0, brake=0.6)
    drive(world, car, 5, brake=0)
    assert body.asleep and world.get(car, Engine).rpm == approx(world.get(car, Engine).idle_rpm)
    assert drive(world, car, 2, throttle=-0.5).velocity.x < -2


def test_traction_control_works_through_it():
    world, car = start(variant(TorqueConverter={}, TractionControl={}), level("ice"))
    body = drive(world, car, 3, throttle=1)

    slips = np.array(trace(world, 2, lambda: world.children(car, Tire)[2].slip_ratio))

    assert slips.max() < 0.3 and speed(body) > 1
