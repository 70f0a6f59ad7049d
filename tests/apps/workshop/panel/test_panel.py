"""The panel in a window."""

import importlib.util
import json
import subprocess
import sys

import numpy as np
import pytest

import jounce
import screens
from jounce.components import Chassis

needs_imgui = pytest.mark.skipif(
    sys.platform == "darwin" and not importlib.util.find_spec("imgui_bundle"),
    reason="imgui-bundle has no wheel for this Mac",
)
BY_HAND = """
import json, subprocess, time
from pathlib import Path
from jounce.apps.demo.game import Game, Setup
from jounce.apps.demo.app import DemoApp
from jounce.components import Chassis, Controls, Engine

game = Game(Setup("car.yaml", "flat"))
window = DemoApp(game, quality="low", sky="day", size=(896, 504), title="demo").window
world, car, file, log = game.world, game.chosen_vehicle, Path("car.yaml"), {}
chassis, engine, controls = (world.get(car, kind) for kind in (Chassis, Engine, Controls))

def frame():
    window._display._loop.run(lambda: window._frame(0.02), 0.0)

def xdotool(*commands, frames=3):
    for words in commands:
        subprocess.run(["xdotool", *words.split()], check=True)
        for _ in range(frames):
            frame()

def to(name):
    panel = window._interface.tuning.workshop._panel
    left, top, right, bottom = (each * panel.input.zoom for each in panel.widgets.rects[name])
    return f"search --name demo mousemove --window %1 {(left + right) // 2} {(top + bottom) // 2}"

def drag(name, by):
    xdotool(to(name), "mousedown 1", f"mousemove_relative -- {by}", "mouseup 1")

def wait_for(done):
    began = time.monotonic()
    while not done() and time.monotonic() < began + 20:
        frame()

xdotool("search --sync --name demo windowfocus --sync", "key F2", "keydown w")
drag("Chassis.mass", "30 0")
log |= {"dragged": chassis.mass, "throttle": controls.throttle, "view": window._session.view.name}
xdotool("keyup w")
xdotool(to("Engine page"), "click 1")
before = engine.torque_curve.points()
drag("Engine.torque_curve[6]", "0 -20")
log["raised"] = [new - old for new, (_, old) in zip(engine.torque_curve.ys, before)]
xdotool(to("Engine.torque_curve[2]"), "click 3")
log["deleted"] = len(before) - len(engine.torque_curve.xs)
xdotool("mousemove_relative 0 60", "click --repeat 2 --delay 1 1", frames=5)
log["added"] = len(engine.torque_curve.xs) - len(before) + 1
xdotool(to("Parts page"), "click 1")
xdotool(to("Chassis.mass"), "click 1", frames=5)
xdotool("keydown w", frames=5)
log["typing"] = controls.throttle
xdotool("keyup w", "keydown ctrl", "key a", "keyup ctrl")  # After slow frames, W has repeated.
xdotool("type 1.5t", "key Return", frames=8)
log["typed"] = chassis.mass
xdotool(to("Save"), "click 1", frames=4)
log["saved"] = text = file.read_text()
file.write_text(text.replace("mass: 1500", "mass: 1111"))
wait_for(lambda: chassis.mass == 1111)
file.write_text(text.replace("mass", "mas"))
wait_for(window._interface.tuning.workshop.reloader.errors)
log |= {"edited": chassis.mass, "errors": window._interface.tuning.workshop.reloader.errors()}
xdotool("key Escape")
log["open"] = window._interface.tuning.workshop.is_open
window.close()
print(json.dumps(log))
"""


@pytest.mark.slow
@needs_imgui
def test_a_real_mouse_tunes_and_saves_the_car_and_an_editor_changes_it(opengl, file):
    with screens.display() as environment:
        environment.pop("PYOPENGL_PLATFORM", None)
        command = [sys.executable, "-c", BY_HAND]
        log = json.loads(subprocess.check_output(command, env=environment, timeout=600))
    assert 1700 < log["dragged"] < 2100
    assert log["throttle"] > 0.5, "one can drive meanwhile"
    assert log["view"] == "CHASE", "the drag did not reach the camera"
    assert log["raised"].pop(6) > 20 and max(map(abs, log["raised"])) < 0.1
    assert (log["deleted"], log["added"]) == (1, 1)
    assert log["typing"] == 0 and log["typed"] == 1500
    assert "{mass: 1500} # with half a tank" in log["saved"] and "torque_curve" in log["saved"]
    assert log["edited"] == 1111 and "did you mean `mass`" in log["errors"][0]
    assert not log["open"]


@pytest.fixture
def window(opengl):
    window = jounce.Window(jounce.World("flat"), size=(640, 360), quality="low", headless=True)
    yield window
    window.close()
    opengl.switch_to()


def changed(window, key):
    """The share of the picture that a key alters."""
    before = np.asarray(window.screenshot()).astype(int)
    window._input.press(key)
    window.screenshot()
    return (abs(np.asarray(window.screenshot()) - before).max(axis=2) > 40).mean()


@needs_imgui
def test_it_is_offered_once_a_file_is_named_and_follows_the_player(window):
    world = jounce.World("flat")
    car, craft = world.spawn("sedan"), world.spawn("hovercraft", (0, 9))
    window.show(world, car)
    assert changed(window, "F2") == 0
    window.tune(car, "sedan")
    window.tune(craft, "hovercraft")
    assert changed(window, "F2") > 0.2
    rects = window._interface.tuning.workshop._panel.widgets.rects
    assert "Engine page" in rects
    window.drive = craft
    window.screenshot()
    assert "Engine page" not in rects and "Turning" in rects
    world.despawn(craft)
    window.run(0.02, close=False)
    assert not rects and not world._snapshotter.changes.observers
    window.show(world, car)
    assert changed(window, "F2") == 0


def test_without_the_extra_the_key_gives_the_install_line_and_files_still_reload(
    window, file, monkeypatch
):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n: n != "imgui_bundle" and find(n))
    world = jounce.World("flat")
    window.show(world, car := world.spawn(file))
    window.tune(car, file)
    assert 0.02 < changed(window, "F2") < 0.2
    assert 'pip install ".[tune]"' in window._interface.tuning.workshop._install_hint
    file.write_text(file.read_text().replace("1300", "1100"))
    while world.get(car, Chassis).mass != 1100 and world.time < 10:
        window.run(0.1, close=False)
    assert world.get(car, Chassis).mass == 1100
