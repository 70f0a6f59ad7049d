"""Paths from alignments and hardpoints, as a running wheel follows them."""

import math

import numpy as np
import pytest
from pytest import approx

import jounce
from cars import cart, plain
from jounce import ContentError, Vec3
from jounce.components import (
    Alignment,
    Body,
    DoubleWishbone,
    HubPath,
    Mount,
    SolidAxle,
    Steering,
    Suspension,
    Tire,
    Wheel,
)
from jounce.systems import (
    align_wheel,
    feel_kingpin,
    fit_linkage,
    fit_solid_axle,
    follow_path,
    steer_on_path,
    tabulate_path,
)
from jounce.testing import Rig
from rigs import drive, level, start, thing, variant

DEG = math.radians(1)
# Arms of 0.25 m and 0.4 m that are level at rest, and a tie rod beside the lower one.
PLANAR = {
    "upper_front": [0.1, -0.35, 0.15],
    "upper_rear": [-0.1, -0.35, 0.15],
    "upper_outer": [0, -0.1, 0.15],
    "lower_front": [0.2, -0.5, -0.15],
    "lower_rear": [-0.2, -0.5, -0.15],
    "lower_outer": [0, -0.1, -0.15],
    "tie_inner": [0.12, -0.5, -0.15],
    "tie_outer": [0.12, -0.1, -0.15],
}


def axle_at(left, right, steer=0.0, **parts):
    """The two wheels of an axle on a rig, at these travels."""
    kinds = [(getattr(jounce.components, name), fields) for name, fields in parts.items()]
    wheels = Wheel(travel=left), Wheel(travel=right)
    sides = [
        [wheel, Mount(position=(0, y, 0)), *(kind(**fields) for kind, fields in kinds)]
        for wheel, y in zip(wheels, (0.8, -0.8), strict=True)
    ]
    rig = Rig(*sides)
    for wheel in wheels:
        wheel.steer = steer
    rig.run(steer_on_path, follow_path)
    return wheels


def test_camber_and_toe_are_those_given_plus_their_curves_on_both_sides():
    alignment = {
        "camber": "-1 deg",
        "toe": "0.2 deg",
        "camber_curve": [[-0.1, "1 deg"], [0.013, 0], [0.1, "-3 deg"]],
        "toe_curve": [[0, 0], [0.1, "-1 deg"]],
    }
    left, right = axle_at(0.013, 0.071, Alignment=alignment)

    assert (left.camber, left.toe) == approx((-1 * DEG, 0.07 * DEG), abs=1e-6)
    assert (right.camber, right.toe) == approx((-3 * DEG, -0.51 * DEG), abs=1e-6)


def test_caster_leans_a_wheel_into_its_turn_and_a_kingpin_leans_it_outward():
    alignment = {"caster": "6 deg", "kingpin": "10 deg"}
    left, right = axle_at(0, 0, 25 * DEG, Alignment=alignment, Steering={})

    from_caster, from_kingpin = 6 * math.sin(25 * DEG), 10 * (1 - math.cos(25 * DEG))
    assert left.camber / DEG == approx(from_kingpin + from_caster, abs=0.1)
    assert right.camber / DEG == approx(from_kingpin - from_caster, abs=0.1)
    assert (left.toe, right.toe) == approx((0, 0), abs=1e-4)


@pytest.mark.parametrize("lower_arm", [-0.25, 0.1, 0.3])
def test_a_planar_wishbone_follows_the_four_bar_linkage(lower_arm):
    # In (y, z): the upper joint is where two circles cross.
    lower = -0.5 - 0.15j + 0.4 * np.exp(1j * lower_arm)
    span = (-0.35 + 0.15j) - lower
    turned = math.acos((0.3**2 + abs(span) ** 2 - 0.25**2) / (0.6 * abs(span)))
    upright = span / abs(span) * np.exp(-1j * turned)
    hub = lower + upright * (0.15 - 0.1j)

    for wheel in axle_at(hub.imag, hub.imag, DoubleWishbone=PLANAR):
        assert wheel.camber == approx(math.asin(upright.real), abs=0.01 * DEG)
        assert wheel.toe == approx(0, abs=1e-6)


@pytest.mark.parametrize(("travel", "steer"), [(-0.1, 0), (0.07, 0.4), (0.12, -0.3)])
def test_five_links_that_meet_in_pairs_are_a_wishbone(travel, steer):
    arms = PLANAR | {"upper_rear": [-0.15, -0.38, 0.11], "tie_inner": [0.1, -0.45, -0.12]}
    links = {name: arms[name] for name in ("tie_inner", "tie_outer")}
    for arm in ("upper_front", "upper_rear", "lower_front", "lower_rear"):
        links |= {f"{arm}_inner": arms[arm], f"{arm}_outer": arms[f"{arm[:5]}_outer"]}

    five, _ = axle_at(travel, 0, steer, MultiLink=links, Steering={})
    two, _ = axle_at(travel, 0, steer, DoubleWishbone=arms, Steering={})

    assert abs(two.toe) > 0.1 * DEG
    assert (five.camber, five.toe) == approx((two.camber, two.toe))


