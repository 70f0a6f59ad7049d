"""What is drawn must turn just as what is simulated does."""

import numpy as np
import pytest

from jounce import Quat, Vec3
from jounce.engine.math import turn
from jounce.engine.render.rotation import about, pointing, rotate, unit, unrotate


def test_whole_arrays_turn_as_single_quaternions_do():
    random = np.random.default_rng(0)
    turns, vectors = unit(random.normal(size=(20, 4))), random.normal(size=(20, 3))
    found = rotate(turns, vectors), unrotate(turns, vectors)
    for each, vector, there, back in zip(turns, vectors, *found, strict=True):
        each, vector = Quat(*each), Vec3(*vector)
        assert (*there, *back) == pytest.approx((*each.rotate(vector), *each.unrotate(vector)))
        assert about(vector, vector.length()) == pytest.approx(turn(vector))


@pytest.mark.parametrize("direction", [(0, 0, 1), (0, 0, -1), (0.6, 0, -0.8), (0, 1, 0)])
def test_z_can_be_pointed_any_way(direction):
    assert rotate(pointing(direction), (0, 0, 1)) == pytest.approx(direction, abs=1e-9)
