"""Walls, ramps and props, drawn in the shapes that they collide as."""

from collections import defaultdict

import numpy as np

from jounce.components import Body, Chassis, Collider
from jounce.engine.math import Vec3
from jounce.engine.physics.triangles import Triangles
from jounce.engine.render import shapes
from jounce.engine.render.instances import instances
from jounce.engine.render.materials import Material
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import compose
from jounce.engine.world import World
from jounce.systems.view.ground import material_of
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses, rows_of

TRIGGER_OPACITY = 0.45
_ONES = Vec3(1.0, 1.0, 1.0)


class Shapes:
    """Colliders that share a mesh, and are all static or all moving."""

    def __init__(self, world: World, mesh: Mesh, colliders: list[Collider]) -> None:
        table = world.table(Collider)
        own = table[rows_of(table, [each.entity for each in colliders])]
        self._mesh, self._centers, self._attitudes = mesh, own["center"], own["attitude"]
        self._bodies = rows_of(world.table(Body), own["body"]) if colliders[0].body else None
        self._instances = instances(
            self._centers,
            self._attitudes,
            [_scale(each) for each in colliders],
            [each.color.rgb() for each in colliders],
            opacity=np.where(own["trigger"], TRIGGER_OPACITY, 1.0),
            material=[_material(each) for each in colliders],
        )

    def batch(self, poses: Poses) -> Batch:
        if self._bodies is not None:
            self._instances["position"] = poses.points(self._bodies, self._centers)
            self._instances["rotation"] = compose(poses.rotations[self._bodies], self._attitudes)
        return self._mesh, self._instances


def collider_shapes(world: World, meshes: MeshCache) -> list[Shapes]:
    """Bodywork stands in for a vehicle's colliders, apart from those given a colour."""
    vehicles = set(world.table(Chassis)["entity"].tolist())
    groups: dict[tuple[Mesh, bool], list[Collider]] = defaultdict(list)
    for collider in world.all(Collider):
        if collider.body not in vehicles or collider.given("color"):
            groups[_mesh(collider, meshes), bool(collider.body)].append(collider)
    return [Shapes(world, mesh, colliders) for (mesh, _), colliders in groups.items()]


def _mesh(collider: Collider, meshes: MeshCache) -> Mesh:
    if collider.is_mesh:
        return meshes.get(collider.mesh, _two_sided, collider.mesh)
    if not collider.rounding:
        return meshes.get(None, shapes.box)
    length = round(2 * collider.half.z / collider.rounding, 2)
    return meshes.get(length, shapes.capsule, 1.0, length)


def _scale(collider: Collider) -> Vec3:
    if collider.is_mesh:
        return _ONES
    return _ONES * collider.rounding if collider.rounding else collider.half * 2


def _material(collider: Collider) -> Material:
    if collider.given("surface"):
        return material_of(collider.surface)
    return Material.PAINT if collider.trigger or collider.body else Material.FIXED


def _two_sided(mesh: Triangles) -> Mesh:
    corners = mesh.corners().reshape(-1, 3)
    front = np.arange(len(corners)).reshape(-1, 3)
    return shapes.faceted(corners, np.concatenate([front, front[:, ::-1]]))
