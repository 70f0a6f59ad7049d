import pytest

import jounce
from jounce.components import Timer
from jounce.events import TimerElapsed
from jounce.systems import run_timer


def steps_of_events(timer, steps, dt=1 / 120):
    """The steps, counted from 1, in which a timer elapses."""
    found = []
    for step in range(1, steps + 1):
        run_timer(timer, events := [], dt)
        found += [step] * len(events)
    return found


@pytest.mark.parametrize("rate", [50, 60, 120, 144, 1000])
def test_a_timer_elapses_once_in_the_very_step(rate):
    timer = Timer(duration=0.5)
    assert steps_of_events(timer, rate, 1 / rate) == [rate // 2]
    assert timer.finished() and (timer.remaining(), timer.elapsed, timer.count) == (0, 0.5, 1)


def test_a_period_that_is_no_whole_number_of_steps_does_not_drift():
    found = steps_of_events(Timer(duration=0.07, repeat=True), 840)  # 8.4 steps
    assert found == [-(-84 * n // 10) for n in range(1, 101)]


def test_a_period_shorter_than_a_step_is_counted_each_time():
    timer = Timer(duration=0.001, repeat=True)
    assert steps_of_events(timer, 3, 0.01) == [1, 2, 3] and timer.count == 30


def test_it_can_be_paused_extended_and_restarted():
    timer = Timer(duration=1)
    steps_of_events(timer, 60)
    timer.paused = True
    assert steps_of_events(timer, 200) == [] and timer.remaining() == pytest.approx(0.5)
    timer.paused, timer.duration = False, 2
    assert steps_of_events(timer, 200) == [180]
    timer.restart()
    assert steps_of_events(timer, 250) == [240]


def heard_in(world):
    heard = []
    world.on(TimerElapsed, lambda event: heard.append((event.count, round(world.time * 120))))
    return heard


def test_after_an_hour_it_is_still_exact():
    world = jounce.World()
    world.spawn({"components": [{"Timer": {"duration": "60 min"}}]})
    heard = heard_in(world)
    world.step(3600 * 120 + 5)
    assert heard == [(1, 3600 * 120)]


def test_a_snapshot_keeps_it_for_another_world():
    world, other = jounce.World(), jounce.World()
    entity = world.spawn({"components": [{"Timer": {"duration": 1, "repeat": True, "name": "a"}}]})
    world.step(150)
    heard = heard_in(other)
    other.restore(world.snapshot())
    other.step(220)
    assert heard == [(2, 240), (3, 360)] and other.get(entity, Timer).name == "a"
