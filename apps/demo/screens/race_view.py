"""What is drawn and heard in a race."""

import math
from collections.abc import Callable

from PIL import Image

from jounce import Window, World
from jounce.apps.demo.race import COUNTDOWN, GREEN, RED
from jounce.apps.demo.scores import Scores
from jounce.apps.demo.screens.pictures import lights_image
from jounce.components import Racer

GREEN_TIME = 1.5  # s for which the green lights are shown.
UNLIT = "#343a46"


def show_race(
    window: Window, scores: Scores, signal: Callable[[str], object], restarts: bool = True
) -> list[Callable[[], None]]:
    """Add a race's lights, times, standings, map and notices to a window. Returns their removers.

    `signal` plays a stock cue.
    """
    heard = ""

    def lights() -> Image.Image | None:
        """One more red light for each of the last seconds, and then green; each with its cue."""
        nonlocal heard
        clock, count = scores.racer.clock, round(COUNTDOWN)
        lit = min(max(math.floor(clock) + count + 1, 0), count + 1)
        cue = "go" if lit > count else f"beep {lit}" if lit else ""
        cue = "fanfare" if scores.racer.finished() else cue
        if cue not in (heard, "") and (heard or clock < GREEN_TIME):
            signal(cue.split()[0])
        heard = cue
        if clock >= GREEN_TIME:
            return None
        return lights_image(
            (GREEN,) * count if lit > count else (RED,) * lit + (UNLIT,) * (count - lit)
        )

    def headline() -> str:
        """The result; or the seconds to the start, until the lights take over."""
        return "" if -COUNTDOWN <= scores.racer.clock < GREEN_TIME else scores.headline()

    def advice() -> str:
        if scores.racer.finished():
            key, text = window.key_for("restart") * restarts, "race again"
        elif scores.racer.cut:
            key, text = window.key_for("reset"), "back to where you left the track"
        else:
            return ""
        return key and f"{key}: {text}"

    return [
        window.panel(scores.times, at=(0.015, 0.97)),
        window.panel(scores.table, at=(0.985, 0.97), width=7.5, marked=lambda: scores.place() - 1),
        window.minimap(),
        window.image(lights, at=(0.5, 0.9), size=0.11),
        window.label(headline, at=(0.5, 0.73), size=0.12),
        window.label(scores.notice, at=(0.5, 0.92), size=0.04),
        window.label(advice, at=(0.5, 0.66), size=0.03),
    ]


def follow_race(window: Window, world: World) -> bool:
    """Show the race of a replay or a server, if the window's vehicle is in one. Returns whether."""
    vehicle = window.drive
    if vehicle is None or not world.has(vehicle, Racer):
        return False
    show_race(window, Scores(world, vehicle), window.play, restarts=False)
    return True
