"""The names that bindings give to keys, buttons and analog inputs, and how a player reads them."""

import functools

import pyglet

from jounce.engine.errors import ContentError, closest, shown

PAD, JOY = "PAD_", "JOY_"
MOUSE = {1: "MOUSE_LEFT", 2: "MOUSE_MIDDLE", 4: "MOUSE_RIGHT"}
"""Names by pyglet's number for the button."""
WHEEL_UP, WHEEL_DOWN = "MOUSE_WHEEL_UP", "MOUSE_WHEEL_DOWN"
ARROWS = "UP", "DOWN", "LEFT", "RIGHT"
TRIGGERS = "PAD_LEFTTRIGGER", "PAD_RIGHTTRIGGER"
STICKS = "PAD_LEFTX", "PAD_LEFTY", "PAD_RIGHTX", "PAD_RIGHTY"
JOY_AXES = (
    *(JOY + axis for axis in ("X", "Y", "Z", "RX", "RY", "RZ")),
    *(f"{JOY}SLIDER{number}" for number in range(1, 9)),
)
ANALOG = frozenset((*TRIGGERS, *STICKS, *JOY_AXES))

_PAD_BUTTONS = "A B X Y BACK START GUIDE LEFTSHOULDER RIGHTSHOULDER LEFTSTICK RIGHTSTICK"
_MOST_BUTTONS = 128  # DirectInput's limit.
_DISPLAY_NAMES = {
    "LSHIFT": "Shift",
    "RSHIFT": "Right shift",
    "LCTRL": "Ctrl",
    "RCTRL": "Right ctrl",
    "ESCAPE": "Esc",
    "RETURN": "Enter",
    "PAGEUP": "Page up",
    "PAGEDOWN": "Page down",
    "MOUSE_LEFT": "Click",
    "MOUSE_MIDDLE": "Middle click",
    "MOUSE_RIGHT": "Right click",
    WHEEL_UP: "Scroll up",
    WHEEL_DOWN: "Scroll down",
    **{f"{PAD}{button}": button for button in "ABXY"},
    **{
        f"{PAD}{side.upper()}{part}": f"{side} {words}"
        for side in ("Left", "Right")
        for part, words in (
            ("TRIGGER", "trigger"),
            ("SHOULDER", "shoulder"),
            ("STICK", "stick click"),
            ("X", "stick"),
            ("Y", "stick"),
        )
    },
}
# What people call an input, for a message that gives its name.
_SPOKEN = {words.upper().replace(" ", "_"): name for name, words in _DISPLAY_NAMES.items()} | {
    "LEFT_CLICK": "MOUSE_LEFT",
    **{f"{name.removeprefix('MOUSE_')}_MOUSE": name for name in MOUSE.values()},
}


def key_name(name: object) -> str:
    """Check the name of a key or a button, and return it as bindings hold it.

    A window must be open already. A trigger is a button too, but other analog inputs are not.
    """
    wanted = input_name(name)
    if wanted in ANALOG and wanted not in TRIGGERS:
        raise ContentError(f"{shown(name)} is no key or button; bind it to an axis", name)
    return wanted


def input_name(name: object) -> str:
    """Do as `key_name` does, for an analog input too."""
    known, wanted = _known(), str(name).upper()
    if wanted not in known:
        meanings = _SPOKEN | {each: each for each in known}
        close = meanings.get(closest(wanted, meanings))
        advice = f"did you mean `{close}`?" if close else "write a name such as H, 1, SPACE or F2"
        raise ContentError(f"there is no key {shown(name)}; {advice}", name)
    return known[wanted]


def name_of(symbol: int) -> str:
    """The name in bindings of one of pyglet's key symbols."""
    return pyglet.window.key.symbol_string(symbol).lstrip("_")


def is_on_device(name: str) -> bool:
    """Whether an input is on a gamepad or a joystick, and so not on the keyboard or the mouse."""
    return name.startswith((PAD, JOY))


def display_name(name: str) -> str:
    """What a player would call an input."""
    return _DISPLAY_NAMES.get(name) or name.replace("_", " ").capitalize()


@functools.cache
def _known() -> dict[str, str]:
    """Every name, with the one that events carry: some keys have two."""
    keys = {
        name.lstrip("_"): name_of(symbol)
        for name, symbol in vars(pyglet.window.key).items()
        if isinstance(symbol, int) and not name.startswith(("MOD_", "MOTION_"))
    }
    others = [*MOUSE.values(), WHEEL_UP, WHEEL_DOWN, *ANALOG]
    others += [PAD + button for button in (*_PAD_BUTTONS.split(), *ARROWS)]
    others += [f"{JOY}{button}" for button in (*range(1, _MOST_BUTTONS + 1), *ARROWS)]
    return keys | {name: name for name in others}
