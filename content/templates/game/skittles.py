"""Skittles: a component, an event, and the system that works them."""

import math

from jounce import Component, Emit, Entity, Event, Phase, World, param, state, system
from jounce.components import Body


class Skittle(Component):
    """Something to knock down."""

    requires = (Body,)

    max_lean: float = param("50 deg", unit="rad", above=0, doc="It is down once it leans more.")
    max_speed: float = param(3.0, unit="m/s", above=0, doc="And once it is sent flying faster.")
    down: bool = state(False, doc="Whether it has been knocked down.")


class Toppled(Event):
    """A skittle has gone down."""

    skittle: Entity


@system(Phase.REACT)
def spot_toppled(skittle: Skittle, body: Body, toppled: Emit[Toppled]) -> None:
    """Emit `Toppled`, once, for a skittle that leans too far or has been sent flying."""
    # The height of a body's own up axis is the cosine of its lean.
    leans = body.orientation.up().z < math.cos(skittle.max_lean)
    if not skittle.down and (leans or body.velocity.length() > skittle.max_speed):
        skittle.down = True
        toppled.append(Toppled(skittle=skittle.entity))


def plugin(world: World) -> None:
    """Make `Skittle` valid in a world's files, and run its system in each step."""
    world.register(Skittle)
    world.add_system(spot_toppled)
