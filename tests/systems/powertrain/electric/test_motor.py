import numpy as np
import pytest
from pytest import approx

from cars import G, plain, speed
from jounce.components import (
    Body,
    Demand,
    DirectDrive,
    Drivetrain,
    Mount,
    Wheel,
)
from jounce.systems import (
    drive_directly,
    wind_motor,
)
from jounce.testing import Rig
from rigs import drive, level, start, trace

JAGGED = [[0, 2500], [20, 200], [30, 2200], [45, 100], [60, 1800], [70, 0]]


def test_direct_drive_follows_its_curve_both_ways():
    for way in (1, -1):
        world, car = start(plain(DirectDrive={"torque_curve": [[0, 1500], [100, 500]]}))

        drive(world, car, 3, throttle=way * 0.8)

        spin = world.children(car, Wheel)[2].spin
        assert way * spin > 10
        expected = way * 0.8 * (1500 - 10 * abs(spin))
        assert world.get(car, Drivetrain).torque == approx(expected, rel=0.01)


@pytest.mark.parametrize("rate", [30, 120])
def test_a_jagged_curve_settles_on_ice(rate):
    world, car = start(plain(DirectDrive={"torque_curve": JAGGED}), level("ice"), rate=rate)
    drive(world, car, 2, throttle=1)

    torques = np.array(trace(world, 2, lambda: world.get(car, Drivetrain).torque))

    assert abs(np.diff(torques)).max() < 0.01 * torques.mean()


def test_regeneration_brakes_off_throttle():
    def slowing(share):
        motor = {"torque_curve": [[0, 2000]], "regeneration": share}
        world, car = start(plain(DirectDrive=motor, wheels={"Wheel": {"inertia": 0.1}}), speed=10)
        return 10 - speed(drive(world, car, 1))

    assert slowing(0.25) - slowing(0) == approx(500 / 0.33 / 1272, rel=0.03)


def test_the_default_motor_pulls_away_at_six_tenths_of_g():
    motor, wheel = DirectDrive(), Wheel(radius=0.3, driven=True)
    wind_motor(motor, Drivetrain(radius=0.3), Body(mass=1000), Mount())
    rig = Rig(motor, Demand(drive=1), [wheel])
    rig.hold()

    rig.run(drive_directly)

    assert rig.torque(wheel) == approx(0.6 * G * 1000 * 0.3)


@pytest.mark.parametrize(("radius", "scale"), [(0.2, 1), (0.5, 1), (0.33, 0.25)])
def test_the_default_motor_fades_out_by_fifty_metres_a_second(radius, scale):
    electric = plain(wheels={"Wheel": {"radius": radius}}, DirectDrive={}) | {"scale": scale}
    world, car = start(electric)
    assert 45 < speed(drive(world, car, 40, throttle=1)) / scale**0.5 < 50