@pytest.mark.parametrize("kind", ["DoubleWishbone", "MacPherson", "MultiLink"])
def test_a_linkage_steers_by_the_angle_that_is_asked_and_its_defaults_have_little_bump_steer(kind):
    steered, _ = axle_at(0, 0, 0.5, **{kind: {}}, Steering={})
    raised, lowered = axle_at(0.08, -0.08, **{kind: {}})

    assert steered.toe == approx(0, abs=1e-4)
    assert (raised.toe, lowered.toe) == approx((0, 0), abs=0.12 * DEG)
    assert raised.camber < 0 < lowered.camber


@pytest.mark.parametrize(("left", "right"), [(0.05, 0.05), (0.1, -0.06), (-0.12, 0.02)])
def test_a_solid_axle_rolls_and_steers_as_one_beam(left, right):
    one, other = axle_at(left, right, SolidAxle={"roll_steer": 0.1})

    roll = math.asin((left - right) / 1.6)
    assert (one.camber, other.camber) == approx((-roll, roll))
    assert (one.toe, other.toe) == approx((0.1 * roll, -0.1 * roll))


def test_with_one_wheel_on_a_block_a_solid_axle_leans_as_the_line_between_its_patches():
    block = thing([-1.3, 0.8, 0.06], Collider={"box": [0.8, 0.8, 0.12]})
    rear = {"SolidAxle": {}, "Wheel": {"width": 0.02}, "Tire": {"stiffness": 5e6}}
    world, car = start(cart(rear=rear), level(block=block))

    body = drive(world, car, 3, brake=1)

    for wheel in world.children(car, Wheel)[2:]:
        assert body.orientation.rotate(wheel.axle).z == approx(0.12 / 1.6, rel=0.02)


def test_a_solid_axle_needs_two_wheels():
    with pytest.raises(ContentError, match="mirror: true"):
        fit_solid_axle(HubPath(), Wheel(), SolidAxle())


@pytest.mark.parametrize("name", ["roll_center", "spring_track"])
def test_a_solid_axle_in_bare_millimetres_is_refused(name):
    with pytest.raises(ContentError, match=f"`{name}` is 350 m"):
        jounce.World().spawn(variant(rear={"SolidAxle": {name: 350}}))


def test_a_wheel_with_no_path_reads_the_camber_and_toe_of_its_rotation():
    wheel = Wheel(hub=(0, -0.8, 0), rest_axle=Vec3(-0.01, 1, -0.05).unit())

    align_wheel(wheel, Body())

    assert (wheel.camber, wheel.toe) == approx((-0.05, 0.01), rel=0.01)


def tabulated(suspension, **points):
    linkage = DoubleWishbone(**PLANAR | points)
    tabulate_path(HubPath(), Wheel(), suspension, Mount(), Body(), wishbones=linkage)


@pytest.mark.parametrize(
    ("travel", "points", "problem"),
    [
        ({"travel_up": 0.4}, {}, r"locks after 3\d\d mm of bump, short of 400.*travel_up"),
        ({}, {"upper_outer": [0, -0.32, 0.15]}, r"locks after \d+ mm"),
        ({}, {"tie_outer": [0, -0.1, -0.15]}, "locked or loose at rest"),
        ({}, dict.fromkeys(PLANAR, (0, 0, 0)), "locked or loose at rest"),
    ],
)
def test_a_linkage_that_locks_is_refused(travel, points, problem):
    with pytest.raises(ContentError, match=problem):
        tabulated(Suspension(**travel), **points)


def test_a_default_travel_ends_before_the_linkage_locks():
    path, spring = HubPath(), Suspension()
    Rig([Wheel(), path, spring, DoubleWishbone(**PLANAR | {"upper_outer": [0, -0.19, 0.15]})])

    assert 0.05 < spring.travel_down < 0.1


def test_default_hardpoints_are_sized_to_the_wheel():
    linkage = DoubleWishbone()

    fit_linkage(HubPath(), Wheel(radius=0.66), Suspension(), linkage)

    assert linkage.upper_outer.z == approx(0.32)


