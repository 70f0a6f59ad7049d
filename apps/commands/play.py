"""`jounce play`: the demo."""

from __future__ import annotations

import io
import math
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jounce import Refused
from jounce.apps.commands import outputs
from jounce.apps.commands.plugins import Plugin
from jounce.apps.commands.terminal import UsageError, say
from jounce.apps.demo.game import USUAL_LEVELS, Game, Setup

if TYPE_CHECKING:
    from jounce.apps.demo.shell import Shell

UNSEEN_SECONDS = 5.0
SLOWEST_RACE = 3.0  # m/s. A race with no window is given up below this average.


def command(
    *,
    vehicle: str,
    level: str | None,
    mode: str,
    laps: int,
    plugins: list[Plugin],
    autopilot: bool,
    seconds: float | None,
    headless: bool,
    screenshot: Path | None,
    **view: Any,
) -> int:
    outputs.check_png(screenshot)
    outputs.check_writable(screenshot)
    unseen = headless or not _has_display()
    level = USUAL_LEVELS[mode] if level is None else level
    setup = Setup(
        vehicle, level, mode, laps, autopilot or unseen, view["sky"] == "dusk", (*plugins,)
    )
    game, shell = _prepare(setup, seen=bool(screenshot) or not unseen), None
    if unseen and not headless:
        say("There is no display, so the autopilot drives without a window.")
    if screenshot or not unseen:
        shell = _open(game, needed=bool(screenshot), headless=unseen, **view)
        game = game if shell else _prepare(replace(setup, autopilot=True), seen=False)
    if shell and not unseen:
        shell.window.run(math.inf if seconds is None else seconds, close=False)
        game = shell.game
    else:
        _run_unseen(game, seconds)
    if shell:
        _finish(shell, screenshot)
    for line in game.report():
        say(line)
    return 0


def _has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def _prepare(setup: Setup, seen: bool) -> Game:
    try:
        return Game(setup, seen)
    except Refused as refusal:
        raise UsageError(str(refusal)) from None


def _run_unseen(game: Game, seconds: float | None) -> None:
    world, race = game.world, game.race
    if race is None or seconds is not None:
        world.step(round((UNSEEN_SECONDS if seconds is None else seconds) / world.dt))
        return
    patience = race.own.laps * race.road.route.length / SLOWEST_RACE
    while not race.finished and world.time < patience:
        world.step(round(1 / world.dt))


def _open(game: Game, *, needed: bool, **view: Any) -> Shell | None:
    from jounce.apps.demo.shell import Shell
    from jounce.engine.render.window import OpenGLUnavailableError

    try:
        return Shell(game, **view)
    except OpenGLUnavailableError as error:
        if needed:
            raise UsageError(str(error)) from None
        say(error)
        say("Meanwhile the autopilot drives without a window.")
        return None


def _finish(shell: Shell, screenshot: Path | None) -> None:
    if screenshot:
        picture = io.BytesIO()
        shell.window.screenshot().save(picture, "PNG")
        outputs.save({screenshot: picture.getvalue()})
    shell.window.close()
