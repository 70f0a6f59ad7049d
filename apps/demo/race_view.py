"""What is drawn over a race."""

from collections.abc import Callable

from jounce import Window, World
from jounce.apps.demo.scores import Scores
from jounce.components import Racer


def show_race(window: Window, scores: Scores, restarts: bool = True) -> list[Callable[[], None]]:
    """Add a race's times, standings, map and notices to a window. Returns their removers."""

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
        window.label(scores.headline, at=(0.5, 0.73), size=0.12),
        window.label(scores.notice, at=(0.5, 0.92), size=0.04),
        window.label(advice, at=(0.5, 0.66), size=0.03),
    ]


def follow_race(window: Window, world: World) -> bool:
    """Show the race of a replay or a server, if the window's vehicle is in one. Returns whether."""
    vehicle = window.drive
    if vehicle is None or not world.has(vehicle, Racer):
        return False
    show_race(window, Scores(world, vehicle), restarts=False)
    return True
