"""Ghosts: a recorded lap, driven again by a vehicle that nothing can touch."""

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import param, state
from jounce.engine.ecs.records.record import Event, Record, Service
from jounce.engine.math import Quat, Vec3

POSE = 8  # Numbers in each pose of a trail: the time into the lap, the position, the orientation.
AWAY = Vec3(0.0, 0.0, -1000.0)  # Where a ghost waits, out of sight.


class Ghost(Component):
    """Makes a vehicle follow a recorded trail, by the clock of a racer's lap."""

    racer: Entity = state(doc="The racer whose laps it keeps time with.")
    trail: tuple[float, ...] = param(
        (), scales=0, doc="A lap's poses, end to end: time, x, y, z and a quaternion for each."
    )
    improves: bool = param(True, doc="Whether a quicker lap by the racer replaces the trail.")
    next: int = state(1)  # The pose that it is heading for.
    due: float = state()  # The racer's clock, when its pose is next to be noted.

    def time(self) -> float:
        """The time of the trail's lap; 0 if it has none."""
        poses = len(self.trail) // POSE
        return self.trail[(poses - 1) * POSE] if poses > 0 else 0.0


class TrailPoint(Event):
    """A pose of a ghost's racer, which is noted ten times a second."""

    ghost: Entity = state(doc="The ghost that it is noted for.")
    time: float = state(unit="s", doc="The time into the lap.")
    position: Vec3 = state(unit="m", doc="Of the racer's centre of mass.")
    orientation: Quat = state(doc="The racer's orientation.")


class LoggedPose(Record):
    """A `TrailPoint`, as it is kept until its lap ends."""

    ghost: Entity
    time: float
    position: Vec3
    orientation: Quat


class TrailLog(Service):
    """The poses of the laps under way, for every ghost."""

    points: Buffer[LoggedPose]
