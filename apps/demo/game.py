"""A world made ready to play in, from what the command line or the menu chose."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from jounce import World
from jounce.apps.demo import roam
from jounce.apps.demo.parts import is_trailer
from jounce.apps.demo.race import Race
from jounce.apps.demo.scores import Scores
from jounce.apps.demo.trip import set_out, summary
from jounce.components import Autopilot, Chassis, Controls, Pawn

USUAL_LEVELS = {"roam": "playground", "race": "circuit"}


@dataclass(frozen=True)
class Setup:
    vehicle: str = "sedan"
    level: str = "playground"
    mode: str = "roam"
    laps: int = 3
    autopilot: bool = False
    dusk: bool = False
    plugins: tuple[Callable[[World], object], ...] = ()


class Game:
    """A game that is not `seen` leaves out what is only there to be explored or changed to."""

    def __init__(self, setup: Setup, seen: bool = True) -> None:
        self.setup, racing = setup, setup.mode == "race"
        level = roam.with_parked_vehicles(setup.level) if seen else setup.level
        self.world, self.subject = world, vehicle = set_out(setup.vehicle, level, setup.plugins)
        if racing and level != setup.level:
            roam.clear_away(world, but=vehicle)
        self.race = Race(world, vehicle, setup.vehicle, setup.laps) if racing else None
        self.scores = Scores(self.race, self._event()) if self.race else None
        if is_trailer(world, vehicle):
            vehicle = roam.tow(world, vehicle)
        for each in self.race.names if self.race else [vehicle]:
            world.get(each, Controls).lights |= setup.dusk
        self.player = vehicle
        if setup.autopilot:
            self._hand_over()
            return
        if not racing:
            self.player = roam.crew(world, vehicle)

    def report(self) -> list[str]:
        """How it went, in lines."""
        table = self.scores.table() if self.scores else []
        return [summary(self.world, self.subject), *(f"{who:<12}{how:>8}" for who, how in table)]

    def _hand_over(self) -> None:
        world, player = self.world, self.player
        if world.has(player, Pawn) or not world.has(player, Chassis):
            world.get(player, Controls).throttle = 1.0  # An autopilot cannot walk.
        elif not world.has(player, Autopilot):
            world.attach(player, Autopilot())

    def _event(self) -> str | None:
        """The name that records go under. An autopilot sets none."""
        if self.setup.autopilot:
            return None
        names = self.setup.vehicle, self.setup.level
        return " on ".join(str(Path(n).resolve()) if Path(n).suffix else n for n in names)
