"""The continuous track, and the idlers that guide its belt."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param, state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.math import Vec3

T = TypeVar("T")


class Track(Component):
    """An endless belt round the wheels and idlers below its entity, which it keeps at one speed.

    It grips as their tires do. Between them, it bears on whatever edge reaches up to it.
    """

    requires = (Mount,)
    service_indices = ("belt_dof",)

    width: float = param(
        0.5, unit="m", above=0, doc="The belt's width, as drawn.", otherwise="its widest wheel's"
    )
    mass: float = param(
        500.0,
        unit="kg",
        above=0,
        doc="The belt's mass, as it resists running round. Count its weight in the `Chassis`.",
        otherwise="that of its wheels",
    )
    stiffness: float = param(
        2e6,
        unit="N/m",
        above=0,
        doc="Spring rate of the belt against an edge between two wheels.",
        otherwise="that of two of its tires",
    )

    # The order in which the belt meets them: a wheel's index, or −1 − an idler's.
    loop: tuple[float, ...] = derived(())
    damping: float = derived(unit="N·s/m")
    grip: float = derived(1.0)  # These two are its tires', as they slide.
    side_grip: float = derived(1.0)

    speed: float = output(
        0.0,
        unit="m/s",
        doc="The belt's speed round its wheels; positive drives forward.",
        instead="Body.velocity",
    )
    distance: float = state(0.0, unit="m", doc="How far the belt has run; negative in reverse.")
    load: float = output(
        0.0,
        unit="N",
        doc="Force from the ground between its wheels and on its idlers.",
        instead="stiffness",
    )
    belt_dof: int = state(local=True)
    row_handle: int = state(local=True)
    contact_handle: int = state(local=True)
    contact_mask: int = state(local=True)  # Two bits for each of `loop`: an idler, and a span.


class Idler(Component):
    """An unsprung wheel that only guides a `Track`: an idler, a sprocket or a return roller."""

    requires = (Mount,)
    _needs_position = True

    radius: float = param(
        0.3, unit="m", at_least=0.001, at_most=100, doc="From its hub to the outside of the belt."
    )
    hub: Vec3 = derived(unit="m")  # From its body's centre of mass.


InTrack = Annotated[Sequence[T], "children", Track]
"""A system's argument: as `Children[T]`, but it stops at the next `Track` below."""
