"""What the demo asks about a vehicle's parts."""

from jounce import World
from jounce.components import Hitch, Kingpin, Role, Seat


def is_trailer(world: World, vehicle: int) -> bool:
    """Whether a vehicle has a hitch with a leg under it, and so cannot get far by itself."""
    return any(each.stand for each in world.parts(vehicle, Hitch))


def tractor_for(world: World, trailer: int) -> str:
    """The stock vehicle whose hitch suits a trailer's."""
    return "semi" if world.parts(trailer, Kingpin) else "truck"


def has_free_wheel(world: World, vehicle: int) -> bool:
    """Whether a vehicle has a driver's seat that is empty."""
    seats = world.parts(vehicle, Seat)
    return any(seat.role == Role.DRIVER and not seat.occupant for seat in seats)
