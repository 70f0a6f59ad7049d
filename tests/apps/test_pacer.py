import pytest

from jounce.apps.pacer import LONGEST_FRAME, Pacer


@pytest.mark.parametrize("frames", [20, 60, 144, 240])
def test_a_second_is_the_same_steps_at_any_frame_rate(frames):
    pacer = Pacer(1 / 120)
    assert sum(pacer.steps(1 / frames) for _ in range(frames)) == 120


def test_the_remainder_of_a_frame_is_the_blend():
    pacer = Pacer(0.01)
    assert pacer.steps(0.0275) == 2
    assert pacer.blend == pytest.approx(0.75)


def test_a_stall_does_not_snowball():
    pacer = Pacer(0.01)
    assert pacer.steps(30.0) == round(LONGEST_FRAME / 0.01)
    assert pacer.steps(0.01) == 1


def test_a_pause_owes_nothing_afterwards_and_slow_motion_takes_fewer_steps():
    pacer = Pacer(0.01)
    pacer.paused = True
    assert pacer.steps(0.08) == 0
    pacer.paused, pacer.speed = False, 0.25
    assert pacer.steps(0.08) == 2
