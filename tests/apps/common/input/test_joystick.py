from unittest.mock import Mock

import pyglet
import pytest
from evdev_devices import G29, PEDALS, TOUCHPAD, XBOX_360
from windows import play, tap

from jounce.apps.common.input.joystick import Joystick
from jounce.components import Body, Controls
from manual import ROOT, blocks


@pytest.fixture
def bound(open_window, devices, tmp_path):
    """Opens a window with some bindings, once the devices have been plugged in."""

    def bound(text):
        (tmp_path / "wheel.yaml").write_text(text)
        window, world, cars = open_window(bindings=tmp_path / "wheel.yaml")
        window._roster.watch()
        return window, world, cars

    return bound


def test_the_manuals_wheel_drives_with_all_of_its_lock_at_any_speed(bound, devices):
    text = next(e for e in blocks(ROOT / "docs/guide/input.md", "yaml") if "wheel.yaml" in e)
    wheel = devices.plug(G29)
    window, world, cars = bound(text)
    controls = world.get(cars[0], Controls)
    play(window)
    assert controls.throttle == 0, "until a pedal moves, the kernel says that it is floored"

    world.get(cars[0], Body).velocity = (30, 0, 0)
    wheel.move(X=32768 - 8192, Z=1, RZ=255)
    wheel.button(0x124)
    assert window.held("shift_up") and window.held("JOY_5")
    play(window)
    assert (controls.steer, controls.throttle) == pytest.approx((0.5, 1), abs=0.005)

    wheel.move(Z=250, RZ=121)
    play(window)
    assert controls.throttle == pytest.approx(-0.5, abs=0.005)

    devices.unplug(wheel)
    play(window)
    assert (controls.steer, controls.throttle, window.held("JOY_5")) == (0, 0, False)


def test_combined_pedals_each_take_their_side(bound, devices):
    wheel = devices.plug(G29)
    window, *_ = bound("throttle: -JOY_Y\nbrake: JOY_Y")
    for reading, expected in (255, (0, 1)), (130, (0, 0)), (0, (1, 0)):
        wheel.move(Y=reading)
        assert (window.axis("throttle"), window.axis("brake")) == expected


def test_pedals_with_a_plug_of_their_own_count_only_where_they_are_named(bound, devices):
    pedals, _, _ = devices.plug(PEDALS), devices.plug(TOUCHPAD), devices.plug(G29)
    window, *_ = bound("wheel: -JOY_X\nthrottle: {input: JOY_SLIDER1, rest: -1, device: pedals}")
    pedals.move(X=4095, THROTTLE=4095)
    assert (window.axis("wheel"), window.axis("throttle")) == (0, 1)
    assert [each.name for each in window._roster.devices.all] == [G29["name"], PEDALS["name"]]


def test_the_list_of_keys_finds_a_wheel_and_shows_its_readings(bound, devices):
    window, *_ = bound("{}")
    wheel, _ = devices.plug(G29), devices.plug(XBOX_360)
    tap(window, "F1")
    wheel.move(RZ=255, HAT0Y=-1)
    assert [e.summary() for e in window._roster.first.joysticks] == ["JOY_RZ +1.00  JOY_UP"]
    window.screenshot()


@pytest.mark.parametrize(
    ("span", "up_right", "left", "centred"),
    [((0, 0xFFFFFFFF), 4500, 27000, 0xFFFFFFFF), ((0, 7), 1, 6, 8), ((1, 8), 2, 7, 0)],
    ids=["DirectInput", "macOS", "macOS, from 1"],
)
def test_a_hat_that_is_one_control(devices, span, up_right, left, centred):
    hat = pyglet.input.AbsoluteAxis("hat", *span)
    joystick = Joystick(Mock(get_controls=lambda: [hat]), lambda *_: None)
    for value, down in (up_right, {"JOY_UP", "JOY_RIGHT"}), (left, {"JOY_LEFT"}), (centred, set()):
        hat.value = value
        assert joystick.down == down
