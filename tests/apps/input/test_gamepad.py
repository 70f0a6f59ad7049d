from unittest.mock import Mock

from jounce.apps.input.gamepad import Gamepads
from jounce.apps.input.latch import Axes, Latch


def test_triggers_drive_the_stick_steers_and_unplugging_lets_go():
    latch, pressed = Latch(), []
    gamepads = Gamepads(pressed.append, latch)
    pad = Mock(righttrigger=0.75, lefttrigger=0.25, leftx=-1.0, lefty=-1.0, rightx=1.0, righty=0.0)
    gamepads.on_connect(pad)
    gamepads.on_button_press(pad, "a")
    gamepads.poll()
    assert (latch.axes, pressed) == (Axes(0.5, 1.0, walk=1.0, turn=-1.0), ["PAD_A"])

    pad.leftx = 0.05
    gamepads.poll()
    assert latch.axes.steer == 0

    gamepads.on_disconnect(pad)
    gamepads.poll()
    assert latch.axes == Axes()


def test_the_direction_pad_is_four_buttons():
    pressed = []
    gamepads = Gamepads(pressed.append, Latch())
    for x, y in ((0, 1), (1, 1), (0, 0), (0, -1)):
        gamepads.on_dpad_motion(Mock(), Mock(x=x, y=y))
    assert pressed == ["PAD_UP", "PAD_RIGHT", "PAD_DOWN"]
