"""The first start from a checkout: a window that shows the progress while all is compiled."""

from __future__ import annotations

import importlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jounce
from jounce.apps.cli import windows
from jounce.apps.console.terminal import say
from jounce.apps.demo.screens.pictures import picture
from jounce.engine.compiler import cache, driver, routines
from jounce.engine.compiler.fingerprint import Fingerprinter
from jounce.engine.ecs.query import Query, query_of

SIZE = 720, 405
INTERVAL = 0.25  # s between two frames.
HEADLINE = "Compiling the simulation for this computer"
NOTE = "This takes a minute or more, and only once."


def is_cold() -> bool:
    """Whether nothing has been drawn with this cache yet, and the cache could be filled."""
    importlib.import_module("jounce.apps.common.picture")  # It declares the routines that draw.
    if not driver.enabled() or cache.read(Fingerprinter().key_of(query_of(routines.marked()[0]))):
        return False
    try:
        cache.folder().mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(cache.folder(), os.W_OK)


def compile_all(all_queries: Callable[[jounce.World], list[Query]]) -> None:
    """Run `jounce compile` behind a progress window. To close that raises `KeyboardInterrupt`.

    All is compiled, and not only what the first game needs, so that no later one has to wait.
    `all_queries` lists that, for the progress bar.
    """
    from jounce.engine.render.display.window import open_window

    native = windows.try_open(lambda: open_window(*SIZE), needed=False)
    if native is None:
        return
    from jounce.engine.render.display.loop import FrameLoop

    say(f"{HEADLINE}. {NOTE}")
    command = [sys.executable, str(Path(jounce.__file__).with_name("main.py")), "compile"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as compiler:
        try:
            progress, fingerprinter = _Progress(native), Fingerprinter()
            progress.draw()
            keys = map(fingerprinter.key_of, all_queries(jounce.World()))
            progress.left = {key: fingerprinter.sizes[key] for key in keys}
            FrameLoop(native).run(lambda: progress.draw() and compiler.poll() is None, INTERVAL)
        finally:
            native.close()
            if compiler.poll() is None:  # An interrupt lets it end its workers too.
                compiler.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
    if progress.is_closed:
        raise KeyboardInterrupt


class _Progress:
    """Draws the island, and over it a bar of the share of the code that is in the cache."""

    def __init__(self, native: Any) -> None:
        from jounce.engine.ui.sprites import Sprite

        self.left: dict[str, int] = {}
        """The size of each system that is yet to be compiled, by its fingerprint."""
        self.is_closed = False
        self._native, self._done = native, 0
        self._backdrop = Sprite(path) if (path := picture("screens", "first_start")) else None
        native.push_handlers(on_close=self._on_close)

    def draw(self) -> bool:
        """Show a frame. Returns whether the window is still wanted."""
        from jounce.engine.ui.canvas import painting
        from jounce.engine.ui.style import AMBER, MUTED

        self._done += sum(self.left.pop(key) for key in list(self.left) if cache.read(key))
        share = self._done / max(self._done + sum(self.left.values()), 1)
        width, height = size = self._native.get_size()
        self._native.clear()
        with painting(size) as canvas:
            if self._backdrop:
                canvas.texture(self._backdrop.texture(width, height), 0, 0)
            canvas.box(0, 0, width, 112, (16, 21, 32, 225))
            canvas.text(HEADLINE, 28, 74, 21, bold=True)
            canvas.text(NOTE, 28, 49, 15, MUTED)
            canvas.text(f"{share:.0%}", width - 28, 49, 15, AMBER, align=1, bold=True)
            canvas.bar(28, 24, width - 56, 8, share, AMBER)
        self._native.flip()
        return not self.is_closed

    def _on_close(self) -> bool:
        self.is_closed = True
        return True
