"""Labels, bars, images, markers and menus, by the pixels that they leave in a window."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import jounce
import rigs
import screens
from jounce.apps.common.window import menu_screen
from jounce.apps.common.window.overlays import Pane
from jounce.components import Body
from jounce.components.crew import View
from jounce.engine.ui.menu_view import MenuTarget
from jounce.systems.view.poses import Poses

WIDTH, HEIGHT = 320, 180
PINK = "#ff00ff"


@pytest.fixture(scope="module")
def opened(opengl):
    world, car = rigs.start()
    window = jounce.Window(world, drive=car, size=(WIDTH, HEIGHT), headless=True)
    yield window
    window.close()
    opengl.switch_to()


@pytest.fixture
def scene(opened):
    world = jounce.World()  # With no ground, which is most of a frame's cost.
    car = world.spawn("sedan", (0, 0, 0.8))
    opened.show(world, car)
    opened._interface.overlays.__init__()
    opened._interface.menu_screen.view = None
    return world, car, opened


def pink(window, draw=None):
    """The box round the pink pixels: left, right, bottom and top, in shares of the window."""
    image = window.screenshot()
    if draw:
        draw()
        image = window._display.picture.screenshot()
    red, green, blue = np.asarray(image)[::-1, :, :3].transpose(2, 0, 1)
    rows, columns = ((red > 200) & (green < 90) & (blue > 200)).nonzero()
    if not len(rows):
        return None
    box = columns.min(), columns.max() + 1, rows.min(), rows.max() + 1
    return tuple(np.divide(box, (WIDTH, WIDTH, HEIGHT, HEIGHT)))


def middle(window):
    left, right, bottom, top = pink(window)
    return (left + right) / 2, (bottom + top) / 2


def test_a_label_takes_a_colour(scene):
    *_, window = scene
    colours = ["white"]
    window.label("MMM", (0.5, 0.5), 0.2, color=lambda: colours[-1])
    assert pink(window) is None
    colours.append(PINK)
    assert middle(window) == pytest.approx((0.5, 0.57), abs=0.02)


@pytest.mark.parametrize(("value", "share"), [(0.25, 0.25), (7, 1), (-1, 0), (float("nan"), 0)])
def test_a_bar_fills_by_its_value(scene, value, share):
    *_, window = scene
    window.bar(lambda: value, size=(0.5, 0.05), color=PINK)
    left, right, *_ = pink(window) or (0.25, 0.25)
    assert (left, right) == pytest.approx((0.25, 0.25 + share / 2), abs=0.01)


def test_an_image_is_upright_in_its_corner_until_it_is_removed(scene, tmp_path):
    *_, window = scene
    image = Image.new("RGBA", (40, 20))
    image.paste(PINK, (0, 0, 20, 10))
    image.save(tmp_path / "plain.png")
    exif = Image.Exif()
    exif[0x0112] = 3  # As a phone that was upside down saves it.
    image.rotate(180).save(tmp_path / "turned.png", exif=exif)
    for source in image, tmp_path / "plain.png", lambda: str(tmp_path / "turned.png"):
        remove = window.image(source, (1, 1), 0.5)
        assert pink(window) == pytest.approx((140 / WIDTH, 230 / WIDTH, 0.75, 1), abs=0.015)
        remove()
        remove()
    assert pink(window) is None


def test_bad_arguments_are_refused_by_the_call(scene, tmp_path):
    *_, window = scene
    Image.effect_noise((64, 64), 50).save(cut := tmp_path / "cut.png")
    cut.write_bytes(cut.read_bytes()[:300])
    calls = {
        "no file `.*lost.png`": lambda: window.image(tmp_path / "lost.png"),
        "cannot read `.*cut.png`": lambda: window.image(cut),
        "unknown colour `pnik`": lambda: window.label("a", color="pnik"),
        "`at` is in shares": lambda: window.bar(0.5, at=(640, 20)),
        "`size` is two shares": lambda: window.bar(0.5, size=0.2),
        "from 0 to 1, or a function, not `60`": lambda: window.bar(60),
        "`player` is one of `window.players`": lambda: window.label("a", player=1),
        "`player` is .* not `2`": lambda: window.marker((0, 0), player=2),
        "`size` is in shares": lambda: window.label("a", size="big"),
        "an entity, or a point": lambda: window.marker("sedan"),
    }
    for message, call in calls.items():
        with pytest.raises(ValueError, match=message):
            call()
    window.screenshot()


def test_a_marker_follows_its_entity_round_the_screens_edge_and_goes_with_it(scene):
    world, _, window = scene
    other = world.spawn("sedan", (40, 0))
    window.marker(other, color=PINK)
    x, y = middle(window)
    assert x == pytest.approx(0.5, abs=0.01) and 0.5 < y < 0.75
    for place, edge in ((0, 90), (0.05, 0.5)), ((0, -90), (0.95, 0.5)), ((-90, 0), (0.5, 0.22)):
        world.place(other, place)
        assert middle(window) == pytest.approx(edge, abs=0.08)
    world.despawn(other)
    assert pink(window) is None
    assert not window._interface.overlays._markers


def test_a_marker_keeps_to_its_range_its_view_and_its_world(scene):
    world, car, window = scene
    window.marker((100, 0), color=PINK, within=50)
    window.marker((-20, 0, 0), color=PINK, edge=False)
    window.marker(lambda: 0, color=PINK)
    assert pink(window) is None
    world.place(car, (70, 0))
    assert pink(window)
    window.marker(car, color=PINK)
    window.show(*rigs.start())
    assert pink(window) is None


def test_of_two_captions_in_one_place_the_nearer_is_shown(scene):
    *_, window = scene
    window.marker((-90, 0, 0), color=PINK, distance=True)
    alone = pink(window)
    window.marker((-80, 0, 0), "Near", color="#00000000")
    assert pink(window)[3] < alone[3] - 0.05


def test_what_is_for_one_player_stays_in_that_players_pane(scene):
    world, car, window = scene
    overlays, size = window._interface.overlays, (WIDTH, HEIGHT)
    camera = jounce.Camera((0, 0, 50), (10, 0, 50))
    other = world.spawn("sedan", (0, 9, 0.8))
    panes = [
        Pane((0, 0, 160, 180), camera, car, car),
        Pane((160, 0, 160, 180), camera, other, other),
    ]

    def draw():
        overlays.draw_markers(size, panes, world, Poses(world, 1.0))
        overlays.draw(size, panes)

    remove = window.bar(1, (0.5, 0.5), (0.5, 0.1), color=PINK, player=other)
    assert pink(window, draw)[:2] == pytest.approx((0.625, 0.875), abs=0.01)
    remove()
    window.marker((99, 0, 50), color=PINK, player=other)
    assert pink(window, draw)[:2] == pytest.approx((0.75, 0.75), abs=0.03)


def press(window, *keys):
    for key in keys:
        window._interface.menu_screen.press(key, [])


def test_buttons_close_the_menu_and_may_open_another(scene):
    *_, window = scene
    done, screen = [], window._interface.menu_screen

    def confirm():
        rows = {"No": None, "Yes": lambda: done.append("yes")}
        window.menu(rows, title="Sure?", focus="Yes", back=lambda: done.append("back"))

    stale = window.menu({"Resume": None, "Quit": confirm})
    press(window, "DOWN", "ENTER")
    stale()
    press(window, "PAD_A")
    assert done == ["yes"] and not screen.is_open
    confirm()
    press(window, "PAD_B")
    window.menu({"Resume": None})()
    assert done == ["yes", "back"] and not screen.is_open


@pytest.mark.parametrize("hold", [True, False])
def test_a_menu_holds_the_game_unless_told_not_to(scene, hold):
    world, car, window = scene
    world.get(car, Body).wake()
    start = world.time
    window.menu({"Play": None}, hold=hold)
    window._frame(0.05)
    assert (world.time == start) == hold


def test_the_mouse_works_arrows_cards_sliders_and_buttons(scene):
    *_, window = scene
    made, native = [], window._display.native
    rows = {"Size": ["small", "middling", "large"], "Car": ["a", "b"], "Music": range(0, 101, 10)}
    window.menu(rows, {}, made.append, pictures={"b": Image.new("RGB", (8, 8), PINK)})
    window.screenshot()
    view = window._interface.menu_screen.view
    spots = {view.target_at(x, y): (x, y) for x in range(0, WIDTH, 2) for y in range(0, HEIGHT, 2)}

    def send(event, target, *rest):
        native.dispatch_event(event, *spots[target], *rest)
        native.dispatch_events()

    for target in None, MenuTarget(0, step=-1), MenuTarget(1, option=1), MenuTarget(2, option=2):
        send("on_mouse_press", target, 1, 0)
    send("on_mouse_drag", MenuTarget(2, option=7), 0, 0, 1, 0)
    assert pink(window) and not made
    send("on_mouse_press", MenuTarget(3), 1, 0)
    assert made == [{"Size": "large", "Car": "b", "Music": 70}]


def test_a_long_menu_scrolls_to_its_selected_row(scene):
    *_, window = scene
    window.menu({f"Row {number}": None for number in range(40)}, title="A title " * 30)
    press(window, "UP")
    window.screenshot()
    targets = (window._interface.menu_screen.view.target_at(160, y) for y in range(HEIGHT))
    shown = {each.row for each in targets if each}
    assert 39 in shown and 0 not in shown and len(shown) > 8


def test_a_stick_or_a_key_that_is_held_repeats(scene, monkeypatch):
    *_, window = scene
    changes, screen = [], window._interface.menu_screen
    window.menu({"Music": range(10)}, change=lambda values: changes.append(values["Music"]))
    screen.update(-1.0, 0.0, lambda key: False)
    screen.update(-1.0, 0.0, lambda key: False)
    assert changes == [1]
    monkeypatch.setattr(menu_screen, "FIRST_REPEAT", 0.0)
    monkeypatch.setattr(menu_screen, "REPEAT", 0.0)
    press(window, "RIGHT")
    for is_down in True, False, True:
        screen.update(0.0, 0.0, lambda key, is_down=is_down: is_down)
    assert changes == [1, 2, 3]


BY_REAL_INPUT = """
import subprocess, jounce
from jounce.engine.ui.menu_view import MenuTarget

