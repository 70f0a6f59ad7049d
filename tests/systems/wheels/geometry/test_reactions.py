"""Roll centres, jacking, anti-dive and anti-squat, against their textbook formulas."""

import math

import numpy as np
import pytest
from pytest import approx

from cars import G, cart, plain, roll, speed
from jounce import Vec3
from jounce.components import Alignment, Body, HubPath, Mount, Plane, Suspension, Tire, Wheel
from jounce.systems import (
    find_ground,
    grip_road,
    measure_hub_inertia,
    react_through_links,
    spring_wheel,
)
from jounce.testing import Rig
from rigs import drive, level, start, trace

SPRUNG, UNSPRUNG, HEIGHT, RADIUS, TRACK, WHEELBASE, SPRING = 1200, 72, 0.53, 0.33, 1.6, 2.6, 80e3
LOW = {"center_of_mass": [0, 0, -0.25], "drag_area": 0}
FIRM = {"Suspension": {"stiffness": SPRING}, "Tire": {"stiffness": 1e6, "rolling_resistance": 0}}
MOMENT = SPRUNG * HEIGHT + UNSPRUNG * RADIUS  # Of all the mass, about the road.


def line(slope):
    return [[-0.2, -0.2 * slope], [0.2, 0.2 * slope]]


def cornering(rate=120, **parts):
    """In a steady bend to the left: its acceleration, its roll, and its wheels and tires."""
    world, car = start(cart(wheels=FIRM | parts, Chassis=LOW), speed=20, rate=rate)
    body = drive(world, car, 2.5, steer=0.055)
    wheels, tires = world.children(car, Wheel), world.children(car, Tire)
    return speed(body) * body.angular_velocity.z, roll(body), wheels, tires


def spring_roll(wheels):
    return np.mean([right.travel - left.travel for left, right in (wheels[:2], wheels[2:])]) / TRACK


@pytest.mark.parametrize(("height", "rate"), [(-0.1, 120), (0.15, 60), (0.3, 240)])
def test_a_body_rolls_by_its_height_above_the_roll_centre(height, rate):
    # A swing axle, whose wheel turns about the roll centre, so that its own mass rolls nothing.
    swing = {"roll_center": height, "camber_curve": line(-2 / TRACK)}
    sideways, angle, wheels, _ = cornering(rate, Alignment=swing)

    moment = SPRUNG * (HEIGHT - height) * (sideways + G * angle)
    assert spring_roll(wheels) == approx(moment / (SPRING * TRACK**2), rel=0.05)


@pytest.mark.parametrize("height", [0.1, 0.3])
def test_the_outer_tires_greater_side_force_jacks_the_body_up(height):
    sideways, angle, wheels, tires = cornering(Alignment={"roll_center": height})

    across = [t.side_force + w.load * angle for t, w in zip(tires, wheels, strict=True)]
    inner, outer = sum(across[::2]), sum(across[1::2])  # In the body's axes.
    # Even with no roll centre, m·a·φ of the side force acts along the rolled struts.
    lift = -SPRING * sum(each.travel for each in wheels) - SPRUNG * sideways * angle
    assert lift == approx((outer - inner) * height / (TRACK / 2), rel=0.05)


@pytest.mark.parametrize(("height", "spacing"), [(0.2, 1.6), (0.4, 1.1)])
def test_on_solid_axles_roll_goes_by_the_roll_centre_and_the_springs_spacing(height, spacing):
    axle = {"roll_center": height, "spring_track": spacing}
    sideways, angle, wheels, _ = cornering(SolidAxle=axle)

    moment = SPRUNG * (HEIGHT - height) * (sideways + G * angle)
    assert spring_roll(wheels) == approx(moment / (SPRING * spacing**2), rel=0.05)
    assert SPRING * sum(each.travel for each in wheels) == approx(0, abs=150)  # It does not jack.


