import math

import pytest

import jounce
from jounce.components import Body, Checkpoint, Course, Demand, Mount, Racer, Road
from jounce.systems import count_laps, hold_on_grid, pass_checkpoints, run_race_clock
from jounce.testing import set_up

SQUARE = [(0, 0), (50, 0), (50, 100), (-50, 100), (-50, 0)]
LAP = [*SQUARE[1:], (0.5, 0)]


def drive(corners, laps=2):
    """Goes through some points at 10 m/s, from just behind the line. Returns the racer and laps."""
    set_up(road := Road(points=SQUARE, closed=True))
    racer, body, done = Racer(course=road.entity, laps=laps, progress=-1), Body(), []
    here = jounce.Vec3(-1, 0, 0)
    for x, y in corners:
        way = jounce.Vec3(x, y, 0) - here
        steps = math.ceil(way.length() / 2)
        for _ in range(steps):
            here += way / steps
            body.position, body.velocity = here, way.unit() * 10
            run_race_clock(racer, [], dt := way.length() / steps / 10)
            count_laps(racer, body, {road.entity: road}, {}, [], done, dt)
    return racer, [lap.time for lap in done]


def test_laps_are_timed_and_the_clock_stops_at_the_finish():
    racer, times = drive([*LAP, *LAP, (40, 0)])
    assert times == pytest.approx([40.15, 40], abs=0.1)
    assert (racer.best_lap, racer.clock) == pytest.approx((min(times), sum(times)))


def test_a_lap_with_a_short_cut_does_not_count():
    racer, times = drive([(20, 0), (50, 40), *LAP[1:]])
    assert times == []
    assert racer.progress < 30


def test_going_back_mends_a_short_cut():
    assert drive([(20, 0), (50, 40)])[0].cut
    racer, times = drive([(20, 0), (50, 40), (20, 0), *LAP])
    assert len(times) == 1 and not racer.cut


def test_running_wide_costs_only_time():
    assert len(drive([(70, 0), (70, 60), (50, 80), *LAP[1:]])[1]) == 1


@pytest.mark.parametrize("corners", [[(20, 0), (-20, 0)] * 5, [*SQUARE[::-1], (20, 0)]])
def test_crossing_the_line_to_and_fro_or_backward_is_no_lap(corners):
    assert drive(corners)[1] == []


def test_the_countdown_holds_the_brakes_for_its_very_steps_and_then_tells_of_the_start():
    racer, started, held = Racer(clock=-3), [], 0
    while not started:
        hold_on_grid(racer, demand := Demand(drive=1), None)
        run_race_clock(racer, started, 1 / 120)
        held += demand.brake == 1 and demand.drive == 0
    assert held == 360 and racer.clock == 1 / 120


@pytest.mark.parametrize(
    ("end", "passes", "progress"),
    [((2, 0, 0), 0, -3), ((19, 0, 0), 2, 14), ((40, 0, 0), 3, 20), ((5.1, 30, 0), 0, -30)],
)
def test_a_step_passes_checkpoints_in_order_however_many_it_reaches(end, passes, progress):
    course, gates, passed = Course(), [Checkpoint() for _ in range(3)], []
    set_up(course, *([gate, Mount(position=(5 + 10 * n, 0, 0))] for n, gate in enumerate(gates)))
    racer = Racer(course=course.entity, checkpoint=course.first, laps=1, clock=1)
    body, checkpoints = Body(position=end), {each.entity: each for each in gates}  # From 0, 0, 0.

    pass_checkpoints(racer, body, {course.entity: course}, checkpoints, {}, passed, [])

    assert [each.checkpoint for each in passed] == [each.entity for each in gates[:passes]]
    assert racer.progress == pytest.approx(progress, abs=0.01)
    assert (racer.finished(), racer.missed) == (passes == 3, end[1] > 8)
