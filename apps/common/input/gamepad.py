"""A gamepad: one of pyglet's controllers, which all have the same sticks and buttons."""

import contextlib
from typing import Any

from jounce.apps.common.input.device import ButtonHandler, InputDevice
from jounce.apps.common.input.key_names import PAD, STICKS, TRIGGERS

XINPUT = "XINPUTCONTROLLER"  # The GUID that pyglet gives to every Xbox pad on Windows.
# evdev holds a length in 16 bits of milliseconds, and takes 0 for no end.
SHORTEST_RUMBLE, LONGEST_RUMBLE = 0.002, 30.0
PULLED, LET_GO = 0.5, 0.4  # A trigger's travel, at which it goes down and up as a button.


class Gamepad(InputDevice):
    """An open gamepad. The methods that begin with `on_` are pyglet's event handlers."""

    def __init__(self, controller: Any, on_button: ButtonHandler) -> None:
        # Only its axes are needed, so a stand-in for a controller may lack a device and a GUID.
        device = getattr(controller, "device", None)
        super().__init__(str(device.name) if device else "", on_button)
        self._is_xinput = getattr(controller, "guid", None) == XINPUT
        self.controller, self._has_rumbled = controller, False
        controller.push_handlers(self)

    def read(self, name: str) -> float | None:
        if name not in STICKS and name not in TRIGGERS:
            return None
        value = float(getattr(self.controller, name.removeprefix(PAD).lower()))
        # XInput counts upward, and all others downward.
        return -value if name.endswith("Y") and not self._is_xinput else value

    def rumble(self, strength: float, seconds: float) -> None:
        seconds = min(max(seconds, SHORTEST_RUMBLE), LONGEST_RUMBLE)
        self._has_rumbled = True
        with contextlib.suppress(OSError):  # It has been unplugged, and pyglet has yet to say so.
            self.controller.rumble_play_strong(strength, seconds)
            self.controller.rumble_play_weak(strength, seconds)

    def ignore(self) -> None:
        """Stop listening to a gamepad that was unplugged. XInput brings the same object back."""
        self.controller.remove_handlers(self)

    def close(self) -> None:
        if self._has_rumbled:  # pyglet times XInput's motors only while the pad is open.
            self.rumble(0.0, 0.0)
        self.ignore()
        self.controller.close()

    def on_button_press(self, pad: Any, button: str) -> None:
        self._set_button(PAD + button.upper(), True)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._set_button(PAD + button.upper(), False)

    def on_trigger_motion(self, pad: Any, trigger: str, travel: float) -> None:
        name = PAD + trigger.upper()
        self._set_button(name, travel > (LET_GO if name in self.down else PULLED))

    def on_dpad_motion(self, pad: Any, direction: Any) -> None:
        self._set_arrows(PAD, direction.x, direction.y)
