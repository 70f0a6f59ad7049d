"""The calls of a `Window` that run a game's functions on keys and frames, or stand in for keys."""

from __future__ import annotations

from collections.abc import Callable

from jounce.apps.common.input.key_names import is_on_device, key_name
from jounce.apps.common.input.keymap import Keymap, check_handler
from jounce.apps.common.players.roster import Roster
from jounce.apps.common.window.input_router import InputRouter
from jounce.apps.common.window.interface import Interface
from jounce.apps.common.window.overlays import Remover
from jounce.engine.errors import ContentError, hint, shown


class InputCalls:
    """The part of `Window` that handles keys and frames for all its players at once."""

    _keymap: Keymap
    _roster: Roster
    _input: InputRouter
    _interface: Interface
    _frame_handlers: dict[object, Callable[[], object]]

    def on_key(self, key: str, handler: Callable[[], object]) -> None:
        """Call a function, between steps, when a key is pressed. The key loses its stock action.

        `key` is a name such as "H", "SPACE", "MOUSE_RIGHT" or "PAD_A", or `ValueError` is raised.
        A key may have several handlers.
        """
        self._keymap.on_key(key, handler)
        self._roster.share_out()

    def on_frame(self, handler: Callable[[], object]) -> Remover:
        """Call a function in each frame, once its input has come and before its steps.

        It is called through pauses and menus too. Returns a function that stops the calls.
        """
        check_handler(handler)
        self._frame_handlers[key := object()] = handler

        def remove() -> None:
            self._frame_handlers.pop(key, None)

        return remove

    def press(self, name: str) -> None:
        """Press a key, or a button of the open menu, as a player would. It is meant for tests.

        A key stays down until `release`. It is the player's who has it, and a gamepad's button is
        the first player's. A name that is neither raises `ValueError`.
        """
        screen, first = self._interface.menu_screen, self._roster.first
        if name in screen.buttons:
            screen.press_button(name)
            return
        try:
            key = key_name(name)
        except ContentError:
            if not screen.buttons:
                raise
            advice = hint(name, map(str, screen.buttons))
            raise ContentError(f"there is no key or button {shown(name)}; {advice}") from None
        self._input.press(key, first if is_on_device(key) else None)

    def release(self, key: str) -> None:
        """Let go of a key that `press` put down."""
        self._roster.release(key_name(key))
