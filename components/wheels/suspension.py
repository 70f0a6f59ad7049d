"""A wheel's spring and damper."""

from collections.abc import Collection

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, param, state


class Suspension(Component):
    """A spring and a damper along the chassis's up axis, preloaded to hold the hub in place."""

    _beside = "Wheel"
    _to_disable = "for a rigid wheel, write `Suspension: {travel_up: 0, travel_down: 0}`"

    stiffness: float = param(
        35000.0,
        unit="N/m",
        above=0,
        doc="Spring rate: at the wheel, unless a `SpringDamper` gives a motion ratio.",
        otherwise="what sags a third of the radius",
    )
    damping: float = param(
        3000.0,
        unit="N·s/m",
        at_least=0,
        doc="Damping rate, in bump and in rebound.",
        otherwise="40 % of critical",
    )
    bump_damping: float = param(
        3000.0,
        unit="N·s/m",
        at_least=0,
        doc="Damping rate as the wheel rises.",
        otherwise="`damping`",
    )
    rebound_damping: float = param(
        3000.0,
        unit="N·s/m",
        at_least=0,
        doc="Damping rate as the wheel falls.",
        otherwise="`damping`",
    )
    travel_up: float = param(
        0.13,
        unit="m",
        at_least=0,
        doc="Travel from rest to the bump stop.",
        otherwise="40 % of the radius, or less if a linkage would lock",
    )
    travel_down: float = param(
        0.13,
        unit="m",
        at_least=0,
        doc="Travel from rest to full droop.",
        otherwise="40 % of the radius, or less if a linkage would lock",
    )
    preload: float = derived(
        0.0, unit="N", doc="The spring's force at rest.", instead="position, stiffness"
    )
    row_handle: int = state(local=True)
    stop_handle: int = state(local=True)

    @classmethod
    def _displaced(cls, old: Collection[str], new: Collection[str]) -> list[str]:
        """The params that a new `damping` displaces: bump and rebound, if both would hide it."""
        both = "bump_damping", "rebound_damping"
        hidden = "damping" in new and all(name in old or name in new for name in both)
        return [name for name in both if hidden and name not in new]
