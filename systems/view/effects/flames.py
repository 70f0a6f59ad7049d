"""Jets of flame: from exhausts, on nitrous or in a backfire, and from rockets."""

import math
from dataclasses import replace

import numpy as np

from jounce.components import Drivetrain, Nitrous, Thruster
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import FORWARD, UP, Vec3, shortest_arc
from jounce.engine.render.arrays import rotate
from jounce.engine.render.instances import instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.render.meshes.shapes import lathe
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

BLUE, ORANGE = Vec3(0.3, 0.55, 1.0), Vec3(1.0, 0.5, 0.12)
EXHAUSTS = np.array([(-0.5, 0.24, -0.41), (-0.5, -0.24, -0.41)])  # In shares of the chassis box.


def _flame() -> Mesh:
    """A flame of radius 1, from z = 0 to 1: white at the root, and the instance's colour beyond."""
    jet = lathe([(0, 0), (0.6, 0.02), (1, 0.22), (0.65, 0.55), (0, 1)], 6)
    tint = 1 + np.outer(np.maximum(1 - 3 * jet.positions[:, 2], 0), (0.8, 0.7, 0.6))
    return replace(jet.with_material(Material.PAINT, tint), casts_shadow=False)


_FLAME = _flame()


class BackfireFlash(Record):
    """A vehicle whose exhausts show flame until a time."""

    vehicle: Entity
    until: float


class Backfires(Service):
    """The recent backfires, in the order in which they end."""

    flashes: Buffer[BackfireFlash]


def flame_instances(world: BaseWorld, fleet: Fleet, backfires: Backfires) -> InstanceSet:
    """A flame for each exhaust and each rocket. Only a rocket's has a `part`: its thruster."""
    table, sizes = world.table(Thruster), fleet.chassis["size"]
    rockets = Mounted(world, Thruster, table["entity"][table["rocket"] != 0])
    cars = np.flatnonzero(Columns(world, Drivetrain, fleet.entities).present).repeat(2)
    tips = fleet.origins[cars] + sizes[cars] * np.tile(EXHAUSTS, (len(cars) // 2, 1))
    jets = rotate(rockets.attitudes, -rockets["direction"]).tolist()
    rotations = np.vstack(
        [
            np.tile(shortest_arc(UP, -FORWARD), (len(cars), 1)),
            *(shortest_arc(UP, Vec3(*jet).unit()) for jet in jets),
        ]
    )
    positions = np.vstack([tips, rockets.offsets])
    return InstanceSet(
        world,
        [(_FLAME,)],
        0,
        instances(positions, rotations, opacity=0.85, material=Material.FLAME),
        animate_flames,
        backfires,
        body=np.concatenate([fleet.entities[cars], rockets.carriers]),
        part=np.concatenate([np.zeros_like(cars), rockets.entities]),
        size=np.concatenate([sizes[cars, 1], 1.6 * sizes[fleet.rows_of(rockets.carriers), 1]]),
    )


@routine
def animate_flames(
    buffers: InstanceBuffers,
    backfires: Backfires,
    poses: Poses,
    bottles: Lookup[Nitrous],
    thrusters: Lookup[Thruster],
) -> None:
    """Give each burning flame a flickering size, and hide the rest. Nitrous burns blue."""
    if len(backfires.flashes) and backfires.flashes[-1].until <= poses.time:
        backfires.flashes.clear()
    for index, instance in enumerate(buffers.local):
        if instance.part:
            boosting, burning = False, thrusters[instance.part].thrust > 0
        else:
            boosting = burning = instance.body in bottles and bottles[instance.body].burning
            for flash in backfires.flashes:
                burning |= flash.vehicle == instance.body and flash.until > poses.time
        size = (
            instance.size * (1 + 0.25 * math.sin(97 * poses.time + 2.4 * index)) if burning else 0.0
        )
        instance.scale = Vec3(0.055, 0.055, 0.6) * size
        instance.colour = BLUE if boosting else ORANGE
