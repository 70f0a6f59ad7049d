"""The demo's rules on a server: where players start, and one race after another."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable

from jounce import Refused, Vec3, World
from jounce.apps.demo import roam
from jounce.apps.demo.game import enable_autopilot
from jounce.apps.demo.parts import is_trailer, needs_water
from jounce.apps.demo.race import RIVALS, add_rivals, check_racer, circuit_race
from jounce.apps.demo.trip import start_of
from jounce.components import Autopilot, Body, Racer, Water

COUNTDOWN = 10.0  # s, in which others may join the grid.
FINISH_TIME = 30.0  # s for which a race goes on once a player has finished it,
RESULTS_TIME = 8.0  # and for which the result stands once all have.


class RoamRules:
    """Free roam, as a server's `Rules`, which says what each method must do."""

    def __init__(self, world: World) -> None:
        self._world = world

    def warm_up(self, spare: int) -> None:
        self._world.attach(spare, Autopilot())

    def check(self, vehicle: int, source: str) -> None:
        if is_trailer(self._world, vehicle):
            raise Refused("a trailer cannot drive; choose a truck, and couple one to it")
        if needs_water(self._world, vehicle) and not self._world.all(Water):
            raise Refused(f"`{source}` needs water, and this level has none")

    def enter(self, vehicle: int, name: str, autopilot: bool, spawn: Callable[[], int]) -> int:
        """Park the vehicle, with a pawn at the wheel unless it drives itself."""
        self._park(vehicle)
        if autopilot:
            enable_autopilot(self._world, vehicle)
        return vehicle if autopilot else roam.seat_driver(self._world, vehicle)

    def leave(self, vehicle: int) -> None:
        pass

    def recover(self, player: int) -> bool:
        return False

    def next_vehicle(self, pawn: int) -> int:
        return roam.next_vehicle(self._world, pawn)[1]

    def update(self) -> None:
        pass

    def _park(self, vehicle: int) -> None:
        """Place a vehicle at the start, or beside or behind it."""
        start = start_of(self._world, vehicle)
        spacing = 2.2 * self._world.get(vehicle, Body).whole_radius()
        grid = itertools.product(range(20), (0, 1, -1, 2, -2))
        points = (start.offset + start.attitude.rotate(Vec3(-x, y, 0.0) * spacing) for x, y in grid)
        places = [(point[:2], start.attitude.heading()) for point in points]
        try:
            self._world.place_clear(vehicle, *places)
        except Refused:  # Nowhere is level. It is better to slide than to be turned away.
            self._world.place(vehicle, *places[0])


class RaceRules(RoamRules):
    """One race after another, as a server's `Rules`. Autopilots fill the grid to eight."""

    def __init__(self, world: World, laps: int) -> None:
        super().__init__(world)
        self._race, self._ends_at = circuit_race(world, laps), math.inf
        self._entrants: list[int] = []
        self._rivals: list[int] = []

    def warm_up(self, spare: int) -> None:
        super().warm_up(spare)
        self._world.attach(spare, Racer())

    def check(self, vehicle: int, source: str) -> None:
        check_racer(self._world, vehicle, source)

    def enter(self, vehicle: int, name: str, autopilot: bool, spawn: Callable[[], int]) -> int:
        """Start the countdown again; or, in a race under way, start the newcomer from behind."""
        racers = self._racers()
        clock = max((each.clock for each in racers), default=-1.0)
        if not racers:  # The rivals drive what the first player does.
            self._spawn_rival = spawn
        if clock < 0:
            self._line_up({each.entity: each.name for each in racers} | {vehicle: name})
        else:
            self._race.join_late(vehicle, name)
        if autopilot:
            enable_autopilot(self._world, vehicle)
        self._entrants.append(vehicle)
        return vehicle

    def leave(self, vehicle: int) -> None:
        self._entrants.remove(vehicle)

    def recover(self, player: int) -> bool:
        self._race.recover(player)
        return True

    def update(self) -> None:
        """Line up the next race, some time after the players have finished this one."""
        if racers := self._racers():
            done = [racer.finished() for racer in racers]
            wait = RESULTS_TIME if all(done) else FINISH_TIME if any(done) else math.inf
            self._ends_at = min(self._ends_at, self._world.time + wait)
            if self._world.time > self._ends_at:
                self._line_up({racer.entity: racer.name for racer in racers})

    def _racers(self) -> list[Racer]:
        world = self._world
        return [world.get(each, Racer) for each in self._entrants if world.has(each, Racer)]

    def _line_up(self, players: dict[int, str]) -> None:
        for rival in self._rivals:
            if self._world.has(rival, Body):
                self._world.despawn(rival)
        rivals = add_rivals(self._world, self._spawn_rival, len(RIVALS) + 1 - len(players))
        self._rivals, self._ends_at = list(rivals), math.inf
        self._race.line_up(rivals | players, COUNTDOWN)


def rules(laps: int = 0) -> Callable[[World], RoamRules]:
    """What makes a server's rules for its world: races of so many laps, or with 0, free roam."""
    return (lambda world: RaceRules(world, laps)) if laps else RoamRules
