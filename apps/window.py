"""A window on a world, in which a vehicle can be driven."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable

import pyglet
from PIL import Image

from jounce.apps.input.bindings import Action, key_name, keys_for, load_bindings, name_of
from jounce.apps.input.gamepad import Gamepads
from jounce.apps.session import Session
from jounce.components import Hud
from jounce.engine.errors import hint
from jounce.engine.render.renderer import Renderer
from jounce.engine.render.settings import DAY, DUSK, HIGH, LOW
from jounce.engine.render.window import open_window
from jounce.engine.world import World
from jounce.systems.view.gauges import read_gauges
from jounce.systems.view.hud import Instruments
from jounce.systems.view.overlay import Caption, KeyList
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene import Scene

QUALITIES = {"auto": None, "low": LOW, "high": HIGH}
SKIES = {"day": DAY, "dusk": DUSK}
MOST_FRAMES = 240  # A second, where the display does not set the pace.
_STOCK_HUD = Hud()


class Window:
    """Shows a world, and lets the keyboard or a gamepad drive the vehicle `drive`.

    `quality` is "auto", "low" or "high", and `sky` is "day" or "dusk". `bindings` is a YAML file of
    keys to change. A `headless` window needs no display, and serves for screenshots.
    """

    def __init__(
        self,
        world: World,
        drive: int | None = None,
        *,
        title: str = "jounce",
        size: tuple[int, int] = (1280, 720),
        quality: str = "auto",
        sky: str = "day",
        bindings: str | os.PathLike[str] | None = None,
        headless: bool = False,
    ) -> None:
        for choice, known in ((quality, QUALITIES), (sky, SKIES)):
            if choice not in known:
                raise ValueError(f"unknown choice {choice!r}; {hint(choice, known)}")
        world.step(0)  # Compile now, rather than behind a frozen window.
        self._world, self._session, self._scene = world, Session(world, drive), Scene(world)
        self._native = open_window(*size, title, headless=headless)
        try:
            self._bindings = load_bindings(bindings)
        except ValueError:
            self._native.close()
            raise
        self._renderer, self._sky = Renderer(self._native, QUALITIES[quality]), SKIES[sky]
        self._instruments, self._key_list, self._helping = Instruments(), KeyList(), False
        self._handlers: dict[str, list[Callable[[], object]]] = {}
        self._captions = [
            Caption(self._pace, (0.5, 0.86), 0.05),
            Caption(self._help_hint, (0.015, 0.025), 0.02),
        ]
        self._gamepads = Gamepads(self._press, self._session.latch)
        self._running = False
        self._listen()
        if not headless:
            self._gamepads.watch()

    @property
    def drive(self) -> int | None:
        """The vehicle that the player drives and the camera follows. Assign to change it."""
        return self._session.vehicle

    @drive.setter
    def drive(self, vehicle: int | None) -> None:
        self._session.vehicle = vehicle

    def label(
        self,
        text: Callable[[], object] | str,
        at: tuple[float, float] = (0.02, 0.95),
        size: float = 0.036,
    ) -> None:
        """Show plain text, or in each frame what a function returns.

        `at` is in shares of the window from its bottom left, and `size` a share of its height.
        """
        self._captions.append(Caption(text, at, size))

    def on_key(self, key: str, handler: Callable[[], object]) -> None:
        """Call a function, between steps, when a key is pressed. The key loses its stock action."""
        name = key_name(key)
        self._bindings.pop(name, None)
        self._handlers.setdefault(name, []).append(handler)

    def run(self, seconds: float = math.inf, *, close: bool = True) -> None:
        """Play until the player quits, `stop` is called, or so many simulated seconds pass."""
        end, last, self._running = self._world.time + seconds, time.perf_counter(), True
        try:
            while self._running and not self._session.has_reached(end):
                time.sleep(max(last + 1 / MOST_FRAMES - time.perf_counter(), 0.0))
                now = time.perf_counter()
                self._frame(now - last, end)
                last = now
        finally:
            if close:
                self.close()

    def stop(self) -> None:
        """Make `run` return, after this frame."""
        self._running = False

    def screenshot(self) -> Image.Image:
        """The world as it is now, with all that is drawn over it."""
        self._draw(0.0)
        return self._renderer.screenshot()

    def close(self) -> None:
        self._gamepads.close()
        self._native.close()

    def _listen(self) -> None:
        session = self._session

        def on_key_press(symbol: int, modifiers: int) -> bool:
            self._press(name_of(symbol))
            return True  # Or pyglet would close the window on Escape, mid-frame.

        def on_close() -> bool:
            self.stop()
            return True

        self._native.push_handlers(
            on_key_press=on_key_press,
            on_key_release=lambda symbol, _: session.latch.release(name_of(symbol)),
            on_deactivate=session.latch.release_all,
            on_mouse_drag=lambda _x, _y, right, up, *_: session.drag(right / 200, up / 200),
            on_mouse_scroll=lambda _x, _y, _sideways, notches: session.orbit.zoom(notches),
            on_close=on_close,
        )

    def _press(self, key: str) -> None:
        for handler in self._handlers.get(key, ()):
            handler()
        action = self._bindings.get(key)
        if action is Action.QUIT:
            self.stop()
        elif action is Action.HELP:
            self._helping = not self._helping
        elif action:
            self._session.press(key, action)

    def _frame(self, elapsed: float, end: float) -> None:
        # Not pyglet.app.run: once that has run, no other window can be opened.
        pyglet.app.platform_event_loop.step(0)
        self._native.dispatch_events()
        self._gamepads.poll()
        self._session.advance(elapsed, end)
        self._draw(elapsed)
        self._native.flip()

    def _draw(self, elapsed: float) -> None:
        world, session = self._world, self._session
        world.step(0)  # Takes up what has been tuned, even while paused.
        poses = Poses(world, session.pacer.blend)
        self._renderer.draw(session.camera(poses, elapsed), self._scene.batches(poses), self._sky)
        size = self._native.get_size()
        if vehicle := session.vehicle:
            hud = world.get(vehicle, Hud) if world.has(vehicle, Hud) else _STOCK_HUD
            if hud.visible:
                self._instruments.draw(hud, read_gauges(world, vehicle, hud), size)
        for caption in self._captions:
            caption.draw(size)
        if self._helping:
            lines = [(keys_for(self._bindings, action), action.value) for action in Action]
            lines += [("Drag, scroll", "Look around, zoom")]
            self._key_list.draw([line for line in lines if line[0]], size)

    def _pace(self) -> str:
        pacer = self._session.pacer
        if self._helping:
            return ""
        return "Paused" if pacer.paused else "Slow motion" if pacer.speed < 1 else ""

    def _help_hint(self) -> str:
        keys = keys_for(self._bindings, Action.HELP)
        return keys and f"{keys}: keys"
