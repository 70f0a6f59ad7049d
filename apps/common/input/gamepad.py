"""Gamepads, whether plugged in at the start or later."""

from collections.abc import Callable
from typing import Any

import pyglet

from jounce.apps.common.input.bindings import PAD
from jounce.apps.common.input.buffer import GamepadAxes, InputBuffer

DEAD_ZONE = 0.12
TRIGGER_DEAD_ZONE = 0.05
XINPUT = "XINPUTCONTROLLER"  # The GUID that pyglet gives to every Xbox pad on Windows.


class Gamepads:
    """Reads every gamepad. Buttons go by name where keys do, and axes to the input buffer.

    The methods that begin with `on_` are pyglet's event handlers.
    """

    def __init__(self, press: Callable[[str], None], buffer: InputBuffer) -> None:
        self._press, self._buffer = press, buffer
        self._pads: list[Any] = []
        self._manager: Any = None
        self._arrows: set[str] = set()

    def watch(self) -> None:
        """Find the gamepads. Where the system has no way to, there are none."""
        try:
            self._manager = pyglet.input.ControllerManager()
        except Exception:  # Such as an XInput library that lacks a function.
            return
        self._manager.push_handlers(self)
        for pad in self._manager.get_controllers():
            self.on_connect(pad)

    def poll(self) -> None:
        """Put the sum of all the gamepads' axes in the buffer."""
        self._buffer.axes = GamepadAxes(*map(sum, zip(*map(_axes, self._pads), strict=True)))

    def close(self) -> None:
        """Stop watching for gamepads, and release those that are open."""
        if self._manager:
            self._manager.remove_handlers(self)
        while self._pads:
            pad = self._pads.pop()
            pad.remove_handlers(self)
            pad.close()

    def on_connect(self, pad: Any) -> None:
        try:
            pad.open()
        except pyglet.input.DeviceException:  # Another program has it.
            return
        pad.push_handlers(self)
        self._pads.append(pad)

    def on_disconnect(self, pad: Any) -> None:
        if pad in self._pads:
            self._pads.remove(pad)
            pad.remove_handlers(self)  # XInput brings the same object back.
            self._arrows.clear()
            self._buffer.release_all()

    def on_button_press(self, pad: Any, button: str) -> None:
        self._press(PAD + button.upper())

    def on_button_release(self, pad: Any, button: str) -> None:
        self._buffer.release(PAD + button.upper())

    def on_dpad_motion(self, pad: Any, direction: Any) -> None:
        """Treat the direction pad as four buttons."""
        shares = {
            "up": direction.y,
            "down": -direction.y,
            "left": -direction.x,
            "right": direction.x,
        }
        before, self._arrows = self._arrows, {name for name in shares if shares[name] > 0.5}
        for name in before - self._arrows:
            self.on_button_release(pad, name)
        for name in self._arrows - before:
            self.on_button_press(pad, name)


def _axes(pad: Any) -> GamepadAxes:
    # XInput counts upward, and all others downward.
    down = -1 if getattr(pad, "guid", None) == XINPUT else 1
    sticks = pad.leftx, down * pad.lefty, pad.rightx, down * pad.righty
    right, left = (
        _past_dead_zone(each, TRIGGER_DEAD_ZONE) for each in (pad.righttrigger, pad.lefttrigger)
    )
    return GamepadAxes(right - left, *(-_response(each) for each in sticks))


def _past_dead_zone(travel: float, dead_zone: float) -> float:
    """The share of the travel that lies past a dead zone."""
    return max(travel - dead_zone, 0.0) / (1 - dead_zone)


def _response(stick: float) -> float:
    """A stick's response curve: no drift when it is worn, and finer control near the centre."""
    share = _past_dead_zone(abs(stick), DEAD_ZONE)
    return share * (0.4 + 0.6 * share) * (1 if stick > 0 else -1)
