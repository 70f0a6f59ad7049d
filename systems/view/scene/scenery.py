"""Draws `Scenery`, and lights its lamp posts."""

import math

import numpy as np

from jounce.components import Mount, Ornament, Scenery
from jounce.components.scenery.ornaments import USUAL
from jounce.engine.math import Quat
from jounce.engine.render.arrays import rotate
from jounce.engine.render.instances import Batch, Instances, instances
from jounce.engine.render.lights import Light, Lights, lights
from jounce.engine.render.materials import Material
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.ornaments.street import BOLLARD_LIGHT, LANTERN
from jounce.systems.view.meshes.ornaments.works import BUOY_LIGHT
from jounce.systems.view.scene.decor import shared_mesh

SPREAD, STRENGTH, LAMPLIGHT = math.radians(168), 3.8, (1.0, 0.84, 0.6)
# The place of the light of each shape that has one, its reach and its flare, at the usual size.
_LIGHTS: dict[int, tuple[tuple[float, float, float], float, float]] = {
    Ornament.LAMP_POST: (LANTERN, 23.0, 1.0),
    Ornament.BOLLARD: (BOLLARD_LIGHT, 0.0, 0.9),
    Ornament.BUOY: (BUOY_LIGHT, 0.0, 1.4),
}


def scenery_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """A batch for each shape in each `Scenery`."""
    return [(shared_mesh(shape, meshes), rows) for shape, rows in _by_shape(world, meshes)]


def scenery_lights(world: BaseWorld, meshes: MeshCache) -> Lights:
    """A light that points down from each lamp post, and a flare on each bollard and buoy."""
    found = [_lit(*each) for each in _by_shape(world, meshes) if each[0] in _LIGHTS]
    return np.concatenate([np.zeros(0, Light.dtype), *found])


def _by_shape(world: BaseWorld, meshes: MeshCache) -> list[tuple[int, Instances]]:
    found = []
    for scenery in world.all(Scenery):
        mount = world.get(scenery.entity, Mount)
        key = scenery.entity, scenery.items, mount.offset, mount.attitude
        found += meshes.get(key, _instances, scenery, mount)
    return found


def _instances(scenery: Scenery, mount: Mount) -> list[tuple[int, Instances]]:
    items = scenery.items.rows.array
    rows = instances(
        rotate(mount.attitude, items["position"]) + mount.offset,
        np.transpose(mount.attitude * Quat(*items["attitude"].T)),
        items["size"],
        items["color"],
        material=Material.FIXED,
        entity=scenery.entity,
    )
    return [(shape, rows[items["shape"] == shape]) for shape in np.unique(items["shape"]).tolist()]


def _lit(shape: int, posts: Instances) -> Lights:
    lantern, reach, flare = _LIGHTS[shape]
    scales = posts["scale"] / USUAL[Ornament(shape)].size
    places, tall = posts["position"] + rotate(posts["rotation"], scales * lantern), scales[:, 2]
    return lights(
        places,
        (0, 0, -1),
        reach * tall,
        SPREAD,
        LAMPLIGHT,
        STRENGTH,
        height=lantern[2] * tall,
        flare=flare * tall,
    )
