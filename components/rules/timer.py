"""Timers, which are data, and so are kept by snapshots, replays and the network."""

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import param, state
from jounce.engine.ecs.records.record import Event


class Timer(Component):
    """Counts simulated time, and emits `TimerElapsed` in the step in which it has run out."""

    keeps_state_on_respawn = True

    duration: float = param(unit="s", above=0, scales=0, doc="The time after which it elapses.")
    repeat: bool = param(False, doc="Whether it begins again each time, rather than stop.")
    name: str = param("", doc="What it is for, so that a handler can tell it from others.")
    paused: bool = state(False, doc="Whether it is stopped for now.")
    elapsed: float = state(0.0, unit="s", doc="The time since it last began.")
    count: int = state(0, doc="How many times it has elapsed.")
    rounding: float = state()  # s by which `elapsed` exceeds the true sum of its steps.

    def remaining(self) -> float:
        """The seconds until it next elapses; 0 once it has finished."""
        return 0.0 if self.finished() else max(self.duration - self.elapsed, 0.0)

    def finished(self) -> bool:
        """Whether it has elapsed, and does not repeat."""
        return self.count > 0 and not self.repeat

    def restart(self) -> None:
        """Begin again from 0. A timer that is paused stays so."""
        self.elapsed, self.rounding, self.count = 0.0, 0.0, 0


class TimerElapsed(Event):
    """A `Timer` has run out."""

    timer: Entity = state(doc="The entity that has it.")
    count: int = state(doc="How many times it has, with this one.")
