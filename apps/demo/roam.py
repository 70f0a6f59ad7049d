"""Free roam: a pawn at the wheel, and other vehicles to change to."""

from pathlib import Path

from jounce import Refused, World
from jounce.apps import trailers
from jounce.apps.player import seats_of
from jounce.components import Body, Chassis, Controls, Health, Pawn
from jounce.components.seat import Role
from jounce.engine.loading.files import stock


def with_parked_vehicles(level: str) -> str | Path:
    """The stock levels themselves have none, since programs put their own things in them."""
    return stock("free_roam").get(level, level)


def tow(world: World, trailer: int) -> int:
    """Put a truck where a trailer stands, with the trailer behind it. Returns the truck."""
    body = world.get(trailer, Body)
    (x, y, z), heading = body.origin(), body.orientation.heading()
    world.place(trailer, (x, y, z - 100.0))  # Or the truck would be set down on top of it.
    truck = world.spawn("truck", (x, y), heading)
    trailers.hook_up(world, truck, trailer)
    return truck


def crew(world: World, vehicle: int) -> int:
    """A new pawn in the driver's seat; or, where there is no such seat, the vehicle itself."""
    if not _has_free_wheel(world, vehicle):
        return vehicle
    pawn = world.spawn("pawn", world.get(vehicle, Body).position)
    world.board(pawn, vehicle, "driver")
    return pawn


def jump(world: World, player: int) -> tuple[int, int]:
    """Go to the next vehicle. Returns the entity that the player now is, and the vehicle."""
    pawn = world.get(player, Pawn) if world.has(player, Pawn) else None
    now = pawn.vehicle if pawn else player
    ring = sorted(world.table(Chassis)["entity"].tolist(), key=lambda each: (each <= now, each))
    others = (each for each in ring if each != now and _is_ready(world, each, seated=bool(pawn)))
    vehicle = next(others, None)
    if vehicle is None:
        raise Refused("there is no other vehicle")
    if pawn is None:
        return vehicle, vehicle
    world.get(player, Body).position = world.get(vehicle, Body).position
    world.board(player, vehicle, "driver")
    world.get(player, Controls).view_pitch = 0.0
    return player, vehicle


def _is_ready(world: World, vehicle: int, seated: bool) -> bool:
    if world.has(vehicle, Health) and world.get(vehicle, Health).wrecked:
        return False
    return _has_free_wheel(world, vehicle) if seated else not trailers.is_trailer(world, vehicle)


def _has_free_wheel(world: World, vehicle: int) -> bool:
    return any(seat.role == Role.DRIVER and not seat.occupant for seat in seats_of(world, vehicle))
