"""The pointer, mouse look, and the dragging and zooming of the orbit camera."""

import math
import sys
from collections.abc import Callable
from typing import Any

from jounce.apps.common.input.key_names import MOUSE, WHEEL_DOWN, WHEEL_UP
from jounce.apps.common.players.roster import Roster
from jounce.apps.common.session import Session

AIM_SENSITIVITY = 1 / 400  # rad for each pixel, while the mouse is captured,
DRAG_SENSITIVITY = 1 / 200  # and while it is dragged.


class Mouse:
    """The first player's mouse. The methods that begin with `on_` are pyglet's event handlers.

    Where the view steers or aims, a click captures the mouse. Elsewhere a drag orbits the camera,
    and the wheel zooms it, unless the game has a use for that button or a camera of its own.
    """

    def __init__(
        self, native: Any, roster: Roster, press: Callable[[str], None], playing: Callable[[], bool]
    ) -> None:
        """`press` takes a button's name. While `playing` is false, other handlers get clicks."""
        self._native, self._roster, self._press, self._playing = native, roster, press, playing
        self._wants_capture = False
        self._pointer: tuple[float, float] | None = None
        self._notches = 0.0

    @property
    def position(self) -> tuple[float, float]:
        """The pointer, from the window's bottom left. Captured, it is mid-way across the view."""
        if self._session.has_mouse:
            x, y, width, height = self._roster.first.rect
            return x + width / 2, y + height / 2
        return self._pointer or (self._native.width / 2, self._native.height / 2)

    def update(self) -> None:
        """Keep the mouse captured only while it has something to aim, and take it again after."""
        session = self._session
        captured = (
            self._wants_capture and self._playing() and not session.clock.paused and self._can_aim()
        )
        if captured != session.has_mouse:
            session.has_mouse = captured
            self._native.set_exclusive_mouse(captured)

    def free(self) -> None:
        """Release the mouse until the next click."""
        self._wants_capture = False
        self.update()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        self._pointer = x, y
        if not self._playing():
            return False
        if self._can_aim() and not self._session.has_mouse and self._moves_view(button):
            self._wants_capture = True
        elif button in MOUSE:
            self._press(MOUSE[button])
        return True

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._roster.release(MOUSE.get(button, ""))

    def on_mouse_motion(self, x: float, y: float, right: float, up: float) -> None:
        self._pointer = x, y
        # On a Retina display pyglet gives a motion in pixels, but a drag in points.
        scale = self._native.scale if sys.platform == "darwin" else 1.0
        self._aim(right / scale, up / scale)

    def on_mouse_drag(
        self, x: float, y: float, right: float, up: float, buttons: int, modifiers: int
    ) -> None:
        self._pointer = x, y
        if self._session.has_mouse:
            self._aim(right, up)
        elif self._playing() and self._moves_view(buttons):
            self._session.look(right * DRAG_SENSITIVITY, up * DRAG_SENSITIVITY)

    def on_mouse_scroll(self, x: float, y: float, sideways: float, notches: float) -> None:
        key = WHEEL_UP if notches > 0 else WHEEL_DOWN
        keymap = self._roster.owner_of(key).keymap
        if self._playing() and key not in keymap.bindings and not keymap.is_the_games(key):
            self._session.orbit.zoom(notches)
        # A trackpad scrolls by parts of a notch.
        self._notches, whole = math.modf(notches + self._notches * (self._notches * notches >= 0))
        for _ in range(abs(int(whole))):
            self._press(key)
            self._roster.release(key)

    def on_deactivate(self) -> None:
        self.free()

    @property
    def _session(self) -> Session:
        return self._roster.first.session

    def _moves_view(self, buttons: int) -> bool:
        slot = self._roster.first
        names = (name for bit, name in MOUSE.items() if buttons & bit)
        return slot.director.is_stock and not any(map(slot.keymap.is_the_games, names))

    def _aim(self, right: float, up: float) -> None:
        if self._session.has_mouse and self._can_aim():
            self._session.look(right * AIM_SENSITIVITY, up * AIM_SENSITIVITY)

    def _can_aim(self) -> bool:
        player = self._session.player
        return player is not None and player.aims
