"""Everything in a world that is drawn, as batches for the renderer."""

from typing import Protocol

import numpy as np

from jounce.components import Body, Bodywork, Wheel
from jounce.engine.render.beams import Beams
from jounce.engine.render.renderer import Batch
from jounce.engine.world import World
from jounce.systems.view.colliders import collider_props
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.copies import Copies, Rigging
from jounce.systems.view.decor import decor_props, scattered_batches
from jounce.systems.view.figures import Riders, Walkers
from jounce.systems.view.fittings import Launchers, Stands
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.ground import ground_batches
from jounce.systems.view.headlights import Headlights
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.roads import road_batches
from jounce.systems.view.rotors import Rotors
from jounce.systems.view.springs import Springs
from jounce.systems.view.vehicles import Bodies
from jounce.systems.view.wheels import Wheels


class Group(Protocol):
    copies: Copies

    def animate(self, poses: Poses) -> None: ...


class Scene:
    """Surveys the world when its make-up changes. In between, a frame only reads whole columns."""

    def __init__(self, world: World) -> None:
        self._world, self._meshes, self._revision = world, MeshCache(), -1

    def batches(self, poses: Poses) -> list[Batch]:
        self.survey()
        for group in self._groups:
            group.animate(poses)
        return self._scenery + self._rigging.batches(poses)

    def beams(self, poses: Poses) -> Beams:
        self.survey()
        return self._headlights.beams(poses)

    def survey(self) -> bool:
        """Bring `fleet` and `wheels` up to date. Returns whether they had to be."""
        world, meshes = self._world, self._meshes
        if self._revision == world.revision:
            return False
        self.fleet = fleet = Fleet(world, meshes)
        self.wheels = wheels = Mounted(world, Wheel)
        self._scenery = ground_batches(world, meshes) + road_batches(world, meshes)
        self._scenery += scattered_batches(world, meshes)
        self._headlights = Headlights(world, fleet)
        props = collider_props(world, meshes), decor_props(world, meshes)
        self._scenery += [batch for each in props for batch in each.still]
        groups: list[Group] = [
            *props,
            Walkers(world, meshes),
            Riders(world, meshes, fleet),
            Launchers(world, meshes, fleet),
            Stands(world, meshes),
            Rotors(world, meshes, fleet),
            Springs(world, meshes, fleet),
            Bodies(fleet),
            Wheels(world, meshes, fleet, wheels),
        ]
        self._groups = [group for group in groups if len(group.copies.rows)]
        bodywork = Columns(world, Bodywork, world.table(Body)["entity"])
        opacities = np.where(bodywork.present, bodywork["opacity"], 1.0)
        copies = [group.copies for group in groups]
        self._rigging = Rigging(copies, opacities if (opacities < 1).any() else None)
        meshes.sweep()
        self._revision = world.revision
        return True
