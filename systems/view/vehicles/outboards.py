"""Draws an outboard motor on each marine `Propeller` that swivels."""

import numpy as np

from jounce.components import Body, Model, Mount, Propeller, Visual
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import UP, turn
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import chassis_above
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.boat import outboard
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet


def outboard_instances(world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> InstanceSet:
    """An instance for each, unless it has a `Visual`, or it or its body has a `Model`."""
    shown = []
    for screw in world.all(Propeller):
        mount = world.get(screw.entity, Mount)
        is_drawn = world.has(screw.entity, Visual) or world.has(screw.entity, Model)
        if screw.marine and screw.max_swivel and not (is_drawn or world.has(mount.body, Model)):
            shown.append(
                (screw, mount.body, mount.offset - world.get(mount.body, Body).center_of_mass)
            )
    bodies = np.array([body for _, body, _ in shown], int)
    sizes = np.array([screw.diameter for screw, _, _ in shown])
    rows = instances([place for _, _, place in shown], scale=sizes[:, None])
    driven = chassis_above(world, bodies) != 0
    rows["colour"][driven] = fleet.paints[fleet.rows_of(bodies[driven])]
    groups = [(meshes.get(None, outboard),)] if shown else []
    parts = [screw.entity for screw, _, _ in shown]
    return InstanceSet(world, groups, 0, rows, swivel_outboards, body=bodies, part=parts)


@routine
def swivel_outboards(buffers: InstanceBuffers, poses: Poses, screws: Lookup[Propeller]) -> None:
    """Turn each outboard with its screw."""
    for instance in buffers.local:
        instance.rotation = turn(UP * screws[instance.part].swivel)
