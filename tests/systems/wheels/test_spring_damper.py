import pytest
from pytest import approx

from cars import cart, speed
from jounce import ContentError
from jounce.components import AntiRollBar, SpringDamper, Suspension, Wheel
from jounce.systems import lever_spring, rate_spring_damper, spring_wheel
from jounce.testing import Rig
from rigs import drive, start, trace


def wheel_force(travel=0.0, travel_speed=0.0, **unit):
    """The force on a held wheel, beyond its preload of 3,000 N."""
    wheel = Wheel(travel=travel, travel_speed=travel_speed)
    rates = Suspension(stiffness=2e4, bump_damping=1000, rebound_damping=3000, preload=3000)
    rig = Rig([wheel, rates, SpringDamper(**unit)], dt=1e-5)
    rig.hold()
    rig.run(spring_wheel, lever_spring)
    return -rig.force(wheel) - 3000


def test_rates_count_by_the_square_of_their_ratios():
    assert wheel_force(0.05, motion_ratio=0.5) == approx(2e4 / 4 * 0.05)
    assert wheel_force(0, 1, motion_ratio=0.5) == approx(1000 / 4, rel=1e-3)
    assert wheel_force(0, -1, damper_ratio=0.5) == approx(-3000 / 4, rel=1e-3)


def test_a_rising_ratio_levers_the_whole_force_of_the_spring():
    compression = 0.1 * (1 + 1.2) / 2

    force = wheel_force(0.1, ratio_curve=[[0, 1], [0.1, 1.2]])

    assert force + 3000 == approx((3000 + 2e4 * compression) * 1.2)


@pytest.mark.parametrize(("travel", "gained"), [(-0.04, -200), (0.06, 700), (0.12, 2200)])
def test_a_spring_follows_its_curve_and_goes_on_straight(travel, gained):
    curve = [[0, 5000], ["20 mm", 5200], ["40 mm", 6200]]

    assert wheel_force(travel, motion_ratio=0.5, spring_curve=curve) == approx(gained / 2)


@pytest.mark.parametrize(("rate", "force"), [(0.05, 250), (0.6, 750), (-0.6, -750), (2, 1450)])
def test_a_damper_follows_its_curve_and_mirrors_it_in_rebound(rate, force):
    assert wheel_force(0, rate, damper_curve=[[0.1, 500], [1.1, 1000]]) == approx(force, rel=1e-3)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"spring_curve": [[0, 0], [0.1, -5]]}, "must rise"),
        ({"spring_curve": [[0, 500]]}, "needs a point besides"),
        ({"damper_curve": [[0, 0]]}, "needs a point besides"),
        ({"damper_curve": [[-1, 900], [1, 500]]}, "sign of its speed"),
        ({"damper_curve": [[0, 100], [1, 500]]}, "sign of its speed"),
    ],
)
def test_a_curve_that_would_give_energy_is_refused(fields, problem):
    with pytest.raises(ContentError, match=problem):
        rate_spring_damper(SpringDamper(**fields), Suspension())


@pytest.mark.parametrize("unit", [{}, {"motion_ratio": 0.6, "damper_ratio": 0.8}])
def test_whatever_the_ratios_default_rates_give_the_same_ride(unit):
    def bounce(**parts):
        world, car = start(cart(wheels={"AntiRollBar": {}} | parts))
        body = drive(world, car, 0.5)
        body.velocity = (0, 0, -0.5)
        return world.children(car, AntiRollBar)[0].stiffness, *trace(world, 1, lambda: speed(body))

    assert bounce(SpringDamper=unit) == approx(bounce(), abs=1e-6)


@pytest.mark.parametrize("rate", [30, 120])
def test_a_landing_on_a_sharply_rising_spring_gains_no_height_and_settles(rate):
    unit = {"spring_curve": [[0.05, 1500], [0.07, 20000]], "damper_curve": [[0.1, 400], [2, 1500]]}
    world, car = start(cart(wheels={"SpringDamper": unit}), rate=rate)
    body = drive(world, car, 0.5)
    rest = body.position.z
    body.position = (0, 0, rest + 0.6)

    heights = trace(world, 6, lambda: body.position.z - rest)

    assert max(heights[rate // 2 :]) < 0.4
    assert heights[-1] == approx(0, abs=2e-3)
