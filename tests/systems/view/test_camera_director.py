import math

import pytest

from jounce import Camera
from jounce.systems.view.camera_director import CameraDirector


def at(x):
    return Camera((x, 0, 5), (x + 10, 0, 5))


def run(director, stock, seconds):
    return [director.update(stock, 0.05) for _ in range(round(seconds / 0.05))]


def test_a_blend_eases_to_a_camera_that_moves():
    director, goal = CameraDirector(), [100]
    director.blend_to(lambda: at(goal[0]), 1.0)
    places = [each.position.x for each in run(director, at(0), 0.5)]
    assert places[0] < 1 and places[-1] == pytest.approx(50)
    goal[0] = 200
    assert run(director, at(0), 0.55)[-1] == at(200)


def test_a_blend_that_interrupts_another_does_not_jump():
    director = CameraDirector()
    director.blend_to(at(100), 1.0)
    before = run(director, at(0), 0.5)[-1]
    director.blend_to(None, 1.0)
    assert director.update(at(0), 0.0) == before
    assert run(director, at(0), 1.05)[-1] == at(0) and director.is_stock


def test_a_shake_turns_the_camera_a_little_and_dies_away():
    director = CameraDirector()
    director.shake(1.0, 1.0)
    cameras = run(director, at(0), 1.05)
    angles = [math.acos(min(each.gaze.unit().x, 1)) for each in cameras]
    assert 0.02 < max(angles[:5]) < 0.09 and max(angles[15:]) < 0.004
    assert {each.position for each in cameras} == {(0, 0, 5)} and cameras[-1] == at(0)
