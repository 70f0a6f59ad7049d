"""Draws planes and heightfields, and lays other meshes on them."""

from dataclasses import replace

import numpy as np

from jounce.components import Heightfield, Landscape, Plane
from jounce.engine.geometry.primitives import EDGE_TOLERANCE
from jounce.engine.math import UP, shortest_arc
from jounce.engine.physics.surface import Surface
from jounce.engine.render.arrays import Floats
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes import terrain
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache, params_key
from jounce.systems.view.meshes.landscape import landscaped
from jounce.systems.view.scene.textures import textured, textured_from_above, tiling_of

LIFT = 0.01  # m, of what lies on the ground
ROUGH = 0.1  # m; a heightfield with less relief is only a rough patch
WIDEST_PATCH = 20.0  # m
PATCH_LAYER = 2  # Above that of a road that it lies on.


def material_of(surface: Surface) -> Material:
    """The material that draws a surface's `texture`."""
    return Material[surface.texture.name]


def ground_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """A batch for each heightfield, then each plane: what hills hide then goes unshaded."""
    batches = []
    for field in world.all(Heightfield):
        layer = PATCH_LAYER if _is_patch(world, field) else 0
        key = field.heights, field.gain, field.cell_size, field.surface, layer
        mesh = meshes.get(key, _hills_mesh, field, layer)
        if world.has(field.entity, Landscape):
            landscape, place = world.get(field.entity, Landscape), (field.corner.z, _bed(world))
            mesh = meshes.get(
                (mesh, params_key(landscape), place), landscaped, mesh, landscape, *place
            )
        if tiling := tiling_of(world, field.entity):
            mesh = meshes.get((mesh, tiling), textured_from_above, mesh, tiling, True)
        batches.append((mesh, instances(field.corner, entity=field.entity)))
    for plane in world.all(Plane):
        mesh = meshes.get(plane.surface, _plane_mesh, plane.surface)
        if tiling := tiling_of(world, plane.entity):
            mesh = meshes.get((mesh, tiling), textured, mesh, tiling)
        tilt = shortest_arc(UP, plane.normal)
        batches.append((mesh, instances(plane.point, tilt, entity=plane.entity)))
    return batches


def ground_key(world: BaseWorld) -> tuple[object, ...]:
    """All that `lay_on_ground` depends on, as a cache key."""
    planes = ((each.point, each.normal) for each in world.all(Plane))
    hills = ((e.heights, e.gain, e.cell_size, e.corner) for e in world.all(Heightfield))
    return *planes, *hills


def is_hilly(world: BaseWorld) -> bool:
    """Whether the world has a heightfield that is more than a rough patch."""
    return not all(_is_patch(world, field) for field in world.all(Heightfield))


def lay_on_ground(world: BaseWorld, mesh: Mesh) -> Mesh:
    """Move each vertex up or down to the highest terrain there, or to 0 where there is none."""
    points = mesh.positions[:, :2]
    heights, normals = np.full(len(points), -np.inf), np.tile(UP, (len(points), 1))
    for plane in world.all(Plane):
        level = plane.point.z - (points - plane.point[:2]) @ plane.normal[:2] / plane.normal.z
        higher = level > heights
        heights[higher], normals[higher] = level[higher], plane.normal
    for field in world.all(Heightfield):
        half = np.array(field.size()[:2]) / 2
        inside = (abs(points - field.corner[:2] - half) <= half + EDGE_TOLERANCE).all(axis=1)
        if not inside.any():
            continue
        grid = field.heights.grid() * field.gain
        if _is_patch(world, field):
            grid = np.full_like(grid, grid.min())
        laid = terrain.draped(mesh.moved(-field.corner), grid, field.cell_size, field.corner.z)
        higher = inside & (laid.positions[:, 2] > heights)
        heights[higher], normals[higher] = laid.positions[higher, 2], laid.normals[higher]
    heights[np.isinf(heights)] = 0.0
    return replace(mesh, positions=np.column_stack([points, heights + LIFT]), normals=normals)


def ground_under(world: BaseWorld, points: Floats) -> Floats:
    """Each point moved up or down to lie just on the terrain."""
    return lay_on_ground(world, Mesh.of(points, np.tile(UP, (len(points), 1)), [])).positions


def _is_patch(world: BaseWorld, field: Heightfield) -> bool:
    """Whether a heightfield is a rough patch on a plane, such as cobbles. Roads ignore it."""
    grid = field.heights.grid()
    small = min(grid.shape) * field.cell_size <= WIDEST_PATCH
    return bool(world.all(Plane) and small and np.ptp(grid) * field.gain <= ROUGH)


def _bed(world: BaseWorld) -> tuple[float, Colour] | None:
    """The height and the colour of the highest level plane, if there is one."""
    level = (each for each in world.all(Plane) if each.normal == UP)
    return max(((each.point.z, each.surface.color.rgb()) for each in level), default=None)


def _plane_mesh(surface: Surface) -> Mesh:
    return terrain.endless_plane().with_material(material_of(surface), surface.color.rgb())


def _hills_mesh(field: Heightfield, layer: int) -> Mesh:
    mesh = terrain.heightfield(field.heights.grid() * field.gain, field.cell_size)
    return replace(
        mesh.with_material(material_of(field.surface), field.surface.color.rgb()), decal=layer
    )
