"""The menus that choose a game, a challenge and the settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from jounce import Window, stock
from jounce.apps.demo.challenges.catalog import MEDALS, Challenge, challenges
from jounce.apps.demo.screens.pictures import picture, with_medal
from jounce.apps.demo.settings import Settings, options

Action = Callable[[], object]

UNPLAYABLE = {"bicycle"}  # Nothing drives it or steers it.
MODES = {"Free roam": "roam", "Race": "race", "Challenges": "challenges"}
_NOTES = {
    "Free roam": "Go where you like. Get out, and take any vehicle that you find.",
    "Race": "Start last, behind seven rivals in the same vehicle.",
    "Challenges": "Short trials on the island, each with its own vehicle and three medals.",
    "Auto": "The level that suits the mode and the vehicle.",
    "Quality": "Low is for a computer with no graphics card. Auto tells by itself.",
    "Sky": "After dark, your headlights come on.",
    "Weather": "Rain costs grip. Challenges are always run in fair weather.",
    "Units": "For a speedometer with no unit of its own, as a boat has.",
    "Volume": "Of all sound.",
    "Signals": "The volume of start lights, checkpoints and medals.",
}


def choose_game(
    window: Window,
    chosen: Mapping[str, str],
    accept: Callable[[dict[str, str]], object],
    back: Action | None,
    text: str = "",
    hold: bool = True,
) -> None:
    """Offer each mode, vehicle and level. `accept` is given them by name, as `chosen` has them."""
    vehicles = [each for each in stock("vehicles") if each not in UNPLAYABLE]
    # The command line may have named files, which stay on offer.
    rows = {
        "mode": MODES,
        "vehicle": _by_label([*vehicles, chosen["vehicle"]]),
        "level": _by_label(["auto", "island", *stock("levels"), chosen["level"]]),
    }
    pictures = {
        (row.title(), label): path
        for row, names in rows.items()
        for label, name in names.items()
        if (path := picture(f"{row}s", name))
    }
    window.menu(
        {row.title(): list(names) for row, names in rows.items()},
        {row.title(): _key_of(names, chosen[row]) for row, names in rows.items()},
        lambda labels: accept({row: names[labels[row.title()]] for row, names in rows.items()}),
        title="New game",
        text=text,
        pictures=pictures,
        descriptions={key: _NOTES[key] for key in [*MODES, "Auto"]},
        go="Start",
        back=back,
        hold=hold,
    )


def choose_challenge(
    window: Window,
    start: Callable[[Challenge], object],
    back: Action | None,
    focus: Challenge | None = None,
    hold: bool = True,
) -> None:
    """List the challenges, each with the medal that has been won in it."""
    won = {key: each.medal(each.best()) for key, each in challenges().items()}
    labels = {
        key: each.name + f"  ·  {won[key]}" * bool(won[key]) for key, each in challenges().items()
    }
    rows = {labels[key]: each for key, each in challenges().items()}
    window.menu(
        {label: _with(start, each) for label, each in rows.items()},
        title="Challenges",
        text=medal_count(),
        pictures={label: art for label, each in rows.items() if (art := challenge_picture(each))},
        descriptions={label: briefing(each) for label, each in rows.items()},
        focus=labels[focus.key] if focus else "",
        back=back,
        hold=hold,
    )


def offer_challenge(window: Window, challenge: Challenge, start: Action) -> None:
    """Ask whether to start a challenge."""
    rows, art = {"Start": start, "Not now": None}, challenge_picture(challenge)
    window.menu(
        rows,
        title=challenge.name,
        descriptions=dict.fromkeys(rows, briefing(challenge)),
        pictures=dict.fromkeys(rows, art) if art else {},
    )


def change_settings(
    window: Window, settings: Settings, apply: Action, back: Action, hold: bool = True
) -> None:
    """Offer the settings. Each change is stored and applied at once."""
    names = "quality", "sky", "weather", "units", "volume", "signals"

    # A slider starts at its nearest step, which is no change to a setting between two steps.
    shown = {name: _nearest(options()[name], settings[name]) for name in names}

    def change(values: dict[str, Any]) -> None:
        now = {name: values[name.title()] for name in names}
        settings.change({name: value for name, value in now.items() if value != shown[name]})
        shown.update(now)
        apply()

    window.menu(
        {name.title(): options()[name] for name in names},
        {name.title(): shown[name] for name in names},
        lambda _: back(),
        title="Settings",
        descriptions={name.title(): _NOTES[name.title()] for name in names},
        go="Done",
        change=change,
        back=back,
        hold=hold,
        at=(0.04, 0.5),
    )


def medal_count() -> str:
    """The medals won so far, in words."""
    won = [each.medal(each.best()) for each in challenges().values()]
    counts = [f"{won.count(medal)} {medal}" for medal in MEDALS if medal in won]
    return f"{len(won) - won.count('')} of {len(won)} medals" + ": " * any(won) + ", ".join(counts)


def briefing(challenge: Challenge) -> str:
    """What a challenge asks, the marks for its medals, and the player's best."""
    best = challenge.best()
    own = [] if best is None else [f"Your best is {challenge.shown(best)}"]
    return "\n".join([challenge.text, challenge.marks(), *own])


def challenge_picture(challenge: Challenge) -> Any:
    """A challenge's picture with its medal, or None."""
    path = picture("challenges", challenge.key)
    medal = challenge.medal(challenge.best())
    return with_medal(path, medal) if path and medal else path


def _by_label(names: Iterable[str]) -> dict[str, str]:
    """Stock names and files, by what to call them in a menu."""
    return {
        name.replace("_", " ").capitalize() if name.isidentifier() else Path(name).name: name
        for name in names
    }


def _nearest(choices: Sequence[Any], value: Any) -> Any:
    """The step of a range that is nearest to a value. Any other kind of choice stays as it is."""
    if isinstance(choices, range):
        return min(choices, key=lambda step: abs(step - value))
    return value


def _key_of(mapping: Mapping[str, str], value: str) -> str:
    return next(key for key, each in mapping.items() if each == value)


def _with(start: Callable[[Challenge], object], challenge: Challenge) -> Action:
    return lambda: start(challenge)
