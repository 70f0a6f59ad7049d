import math
from types import SimpleNamespace

import pytest

from jounce import Quat, Vec3
from jounce.components import Body, Ghost, Racer, Wheel
from jounce.systems import move_ghost, note_trail

HALF = math.sqrt(0.5)


def test_a_ghost_is_between_two_poses_by_the_laps_clock():
    ghost = Ghost(racer=7, trail=(0, 0, 0, 1, 1, 0, 0, 0, 2, 4, 0, 1, -HALF, 0, 0, -HALF))
    body, wheel = Body(position=(1, 0, 1)), Wheel(radius=0.5)
    move_ghost(ghost, body, [wheel], {7: Racer(clock=31.0, lap_began=30.0)})
    assert body.position == (2, 0, 1) and wheel.angle == 2
    assert body.orientation.heading() == pytest.approx(math.pi / 4)
    move_ghost(ghost, body, [wheel], {7: Racer(clock=33.0, lap_began=30.0)})
    assert body.position.z < -100  # Out of sight.


def test_a_pose_is_noted_ten_times_a_second_from_the_start():
    ghost, passed, bodies = (
        Ghost(racer=7),
        [],
        {7: Body(position=Vec3(1, 2, 3), orientation=Quat(1, 0, 0, 0))},
    )
    log = SimpleNamespace(points=[])
    for step in range(-64, 64):
        note_trail(ghost, {7: Racer(clock=step / 64)}, bodies, log, passed)
    assert len(passed) == len(log.points) == 10 and passed[0].time == 0
