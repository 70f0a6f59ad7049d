"""Applies each `Tint` to the instances of its entity's tree."""

import numpy as np
from numpy.typing import NDArray

from jounce.components import Tint
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import clamp
from jounce.engine.render.instances import Instance
from jounce.engine.runtime.world import BaseWorld, snapshotter_of


def tint_holders(world: BaseWorld, entities: NDArray[np.generic]) -> NDArray[np.int64]:
    """The nearest entity with a `Tint` at or above each of some entities; 0 where there is none."""
    found, store = np.zeros(len(entities), np.int64), snapshotter_of(world).store
    for holder in sorted(
        world.table(Tint)["entity"].tolist(), key=lambda e: store.hierarchy[e].depth
    ):
        found[np.isin(entities, store.tree(holder))] = holder
    return found


def apply_tints(instance: Instance, tints: Lookup[Tint], hierarchy: Lookup[Hierarchy]) -> None:
    """Give an instance the colour of the nearest `Tint` that has one, and the opacity of all."""
    instance.opacity *= opacity_of(Entity(int(instance.entity)), tints, hierarchy)
    entity = int(instance.entity)
    while len(tints) > 0 and entity in hierarchy and instance.tinted == 0.0:
        if entity in tints and tints[entity].color.x >= 0.0:
            instance.tint = tints[entity].color
            instance.tinted = clamp(tints[entity].amount, 0.0, 1.0)
        entity = hierarchy[entity].parent


def opacity_of(entity: Entity, tints: Lookup[Tint], hierarchy: Lookup[Hierarchy]) -> float:
    """The product of the opacities of an entity's `Tint` and those above it; 0 if one hides it."""
    opacity = 1.0
    while len(tints) > 0 and entity in hierarchy:
        if entity in tints:
            opacity *= clamp(tints[entity].opacity, 0.0, 1.0) * tints[entity].visible
        entity = hierarchy[entity].parent
    return opacity
