import math
from pathlib import Path

from pytest import approx

import jounce
from jounce.components import Body
from rigs import drive, start

BUS = str(Path(jounce.__file__).parent / "examples/articulated_bus.yaml")


def test_it_bends_as_geometry_says_and_then_straightens_and_reaches_its_speed():
    world, bus = start(BUS)
    front, tail = world.parts(bus, Body)

    def bend():
        return math.remainder(front.orientation.heading() - tail.orientation.heading(), math.tau)

    for _ in range(300):
        drive(world, bus, 0.1, steer=0.7, throttle=max(0.4 * (2 - front.forward_speed()), 1e-3))
    # The middle axle runs at R, the turntable is 2.4 m behind it, and the last axle 4.5 m more.
    radius = front.forward_speed() / front.angular_velocity.z
    expected = math.atan(2.4 / radius) + math.asin(4.5 / math.hypot(radius, 2.4))
    assert radius < 13 and bend() == approx(expected, rel=0.04)

    drive(world, bus, 40, steer=0, throttle=1)
    assert front.forward_speed() == approx(80 / 3.6, rel=0.02) and abs(bend()) < 0.01
