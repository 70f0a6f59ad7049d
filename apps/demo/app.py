"""The demo in its window: the way from one screen to the next."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jounce import ContentError, Refused, Window
from jounce.apps.demo.challenges.attempt import Attempt
from jounce.apps.demo.challenges.catalog import LEVEL, Challenge
from jounce.apps.demo.game import DEFAULT_LEVELS, Game, Setup
from jounce.apps.demo.screens import menus
from jounce.apps.demo.screens.title import flyover
from jounce.apps.demo.settings import Settings
from jounce.apps.demo.stage import Stage

Action = Callable[[], object]

DESCENT = 2.0  # s, from the title's camera to the driver's.


class DemoApp:
    """Runs the demo in a `Window`: the title, the menus, and the games that they start.

    `quality` and `sky` stand in for `settings`, and then nothing is stored.
    """

    def __init__(
        self,
        game: Game,
        settings: Settings | None = None,
        *,
        quality: str = "auto",
        sky: str = "day",
        **options: Any,
    ) -> None:
        self.settings = settings = settings or Settings(
            {"quality": quality, "sky": sky}, kept=False
        )
        picture = {name: settings[name] for name in ("quality", "sky")}
        self.window = Window(game.world, game.player, **picture, **options)
        self._stage = Stage(self.window, game, settings)
        self._has_title = self._is_on_title = False
        self.window.on_action("menu", self._pause)
        self._show(game)

    @property
    def game(self) -> Game:
        """The free roam or the race that is being played, or that waits behind a challenge."""
        return self._stage.game

    @property
    def attempt(self) -> Attempt | None:
        """The challenge that is being played, if any."""
        return self._stage.attempt

    def open_title(self) -> None:
        """Show the title menu, over a free roam on the island that goes on meanwhile."""
        self._has_title, setup = True, self.game.setup
        if (setup.mode, setup.level) != ("roam", LEVEL):
            self._start(replace(setup, mode="roam", level=LEVEL, any_level=False))
        elif self.attempt:
            self._show(self.game)
        self._is_on_title, self.window.camera = True, flyover(self.game.world)
        self._title_menu()

    def start_challenge(self, challenge: Challenge) -> None:
        """Play a challenge, while the game waits."""
        self._leave_title()
        self._show(Attempt(challenge, self.game.setup.plugins))

    def _show(self, played: Game | Attempt) -> None:
        if isinstance(played, Attempt):
            self._stage.show_attempt(played, self._restart)
        else:
            self._stage.show_game(played, self._restart)
            if played.signposts:
                played.signposts.player = lambda: None if self._is_on_title else self.window.drive
                played.signposts.on_arrival = self._offer
        # A free roam that the command line began has nothing to lose, so there Esc just quits.
        asks = self._has_title or self.attempt or self.game.race
        self.window.on_action("quit", self._pause if asks else None)

    def _title_menu(self, focus: str = "") -> None:
        rows = {
            "Explore the island": self._explore,
            "Challenges": lambda: self._choose_challenge(lambda: self._title_menu("Challenges")),
            "New game": lambda: self._choose_game(lambda: self._title_menu("New game")),
            "Settings": lambda: self._change_settings(lambda: self._title_menu("Settings")),
            "Quit": self.window.stop,
        }
        self.window.menu(
            rows,
            title="jounce",
            text=menus.medal_count(),
            focus=focus,
            back=self.window.stop if focus == "Quit" else lambda: self._title_menu("Quit"),
            hold=False,
            at=(0.04, 0.5),
        )

    def _explore(self) -> None:
        self._is_on_title = False
        self._show(self.game)
        self.window.blend_to(None, DESCENT)

    def _leave_title(self) -> None:
        self._is_on_title, self.window.camera = False, None

    def _pause(self, focus: str = "") -> None:
        """Hold the game. If leaving would lose a race or a challenge, the menu says so."""
        attempt, scores = self.attempt, self.game.scores
        kind = "challenge" if attempt else "race" if scores else ""
        is_live = not attempt.is_over if attempt else scores and not scores.racer.finished()
        rows: dict[str, Action | None] = {"Carry on": None}
        rows |= {"Start again": self._restart} if kind else {}
        if attempt and not is_live:
            following = attempt.challenge.following()
            rows[f"Next: {following.name}"] = lambda: self.start_challenge(following)
        if attempt:
            rows["Leave the challenge"] = lambda: self._show(self.game)
        rows |= {
            "New game": lambda: self._choose_game(lambda: self._pause("New game")),
            "Challenges": lambda: self._choose_challenge(lambda: self._pause("Challenges")),
            "Settings": lambda: self._change_settings(lambda: self._pause("Settings")),
            "Title screen": self.open_title,
            "Quit": self.window.stop,
        }
        title, text = f"Leave the {kind}?", "It will be lost if you do."
        self.window.menu(
            rows, title=title if is_live else "Paused", text=text * bool(is_live), focus=focus
        )

    def _change_settings(self, back: Action) -> None:
        apply = self._stage.apply_settings
        menus.change_settings(self.window, self.settings, apply, back, not self._is_on_title)

    def _choose_challenge(self, back: Action) -> None:
        focus = self.attempt.challenge if self.attempt else None
        menus.choose_challenge(
            self.window, self.start_challenge, back, focus, not self._is_on_title
        )

    def _choose_game(
        self, back: Action, chosen: dict[str, str] | None = None, why: str = ""
    ) -> None:
        """Open the menu of games: at the last choices, or else at those of the present game."""

        def accept(new: dict[str, str]) -> None:
            if new["mode"] == "challenges":
                self._choose_challenge(lambda: self._choose_game(back, new))
                return
            is_auto = new["level"] == "auto"
            level = DEFAULT_LEVELS[new["mode"]] if is_auto else new["level"]
            setup = replace(old, mode=new["mode"], vehicle=new["vehicle"], level=level)
            if refusal := self._start(replace(setup, any_level=is_auto)):
                self._choose_game(back, new, refusal)
            else:
                self.settings.change(new)

        old = self.game.setup
        level = "auto" if old.any_level else old.level
        present = {"mode": old.mode, "vehicle": old.vehicle, "level": level}
        last = {name: self.settings[name] for name in present}
        chosen = chosen or (last if self._is_on_title else present)
        menus.choose_game(self.window, chosen, accept, back, why, not self._is_on_title)

    def _start(self, setup: Setup) -> str:
        """Start a game. Returns why that could not be done, or ""."""
        try:
            game = Game(replace(setup, dusk=self.settings["sky"] != "day"))
        except (ContentError, Refused) as error:
            return str(error)[:1].upper() + str(error)[1:]
        self._leave_title()
        self._show(game)
        return ""

    def _restart(self) -> None:
        if attempt := self.attempt:
            attempt.retry()
            self._show(attempt)
        elif refusal := self._start(self.game.setup):
            self.window.say(refusal)

    def _offer(self, challenge: Challenge) -> None:
        self._stage.signal("chime")
        menus.offer_challenge(self.window, challenge, lambda: self.start_challenge(challenge))
