import math
from pathlib import Path

import pytest
from pytest import approx

from jounce.components import Propeller
from rigs import drive, start

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(("rate", "scale"), [(120, 1), (30, 1), (120, 3)])
def test_the_quadcopter_hovers_on_its_rotors_turns_and_lands(rate, scale):
    world, quad = start(
        {"extends": str(EXAMPLES / "quadcopter.yaml"), "scale": scale}, rate=rate, sleep=True
    )
    drive(world, quad, 3, rise=1)
    body, rotors = drive(world, quad, 12, rise=0), world.children(quad, Propeller)
    assert body.position.z > 8 and body.velocity.length() < 0.05
    assert [each.thrust for each in rotors] == approx([body.mass * 9.81 / 4] * 4, rel=0.01)
    drive(world, quad, 3, pitch=-1, roll=1)
    assert body.velocity.x > 4 and body.velocity.y > 4
    drive(world, quad, 6, pitch=0, roll=0, steer=1)
    assert body.angular_velocity.z == approx(math.pi / 2 / math.sqrt(scale), rel=0.35)
    drive(world, quad, 30, steer=0, rise=-0.5)
    assert drive(world, quad, 5, rise=0).asleep and body.orientation.up().z > 0.99


def test_the_rocket_sled_runs_straight_to_where_drag_takes_its_thrust():
    world, sled = start(str(EXAMPLES / "rocket_sled.yaml"))
    body = drive(world, sled, 1, throttle=1)
    assert body.velocity.x == approx(15000 / 600, rel=0.06)
    top = drive(world, sled, 30).velocity.x
    assert 0.9 < top / math.sqrt(15000 / (0.5 * 1.225 * 0.5)) < 1
    assert abs(body.position.y) < 2 and body.position.z < 0.5
    assert 0 < drive(world, sled, 10, throttle=-1, brake=1).velocity.x < top / 4
