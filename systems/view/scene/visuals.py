"""Draws `Visual`. All those of one body make one mesh, which like bodies share."""

import numpy as np
from numpy.typing import NDArray

from jounce.components import (
    Autopilot,
    Body,
    Controls,
    Demand,
    Drivetrain,
    Finish,
    Health,
    Mount,
    Seat,
    Visual,
)
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.records.record import unguarded
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import ZERO, Vec3
from jounce.engine.render.arrays import Floats
from jounce.engine.render.instances import instances
from jounce.engine.render.meshes.mesh import merge
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, Mounted, chassis_above
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet, MeshGroup
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.visual import visual_mesh
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.props import Props
from jounce.systems.view.tints import tint_holders
from jounce.systems.view.vehicles.bodies import has_lights_on, light_lamps
from jounce.systems.view.vehicles.fleet import Fleet

HEAD_ROOM = 0.6  # m from a seat, at full size, within which a camera is its occupant's eye.
ANYWHERE, OUTSIDE, INSIDE = range(3)  # From where an instance is seen.


def visual_instances(
    world: BaseWorld, meshes: MeshCache, fleet: Fleet
) -> tuple[Props, InstanceSet]:
    """The visuals of scenery and props; and those of vehicles, with their paint and lamps."""
    groups, bodies, holders, tags = _groups(world, meshes)
    vehicles = chassis_above(world, bodies)
    origins = -Columns(world, Body, bodies)["center_of_mass"]
    rows, driven = instances(origins, colour=unguarded(Visual()).color.rgb()), vehicles != 0
    rows["entity"] = np.where(holders, holders, bodies)
    rows["colour"][driven] = fleet.paints[fleet.rows_of(vehicles[driven])]
    loose = ~driven & (tags != INSIDE)
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    centres, radii = _cabins(world, bodies[driven], tags[driven])
    props = Props(world, [groups[row] for row in np.flatnonzero(loose)], bodies[loose], rows[loose])
    return props, InstanceSet(
        world,
        list(numbers),
        np.array([numbers[group] for group in groups], int)[driven],
        rows[driven],
        animate_visuals,
        body=bodies[driven],
        part=vehicles[driven],
        tag=tags[driven],
        anchor=centres,
        size=radii,
    )


def _groups(
    world: BaseWorld, meshes: MeshCache
) -> tuple[list[MeshGroup], NDArray[np.integer], NDArray[np.integer], NDArray[np.integer]]:
    """The meshes, their bodies, tints and tags. A body with glass has a second, without it."""
    table, every = world.table(Visual), world.all(Visual)
    mounts, is_glass = Columns(world, Mount, table["entity"]), table["finish"] == Finish.GLASS
    fields = [table[name] for name in table.dtype.names or () if name != "entity"]
    packed = np.column_stack([*fields, mounts["offset"], mounts["attitude"]])
    parts: dict[tuple[int, int], list[int]] = {}
    holders = tint_holders(world, table["entity"]).tolist()
    for row, link in enumerate(zip(mounts["body"].tolist(), holders, strict=True)):
        parts.setdefault(link, []).append(row)
    groups, links = [], []
    for link, whole in parts.items():
        rest = [row for row in whole if not is_glass[row]]
        for tag, picked in (
            [(ANYWHERE, whole)] if rest == whole else [(OUTSIDE, whole), (INSIDE, rest)]
        ):
            own = [every[row] for row in picked]
            key = (
                packed[picked].tobytes(),
                *((each.color, each.cylinder, each.hull) for each in own),
            )
            groups.append(meshes.get(key, _merged, world, own))
            links.append((*link, tag))
    bodies, tinted, tags = np.array(links, int).reshape(-1, 3).T
    return groups, bodies, tinted, tags


def _merged(world: BaseWorld, visuals: list[Visual]) -> MeshGroup:
    parts = [visual_mesh(each, world.get(each.entity, Mount)) for each in visuals]
    return (merge(parts),) if parts else ()


def _cabins(
    world: BaseWorld, bodies: NDArray[np.integer], tags: NDArray[np.integer]
) -> tuple[Floats, Floats]:
    """The centre and the radius of a sphere round the seats of each body that has glass."""
    seats = Mounted(world, Seat, None if tags.any() else [])
    centres, radii = np.zeros((len(bodies), 3)), np.zeros(len(bodies))
    for row in np.flatnonzero(tags).tolist():
        if (own := seats.carriers == bodies[row]).any():
            centres[row] = seats.offsets[own].mean(axis=0)
            spread = np.linalg.norm(seats.offsets[own] - centres[row], axis=1)
            radii[row] = (spread + HEAD_ROOM * seats.scales[own]).max()
    return centres, radii


@routine
def animate_visuals(
    buffers: InstanceBuffers,
    poses: Poses,
    bodies: Lookup[Body],
    controls: Lookup[Controls],
    demands: Lookup[Demand],
    drivetrains: Lookup[Drivetrain],
    healths: Lookup[Health],
    pilots: Lookup[Autopilot],
) -> None:
    """Light each body's lamps. While the camera is at its seats, show its mesh with no glass."""
    for instance in buffers.local:
        lit = has_lights_on(instance.part, poses, controls, healths, pilots)
        light_lamps(instance, lit, bodies, controls, demands, drivetrains, healths)
        gap = (poses.point(bodies[instance.body], instance.anchor) - poses.eye).length()
        is_hidden = instance.tag == (OUTSIDE if gap < instance.size else INSIDE)
        instance.scale = ZERO if is_hidden else Vec3(1.0, 1.0, 1.0)
