import math

import pytest
from pytest import approx

import jounce
from jounce import systems
from jounce.components import Body, Plane, RoundTire, Tire, Wheel
from jounce.testing import Rig, set_up

LEAN, RADIUS, CROWN = 0.7, 0.3, 0.08


def leaning(speed=0.0):
    """A held wheel that leans to the left, with its crown pressed 10 mm into the ground."""
    wheel, tire = Wheel(radius=RADIUS, spin=speed / RADIUS), Tire(stiffness=1e5)
    crown, body = RoundTire(crown_radius=CROWN, twist=0.02), Body(mass=100)
    rig = Rig(body, [wheel, tire, crown])
    rig.add(Plane())
    body.orientation = (math.cos(LEAN / 2), -math.sin(LEAN / 2), 0, 0)
    body.position = (0, 0, (RADIUS + tire.sag - CROWN) * math.cos(LEAN) + CROWN - 0.01)
    body.velocity = (speed, 0, 0)
    rig.hold()
    rig.run(systems.level_crown)
    return rig, body, wheel


def test_its_crown_is_half_its_width_and_no_more_than_its_radius():
    crown = RoundTire()
    systems.size_crown(crown, Wheel(width=0.18))
    assert (crown.crown_radius, crown.twist) == approx((0.09, 0.03))
    with pytest.raises(jounce.ContentError, match="crown_radius"):
        set_up(Wheel(radius=0.3), RoundTire(crown_radius=0.4))


def test_the_ground_pushes_under_the_centre_of_the_crown():
    rig, body, wheel = leaning()
    contact = systems.shift_contact, systems.find_ground, systems.grip_road, systems.bear_on_crown
    rig.run(*contact, systems.restore_hub, systems.flex_tire, steps=3)
    assert wheel.load == approx(1e5 * 0.01, rel=0.01)
    assert rig.torque(body).x == approx(-wheel.load * (RADIUS - CROWN) * math.sin(LEAN), rel=0.01)


@pytest.mark.parametrize("speed", [10, 0, -10])
def test_rolling_it_turns_toward_its_lean(speed):
    rig, body, wheel = leaning(speed)
    wheel.load, wheel.ground_speed = 1000, speed
    rig.run(systems.shift_contact, systems.find_ground, systems.twist_crown, systems.restore_hub)
    assert rig.torque(body).z == approx(0.02 * 1000 * math.sin(LEAN) * speed / 10)
