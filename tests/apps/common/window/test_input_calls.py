"""A game's handlers of keys and frames, and the keys that its tests press."""

import re
from pathlib import Path

import pytest

import jounce
from jounce.apps.common.input.bindings import Action, load_bindings


def test_a_handler_of_quit_asks_first_and_a_test_answers(open_window):
    window, answers = open_window()[0], []
    rows = {"Volume": range(9), "Stay": None, "Leave": lambda: answers.append("left")}
    window.on_action("quit", lambda: window.menu(rows))
    window.press("ESCAPE")
    with pytest.raises(ValueError, match="no key or button `Leve`; did you mean `Leave`"):
        window.press("Leve")
    window.press("Leave")
    assert answers == ["left"]
    with pytest.raises(ValueError, match="no key `Leave`"):
        window.press("Leave")


def test_a_frames_handler_sees_its_input_before_its_steps(open_window):
    (window, world, cars), seen = open_window(actions={"boost": ["B", "PAD_X"]}), []
    window.add_player(cars[1])
    remove = window.on_frame(lambda: seen.append((world.time, window.players[0].held("boost"))))
    window.press("PAD_X")
    window.release("PAD_X")
    for _ in range(2):
        window._frame(0.05)
    remove()
    window._frame(0.05)
    assert seen == [(0, True), (pytest.approx(0.05), False)]


def test_mistakes_are_named(open_window):
    window, world, _ = open_window(actions={"horn": "B"})
    calls = [
        ("did you mean `MOUSE_LEFT`", lambda: window.on_key("LEFT_CLICK", print)),
        ("did you mean `MOUSE_RIGHT`", lambda: window.on_key("right click", print)),
        ("did you mean `horn`", lambda: window.held("Horn")),
        ("did you mean `horn`", lambda: window.held("HORN")),
        ("a handler is a function", lambda: window.on_key("W", None)),
        ("a handler is a function", lambda: window.on_action("horn", "toot")),
        ("a handler is a function", lambda: window.on_frame(None)),
        ("`volume` must be a number from 0 to 1", lambda: window.play("horn", volume=80)),
        ("`volume` must be a number from 0 to 1", lambda: window.music("horn", volume=80)),
        ("`pitch` must be", lambda: window.play("horn", pitch=440)),
        (r"a snapshot is bytes, not `save\.bin`", lambda: world.restore("save.bin")),
    ]
    for message, call in calls:
        with pytest.raises((ValueError, TypeError), match=message):
            call()
    assert window.key_for("forward") == "W"


def test_the_manual_lists_every_stock_action_with_its_first_key(opengl):
    page = Path(jounce.__file__).with_name("docs") / "guide" / "input.md"
    table = page.read_text("utf-8").split("## Stock actions")[1].split("## ")[0]
    keys_of = load_bindings().layout.keys_of
    listed = dict(re.findall(r"`(\w+)` (\w+)", table))
    assert listed == {action.name.lower(): keys_of(action)[0] for action in Action}
