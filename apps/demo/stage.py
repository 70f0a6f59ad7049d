"""Puts a game or a challenge in the window, with its overlays, its keys and the settings."""

from __future__ import annotations

from collections.abc import Callable

from jounce import Refused, Window, World, stock
from jounce.apps.demo import roam
from jounce.apps.demo.challenges.attempt import Attempt
from jounce.apps.demo.conditions import Conditions
from jounce.apps.demo.game import Game
from jounce.apps.demo.parts import is_trailer, tractor_for
from jounce.apps.demo.screens.challenge_view import show_attempt, show_result, show_signposts
from jounce.apps.demo.screens.race_view import show_race
from jounce.apps.demo.settings import Settings
from jounce.components import Controls, Mount, RoadNetwork, Traffic
from jounce.events import Boarded


class Stage:
    """Shows one thing at a time in a window: a `Game`, or an `Attempt` in front of it."""

    def __init__(self, window: Window, game: Game, settings: Settings) -> None:
        """The window must be showing the game's world."""
        self.window, self.game, self._settings = window, game, settings
        self.attempt: Attempt | None = None
        self._world, self._sky = game.world, settings["sky"]
        self._conditions = self._game_conditions = Conditions(game.world)
        self._tuned: set[int] = set()  # The vehicles that the window has been offered.
        self._removers: list[Callable[[], None]] = []

    def show_game(self, game: Game, restart: Callable[[], object]) -> None:
        """Change to a game, or back to it. In a race, the restart key calls `restart`."""
        window, world, race = self.window, game.world, game.race
        if game is not self.game:
            self._game_conditions = Conditions(world)
        self._enter(world, game.player)
        self.game, self.attempt, self._conditions = game, None, self._game_conditions
        if game.scores:
            self._removers += show_race(window, game.scores, self.signal)
        elif any(len(world.table(kind)) for kind in (RoadNetwork, Traffic)):
            self._removers.append(window.minimap())
        if game.signposts:
            self._removers += show_signposts(window, world, game.signposts)
            self._removers.append(world.on(Boarded, self._tune_boarded))
        window.on_action("next_vehicle", None if race else self._next_vehicle)
        window.on_action("reset", (lambda: race.recover(game.player)) if race else None)
        window.on_action("restart", restart if race else None)
        self.apply_settings()
        if not self._tuned:
            self._offer_tuning(game)

    def show_attempt(self, attempt: Attempt, restart: Callable[[], object]) -> None:
        """Change to a challenge, or to its fresh start. The game waits as it is."""
        self._enter(attempt.world, attempt.player)
        self.attempt, self.window.drive = attempt, attempt.player
        self._conditions = Conditions(attempt.world)
        self._removers += show_attempt(self.window, attempt)
        attempt.on_step = lambda: self.signal("chime")
        attempt.on_end = lambda: self._show_result(attempt)
        for action, handler in {"next_vehicle": None, "reset": None, "restart": restart}.items():
            self.window.on_action(action, handler)
        self._sky = ""
        self.apply_settings()

    def apply_settings(self) -> None:
        """Bring the picture, the sound and the world that is shown into line with the settings."""
        settings, window, world = self._settings, self.window, self._world
        sky = (self.attempt and self.attempt.challenge.sky) or settings["sky"]
        window.set_picture(quality=settings["quality"], sky=sky)
        window.set_volume((settings["volume"] / 100) ** 2)  # The ear hears ratios.
        self._conditions.apply(settings, weather=not self.attempt)
        if sky != self._sky and window.drive is not None:
            world.get(roam.carrier(world, window.drive), Controls).lights = sky != "day"
        self._sky = sky

    def signal(self, cue: str) -> None:
        """Play a stock cue, at the volume of signals."""
        self.window.play(cue, volume=(self._settings["signals"] / 100) ** 2)

    def _show_result(self, attempt: Attempt) -> None:
        medal = attempt.challenge.medal(attempt.result)
        self._removers += show_result(self.window, attempt)
        self.signal("fanfare" if medal else "fail")
        if medal:
            self.window.particles("confetti", at=attempt.player)

    def _enter(self, world: World, player: int) -> None:
        """Clear the overlays, and show a world."""
        while self._removers:
            self._removers.pop()()
        if world is not self._world:
            self.window.show(world, player)
            self._world, self._tuned = world, set()

    def _offer_tuning(self, game: Game) -> None:
        world, vehicle = game.world, game.chosen_vehicle
        self._tuned.add(vehicle)
        if not world.has(vehicle, Mount):
            return
        self.window.tune(vehicle, game.setup.vehicle)
        if not game.signposts:
            self.window.tune_level(roam.with_parked_vehicles(game.setup.level))
        if is_trailer(world, vehicle) and world.has(game.tractor, Mount):
            self.window.tune(game.tractor, tractor_for(world, vehicle))

    def _tune_boarded(self, event: Boarded) -> None:
        """Offer one of the island's vehicles for tuning. To offer all would slow the start."""
        name = self.game.world.get(event.vehicle, Mount).name
        if name in stock("vehicles") and event.vehicle not in self._tuned:
            self._tuned.add(event.vehicle)
            self.window.tune(event.vehicle, name)

    def _next_vehicle(self) -> None:
        if self.window.drive is None:
            return
        try:
            player, vehicle = roam.next_vehicle(self.game.world, self.window.drive)
        except Refused as refusal:
            self.window.say(refusal)
            return
        if player != self.window.drive:
            self.window.drive = self.game.player = player
        self.window.say(self.game.world.get(vehicle, Mount).title)
