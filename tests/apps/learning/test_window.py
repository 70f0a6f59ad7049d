"""Rendering."""

import subprocess
import sys

import numpy as np
import pytest

import screens

SMALL = {"render_size": (160, 90), "random_start": False}


@pytest.fixture
def drawing(opengl):
    yield
    opengl.switch_to()


def blue_share(frame):
    """Of the patch where the camera keeps the car. The sedan is blue, and the road grey."""
    red, _, blue = frame[60:75, 74:86].astype(int).transpose(2, 0, 1)
    return np.mean(blue > red + 30)


def test_each_frame_follows_its_own_car(vector, drawing):
    env = vector(2, render_mode="rgb_array", **SMALL)
    env.reset()
    for _ in range(90):
        env.step([[1, 0], [0.2, 0.3]])
    first, second = env.render()
    env.close()
    assert (first.shape, first.dtype) == ((90, 160, 3), np.uint8)
    assert min(blue_share(first), blue_share(second)) > 0.6
    assert np.mean(first != second) > 0.3


def test_drawing_does_not_change_an_episode(single, drawing):
    plain, drawn = single(**SMALL), single(render_mode="rgb_array", **SMALL)
    assert (plain.reset(seed=1)[0] == drawn.reset(seed=1)[0]).all()
    for _ in range(6):
        drawn.render()
        assert (plain.step([1, 0.3])[0] == drawn.step([1, 0.3])[0]).all()
    drawn.close()


def test_with_no_display_it_warns_and_goes_on(single, drawing):
    with single(render_mode="human", **SMALL) as env:
        with pytest.warns(UserWarning, match="no display"):
            env.reset()
        assert env.step([1, 0])[1] > 0


@pytest.mark.slow
def test_check_env_draws_both_ways_on_a_display(opengl):
    script = """
import gymnasium, jounce.apps.learning
from gymnasium.utils.env_checker import check_env
check_env(gymnasium.make("jounce/Race-v0", level="hills", render_size=(160, 90)).unwrapped)
plain, shown = (gymnasium.make("jounce/Race-v0", render_mode=mode) for mode in (None, "human"))
plain.reset(seed=1), shown.reset(seed=1)
assert all((plain.step([1, 1])[0] == shown.step([1, 1])[0]).all() for _ in range(3))
"""
    with screens.display() as environment:
        command = [sys.executable, "-W", "error::UserWarning", "-c", script]
        subprocess.run(command, env=environment, check=True, timeout=300)
