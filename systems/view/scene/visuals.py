"""Draws `Visual`. All those of one body make one mesh, which like bodies share."""

import numpy as np

from jounce.components import Body, Mount, Visual
from jounce.engine.ecs.records.record import unguarded
from jounce.engine.render.instances import instances
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, chassis_above
from jounce.systems.view.instancing import InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.visual import visual_mesh
from jounce.systems.view.scene.props import Props
from jounce.systems.view.vehicles.bodies import animate_lamps
from jounce.systems.view.vehicles.fleet import Fleet


def visual_instances(
    world: BaseWorld, meshes: MeshCache, fleet: Fleet
) -> tuple[Props, InstanceSet]:
    """The visuals of scenery and props; and those of vehicles, with their paint and lamps."""
    table, every = world.table(Visual), world.all(Visual)
    mounts = Columns(world, Mount, table["entity"])
    fields = [table[name] for name in table.dtype.names or () if name != "entity"]
    packed = np.column_stack([*fields, mounts["offset"], mounts["attitude"]])
    parts: dict[int, list[int]] = {}
    for row, body in enumerate(mounts["body"].tolist()):
        parts.setdefault(body, []).append(row)
    groups = []
    for picked in parts.values():
        own = [every[row] for row in picked]
        key = packed[picked].tobytes(), *((each.color, each.cylinder, each.hull) for each in own)
        groups.append((meshes.get(key, _merged, world, own),))
    bodies = np.array(list(parts), int)
    vehicles = chassis_above(world, bodies)
    origins = -Columns(world, Body, bodies)["center_of_mass"]
    rows, driven = instances(origins, colour=unguarded(Visual()).color.rgb()), vehicles != 0
    rows["colour"][driven] = fleet.paints[fleet.rows_of(vehicles[driven])]
    loose = [groups[index] for index in np.flatnonzero(~driven)]
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    return Props(world, loose, bodies[~driven], rows[~driven]), InstanceSet(
        world,
        list(numbers),
        np.array([numbers[group] for group in groups], int)[driven],
        rows[driven],
        animate_lamps,
        body=bodies[driven],
        part=vehicles[driven],
    )


def _merged(world: BaseWorld, visuals: list[Visual]) -> Mesh:
    return merge(visual_mesh(each, world.get(each.entity, Mount)) for each in visuals)
