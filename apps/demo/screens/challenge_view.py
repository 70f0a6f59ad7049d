"""What is drawn and heard in a challenge, and the markers that lead to one in free roam."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable

from PIL import Image

from jounce import Vec3, Window, World
from jounce.apps.demo import roam
from jounce.apps.demo.challenges.attempt import Attempt
from jounce.apps.demo.challenges.catalog import MEDALS, challenges
from jounce.apps.demo.challenges.signposts import Signposts
from jounce.apps.demo.screens.pictures import medal_image, scrim_image
from jounce.components import Body

Remover = Callable[[], None]

MOST_MARKS = 5
SIGN_RANGE = 120.0  # m, within which every challenge is marked.
UNWON = "#50cdff"
_OVER_SIGN = Vec3(0.0, 0.0, 5.0)


def show_attempt(window: Window, attempt: Attempt) -> list[Remover]:
    """Add a challenge's clock, instructions and markers to a window. Returns their removers."""
    challenge = attempt.challenge

    def rows() -> list[tuple[str, str]]:
        standing = attempt.standing
        found = [("Time" if challenge.is_timed else "Score", challenge.shown(standing, 1))]
        found += attempt.goal.rows()
        if challenge.penalty:
            found.append(("Cones", f"+{attempt.knocked * challenge.penalty:g} s"))
        # The best medal that the clock has not yet lost, or the next that the score could win.
        marks = dict(zip(MEDALS, challenge.medals, strict=True))
        ahead = {medal: mark for medal, mark in marks.items() if mark >= standing}
        if medal := min(ahead, key=ahead.__getitem__, default=""):
            found.append((medal.title(), challenge.shown(ahead[medal], 0)))
        return found

    def mark(number: int) -> Vec3 | int | None:
        marks = [] if attempt.is_over else attempt.goal.marks()
        return marks[number] if number < len(marks) else None

    def scrim() -> Image.Image | None:
        return scrim_image() if attempt.is_over or not attempt.has_started else None

    def advice() -> str:
        key = window.key_for("restart")
        if not attempt.has_started:
            return "The clock starts when you do" + f". {key} starts again" * bool(key)
        return "" if attempt.is_over else attempt.goal.notice()

    return [
        *(window.marker(functools.partial(mark, n), distance=True) for n in range(MOST_MARKS)),
        window.image(scrim, at=(0.5, 1.0), size=0.3),
        window.panel(rows, title=challenge.name, width=8.5),
        window.label(
            lambda: "" if attempt.is_over else attempt.goal.say, at=(0.5, 0.93), size=0.042
        ),
        window.label(advice, at=(0.5, 0.86), size=0.032),
    ]


def show_result(window: Window, attempt: Attempt) -> list[Remover]:
    """Show how an attempt has ended, and the keys to go on with. Returns the removers."""
    challenge, result = attempt.challenge, attempt.result
    medal = challenge.medal(result)
    headline = attempt.failure or f"{medal.title() or 'No medal'}   {challenge.shown(result)}"
    uses = {"restart": "Try again", "menu": "Next challenge, and more"}
    marks = zip(MEDALS, challenge.medals, strict=True)
    rows = [(each.title(), challenge.shown(mark, 0)) for each, mark in marks]
    rows.append(
        ("A new best" if attempt.is_record else "Your best", challenge.shown(challenge.best()))
    )
    rows += [(use, key) for action, use in uses.items() if (key := window.key_for(action))]
    won = list(MEDALS).index(medal) if medal else None
    return [
        window.image(lambda: medal_image(medal, 240) if medal else None, (0.5, 1.0), 0.18),
        window.label(headline, at=(0.5, 0.76), size=0.085, color=MEDALS.get(medal, "white")),
        window.panel(lambda: rows, at=(0.5, 0.58), size=0.042, width=11, marked=lambda: won),
    ]


def show_signposts(window: Window, world: World, signposts: Signposts) -> list[Remover]:
    """Mark the challenges that are near, and point to the nearest that has no medal yet."""
    medals = {key: each.medal(each.best()) for key, each in challenges().items()}
    places = {key: place + _OVER_SIGN for key, place in signposts.places.items()}

    @functools.lru_cache(1)
    def survey(_second: int) -> tuple[str, set[str]]:
        """The challenge to point to, and the others in range. It is asked once a second."""
        if window.drive is None:
            return "", set()
        here = world.get(roam.carrier(world, window.drive), Body).position
        gaps = {key: math.dist(place, here) for key, place in places.items()}
        lead = min((key for key in gaps if not medals[key]), key=gaps.__getitem__, default="")
        return lead, {key for key, gap in gaps.items() if gap < SIGN_RANGE} - {lead}

    def lead() -> str:
        return survey(int(world.time))[0]

    def nearby(key: str) -> Vec3 | None:
        return places[key] if key in survey(int(world.time))[1] else None

    removers = [
        window.marker(
            functools.partial(nearby, key),
            each.name,
            color=MEDALS.get(medals[key], UNWON),
            edge=False,
        )
        for key, each in challenges().items()
    ]
    names = {key: each.name for key, each in challenges().items()}
    pointer = window.marker(
        lambda: places.get(lead()), lambda: names.get(lead(), ""), color=UNWON, distance=True
    )
    return [*removers, pointer]
