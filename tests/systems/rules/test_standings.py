import pytest

from jounce.components import Course, Racer
from jounce.systems import cross_timing_lines, rank_racer


def race(speeds, seconds, laps=5):
    """Racers at steady speeds round a lap of 320 m. Returns them, and their `Finished` events."""
    course, finished = Course(), []
    course.length = 320
    racers = {n: Racer(entity=n, course=9, laps=laps) for n in range(1, len(speeds) + 1)}
    for step in range(1, 4 * seconds + 1):
        for racer, speed in zip(racers.values(), speeds, strict=True):
            if not racer.finished():
                racer.clock, racer.progress = step / 4, speed * step / 4
                racer.laps_done, racer.last_lap = int(racer.progress // 320), 320 / speed
            cross_timing_lines(racer, {}, {9: course})
        for racer in racers.values():
            rank_racer(racer, racers, finished)
    return list(racers.values()), finished


def test_the_gap_is_how_much_sooner_the_leader_was_there():
    racers, _ = race([10, 20, 16], 10)
    assert [each.place for each in racers] == [3, 1, 2]
    assert [each.gap for each in racers] == pytest.approx([10 - 100 / 20, 0, 10 - 160 / 20])


def test_a_racer_who_is_lapped_is_told_so_and_still_has_a_gap():
    slow = race([40, 10], 20)[0][1]
    assert slow.laps_behind == 1 and slow.gap == pytest.approx(20 - 200 / 40)


def test_each_finishes_once_in_its_place():
    racers, finished = race([32, 40], 12, laps=1)
    assert [(each.vehicle, each.place, each.time) for each in finished] == [(2, 1, 8), (1, 2, 10)]
    assert racers[0].gap == 2


def test_racers_on_another_course_do_not_count():
    own, other = Racer(entity=1, course=8), Racer(entity=2, course=9, progress=50)
    rank_racer(own, {1: own, 2: other}, [])
    assert own.place == 1
