import json
import subprocess
import sys

import numpy as np
import pytest
from windows import send

import jounce
import screens
from jounce.apps.common.players.split_screen import split
from jounce.components import Mount

POST = {"components": [{"Collider": {"box": [2, 2, 4], "color": "#ff00ff"}}]}


def magenta(window):
    """The columns and rows of the magenta pixels, in shares of the window from its bottom left."""
    red, green, blue = np.asarray(window.screenshot()).astype(int)[::-1].T
    columns, rows = ((red > 90) & (green < 35) & (blue > 90)).nonzero()
    return (columns + 0.5) / 320, (rows + 0.5) / 180


@pytest.mark.parametrize("size", [(1280, 720), (801, 603), (3440, 1440)])
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_views_fill_the_window_and_do_not_overlap(count, size):
    cover = np.zeros(size, np.uint8)
    for x, y, width, height in split(count, size):
        cover[x : x + width, y : y + height] += 1
    assert cover.max() == 1 and cover.mean() > 0.98


def test_each_player_has_their_own_camera_and_the_ray_comes_from_the_one_pointed_at(open_window):
    window, world, cars = open_window()
    post = world.spawn(POST, (100, 103, 2))
    window.add_player(cars[1], camera=jounce.Camera((85, 100, 2), (100, 100, 2)))
    x, y = magenta(window)
    assert y.max() < 0.5 and x.max() < 0.5
    send(window, "on_mouse_motion", 320 * x.mean(), 180 * y.mean(), 0, 0)
    assert window.mouse == pytest.approx((x.mean(), y.mean()))
    hit = world.cast(*window.mouse_ray())
    assert (hit.entity, hit.point.z) == (post, pytest.approx(2, abs=0.3))
    send(window, "on_mouse_motion", 160, 120, 0, 0)
    assert world.get(world.cast(*window.mouse_ray(), bodies=True).entity, Mount).body == cars[0]


def test_a_mirror_shows_on_its_left_what_is_behind_on_the_left(open_window):
    window, world, _ = open_window()
    world.spawn(POST, (-15, 3.5, 2))
    remove = window.mirror((0.5, 1), 0.3, aspect=2.37)
    x, y = magenta(window)
    assert 0.3 < x.min() < x.max() < 0.5 and y.min() > 0.7
    remove()
    remove()
    assert not len(magenta(window)[0])
    window.mirror((0.5, 1), 0.3, aspect=2.37, flip=False)
    assert magenta(window)[0].mean() == pytest.approx(1 - x.mean(), abs=0.005)
    with pytest.raises(ValueError, match="`size` must be a share"):
        window.mirror(size=(0.3, 0.1))


def test_an_overlay_for_a_player_follows_them_to_another_vehicle(open_window):
    window, _, cars = open_window()
    second = window.add_player(cars[1])
    window.label("WWW", at=(0.5, 0.5), size=0.3, color="#ff00ff", player=second)
    second.drive = cars[2]
    assert 0.2 < magenta(window)[1].mean() < 0.4
    second.remove()
    assert not len(magenta(window)[1])


def test_views_and_mirrors_keep_their_render_targets(open_window):
    window, _, cars = open_window()
    window.mirror()
    for car in cars[1:3]:
        window.add_player(car)
    targets = window._display.picture._renderer._scene_targets._targets
    window.screenshot()
    before = dict(targets)
    window.screenshot()
    assert len(before) == 3 and targets == before


TWO_BY_KEYS = """
import json, subprocess, jounce
from jounce.components import Body

world = jounce.World("flat")
cars = [world.spawn("sedan", (0, 20 * lane)) for lane in range(2)]
window = jounce.Window(world, cars[0], size=(320, 180), title="two", actions={"horn": "H"})
second, log = window.add_player(cars[1]), {"scrolls": [], "horns": []}
window.on_key("MOUSE_WHEEL_UP", lambda: log["scrolls"].append(window.mouse))
window.on_action("horn", lambda: log["horns"].append(window.held("H")))

def xdotool(words, seconds):
    subprocess.run(["xdotool", *words.split()], check=True)
    window.run(seconds, close=False)

xdotool("search --sync --name two windowfocus --sync mousemove --window %1 80 45 click 4", 0.2)
xdotool("key h keydown s keydown Up keydown Left keydown Shift_R keyup Shift_R", 1.5)
log["held"] = [second.held("forward"), second.held("back"), second.held("handbrake")]
log["places"] = [world.get(car, Body).position for car in cars]
# By their codes: 61 is "/", 62 is Right Shift, and 21 is "=", or with Shift "+".
window.on_key("PLUS", lambda: log.update(plus=True))
xdotool("keydown 62 keydown 61 key 21", 0.1)
log["shifted"] = [second.held("nitrous")]
xdotool("keyup 61 keyup 62 keydown 61 keydown 62 keyup 61", 0.2)
log["shifted"].append(second.held("nitrous"))
print(json.dumps(log))
"""


@pytest.mark.slow
def test_real_keys_drive_two_cars_and_a_real_mouse_scrolls(opengl):
    with screens.display() as environment:
        command = [sys.executable, "-c", TWO_BY_KEYS]
        log = json.loads(subprocess.check_output(command, env=environment, timeout=600))
    (x1, y1, _), (x2, y2, _) = log["places"]
    assert x1 < -0.5 and abs(y1) < 0.05 and x2 > 1 and y2 > 20.2
    assert (log["held"], log["horns"]) == ([True, False, False], [True])
    assert log["shifted"] == [True, False] and log["plus"]
    assert log["scrolls"] == [pytest.approx([0.25, 0.75], abs=0.01)]


def test_a_menu_and_a_fly_by_hide_a_mirror(open_window):
    window, world, _ = open_window()
    world.spawn(POST, (-15, 0, 2))
    window.mirror()
    window.menu({"Play": None}, hold=False, at=(0, 0))
    assert not len(magenta(window)[0])
    window.press("Play")
    assert len(magenta(window)[0])
    window.camera = jounce.Camera((0, -9, 5), (20, 0, 0))
    assert not len(magenta(window)[0])
    window.mirror(always=True)
    assert len(magenta(window)[0])
