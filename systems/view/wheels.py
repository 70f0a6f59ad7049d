"""Wheels that steer, spin and travel, carried by their body as it is drawn."""

import numpy as np

from jounce.components import Body, Mount, Wheel
from jounce.engine.render.instances import instances
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import about, compose, unit
from jounce.engine.world import World
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses, rows_of
from jounce.systems.view.wheel_mesh import wheel_mesh


class Wheels:
    """Every wheel that is on a body."""

    def __init__(self, world: World, meshes: MeshCache) -> None:
        wheels, mounts = world.table(Wheel), world.table(Mount)
        mounted = np.flatnonzero(np.isin(wheels["entity"], mounts["entity"][mounts["body"] != 0]))
        carriers = mounts["body"][rows_of(mounts, wheels["entity"][mounted])]
        self._world, self._mesh = world, meshes.get(None, wheel_mesh)
        self._rows, self._bodies = mounted, rows_of(world.table(Body), carriers)
        sizes = np.column_stack([wheels[name][mounted] for name in ("radius", "width", "radius")])
        self._instances = instances(np.zeros_like(sizes), scale=sizes)

    def batch(self, poses: Poses) -> Batch:
        wheels, rows, lags = self._world.table(Wheel), self._rows, poses.lags[self._bodies]
        hubs = wheels["hub"][rows]
        hubs[:, 2] += wheels["travel"][rows] - wheels["travel_speed"][rows] * lags
        rolled = about((0, 1, 0), wheels["angle"][rows] - wheels["spin"][rows] * lags)
        # The shortest turn from Y to the axle is (1 + Y·axle, Y × axle), made a unit.
        x, y, z = wheels["axle"][rows].T
        steered = unit(np.column_stack([1 + y, z, np.zeros_like(y), -x]))
        carried = poses.rotations[self._bodies]
        self._instances["position"] = poses.points(self._bodies, hubs)
        self._instances["rotation"] = compose(carried, compose(steered, rolled))
        return self._mesh, self._instances
