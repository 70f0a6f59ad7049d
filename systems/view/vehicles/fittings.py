"""Draws the fittings that move: launchers, and the stands of trailers."""

import math

import numpy as np

from jounce.components import Body, Hitch, Kingpin, Launcher
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import LEFT, UP, Vec3, turn
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import fittings
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

RECOIL = 0.25  # m
FOLDED = 0.35  # The share of a stand that shows while it is wound up.


def launcher_instances(world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> InstanceSet:
    """An instance of each launcher, in its vehicle's paint. A fixed one's barrel is the file's."""
    table, group = world.table(Launcher), (meshes.get(None, fittings.launcher),)
    own = Mounted(world, Launcher, table["entity"][table["fixed"] == 0])
    paints = fleet.paints[fleet.rows_of(own.carriers)]
    rows = instances(own.offsets, scale=own.scales[:, None], colour=paints)
    return InstanceSet(world, [group], 0, rows, animate_launchers, anchor=own.offsets, **own.links)


@routine
def animate_launchers(
    buffers: InstanceBuffers, poses: Poses, bodies: Lookup[Body], launchers: Lookup[Launcher]
) -> None:
    """Point each launcher along its aim, and slide it back by its recoil after a shot."""
    for instance in buffers.local:
        launcher = launchers[instance.part]
        aim = poses.rotation(bodies[instance.body]).unrotate(launcher.aim)
        yaw, pitch = math.atan2(aim.y, aim.x), math.atan2(-aim.z, math.hypot(aim.x, aim.y))
        kick = RECOIL * instance.scale.x * (launcher.reloading / launcher.reload_time) ** 4
        instance.position = instance.anchor - aim * kick
        instance.rotation = turn(UP * yaw) * turn(LEFT * pitch)


def stand_instances(world: BaseWorld, meshes: MeshCache) -> InstanceSet:
    """An instance of the stand of each hitch that has one; beside a kingpin, of two."""
    table, group = world.table(Hitch), (meshes.get(None, fittings.stand),)
    standing = table["entity"][table["stand"] > 0]
    paired = np.intersect1d(standing, world.table(Kingpin)["entity"])
    hitches = Mounted(world, Hitch, np.append(standing, paired))
    pins = Columns(world, Kingpin, hitches.entities)
    sides = np.where(np.arange(len(hitches)) < len(standing), 0.5, -0.5)
    legs = np.column_stack([-pins["leg_setback"], sides * pins["leg_track"], 0 * sides])
    inboard = hitches.offsets - np.sign(hitches.offsets) * (0.4, 0, 0) * hitches["stand"][:, None]
    rows = instances(np.where(pins.present[:, None], hitches.offsets + legs, inboard))
    return InstanceSet(world, [group], 0, rows, animate_stands, **hitches.links)


@routine
def animate_stands(buffers: InstanceBuffers, hitches: Lookup[Hitch]) -> None:
    """Shorten the stand of each hitch that is coupled."""
    for instance in buffers.local:
        hitch = hitches[instance.part]
        instance.scale = Vec3(1.0, 1.0, FOLDED if hitch.partner else 1.0) * hitch.stand