window = jounce.Window(jounce.World("flat"), size=(480, 270), title="under test")

def xdotool(*words):
    subprocess.run(["xdotool", "search", "--sync", "--name", "under test", *words], check=True)
    window.run(0.3, close=False)

def settings():
    window.menu({"Sky": ["day", "dusk"], "Music": range(0, 101, 50)}, {}, print, hold=False)

window.menu({"Play": None, "Settings": settings}, title="A game", hold=False)
xdotool("windowfocus", "--sync")
xdotool("key", "--window", "0", "Down", "Return", "Right")
view = window._interface.menu_screen.view
spots = {view.target_at(x, y): (str(x), str(269 - y)) for x in range(480) for y in range(0, 270, 9)}
for target in MenuTarget(1, option=2), MenuTarget(2):
    xdotool("mousemove", "--window", "%1", *spots[target], "click", "--window", "0", "1")
"""


@pytest.mark.slow
def test_real_keys_and_a_real_mouse_work_a_menu(opengl):
    with screens.display() as environment:
        command = [sys.executable, "-c", BY_REAL_INPUT]
        said = subprocess.check_output(command, env=environment, text=True, timeout=300)
    assert said.strip() == "{'Sky': 'dusk', 'Music': 100}"


def test_a_bad_sound_is_named_even_where_nothing_is_heard(scene, tmp_path):
    _, car, window = scene
    (tmp_path / "text.wav").write_text("no sound at all")
    for call in window.play, window.music, window.preload:
        with pytest.raises(jounce.ContentError, match=r"no file `.*lost\.ogg`"):
            call(tmp_path / "lost.ogg")
        with pytest.raises(jounce.ContentError, match=r"cannot read `.*text\.wav`"):
            call(tmp_path / "text.wav")
    with pytest.raises(ValueError, match="did you mean `chime`"):
        window.play("chimes")
    with pytest.raises(ValueError, match="`music` must be a number from 0 to 1"):
        window.set_volume(music=80)
    window.play("horn", at=car)()


def test_a_logo_goes_over_a_menu(scene):
    *_, window = scene
    logo = Image.new("RGB", (8, 8), PINK)
    window.image(logo, (0, 0), 0.2)
    window.image(logo, (0.5, 0.5), 0.2, over_menus=True)
    window.menu({"Play": None})
    assert pink(window) == pytest.approx((0.44, 0.56, 0.4, 0.6), abs=0.02)


def test_what_is_larger_than_the_window_is_still_drawn_with_a_warning(scene):
    *_, window = scene
    with pytest.warns(UserWarning, match="is in shares") as caught:
        window.label("\n" * 20 + "W", (0.5, 3.0), 0.1, color=PINK)
        window.panel(lambda: [("a", "b")], (0, 0, 0), 2.5, width=0.1)
        window.minimap(size=3)
    assert [each.filename for each in caught] == [__file__] * 3
    assert pink(window)[2] == pytest.approx(0.5, abs=0.05)


def test_prompts_keep_clear_of_a_markers_arrow_and_of_the_dials(scene):
    *_, window = scene
    window.marker((-80, 0, 0), color=PINK)
    bottom = pink(window)[2] * HEIGHT
    (dashboard,) = window._interface._dashboards.values()
    assert bottom > dashboard.floor > 0.1 * HEIGHT
    window._session.view = View.COCKPIT
    assert pink(window)[2] < 0.1 and dashboard.floor == 0
    window._session.view = View.CHASE
