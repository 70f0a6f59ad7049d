import math

import pytest

import jounce
import rigs
from jounce.apps.demo.laps import Racer, count_laps
from jounce.components import Body, Road

SQUARE = [(0, 0), (50, 0), (50, 100), (-50, 100), (-50, 0)]
LAP = [*SQUARE[1:], (0.5, 0)]


def drive(corners, laps=2):
    """Goes through some points at 10 m/s, from just behind the line. Returns the racer and laps."""
    world = jounce.World(rigs.level(track=rigs.thing(Road={"points": SQUARE, "closed": True})))
    (road,) = world.all(Road)
    racer, body, done = Racer(road=road.entity, laps=laps, progress=-1), Body(), []
    here = jounce.Vec3(-1, 0, 0)
    for x, y in corners:
        way = jounce.Vec3(x, y, 0) - here
        steps = math.ceil(way.length() / 2)
        for _ in range(steps):
            here += way / steps
            body.position, body.velocity = here, way.unit() * 10
            count_laps(racer, body, {road.entity: road}, done, way.length() / steps / 10)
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
