import math

import pytest

import jounce
import rigs
from jounce.components import Body, Checkpoint, Course, Demand, Racer, Road
from jounce.systems import count_laps, hold_on_grid, pass_checkpoints, run_race_clock

SQUARE = [(0, 0), (50, 0), (50, 100), (-50, 100), (-50, 0)]
LAP = [*SQUARE[1:], (0.5, 0)]


def drive(corners, laps=2):
    """Goes through some points at 10 m/s, from just behind the line. Returns the racer and laps."""
    world = jounce.World(rigs.level(track=rigs.thing(Road={"points": SQUARE, "closed": True})))
    (road,) = world.all(Road)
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


def test_checkpoints_count_only_in_order_and_several_may_be_passed_in_one_step():
    gates = {f"at_{x}": rigs.thing((x, 0, 0), Checkpoint={}) for x in (0, 10, 20)}
    world = jounce.World(rigs.level(way=rigs.thing(Course={}) | {"children": gates}))
    (course,), checkpoints = world.all(Course), {c.entity: c for c in world.all(Checkpoint)}
    racer = Racer(course=course.entity, checkpoint=course.first, laps=1, clock=1)

    def move(start, end):
        body, passed = Body(position=(end, 0, 0), last_position=(start, 0, 0)), []
        pass_checkpoints(racer, body, {course.entity: course}, checkpoints, {}, passed, [])
        return len(passed), racer.progress

    assert [move(5, 15), move(-1, 14), move(14, 21)] == [(0, -15), (2, 14), (1, 20)]
    assert racer.finished()
