"""Any mix of components is either refused with a reason, or drives and stays finite."""

import random

import numpy as np
import pytest

import jounce
from jounce import ContentError
from jounce.components import Body, Controls, Wheel
from mixes import vehicle
from rigs import level, thing

YARD = level(ramp=thing((25, 0, 0.9), (0, "-15 deg", 0), Collider={"box": [8, 30, 0.3]}))


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "rate"), [(0, 120), (1, 30)])
def test_any_mix_is_refused_with_a_reason_or_stays_finite(seed, rate):
    chance, world, cars = random.Random(seed), jounce.World(YARD, rate=rate), []
    for number in range(120):
        try:
            cars.append(world.spawn(vehicle(chance), (-12 * (number % 6), 9 * (number // 6) - 90)))
        except ContentError as error:
            assert error.place and len(error.problem) > 20
    assert len(cars) > 50
    for _ in range(15):
        for car in cars:
            controls = world.get(car, Controls)
            for name in ("throttle", "steer", "strafe", "rise", "view_heading"):
                setattr(controls, name, chance.uniform(-1.2, 1.5))
            for name in ("handbrake", "nitrous", "flip", "fire", "fly"):
                setattr(controls, name, chance.random() < 0.3)
        world.step(rate)
        bodies = world.table(Body)
        assert (
            np.isfinite(bodies["position"]).all() and np.isfinite(world.table(Wheel)["spin"]).all()
        )
        assert abs(bodies["velocity"]).max() < 300
        assert bodies["position"][:, 2].min() > -0.5
