"""A race of models is in proportion to them."""

import pytest
import yaml

import jounce
from jounce.apps.demo.game import Game, Setup
from jounce.components import Racer, Road
from jounce.events import Stranded
from rigs import track

S = 0.1


@pytest.fixture
def race(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "track.yaml").write_text(yaml.safe_dump(track(S)))
    (tmp_path / "car.yaml").write_text(f"extends: hatchback\nscale: {S}")
    return Game(Setup("car.yaml", "track.yaml", "race", laps=1, autopilot=True), visible=False)


def test_models_race_from_a_grid_of_their_size(race):
    stranded = []
    race.world.on(Stranded, stranded.append)
    assert min(racer.progress for racer in race.world.all(Racer)) > -70 * S
    race.world.step(120 * 25)
    assert all(racer.finished() for racer in race.world.all(Racer)) and not stranded


@pytest.mark.parametrize(("beyond", "counts"), [(0.15, True), (0.6, False)])
def test_the_verge_is_in_proportion(race, beyond, counts):
    world, car = race.world, race.player
    here = world.get(race.race.course, Road).route.segments[10]
    world.place(car, (here.start + jounce.Vec3(0, -here.right - beyond, 0))[:2])
    world.get(car, Racer).segment = -1
    world.step(2)
    assert (world.get(car, Racer).segment >= 0) == counts
