"""Draws the suspension arms and springs of a vehicle that is open or rides high."""

import numpy as np

from jounce.components import Body, Wheel
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import LEFT, UP, Vec3, shortest_arc
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Mounted
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import fittings
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet
from jounce.systems.view.vehicles.linkages import LINKAGES
from jounce.systems.view.vehicles.wheels import hub_of


def spring_instances(world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> InstanceSet:
    """Instances of two arms and a spring for each wheel that shows them, and has no linkage."""
    shown = fleet.parts(Wheel, [each.shows_springs for each in fleet.appearances]).entities
    for kind in LINKAGES:  # Those are drawn as they are.
        shown = shown[~np.isin(shown, world.table(kind)["entity"])]
    wheels = Mounted(world, Wheel, np.tile(shown, 3))
    owners, part = fleet.rows_of(wheels.carriers), np.repeat([0, 1, 2], len(wheels) // 3)
    radii, (x, y, z) = wheels["radius"], wheels.places.T
    floor = -0.42 * fleet.chassis["size"][owners, 2]
    anchors = fleet.origins[owners] + np.column_stack(
        [
            x + radii * np.array([0.55, -0.55, 0])[part],
            y * np.array([0.12, 0.12, 0.6])[part],
            np.where(part == 2, np.maximum(floor, z + 0.85 * radii), floor),
        ]
    )
    groups = [(meshes.get(None, build),) for build in (fittings.link, fittings.coil)]
    rows = instances(anchors, scale=(radii * np.array([0.08, 0.08, 0.19])[part])[:, None])
    ends = {"anchor": anchors, "tag": np.sign(y), **wheels.links}
    return InstanceSet(world, groups, part // 2, rows, animate_springs, **ends)


@routine
def animate_springs(
    buffers: InstanceBuffers, poses: Poses, bodies: Lookup[Body], wheels: Lookup[Wheel]
) -> None:
    """Stretch each part from its wheel's inner face to its `anchor`. `tag` is 1 on the left."""
    for instance in buffers.local:
        wheel, lag = wheels[instance.part], poses.lag(bodies[instance.body])
        instance.position = hub_of(wheel, lag) - LEFT * (instance.tag * wheel.width / 2)
        span = instance.anchor - instance.position
        instance.rotation = shortest_arc(UP, span.unit())
        instance.scale = Vec3(instance.scale.x, instance.scale.y, span.length())
