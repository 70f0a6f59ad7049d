"""What the demo asks about a vehicle's parts."""

from typing import TypeVar

from jounce import Component, World
from jounce.components import Hitch, Seat

C = TypeVar("C", bound=Component)


def parts(world: World, vehicle: int, kind: type[C]) -> list[C]:
    own = [world.get(vehicle, kind)] if world.has(vehicle, kind) else []
    return own + world.children(vehicle, kind)


def is_trailer(world: World, vehicle: int) -> bool:
    """It has a hitch with a leg under it, and so cannot get far by itself."""
    return any(each.stand for each in parts(world, vehicle, Hitch))


def has_free_wheel(world: World, vehicle: int) -> bool:
    seats = parts(world, vehicle, Seat)
    return any(seat.role.name == "DRIVER" and not seat.occupant for seat in seats)
