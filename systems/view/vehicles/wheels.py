"""Draws wheels, which steer, spin and travel on their body."""

import numpy as np

from jounce.components import Body, RoundTire, Track, Wheel
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import LEFT, UP, Vec3, shortest_arc, turn
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Mounted
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet, MeshGroup
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.bike_wheels import cast_wheel, wire_wheel
from jounce.systems.view.meshes.models import hub_on
from jounce.systems.view.meshes.tracks import road_wheel
from jounce.systems.view.meshes.wheel import wheel_mesh
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

WIRE_WIDTH = 0.17  # Of its radius. A narrower wheel is drawn as a bicycle's.


def wheel_instances(
    world: BaseWorld, meshes: MeshCache, fleet: Fleet, wheels: Mounted
) -> InstanceSet:
    """An instance of each wheel on a vehicle: the built-in mesh, or the imported one at its hub."""
    groups: list[MeshGroup] = [(meshes.get(None, wheel_mesh),)]
    owners, group_index = fleet.rows_of(wheels.carriers), np.zeros(len(wheels), int)
    if belted := [
        w.entity for each in world.all(Track) for w in world.children(each.entity, Wheel)
    ]:
        group_index[np.isin(wheels.entities, belted)] = len(groups)
        groups.append((meshes.get(None, road_wheel),))
    places, is_imported = wheels.places.copy(), np.zeros(len(wheels), bool)
    for row in np.flatnonzero(~np.isin(wheels.carriers, fleet.entities)).tolist():
        places[row] = hub_on(world, int(wheels.entities[row]), int(fleet.entities[owners[row]]))
    for number, appearance in enumerate(fleet.appearances):
        for hub, group in appearance.wheels.items():
            own = (fleet.appearance_index[owners] == number) & (places == hub).all(axis=1)
            group_index[own], is_imported[own] = len(groups), True
            groups.append(group)
    radii = wheels["radius"]
    is_wire = wheels["width"] < WIRE_WIDTH * radii
    is_round = np.isin(wheels.entities, world.table(RoundTire)["entity"])
    for own, build in ((is_wire, wire_wheel), (is_round, cast_wheel)):
        if (own := own & (group_index == 0)).any():
            group_index[own] = len(groups)
            groups.append((meshes.get(None, build),))
    sizes = np.column_stack([radii, np.where(is_imported, radii, wheels["width"]), radii])
    rows = instances(wheels.offsets, scale=sizes, colour=fleet.paints[owners])
    return InstanceSet(world, groups, group_index, rows, animate_wheels, **wheels.links)


@routine
def animate_wheels(
    buffers: InstanceBuffers, poses: Poses, bodies: Lookup[Body], wheels: Lookup[Wheel]
) -> None:
    """Set each wheel's steer, spin and travel, wound back to the moment that is drawn."""
    for instance in buffers.local:
        wheel, lag = wheels[instance.part], poses.lag(bodies[instance.body])
        steered = shortest_arc(LEFT, wheel.axle)
        instance.rotation = steered * turn(LEFT * (wheel.angle - wheel.spin * lag))
        instance.position = hub_of(wheel, lag)


def hub_of(wheel: Wheel, lag: float) -> Vec3:
    """Where a wheel's hub was `lag` seconds ago, from its body's centre of mass."""
    return wheel.center() - UP * (wheel.travel_speed * lag)
