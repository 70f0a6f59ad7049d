"""`jounce play`: the demo."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jounce import Refused
from jounce.apps.cli import first_start, windows
from jounce.apps.cli.arguments.values import Unset
from jounce.apps.cli.commands.compile import all_queries
from jounce.apps.console import outputs
from jounce.apps.console.plugins import Plugin
from jounce.apps.console.terminal import UsageError, say
from jounce.apps.demo.challenges.catalog import LEVEL
from jounce.apps.demo.game import DEFAULT_LEVELS, Game, Setup
from jounce.apps.demo.settings import Settings
from jounce.engine.garbage import collector_paused

if TYPE_CHECKING:
    from jounce.apps.demo.app import DemoApp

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
    record: Path | None,
    menu: bool,
    quality: str,
    sky: str,
    **window_options: Any,
) -> int:
    """Run the demo, in a window or else by autopilot, and print how it went."""
    offscreen = headless or not windows.has_display()
    flags = {"quality": quality, "sky": sky}
    given = {name: value for name, value in flags.items() if not isinstance(value, Unset)}
    settings = Settings(given, kept=not offscreen)
    if menu and (level or mode != "roam"):
        raise UsageError("--menu opens on the island; choose a level and a mode in the menu")
    if menu and (screenshot or not offscreen):
        level = LEVEL
        vehicle = settings["vehicle"] if isinstance(vehicle, Unset) else vehicle
    if menu and not offscreen and first_start.is_cold():
        first_start.compile_all(all_queries)
    setup = Setup(
        str(vehicle),
        DEFAULT_LEVELS[mode] if level is None else level,
        mode,
        laps,
        autopilot=autopilot or offscreen,
        dusk=settings["sky"] != "day",
        plugins=tuple(plugins),
        record=bool(record),
        any_level=level is None,
    )
    game, app = _prepare(setup, visible=bool(screenshot) or not offscreen), None
    picture, replay = outputs.claim((screenshot, outputs.PICTURE), (record, outputs.REPLAY))
    if offscreen and not headless:
        say("There is no display, so the autopilot drives without a window.")
    if screenshot or not offscreen:
        app = _open(game, settings, needed=bool(screenshot), headless=offscreen, **window_options)
        game = game if app else _prepare(replace(setup, autopilot=True), visible=False)
    if app and menu:
        app.open_title()
    with outputs.saving_recording(replay, lambda: (app.game if app else game).recorder):
        if app and not offscreen:
            app.window.run(math.inf if seconds is None else seconds, close=False)
        else:
            _run_headless(game, seconds)
    windows.finish(app.window if app else None, picture)
    for line in (app.game if app else game).report():
        say(line)
    return 0


@collector_paused()
def _prepare(setup: Setup, visible: bool) -> Game:
    try:
        return Game(setup, visible)
    except Refused as refusal:
        raise UsageError(str(refusal)) from None


def _run_headless(game: Game, seconds: float | None) -> None:
    world, race, scores = game.world, game.race, game.scores
    if race is None or scores is None or seconds is not None:
        world.step(round((windows.HEADLESS_SECONDS if seconds is None else seconds) / world.dt))
        return
    patience = race.laps * race.length / SLOWEST_RACE
    while not scores.racer.finished() and world.time < patience:
        world.step(round(1 / world.dt))


@collector_paused()
def _open(game: Game, settings: Settings, *, needed: bool, **window_options: Any) -> DemoApp | None:
    from jounce.apps.demo.app import DemoApp

    app = windows.try_open(lambda: DemoApp(game, settings, **window_options), needed)
    if app is None:
        say("Meanwhile the autopilot drives without a window.")
    return app
