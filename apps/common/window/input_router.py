"""Takes a native window's input events, and sends each to the part that should have it."""

from collections.abc import Callable
from typing import Any

from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import GamepadAxes
from jounce.apps.common.input.key_names import ARROWS, JOY, PAD, name_of
from jounce.apps.common.input.x11_keys import ignore_shift
from jounce.apps.common.players.roster import Roster
from jounce.apps.common.players.slot import PlayerSlot
from jounce.apps.common.window.interface import Interface
from jounce.apps.common.window.mouse import Mouse

# A wheel's hat and first two buttons work a menu as a gamepad's do.
_IN_MENUS = {JOY + arrow: PAD + arrow for arrow in ARROWS} | {"JOY_1": "PAD_A", "JOY_2": "PAD_B"}


class InputRouter:
    """Gives a key to an open menu, or else to a game's handler, the interface or its player.

    Mouse and gamepad buttons count as keys. An open tuning panel hears the window before this does.
    """

    def __init__(
        self, native: Any, roster: Roster, interface: Interface, stop: Callable[[], None]
    ) -> None:
        """`stop` is called when the player quits."""
        self._roster, self._interface, self._stop = roster, interface, stop
        self._keys_down: set[str] = set()  # On the keyboard, even while a menu is open.
        menu, roster.on_press = interface.menu_screen, self.press
        self.mouse = Mouse(native, roster, self.press, lambda: not menu.is_open)
        native.push_handlers(
            on_key_press=self._on_key_press,
            on_key_release=self._on_key_release,
            on_deactivate=self._on_deactivate,
            on_close=self._on_close,
            on_mouse_motion=menu.hover,
            on_mouse_press=menu.click,
            on_mouse_drag=menu.drag,
            on_mouse_scroll=menu.scroll,
        )
        native.push_handlers(self.mouse)
        ignore_shift(native, lambda symbol: roster.is_bound(name_of(symbol)))

    def poll(self) -> None:
        """Before a frame's steps, read the devices' axes, and capture or free the mouse."""
        roster, menu = self._roster, self._interface.menu_screen
        roster.poll()
        buffers = [slot.session.input for slot in roster.slots]
        left, up = (sum(getattr(e.axes, axis) for e in buffers) for axis in ("steer", "walk"))
        menu.update(left, up, self._is_down)
        for buffer in buffers if menu.is_open else ():
            buffer.axes = GamepadAxes()
        self.mouse.update()

    def press(self, key: str, slot: PlayerSlot | None = None) -> None:
        """Act on a key that has gone down, or on a button of a player's device, given its name."""
        interface, roster = self._interface, self._roster
        if interface.menu_screen.is_open:
            interface.menu_screen.press(_IN_MENUS.get(key, key), roster.keymap.stock_actions(key))
            return
        slot = slot or roster.owner_of(key)
        slot.session.input.hold(key)
        if Action.QUIT in slot.keymap.stock_actions(key) and self._back_out():
            return
        for action in slot.keymap.dispatch(key):
            if action is Action.QUIT:
                self._stop()
            elif action is Action.HELP:
                self._toggle_keys()
            elif action is Action.TUNE:
                self._toggle_tuning()
            elif action is not Action.CAMERA or slot.director.is_stock:
                slot.session.press(key, action)

    def _toggle_keys(self) -> None:
        self._interface.lists_keys = not self._interface.lists_keys
        if self._interface.lists_keys:  # It shows what the joysticks read.
            self._roster.devices.find_joysticks()

    def _toggle_tuning(self) -> None:
        tuning = self._interface.tuning
        if tuning.is_offered and not tuning.is_open:
            self._interface.lists_keys = False
            self.mouse.free()
        tuning.toggle()

    def _back_out(self) -> bool:
        """Leave the innermost of the list of keys, mouse look and the tuning panel, if any."""
        if self._interface.lists_keys:
            self._interface.lists_keys = False
        elif self._roster.first.session.has_mouse:
            self.mouse.free()
        elif self._interface.tuning.is_open:
            self._interface.tuning.toggle()
        else:
            return False
        return True

    def _is_down(self, key: str) -> bool:
        buttons = (button for device in self._roster.devices.all for button in device.down)
        return key in self._keys_down or key in (_IN_MENUS.get(each, each) for each in buttons)

    def _on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._keys_down.add(name_of(symbol))
        self.press(name_of(symbol))
        return True  # Or pyglet would close the window on Escape, mid-frame.

    def _on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keys_down.discard(name_of(symbol))
        self._roster.release(name_of(symbol))

    def _on_deactivate(self) -> None:
        self._keys_down.clear()
        self._roster.release_all()

    def _on_close(self) -> bool:
        self._stop()
        return True
