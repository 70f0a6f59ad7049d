"""Where people sit."""

from jounce.engine.ecs.mount import Mount
from jounce.engine.ecs.record import Component


class Seat(Component):
    """A place in a vehicle, at its entity's position."""

    requires = (Mount,)
