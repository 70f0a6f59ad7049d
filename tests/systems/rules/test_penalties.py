import pytest

from jounce.components import Body, Demand, Racer
from jounce.events import Collision
from jounce.systems import penalise_walls, serve_penalty


def hit(racer, body, other=9, impulse=500.0, normal=(0, 1, 0)):
    collision = Collision(a=body.entity, b=other, impulse=impulse, normal=normal)
    penalise_walls(racer, body, [collision], {2: Body(kinematic=False)}, 0.01)


def test_a_wall_costs_time_for_all_that_it_pushes_but_a_brush_a_rival_and_a_landing_do_not():
    racer, body = Racer(wall_penalty=True), Body(entity=1, mass=100)
    hit(racer, body, other=2)
    hit(racer, body, normal=(0, 0, 1))
    hit(racer, body, impulse=100)
    assert racer.penalty == 0
    body.blow = (0, 10, 0)  # It goes on scraping.
    for _ in range(90):
        penalise_walls(racer, body, [], {}, 0.01)
    assert racer.penalty == pytest.approx(0.7 * (1 + 90 * 0.1) - 1, abs=0.05)


@pytest.mark.parametrize(("speed", "drive", "left"), [(30, 0, 2), (4, 1, 1.5)])
def test_a_penalty_is_served_only_slowly(speed, drive, left):
    racer, demand = Racer(penalty=2), Demand(drive=1)
    serve_penalty(racer, demand, Body(velocity=(speed, 0, 0)), 0.5)
    assert (demand.drive, demand.brake > 0, racer.penalty) == (drive, not drive, left)


@pytest.mark.parametrize(
    ("seconds", "impulse", "penalty"), [(2, 500, 2 * 2.5), (150, 500, 2.5), (2, 100, 0)]
)
def test_a_penalty_soon_after_another_is_longer_but_a_brush_stays_free(seconds, impulse, penalty):
    racer, body = Racer(wall_penalty=True, penalty=2), Body(entity=1, mass=100)
    for _ in range(10 * seconds):
        serve_penalty(racer, Demand(), body, 0.1)
        penalise_walls(racer, body, [], {}, 0.1)
    hit(racer, body, impulse=impulse)
    assert racer.penalty == pytest.approx(penalty, rel=0.03)


def test_walls_are_free_unless_the_race_says_otherwise():
    hit(racer := Racer(), Body(entity=1, mass=100), impulse=5000)
    assert racer.penalty == 0
