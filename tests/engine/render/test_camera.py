import math

import numpy as np
import pytest

from jounce import Camera


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fov": 75}, r"math.radians\(75\)"),
        ({"fov": 3}, r"math.radians\(3\)"),
        ({"fov": 0}, "in radians"),
        ({"fov": "wide"}, "in radians"),
        ({"near": 0}, "`near`"),
        ({"position": (1, 2)}, "`position` must be three finite"),
        ({"target": (0, math.nan, 0)}, "`target` must be three finite"),
    ],
)
def test_what_would_draw_a_wrong_picture_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Camera(**{"position": (0, 0, 1), "target": (1, 0, 1)} | options)


def test_a_point_is_projected_to_its_side_even_from_behind():
    camera = Camera(np.zeros(3), [9, 0, 0], fov=math.pi / 2)
    assert camera.project((4, -4, 2), aspect=2) == pytest.approx((0.5, 0.5, 4))
    assert camera.project((-4, -4, 2), aspect=2) == pytest.approx((0.5, 0.5, -4))


def test_a_blend_swings_round_a_subject_with_a_level_horizon():
    behind, ahead = Camera((-8, 0, 3), (0, 0, 0), fov=0.5), Camera((8, 1, 3), (0, 0, 0), fov=1.5)
    half = behind.blend(ahead, 0.5)
    assert half.target == pytest.approx((0, 0, 0), abs=1e-9)
    assert half.position == pytest.approx((-0.5, 8, 3), abs=0.05)
    assert (half.basis[0].z, half.fov) == pytest.approx((0, 1))


def test_a_blend_pans_on_the_spot_and_leaves_a_view_straight_down_smoothly():
    down, level = Camera((0, 0, 9), (0, 0, 0)), Camera((0, 0, 9), (0, 9, 9))
    assert down.blend(level, 0.5).position == pytest.approx((0, 0, 9))
    assert np.array(down.blend(level, 1e-6).basis) == pytest.approx(np.array(down.basis), abs=1e-4)
