"""Draws roads that carry themselves: their surfaces, walls, decks and piers."""

from dataclasses import replace

import numpy as np

from jounce.components import Collider, Mount, Pavement, Piers, Road, RoadNetwork
from jounce.engine.geometry.lanes.road_map import StripKind
from jounce.engine.geometry.ribbons import Floats, Paving, lengths
from jounce.engine.physics.road import proportion
from jounce.engine.physics.surface import Surface
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import viaducts
from jounce.systems.view.scene.ground import ground_key, ground_under, material_of

CONCRETE = (0.78, 0.77, 0.74)
_CLEAR = 0.04  # m from the terrain, within which a road needs no deck.


def pavement_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """Batches for each pavement. Its top is decal layer 1, unless a `Road` draws that itself."""
    batches, ground = [], ground_key(world)
    roads = *(each.route for each in world.all(Road)), *(e.map for e in world.all(RoadNetwork))
    for pavement in world.all(Pavement):
        paving, surface = pavement.paving, pavement.surface
        rows = instances(paving.center, entity=pavement.entity)
        if len(paving.mesh.all):
            collider = world.get(pavement.entity, Collider)
            colour = collider.color.rgb() if collider.given("color") else CONCRETE
            spans, size = _carried_by(world, pavement.entity)
            key = paving, ground, size, colour
            structure = meshes.get(key, _structure, world, paving, size, colour)
            batches += [(structure, rows)] * bool(len(structure.triangles))
            is_spaced = world.has(pavement.entity, Piers)
            spacing = world.get(pavement.entity, Piers).spacing if is_spaced else viaducts.SPACING
            if spans and spacing and len(structure.triangles):
                piers = meshes.get((key, roads, spacing), _piers, world, spans, size, spacing)
                batches += [(piers, instances(entity=pavement.entity))] * bool(len(piers.triangles))
        if len(paving.mesh.normals) and not world.has(pavement.entity, Road):
            top = meshes.get((paving, surface), _top, paving, surface)
            batches.append((top, rows))
    return batches


def _carried_by(world: BaseWorld, entity: int) -> tuple[list[Floats], float]:
    """The stretches of a pavement that need piers, and its size against a full-size road's."""
    mount = world.get(entity, Mount)
    if world.has(entity, Road) and (road := world.get(entity, Road)).raised:
        span = _span_of_road(world, road)
        return [span], proportion(float(lengths(span[:, 0] - span[:, 1]).max()), mount)
    if world.has(entity, RoadNetwork):
        road_map = (network := world.get(entity, RoadNetwork)).map
        is_flat = not np.ptp(road_map.sections()[..., 2]) > mount.scale
        if not (is_flat or len(road_map.barriers)):  # Which include its own, solid piers.
            return _spans_of_map(network), mount.scale
    return [], mount.scale


def _smooth_part(paving: Paving) -> tuple[Floats, Floats]:
    normals = np.stack([paving.mesh.normals.array[name] for name in "abc"], axis=1)
    return paving.mesh.corners()[: len(normals)], normals


def _top(paving: Paving, surface: Surface) -> Mesh:
    corners, normals = _smooth_part(paving)
    mesh = Mesh.of(corners, normals, np.arange(3 * len(corners)))
    painted = mesh.with_material(material_of(surface), surface.color.rgb())
    return replace(painted, decal=1, casts_shadow=False)


def _structure(world: BaseWorld, paving: Paving, size: float, colour: Colour) -> Mesh:
    """The walls, and the deck where that is off the terrain. Each face has two sides."""
    corners, normals = _smooth_part(paving)
    walls = paving.mesh.corners()[len(corners) : len(paving.mesh.all) - paving.undrawn]
    placed = (corners + paving.center).reshape(-1, 3)
    heights = (placed - ground_under(world, placed))[:, 2].reshape(-1, 3)
    is_clear = (abs(heights) > _CLEAR * size).any(axis=1)
    deck = viaducts.deck(corners[is_clear], normals[is_clear], size)
    return _concrete(np.vstack([deck, walls]), colour)


def _piers(world: BaseWorld, spans: list[Floats], size: float, spacing: float) -> Mesh:
    """The piers under some stretches of road, clear of all the world's roads."""
    obstacles = [span for each in world.all(RoadNetwork) for span in _spans_of_map(each)]
    obstacles += [_span_of_road(world, each) for each in world.all(Road)]
    grounds = [ground_under(world, each.mean(axis=1))[:, 2].astype(float) for each in spans]
    return _concrete(viaducts.piers(spans, grounds, obstacles, size, spacing))


def _span_of_road(world: BaseWorld, road: Road) -> Floats:
    if not road.raised:
        edges = (np.column_stack([each, np.zeros(len(each))]) for each in road.edges())
        return np.stack([ground_under(world, each) for each in edges], axis=1)
    centers, across, left, right, _ = road.route.ribbon()
    return np.stack([centers + across * np.reshape(e, (-1, 1)) for e in (left, -right)], axis=1)


def _spans_of_map(network: RoadNetwork) -> list[Floats]:
    sections, strips = network.map.sections(), network.map.strips.array.tolist()
    return [sections[first:last] for finish, first, last in strips if finish == StripKind.ASPHALT]


def _concrete(triangles: Floats, colour: Colour = CONCRETE) -> Mesh:
    front = np.arange(3 * len(triangles)).reshape(-1, 3)
    mesh = shapes.flat_shaded(triangles.reshape(-1, 3), np.vstack([front, front[:, ::-1]]))
    return mesh.with_material(Material.FIXED, colour)
