"""A world made ready to play in, from what the command line or the menu chose."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from jounce import World
from jounce.apps.demo import roam
from jounce.apps.demo.ghost import HAUNTING, add_ghost
from jounce.apps.demo.laps import RULES
from jounce.apps.demo.parts import is_trailer
from jounce.apps.demo.race import Race
from jounce.apps.demo.scores import Scores
from jounce.apps.demo.scrutineer import Scrutineer
from jounce.apps.demo.trip import log_trip, set_out, summary
from jounce.components import Autopilot, Chassis, Controls, Pawn

USUAL_LEVELS = {"roam": "playground", "race": "circuit"}
# All that the demo may add to a world.
SYSTEMS: tuple[Callable[..., None], ...] = log_trip, *RULES, *HAUNTING


@dataclass(frozen=True)
class Setup:
    vehicle: str = "sedan"
    level: str = "playground"
    mode: str = "roam"
    laps: int = 3
    autopilot: bool = False
    dusk: bool = False
    plugins: tuple[Callable[[World], object], ...] = ()
    record: bool = False


class Game:
    """A game that is not `seen` leaves out what is only there to be explored or changed to."""

    def __init__(self, setup: Setup, seen: bool = True) -> None:
        self.setup, racing = setup, setup.mode == "race"
        level = roam.with_parked_vehicles(setup.level) if seen else setup.level
        self.world, self.subject = world, vehicle = set_out(setup.vehicle, level, setup.plugins)
        if racing and level != setup.level:
            roam.clear_away(world, but=vehicle)
        self.race = Race(world, setup.laps) if racing else None
        self.scores: Scores | None = None
        field = self._line_up(self.race) if self.race else []
        if is_trailer(world, vehicle):
            vehicle = roam.tow(world, vehicle)
        for each in field or [vehicle]:
            world.get(each, Controls).lights |= setup.dusk
        self.player = vehicle
        if setup.autopilot:
            hand_over(world, vehicle)
        elif not racing:
            self.player = roam.crew(world, vehicle)
        self.recorder = world.record(self.player) if setup.record else None

    def report(self) -> list[str]:
        """How it went, in lines."""
        table = self.scores.table() if self.scores else []
        return [summary(self.world, self.subject), *(f"{who:<12}{how:>8}" for who, how in table)]

    def _line_up(self, race: Race) -> list[int]:
        """The player starts behind seven more of the same."""
        vehicle, source = self.subject, self.setup.vehicle
        race.check(vehicle, source)
        names = race.rivals(source) | {vehicle: "You"}
        race.line_up(names)
        # An autopilot sets no records.
        self.scores = (
            Scores(self.world, vehicle) if self.setup.autopilot else self._for_record(race)
        )
        return list(names)

    def _for_record(self, race: Race) -> Scores:
        world, vehicle, setup = self.world, self.subject, self.setup
        scrutineer = Scrutineer(world, vehicle, on_change=lambda: scores.withhold_records())
        event = scrutineer.event(setup.vehicle, setup.level, race.road)
        scores: Scores = Scores(world, vehicle, event)
        add_ghost(world, vehicle, setup.vehicle, event)
        return scores


def hand_over(world: World, vehicle: int) -> None:
    """Let it drive itself."""
    if world.has(vehicle, Pawn) or not world.has(vehicle, Chassis):
        world.get(vehicle, Controls).throttle = 1.0  # An autopilot cannot walk.
    elif not world.has(vehicle, Autopilot):
        world.attach(vehicle, Autopilot())
