"""What a release has stored opens whole, and needs none of the files that it was made from."""

import json
import math
import shutil
from pathlib import Path

import pytest

import jounce
from jounce import clock_text
from jounce.apps.common.input.bindings import Action, load_bindings
from jounce.apps.demo.game import Game, Setup
from jounce.apps.replay.playback import Playback
from jounce.components import Body, Ghost, Pawn
from jounce.main import main
from released import scene

HERE = Path(__file__).parent
each_release = pytest.mark.parametrize(
    "release", sorted(each.parent for each in HERE.glob("*/names.json")), ids=lambda at: at.name
)
each_world = pytest.mark.parametrize(
    "stored", sorted(HERE.glob("*/*.snapshot")), ids=lambda at: f"{at.parent.name}-{at.stem}"
)


def facts_of(stored):
    facts = json.loads(stored.with_suffix(".json").read_bytes())
    return facts["entities"], facts["each second"]


def furthest(world, entities, positions):
    """How far, in m, any of the entities is from its position."""
    return max(math.dist(world.get(e, Body).position, positions[n]) for n, e in entities.items())


@each_world
def test_a_snapshot_holds_its_meshes_and_goes_on_towing(stored):
    (entities, path), world = facts_of(stored), jounce.World()
    world.restore(stored.read_bytes())

    assert world.time == pytest.approx(2) and furthest(world, entities, path[1]) < 1e-9
    assert scene.meshes_in(world) == scene.MESHES
    assert scene.ramp_top(world) == pytest.approx(scene.RAMP_TOP)
    world.step(120)
    # Coasting would leave them 0.8 m short. Another solver may differ by less.
    assert furthest(world, entities, path[2]) < 0.3
    assert world.get(entities["pawn"], Pawn).vehicle == entities["truck"]


@each_world
def test_a_snapshot_can_be_stored_again(stored):
    first, second = jounce.World(), jounce.World()
    first.restore(stored.read_bytes())
    second.restore(first.snapshot())
    assert scene.meshes_in(second) == scene.MESHES


@each_world
def test_a_replay_shows_what_was_recorded_whatever_the_physics_now_does(stored, monkeypatch):
    monkeypatch.setattr(jounce.World, "step", None)
    (entities, path), tape = facts_of(stored), stored.with_suffix(".replay")
    playback = Playback(tape.read_bytes())

    assert playback.length == pytest.approx(2) and playback.subject() == entities["pawn"]
    for positions in path[:2]:
        playback.play(1.0)
        assert furthest(playback.world, entities, positions) < 1e-6
    assert scene.meshes_in(playback.world) == scene.MESHES


@each_world
def test_a_replay_plays_to_its_end_and_its_check_ends_in_a_verdict(stored, capsys):
    tape = str(stored.with_suffix(".replay"))
    assert main(["replay", tape, "--headless"]) == 0
    assert capsys.readouterr().out == "Played to 2.0 s of 2.0 s.\n"
    # Another release's arithmetic may differ, which is no damage.
    status, verdict = main(["replay", tape, "--verify"]), capsys.readouterr().out
    assert ("come out the same", "is the first that differs")[status] in verdict


@each_world
def test_a_replay_is_drawn_with_its_textures(stored, opengl, tmp_path):
    tape, picture = stored.with_suffix(".replay"), tmp_path / "end.png"
    assert main(["replay", str(tape), "--headless", "--screenshot", str(picture)]) == 0
    assert scene.share_of(scene.RED, picture) > 0.005


@each_release
def test_race_records_and_their_ghost_are_found(release, tmp_path, monkeypatch):
    monkeypatch.setenv("JOUNCE_DATA", str(shutil.copytree(release / "records", tmp_path / "data")))
    (time,) = set(json.loads((release / "records/best_times.json").read_bytes()).values())

    game = Game(Setup(str(release / "runabout.yaml"), str(release / "ring.yaml"), "race", laps=1))

    shown, (ghost,) = dict(game.scores.times()), game.world.all(Ghost)
    assert shown["Record lap"] == shown["Record race"] == clock_text(time)
    assert ghost.time() == pytest.approx(time)


@pytest.mark.parametrize(
    "level", sorted(HERE.glob("*/tracks/*.level.yaml")), ids=lambda at: at.name.split(".")[0]
)
def test_race_records_are_found_however_a_road_is_now_cut(level, tmp_path, monkeypatch):
    stored = shutil.copytree(level.parent / "records", tmp_path / "data")
    monkeypatch.setenv("JOUNCE_DATA", str(stored))
    times = json.loads((stored / "best_times.json").read_bytes())
    (time,) = {time for name, time in times.items() if f" on {level.stem} " in name}

    game = Game(Setup(str(level.parent / "model.yaml"), str(level), "race", laps=1))

    shown, (ghost,) = dict(game.scores.times()), game.world.all(Ghost)
    assert shown["Record lap"] == shown["Record race"] == clock_text(time)
    assert ghost.time() == pytest.approx(time)


@each_release
def test_key_bindings_hold(release, opengl):
    bindings = load_bindings(release / "bindings.yaml")
    assert bindings["X"] == bindings["PAD_B"] == [Action.HANDBRAKE]
    assert (bindings["MOUSE_RIGHT"], bindings["1"]) == ([Action.FIRE], [Action.LIGHTS])
    assert not any(Action.MENU in actions for actions in bindings.values())
