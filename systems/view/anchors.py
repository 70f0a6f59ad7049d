"""Finds where a marker or a sound is: at a point, or wherever an entity has got to."""

import math
from collections.abc import Sequence
from numbers import Integral
from typing import Any, NamedTuple

from jounce.components import Body, Mount
from jounce.engine.errors import shown
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.poses import Poses

Target = int | Sequence[float]
"""An entity, or a point: (x, y, z), or (x, y) on the ground."""

MOST_WAITING = 1000  # Markers, or loops, that are kept in case a restore brings their entity back.
_SKY = 1e4  # m


class Anchor(NamedTuple):
    """A target's place in one frame."""

    position: Vec3
    velocity: Vec3 = ZERO
    height: float = 0.0
    """How far above that a marker clears it."""


def resolved(world: BaseWorld, target: Any) -> int | Vec3:
    """A `Target` as an entity or a `Vec3`. Raises `ValueError` for anything else."""
    if isinstance(target, Integral) and not isinstance(target, bool):
        return int(target)
    try:
        numbers = [] if isinstance(target, str) else [float(each) for each in target]
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) not in (2, 3) or not all(map(math.isfinite, numbers)):
        raise ValueError(f"expected an entity, or a point of 2 or 3 numbers, not {shown(target)}")
    if len(numbers) == 3:
        return Vec3(*numbers)
    level = Vec3(numbers[0], numbers[1], 0.0)
    ground = world.cast(level + UP * _SKY, level - UP * _SKY)
    return ground.point if ground.entity else level


def is_present(world: BaseWorld, target: object) -> bool:
    """Whether a target is anything but an entity that the world lacks."""
    return not isinstance(target, int) or world.has(target, Body) or world.has(target, Mount)


def anchor_of(world: BaseWorld, target: int | Vec3, poses: Poses) -> Anchor | None:
    """Where a point or an entity is drawn. None, if the entity has gone or has no place."""
    if isinstance(target, Vec3):
        return Anchor(target)
    if world.has(target, Body):
        body = world.get(target, Body)
        return Anchor(poses.position(body), body.velocity, 0.55 * body.whole_radius())
    if not world.has(target, Mount):
        return None
    mount = world.get(target, Mount)
    if not world.has(mount.body, Body):
        return Anchor(mount.offset)
    body = world.get(mount.body, Body)
    return Anchor(poses.point(body, mount.offset), body.velocity)
