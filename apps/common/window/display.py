"""A native window, with the 3D picture in it and the loop that runs its frames."""

import time
from collections.abc import Callable
from typing import Any

from jounce.apps.common.picture import Picture
from jounce.engine.render.display.loop import FrameLoop
from jounce.engine.render.opengl.render_targets import WindowRenderTarget

MAX_FRAME_RATE = 240  # Frames a second, where the monitor does not set the pace.


class Display:
    """Owns a pyglet window and its `Picture`, and calls a function once for each frame."""

    def __init__(self, native: Any, picture: Picture) -> None:
        self.native, self.picture = native, picture
        self.is_running = False
        """Whether `run` is under way. Clear it to end that before the next frame."""
        self.target, self._loop = WindowRenderTarget(native), FrameLoop(native)

    def run(self, frame: Callable[[float], bool], rate: float = MAX_FRAME_RATE) -> None:
        """Call `frame` with the real seconds since the last call, until it returns False."""
        last = time.perf_counter()

        def timed_frame() -> bool:
            nonlocal last
            before, last = last, time.perf_counter()
            return self.is_running and frame(last - before)

        self.is_running = True
        try:
            self._loop.run(timed_frame, 1 / rate)
        finally:
            self.is_running = False

    def close(self) -> None:
        """End any run, free the picture and close the window."""
        self.is_running = False
        self.picture.close()
        self.native.close()
