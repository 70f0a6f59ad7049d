"""Draws the surfaces and walls of roads that carry themselves."""

from dataclasses import replace

import numpy as np

from jounce.components import Collider, Pavement, Road
from jounce.engine.geometry.ribbons import Paving
from jounce.engine.physics.surface import Surface
from jounce.engine.render.arrays import Floats
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.scene.ground import ground_key, ground_under, material_of

CONCRETE = (0.78, 0.77, 0.74)
DEPTH = 0.04  # m, at which the underside is drawn: enough for it not to shade the top.


def pavement_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """Batches for each pavement. Its top is decal layer 1, unless a `Road` draws that itself."""
    batches = []
    for pavement in world.all(Pavement):
        paving, surface = pavement.paving, pavement.surface
        rows = instances(paving.center, entity=pavement.entity)
        if len(paving.mesh.all):
            collider = world.get(pavement.entity, Collider)
            colour = collider.color.rgb() if collider.given("color") else CONCRETE
            key = paving, colour, ground_key(world)
            structure = meshes.get(key, _structure, world, paving, colour)
            batches += [(structure, rows)] * bool(len(structure.triangles))
        if len(paving.mesh.normals) and not world.has(pavement.entity, Road):
            top = meshes.get((paving, surface), _top, paving, surface)
            batches.append((top, rows))
    return batches


def _smooth_part(paving: Paving) -> tuple[Floats, Floats]:
    normals = np.stack([paving.mesh.normals.array[name] for name in "abc"], axis=1)
    return paving.mesh.corners()[: len(normals)], normals


def _top(paving: Paving, surface: Surface) -> Mesh:
    corners, normals = _smooth_part(paving)
    mesh = Mesh.of(corners, normals, np.arange(3 * len(corners)))
    painted = mesh.with_material(material_of(surface), surface.color.rgb())
    return replace(painted, decal=1, casts_shadow=False)


def _structure(world: BaseWorld, paving: Paving, colour: Colour) -> Mesh:
    """The walls, and the underside where that is off the terrain. Each has two sides."""
    corners, normals = _smooth_part(paving)
    walls = paving.mesh.corners()[len(corners) : len(paving.mesh.all) - paving.undrawn]
    placed = (corners + paving.center).reshape(-1, 3)
    heights = (placed - ground_under(world, placed))[:, 2].reshape(-1, 3)
    is_clear = (abs(heights) > DEPTH).any(axis=1)
    points = np.vstack([(corners - DEPTH * normals)[is_clear], walls]).reshape(-1, 3)
    front = np.arange(len(points)).reshape(-1, 3)
    mesh = shapes.flat_shaded(points, np.vstack([front, front[:, ::-1]]))
    return mesh.with_material(Material.FIXED, colour)
