"""Draws roads as ribbons on the ground. Asphalt ones that can be followed have markings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.components import Mount, Road, TextureMap
from jounce.components.lanes import Lanes
from jounce.engine.geometry.centre_line import Route
from jounce.engine.geometry.lanes.road_map import RoadMap, StripKind
from jounce.engine.physics.road import proportion
from jounce.engine.physics.surface import Texture
from jounce.engine.render.arrays import Floats, unit
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.terrain import offset_line, ribbon
from jounce.engine.runtime.world import BaseWorld, snapshotter_of
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.scene.ground import (
    LIFT,
    ground_key,
    ground_under,
    is_hilly,
    lay_on_ground,
    material_of,
)
from jounce.systems.view.scene.maps import strip_mesh
from jounce.systems.view.scene.textures import textured_road, tiling_of

SHORTEST_KERB = 5  # segments
KERB_HEIGHT = 0.06  # m, at 0.8 m wide. The tires do not feel it, so more would swallow them.
HILL_STRIP = 2.0  # m; narrow enough to follow a hillside
FLAT_STRIP = 25.0  # m; narrow enough for depth to tell one layer from the next
MAX_STRIPS = 32
MAX_DISCS = 200  # By which a road is tested for overlap with another.
MAX_LAYERS = 4  # Each is drawn nearer the eye, and too many would cover what stands on them.


class Lines(Enum):
    """The lines that the shader draws on a road. One with junctions has strips of paint instead."""

    NONE = 0
    EDGES = 1
    EDGES_AND_MIDDLE = 2


def road_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """A batch for each road, and one of paint. The later road lies on top, as for the tires."""
    if not (roads := world.all(Road)):
        return []
    lanes = snapshotter_of(world).context.service(Lanes)  # Drawing must run no set-up.
    lanes.catch_up()
    ground, layout, batches = ground_key(world), lanes.sources.roads, []
    every, looks = [], []
    for road in roads:
        is_lined = road.follow and road.surface.texture is Texture.ASPHALT
        lines = Lines.EDGES if road.entity in layout.undivided else Lines.EDGES_AND_MIDDLE
        every.append(lines if is_lined and road.entity not in layout.painted else Lines.NONE)
        is_plain = road.entity in layout.painted or (
            every[-1] is Lines.NONE and not road.kerb_width
        )
        is_even = is_plain and not world.has(road.entity, TextureMap)
        looks.append((road.surface.texture, road.surface.color) if is_even else road.entity)
    routes = tuple(road.route for road in roads)
    layers, paint_layer = meshes.get((routes, *looks), _layers, routes, looks), 2
    for road, lines, layer in zip(roads, every, layers, strict=True):
        if road.follow and road.surface.texture is Texture.ASPHALT:
            paint_layer = max(paint_layer, layer + 1)
        key = road.route, road.surface, lines, layer, None if road.raised else ground
        build = _raised_mesh if road.raised else _road_mesh
        batches.append(
            _batch(world, meshes, road, meshes.get(key, build, world, road, lines, layer))
        )
    if len(layout.map.strips):
        paint = meshes.get((layout.map, paint_layer), _paint_mesh, layout.map, paint_layer)
        batches.append((paint, instances()))
    return batches


def _batch(world: BaseWorld, meshes: MeshCache, road: Road, mesh: Mesh) -> Batch:
    if tiling := tiling_of(world, road.entity):
        mesh = meshes.get((mesh, tiling), textured_road, mesh, tiling)
    return mesh, instances(entity=road.entity)


def _paint_mesh(road_map: RoadMap, layer: int) -> Mesh:
    mesh = strip_mesh(road_map, StripKind.WHITE)
    return replace(mesh, positions=mesh.positions + mesh.normals * LIFT, decal=layer)


def _lined(top: Mesh, road: Road, lines: Lines) -> Mesh:
    """A road's top in its material. A half width below 0 leaves the middle line out."""
    if lines is Lines.NONE:
        top = replace(top, markings=top.markings * (1, 1, 0))
    elif lines is Lines.EDGES:
        top = replace(top, markings=top.markings * (1, 1, -1))
    material = material_of(road.surface) if lines is Lines.NONE else Material.ROAD
    return top.with_material(material, road.surface.color.rgb())


