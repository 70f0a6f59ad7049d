"""Draws traffic lights: a post and a head for each, and the lens that is lit."""

import numpy as np

from jounce.components import Aspect, Mount, TrafficLight
from jounce.engine.render.arrays import rotate
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns
from jounce.systems.view.instancing import InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses

# Each lens's height, in m, and its colour.
LENSES = {
    Aspect.RED: (3.4, (1.0, 0.12, 0.08)),
    Aspect.AMBER: (3.0, (1.0, 0.65, 0.05)),
    Aspect.GREEN: (2.6, (0.1, 1.0, 0.45)),
}


class TrafficLightInstances(InstanceSet):
    """The world's traffic lights. They are on no body, so it makes their batches itself."""

    def __init__(self, world: BaseWorld, meshes: MeshCache) -> None:
        self._lights = lights = world.table(TrafficLight)
        self._meshes: list[Mesh] = []
        if len(lights):
            mounts = Columns(world, Mount, lights["entity"])
            feet = mounts["offset"] + rotate(mounts["attitude"], lights["post"])
            self._rows = instances(
                feet, mounts["attitude"], mounts["scale"][:, None], entity=lights["entity"]
            )
            self._rows["lamp"] = 1.0
            self._post = meshes.get("traffic light", _post)
            self._meshes = [meshes.get(("lens", each), _lit_lens, each) for each in Aspect]

    def batches(self, poses: Poses) -> list[Batch]:
        """The posts, and the lenses that are lit now."""
        if not self._meshes:
            return []
        colors = self._lights["color"]
        lit = [(mesh, self._rows[colors == each]) for each, mesh in enumerate(self._meshes)]
        return [(self._post, self._rows), *(each for each in lit if len(each[1]))]


def _lens(aspect: Aspect, radius: float) -> Mesh:
    return shapes.sphere(radius, 10).scaled((0.6, 1, 1)).moved((-0.19, 0, LENSES[aspect][0]))


def _lit_lens(aspect: Aspect) -> Mesh:
    return _lens(aspect, 0.17).with_material(Material.LAMP, LENSES[aspect][1])


def _post() -> Mesh:
    pole = shapes.rod((0, 0, -0.2), (0, 0, 2.4), 0.07, 8)
    head = shapes.bevelled_box((0.36, 0.46, 1.3), 0.04).moved((0, 0, 3.0))
    dark = [
        _lens(each, 0.14).with_material(Material.FIXED, np.multiply(colour, 0.2))
        for each, (_, colour) in LENSES.items()
    ]
    pole = pole.with_material(Material.FIXED, (0.45, 0.47, 0.5))
    return merge([pole, head.with_material(Material.FIXED, (0.08, 0.09, 0.1)), *dark])
