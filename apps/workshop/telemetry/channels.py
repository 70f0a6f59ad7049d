"""Channels: a vehicle's fields that change from step to step, read as plain numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from jounce import Component, Quat, Vec3, World
from jounce.apps.workshop.display_units import DisplayUnit, plot_unit
from jounce.components import Body, Mount
from jounce.engine.ecs.names import qualified_name, short_names
from jounce.engine.ecs.records.field_types import READINGS, Entity, Readings
from jounce.engine.ecs.records.fields import Declaration, FieldRole
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.errors import printable
from jounce.engine.runtime.world import snapshotter_of
from jounce.engine.serialization.state_map import changing_fields

_AXES: dict[Any, list[str]] = {
    Vec3: list("xyz"),
    Quat: list("wxyz"),
    Readings: [str(each) for each in range(READINGS)],
}


class Channel(NamedTuple):
    """One field to log. It gives a series for each entity that has it, and for each axis."""

    kind: type[Component]
    field: str

    def title(self, world: World) -> str:
        """The channel's name in a world, as in `Wheel.load`."""
        return f"{_name_of(world, self.kind)}.{self.field}"

    @property
    def declared(self) -> Declaration:
        return _COMPUTED[self][0] if self in _COMPUTED else self.kind.fields[self.field].declared

    @property
    def unit(self) -> DisplayUnit:
        """The unit to show the channel in."""
        return plot_unit(self.declared.units[1])


SPEED, HEADING = Channel(Body, "speed"), Channel(Body, "heading")
# These are not fields, but people look for them among those.
_COMPUTED: dict[Channel, tuple[Declaration, Callable[[Body], float]]] = {
    SPEED: (
        Declaration(FieldRole.STATE, 0.0, unit="m/s", doc="The speed along its nose."),
        Body.forward_speed,
    ),
    HEADING: (
        Declaration(FieldRole.STATE, 0.0, unit="rad", doc="Its nose's angle, leftward from X."),
        lambda body: body.orientation.heading(),
    ),
}


class Series(NamedTuple):
    """One scalar of a channel, such as one wheel's load."""

    label: str  # What tells it from the channel's others, as in `front.left`.
    column: str  # As in `Wheel.front.left.load`. Starting so, it is never taken for a formula.
    read: Callable[[], float]


def available_channels(world: World, vehicle: int) -> list[Channel]:
    """A channel for each field of a vehicle's components that changes from step to step."""
    kinds = sorted(snapshotter_of(world).store.filled - {Hierarchy}, key=qualified_name)
    found = (
        Channel(kind, field.name)
        for kind in kinds
        if _components(world, vehicle, kind)
        for field in changing_fields(kind)
        if not (field.declared.local or field.kind.type is Entity)
    )
    return [*_COMPUTED, *found]


def series_of(world: World, vehicle: int, channel: Channel) -> Iterator[Series]:
    """A channel's series in one vehicle, each with a column name of its own."""
    kind, name = channel
    taken: set[str] = set()
    for component in _components(world, vehicle, kind):
        path = _path(world, vehicle, component.entity)
        if path in taken:  # A child may be named `a.b` beside an `a` that has a `b`.
            path = _joined(path, str(component.entity))
        taken.add(path)
        column = _joined(_name_of(world, kind), path, name)
        if channel in _COMPUTED:
            yield Series(path, column, partial(_COMPUTED[channel][1], component))
        elif axes := _AXES.get(kind.fields[name].kind.type):
            for index, axis in enumerate(axes):
                read = partial(_axis, component, name, index)
                yield Series(_joined(path, axis), _joined(column, axis), read)
        else:
            yield Series(path, column, partial(getattr, component, name))


def _name_of(world: World, kind: type[Component]) -> str:
    return short_names([kind, *snapshotter_of(world).store.filled])[kind]


def _components(world: World, vehicle: int, kind: type[Component]) -> list[Any]:
    return world.parts(vehicle, kind) if world.has(vehicle, Mount) else []


def _path(world: World, vehicle: int, entity: int) -> str:
    if entity == vehicle:
        return ""
    above = _path(world, vehicle, world.get(entity, Hierarchy).parent)
    return _joined(above, printable(world.get(entity, Mount).name))


def _joined(*names: str) -> str:
    return ".".join(filter(None, names))


def _axis(component: Component, name: str, index: int) -> float:
    return float(getattr(component, name)[index])