def _layers(routes: Sequence[Route], looks: Sequence[object]) -> list[int]:
    """Each road's decal layer: above the earlier ones that it overlaps, unless they look alike."""
    discs = [_discs(each) for each in routes]
    layers: list[int] = []
    lows = np.array([(centres - radius).min(axis=0) for centres, radius in discs])
    highs = np.array([(centres + radius).max(axis=0) for centres, radius in discs])
    for index, (centres, radius) in enumerate(discs):
        layer = 1
        is_near = ((lows < highs[index]) & (lows[index] < highs)).all(axis=1)
        for other in np.flatnonzero(is_near[:index]).tolist():
            wanted, (others, reach) = layers[other] + (looks[other] != looks[index]), discs[other]
            if wanted > layer:
                gaps = abs((centres @ (1, 1j))[:, None] - others @ (1, 1j))
                layer = wanted if gaps.min() < radius + reach else layer
        layers.append(min(layer, MAX_LAYERS))
    return layers


def _discs(route: Route) -> tuple[Floats, float]:
    """The centres and the radius of some discs that cover a road, seen from above."""
    segments = route.segments.array
    every = math.ceil(len(segments) / MAX_DISCS)
    half_width = max(segments["left"].max(), segments["right"].max()) + segments["kerb"].max()
    return segments["start"][::every, :2], half_width + every * segments["length"].max()


def _road_mesh(world: BaseWorld, road: Road, lines: Lines, layer: int) -> Mesh:
    segments, closed = road.route.segments.array, road.route.closed
    last = segments[-1]
    end = segments["start"][0] if closed else last["start"] + last["direction"] * last["length"]
    line = np.vstack([segments["start"], end])
    at_points = segments[[*range(len(segments)), 0 if closed else -1]]
    left, right = at_points["left"], -at_points["right"]
    edges = offset_line(line, left), offset_line(line, right)
    strip_width = HILL_STRIP if is_hilly(world) else FLAT_STRIP
    strips = min(math.ceil((left - right).max() / strip_width), MAX_STRIPS)
    scale = min(proportion((left - right).max(), world.get(road.entity, Mount)), 1.0)
    parts = [_lined(ribbon(*edges, strips=strips, scale=scale), road, lines)]
    if not closed:
        ends = _round_end(edges[0][-1], edges[1][-1]), _round_end(edges[1][0], edges[0][0])
        parts += [_lined(each, road, Lines.NONE) for each in ends]
    parts = [lay_on_ground(world, merge(parts))]
    for one, two in (left + road.kerb_width, left), (right, right - road.kerb_width):
        for edge, other in _kerbs(line, one, two, at_points):
            sides = ground_under(world, edge), ground_under(world, other)
            crown = KERB_HEIGHT * min(road.kerb_width / 0.8, 1.0)
            parts.append(ribbon(*sides, Material.KERB, strips=2, crown=crown, scale=scale))
    return replace(merge(parts), decal=layer)


def _raised_mesh(world: BaseWorld, road: Road, lines: Lines, layer: int) -> Mesh:
    """The top of a raised road, with any kerbs. `pavement_batches` draws what holds it up."""
    centers, across, left, right, _ = road.route.ribbon()
    offsets = left + road.kerb_width, left, -right, -right - road.kerb_width
    edges = [centers + across * np.reshape(each, (-1, 1)) for each in offsets]
    widest = float(np.max(left + right))
    scale = min(proportion(widest, world.get(road.entity, Mount)), 1.0)
    strips = min(math.ceil(widest / (HILL_STRIP * scale)), MAX_STRIPS)
    parts = [_lined(ribbon(edges[1], edges[2], strips=strips, scale=scale), road, lines)]
    if road.kerb_width:
        parts += [ribbon(edges[n], edges[n + 1], Material.KERB, scale=scale) for n in (0, 2)]
    return replace(merge(parts), decal=layer)


def _round_end(left: Floats, right: Floats) -> Mesh:
    """The half disc beyond two edges, on which the tires still find the road."""
    middle, half = (left + right) / 2, (left - right) / 2
    angles = np.linspace(0, 0.499 * math.pi, 13)[:, None]
    ahead = unit(np.cross(half, (0, 0, 1))) * np.linalg.norm(half)
    spine = middle + np.sin(angles) * ahead
    return ribbon(spine + np.cos(angles) * half, spine - np.cos(angles) * half, strips=6)


def _kerbs(
    line: Floats, left: Floats, right: Floats, segments: NDArray[Any]
) -> Iterator[tuple[Floats, Floats]]:
    """The edges of a band between two offsets, wherever the line bends and leaves it room."""
    wanted = (segments["kerb"] > 0) & (segments["curvature"] * (left + right) / 2 < 0.5)
    if not wanted.any():
        return
    if not wanted.any():
        return
    edges = offset_line(line, left), offset_line(line, right)
    for start, stop in np.flatnonzero(np.diff(wanted, prepend=False, append=False)).reshape(-1, 2):
        if stop - start >= SHORTEST_KERB:
            yield edges[0][start:stop], edges[1][start:stop]
