"""Every vehicle in a world as arrays, with its appearance."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.components import Body, Bodywork, Chassis, Demand
from jounce.engine.ecs.records.component import Component
from jounce.engine.render.arrays import Floats
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, Mounted, Rows, chassis_above, rows_of
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.vehicles.appearance import appearance_of
from jounce.systems.view.vehicles.instance_keys import instance_keys


class Fleet:
    """All vehicles, in the order of the `Chassis` table. Like ones share an `Appearance`.

    `origins` are the centres of their chassis boxes, from their centres of mass.
    """

    def __init__(self, world: BaseWorld, meshes: MeshCache) -> None:
        self._world, self.chassis = world, world.table(Chassis)
        self.entities = entities = self.chassis["entity"].copy()
        keys, firsts, self.appearance_index = np.unique(
            instance_keys(world), return_index=True, return_inverse=True
        )
        self.appearances = [
            meshes.get(key, appearance_of, world, vehicle)
            for key, vehicle in zip(keys.tolist(), entities[firsts].tolist(), strict=True)
        ]
        self.bodies, self._demands = (Columns(world, kind, entities) for kind in (Body, Demand))
        self.origins: Floats = -self.bodies["center_of_mass"]
        whole = np.where(self.bodies["joined_to"], self.bodies["joined_to"], entities)
        painted = np.where(Columns(world, Bodywork, entities).present, entities, whole)
        self.paints = Columns(world, Bodywork, painted).colours(Bodywork().color)

    def rows_of(self, bodies: ArrayLike) -> Rows:
        """The index in the fleet's arrays of each of some vehicles, or of what has each body."""
        return rows_of(self.chassis, chassis_above(self._world, np.asarray(bodies, int)))

    def per_vehicle(self, values: list[Any]) -> NDArray[Any]:
        """A value for each vehicle, from one for each appearance."""
        return np.asarray(np.asarray(values)[self.appearance_index])

    def parts(self, kind: type[Component], wanted: list[bool]) -> Mounted:
        """The components of a type on the chassis of the `wanted` appearances."""
        if not any(wanted):
            return Mounted(self._world, kind, [])
        every = Mounted(self._world, kind)
        shown = self.per_vehicle(wanted)[self.rows_of(every.carriers)]
        picked = every.entities[shown & np.isin(every.carriers, self.entities)]
        return Mounted(self._world, kind, picked)

    def running(self) -> NDArray[np.bool_]:
        """Which vehicles have a driver and power."""
        running: NDArray[np.bool_] = self.chassis["piloted"] & self._demands["powered"]
        return running
