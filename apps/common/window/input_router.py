"""Takes a native window's input events, and sends each to the part that should have it."""

from collections.abc import Callable
from typing import Any

from jounce.apps.common.input.bindings import Action, name_of
from jounce.apps.common.input.gamepad import Gamepads
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.session import Session
from jounce.apps.common.window.interface import Interface
from jounce.apps.common.window.mouse import Mouse


class InputRouter:
    """Gives a key to an open menu, or else to a game's handler, the interface or the session.

    Mouse and gamepad buttons count as keys. An open tuning panel hears the window before this does.
    """

    def __init__(
        self,
        native: Any,
        keymap: Keymap,
        interface: Interface,
        session: Session,
        stop: Callable[[], None],
    ) -> None:
        """`stop` is called when the player quits."""
        self._keymap, self._interface, self._session, self._stop = keymap, interface, session, stop
        menu, buffer = interface.menu_screen, session.input
        self.gamepads = Gamepads(self.press, buffer)
        self._mouse = Mouse(native, session, self.press, lambda: not menu.is_open)
        native.push_handlers(
            on_key_press=self._on_key_press,
            on_key_release=lambda symbol, _: buffer.release(name_of(symbol)),
            on_deactivate=buffer.release_all,
            on_close=self._on_close,
            on_mouse_motion=menu.hover,
            on_mouse_press=menu.click,
            on_mouse_drag=menu.drag,
            on_mouse_scroll=menu.scroll,
        )
        native.push_handlers(self._mouse)

    def show(self, session: Session) -> None:
        """Change to another session, which must have the same input buffer."""
        self._mouse.free()
        self._session = self._mouse.session = session

    def poll(self) -> None:
        """Before a frame's steps, read the gamepads' axes, and capture or free the mouse."""
        self.gamepads.poll()
        self._mouse.update()

    def press(self, key: str) -> None:
        """Act on a key that has gone down, given by its name in the bindings."""
        interface = self._interface
        if interface.menu_screen.is_open:
            interface.menu_screen.press(key, self._keymap.bindings.get(key, []))
            return
        for action in self._keymap.dispatch(key):
            if action is Action.QUIT:
                self._back_out()
            elif action is Action.HELP:
                interface.lists_keys = not interface.lists_keys
            elif action is Action.TUNE:
                self._toggle_tuning()
            else:
                self._session.press(key, action)

    def _toggle_tuning(self) -> None:
        tuning = self._interface.tuning
        if tuning.is_offered and not tuning.is_open:
            self._interface.lists_keys = False
            self._mouse.free()
        tuning.toggle()

    def _back_out(self) -> None:
        """Leave the innermost of the list of keys, mouse look, the tuning panel and the game."""
        if self._interface.lists_keys:
            self._interface.lists_keys = False
        elif self._session.has_mouse:
            self._mouse.free()
        elif self._interface.tuning.is_open:
            self._interface.tuning.toggle()
        else:
            self._stop()

    def _on_key_press(self, symbol: int, modifiers: int) -> bool:
        self.press(name_of(symbol))
        return True  # Or pyglet would close the window on Escape, mid-frame.

    def _on_close(self) -> bool:
        self._stop()
        return True
