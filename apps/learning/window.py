"""A window that only watches: the environment takes the steps, and works the controls."""

import math
import os
import sys
import warnings

import numpy as np
import pyglet
from numpy.typing import NDArray

from jounce import Window, World
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import InputBuffer
from jounce.apps.common.session import Session
from jounce.apps.learning.agent import RATE
from jounce.engine.render.camera import Camera
from jounce.systems.view.poses import Poses

_FOR_WATCHING = {Action.CAMERA, Action.HELP, Action.PAUSE, Action.QUIT}


class SpectatorSession(Session):
    """A session whose camera keeps the world's time, however quickly or slowly that passes."""

    is_playing = can_split = False
    _seen = 0, 0.0  # Which car, and when.

    def advance(self, elapsed: float, until: float = math.inf) -> None:
        """Do nothing: the environment takes the steps, and no input may reach the car."""

    def camera(self, poses: Poses, elapsed: float) -> Camera:
        (car, then), player = self._seen, self.player
        self._seen = player.entity if player else 0, self.world.time
        return super().camera(poses, self.world.time - then if car == self._seen[0] else 10.0)


class SpectatorWindow(Window):
    """The window for both render modes. It is hidden and silent unless `visible`."""

    def __init__(self, world: World, car: int, size: tuple[int, int], visible: bool) -> None:
        # pyglet draws either with a display or without, for the whole of a process.
        no_display = sys.platform == "linux" and not os.environ.get("DISPLAY")
        headless = bool(pyglet.options.headless or no_display)
        headless |= not visible and sys.platform != "linux"  # There it is only a hidden window.
        if visible and headless:
            warnings.warn("there is no display to show the race on", stacklevel=2)
        self._is_silent = not visible
        super().__init__(world, car, size=size, headless=headless)
        self._display.native.set_visible(visible)
        layout = self._keymap.bindings.layout
        layout.actions = {each: layout.keys_of(each) for each in _FOR_WATCHING if visible}
        self._roster.share_out()
        self._dismissed = headless

    def present(self) -> None:
        """Draw a frame and take the user's input, at no more than the pace of real time."""

        def frame(_: float) -> bool:
            self._frame(0.0)
            return self._session.clock.paused and not self._dismissed

        if not self._dismissed:
            self._display.run(frame, RATE)

    def frame_of(self, car: int) -> NDArray[np.uint8]:
        """The view from behind a car, as an array [row][column][red, green, blue]."""
        if car != self.drive:
            self.drive = car
        return np.array(self.screenshot())

    def stop(self) -> None:
        """Hide the window, which the user has closed. The episodes go on unseen."""
        self._dismissed = True
        self._display.native.set_visible(False)

    def _new_session(self, world: World, drive: int | None, buffer: InputBuffer) -> Session:
        return SpectatorSession(world, drive, buffer)
