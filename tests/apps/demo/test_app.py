import json
import subprocess
import sys

import pytest
from windows import press, release, tap

import screens
from jounce.apps.demo.challenges.catalog import challenges
from jounce.apps.demo.game import Game, Setup
from jounce.apps.demo.race import GREEN, RED
from jounce.apps.demo.settings import Settings
from jounce.components import Body, Controls, Hud, Lamp, Weather

PLAY = """
import json, subprocess
from jounce.apps.demo.game import Game, Setup
from jounce.apps.demo.app import DemoApp
from jounce.components import Body, Controls

game = Game(Setup("copter", "flat"))
app = DemoApp(game, quality="low", sky="day", size=(320, 180), title="demo")
world, copter = game.world, game.chosen_vehicle

def xdotool(words, seconds):
    subprocess.run(["xdotool", *words.split()], check=True)
    app.window.run(seconds, close=False)

xdotool("search --sync --name demo windowfocus --sync mousemove --window %1 90 90", 0.1)
xdotool("click 1 keydown space", 0.5)
xdotool("mousemove_relative 1 0", 0.5)  # The first motion only tells pyglet where it is.
xdotool("keyup space mousemove_relative 80 0", 0.3)
log = {"height": world.get(copter, Body).position.z}
log["view"] = world.get(copter, Controls).view_heading
xdotool("key Escape m Down Return Right Down Down Left Left Left Left Return", 0.3)
log |= {"mode": app.game.setup.mode, "level": app.game.setup.level}
print(json.dumps(log | {"countdown": app.game.scores.headline()}))
"""


@pytest.mark.slow
def test_a_real_mouse_turns_the_copter_and_the_menu_starts_a_race(opengl):
    with screens.display() as environment:
        command = [sys.executable, "-c", PLAY]
        log = json.loads(subprocess.check_output(command, env=environment, timeout=600))
    assert log.pop("height") > 2
    assert -0.3 < log.pop("view") < -0.1
    assert log == {"mode": "race", "level": "circuit", "countdown": "3"}


@pytest.fixture
def demo(opengl):
    """Opens the demo with no display, and with the stored settings."""
    from jounce.apps.demo.app import DemoApp

    apps = []

    def start(**setup):
        settings = Settings({"quality": "low"})
        apps.append(DemoApp(Game(Setup(**setup)), settings, size=(160, 90), headless=True))
        return apps[-1]

    yield start
    for app in apps:
        app.window.close()


def menu_of(app):
    view = app.window._interface.menu_screen.view
    return view and view.menu


def choose(app, *names):
    """Press some buttons, each in the menu that the last has opened."""
    for name in names:
        menu = menu_of(app)
        menu.selected = [row.name for row in menu.rows].index(name)
        tap(app.window, "ENTER")


def keys(app, *names):
    for name in names:
        tap(app.window, name)


def wait(app, seconds):
    for _ in range(round(10 * seconds)):
        app.window._session.advance(0.1)


def test_a_race_has_lights_and_cues_and_escape_asks_before_it_is_lost(demo, monkeypatch):
    app, cues = demo(mode="race", level="circuit"), []
    monkeypatch.setattr(app.window, "play", lambda cue, **_: cues.append(cue))
    game = app.game
    for _ in range(4):
        assert {each.color for each in game.world.all(Lamp)} >= {RED if len(cues) < 3 else GREEN}
        app.window.screenshot()
        wait(app, 1.1)
    assert cues == ["beep", "beep", "beep", "go"]
    keys(app, "F1", "ESCAPE")
    assert not menu_of(app)
    keys(app, "ESCAPE")
    assert menu_of(app).title == "Leave the race?"
    keys(app, "ENTER")
    assert app.game is game and not menu_of(app)


def test_settings_apply_at_once_and_are_kept(demo):
    app = demo(level="flat")
    world, car = app.game.world, app.game.chosen_vehicle
    keys(app, "M")
    choose(app, "Settings")
    keys(app, "DOWN", "LEFT", "DOWN", "RIGHT", "DOWN", "RIGHT")
    assert world.get(car, Controls).lights and world.all(Weather)[0].rain > 0.5
    assert world.get(car, Hud).unit.name == "MPH"
    assert [Settings()[name] for name in ("sky", "weather", "units")] == ["night", "rain", "mph"]
    keys(app, "LEFT", "UP", "LEFT")
    assert not world.has(car, Hud) and world.all(Weather)[0].rain == 0


def test_a_game_that_cannot_start_is_explained_and_the_old_one_goes_on(demo):
    app = demo(level="flat")
    game = app.game
    keys(app, "M")
    choose(app, "New game")
    keys(app, "RIGHT", "ENTER")
    assert "closed `Road`" in menu_of(app).text
    assert app.game is game and Settings()["mode"] == "roam"


@pytest.mark.slow
def test_from_the_title_to_a_sign_and_a_challenge_that_is_retried_failed_and_left(demo):
    app, challenge = demo(level="island"), challenges()["special_delivery"]
    game = app.game
    app.open_title()
    choose(app, "Explore the island")
    game.world.place(game.chosen_vehicle, challenge.sign[:2])
    wait(app, 1)
    assert menu_of(app).title == challenge.name
    choose(app, "Start")
    attempt = app.attempt
    start = attempt.world.get(attempt.player, Body).position
    for _ in range(2):
        press(app.window, "W")
        wait(app, 1)
        release(app.window, "W")
        assert attempt.clock > 0.9 and attempt.world.get(attempt.player, Body).position != start
        keys(app, "BACKSPACE")
        assert attempt.clock == 0
    keys(app, "ESCAPE")
    assert menu_of(app).title == "Leave the challenge?"
    choose(app, "Carry on")
    attempt.has_started, attempt.clock = True, 1000.0
    wait(app, 0.1)
    assert attempt.failure == "Out of time"
    app.window.screenshot()
    keys(app, "ESCAPE")
    choose(app, "Leave the challenge")
    wait(app, 1)
    assert (app.attempt, app.game, app.window.drive) == (None, game, game.player)
    assert not menu_of(app) and challenge.best() is None
