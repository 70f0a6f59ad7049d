"""Bindings, with the functions that a game has put on keys and actions."""

from __future__ import annotations

from collections.abc import Callable

from jounce.apps.common.input.bindings import STICK, Action, AnyAction, Bindings
from jounce.apps.common.input.key_names import display_name, is_on_device, key_name

Handler = Callable[[], object]

_FOR_GAMES = Action.NEXT_VEHICLE, Action.MENU  # These do nothing until a game handles them.
# The axes that do what an action does,
_AXES: dict[AnyAction, tuple[str, ...]] = {
    Action.FORWARD: ("throttle",),
    Action.BACK: ("brake",),
    **dict.fromkeys((Action.LEFT, Action.RIGHT), ("wheel", "steer")),
    **dict.fromkeys((Action.PITCH_UP, Action.PITCH_DOWN), ("walk",)),
    **dict.fromkeys((Action.ROLL_LEFT, Action.ROLL_RIGHT), ("steer",)),
    **dict.fromkeys((Action.AUX1_UP, Action.AUX1_DOWN), ("tilt",)),
    **dict.fromkeys((Action.AUX2_UP, Action.AUX2_DOWN), ("turn",)),
}
# and those that differ where the left stick banks or sidesteps.
_TURNING_AXES = _AXES | dict.fromkeys((Action.LEFT, Action.RIGHT), ("wheel", "turn"))


def check_handler(handler: object) -> None:
    """Raise `TypeError` unless a handler can be called."""
    if not callable(handler):
        raise TypeError(f"a handler is a function, such as `lambda: jump()`, not {handler!r}")


class Keymap:
    """Resolves a key to a game's own handlers, or else to the stock actions that it is bound to.

    A window has one for all its players, which is the `parent` of each player's.
    """

    def __init__(self, bindings: Bindings, parent: Keymap | None = None) -> None:
        self.bindings, self._parent = bindings, parent
        self.device_prefix = ""
        """How the names of the inputs on the player's device begin, if there is one."""
        self.key_handlers: dict[str, list[Handler]] = parent.key_handlers if parent else {}
        self._action_handlers: dict[AnyAction, Handler] = {}

    def on_key(self, key: str, handler: Handler) -> None:
        """Add a handler to a key, which loses its bindings."""
        check_handler(handler)
        name, old = key_name(key), self.bindings
        keyboards = (each.without({name}) for each in old.keyboards)
        self.bindings = Bindings(old.layout.without({name}), keyboards)
        self.key_handlers.setdefault(name, []).append(handler)

    def on_action(self, action: str, handler: Handler | None) -> None:
        """Put a handler in place of an action's stock behaviour, or with None take it away."""
        if handler is None:
            self._action_handlers.pop(self.bindings.action_named(action), None)
        else:
            check_handler(handler)
            self._action_handlers[self.bindings.action_named(action)] = handler

    def keys(self, action: AnyAction, has_stick: bool = False, aims: bool = False) -> list[str]:
        """What a player would call an action's keys; or with none, its inputs on their device.

        In a vehicle that `has_stick`, the stick's keys do only that. A player who `aims` turns
        by the view.
        """
        layout = self.bindings.layout
        names = layout.keys_of(action)
        if has_stick and action not in STICK:
            names = [key for key in names if STICK.isdisjoint(self.bindings[key])]
        found = [name for name in names if not is_on_device(name)]
        if not found and self.device_prefix:
            axes = (_TURNING_AXES if has_stick or aims else _AXES).get(action, ())
            names = names + [each.input for axis in axes for each in layout.axes.get(axis, ())]
            found = [name for name in names if name.startswith(self.device_prefix)]
        return [display_name(name) for name in found]

    def first_key(self, action: AnyAction, has_stick: bool = False, aims: bool = False) -> str:
        """The first of an action's `keys`, or "" if it has none."""
        return next(iter(self.keys(action, has_stick, aims)), "")

    def stock_actions(self, key: str) -> list[Action]:
        """The stock actions that a key is bound to."""
        return [each for each in self.bindings.get(key, ()) if isinstance(each, Action)]

    def is_handled(self, action: AnyAction) -> bool:
        """Whether a game has put a handler on an action."""
        return self._handler(action) is not None

    def is_the_games(self, key: str) -> bool:
        """Whether a game has a handler on a key, or an action or an axis of its own."""
        return key in self.key_handlers or key in self.bindings.layout.of_the_game().inputs()

    def has_effect(self, action: Action) -> bool:
        """Whether an action has a stock behaviour or a handler."""
        return action not in _FOR_GAMES or self.is_handled(action)

    def dispatch(self, key: str) -> list[Action]:
        """Call a pressed key's handlers. Returns its stock actions, unless one was handled."""
        actions, stock = self.bindings.get(key, []), self.stock_actions(key)
        handlers = [each for each in map(self._handler, actions) if each is not None]
        for handler in [*self.key_handlers.get(key, ()), *handlers]:
            handler()
        return [] if handlers else stock

    def _handler(self, action: AnyAction) -> Handler | None:
        inherited = self._parent._handler(action) if self._parent else None
        return self._action_handlers.get(action, inherited)
