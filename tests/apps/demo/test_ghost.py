import math

import pytest

from jounce.apps.demo.game import Game, Setup
from jounce.components import Autopilot, Body, Ghost
from jounce.components.rules.ghost import AWAY
from rigs import level, thing


def test_the_best_lap_comes_back_as_a_ghost_in_the_next_race_and_touches_nothing(tmp_path):
    ring = [[40 * math.cos(n * math.tau / 16), 40 * math.sin(n * math.tau / 16)] for n in range(16)]
    file = tmp_path / "ring.yaml"
    file.write_text(str(level(road=thing(Road={"points": ring, "closed": True, "width": 12}))))
    ends = []
    for race in range(2):
        game = Game(Setup("hatchback", str(file), "race", laps=1))
        world, (ghost,) = game.world, game.world.all(Ghost)
        world.attach(game.player, Autopilot())
        world.step(120 * 12)
        own, shade = (world.get(each, Body).position for each in (game.player, ghost.entity))
        assert math.dist(shade, own if race else AWAY) < 0.05
        world.step(120 * 25)
        ends.append(game.scores.racer.clock)
        assert ghost.trail[-8] == pytest.approx(game.scores.racer.best_lap, abs=1e-4)
    assert ends[0] == ends[1]
