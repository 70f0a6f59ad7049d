"""Puts a level into a world: its gravity, and then its children."""

from __future__ import annotations

from jounce.engine.assets.blueprints.loader import Loader, Placement, Source, gravity_of
from jounce.engine.ecs.gravity import MICROGRAVITY, Gravity
from jounce.engine.ecs.schedule import SystemContext
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.math import ZERO
from jounce.engine.physics.body import Body
from jounce.engine.physics.ground import Ground
from jounce.engine.runtime.commands import CommandBuffer
from jounce.engine.runtime.spawner import SpawnPose


def load_level(
    level: Source,
    loader: Loader,
    commands: CommandBuffer,
    context: SystemContext,
    with_gravity: bool,
) -> None:
    """Spawn a level's children. Those that stand on the ground come last, so that it is there."""
    with loader.reading():
        spec = loader.spec(level, "level")
        if with_gravity and spec.gravity is not None:
            set_gravity(context, gravity_of(spec))
        for each in sorted(loader.children(spec), key=_stands_on_ground):
            position = each.position or ((0.0, 0.0) if _stands_on_ground(each) else ZERO)
            commands.spawn(each.blueprint, SpawnPose(position, each.rotation), each.name)
        if any(road.walls for road in context.service(Ground).roads.values()):
            context.store.dirty.set_up_now()  # They stand on terrain that may have come later.


def set_gravity(context: SystemContext, acceleration: float) -> None:
    """Give a new world its gravity, in m/s²."""
    context.service(Gravity).acceleration = acceleration
    # In microgravity, a body that hardly moves may be adrift or falling, rather than at rest.
    context.service(Ground).may_sleep &= acceleration >= MICROGRAVITY
    context.store.dirty.update(context.store.table(Mount))  # What a plugin has spawned already.


def _stands_on_ground(placement: Placement) -> bool:
    has_body = any(isinstance(c, Body) for c in placement.blueprint.entities[0].components)
    return len(placement.position or ()) == 2 or (not placement.position and has_body)
