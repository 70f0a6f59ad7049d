"""The traction battery."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from jounce.components.chassis.chassis import Chassis
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import accepts, output, param, state
from jounce.engine.units import LARGEST

T = TypeVar("T")


class Battery(Component):
    """Stores the energy of a vehicle's electric motors. Without one, they never run out."""

    requires = (Chassis,)

    capacity: float = param(
        "60 kWh",
        unit="J",
        above=0,
        doc="The energy that it holds when full.",
        otherwise="33 Wh for each kg of the vehicle",
    )
    max_power: float = param(
        1e12,
        unit="W",
        above=0,
        doc="The most power that it gives, or takes.",
        otherwise="no limit",
    )

    energy: float = state(
        LARGEST, unit="J", doc="The energy that is left. It starts full, unless given.", scales=4
    )
    power: float = output(
        0.0, unit="W", doc="The power that it gives; negative while charging.", instead="max_power"
    )

    @accepts("energy", expected="0 or more")
    def is_energy(self, energy: float) -> bool:
        """Whether a number could be the energy. More than `capacity` only fills it."""
        return energy >= 0.0


OnBattery = Annotated[Sequence[T], "children", Battery]
"""A system's argument: as `Children[T]`, but it stops at the next `Battery` below."""