def spring_loads(vehicle, begin, **controls):
    """Each axle's gain in spring force and its tires' force, and the acceleration, once steady."""
    world, car = start(vehicle, speed=begin)
    body = drive(world, car, 1.2, **controls)
    before = body.velocity.x
    drive(world, car, 0.1)
    wheels, tires = world.children(car, Wheel), world.children(car, Tire)
    springs = [2 * SPRING * wheel.travel for wheel in wheels[::2]]
    return springs, [2 * tire.force for tire in tires[::2]], (body.velocity.x - before) / 0.1


def swinging(x, z):
    """An arm that swings about a point in side view, from the hub."""
    return {"wheelbase_curve": line(-z / x), "caster_curve": line(-1 / x)}


@pytest.mark.parametrize(("inboard", "begin"), [(False, 15), (False, 45), (True, 25)])
def test_anti_dive_goes_by_the_line_from_where_the_brake_reacts(inboard, begin):
    front = {"Alignment": swinging(-2.0, 0.15), "HubPath": {"inboard_brake": inboard}}
    vehicle = cart(front, wheels=FIRM, Chassis=LOW)
    (dive, _), (braking, _), acceleration = spring_loads(vehicle, begin, brake=0.35)

    transfer = -acceleration * MOMENT / WHEELBASE
    slope = (0.15 if inboard else 0.15 + RADIUS) / 2.0
    lift = -braking * slope + UNSPRUNG / 2 * acceleration * 0.15 / 2.0  # Less the wheels' own.
    assert 1 - dive / transfer == approx(lift / transfer, rel=0.05)


@pytest.mark.parametrize(
    ("rear", "height"),
    [
        ({"Alignment": swinging(1.5, 0.2)}, 0.2),
        ({"Alignment": swinging(1.5, 0.1), "HubPath": {"outboard_drive": True}}, 0.1 + RADIUS),
        ({"SolidAxle": {"pivot": [1.5, 0, -0.1]}}, RADIUS - 0.1),
        ({"SolidAxle": {"pivot": [1.5, 0, 0.2]}, "HubPath": {"outboard_drive": False}}, 0.2),
    ],
)
def test_anti_squat_goes_by_the_line_from_where_the_drive_reacts(rear, height):
    motor = {"torque_curve": [[0, 1200], [500, 1200]]}
    vehicle = plain(rear=rear, wheels=FIRM, Chassis=LOW, DirectDrive=motor)
    (_, squat), _, acceleration = spring_loads(vehicle, 5, throttle=1)

    transfer = acceleration * MOMENT / WHEELBASE
    assert 1 - squat / transfer == approx(
        height / 1.5 * WHEELBASE / (MOMENT / (SPRUNG + UNSPRUNG)), rel=0.05
    )


def wishbones(side_view, front_view=2.4, height=0.1):
    """Arms that aim at one level axis, `height` above the hub. It gives both instant centres."""

    def aimed(outer, x):
        outer, on_axis = np.array(outer), np.array([x, front_view * (x / side_view - 1), height])
        return (outer + 0.4 * (on_axis - outer) / np.linalg.norm(on_axis - outer)).tolist()

    points = {"tie_outer": [0.13, -0.08, 0], "tie_inner": aimed([0.13, -0.08, 0], 0.13)}
    for arm, outer in {"upper": [0, -0.1, 0.16], "lower": [0, -0.07, -0.14]}.items():
        points |= {f"{arm}_outer": outer}
        points |= {f"{arm}_front": aimed(outer, 0.8), f"{arm}_rear": aimed(outer, -0.8)}
    return {"DoubleWishbone": points}


def test_wishbones_roll_about_where_the_lines_to_their_instant_centres_cross():
    light = {"mass": 2}  # The formula leaves out the wheels' own mass.
    sideways, angle, wheels, _ = cornering(480, **wishbones(side_view=1e6), Wheel=light)

    center = (RADIUS + 0.1) * (TRACK / 2) / 2.4
    moment = SPRUNG * (HEIGHT - center) * (sideways + G * angle)
    assert spring_roll(wheels) == approx(moment / (SPRING * TRACK**2), rel=0.05)


