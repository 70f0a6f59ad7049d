"""`jounce new game` makes a game that plays and passes its tests, and never overwrites."""

import ast
import os
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from windows import play

import jounce


def python(*arguments, cwd):
    """Run Python as a user does, with a script's own folder on its path."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    return subprocess.check_output([sys.executable, *arguments], cwd=cwd, env=env, text=True)


@pytest.mark.slow
def test_a_new_game_plays_from_anywhere_and_passes_its_tests(command, tmp_path):
    command("new", "game", "café racer")
    out = python("café racer/main.py", "--headless", "--seconds", "5", cwd=tmp_path)
    assert re.fullmatch(r"[3-6] skittles after 5.0 s.\n", out)
    assert "5 passed" in python("-m", "pytest", "-q", cwd=tmp_path / "café racer")


def test_a_new_game_passes_check_and_is_played_and_restarted_by_keys(command, opengl, monkeypatch):
    class Hidden(jounce.Window):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options, headless=True, size=(160, 90))

    assert command("new", "game")[0] == 0
    monkeypatch.chdir("my_game")
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(jounce, "Window", Hidden)
    try:
        app = runpy.run_path("main.py")["App"]()
        app.window.press("UP")
        play(app.window, 5)
        down = app.game.score()
        assert down >= 3 and app.game.timer.duration == 20 + down
        app.window.press("BACKSPACE")
        app.window.run(0.05)
        assert app.game.score() == 0
        status, _, said = command("check", "--plugin", "skittles.py", "buggy.yaml", "level.yaml")
        assert status == 0 and all(line.startswith("Compiling") for line in said)
    finally:
        opengl.switch_to()
        for name in "game", "skittles":
            sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("name", "title", "project"),
    [
        ("dune-buggy_2", "Dune buggy 2", "dune-buggy-2"),
        ("class", "Class", "class"),
        ("Über 'cars' {0}", "Über 'cars' {0}", "uber-cars-0"),
        ("赛车", "赛车", "my-game"),
        ("games/v1.2", "V1.2", "v1-2"),
    ],
)
def test_any_name_gives_sound_files(command, name, title, project):
    Path("games").mkdir()
    assert command("new", "game", name)[0] == 0
    source = ast.parse(Path(name, "main.py").read_bytes())
    assert [each.value.value for each in source.body if isinstance(each, ast.Assign)] == [title]
    settings = tomllib.loads(Path(name, "pyproject.toml").read_text("utf-8"))
    assert settings["project"]["name"] == project


def test_it_fills_a_new_repository(command):
    Path(".git").mkdir()
    assert command("new", "game", ".")[0] == 0 and Path("main.py").exists()


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("mine", "exists already"),
        ("mine/notes.txt", "exists already"),
        ("Jounce", "hide the library"),
        ("no/such/place", "cannot make the folder"),
        ("x" * 300, "cannot make the folder"),
    ],
)
def test_what_cannot_be_a_new_game_is_refused_and_nothing_changes(command, write, name, problem):
    notes = write("mine", "mine/notes.txt")
    status, _, (complaint,) = command("new", "game", name)
    assert status == 2 and problem in complaint
    assert sorted(Path().rglob("*")) == [notes.parent, notes] and notes.read_text() == "mine"
