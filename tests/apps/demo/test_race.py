import math

import pytest

from jounce import Refused, clock_text
from jounce.apps.demo.game import Game, Setup
from jounce.components import Autopilot, Body, Controls, Health, Road

RACE = Setup("hatchback", "circuit", "race", laps=1)


def test_a_race_from_the_countdown_to_a_record_that_the_next_run_knows():
    game = Game(RACE)
    world, scores = game.world, game.scores
    world.attach(game.player, Autopilot())
    grid = world.table(Body)["position"][:8].copy()
    assert (scores.headline(), scores.place(), len(scores.table())) == ("3", 8, 8)
    world.step(350)
    assert scores.headline() == "1"
    assert abs(world.table(Body)["position"][:8] - grid).max() < 0.1
    world.step(120 * 110)

    clocks = [racer.clock for racer in scores.standings()]
    assert clocks == sorted(clocks) and 50 < clocks[0] < clocks[-1] < 105
    assert scores.headline().endswith("place") and scores.notice().endswith("a record")
    assert dict(Game(RACE).scores.times())["Record lap"] == clock_text(scores.racer.best_lap)


def test_a_short_cut_is_called_and_recovery_goes_back_to_the_last_fair_place():
    game = Game(RACE)
    world, race = game.world, game.race
    world.step(120 * 4)
    before = game.scores.racer.progress
    world.place(game.player, (252, 115))
    world.step(2)
    assert game.scores.notice().startswith("Short cut") and game.scores.place() == 8
    race.recover(game.player)
    world.step(2)
    assert not game.scores.racer.cut and game.scores.racer.progress == pytest.approx(
        before, abs=0.1
    )


@pytest.mark.parametrize("vehicle", ["supercar", "hovercraft"])
def test_a_driver_who_never_lifts_and_lets_the_walls_turn_the_vehicle_comes_last(vehicle):
    game = Game(Setup(vehicle, "circuit", "race", laps=1))
    world, own, route = game.world, game.scores.racer, game.world.get(game.race.course, Road).route
    body, controls = world.get(game.player, Body), world.get(game.player, Controls)
    controls.throttle, notices, near = 1, set(), -1
    while own.clock < 120 and sum(racer.finished() for racer in game.scores.standings()) < 7:
        near = route.nearest(body.position, near)
        aim = route.segments[route.step(near, 8)].start
        x, y, _ = body.orientation.unrotate(aim - body.position)
        controls.steer = 2 * math.atan2(y, x) - 0.3 * body.angular_velocity.z  # Or it may spin.
        world.step(12)
        notices.add(game.scores.notice()[:12])
        assert not own.finished()
    assert game.scores.place() == 8 and own.progress > 500 and "Wall penalty" in notices


def test_a_rival_on_its_roof_is_put_back_on_the_track():
    game = Game(Setup("sedan", "circuit", "race"))
    body = game.world.get(game.scores.standings()[0].entity, Body)
    body.position, body.orientation = (-8, 11, 1), (0, 1, 0, 0)
    game.world.step(120 * 20)
    assert body.position.x > 30


def test_a_wreck_comes_back_where_it_had_got_to():
    game = Game(Setup("raider", "circuit", "race"))
    world, car = game.world, game.player
    world.get(car, Controls).throttle = 1
    world.step(120 * 9)
    world.get(car, Health).damage = 1000
    world.step(120 * 9)
    assert not world.get(car, Health).wrecked and world.get(car, Body).position.x > 0


def test_recovery_avoids_what_stands_there_and_leaves_a_wreck_alone():
    game = Game(Setup("raider", "circuit", "race"))
    world, car, progress = game.world, game.player, game.scores.racer.progress
    body = world.get(car, Body)
    world.place(car, (0, -100))
    world.spawn({"components": [{"Collider": {"box": [3, 30, 2]}}]}, (progress, 0))
    game.race.recover(car)
    assert progress - 15 < body.position.x < progress - 3.5 and body.position.z < 1
    world.place(car, (0, -100))
    world.get(car, Health).damage = 1000
    world.step()
    game.race.recover(car)
    assert body.position.y == pytest.approx(-100, abs=0.1)


@pytest.mark.parametrize(
    ("vehicle", "level", "reason"),
    [
        ("pawn", "circuit", "cannot race"),
        ("trailer", "circuit", "cannot"),
        *((each, "circuit", "along a road") for each in ("airplane", "bicycle", "speedboat")),
        ("sedan", "flat", "Road"),
    ],
)
def test_what_cannot_be_a_race_is_refused(vehicle, level, reason):
    with pytest.raises(Refused, match=reason):
        Game(Setup(vehicle, level, "race"))
