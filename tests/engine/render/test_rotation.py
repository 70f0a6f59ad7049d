"""What is drawn must turn just as what is simulated does."""

import numpy as np
import pytest

from jounce import Quat, Vec3
from jounce.engine.math import turn
from jounce.engine.render.rotation import about, compose, pointing, rotate, unit, unrotate


def test_whole_arrays_turn_as_single_quaternions_do():
    random = np.random.default_rng(0)
    (outer, inner), vectors = unit(random.normal(size=(2, 20, 4))), random.normal(size=(20, 3))
    found = rotate(outer, vectors), unrotate(outer, vectors), compose(outer, inner)
    for a, b, vector, there, back, both in zip(outer, inner, vectors, *found, strict=True):
        a, b, vector = Quat(*a), Quat(*b), Vec3(*vector)
        assert (*there, *back, *both) == pytest.approx(
            (*a.rotate(vector), *a.unrotate(vector), *(a * b))
        )
        assert about(vector, vector.length()) == pytest.approx(turn(vector))


@pytest.mark.parametrize("direction", [(0, 0, 1), (0, 0, -1), (0.6, 0, -0.8), (0, 1, 0)])
def test_z_can_be_pointed_any_way(direction):
    assert rotate(pointing(direction), (0, 0, 1)) == pytest.approx(direction, abs=1e-9)
