"""A window's key bindings, with the functions that a game has put on keys and actions."""

from collections.abc import Callable

from jounce.apps.common.input.bindings import Action, Bindings, action_named, key_name, keys_for

Handler = Callable[[], object]

_FOR_GAMES = Action.NEXT_VEHICLE, Action.MENU  # These do nothing until a game handles them.


class Keymap:
    """Resolves a key to a game's own handlers, or else to the stock actions that it is bound to."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self._key_handlers: dict[str, list[Handler]] = {}
        self._action_handlers: dict[Action, Handler] = {}

    def on_key(self, key: str, handler: Handler) -> None:
        """Add a handler to a key, which loses its bindings."""
        name = key_name(key)
        self.bindings.pop(name, None)
        self._key_handlers.setdefault(name, []).append(handler)

    def on_action(self, action: str, handler: Handler | None) -> None:
        """Put a handler in place of an action's stock behaviour, or with None take it away."""
        if handler is None:
            self._action_handlers.pop(action_named(action), None)
        else:
            self._action_handlers[action_named(action)] = handler

    def first_key(self, action: Action) -> str:
        """What a player would call an action's first key, or "" if it has none."""
        return next(iter(keys_for(self.bindings, action)), "")

    def is_handled(self, action: Action) -> bool:
        """Whether a game has put a handler on an action."""
        return action in self._action_handlers

    def has_effect(self, action: Action) -> bool:
        """Whether an action has a stock behaviour or a handler."""
        return action not in _FOR_GAMES or self.is_handled(action)

    def dispatch(self, key: str) -> list[Action]:
        """Call a pressed key's handlers. Returns its stock actions, unless one was handled."""
        actions = self.bindings.get(key, [])
        handlers = [self._action_handlers[a] for a in actions if a in self._action_handlers]
        for handler in [*self._key_handlers.get(key, ()), *handlers]:
            handler()
        return [] if handlers else actions
