import json
import subprocess
import sys

import screens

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
xdotool("key Escape key m key Right key Down key Left key Left key Left key Return", 0.3)
log |= {"mode": app.game.setup.mode, "level": app.game.setup.level}
log["countdown"] = app.game.scores.headline()
xdotool("key m key Right key Return", 0.3)
print(json.dumps(log | {"then": app.game.setup.level}))
"""


def test_a_real_mouse_turns_the_copter_and_the_menu_starts_a_race(opengl):
    with screens.display() as environment:
        command = [sys.executable, "-c", PLAY]
        log = json.loads(subprocess.check_output(command, env=environment, timeout=600))
    assert log.pop("height") > 2
    assert -0.3 < log.pop("view") < -0.1
    assert log == {"mode": "race", "level": "circuit", "countdown": "3", "then": "playground"}
