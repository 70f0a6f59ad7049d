"""Plays the demo's challenges by real key presses, and prints each result. It needs xdotool.

    xvfb-run -a python tools/play_challenges.py [NAME...] [--screenshots FOLDER]
    python tools/play_challenges.py --no-window      the same play, to set medals by

It starts at the title, and reaches each challenge through the menus. Each frame is 1/30 s of the
game however long it takes, so a slow machine plays as a quick one does. It fails unless every
challenge earns a medal. Your own records and settings are left alone.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from challenge_bot import session
from challenge_bot.driver import INTERVAL
from challenge_bot.plays import play
from jounce.apps.demo.challenges.attempt import Attempt
from jounce.apps.demo.challenges.catalog import challenges

KEYS = {  # As X names the stock bindings.
    "forward": "w",
    "back": "s",
    "left": "a",
    "right": "d",
    "handbrake": "space",
    "rise": "space",
    "sink": "Shift_L",
    "strafe_left": "z",
    "strafe_right": "x",
    "pitch_up": "Down",
    "pitch_down": "Up",
    "roll_left": "Left",
    "roll_right": "Right",
    "fire": "Control_L",
    "reset": "r",
}
DRAWN = 10  # One frame in so many is drawn, since software shading is slow.


class Keyboard:
    """Works a `DemoApp` through the X server, a frame at a time."""

    def __init__(self, app):
        self._window, self._held, self._frames = app.window, set(), 0
        self._native, self._events = app.window._display.native, 0
        self._native.push_handlers(on_key_press=self._count, on_key_release=self._count)
        self._send("search", "--sync", "--name", "challenges", "windowfocus", "--sync", events=0)

    def hold(self, keys):
        """Have just these keys down, for a frame."""
        changes = [("keyup", key) for key in self._held - keys]
        changes += [("keydown", key) for key in keys - self._held]
        if changes:
            words = [word for verb, key in changes for word in (verb, "--delay", "0", key)]
            self._send(*words, events=len(changes))
        self._held, self._frames = keys, self._frames + 1
        if self._frames % DRAWN:
            self._window._session.advance(INTERVAL)
        else:
            self._window._frame(INTERVAL)

    def tap(self, *keys):
        """Press and release each key, with no time passing in the game."""
        for key in keys:
            self._send("key", key, events=2)

    def _send(self, *words, events):
        wanted = self._events + events
        subprocess.run(["xdotool", *words], check=True, timeout=60)
        for _ in range(100_000):
            self._native.dispatch_events()
            if self._events >= wanted:
                return
        raise RuntimeError(f"the window did not get the keys of `{' '.join(words)}`")

    def _count(self, *_):
        self._events += 1


def by_keys(names, screenshots):
    """Yield each challenge's attempt, once it has been played in a window."""
    from jounce.apps.demo.app import DemoApp
    from jounce.apps.demo.game import Game, Setup

    size, quality = ((1280, 720), "high") if screenshots else ((320, 180), "low")
    app = DemoApp(Game(Setup(level="island")), quality=quality, size=size, title="challenges")
    keyboard, order = Keyboard(app), list(challenges())
    app.open_title()
    keyboard.tap("Down", "Return")
    for name in names:
        selected = order.index(app.attempt.challenge.key) if app.attempt else 0
        keyboard.tap(*["Down"] * ((order.index(name) - selected) % len(order)), "Return")
        for actions in play(app.attempt):
            keyboard.hold({KEYS[action] for action in actions})
        keyboard.hold(set())
        if screenshots:
            app.window.screenshot().save(screenshots / f"{name}.png")
        yield app.attempt
        keyboard.tap("Escape", "Up", "Up", "Up", "Up", "Return")
    app.window.close()


def without_window(names):
    """Yield each challenge's attempt, once it has been played with no window."""
    for name in names:
        attempt = Attempt(challenges()[name])
        for _ in session.decisions(attempt):
            pass
        yield attempt


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="the default is all of them")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="save each ending")
    parser.add_argument("--no-window", action="store_true", help="press no real keys")
    options = parser.parse_args()
    names, failures = options.names or list(challenges()), 0
    if unknown := set(names) - set(challenges()):
        parser.error(f"there is no challenge {min(unknown)}; there are {', '.join(challenges())}")
    if options.screenshots:
        options.screenshots.mkdir(parents=True, exist_ok=True)
    for attempt in (
        without_window(names) if options.no_window else by_keys(names, options.screenshots)
    ):
        challenge, medal = attempt.challenge, attempt.challenge.medal(attempt.result)
        result = attempt.failure or challenge.shown(attempt.result)
        print(f"{challenge.name:<20}{result:>14}  {medal or '-':<8}{challenge.marks()}", flush=True)
        failures += not medal
    return failures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ["JOUNCE_DATA"] = data
        sys.exit(main() > 0)
