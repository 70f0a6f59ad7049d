"""Free roam: a pawn at the wheel, and other vehicles to change to."""

from collections.abc import Callable
from pathlib import Path

from jounce import Refused, World, stock
from jounce.apps.demo.parts import has_free_wheel, is_trailer, tractor_for
from jounce.components import Body, Chassis, Controls, Health, Hitch, Mount, Pawn
from jounce.events import TimerElapsed


def with_parked_vehicles(level: str) -> str | Path:
    """The free-roam variant of a stock level, which has vehicles in it; or any other as it is.

    The stock levels themselves have none, since programs put their own things in them.
    """
    return stock("free_roam").get(level, level)


def remove_vehicles(world: World, but: int) -> None:
    """Despawn every vehicle but one."""
    for vehicle in world.table(Chassis)["entity"].tolist():
        if vehicle != but:
            world.despawn(vehicle)


def tow(world: World, trailer: int) -> int:
    """Put a truck where a trailer stands, with the trailer behind it. Returns the truck."""
    body = world.get(trailer, Body)
    (x, y, z), heading = body.origin(), body.orientation.heading()
    world.place(trailer, (x, y, z - 100.0))  # Or the truck would be set down on top of it.
    truck = world.spawn(tractor_for(world, trailer), (x, y), heading)
    hitch_up(world, truck, trailer)
    return truck


def hitch_up(world: World, truck: int, trailer: int) -> None:
    """Put a trailer behind a truck, and couple the two."""
    body, heading = world.get(trailer, Body), world.get(truck, Body).orientation.heading()
    tongue = max(world.parts(trailer, Hitch), key=lambda each: each.stand)
    ball, eye = (
        world.get(each.entity, Mount).offset for each in (world.parts(truck, Hitch)[0], tongue)
    )
    world.place(trailer, world.get(truck, Body).point(ball - eye)[:2], heading)
    reach, tongue.reach = tongue.reach, tongue.reach + 2 * body.radius
    world.couple(truck, trailer)  # However high its tongue is: the joint draws it in.
    tongue.reach = reach


def carrier(world: World, player: int) -> int:
    """The vehicle that a pawn is in; or else the pawn, or the vehicle that is played, itself."""
    pawn = world.get(player, Pawn) if world.has(player, Pawn) else None
    return pawn.vehicle if pawn and pawn.seat else player


def repeat(world: World, interval: float, handler: Callable[[], object]) -> None:
    """Call a function between steps, every so many simulated seconds."""
    timer = world.spawn({"components": [{"jounce:Timer": {"duration": interval, "repeat": True}}]})
    world.on(TimerElapsed, lambda event: event.timer == timer and handler())


def seat_driver(world: World, vehicle: int) -> int:
    """Spawn a pawn in a free driver's seat and return it; or, with no such seat, the vehicle."""
    if not has_free_wheel(world, vehicle):
        return vehicle
    pawn = world.spawn("pawn", world.get(vehicle, Body).position)
    world.board(pawn, vehicle, "driver")
    return pawn


def next_vehicle(world: World, player: int) -> tuple[int, int]:
    """Move the player to the next vehicle. Returns the entity now played, and the vehicle."""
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
    return has_free_wheel(world, vehicle) if seated else not is_trailer(world, vehicle)
