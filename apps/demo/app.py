"""The demo in its window: the menu, and the keys that belong to a mode."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jounce import ContentError, Refused, Window, stock
from jounce.apps.demo import roam
from jounce.apps.demo.game import DEFAULT_LEVELS, Game, Setup
from jounce.apps.demo.parts import is_trailer, tractor_for
from jounce.apps.demo.race_view import show_race
from jounce.components import Mount, Pawn, RoadNetwork, Traffic

UNPLAYABLE = {"bicycle"}  # Nothing drives it or steers it.


class DemoApp:
    """Runs the demo in a `Window`, and starts a new `Game` when the menu or a key asks for one."""

    def __init__(self, game: Game, *, quality: str, sky: str, **options: Any) -> None:
        self.window = Window(game.world, game.player, quality=quality, sky=sky, **options)
        self._picture = {"Quality": quality, "Sky": sky}
        offered = (each for each in stock("vehicles") if each not in UNPLAYABLE)
        # The command line may have named files, which stay on offer.
        self._vehicles = list(dict.fromkeys([*offered, game.setup.vehicle]))
        self._levels = list(dict.fromkeys(["auto", *stock("levels"), game.setup.level]))
        self.window.on_action("menu", self._open_menu)
        self._removers: list[Callable[[], None]] = []
        self._begin(game)

    def _begin(self, game: Game) -> None:
        self.game, race, on_action = game, game.race, self.window.on_action
        for remove in self._removers:
            remove()
        self._removers = show_race(self.window, game.scores) if game.scores else []
        if not game.scores and any(len(game.world.table(kind)) for kind in (RoadNetwork, Traffic)):
            self._removers.append(self.window.minimap())
        on_action("next_vehicle", None if race else self._next_vehicle)
        on_action("reset", (lambda: race.recover(game.player)) if race else None)
        on_action("restart", (lambda: self._start(game.setup)) if race else None)
        self._offer_tuning(game)

    def _offer_tuning(self, game: Game) -> None:
        world, player = game.world, game.player
        self.window.tune(game.chosen_vehicle, game.setup.vehicle)
        self.window.tune_level(roam.with_parked_vehicles(game.setup.level))
        if is_trailer(world, game.chosen_vehicle):
            truck = world.get(player, Pawn).vehicle if world.has(player, Pawn) else player
            self.window.tune(truck, tractor_for(world, game.chosen_vehicle))

    def _next_vehicle(self) -> None:
        if self.window.drive is None:
            return
        try:
            player, vehicle = roam.next_vehicle(self.game.world, self.window.drive)
        except Refused as refusal:
            self.window.say(refusal)
            return
        if player != self.window.drive:
            self.window.drive = player
        self.window.say(self.game.world.get(vehicle, Mount).title)

    def _open_menu(self) -> None:
        setup = self.game.setup
        choices = {
            "Mode": list(DEFAULT_LEVELS),
            "Level": self._levels,
            "Vehicle": self._vehicles,
            "Quality": ["auto", "low", "high"],
            "Sky": ["day", "dusk"],
        }
        level = (
            "auto" if setup.any_level or setup.level == DEFAULT_LEVELS[setup.mode] else setup.level
        )
        chosen = {"Mode": setup.mode, "Level": level, "Vehicle": setup.vehicle}
        self.window.menu(choices, chosen | self._picture, self._accept)

    def _accept(self, chosen: dict[str, str]) -> None:
        """Apply the menu's choices. A change to the picture alone lets the game go on."""
        self._picture = {name: chosen[name] for name in self._picture}
        self.window.set_picture(quality=chosen["Quality"], sky=chosen["Sky"])
        old, mode = self.game.setup, chosen["Mode"]
        is_auto = chosen["Level"] == "auto"
        level = DEFAULT_LEVELS[mode] if is_auto else chosen["Level"]
        new = replace(old, mode=mode, level=level, vehicle=chosen["Vehicle"])
        if new != old and not (is_auto and old.any_level and replace(new, level=old.level) == old):
            self._start(replace(new, any_level=is_auto))

    def _start(self, setup: Setup) -> None:
        try:
            game = Game(replace(setup, dusk=self._picture["Sky"] == "dusk"))
        except (ContentError, Refused) as error:
            self.window.say(error)
            return
        self.window.show(game.world, game.player)
        self._begin(game)
