from unittest.mock import Mock

import pyglet
import pytest
from evdev_devices import XBOX_360
from windows import play

from jounce.apps.common.input.buffer import GamepadAxes
from jounce.apps.common.input.devices import Devices
from jounce.apps.common.input.gamepad import Gamepad
from jounce.components import Controls

A, X = 0x130, 0x133


@pytest.fixture
def playing(open_window, devices):
    window, world, cars = open_window(actions={"horn": ["PAD_X"], "aim": "PAD_LEFTTRIGGER"})
    window._roster.watch()
    return window, world.get(cars[0], Controls), devices.plug(XBOX_360)


def test_triggers_drive_the_stick_steers_and_unplugging_lets_go(playing, devices):
    window, controls, pad = playing
    pad.move(RZ=255, X=-32768, Y=-32768, RX=32767)
    pad.button(A)
    play(window)
    assert window._session.input.axes == pytest.approx(GamepadAxes(1, 1, walk=1, turn=-1))
    assert (controls.throttle, controls.steer, controls.handbrake) == (1, 1, True)

    pad.move(X=1600)
    assert window.axis("steer") == 0

    devices.unplug(pad)
    play(window)
    assert (controls.throttle, controls.handbrake) == (0, False)


def test_each_trigger_has_a_dead_zone(playing):
    window, controls, pad = playing
    for left, right, throttle in (0, 8, 0), (8, 0, 0), (8, 255, 1), (134, 8, -0.5):
        pad.move(Z=left, RZ=right)
        play(window)
        assert controls.throttle == pytest.approx(throttle, abs=0.001)


def test_the_direction_pad_and_the_triggers_are_buttons_too(playing):
    window, _, pad = playing
    pressed = []
    for key in "PAD_UP", "PAD_RIGHT", "PAD_DOWN":
        window.on_key(key, lambda key=key: pressed.append(key))
    window.on_action("aim", lambda: pressed.append("aim"))
    for x, y in (0, -1), (1, -1), (0, 0), (0, 1):
        pad.move(HAT0X=x, HAT0Y=y)
    for travel in 130, 120, 130:  # A trembling finger pulls it once.
        pad.move(Z=travel)
    assert pressed == ["PAD_UP", "PAD_RIGHT", "PAD_DOWN", "aim"]


def test_a_rumble_reaches_the_driver_within_its_limits_and_ends_with_the_window(playing, devices):
    window, *_ = playing
    for asked, sent in (
        ((0.5, 0.25), (0x7FFF, 250)),
        ((3, 0), (0xFFFF, 2)),
        ((1, 99), (0xFFFF, 3e4)),
    ):
        window.rumble(*asked)
        assert [each[1:] for each in devices.effects[-2:]] == [sent, sent]
    with pytest.raises(ValueError, match="`strength`"):
        window.rumble(float("nan"))
    window._roster.devices.close()
    assert devices.effects[-1][1] == 0


class Pad(pyglet.event.EventDispatcher):
    event_types = ["on_button_press"]
    open, close, device = Mock(), Mock(), Mock()


@pytest.mark.parametrize(("guid", "up"), [("XINPUTCONTROLLER", 1.0), ("030000004c05", -1.0)])
def test_a_stick_pushed_up_is_positive(guid, up):
    pad = Pad()
    pad.guid, pad.lefty = guid, up
    assert Gamepad(pad, print).read("PAD_LEFTY") == 1


def test_a_pad_that_is_plugged_in_again_presses_once_and_a_closed_one_never():
    pressed, pad = [], Pad()
    devices = Devices(lambda device, button, is_down: pressed.append(button), list)
    devices.on_connect(pad)
    devices.on_disconnect(pad)
    devices.on_connect(pad)
    pad.dispatch_event("on_button_press", pad, "a")
    devices.close()
    pad.dispatch_event("on_button_press", pad, "b")
    assert pressed == ["PAD_A"]


def test_a_system_that_cannot_list_devices_has_none(monkeypatch):
    lister = Mock(side_effect=AttributeError("function ordinal 108 not found"))
    monkeypatch.setitem(vars(pyglet), "input", Mock(spec=["ControllerManager"]))
    pyglet.input.ControllerManager = lister
    devices = Devices(print, list)
    devices.watch()
    devices.find_joysticks()
    assert lister.called and not devices.all
