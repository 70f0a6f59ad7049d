"""Steering wheels, pedals and flight sticks: devices whose axes mean what the bindings say.

They are read as pyglet's plain devices. Its `Joystick` leaves out DirectInput's driving devices,
pedals with a plug of their own on Linux, and every slider. It also reads an axis as centred until
that moves, which for a pedal is half pressed.
"""

import math
import sys
from functools import partial
from typing import Any

import pyglet

from jounce.apps.common.input.device import ButtonHandler, InputDevice
from jounce.apps.common.input.key_names import JOY, JOY_AXES

_HATS = "hat", "hat_x", "hat_y"
_POINTER_BUTTONS = {"BTN_LEFT", "BTN_MOUSE", "BTN_TOUCH"}  # evdev's, on a touchpad or a tablet.


class Joystick(InputDevice):
    """An open wheel, set of pedals or joystick. Its buttons are numbered from 1."""

    def __init__(self, device: Any, on_button: ButtonHandler) -> None:
        super().__init__(str(device.name), on_button)
        self._device, self._was_open = device, device.is_open
        controls, axes = device.get_controls(), _axes_of(device)
        buttons = [each for each in controls if isinstance(each, pyglet.input.Button)]
        self.has_buttons = bool(buttons)
        self.readings: dict[str, float] = {}
        """The axes that have moved. Until then, a driver may only guess where they are."""
        self._hat = {"hat_x": 0.0, "hat_y": 0.0}
        self._handlers = [
            (button, partial(self._set_button, f"{JOY}{number}"))
            for number, button in enumerate(buttons, 1)
        ]
        sliders, taken = iter(each for each in JOY_AXES if "SLIDER" in each), set()
        for axis in axes:
            if axis.name in _HATS:
                self._handlers.append((axis, partial(self._move_hat, axis)))
                continue
            name = f"{JOY}{axis.name}".upper()
            name = name if name in JOY_AXES and name not in taken else next(sliders, "")
            if name:
                taken.add(name)
                self._handlers.append((axis, partial(self._move_axis, name, axis)))
        for control, handler in self._handlers:
            control.push_handlers(on_change=handler)

    @property
    def is_lost(self) -> bool:
        """Whether it has been unplugged. Only evdev tells, by closing the device."""
        return bool(self._was_open and not self._device.is_open)

    def read(self, name: str) -> float | None:
        return self.readings.get(name)

    def summary(self) -> str:
        """The axes that have moved and the buttons that are down, to find their names by."""
        axes = (f"{name} {value:+.2f}" for name, value in self.readings.items())
        return "  ".join([*axes, *sorted(self.down)]) or "Move or press something"

    def rumble(self, strength: float, seconds: float) -> None:
        """Do nothing: pyglet has no force feedback for these."""

    def close(self) -> None:
        for control, handler in self._handlers:
            control.remove_handler("on_change", handler)
        self._device.close()

    def _move_axis(self, name: str, axis: Any, value: float) -> None:
        self.readings[name] = _normalised(axis, value)

    def _move_hat(self, axis: Any, value: float) -> None:
        if axis.name != "hat":  # evdev has two axes.
            self._hat[axis.name] = _normalised(axis, value)
            self._set_arrows(JOY, *self._hat.values())
            return
        # Clockwise from up, and out of range when centred. DirectInput counts in 0.01°.
        count = 36_000 if axis.max > 36_000 else axis.max - axis.min + 1
        share = (value - axis.min) / count
        pushed, angle = 0 <= share < 1, math.tau * share
        self._set_arrows(JOY, pushed * math.sin(angle), pushed * math.cos(angle))


def find_joysticks() -> list[Any]:
    """pyglet's devices that have absolute axes and are no pointers, in the order of their names."""
    try:
        if sys.platform == "linux":  # Without the X server's pointers.
            devices = pyglet.input.linux.evdev.get_devices()  # type: ignore[no-untyped-call]
        elif sys.platform == "darwin":  # To open any other device there asks for a permission.
            devices = [each.device for each in pyglet.input.get_joysticks()]
        else:  # Without XInput's gamepads.
            devices = pyglet.input.win32.directinput.get_devices()
    except Exception:  # Such as a container with no /dev/input.
        return []
    found = (
        device
        for device in devices
        if _axes_of(device)
        and _POINTER_BUTTONS.isdisjoint(each.raw_name for each in device.get_controls())
    )
    return sorted(found, key=lambda device: str(device.name))


def _axes_of(device: Any) -> list[Any]:
    absolute = pyglet.input.AbsoluteAxis
    return [e for e in device.get_controls() if isinstance(e, absolute) and e.max > e.min]


def _normalised(axis: Any, value: float) -> float:
    share = 2 * (value - axis.min) / (axis.max - axis.min) - 1
    return float(-share if axis.inverted else share)
