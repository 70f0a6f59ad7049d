"""Resizes a component so that its vehicle keeps its proportions under the same gravity.

Lengths go with s, masses with s³ and the time of a swing with √s; each unit's power follows.
Revs, delays and boost are kept, so power grows like torque.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from jounce.engine.ecs.records.buffers import Numbers
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.math import Vec3

POWERS = {
    "m": 1.0,
    "m²": 2.0,
    "m/s": 0.5,
    "kg": 3.0,
    "kg·m²": 5.0,
    "N": 3.0,
    "N·s": 3.5,
    "N/m": 2.0,
    "N·s/m": 2.5,
    "N·m": 4.0,
    "N·m/rad": 4.0,
    "N·m·s/rad": 4.5,
    "W": 4.0,
    "J": 4.0,
    "rad/s": -0.5,
    "rad/s²": -1.0,
    "1/s": -0.5,
}


def rescale(component: Component, scale: float) -> None:
    """Scale all of a component's params in place. None is marked as given by that."""
    for field in component.params():
        field.store(component, scaled(getattr(component, field.name), field, scale, component))


def rescale_state(component: Component, names: Iterable[str], scale: float) -> None:
    """Scale those of a component's initial values whose fields say how."""
    for field in (component.fields[name] for name in names):
        if field.declared.scales is not None:
            field.store(component, scaled(getattr(component, field.name), field, scale))


def scaled(value: Any, field: Field, scale: float, owner: Component | None = None) -> Any:
    """What a param's value becomes at a scale. Its `owner` may decide its unit."""
    unit = field.declared.unit if owner is None else owner._unit_of(field)
    along, up = ("", unit) if isinstance(unit, str) else unit
    power = POWERS.get(up, 0.0) if field.declared.scales is None else field.declared.scales
    factor = scale**power
    if isinstance(value, float | Vec3):
        return value * factor
    if isinstance(value, Numbers):
        return Numbers([each * factor for each in value])
    if isinstance(value, Curve):
        stretch = scale ** POWERS.get(along, 0.0)
        return Curve((x * stretch, y * factor) for x, y in value.points())
    return value.scaled(scale) if hasattr(value, "scaled") else value
