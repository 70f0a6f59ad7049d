"""The gamepads and joysticks that are plugged in."""

from collections.abc import Callable
from typing import Any

import pyglet

from jounce.apps.common.input.device import ButtonHandler, InputDevice
from jounce.apps.common.input.gamepad import Gamepad
from jounce.apps.common.input.joystick import Joystick, find_joysticks


class Devices:
    """Opens the devices, and keeps their list. `on_connect` and `on_disconnect` are pyglet's."""

    def __init__(self, on_button: ButtonHandler, on_change: Callable[[], None]) -> None:
        """`on_change` is called when a device has come or gone."""
        self._on_button, self._on_change = on_button, on_change
        self.gamepads: list[Gamepad] = []
        self.joysticks: list[Joystick] = []
        self._manager: Any = None
        self._is_watching = False

    @property
    def all(self) -> list[InputDevice]:
        return [*self.gamepads, *self.joysticks]

    def watch(self) -> None:
        """Find the gamepads, now and as they come. Where the system cannot, there are none."""
        self._is_watching = True
        try:
            self._manager = pyglet.input.ControllerManager()
        except Exception:  # Such as an XInput library that lacks a function.
            return
        self._manager.push_handlers(self)
        for pad in self._manager.get_controllers():
            self.on_connect(pad)

    def find_joysticks(self) -> None:
        """Look for wheels, pedals and joysticks afresh, as pyglet does not say when one comes."""
        if not self._is_watching:
            return
        while self.joysticks:
            self.joysticks.pop().close()
        gamepads = {each.name for each in self.gamepads}
        for device in find_joysticks():
            if device.name not in gamepads and _opens(device):
                self.joysticks.append(Joystick(device, self._on_button))
        self._on_change()

    def poll(self) -> None:
        """Drop the joysticks that have been unplugged."""
        if lost := [each for each in self.joysticks if each.is_lost]:
            self.joysticks = [each for each in self.joysticks if each not in lost]
            self._on_change()

    def close(self) -> None:
        """Stop watching for devices, and release those that are open."""
        if self._manager:
            self._manager.remove_handlers(self)
        for device in self.all:
            device.close()
        self.gamepads, self.joysticks, self._manager = [], [], None

    def on_connect(self, pad: Any) -> None:
        if _opens(pad):
            self.gamepads.append(Gamepad(pad, self._on_button))
            self._on_change()

    def on_disconnect(self, pad: Any) -> None:
        for gamepad in [each for each in self.gamepads if each.controller is pad]:
            self.gamepads.remove(gamepad)
            gamepad.ignore()
            self._on_change()


def _opens(device: Any) -> bool:
    try:
        device.open()
    except (pyglet.input.DeviceException, OSError):  # Another program has it.
        return False
    return True
