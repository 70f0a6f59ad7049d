"""Virtual Linux input devices: pyglet's own evdev classes, reading the kernel's events from a pipe.

Only the ioctls are replaced, since a pipe has none.
"""

import importlib
import os
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

STICK, TRIGGER, HAT = (-32768, 32767, 0), (0, 255, 0), (-1, 1, 0)  # Least, most, and at first.
# As the kernel's drivers xpad and hid-lg4ff describe them.
XBOX_360 = {
    "name": "Microsoft X-Box 360 pad",
    "id": (3, 0x045E, 0x028E, 0x0114),
    "axes": {"X": STICK, "Y": STICK, "Z": TRIGGER, "RX": STICK, "RY": STICK, "RZ": TRIGGER}
    | {"HAT0X": HAT, "HAT0Y": HAT},
    "buttons": [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B, 0x13C, 0x13D, 0x13E],
    "rumbles": True,
}
G29 = {
    "name": "Logitech G29 Driving Force Racing Wheel",
    "id": (3, 0x046D, 0xC24F, 0x0111),
    "axes": {"X": (0, 65535, 32768), "Y": TRIGGER, "Z": TRIGGER, "RZ": TRIGGER}
    | {"HAT0X": HAT, "HAT0Y": HAT},
    "buttons": range(0x120, 0x130),
}
PEDALS = {"name": "USB Pedals", "axes": {"X": (0, 4095, 0), "THROTTLE": (0, 4095, 0)}}
TOUCHPAD = {"name": "A touchpad", "axes": {"X": TRIGGER, "Y": TRIGGER}, "buttons": [0x110, 0x14A]}


class VirtualDevices:
    """Stands in for /dev/input, and for the manager that tells of gamepads."""

    def __init__(self, folder, monkeypatch):
        if sys.platform != "linux":
            pytest.skip("evdev is Linux's")
        importlib.import_module("pyglet.window.xlib")  # `pyglet.input` needs it, even headless.
        self.evdev = evdev = pyglet.input.linux.evdev
        self.folder, self.patch, self.plugged, self.effects = folder, monkeypatch.setattr, [], []
        self.manager = Mock(get_controllers=list)
        self.patch(evdev, "get_devices", lambda: [each.open() for each in self.plugged])
        self.patch(evdev, "EVIOCSFF", self._upload)
        self.patch(pyglet.input, "ControllerManager", lambda: self.manager)

    def plug(self, kind):
        device = VirtualDevice(self, self.folder / f"event{len(os.listdir(self.folder))}", **kind)
        self.plugged.append(device)
        device.controller = self.evdev._create_controller(device.open())
        if device.controller:
            self.manager.push_handlers.call_args.args[0].on_connect(device.controller)
        return device

    def unplug(self, device):
        self.plugged.remove(device)
        for each in (each for each in device.opened if each.is_open):
            each.close()  # As pyglet does when a read fails.
        if device.controller:
            self.manager.push_handlers.call_args.args[0].on_disconnect(device.controller)

    def _upload(self, fileno, effect):
        rumble = effect.u.ff_rumble_effect
        strength = max(rumble.strong_magnitude, rumble.weak_magnitude)
        self.effects.append((fileno, strength, effect.ff_replay.length))


class VirtualDevice:
    def __init__(self, host, path, name, axes, id=(3, 1, 1, 1), buttons=(), rumbles=False):
        os.mkfifo(path)
        self.host, self.path, self.name, self.id, self.opened = host, path, name, id, []
        self.axes = {getattr(host.evdev, f"ABS_{axis}"): span for axis, span in axes.items()}
        self.codes = {0: [1, 3, 0x15], 1: buttons, 3: self.axes, 0x15: [0x50] * rumbles}
        self.pipe = open(path, "r+b", buffering=0)  # noqa: SIM115

    def open(self):
        """One more of pyglet's objects for this device."""
        evdev, patch = self.host.evdev, self.host.patch

        def bits(fileno, kind, buffer):
            for code in self.codes[kind]:
                buffer[code // 8] |= 1 << code % 8

        def axis(fileno, code):
            least, most, value = self.axes[code]
            return SimpleNamespace(minimum=least, maximum=most, value=value)

        patch(evdev, "EVIOCGID", lambda _: evdev.InputID(*self.id))
        patch(evdev, "EVIOCGNAME", lambda _: self.name.encode())
        patch(evdev, "EVIOCGBIT", bits)
        patch(evdev, "EVIOCGABS", axis)
        self.opened.append(evdev.EvdevDevice(None, str(self.path)))
        return self.opened[-1]

    def move(self, **axes):
        self._send([(3, getattr(self.host.evdev, f"ABS_{a}"), value) for a, value in axes.items()])

    def button(self, code, is_down=True):
        self._send([(1, code, int(is_down))])

    def _send(self, events):
        evdev = self.host.evdev
        for event in [*events, (0, 0, 0)]:
            self.pipe.write(evdev.InputEvent(evdev.Timeval(), *event))
        for each in self.opened:
            if each.is_open and each.poll():
                each.select()