def test_errors_have_their_lines(tmp_path):
    file = tmp_path / "car.yaml"
    text = "extends: sedan\nchildren:\n  front:\n    components:\n      - MacPherson\n      - {}\n"
    for entry, line, problem in [
        ("DoubleWishbone", 5, "a wheel has one linkage"),
        ("Alignment: {roll_center: 0, half_track_curve: [[0, 0]]}", 6, "say the same thing"),
        ("SpringDamper: {spring_curve: [[1, -1]]}", 6, "must rise"),
        ("Alignment: {camber: 3 rad}", 6, "at most 45.8366 deg"),
    ]:
        file.write_text(text.format(entry))
        with pytest.raises(ContentError, match=f"car.yaml:{line}:.*{problem}"):
            jounce.World().spawn(file)


def test_the_steering_feels_the_trail_and_the_scrub_radius():
    steering, tire = Steering(), Tire(side_force=1000, force=-500)
    parts = [Wheel(braking=1000), Alignment(trail=0.03, scrub_radius=0.02), steering, tire]
    rig = Rig([*parts, Mount(position=(0, 0.8, 0))])

    rig.run(steer_on_path, feel_kingpin)

    assert steering.aligning_torque == approx(-1000 * 0.03 + 500 * 0.02, rel=0.01)


@pytest.mark.parametrize("kind", ["DoubleWishbone", "SolidAxle", "Alignment"])
def test_let_go_the_steering_centres_itself_by_its_trail(kind):
    world, car = start(cart({kind: {}}, SteeringColumn={}), speed=15)
    wheel = world.children(car, Wheel)[0]
    drive(world, car, 1.5, steer=0.5)
    assert wheel.steer > 0.03

    drive(world, car, 2, steer=0)

    assert wheel.steer == approx(0, abs=0.003)


GEOMETRY = {
    "front": {"MacPherson": {}, "Alignment": {"camber": "-1 deg", "toe_curve": [[0, 0], [1, 0.1]]}},
    "rear": {
        "SolidAxle": {"pivot": [1, 0, 0], "spring_track": 1.2, "roll_center": 0.25},
        "SpringDamper": {"motion_ratio": 0.9, "spring_curve": [[0.03, 1200], [0.1, 6000]]},
    },
}


def angles(world, car):
    return [each for wheel in world.children(car, Wheel) for each in (wheel.camber, wheel.toe)]


@pytest.mark.parametrize("scale", [0.1, 3])
def test_a_scale_model_takes_the_same_angles(scale):
    def cornering(size):
        vehicle = cart(**GEOMETRY) | {"scale": size}
        world, car = start(vehicle, speed=15 * size**0.5, rate=round(120 / size**0.5))
        drive(world, car, 2 * size**0.5, steer=0.1)
        return angles(world, car)

    assert cornering(scale) == approx(cornering(1), abs=0.03 * DEG)


def test_a_snapshot_drives_on_to_the_same_bits():
    world, car = start(plain(**GEOMETRY), speed=15)
    drive(world, car, 0.5, steer=0.2, throttle=1)
    copy = jounce.World()
    copy.restore(world.snapshot())

    for each in world, copy:
        drive(each, car, 1, steer=-0.3, brake=0.5, throttle=0)

    assert angles(copy, car) == angles(world, car)


def test_geometry_can_be_fitted_tuned_and_removed_while_driving():
    world, car = start(variant(), speed=15)
    wheel = world.children(car, Wheel)[1]
    world.attach(wheel.entity, Alignment(camber="-2 deg"))
    drive(world, car, 0.2)
    assert wheel.camber == approx(-2 * DEG)

    world.get(wheel.entity, Alignment).camber = "1 deg"
    drive(world, car, 0.2)
    assert wheel.camber == approx(DEG)

    world.detach(wheel.entity, Alignment)
    world.detach(wheel.entity, HubPath)
    drive(world, car, 0.2)
    assert wheel.camber == 0


def test_a_solid_axle_that_loses_a_wheel_drives_on():
    world, car = start(plain(**GEOMETRY), speed=10)
    world.despawn(world.children(car, Wheel)[3].entity)

    assert drive(world, car, 1).velocity.x < 10


def test_wheels_on_a_nested_body_follow_their_paths():
    wheels = thing([-1.4, 0.7, -0.3], Wheel={}, SolidAxle={}, Alignment={"camber": "-2 deg"})
    trailer = thing([-2.4, 0, -0.15], Body={"mass": 300}, Hinge={"axis": [0, 0, 1]})
    box = thing([-1.3, 0, 0.2], Collider={"box": [1.5, 1, 0.3]})
    vehicle = plain()
    vehicle["children"]["trailer"] = trailer | {
        "children": {"box": box, "axle": wheels | {"mirror": True}}
    }
    world, car = start(vehicle, speed=10)

    drive(world, car, 2, steer=0.15)

    left, right = world.children(car, Wheel)[4:]
    roll = math.asin((left.travel - right.travel) / 1.4)
    assert abs(roll) > 0.1 * DEG
    assert (left.camber, right.camber) == approx((-2 * DEG - roll, -2 * DEG + roll))
