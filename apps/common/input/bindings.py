"""Bindings: the actions and axes that inputs can work, and the YAML files that bind them."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from jounce.apps.common.input.axes import AxisInput, parse_axis_input
from jounce.apps.common.input.key_names import ANALOG, display_name, is_on_device, key_name
from jounce.engine.assets import files
from jounce.engine.assets.yaml import document
from jounce.engine.errors import ContentError, Place, hint, shown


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
STOCK_AXES = "throttle", "brake", "steer", "wheel", "walk", "turn", "tilt"
KEYBOARDS = "keyboard1", "keyboard2", "keyboard3", "keyboard4"
"""The sections of a file that give each person their part of a shared keyboard."""

AnyAction = Action | str
"""A stock action, or the name of one of a game's own."""

_ACTIONS: dict[str, AnyAction] = {action.name.lower(): action for action in Action}


@dataclass
class InputMap:
    """The keys of some actions, and the inputs of some axes."""

    actions: dict[AnyAction, list[str]] = field(default_factory=dict)
    axes: dict[str, list[AxisInput]] = field(default_factory=dict)

    def inputs(self) -> set[str]:
        """The name of every key, button and analog input that is bound."""
        keys = {key for keys in self.actions.values() for key in keys}
        return keys | {each.input for inputs in self.axes.values() for each in inputs}

    def without(self, inputs: Collection[str]) -> InputMap:
        """A copy in which some inputs are unbound."""
        return InputMap(
            {name: [k for k in keys if k not in inputs] for name, keys in self.actions.items()},
            {name: [e for e in on if e.input not in inputs] for name, on in self.axes.items()},
        )

    def of_the_game(self) -> InputMap:
        """A copy with only the actions and axes that are a game's own."""
        return InputMap(
            {name: keys for name, keys in self.actions.items() if isinstance(name, str)},
            {name: inputs for name, inputs in self.axes.items() if name not in STOCK_AXES},
        )

    def plus(self, more: InputMap) -> InputMap:
        """A copy in which each action and axis has another map's inputs after its own."""
        return InputMap(_joined(self.actions, more.actions), _joined(self.axes, more.axes))

    def changed_by(self, changes: InputMap) -> InputMap:
        """A copy in which what `changes` lists has only the inputs given there.

        Those lose their other uses. But the stick keeps a key that stays with the action that it
        had, and an analog input is not taken from an axis.
        """
        taken = changes.inputs() - ANALOG
        kept = {k for a, keys in changes.actions.items() for k in keys if k in self.keys_of(a)}
        moved = {k for a, keys in changes.actions.items() for k in keys if k not in self.keys_of(a)}
        rest, stick = self.without(taken), self.without(taken - kept | moved)
        actions = rest.actions | {a: keys for a, keys in stick.actions.items() if a in STICK}
        return InputMap(actions | changes.actions, rest.axes | changes.axes)

    def keys_of(self, action: AnyAction) -> list[str]:
        """An action's keys and buttons."""
        return self.actions.get(action, [])


class Bindings(dict[str, list[AnyAction]]):
    """Actions by the name of their key. Space can pull a car's handbrake, and lift a copter."""

    def __init__(self, layout: InputMap, keyboards: Iterable[InputMap] = ()) -> None:
        self.layout, self.keyboards = layout, list(keyboards)
        self.names = _ACTIONS | {each: each for each in layout.actions if isinstance(each, str)}
        """Every action, by its name in a file."""
        for action, keys in layout.actions.items():
            for key in keys:
                self.setdefault(key, []).append(action)

    def action_named(self, name: object) -> AnyAction:
        """The action of a name as files write it, such as "shift_up". Raises `ContentError`."""
        if not isinstance(name, str) or name not in self.names:
            raise ContentError(f"unknown action {shown(name)}; {hint(name, self.names)}", name)
        return self.names[name]

    def parse(self, entries: Any) -> InputMap:
        """Read a document of actions and axes that these bindings know. Raises `ContentError`."""
        return _parse(entries, self.names, self.layout.axes)


def load_bindings(
    own: str | os.PathLike[str] | None = None,
    actions: Mapping[str, object] | None = None,
    axes: Mapping[str, object] | None = None,
) -> Bindings:
    """The stock bindings, with a game's `actions` and `axes`, changed by a player's `own` file."""
    declared = [document.from_python({} if each is None else each) for each in (actions, axes)]
    names = _ACTIONS | {name: str(name) for name in _new_names(declared[0], STOCK_AXES, _ACTIONS)}
    axis_names = [*STOCK_AXES, *_new_names(declared[1], names, STOCK_AXES)]
    documents = [_read(files.STOCK / "bindings.yaml"), declared[0] | declared[1]]
    layout, sections = InputMap(), []
    for entries in [*documents, _read(Path(own))] if own else documents:
        sections.append([_parse(entries.pop(e, None) or {}, names, axis_names) for e in KEYBOARDS])
        layout = layout.changed_by(_parse(entries, names, axis_names))
    keyboards = (functools.reduce(InputMap.changed_by, e) for e in zip(*sections, strict=True))
    return Bindings(layout, keyboards)


def keys_for(bindings: Mapping[str, list[AnyAction]], action: AnyAction) -> list[str]:
    """An action's keys on the keyboard and the mouse, as a player would call them."""
    keys = (key for key in bindings if action in bindings[key] and not is_on_device(key))
    return [display_name(key) for key in keys]


def _joined(first: dict[Any, list[Any]], second: dict[Any, list[Any]]) -> dict[Any, list[Any]]:
    return {
        name: list(dict.fromkeys([*first.get(name, ()), *second.get(name, ())]))
        for name in first | second
    }


def _new_names(declared: Any, others: Collection[str], stock: Collection[str]) -> list[str]:
    """The names that a game adds to the `stock` ones. None may be among the `others`."""
    if not isinstance(declared, dict):
        raise ContentError(f'expected a dict such as {{"horn": ["H"]}}, not {shown(declared)}')
    for name in declared:
        if name in others:
            raise ContentError(f"{shown(name)} cannot be both an action and an axis")
        if not re.fullmatch(r"[a-z][a-z0-9_]+", name):  # Capitals and single letters are keys.
            raise ContentError(f"name an action or an axis by a lower-case word, not {shown(name)}")
    return [name for name in declared if name not in stock and name not in KEYBOARDS]


def _read(path: Path) -> dict[str, Any]:
    entries = document.read(path, may_be_empty=True)
    if not isinstance(entries, dict):
        raise ContentError(f"expected lines such as `left: [A]`, not {shown(entries)}", Place(path))
    return dict(entries)


def _parse(entries: Any, actions: Mapping[str, AnyAction], axes: Collection[str]) -> InputMap:
    if not isinstance(entries, dict):
        raise ContentError(f"expected lines such as `left: [A]`, not {shown(entries)}", entries)
    layout = InputMap()
    for name, inputs in entries.items():
        several = inputs if isinstance(inputs, list) else [] if inputs is None else [inputs]
        try:
            if name in axes:
                layout.axes[str(name)] = [parse_axis_input(each, name) for each in several]
            elif name in actions:
                layout.actions[actions[name]] = [key_name(key) for key in several]
            else:
                meant = re.sub(r"(?i)^p(?:layer)?[ _]?(?=\d$)", "keyboard", name)
                advice = hint(meant, [*actions, *axes, *KEYBOARDS])
                raise ContentError(f"unknown action {shown(name)}; {advice}")
        except ContentError as error:
            raise error.at(name) from None
    return layout
