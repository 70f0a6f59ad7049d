"""`Scoreboard`: how a race is going, in words and figures."""

from __future__ import annotations

import math

from jounce.apps.common.racing.race import standings
from jounce.components import Body, Chassis, Checkpoint, Racer, Road
from jounce.world import World

Rows = list[tuple[str, str]]

NOTICE_TIME = 3.0  # s, for which a lap's time is shown.
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


class Scoreboard:
    """A race as the driver of one vehicle sees it, for a window's labels and panels.

    It only reads the world, so it serves a replay or a network client too. Until the vehicle has
    entered a race, its texts and its rows are empty.
    """

    def __init__(self, world: World, vehicle: int) -> None:
        self._world, self._vehicle = world, vehicle
        world.get(vehicle, Body)
        self._racer = world.get(vehicle, Racer) if world.has(vehicle, Racer) else Racer()

    @property
    def racer(self) -> Racer:
        """The vehicle's `Racer`; or out of a race, the last that it had, or else a blank one."""
        if self._world.has(self._vehicle, Racer):
            self._racer = self._world.get(self._vehicle, Racer)
        return self._racer

    def standings(self) -> list[Racer]:
        """The racers on its course, from the leader back."""
        return standings(self._world, self.racer.course)

    def place(self) -> int:
        """The vehicle's place, from 1; or 0 if it is in no race."""
        order = enumerate(self.standings(), 1)
        return next((place for place, each in order if each.entity == self._vehicle), 0)

    def headline(self) -> str:
        """The large text: the countdown, or the result."""
        clock, place = self.racer.clock, self.place()
        if not place:
            return ""
        if self.racer.finished():
            suffix = "th" if 10 < place % 100 < 14 else _SUFFIXES.get(place % 10, "th")
            return f"{place}{suffix} place" if len(self.standings()) > 1 else "Finished"
        return str(math.ceil(-clock)) if clock < 0 else "Go!" if clock < 1 else ""

    def notice(self) -> str:
        """The small text: a warning, or else the time of a lap that has just ended."""
        own = self.racer
        if not own.course:
            return ""
        if own.finished():
            return f"Race in {clock_text(own.clock)}"
        if own.cut:
            return "Short cut: it does not count"
        if own.missed:
            return "Checkpoint missed"
        if own.penalty:
            return f"Wall penalty: slow for {math.ceil(own.penalty)} s"
        if self._is_backward():
            return "Wrong way"
        is_new = own.last_lap and own.clock < own.lap_began + NOTICE_TIME
        return f"Lap in {clock_text(own.last_lap)}" if is_new else ""

    def times(self) -> Rows:
        """The rows of the vehicle's lap, checkpoint and times, as far as the race has them."""
        own, world = self.racer, self._world
        if not own.course:
            return []
        rows = [("Time", clock_text(max(own.clock, 0.0), 1))]
        if count := int((world.table(Checkpoint)["course"] == own.course).sum()):
            passed = count if own.finished() else own.passed and (own.passed - 1) % count + 1
            rows.insert(0, ("Checkpoint", f"{passed} / {count}"))
        if own.laps > 1:
            rows.insert(0, ("Lap", f"{min(own.laps_done + 1, own.laps)} / {own.laps}"))
            rows.append(("Best lap", clock_text(own.best_lap or None)))
        return rows

    def table(self) -> Rows:
        """The rows of the standings: the leader's lap or time, and each other racer's gap."""
        rows, gap = [], 0.0
        for place, racer in enumerate(self.standings(), 1):
            gap = max(gap, racer.gap)  # Each was last timed at a different line.
            rows.append((f"{place}  {racer.name}", _status(racer, place, gap)))
        return rows

    def _is_backward(self) -> bool:
        world, own = self._world, self.racer
        if own.segment < 0 or not (world.has(own.entity, Body) and world.has(own.course, Road)):
            return False
        segments = world.get(own.course, Road).route.segments
        direction = segments[min(own.segment, len(segments) - 1)].direction
        size = world.get(own.entity, Chassis).proportion if world.has(own.entity, Chassis) else 1.0
        return world.get(own.entity, Body).velocity.dot(direction) < -5.0 * math.sqrt(size)


def clock_text(seconds: float | None, decimals: int = 2) -> str:
    """A time in minutes and seconds, such as 1:03.25; or a dash for None."""
    if seconds is None:
        return "–"
    minutes, rest = divmod(abs(rounded := round(seconds, decimals)), 60)
    width = 2 + (decimals and 1 + decimals)
    return f"{'-' * (rounded < 0)}{minutes:.0f}:{rest:0{width}.{decimals}f}"


def _status(racer: Racer, place: int, gap: float) -> str:
    if racer.finished():
        return clock_text(racer.clock)
    if racer.laps_behind:
        return f"+{racer.laps_behind} lap{'s' * (racer.laps_behind > 1)}"
    if place > 1:
        return f"+{gap:.1f}" if gap else ""
    return f"lap {racer.laps_done + 1}" if racer.laps > 1 else ""
