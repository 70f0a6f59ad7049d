import json
import subprocess
import sys

import numpy as np
import pytest
from helpers.osm import grid

import jounce
import rigs
import screens
from jounce.components import Autopilot, Controls, Hud, Launcher
from jounce.engine.ui.style import AMBER
from jounce.systems.view.hud.minimap import ROUTE
from key_presses import on_foot

# Keys go out from inside the game, at times in the world, so a slow machine changes nothing.
DRIVE_BY_KEYS = """
import json, subprocess, numpy as np, jounce, rigs
from jounce.components import Body, Controls, Wheel
from jounce.events import Collision

x = np.arange(-80, 81.0)
hills = np.tile(0.5 * (1 - np.cos(x * np.pi / 10)) * ((x > 0) & (x < 40)), (61, 1))
world = jounce.World({"children": {
    "hills": rigs.thing(Heightfield={"heights": hills}),
    "wall": rigs.thing((60, 0, 2), Collider={"box": [1, 60, 4]})}})
car = world.spawn("coupe.yaml", position=(-10, 0))
body, wheels = world.get(car, Body), world.children(car, Wheel)
log = {"wheels": [], "heights": [], "hits": [], "honks": []}
world.on(Collision, lambda hit: log["hits"].append(hit.b if hit.a == car else hit.a))
window = jounce.Window(world, drive=car, size=(480, 270), title="under test")
window.on_key("H", lambda: log["honks"].append(world.time))

def watch():
    log["wheels"].append([(each.travel, each.spin, each.steer) for each in wheels])
    log["heights"].append(body.position.z)
    return ""

def xdotool(words, seconds):
    subprocess.run(["xdotool", *words], check=True)
    window.run(seconds, close=False)

window.label(watch)
xdotool(["search", "--sync", "--name", "under test", "windowfocus", "--sync"], 0.2)
xdotool(["key", "h", "keydown", "a"], 0.5)
xdotool(["keyup", "a"], 0.4)
xdotool(["keydown", "Up"], 0.1)
while world.find("wall") not in log["hits"] and world.time < 20:
    window.run(0.5, close=False)
xdotool(["search", "--maxdepth", "0", "--name", "", "windowfocus"], 0.5)
log |= {"x": body.position.x, "throttle": world.get(car, Controls).throttle}
xdotool(["keyup", "Up", "search", "--name", "under test", "windowfocus", "--sync"], 0.1)
xdotool(["search", "--name", "under test", "windowsize", "--sync", "600", "400"], 0.3)
log |= {"wall": world.find("wall"), "size": window.screenshot().size, "time": world.time}
xdotool(["key", "Escape"], 10)
log["overrun"] = world.time - log["time"]
print(json.dumps(log))
"""


@pytest.mark.slow
def test_real_keys_drive_the_street_coupe_over_hills_and_into_a_wall(opengl, tmp_path):
    (tmp_path / "coupe.yaml").write_text(rigs.COUPE)
    with screens.display() as environment:
        environment["PYTHONPATH"] = rigs.__file__.removesuffix("rigs.py")
        command = [sys.executable, "-c", DRIVE_BY_KEYS]
        output = subprocess.check_output(command, cwd=tmp_path, env=environment, timeout=600)
    log = json.loads(output)
    travel, spin, steer = np.array(log["wheels"]).T

    assert np.ptp(log["heights"]) > 0.8
    assert np.ptp(travel, axis=1).min() > 0.04
    assert spin.max(axis=1).min() > 20
    assert steer[:2].max(axis=1).min() > 0.4
    assert log["wall"] in log["hits"]
    assert 50 < log["x"] < 58
    assert len(log["honks"]) == 1
    assert log["throttle"] == 0, "losing focus lets go of the key"
    assert log["size"] == [600, 400]
    assert log["overrun"] < 9, "Escape quits"


@pytest.fixture
def scene(opengl):
    world, car = rigs.start(rigs.variant(Turbo={}, Nitrous={}))
    window = jounce.Window(world, drive=car, size=(480, 270), headless=True)
    yield world, car, window
    window.close()
    opengl.switch_to()


def changed(window, change):
    """Which pixels a change alters, with the top row first."""
    before = np.asarray(window.screenshot()).astype(int)
    change()
    return abs(np.asarray(window.screenshot()) - before).max(axis=2) > 40


def test_a_label_is_plain_text_at_its_place(scene):
    *_, window = scene
    text = [""]
    window.label(lambda: text[-1], at=(0.02, 0.9))
    rows, columns = changed(window, lambda: text.append("<b>{.x}</b>")).nonzero()
    assert 0 < rows.min() < rows.max() < 35
    assert 5 < columns.min() < 15
    assert np.ptp(columns) > 50


def test_a_panel_fits_into_its_corner_until_it_is_removed(scene):
    *_, window = scene
    rows, removers = [("Coins", 3), ("Lives", 1)], []
    shown = changed(
        window, lambda: removers.append(window.panel(lambda: rows, (1, 1), 0.1, width=5))
    )
    assert shown[:70, -130:].mean() > 0.9
    assert not shown[80:].any() and not shown[:, :-140].any()
    assert (changed(window, removers[0]) == shown).all()
    assert not changed(window, removers[0]).any()
    assert not changed(window, lambda: window.panel(list)).any()


