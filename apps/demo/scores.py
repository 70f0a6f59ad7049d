"""A race's scoreboard and ghost, with the player's records."""

from __future__ import annotations

import contextlib
import math

from jounce import ContentError, Race, Scoreboard, Trail, World, clock_text
from jounce.apps.demo import records
from jounce.components import Ghost
from jounce.events import LapDone


class Scores(Scoreboard):
    """A race as one player sees it. Given a `key`, it stores their best times as records."""

    def __init__(self, world: World, vehicle: int, key: str | None = None) -> None:
        super().__init__(world, vehicle)
        self._key, self._withheld, self._is_record = key, False, False
        self._names = f"{key}: lap", f"{key}: {self.racer.laps} laps"
        self._records = [records.best(name) if key else None for name in self._names]
        self.close = world.on(LapDone, self._note_lap)

    def withhold_records(self) -> None:
        """Store no more records, as the vehicle is no longer the one that the key names."""
        self._withheld = True

    def notice(self) -> str:
        """A warning, or else the time of a lap that has just ended, and whether it is a record."""
        text = super().notice()
        return text + ": a record" * (self._is_record and text.startswith(("Lap in", "Race in")))

    def times(self) -> list[tuple[str, str]]:
        """The rows of the player's lap, times and records."""
        if self._withheld:
            return [*super().times(), ("No records", "tuned")]
        kept = zip(("Record lap", "Record race"), map(clock_text, self._records), strict=True)
        return [*super().times(), *(kept if self._key else ())]

    def _note_lap(self, lap: LapDone) -> None:
        if lap.vehicle == self.racer.entity:
            self._is_record = self._keep(0, lap.time)
            if self.racer.finished():
                self._is_record = self._keep(1, self.racer.clock)

    def _keep(self, which: int, time: float) -> bool:
        if not self._key or self._withheld or time >= (self._records[which] or math.inf):
            return False
        self._records[which] = time
        return records.offer(self._names[which], time)


def add_recorded_ghost(world: World, race: Race, vehicle: int, source: str, key: str) -> int:
    """Spawn a vehicle's ghost, with the trail stored under a key. A quicker lap replaces that."""
    trail = None
    with contextlib.suppress(ContentError):
        trail = Trail(records.trail(key, Trail.POSE_SIZE))
    ghost = race.add_ghost(vehicle, source, trail)

    def keep(lap: LapDone) -> None:
        if not world.has(ghost, Ghost):
            unsubscribe()
        elif lap.vehicle == vehicle and world.get(ghost, Ghost).time() == lap.time:
            records.keep_trail(key, list(race.trail_of(ghost).numbers), Trail.POSE_SIZE)

    unsubscribe = world.on(LapDone, keep)
    return ghost
