"""The arms and springs that show under a vehicle that rides high."""

import numpy as np

from jounce.components import Health, Wheel
from jounce.engine.render.instances import instances
from jounce.engine.render.rotation import pointing
from jounce.engine.world import World
from jounce.systems.view import fitting_meshes
from jounce.systems.view.columns import Columns
from jounce.systems.view.copies import Copies
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.wheels import hubs_of


class Springs:
    """Two arms and a spring for each wheel, stretched from the body to the hub."""

    def __init__(self, world: World, meshes: MeshCache, fleet: Fleet) -> None:
        wanted = [design.shows_springs for design in fleet.designs]
        self._wheels = wheels = fleet.parts(Wheel, wanted, times=3)
        owners, part = fleet.numbers(wheels.carriers), np.repeat([0, 1, 2], len(wheels) // 3)
        radii, (x, y, z) = wheels["radius"], wheels.places.T
        floor = -0.42 * fleet.chassis["size"][owners, 2]
        anchors = np.column_stack(
            [
                x + radii * np.array([0.55, -0.55, 0])[part],
                y * np.array([0.12, 0.12, 0.6])[part],
                np.where(part == 2, np.maximum(floor, z + 0.85 * radii), floor),
            ]
        )
        self._anchors = anchors + fleet.origins[owners]
        self._inward = np.outer(-np.sign(y) * wheels["width"] / 2, (0, 1, 0))
        self._health = Columns(world, Health, wheels.carriers)
        thickness = radii * np.array([0.08, 0.08, 0.19])[part]
        looks = [(meshes.get(None, build),) for build in (fitting_meshes.link, fitting_meshes.coil)]
        rows = instances(anchors, scale=thickness[:, None])
        self.copies = Copies(looks, part // 2, wheels.bodies, rows)

    def animate(self, poses: Poses) -> None:
        rows, hubs = self.copies.rows, hubs_of(self._wheels, poses) + self._inward
        spans = self._anchors - hubs
        rows["position"], rows["rotation"] = hubs, pointing(spans)
        rows["scale"][:, 2], rows["soot"] = np.linalg.norm(spans, axis=1), self._health["wrecked"]
