"""`jounce play`: the demo."""

from __future__ import annotations

import io
import math
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jounce import World
from jounce.apps.commands import outputs
from jounce.apps.commands.plugins import Plugin
from jounce.apps.commands.terminal import UsageError, say
from jounce.apps.commands.trip import set_out, summary
from jounce.components import Autopilot, Controls, Mount

if TYPE_CHECKING:
    from jounce.apps.window import Window

UNSEEN_SECONDS = 5.0


def command(
    *,
    vehicle: str,
    level: str,
    plugins: list[Plugin],
    autopilot: bool,
    seconds: float | None,
    headless: bool,
    screenshot: Path | None,
    **view: Any,
) -> int:
    outputs.check_png(screenshot)
    outputs.check_writable(screenshot)
    world, car = set_out(vehicle, level, plugins)
    world.get(car, Controls).lights |= view["sky"] == "dusk"
    if not headless and not _has_display():
        say("There is no display, so the autopilot drives without a window.")
        headless = True
    if autopilot or headless:
        _hand_over(world, car)
    window = None
    if screenshot or not headless:
        window = _open(world, car, needed=bool(screenshot), headless=headless, **view)
    if window and not headless:
        window.run(math.inf if seconds is None else seconds, close=False)
    else:
        _hand_over(world, car)
        world.step(round((UNSEEN_SECONDS if seconds is None else seconds) / world.dt))
    if window:
        _finish(window, screenshot)
    say(summary(world, car))
    return 0


def _has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def _hand_over(world: World, car: int) -> None:
    if not world.has(car, Autopilot):
        world.attach(car, Autopilot())


def _open(world: World, car: int, *, needed: bool, **view: Any) -> Window | None:
    from jounce.apps.window import Window
    from jounce.engine.render.window import OpenGLUnavailableError

    try:
        return Window(world, car, title=f"jounce: {world.get(car, Mount).title}", **view)
    except OpenGLUnavailableError as error:
        if needed:
            raise UsageError(str(error)) from None
        say(error)
        say("Meanwhile the autopilot drives without a window.")
        return None


def _finish(window: Window, screenshot: Path | None) -> None:
    if screenshot:
        picture = io.BytesIO()
        window.screenshot().save(picture, "PNG")
        outputs.save({screenshot: picture.getvalue()})
    window.close()