def test_wishbones_resist_dive_and_squat_by_their_instant_centres_in_side_view():
    motor = {"torque_curve": [[0, 600], [500, 600]]}
    vehicle = plain(wishbones(-2), wishbones(1.5), FIRM, Chassis=LOW, DirectDrive=motor)

    (dive, _), (braking, _), slowing = spring_loads(vehicle, 20, brake=0.2)
    (_, squat), (_, pushing), gaining = spring_loads(vehicle, 5, throttle=1)

    transfer = (MOMENT + 0.6 * UNSPRUNG * RADIUS) / WHEELBASE  # With the wheels' spin, I / radius.
    assert -slowing * transfer - dive == approx(-braking * (RADIUS + 0.1) / 2, rel=0.05)
    assert gaining * transfer - squat == approx(pushing * 0.1 / 1.5, rel=0.05)


LAYOUTS = [
    ({"DoubleWishbone": {}}, {"MultiLink": {}}),
    ({"MacPherson": {}, "Alignment": {"camber": "-2 deg"}}, {"SolidAxle": {"pivot": [0.8, 0, 0]}}),
]


@pytest.mark.parametrize("rate", [30, 120])
@pytest.mark.parametrize(("front", "rear"), LAYOUTS)
def test_braked_on_a_slope_with_its_wheels_turned_it_stands_still(front, rear, rate):
    world, car = start(plain(front, rear), level(slope=12), rate=rate)
    body = drive(world, car, 6, brake=1, steer=0.6)

    assert max(trace(world, 2, lambda: speed(body))) < 1e-3


@pytest.mark.parametrize(("front", "rear"), LAYOUTS)
def test_undamped_on_ice_a_path_gives_a_bounce_no_energy(front, rear):
    free = {"Suspension": {"damping": 0}, "Tire": {"grip": 0, "side_grip": 0}}
    world, car = start(cart(front, rear, free))
    body = drive(world, car, 0.5)
    body.velocity, body.angular_velocity = (0, 0, -0.3), (0.4, 0, 0)

    swing = trace(world, 12, lambda: SPRUNG * speed(body) ** 2 + 450 * body.angular_velocity.x**2)

    assert max(swing[-360:]) < max(swing[:360])


def test_steering_about_an_inclined_kingpin_lifts_the_nose():
    front = {"Alignment": {"kingpin": "15 deg", "scrub_radius": 0.1}, "Steering": {"ackermann": 0}}
    world, car = start(cart(front, wheels={"Tire": {"grip": 0.01}}))
    body, lean = drive(world, car, 1), math.radians(15)
    before = body.point(Vec3(1.3, 0, 0)).z

    drive(world, car, 3, steer=1)

    lift = (
        (0.1 + RADIUS * math.tan(lean))
        * math.sin(lean)
        * math.cos(lean)
        * (1 - math.cos(math.radians(35)))
    )
    assert body.point(Vec3(1.3, 0, 0)).z - before == approx(lift, rel=0.1)


def test_a_side_force_lifts_the_body_along_the_line_to_the_roll_centre():
    def lift(*parts):
        body, wheel, tire = Body(position=(0, 0, 0.33), velocity=(10, 0.3, 0)), Wheel(), Tire()
        rig = Rig(body, [wheel, tire, Mount(position=(0, 0.8, 0)), *parts])
        rig.add(Plane())
        rig.hold()
        rig.run(find_ground, grip_road, *[react_through_links] * bool(parts))
        return rig.force(body)

    plain_force, force = lift(), lift(Alignment(roll_center=0.2))

    assert force.y < -100
    assert force.z - plain_force.z == approx(-force.y * 0.2 / 0.8)


def test_a_wheels_own_inertia_pushes_along_its_path():
    body, wheel = Body(mass=1000), Wheel(mass=20)
    curve = Alignment(wheelbase_curve=line(0.5))
    rig = Rig(body, [wheel, curve, HubPath(), Suspension(), Mount(position=(0, 0, 0))], gravity=0)
    body.force = (2000, 0, 0)
    rig.run(spring_wheel, measure_hub_inertia)
    rig.hold()

    rig.run(react_through_links)

    assert rig.force(wheel) == approx(-20 * 2 * 0.5, rel=0.03)
