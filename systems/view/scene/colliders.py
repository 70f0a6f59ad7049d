"""Walls, ramps and props, drawn in the shapes that they collide as."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.components import (
    Bodywork,
    Building,
    Chassis,
    Collider,
    CollisionNode,
    Decor,
    Model,
    Pavement,
    Pawn,
    TextureMap,
    Visual,
)
from jounce.components.chassis.chassis import Style
from jounce.engine.geometry.triangles import Triangles
from jounce.engine.render.instances import instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import chassis_above, given, rgb
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.visual import polyhedron
from jounce.systems.view.scene.ground import material_of
from jounce.systems.view.scene.props import Props
from jounce.systems.view.scene.textures import Tiling, textured_solid, tiling_of
from jounce.systems.view.vehicles.fleet import Fleet

TRIGGER_OPACITY = 0.45


def collider_props(world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> Props:
    """An instance for each collider that no other mesh is drawn for. Triggers are translucent."""
    table, every = world.table(Collider), world.all(Collider)
    bare = world.table(Bodywork)["entity"][world.table(Bodywork)["style"] == Style.NONE]
    picked = np.flatnonzero(_shown(world, table, bare))
    own, colliders = table.take(picked), [every[row] for row in picked.tolist()]
    round_scale = np.where(own["is_mesh"] | own["is_hull"], 1.0, own["rounding"])[:, None]
    rows = instances(
        own["center"],
        own["attitude"],
        np.where(round_scale > 0, round_scale, 2 * own["half"]),
        rgb([each.color for each in colliders]),
        opacity=np.where(own["trigger"], TRIGGER_OPACITY, 1.0),
        material=np.where(own["trigger"] | (own["body"] != 0), Material.PAINT, Material.FIXED),
        entity=own["entity"],
    )
    for index in np.flatnonzero(given(own["authored"], Collider, "surface")):
        rows["material"][index] = material_of(colliders[index].surface)
    if len(bare):
        painted = np.isin(chassis_above(world, own["body"]), bare)
        painted &= ~given(own["authored"], Collider, "color")
        rows["colour"][painted] = fleet.paints[fleet.rows_of(own["body"][painted])]
    groups = [(meshes.get(None, shapes.box),)] * len(own)
    for index in np.flatnonzero((round_scale[:, 0] > 0) | own["is_cylinder"]):
        groups[index] = (_mesh(colliders[index], meshes),)
    for index in np.flatnonzero(np.isin(own["entity"], world.table(TextureMap)["entity"])):
        row, (mesh,) = rows[index], groups[index]
        key = mesh, tuple(row["scale"]), tiling_of(world, colliders[index].entity)
        groups[index], row["scale"] = (meshes.get(key, _textured, *key),), 1.0
        row["material"] = Material.FIXED
        row["colour"] = row["colour"] if colliders[index].given("color") else 1.0
    return Props(world, groups, own["body"], rows)


def _shown(world: BaseWorld, table: NDArray[Any], bare: NDArray[Any]) -> NDArray[np.bool_]:
    """Which colliders are drawn. A body's own mesh replaces all but a child's coloured ones."""
    dressed = [world.table(kind)["entity"] for kind in (Decor, Model, Pawn, Visual)]
    shaped = [world.table(kind)["entity"] for kind in (Building, CollisionNode, Pavement)]
    replaced = np.concatenate([*dressed, *shaped])
    built_in = np.setdiff1d(world.table(Chassis)["entity"], bare)
    covered = np.isin(table["body"], np.concatenate([*dressed, built_in]))
    coloured = given(table["authored"], Collider, "color")
    coloured |= np.isin(table["entity"], world.table(TextureMap)["entity"])
    return np.asarray(~np.isin(table["entity"], replaced) & (coloured | ~covered))


def _mesh(collider: Collider, meshes: MeshCache) -> Mesh:
    if collider.is_mesh:
        return meshes.get(collider.mesh, _two_sided, collider.mesh)
    if collider.is_hull:
        return meshes.get(collider.hull, polyhedron, collider.hull)
    if collider.is_cylinder:
        return meshes.get("cylinder", _cylinder)
    length = round(2 * collider.half.z / collider.rounding, 2)
    return meshes.get(length, shapes.capsule, 1.0, length)


def _textured(mesh: Mesh, scale: tuple[float, ...], tiling: Tiling) -> Mesh:
    return textured_solid(mesh.scaled(scale), tiling)


def _cylinder() -> Mesh:
    """A cylinder 1 m across and long. Its facets are few enough to show that it turns."""
    return shapes.cylinder(0.5, 1.0, segments=40)


def _two_sided(mesh: Triangles) -> Mesh:
    corners = mesh.corners().reshape(-1, 3)
    front = np.arange(len(corners)).reshape(-1, 3)
    return shapes.flat_shaded(corners, np.concatenate([front, front[:, ::-1]]))
