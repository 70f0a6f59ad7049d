import pytest

import jounce
from jounce.apps.replay.playback import Playback
from jounce.components import Timer
from jounce.events import TimerElapsed


def test_a_replay_shows_a_timers_time_and_tells_its_events():
    world = jounce.World()
    timer = {"duration": 1000, "elapsed": 999.013, "repeat": True}
    entity = world.spawn({"components": [{"Timer": timer}]})
    recorder = world.record()
    world.step(240)
    playback = Playback(recorder.stop())
    heard = []
    playback.world.on(TimerElapsed, heard.append)
    playback.play(0.51)
    assert playback.world.get(entity, Timer).remaining() == pytest.approx(0.477, abs=1e-3)
    playback.play(0.46)  # Between the frames before and after it begins again.
    assert playback.world.get(entity, Timer).remaining() < 0.05
    playback.play(1)
    assert [each.count for each in heard] == [1] and playback.verify() is None
