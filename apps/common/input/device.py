"""What a gamepad and a joystick have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

from jounce.apps.common.input.key_names import ARROWS

ButtonHandler = Callable[["InputDevice", str, bool], None]
"""Takes a device, the name of one of its buttons, and whether that has gone down or up."""


class InputDevice(ABC):
    """An open device, whose buttons go by name where keys do, and whose axes are polled."""

    def __init__(self, name: str, on_button: ButtonHandler) -> None:
        self.name, self._on_button = name, on_button
        self.down: set[str] = set()
        """The names of the buttons that are held."""

    def is_called(self, part: str) -> bool:
        """Whether some text is part of the device's name, in either case."""
        return part.casefold() in self.name.casefold()

    @abstractmethod
    def read(self, name: str) -> float | None:
        """An analog input, from −1 to 1; or None if the device lacks it, or has not said yet."""

    @abstractmethod
    def rumble(self, strength: float, seconds: float) -> None:
        """Vibrate with a strength from 0 to 1, if the device can."""

    @abstractmethod
    def close(self) -> None:
        """Release the device."""

    def _set_button(self, name: str, is_down: bool) -> None:
        if is_down != (name in self.down):
            self.down ^= {name}
            self._on_button(self, name, is_down)

    def _set_arrows(self, prefix: str, right: float, up: float) -> None:
        """Treat a direction pad or a hat as four buttons."""
        for arrow, share in zip(ARROWS, (up, -up, -right, right), strict=True):
            self._set_button(prefix + arrow, share > 0.5)
