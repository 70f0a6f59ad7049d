"""The record of one contact."""

import math

from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.record import Record
from jounce.engine.math import Vec3

DROPPED = math.inf  # The gap of a contact that is not to be kept.


class Contact(Record):
    """A contact point between a body's collider and something else, with its solver rows."""

    body: Entity
    collider: Entity
    other: Entity  # A collider, a plane or a heightfield.
    feature: int  # See `ContactPoint`.
    point: Vec3
    normal: Vec3
    gap: float
    approach: float  # m/s, as the step began.
    trigger: bool
    row_handle: int  # Of its first row; the two for friction follow.
    rise: float  # m/s at which a curved surface comes up to meet it, as it slides on.
    is_graze: bool  # It has no friction: see `smooth_surfaces.refine`.
