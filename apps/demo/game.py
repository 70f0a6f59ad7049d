"""A world made ready to play in, from what the command line or the menu chose."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from jounce import Race, World
from jounce.apps.demo import roam
from jounce.apps.demo.challenges.catalog import LEVEL
from jounce.apps.demo.challenges.signposts import Signposts
from jounce.apps.demo.eligibility import RecordEligibility
from jounce.apps.demo.parts import is_trailer, needs_runway, needs_water
from jounce.apps.demo.race import COUNTDOWN, add_rivals, add_start_lights, check_racer, circuit_race
from jounce.apps.demo.scores import Scores, add_recorded_ghost
from jounce.apps.demo.trip import log_trip, start_trip, summary
from jounce.components import (
    Autopilot,
    Body,
    Chassis,
    Controls,
    Copter,
    Motorist,
    Pawn,
    Racer,
    Traffic,
    Wing,
)

DEFAULT_LEVELS = {"roam": "playground", "race": "circuit"}
WATER_LEVEL, AIR_LEVEL = "harbour", "airfield"
# Every system that the demo may add to a world. A replay or a client needs them to know its state.
SYSTEMS: tuple[Callable[..., None], ...] = (log_trip,)


@dataclass(frozen=True)
class Setup:
    """What the command line or the menu has chosen for a game."""

    vehicle: str = "sedan"
    level: str = "playground"
    mode: str = "roam"
    laps: int = 3
    autopilot: bool = False
    dusk: bool = False
    plugins: tuple[Callable[[World], object], ...] = ()
    record: bool = False
    any_level: bool = False  # Nobody chose the level, so one that suits the vehicle may replace it.


class Game:
    """A world with the player's vehicle in it, and for a race the rivals and the scores.

    A game that is not `visible` leaves out what is only there to be explored or changed to.
    `player` is the entity that is played: `chosen_vehicle`, the `tractor` that tows it, or a pawn
    at the wheel.
    """

    def __init__(self, setup: Setup, visible: bool = True) -> None:
        self.setup, racing = setup, setup.mode == "race"
        level = roam.with_parked_vehicles(setup.level) if visible else setup.level
        world, vehicle = start_trip(setup.vehicle, level, setup.plugins)
        if setup.any_level and not racing and (own := _own_level(world, vehicle)):
            self.setup = setup = replace(setup, level=own)
            level = roam.with_parked_vehicles(own) if visible else own
            world, vehicle = start_trip(setup.vehicle, level, setup.plugins)
        self.world, self.chosen_vehicle = world, vehicle
        if racing and level != setup.level:
            roam.remove_vehicles(world, but=vehicle)
        self.race = circuit_race(world, setup.laps) if racing else None
        self.scores: Scores | None = None
        field = self._line_up(self.race) if self.race else []
        self.tractor = roam.tow(world, vehicle) if is_trailer(world, vehicle) else 0
        vehicle = self.tractor or vehicle
        has_signs = visible and not racing and setup.level == LEVEL
        self.signposts = Signposts(world) if has_signs else None
        for each in field or [vehicle]:
            world.get(each, Controls).lights |= setup.dusk
        self.player = vehicle
        if setup.autopilot:
            enable_autopilot(world, vehicle)
        elif not racing:
            self.player = roam.seat_driver(world, vehicle)
        self.recorder = world.record(self.player) if setup.record else None

    def report(self) -> list[str]:
        """The lines to print at the end: how the drive went, and any race's standings."""
        table = self.scores.table() if self.scores else []
        standings = (f"{who:<12}{how:>8}" for who, how in table)
        return [summary(self.world, self.chosen_vehicle), *standings]

    def _line_up(self, race: Race) -> list[int]:
        """Put the player on the grid behind seven more of the same. Returns all eight."""
        vehicle, source = self.chosen_vehicle, self.setup.vehicle
        check_racer(self.world, vehicle, source)
        names = add_rivals(self.world, lambda: self.world.spawn(source)) | {vehicle: "You"}
        race.line_up(names, COUNTDOWN)
        add_start_lights(self.world, race)
        # An autopilot sets no records.
        self.scores = (
            Scores(self.world, vehicle) if self.setup.autopilot else self._scores_with_records(race)
        )
        return list(names)

    def _scores_with_records(self, race: Race) -> Scores:
        world, vehicle, setup = self.world, self.chosen_vehicle, self.setup
        eligibility = RecordEligibility(world, vehicle, on_change=lambda: scores.withhold_records())
        key = eligibility.record_key(setup.vehicle, setup.level, race.course)
        scores: Scores = Scores(world, vehicle, key)
        add_recorded_ghost(world, race, vehicle, setup.vehicle, key)
        return scores


def _own_level(world: World, vehicle: int) -> str | None:
    """The stock level for a vehicle that has no room in the usual one."""
    if needs_water(world, vehicle):
        return WATER_LEVEL
    return AIR_LEVEL if needs_runway(world, vehicle) else None


def enable_autopilot(world: World, vehicle: int) -> None:
    """Let a vehicle drive itself, by the rules if it is on a street; or a pawn walk straight on."""
    if world.has(vehicle, Pawn) or not world.has(vehicle, Chassis):
        world.get(vehicle, Controls).throttle = 1.0  # An autopilot cannot walk.
    elif not world.has(vehicle, Autopilot):
        world.attach(vehicle, Motorist() if _is_on_a_street(world, vehicle) else Autopilot())


def _is_on_a_street(world: World, vehicle: int) -> bool:
    """Whether a road vehicle that is not racing is in a lane that has a limit, or among traffic."""
    if world.has(vehicle, Racer) or world.has(vehicle, Copter) or world.parts(vehicle, Wing):
        return False
    lane = world.lane_at(world.get(vehicle, Body).position)
    return lane is not None and (lane.speed_limit < math.inf or bool(world.all(Traffic)))
