"""Draws each `Sign`."""

from jounce.components import Sign
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Mounted
from jounce.systems.view.mesh_cache import MeshCache, params_key
from jounce.systems.view.meshes.signs import sign_meshes
from jounce.systems.view.scene.props import Props


def sign_props(world: BaseWorld, meshes: MeshCache) -> Props:
    """An instance for each sign. Those that are alike share their meshes."""
    own = Mounted(world, Sign, static=True)
    groups = [meshes.get(params_key(each), sign_meshes, each) for each in world.all(Sign)]
    return Props(
        world, groups, own.carriers, instances(own.offsets, own.attitudes, entity=own.entities)
    )
