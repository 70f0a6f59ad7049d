"""The pages of components and of events, from their declarations."""

import math
from enum import IntEnum
from typing import Any

from jounce import Component, Curve, Event, components
from jounce.engine.assets.blueprints import parts
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.fields import REQUIRED, FieldRole
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.physics.surface import Surface
from reference import interface, public, source
from reference.markdown import document, index, source_link, table

COMPONENTS = """\
# Components

Import these from `jounce.components`. [The YAML format](yaml.md) explains files and units, and
[the guide](../guide/plugins.md#components) the kinds of field. A choice is set by its name, as in
`seat.role = "gunner"`, and read as an enum from the same module: `seat.role == Role.GUNNER`.

A file may give each param. Of the other fields, it may give only those marked "its first value";
for the rest, that column names what to give instead.
"""
EVENTS = """\
# Events

Import these from `jounce.events`, and hear them with `world.on(Collision, handler)`.
[The guide](../guide/plugins.md#events) says when handlers run, and how to declare an event.
"""


def components_page() -> str:
    """The text of components.md."""
    things = [each for _, each in sorted(public.names("jounce.components").items())]
    kinds = [each for each in things if issubclass(each, Component)] + [Surface]
    sections = (block for kind in kinds for block in _component(kind))
    return document(COMPONENTS, index(kind.__name__ for kind in kinds), *sections)


def events_page() -> str:
    """The text of events.md."""
    events = public.names("jounce.events")
    sections = (block for kind in events.values() for block in _event(kind))
    return document(EVENTS, index(events), *sections)


def _event(kind: type[Event]) -> list[str]:
    fields = [field for field in kind.fields.values() if field.name not in Event.fields]
    rows = [_row(field, f"`{field.kind.type.__name__}`", _unit(field)) for field in fields]
    return [*_opening(kind), table(["Field", "Type", "Unit", "Meaning"], rows)]


def _component(kind: type[Record]) -> list[str]:
    blocks = _opening(kind)
    if issubclass(kind, Component) and kind.requires:
        blocks.append(f"Brings {', '.join(f'`{each.__name__}`' for each in kind.requires)}.")
    if issubclass(kind, Component) and kind._requires_above:
        above = ", ".join(f"`{each.__name__}`" for each in kind._requires_above)
        blocks.append(f"Brings its vehicle {above}.")
    if issubclass(kind, Component) and kind.alternatives:
        groups = (", ".join(f"`{name}`" for name in group) for group in kind.alternatives)
        blocks.append(f"Give only one of: {'; '.join(groups)}.")
    params = [_row(f, _default(f), _unit(f), _allowed(f)) for f in kind.params()]
    others = [
        _row(f, _role(f), _unit(f), _in_files(kind, f))
        for f in kind.fields.values()
        if f.role is not FieldRole.PARAM and f.declared.doc
    ]
    return [
        *blocks,
        table(["Param", "Default", "Unit", "Range", "Meaning"], params),
        table(["Field", "Kind", "Unit", "A file gives", "Meaning"], others),
        *interface.members(kind, "###"),
    ]


def _opening(kind: type[Record]) -> list[str]:
    found = source.of(kind)
    return [f"## {found.name}", found.doc, f"Declared in {source_link(found.module)}."]


def _role(field: Field) -> str:
    return "output" if field.declared.output else field.role.value


def _in_files(kind: type[Record], field: Field) -> str:
    return "its first value" if field.name in parts.writable(kind) else parts.meant(field)


def _row(field: Field, *cells: str) -> tuple[str, ...]:
    return f"`{field.name}`", *cells, field.declared.doc


def _unit(field: Field) -> str:
    units = field.declared.unit
    return units if isinstance(units, str) else " → ".join(each or "1" for each in units)


def _default(field: Field) -> str:
    if field.declared.default is REQUIRED:
        return "must be given"
    return field.declared.otherwise or _written(field.default, field)


def _allowed(field: Field) -> str:
    if isinstance(field.kind.type, type) and issubclass(field.kind.type, IntEnum):
        options = ", ".join(_written(option, field) for option in field.kind.type)
        name = field.kind.type.__name__
        return f"`{name}`: {options}" if name in components.__all__ else options
    declared = field.declared
    bounds = {">": declared.above, "≥": declared.at_least, "≤": declared.at_most}
    return ", ".join(
        f"{sign} {_written(at, field)}" for sign, at in bounds.items() if at is not None
    )


def _written(value: Any, field: Field) -> str:
    """A value as a file would give it."""
    if isinstance(value, IntEnum):
        return value.name.lower()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        is_angle = field.declared.unit == "rad" and value
        return f"{math.degrees(value):.4g} deg" if is_angle else f"{value:.7g}"
    if isinstance(value, Curve | tuple):
        items = value.points() if isinstance(value, Curve) else value
        return f"[{', '.join(_written(each, field) for each in items)}]"
    if isinstance(value, Surface):
        return "see [Surface](#surface)"
    text = "" if value is None or isinstance(value, Value) else str(value)
    return text and f"`{text}`"
