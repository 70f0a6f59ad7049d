"""Courses to race on, and their checkpoints."""

import math
from enum import IntEnum

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, param
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.geometry.centre_line import Route
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.surface import Color

RUN_OFF = 60.0  # m of an open road that lie beyond the finish, and at most an eighth of it.


class Course(Component):
    """A way to race: through each `Checkpoint` below it, in file order, or along its own `Road`.

    The first checkpoint is the start line. On a `Road`, checkpoints only give split times.
    """

    requires = (Mount,)

    laps: int = param(
        1, at_least=1, doc="The laps in a race.", otherwise="3 if it is closed, and else 1"
    )
    closed: bool = param(
        False,
        doc="It leads back to its first checkpoint, which is then the finish line too.",
        otherwise="its road's; or true if it has more than one lap",
    )
    length: float = derived(unit="m", doc="Of one lap.")
    first: Entity = derived(doc="Its first checkpoint, or 0.")


class CheckpointShape(IntEnum):
    """The ways in which a `Checkpoint` is passed."""

    GATE = 0
    RING = 1
    ZONE = 2


class Checkpoint(Component):
    """A place that racers must pass, on the `Course` above it."""

    requires = (Mount,)

    shape: CheckpointShape = param(
        CheckpointShape.GATE,
        doc="A gate is passed between two posts, and a ring through a hoop, both forward. A zone "
        "is entered from any side.",
    )
    radius: float = param(
        8.0, unit="m", above=0, at_most=1e4, doc="How far from it a vehicle's centre may pass."
    )
    height: float = param(
        1e4, unit="m", above=0, doc="How far above or below a gate or a zone that may be."
    )
    aligned: bool = param(
        True,
        doc="It faces along the course, rather than along its entity's X axis.",
        otherwise="true unless its entity has a `rotation` other than 0",
    )
    color: Color = param("#ffb020", doc="The colour in which it is drawn.")
    visible: bool = param(True, doc="Whether it is drawn while its course is being raced.")

    course: Entity = derived(doc="The course that it is on.")
    index: int = derived(doc="Its place in the course's order, from 0.")
    next: Entity = derived(doc="The checkpoint that follows it; 0 at the end of an open course.")
    center: Vec3 = derived(unit="m", doc="Its place in the world.")
    facing: Vec3 = derived((1, 0, 0), doc="The direction in which it is passed.")
    distance: float = derived(unit="m", doc="Along the course, from the start line.")

    def offset(self, point: Vec3) -> Vec3:
        """The vector from the checkpoint to a point. Only a ring's has a height."""
        away = point - self.center
        return away if self.shape == CheckpointShape.RING else away.across(UP)

    def is_passed(self, start: Vec3, end: Vec3) -> bool:
        """Whether a straight move passes the checkpoint, however long that move is."""
        before, move = self.offset(start), self.offset(end) - self.offset(start)
        if self.shape == CheckpointShape.ZONE:
            share = min(max(-before.dot(move) / max(move.dot(move), 1e-18), 0.0), 1.0)
        elif before.dot(self.facing) < 0.0 <= (before + move).dot(self.facing):
            share = -before.dot(self.facing) / move.dot(self.facing)
        else:
            return False
        rise = start.z + (end.z - start.z) * share - self.center.z
        is_level = self.shape == CheckpointShape.RING or math.fabs(rise) <= self.height
        return is_level and (before + move * share).length() <= self.radius


def lap_length(route: Route) -> float:
    """The distance along a road from its start to the finish line."""
    return route.length if route.closed else route.length - min(RUN_OFF, route.length / 8)
