"""Draws each `Building`, and the buildings of maps."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from jounce.components import Building, Collider, RoadNetwork
from jounce.engine.geometry.lanes.buildings import Buildings
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import Floats
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache, params_key
from jounce.systems.view.meshes import buildings as shapes
from jounce.systems.view.scene.props import Props

TILE = 400.0  # m. A map's buildings are drawn by tiles, so that those out of view are culled.


def map_building_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """Batches for the walls and the roofs of each map."""
    every = (each.map.buildings for each in world.all(RoadNetwork))
    return [batch for each in every for batch in meshes.get(each, _tiled, each)]


def building_props(world: BaseWorld, meshes: MeshCache) -> Props:
    """An instance for each `Building`, in the pose of its collider."""
    groups, colliders = [], []
    for building in world.all(Building):
        colliders.append(box := world.get(building.entity, Collider))
        colour = box.color.rgb() if box.given("color") else tuple(shapes.WALL_COLOURS[0])
        key = params_key(building), box.half, colour
        groups.append(meshes.get(key, _house, building, box.half, colour))
    rows = instances(
        np.reshape([each.center for each in colliders], (-1, 3)),
        np.reshape([each.attitude for each in colliders], (-1, 4)),
        entity=[each.entity for each in colliders],
    )
    return Props(world, groups, np.array([each.body for each in colliders], int), rows)


def _house(building: Building, half: Vec3, colour: tuple[float, ...]) -> tuple[Mesh, Mesh]:
    top = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]) * half
    after = np.roll(top, -1, axis=0)
    walls = np.stack([top * (1, 1, -1), after * (1, 1, -1), after, top], axis=1)
    if building.roof:
        roof = shapes.hipped_roof(np.array(half), building.roof, building.roof_color.rgb())
    else:
        roof = shapes.flat_roofs(top[[[0, 1, 2], [0, 2, 3]]])
    return shapes.facades(walls, [colour] * 4), roof


def _tiled(buildings: Buildings) -> list[Batch]:
    walls, roofs, batches = buildings.walls(), buildings.roofs(), []
    colours = shapes.WALL_COLOURS[buildings.wall_owners.array % len(shapes.WALL_COLOURS)]
    for corner, own in _tiles(walls):
        batches.append((shapes.facades(walls[own] - corner, colours[own]), instances(corner)))
    for corner, own in _tiles(roofs):
        shades = 0.8 + 0.1 * (buildings.roof_owners.array[own] % 5)
        greys = np.tile(np.outer(shades.repeat(3), shapes.FLAT_ROOF), (2, 1))
        batches.append((shapes.flat_roofs(roofs[own] - corner, greys), instances(corner)))
    return batches


def _tiles(faces: Floats) -> Iterator[tuple[Floats, NDArray[np.bool_]]]:
    """The corner of each tile, and which faces begin in it."""
    tiles = np.floor(faces[:, 0, :2] / TILE) @ (1, 1j)
    for tile in np.unique(tiles):
        yield np.array([tile.real, tile.imag, 0.0]) * TILE, tiles == tile
