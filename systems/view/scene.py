"""Everything in a world that is drawn, as batches for the renderer."""

from jounce.engine.render.renderer import Batch
from jounce.engine.world import World
from jounce.systems.view.colliders import Shapes, collider_shapes
from jounce.systems.view.ground import ground_batches
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.roads import road_batches
from jounce.systems.view.vehicles import Fleet, fleets
from jounce.systems.view.wheels import Wheels


class Scene:
    """Surveys the world when its make-up changes. In between, a frame only reads whole columns."""

    def __init__(self, world: World) -> None:
        self._world, self._meshes = world, MeshCache()
        self._survey()

    def batches(self, poses: Poses) -> list[Batch]:
        if self._revision != self._world.revision:
            self._survey()
        return [*self._scenery, *(group.batch(poses) for group in self._groups)]

    def _survey(self) -> None:
        world, meshes = self._world, self._meshes
        self._revision: int = world.revision
        self._scenery = [*ground_batches(world, meshes), *road_batches(world, meshes)]
        self._groups: list[Shapes | Fleet | Wheels] = [
            *collider_shapes(world, meshes),
            *fleets(world, meshes),
            Wheels(world, meshes),
        ]
        meshes.sweep()
