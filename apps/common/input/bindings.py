"""Key bindings: the actions that a key can have, and the YAML files that bind them."""

from __future__ import annotations

import os
from enum import Enum
from pathlib import Path

import pyglet

from jounce.engine.assets import files
from jounce.engine.assets.yaml import document
from jounce.engine.errors import ContentError, Place, hint, shown

PAD = "PAD_"
MOUSE = {1: "MOUSE_LEFT", 2: "MOUSE_MIDDLE", 4: "MOUSE_RIGHT"}
"""Names by pyglet's number for the button."""
_PAD_BUTTONS = (
    "A B X Y BACK START GUIDE LEFTSHOULDER RIGHTSHOULDER LEFTSTICK RIGHTSTICK UP DOWN LEFT RIGHT"
)
_DISPLAY_NAMES = {
    "LSHIFT": "Shift",
    "RSHIFT": "Right shift",
    "LCTRL": "Ctrl",
    "RCTRL": "Right ctrl",
    "ESCAPE": "Esc",
    "MOUSE_LEFT": "Click",
    "MOUSE_MIDDLE": "Middle click",
    "MOUSE_RIGHT": "Right click",
}


class Action(Enum):
    """Something that a key can be bound to. Its value describes it in the list of keys."""

    FORWARD = "Go forward"
    BACK = "Brake, go back"
    LEFT = "Turn left"
    RIGHT = "Turn right"
    HANDBRAKE = "Handbrake"
    NITROUS = "Nitrous"
    SHIFT_DOWN = "Shift down"
    SHIFT_UP = "Shift up"
    STRAFE_LEFT = "Sidestep left"
    STRAFE_RIGHT = "Sidestep right"
    RISE = "Climb, jump"
    SINK = "Descend"
    PITCH_UP = "Nose up"
    PITCH_DOWN = "Nose down"
    ROLL_LEFT = "Bank left"
    ROLL_RIGHT = "Bank right"
    AUX1_UP = "Tool 1 up"
    AUX1_DOWN = "Tool 1 down"
    AUX2_UP = "Tool 2 up"
    AUX2_DOWN = "Tool 2 down"
    FLY = "Lift on or off"
    FIRE = "Fire"
    LIGHTS = "Lights"
    BOARD = "Get in or out"
    SEAT = "Change seat"
    HITCH = "Couple, uncouple"
    NEXT_VEHICLE = "Next vehicle"
    FLIP = "Roll back over"
    RESET = "Stand upright"
    RESTART = "Back to the start"
    CAMERA = "Change camera"
    PAUSE = "Pause"
    SLOW_MOTION = "Slow motion"
    MENU = "Menu"
    TUNE = "Tuning panel"
    HELP = "These keys"
    QUIT = "Free the mouse, quit"


STICK = frozenset({Action.PITCH_UP, Action.PITCH_DOWN, Action.ROLL_LEFT, Action.ROLL_RIGHT})

Bindings = dict[str, list[Action]]
"""Actions by the name of their key. Space can pull a car's handbrake, and lift a copter."""


def load_bindings(own: str | os.PathLike[str] | None = None) -> Bindings:
    """The stock bindings, changed by a file of the player's own.

    An action that the file lists has only the keys given there, and those lose their stock actions.
    But the stick keeps a key that the file leaves to the action that it had.
    """
    listed = _read(files.STOCK / "bindings.yaml")
    if own:
        changed = _read(Path(own))
        taken = {key for keys in changed.values() for key in keys}
        moved = {k for action, keys in changed.items() for k in keys if k not in listed[action]}
        listed = {
            action: [k for k in keys if k not in (moved if action in STICK else taken)]
            for action, keys in listed.items()
        }
        listed |= changed
    bindings: Bindings = {}
    for action, keys in listed.items():
        for key in keys:
            bindings.setdefault(key, []).append(action)
    return bindings


def action_named(name: object) -> Action:
    """The action of a name as files write it, such as "shift_up". Raises `ContentError`."""
    actions = {action.name.lower(): action for action in Action}
    if not isinstance(name, str) or name not in actions:
        raise ContentError(f"unknown action {shown(name)}; {hint(str(name), actions)}", name)
    return actions[name]


def key_name(name: object) -> str:
    """Check a key's name, and return it as bindings hold it. A window must be open already."""
    symbols = vars(pyglet.window.key)
    known = {each.lstrip("_") for each in symbols if isinstance(symbols[each], int)}
    known = {each for each in known if not each.startswith(("MOD_", "MOTION_"))}
    known |= {PAD + button for button in _PAD_BUTTONS.split()} | {*MOUSE.values()}
    wanted = str(name).upper()
    if wanted not in known:
        advice = hint(wanted, known)
        advice = advice if advice.endswith("?") else "write a name such as H, 1, SPACE or F2"
        raise ContentError(f"there is no key {shown(name)}; {advice}", name)
    # Some keys have two names, of which events carry only one.
    return name_of(symbols[wanted]) if wanted in symbols else wanted


def name_of(symbol: int) -> str:
    """The name in bindings of one of pyglet's key symbols."""
    return pyglet.window.key.symbol_string(symbol).lstrip("_")


def keys_for(bindings: Bindings, action: Action) -> list[str]:
    """An action's keys on the keyboard and the mouse, as a player would call them."""
    keys = (key for key in bindings if action in bindings[key] and not key.startswith(PAD))
    return [_DISPLAY_NAMES.get(key, key.capitalize()) for key in keys]


def _read(path: Path) -> dict[Action, list[str]]:
    entries, listed = document.read(path), {}
    if not isinstance(entries, dict):
        raise ContentError(f"expected lines such as `left: [A]`, not {shown(entries)}", Place(path))
    for name, keys in entries.items():
        action = action_named(name)
        try:
            several = keys if isinstance(keys, list) else [] if keys is None else [keys]
            listed[action] = [key_name(key) for key in several]
        except ContentError as error:
            raise error.at(name) from None
    return listed
