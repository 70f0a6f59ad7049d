"""What the demo asks about a vehicle's parts."""

import esper

from jounce import World
from jounce.components import (
    Buoyancy,
    Copter,
    Drivetrain,
    Hitch,
    Kingpin,
    Mount,
    Propeller,
    Role,
    Seat,
    Thruster,
    Wheel,
    Wing,
)


def is_trailer(world: World, vehicle: int) -> bool:
    """Whether a vehicle has a hitch with a leg under it, and so cannot get far by itself."""
    return any(each.stand for each in world.parts(vehicle, Hitch))


def tractor_for(world: World, trailer: int) -> str:
    """The stock vehicle whose hitch suits a trailer's."""
    return "semi" if world.parts(trailer, Kingpin) else "truck"


def needs_water(world: World, vehicle: int) -> bool:
    """Whether a vehicle floats, and has no wheels."""
    return world.has(vehicle, Buoyancy) and not world.parts(vehicle, Wheel)


def needs_runway(world: World, vehicle: int) -> bool:
    """Whether a vehicle has wings, and wheels that nothing drives."""
    has_both = bool(world.parts(vehicle, Wing) and world.parts(vehicle, Wheel))
    return has_both and not _drives_wheels(world, vehicle)


def keeps_to_a_road(world: World, vehicle: int) -> bool:
    """Whether its wheels, a fan or a copter's rotor drive a vehicle; or a plugin's part might."""
    if _drives_wheels(world, vehicle) or world.parts(vehicle, Thruster):
        return True
    entities = [each.entity for each in world.parts(vehicle, Mount)]
    with world:
        found: list[tuple[object, ...]] = [esper.components_for_entity(each) for each in entities]
    kinds = {type(part) for parts in found for part in parts}
    return Copter in kinds or any(not kind.__module__.startswith("jounce.") for kind in kinds)


def _drives_wheels(world: World, vehicle: int) -> bool:
    wheels = world.parts(vehicle, Wheel) if world.has(vehicle, Drivetrain) else []
    return any(each.driven or not world.parts(vehicle, Propeller) for each in wheels)


def has_free_wheel(world: World, vehicle: int) -> bool:
    """Whether a vehicle has a driver's seat that is empty."""
    seats = world.parts(vehicle, Seat)
    return any(seat.role == Role.DRIVER and not seat.occupant for seat in seats)
