import pytest
from pytest import approx

from cars import axle, plain
from jounce import ContentError
from jounce.components import DirectDrive, Drivetrain, Engine, Tire, Wheel
from jounce.systems import check_driven, share_torque
from rigs import drive, start, variant

LIGHT = {"Wheel": {"driven": True, "inertia": 0.05}, "Tire": {"rolling_resistance": 0}}


def axle_shares(vehicle):
    world, car = start(vehicle)
    drive(world, car, 2, throttle=0.6)
    forces = [tire.force for tire in world.children(car, Tire)]
    return [sum(forces[n : n + 2]) / sum(forces) for n in range(0, len(forces), 2)]


@pytest.mark.parametrize("split", [0, 0.3, 1])
def test_axle_torques_follow_the_split(split):
    shares = axle_shares(plain(wheels=LIGHT, Drivetrain={"split": split}))

    assert shares == approx([1 - split, split], abs=0.005)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"shares": [2, 5, 3]}, [0.2, 0.5, 0.3]),
        ({"split": 0.8}, [0.2, 0.4, 0.4]),
        ({}, [1 / 3] * 3),
    ],
)
def test_a_six_by_six_shares_torque_among_its_axles(given, expected):
    vehicle = plain(wheels=LIGHT, Drivetrain=given)
    vehicle["children"]["last"] = axle(-2, **LIGHT)

    assert axle_shares(vehicle) == approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("vehicle", "advice"),
    [
        (variant(remove=["Engine", "Gearbox"]), "give the vehicle an `Engine` or a `DirectDrive`"),
        (variant(Drivetrain={"split": 0.5}), "no wheel there is `driven`"),
        (variant(Drivetrain={"shares": [1, 1]}), "one number for each of the 1 driven"),
    ],
)
def test_a_drivetrain_that_cannot_work_gets_told_what_to_change(vehicle, advice):
    with pytest.raises(ContentError, match=advice):
        start(vehicle)


def test_the_advice_turns_the_sedan_into_an_electric_car():
    world, car = start(variant(remove=["Engine", "Gearbox"], DirectDrive={}))

    assert drive(world, car, 2, throttle=0.7).velocity.x > 5


def test_a_driven_wheel_needs_a_source_and_may_have_several():
    check_driven(Wheel(driven=True), Engine(), DirectDrive())
    with pytest.raises(ContentError, match="`Engine` or a `DirectDrive`"):
        check_driven(Wheel(driven=True), None, None)


def test_an_axles_share_is_divided_among_its_driven_wheels():
    wheels = [Wheel(driven=True, axle_number=n, is_rear=n == 1) for n in (0, 1, 1)]

    share_torque(Drivetrain(split=0.6), [*wheels, Wheel()])

    assert [wheel.drive_share for wheel in wheels] == approx([0.4, 0.3, 0.3])
