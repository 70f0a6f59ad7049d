"""`jounce replay`: plays a recording, or checks that it simulates the same again."""

from __future__ import annotations

import contextlib
import math
import sys
from pathlib import Path
from typing import Any

from jounce import ContentError, Refused
from jounce.apps.cli import windows
from jounce.apps.console import outputs
from jounce.apps.console.plugins import Plugin
from jounce.apps.console.terminal import UsageError, say
from jounce.apps.demo.game import SYSTEMS
from jounce.apps.replay.playback import Playback
from jounce.engine.assets import files
from jounce.engine.serialization.recorder import REPLAY

DIFFERS = 1


def command(*, file: Path, verify: bool, plugins: list[Plugin], **options: Any) -> int:
    """Play a replay, or verify it. Returns 1 if it simulates differently."""
    data = _read(file)
    try:
        playback = Playback(data, plugins, SYSTEMS)
        return _verify(playback) if verify else _show(playback, **options)
    except (ContentError, Refused) as error:
        if getattr(error, "place", None):
            raise
        raise UsageError(f"{file}: {error}") from None


def _read(file: Path) -> bytes:
    """Read a replay of any size, but refuse a large file of another kind by its first bytes."""
    with contextlib.suppress(OSError):  # `files.read` says what is wrong.
        if file.is_file():
            with file.open("rb") as opened:
                if not REPLAY.is_title_of(opened.read(16)):
                    raise UsageError(f"{file}: this is not a jounce replay")
    return files.read(file, largest=sys.maxsize)


def _verify(playback: Playback) -> int:
    replay = playback.replay
    if not replay.simulated:
        raise Refused(
            "it was recorded on a client, which has no inputs but its own; record on the server"
        )
    difference = playback.verify()
    if difference is None:
        say(f"All {replay.steps:,} steps ({playback.length:.1f} s) come out the same.")
        return 0
    where = f"; by the next stored frame, {difference.what} differs" if difference.what else ""
    time = difference.step * replay.dt
    say(f"Step {difference.step} ({time:.3f} s) is the first that differs{where}.")
    return DIFFERS


def _show(
    playback: Playback,
    *,
    start: float,
    seconds: float | None,
    headless: bool,
    screenshot: Path | None,
    **window_options: Any,
) -> int:
    (picture,) = outputs.claim((screenshot, outputs.PICTURE))
    offscreen, window = headless or not windows.has_display(), None
    playback.seek(start)
    if offscreen and not headless:
        say("There is no display, so it plays without a window.")
    if screenshot or not offscreen:
        from jounce.apps.demo.screens.race_view import follow_race
        from jounce.apps.replay.window import ReplayWindow

        window = windows.try_open(
            lambda: ReplayWindow(playback, headless=offscreen, **window_options), bool(screenshot)
        )
        if window:
            follow_race(window, playback.world)
    if window and not offscreen:
        window.run(math.inf if seconds is None else seconds, close=False)
    else:
        playback.play(playback.length if seconds is None else seconds)
    windows.finish(window, picture)
    say(f"Played to {playback.time:.1f} s of {playback.length:.1f} s.")
    return 0
