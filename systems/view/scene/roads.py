"""Draws roads as ribbons on the ground. Asphalt ones that can be followed have markings."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.components import Mount, Road
from jounce.engine.physics.road import proportion
from jounce.engine.physics.surface import Texture
from jounce.engine.render.arrays import Floats, unit
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.terrain import offset_line, ribbon
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.scene.ground import (
    ground_key,
    ground_under,
    is_hilly,
    lay_on_ground,
    material_of,
)

SHORTEST_KERB = 5  # segments
KERB_HEIGHT = 0.06  # m, at 0.8 m wide. The tires do not feel it, so more would swallow them.
HILL_STRIP = 2.0  # m; narrow enough to follow a hillside
FLAT_STRIP = 25.0  # m; narrow enough for depth to tell one layer from the next
MAX_STRIPS = 32
MAX_LAYERS = 4  # Each is drawn nearer the eye, and too many would cover what stands on them.


def road_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """A batch for each road. Where roads cross, the later lies on top, as it does for the tires."""
    ground, batches = ground_key(world), []
    laid: list[tuple[Floats, int]] = []
    for road in world.all(Road):
        if road.raised:
            key = road.route, road.surface, road.follow
            batches.append((meshes.get(key, _raised_mesh, world, road), instances()))
            continue
        low, high = bounds = _bounds(road)
        under = (layer for (a, b), layer in laid if (a < high).all() and (low < b).all())
        layer = min(max(under, default=0) + 1, MAX_LAYERS)
        laid.append((bounds, layer))
        laid_key = road.route, road.surface, road.follow, layer, ground
        batches.append((meshes.get(laid_key, _road_mesh, world, road, layer), instances()))
    return batches


def _bounds(road: Road) -> Floats:
    segments = road.route.segments.array
    points = segments["start"][:, :2]
    reach = max(segments["left"].max(), segments["right"].max())
    return np.array([points.min(axis=0) - reach, points.max(axis=0) + reach])


def _road_mesh(world: BaseWorld, road: Road, layer: int) -> Mesh:
    segments, closed = road.route.segments.array, road.route.closed
    last = segments[-1]
    end = segments["start"][0] if closed else last["start"] + last["direction"] * last["length"]
    line = np.vstack([segments["start"], end])
    at_points = segments[[*range(len(segments)), 0 if closed else -1]]
    left, right = at_points["left"], -at_points["right"]
    edges = offset_line(line, left), offset_line(line, right)
    strip_width = HILL_STRIP if is_hilly(world) else FLAT_STRIP
    strips = min(math.ceil((left - right).max() / strip_width), MAX_STRIPS)
    colour = road.surface.color.rgb()
    scale = min(proportion((left - right).max(), world.get(road.entity, Mount)), 1.0)
    parts = [ribbon(*edges, strips=strips, scale=scale)]
    if not closed:
        parts += [_round_end(edges[0][-1], edges[1][-1]), _round_end(edges[1][0], edges[0][0])]
    parts = [part.with_material(material_of(road.surface), colour) for part in parts]
    if road.follow and road.surface.texture is Texture.ASPHALT:
        parts[0] = parts[0].with_material(Material.ROAD, colour)
    else:
        parts = [replace(part, markings=np.zeros_like(part.markings)) for part in parts]
    parts = [lay_on_ground(world, merge(parts))]
    for one, two in (left + road.kerb_width, left), (right, right - road.kerb_width):
        for edge, other in _kerbs(line, one, two, at_points):
            sides = ground_under(world, edge), ground_under(world, other)
            crown = KERB_HEIGHT * min(road.kerb_width / 0.8, 1.0)
            parts.append(ribbon(*sides, Material.KERB, strips=2, crown=crown, scale=scale))
    return replace(merge(parts), decal=layer)


def _raised_mesh(world: BaseWorld, road: Road) -> Mesh:
    """The top of a raised road, with any kerbs. `pavement_batches` draws what holds it up."""
    centers, across, left, right, _ = road.route.ribbon()
    offsets = left + road.kerb_width, left, -right, -right - road.kerb_width
    lines = [centers + across * np.reshape(each, (-1, 1)) for each in offsets]
    widest = float(np.max(left + right))
    scale = min(proportion(widest, world.get(road.entity, Mount)), 1.0)
    strips = min(math.ceil(widest / (HILL_STRIP * scale)), MAX_STRIPS)
    top = ribbon(lines[1], lines[2], strips=strips, scale=scale)
    if road.follow and road.surface.texture is Texture.ASPHALT:
        parts = [top.with_material(Material.ROAD, road.surface.color.rgb())]
    else:
        top = replace(top, markings=np.zeros_like(top.markings))
        parts = [top.with_material(material_of(road.surface), road.surface.color.rgb())]
    if road.kerb_width:
        parts += [ribbon(lines[n], lines[n + 1], Material.KERB, scale=scale) for n in (0, 2)]
    return replace(merge(parts), decal=1)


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
    edges = offset_line(line, left), offset_line(line, right)
    for start, stop in np.flatnonzero(np.diff(wanted, prepend=False, append=False)).reshape(-1, 2):
        if stop - start >= SHORTEST_KERB:
            yield edges[0][start:stop], edges[1][start:stop]
