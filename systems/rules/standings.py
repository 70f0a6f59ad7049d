"""Works out each racer's place, and its gap to the leader.

As on a real circuit, gaps come from timing lines: the difference between two racers' times at the
same one.
"""

import math

from jounce.components import Course, Racer, Road
from jounce.components.rules.course import lap_length
from jounce.components.rules.racer import Finished
from jounce.engine.ecs.records.field_types import READINGS
from jounce.engine.ecs.system import Emit, Lookup, Phase, system

LINES = READINGS  # In a lap, evenly spaced.


@system(Phase.REACT)
def cross_timing_lines(racer: Racer, roads: Lookup[Road], courses: Lookup[Course]) -> None:
    """Note a racer's time at each timing line that it has reached for the first time."""
    length = 0.0
    if racer.course in roads:
        length = lap_length(roads[racer.course].route)
    elif racer.course in courses:
        length = courses[racer.course].length
    if length > 0.0 and racer.clock >= 0.0:
        reached = math.floor(LINES * racer.progress / length)
        for line in range(max(racer.line, reached - LINES) + 1, reached + 1):
            racer.line, racer.line_times[line % LINES] = line, racer.clock


@system(Phase.REACT)
def rank_racer(racer: Racer, racers: Lookup[Racer], finished: Emit[Finished]) -> None:
    """Find a racer's place and gap among those on its course, and emit `Finished` as it does."""
    place, leader = 1, racer
    for other in racers.values():
        if other.course == racer.course and other.rank() < racer.rank():
            place += 1
            if other.rank() < leader.rank():
                leader = other
    racer.place = place
    racer.laps_behind = 0 if racer.finished() else max(leader.line - racer.line, 0) // LINES
    racer.gap = max(_gap(racer, leader), 0.0) if place > 1 else 0.0
    if racer.finished() and not racer.is_classified:
        racer.is_classified = True
        finished.append(Finished(vehicle=racer.entity, place=place, time=racer.clock))


def _gap(racer: Racer, leader: Racer) -> float:
    """The gap at a racer's last line; or more, if it is already later than that for the next."""
    if racer.finished():
        return racer.clock - leader.clock
    gap = 0.0
    if 0 <= racer.line <= leader.line:
        gap = float(racer.line_times[racer.line % LINES]) - _time_at(leader, racer.line)
    if racer.line < leader.line:
        gap = max(gap, racer.clock - _time_at(leader, racer.line + 1))
    return gap


def _time_at(racer: Racer, line: int) -> float:
    """A racer's time at a line. For one of an earlier lap, it is reckoned back from its latest."""
    return float(racer.line_times[line % LINES]) - (racer.line - line) // LINES * racer.last_lap
