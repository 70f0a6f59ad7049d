"""Finding a trailer to couple, and moving a vehicle with the one that it tows."""

from __future__ import annotations

import math
from typing import NamedTuple

from jounce import World
from jounce.components import Body, Hitch, Mount
from jounce.engine.physics.assembly import outermost_body
from jounce.engine.runtime.world import Point, mounts_of
from jounce.systems.towing.coupling import position_of


class TrailerCandidate(NamedTuple):
    """A vehicle with a free hitch: the gap to ours, and the gap at which they could couple."""

    gap: float
    reach: float
    vehicle: int


def nearest_trailer(world: World, vehicle: int) -> TrailerCandidate | None:
    """The vehicle whose free hitch is nearest to a free hitch of this one."""
    own = [each for each in world.parts(vehicle, Hitch) if not each.partner]
    free = [each for each in world.all(Hitch) if not each.partner] if own else []
    candidates = (
        TrailerCandidate(
            math.dist(position_of(world, ball), position_of(world, tongue)),
            max(ball.reach, tongue.reach),
            _owner(world, tongue),
        )
        for ball in own
        for tongue in free
        if _owner(world, tongue) != vehicle
    )
    return min(candidates, default=None)


def is_coupled(world: World, vehicle: int) -> bool:
    """Whether any of a vehicle's hitches has a partner."""
    return any(each.partner for each in world.parts(vehicle, Hitch))


def train(world: World, vehicle: int) -> set[int]:
    """A vehicle, and all that is coupled to it, however many hitches away."""
    found, waiting = set(), [vehicle]
    while waiting:
        if (each := waiting.pop()) not in found and world.has(each, Body):
            found.add(each)
            partners = (hitch.partner for hitch in world.parts(each, Hitch))
            waiting += (_owner(world, world.get(p, Hitch)) for p in partners if world.has(p, Hitch))
    return found


def place_train(world: World, vehicle: int, position: Point, heading: float) -> None:
    """Place a vehicle as `world.place` does, with what it tows in line behind it."""
    world.place(vehicle, position, heading)
    for ball in world.parts(vehicle, Hitch):
        if world.has(ball.partner, Hitch) and not ball.towed:
            tongue = world.get(ball.partner, Hitch)
            place_train(world, _owner(world, tongue), *_behind(world, ball, tongue))


def _behind(world: World, ball: Hitch, tongue: Hitch) -> tuple[tuple[float, float], float]:
    facing = world.get(world.get(ball.entity, Mount).body, Body).orientation
    trailer = world.get(_owner(world, tongue), Body)
    offset = trailer.orientation.unrotate(position_of(world, tongue) - trailer.origin())
    x, y, _ = position_of(world, ball) - facing.rotate(offset)
    return (x, y), facing.heading()


def _owner(world: World, hitch: Hitch) -> int:
    return outermost_body(hitch.entity, mounts_of(world))
