import pytest
from evdev_devices import VirtualDevices

import jounce


@pytest.fixture
def open_window(opengl):
    """Opens a small headless window on four sedans. Returns it, the world and the sedans."""
    opened = []

    def open_window(**options):
        world = jounce.World("flat")
        cars = [world.spawn("sedan", (0, 6 * lane)) for lane in range(4)]
        options = {"drive": cars[0], "size": (320, 180), "quality": "low"} | options
        opened.append(jounce.Window(world, headless=True, **options))
        return opened[-1], world, cars

    yield open_window
    for window in opened:
        window.close()
    opengl.switch_to()


@pytest.fixture
def devices(opengl, tmp_path_factory, monkeypatch):
    host = VirtualDevices(tmp_path_factory.mktemp("input"), monkeypatch)
    yield host
    for device in host.plugged:
        device.pipe.close()
