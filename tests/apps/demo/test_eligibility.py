import math

import pytest

from jounce.apps.demo.game import Game, Setup
from jounce.components import Autopilot, Chassis, Ghost, Health
from rigs import level, thing


@pytest.fixture
def race(tmp_path):
    def start(parts="", radius=25, **keys):
        turns = [n * math.tau / 16 for n in range(16)]
        ring = [[radius * math.cos(each), radius * math.sin(each)] for each in turns]
        road = thing(Road={"points": ring, "closed": True, "width": 12})
        (tmp_path / "ring.yaml").write_text(str(level(road=road) | keys))
        (tmp_path / "car.yaml").write_text(f"extends: hatchback\ncomponents: [{parts}]")
        game = Game(Setup(str(tmp_path / "car.yaml"), str(tmp_path / "ring.yaml"), "race", laps=1))
        game.world.attach(game.player, Autopilot())
        return game

    return start


def known(game):
    """Whether it starts with a record, and with a ghost."""
    return dict(game.scores.times())["Record lap"] != "–", bool(game.world.all(Ghost)[0].trail)


def test_records_go_with_the_values_in_the_files_and_not_with_their_names(race):
    game = race()
    game.world.step(120 * 5)
    game.world.reload(game.player, game.setup.vehicle)
    game.world.step(120 * 30)
    assert known(race("Chassis: {mass: 700}")) == known(race(radius=20)) == (False, False)
    assert known(race(gravity=3.71)) == (False, False)
    assert known(race("Bodywork: {color: red}")) == (True, True)


def test_a_vehicle_that_is_tuned_in_the_race_sets_nothing_even_if_it_is_put_back(race, data):
    game = race()
    chassis = game.world.get(game.player, Chassis)
    for mass in 700, chassis.mass:
        chassis.mass = mass
        game.world.step(120 * 18)
    assert game.scores.racer.finished() and "record" not in game.scores.notice()
    assert "No records" in dict(game.scores.times())
    assert not data.exists()


def test_a_wreck_is_still_the_same_vehicle():
    game = Game(Setup("raider", "circuit", "race"))
    game.world.get(game.player, Health).damage = 1000
    game.world.step(120 * 9)
    assert "Record lap" in dict(game.scores.times())
