"""Which key does what."""

from __future__ import annotations

import os
from enum import Enum
from pathlib import Path

import pyglet

from jounce.engine.errors import ContentError, Place, hint, shown
from jounce.engine.loading import document, files

PAD = "PAD_"
_BUTTONS = "A B X Y BACK START GUIDE LEFTSHOULDER RIGHTSHOULDER LEFTSTICK RIGHTSTICK"
_SPELLED = {"LSHIFT": "Shift", "RSHIFT": "Right shift", "ESCAPE": "Esc"}


class Action(Enum):
    """What a key can be bound to, as the list of keys describes it."""

    FORWARD = "Accelerate"
    BACK = "Brake, then reverse"
    LEFT = "Steer left"
    RIGHT = "Steer right"
    HANDBRAKE = "Handbrake"
    SHIFT_UP = "Shift up"
    SHIFT_DOWN = "Shift down"
    NITROUS = "Nitrous"
    FLIP = "Roll back over"
    LIGHTS = "Lights"
    RESET = "Stand upright here"
    RESTART = "Back to the start"
    CAMERA = "Chase, cockpit or orbit"
    PAUSE = "Pause"
    SLOW_MOTION = "Slow motion"
    HELP = "These keys"
    QUIT = "Quit"


Bindings = dict[str, Action]
"""Actions by the name of their key."""


def load_bindings(own: str | os.PathLike[str] | None = None) -> Bindings:
    """The stock bindings, with any action that a file of one's own lists bound as it says."""
    bindings: Bindings = {}
    for path in [files.STOCK / "bindings.yaml", *([Path(own)] if own else [])]:
        listed = _read(path)
        bindings = {key: action for key, action in bindings.items() if action not in listed}
        bindings |= {key: action for action, keys in listed.items() for key in keys}
    return bindings


def key_name(name: object) -> str:
    """A key's name as bindings hold it. Call this only once a window is open."""
    symbols = vars(pyglet.window.key)
    known = {each.lstrip("_") for each in symbols if isinstance(symbols[each], int)}
    known = {each for each in known if not each.startswith(("MOD_", "MOTION_"))}
    known |= {PAD + button for button in _BUTTONS.split()}
    wanted = str(name).upper()
    if wanted not in known:
        advice = hint(wanted, known)
        advice = advice if advice.endswith("?") else "write a name such as H, 1, SPACE or F2"
        raise ContentError(f"there is no key {shown(name)}; {advice}", name)
    # Some keys have two names, of which events carry only one.
    return name_of(symbols[wanted]) if wanted in symbols else wanted


def name_of(symbol: int) -> str:
    return pyglet.window.key.symbol_string(symbol).lstrip("_")


def keys_for(bindings: Bindings, action: Action) -> str:
    """An action's keys on the keyboard, as a player would call them."""
    keys = (key for key in bindings if bindings[key] is action and not key.startswith(PAD))
    return "  /  ".join(_SPELLED.get(key, key.capitalize()) for key in keys)


def _read(path: Path) -> dict[Action, list[str]]:
    actions = {action.name.lower(): action for action in Action}
    entries, listed = document.read(path), {}
    if not isinstance(entries, dict):
        raise ContentError(f"expected lines such as `left: [A]`, not {shown(entries)}", Place(path))
    for name, keys in entries.items():
        if name not in actions:
            raise ContentError(f"unknown action {shown(name)}; {hint(name, actions)}", name)
        try:
            several = keys if isinstance(keys, list) else [] if keys is None else [keys]
            listed[actions[name]] = [key_name(key) for key in several]
        except ContentError as error:
            raise error.at(name) from None
    return listed
