"""The stock bicycle against the linearised equations of Meijaard et al. (2007)."""

import math

import numpy as np
import pytest
from pytest import approx

from jounce import Vec3
from jounce.components import Hinge, Rider, Wheel
from rigs import drive, start

# In m/s, and an eigenvalue in 1/s, from M·q″ + v·C₁·q′ + (g·K₀ + v²·K₂)·q = 0.
WEAVE_SPEED, CAPSIZE_SPEED, WEAVE_AT_5 = 4.292, 6.024, -0.775 + 4.465j


def nudged(speed, push, rate=120, source="bicycle"):
    world, bike = start(source, speed=speed, rate=rate, sleep=True)
    body = drive(world, bike, 0.5)
    body.apply_impulse((0, push, 0), body.position + Vec3(0, 0, 0.3))
    return world, bike, body


def eigenvalues(speed, rate, source="bicycle", pace=1.0):
    """Those of the linear map that best fits the lean and the steer after a small push."""
    world, bike, body = nudged(speed, 0.01, rate, source)
    (hinge,), stride, samples = world.children(bike, Hinge), rate // 30, []
    world.step(6 * stride)
    for _ in range(90):
        world.step(stride)
        samples.append((body.orientation.left().z, hinge.angle))
    states = np.hstack([samples[:-2], samples[2:]])
    fitted = np.linalg.lstsq(states[:-1], states[1:])[0]
    return np.log(np.linalg.eigvals(fitted).astype(complex)) * 30 / pace


@pytest.mark.parametrize(("rate", "within"), [(120, 0.04), (960, 0.01)])
def test_it_balances_between_the_weave_speed_and_the_capsize_speed(rate, within):
    def growth(speed):
        return eigenvalues(speed, rate).real.max()

    assert growth(WEAVE_SPEED * (1 - within)) > 0 > growth(WEAVE_SPEED * (1 + within))
    assert growth(CAPSIZE_SPEED * (1 - within)) < 0 < growth(CAPSIZE_SPEED * (1 + within))
    assert eigenvalues(5, rate).imag.max() == approx(WEAVE_AT_5.imag, rel=within)


def test_its_weave_dies_away_as_the_benchmarks_does_at_any_scale():
    for scale in (1, 4):
        source, pace = {"extends": "bicycle", "scale": scale}, 1 / math.sqrt(scale)
        weave = max(eigenvalues(5 / pace, 960, source, pace), key=lambda each: each.imag)
        assert weave == approx(WEAVE_AT_5, abs=0.04)


def test_nobody_steers_it_and_it_rights_itself_at_5_and_falls_at_3():
    world, bike, body = nudged(5, 20)
    assert not world.has(bike, Rider)
    assert drive(world, bike, 1).orientation.up().z < math.cos(0.02)
    assert drive(world, bike, 20).orientation.up().z > math.cos(0.001)
    assert body.velocity.length() == approx(5, rel=0.01)
    world, bike, _ = nudged(3, 1)
    assert drive(world, bike, 8).orientation.up().z < 0.5


def test_its_wheels_carry_the_weight_as_the_lever_rule_says():
    world, bike = start("bicycle", speed=5)
    world.step(120)
    loads = {each.radius: each.load for each in world.children(bike, Wheel)}
    front = 9.81 * (85 * 0.3 + 4 * 0.9 + 3 * 1.02) / 1.02
    assert loads == approx({0.35: front, 0.3: 94 * 9.81 - front}, rel=1e-3)
