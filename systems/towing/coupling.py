"""Couples a trailer to a vehicle, and releases it."""

from __future__ import annotations

import itertools

from jounce.components import Body, FifthWheel, Hitch, Kingpin, Mount
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.errors import Refused
from jounce.engine.math import ZERO, Vec3
from jounce.engine.runtime.world import BaseWorld


def couple(world: BaseWorld, truck: int, trailer: int) -> None:
    """Join the nearest free hitches of two vehicles, as `World.couple` describes."""
    if truck == trailer:
        raise Refused("a vehicle cannot tow itself")
    balls, tongues = (
        _free_hitches(world, truck, "towing vehicle"),
        _free_hitches(world, trailer, "trailer"),
    )

    def gap(pair: tuple[Hitch, Hitch]) -> float:
        return (position_of(world, pair[0]) - position_of(world, pair[1])).length()

    ball, tongue = min(itertools.product(balls, tongues), key=gap)
    distance, reach = gap((ball, tongue)), max(ball.reach, tongue.reach)
    if distance > reach:
        raise Refused(f"the hitches are {distance:.1f} m apart; bring them within {reach:g} m")
    if _towing_rank(world, tongue) > _towing_rank(world, ball):
        ball, tongue = tongue, ball
    ball.partner, tongue.partner = tongue.entity, ball.entity
    ball.towed, tongue.towed = False, True
    for vehicle in (truck, trailer):
        world.get(vehicle, Body).wake()


def uncouple(world: BaseWorld, trailer: int) -> None:
    """Release a trailer from what tows it; or, given what only tows, release its trailer."""
    coupled = [each for each in world.parts(trailer, Hitch) if world.has(each.partner, Hitch)]
    if not coupled:
        raise Refused("it is not coupled to anything")
    own = max(coupled, key=lambda each: each.towed)
    for hitch in (world.get(own.partner, Hitch), own):
        hitch.partner, hitch.towed, hitch.force = NOBODY, False, ZERO
        world.get(world.get(hitch.entity, Mount).body, Body).wake()


def _towing_rank(world: BaseWorld, hitch: Hitch) -> int:
    """1 for a hitch that is built to tow, −1 for one built to be towed, and otherwise 0."""
    if world.has(hitch.entity, FifthWheel):
        return 1
    return -1 if world.has(hitch.entity, Kingpin) or hitch.stand > 0.0 else 0


def _free_hitches(world: BaseWorld, vehicle: int, what: str) -> list[Hitch]:
    hitches = world.parts(vehicle, Hitch)
    free = [each for each in hitches if not world.has(each.partner, Hitch)]
    if not free:
        raise Refused(f"the {what} is coupled already" if hitches else f"the {what} has no `Hitch`")
    return free


def position_of(world: BaseWorld, hitch: Hitch) -> Vec3:
    """Where a hitch is in the world."""
    mount = world.get(hitch.entity, Mount)
    return world.get(mount.body, Body).point(mount.offset)
