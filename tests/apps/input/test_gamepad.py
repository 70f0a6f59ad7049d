from unittest.mock import Mock

from jounce.apps.input.gamepad import Gamepads
from jounce.apps.input.latch import Latch


def test_triggers_drive_the_stick_steers_and_unplugging_lets_go():
    latch, pressed = Latch(), []
    gamepads = Gamepads(pressed.append, latch)
    pad = Mock(righttrigger=0.75, lefttrigger=0.25, leftx=-1.0)
    gamepads.on_connect(pad)
    gamepads.on_button_press(pad, "a")
    gamepads.poll()
    assert (latch.throttle, latch.steer, pressed) == (0.5, 1.0, ["PAD_A"])

    pad.leftx = 0.05
    gamepads.poll()
    assert latch.steer == 0

    gamepads.on_disconnect(pad)
    gamepads.poll()
    assert latch.throttle == 0