def test_the_minimap_puts_the_player_where_it_is_on_the_road(scene):
    world, car, window = scene
    assert not changed(window, lambda: window.minimap((0, 1), 0.5)).any(), "there is no road yet"
    road = {"points": [[0, 0], [100, 0], [100, 100], [0, 100]], "closed": True}
    world.spawn({"components": [{"Road": road}]})

    def dot(x, y):
        world.place(car, (x, y))
        rows, columns = (np.asarray(window.screenshot())[:160, :160] == AMBER[:3]).all(2).nonzero()
        return np.array([columns.mean(), -rows.mean()])

    assert dot(100, 50) - dot(0, 0) == pytest.approx((135, 67.5), abs=1.5)


def test_the_minimap_shows_a_given_route_or_the_autopilots(scene):
    world, car, window = scene
    world.spawn({"components": [{"Road": {"points": [[0, 0], [100, 0], [100, 100]]}}]})
    world.place(car, (0, -2), 0)

    def extent():
        rows, columns = (np.asarray(window.screenshot())[:160, :160] == ROUTE[:3]).all(2).nonzero()
        return (np.ptp(columns), np.ptp(rows)) if len(rows) else None

    remove = window.minimap((0, 1), 0.5)
    assert extent() is None
    world.attach(car, Autopilot(destination=(102, 50)))
    assert extent() == pytest.approx((135, 72), abs=7)
    remove()
    window.minimap((0, 1), 0.5, route=lambda: world.route((40, -2), (80, -2)))
    assert extent() == pytest.approx((57, 7), abs=3)


def test_a_map_is_credited_and_the_minimap_shows_the_part_round_the_player(scene, tmp_path):
    pytest.importorskip("osmium")
    world, car, window = scene
    town = {"RoadNetwork": {"file": str(grid(3, 1000).save(tmp_path / "a.osm"))}}
    level = {"position": [0, 0, -50], "components": [town]}  # Out of sight.
    assert changed(window, lambda: world.spawn(level))[-10:, -100:].any()
    assert "© OpenStreetMap contributors" in window._interface.credit.text
    window.minimap((0, 1), 0.5)
    for place, streets in ((0, 0), 2), ((500, 0), 1), ((500, 500), 0):
        world.place(car, place)
        bright = np.asarray(window.screenshot())[8:150, 8:150, 2] > 130
        assert sum((bright.mean(axis) > 0.7).any() for axis in (0, 1)) == streets


def test_brake_lights_come_on(scene):
    world, car, window = scene
    rigs.drive(world, car, 0.5, throttle=0.1)
    window.screenshot()

    def reds():
        red, green, _ = np.asarray(window.screenshot())[:, 160:320].T
        return ((red > 230) & (green < 110)).sum()

    assert reds() == 0
    rigs.drive(world, car, 0.05, brake=1)
    assert reds() > 10


def test_the_hud_goes_where_its_component_says(scene):
    world, car, window = scene
    world.attach(car, Hud(visible=False))
    hud = Hud(left=0.1, bottom=0.6, width=0.2)
    rows, columns = changed(window, lambda: world.attach(car, hud)).nonzero()
    assert rows.max() < 0.45 * 270
    assert 0.07 * 480 < columns.min() < columns.max() < 0.33 * 480


def test_run_stops_after_the_time_given(scene):
    world, car, window = scene
    world.get(car, Controls).throttle = 1
    window.run(0.25, close=False)
    assert world.time == pytest.approx(0.25)


def test_changing_world_keeps_a_games_labels_and_draws_a_gunners_crosshair(scene):
    *_, window = scene
    drawn = []
    window.label(lambda: drawn.append(window.drive) or "")
    session, raider = on_foot("raider")
    world, pawn = session.world, session.player.entity
    world.board(pawn, raider, "gunner")
    window.show(world, pawn)
    window.set_picture(quality="low")
    window.run(0.1, close=False)
    assert drawn[-1] == pawn and world.time == pytest.approx(0.1)
    launcher = world.children(raider, Launcher)[0]
    assert changed(window, lambda: setattr(launcher, "reloading", 0.9))[:200, 220:260].any()


def test_a_misspelt_action_is_refused(scene):
    assert scene[2].key_for("board") == "E"
    with pytest.raises(ValueError, match="did you mean `restart`"):
        scene[2].on_action("restrat", print)


def test_a_misspelt_key_is_refused(scene):
    with pytest.raises(ValueError, match="did you mean `SPACE`"):
        scene[2].on_key("spcae", print)


def test_a_world_without_a_window_never_imports_pyglet():
    script = (
        "import sys, jounce.main; jounce.main.main(['play', '--headless', '--seconds', '0.1']);"
        "sys.exit('pyglet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_at_night_a_player_s_lights_come_on_once(opengl):
    world = jounce.World("flat")
    car, other = world.spawn("sedan"), world.spawn("sedan", (0, 9))
    window = jounce.Window(world, car, size=(64, 48), sky="night", headless=True)
    window.run(0.01, close=False)
    assert [world.get(each, Controls).lights for each in (car, other)] == [True, False]
    world.get(car, Controls).lights = False
    window.run(0.01)
    opengl.switch_to()
    assert not world.get(car, Controls).lights
