"""A vehicle's part in a race, and the events of one."""

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity, Readings
from jounce.engine.ecs.records.fields import output, param, state
from jounce.engine.ecs.records.record import Event
from jounce.engine.math import Vec3


class Racer(Component):
    """A vehicle's part in a race, which `jounce.Race` gives it."""

    keeps_state_on_respawn = True

    name: str = param("", doc="The racer's name in the standings.")
    laps: int = param(3, above=0, doc="The number of laps in the race.")
    wall_penalty: bool = param(False, doc="Whether it must go slowly after hitting a wall.")
    course: Entity = state(doc="The `Course` or the `Road` that is raced on.")
    clock: float = state(
        0.0, unit="s", doc="The race time: negative in the countdown, and stopped at the finish."
    )
    progress: float = state(
        0.0, unit="m", doc="The distance fairly driven from the start line, over all laps."
    )
    checkpoint: Entity = state(doc="The next checkpoint to pass, or 0.")
    passed: int = state(0, doc="The number of checkpoints passed, over all laps.")
    laps_done: int = state(0, doc="The number of laps completed.")
    lap_began: float = state(0.0, unit="s", doc="The race time at which this lap began.")
    last_lap: float = state(0.0, unit="s", doc="The latest lap's time; 0 before the first.")
    best_lap: float = state(0.0, unit="s", doc="The quickest lap's time; 0 before the first.")
    place: int = output(1, doc="Its place among the racers on its course, from 1.")
    gap: float = output(0.0, unit="s", doc="How much sooner the leader came to where it is.")
    laps_behind: int = output(0, doc="The whole laps by which the leader is ahead.")
    cut: bool = state(False, doc="Whether it has cut the track, and must go back to gain again.")
    missed: bool = state(False, doc="Whether it has gone by its next checkpoint, outside it.")
    penalty: float = state(0.0, unit="s", doc="The time left to go slowly, for hitting a wall.")

    is_classified: bool = state()  # `Finished` has been emitted.
    is_guided: bool = state()  # Its autopilot has been given the course's waypoints.
    # A lap has as many timing lines as there are readings. These are its times at the latest ones.
    line_times: Readings = state(local=True)
    line: int = state(-1)  # The furthest that it has crossed, counted over all laps.
    last_passed: float = state()  # Its progress at the last checkpoint.
    splits_lap: int = state()  # On a road: the laps before the one that its next checkpoint is in.
    on_wall: float = state()  # Seconds until it counts as having left the wall.
    spared: float = state()  # Seconds of penalty that it has lately been let off.
    served: float = state()  # Seconds of penalty that it has lately served.
    detour: float = state()  # Metres driven since its progress last counted.
    height: float = state()  # Of its centre of mass then.
    segment: int = state(-1)  # Of the road: the nearest, or −1 while it is off the road.
    headway_progress: float = state()  # Its progress when it last made headway,
    headway_time: float = state()  # and its clock then.
    restart: Vec3 = state()  # Where it is put back, among checkpoints;
    restart_facing: Vec3 = state((1, 0, 0))  # which way;
    restart_speed: float = state()  # and how fast, if that is in a ring.

    def finished(self) -> bool:
        """Whether the racer has done all its laps."""
        return self.laps_done >= self.laps

    def rank(self) -> tuple[float, float, int]:
        """A key that sorts racers: those who have finished by time, then the rest by progress."""
        return self.clock if self.finished() else 1e300, -self.progress, self.entity


class Started(Event):
    """A racer's countdown has ended."""

    vehicle: Entity = state(doc="The racer.")


class CheckpointPassed(Event):
    """A racer has passed its next checkpoint."""

    vehicle: Entity = state(doc="The racer.")
    checkpoint: Entity = state(doc="The checkpoint.")
    time: float = state(unit="s", doc="The race time.")


class LapDone(Event):
    """A racer has completed a lap, or an open course."""

    vehicle: Entity = state(doc="The racer.")
    time: float = state(unit="s", doc="The lap's time.")
    lap: int = state(doc="Which lap it was, from 1.")


class Finished(Event):
    """A racer has completed its last lap."""

    vehicle: Entity = state(doc="The racer.")
    place: int = state(doc="Its place, from 1.")
    time: float = state(unit="s", doc="The race time.")


class Stranded(Event):
    """A racing autopilot is getting nowhere. It is put back on the course."""

    vehicle: Entity = state(doc="The racer.")


class WaypointRequest(Event):
    """A racing autopilot needs the waypoints of its course."""

    vehicle: Entity
