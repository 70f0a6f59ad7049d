"""Draws maps' markings and sidewalks."""

import math
from dataclasses import replace

import numpy as np

from jounce.components import RoadNetwork
from jounce.engine.geometry.lanes.road_map import RoadMap, StripKind
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache

FAR_STRIDE = 3
PAINT_DISTANCE = 45.0  # m at a `detail` of 1, at which a line is a third of a pixel wide.
LOOKS = {
    StripKind.SIDEWALK: (Material.ASPHALT, (0.6, 0.59, 0.56), 2),
    StripKind.WHITE: (Material.ASPHALT, (0.88, 0.88, 0.86), 3),
    StripKind.YELLOW: (Material.ASPHALT, (0.9, 0.73, 0.2), 3),
}
"""The material, the colour and the decal layer of each finish. Asphalt is drawn as a pavement."""


def map_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """A batch for each finish of each map."""
    maps = [(network.map, network.entity) for network in world.all(RoadNetwork)]
    return [
        (meshes.get((each, finish), strip_mesh, each, finish), instances(entity=entity))
        for each, entity in maps
        for finish in LOOKS
        if (each.strips.array["finish"] == finish).any()
    ]


def strip_mesh(road_map: RoadMap, finish: StripKind) -> Mesh:
    """A map's strips of one finish, as a decal."""
    strips, (material, colour, layer) = road_map.strips.array, LOOKS[finish]
    is_paint = finish is not StripKind.SIDEWALK
    counts = strips["last"] - strips["first"]
    is_own = np.repeat(strips["finish"] == finish, counts)
    goes_on = np.ones(len(is_own), bool)
    goes_on[strips["last"] - 1] = False
    sections, near = road_map.sections()[is_own], np.flatnonzero(goes_on[is_own])
    # The cross product of a quadrilateral's diagonals is its normal, even where it tapers.
    ahead, behind = sections[near + 1], sections[near]
    faces = np.cross(ahead[:, 1] - behind[:, 0], ahead[:, 0] - behind[:, 1])
    normals = np.zeros((len(sections), 3)) + (0, 0, 1e-12)  # noqa: RUF005
    normals[near] += faces
    normals[near + 1] += faces
    triangles = 2 * near[:, None] + (0, 1, 3, 0, 3, 2)
    mesh = Mesh.of(sections, np.repeat(normals, 2, axis=0), triangles)
    # From afar, each strip keeps only every few of its sections, and its last.
    rows, ends = np.arange(len(sections)), ~goes_on[is_own]
    firsts = np.maximum.accumulate(np.where(np.roll(ends, 1), rows, 0))
    kept = np.where(ends, rows, rows - (rows - firsts) % FAR_STRIDE)
    return replace(
        mesh.with_material(material, colour),
        decal=layer,
        casts_shadow=False,
        stand_ins=np.add.outer(2 * kept, (0, 1)).ravel() if is_paint else None,
        draw_distance=PAINT_DISTANCE if is_paint else math.inf,
    )
