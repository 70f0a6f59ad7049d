"""The colours and the pieces from which ornaments are built."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import box, flat_shaded, lathe, loft, quads

BARK = (0.36, 0.26, 0.18)
CONCRETE = (0.7, 0.69, 0.66)
WHITE = (0.95, 0.95, 0.93)
STONE = (0.66, 0.62, 0.56)
WOOD = (0.62, 0.45, 0.28)
TILES = (0.78, 0.38, 0.24)
SLATE = (0.33, 0.38, 0.47)
COPPER = (0.3, 0.64, 0.56)
RED = (0.85, 0.25, 0.18)
GLOW = (1.0, 0.9, 0.62)

_UNIT_BLOCK = box().moved((0, 0, 0.5))


def block(size: ArrayLike, at: ArrayLike = (0, 0, 0), colour: Colour | None = None) -> Mesh:
    """A box that stands on a point. With no colour, it takes its instance's."""
    corners = _UNIT_BLOCK.positions * np.asarray(size) + np.asarray(at)
    return tinted(replace(_UNIT_BLOCK, positions=corners), colour)


def beams(
    ends: ArrayLike | Sequence[object], thickness: float, colour: Colour | None = None
) -> Mesh:
    """Square bars with open ends, between pairs of points [bar][end][x, y, z]."""
    points = np.asarray(ends, float).reshape(-1, 2, 3)
    along = points[:, 1] - points[:, 0]
    across = np.cross(along, np.eye(3)[abs(along).argmin(axis=1)])
    up = np.cross(along, across)
    u, v = (each * thickness / 2 / np.linalg.norm(each, axis=1)[:, None] for each in (across, up))
    ring = np.stack([u + v, v - u, -u - v, u - v], axis=1)
    after, start, end = np.roll(ring, -1, axis=1), points[:, :1], points[:, 1:]
    return tinted(
        quads(np.stack([start + ring, start + after, end + after, end + ring], 2)), colour
    )


def panels(places: ArrayLike, width: float, height: float, x: float) -> Mesh:
    """Rectangles that face +X, each with the middle of its lower edge at one of some (y, z)."""
    corners = np.array([(-1, 0), (1, 0), (1, 1), (-1, 1)]) * (width / 2, height)
    flat = np.reshape(places, (-1, 1, 2)) + corners
    return quads(np.insert(flat, 0, x, axis=2))


def gable(length: float, width: float, eaves: float, rise: float, colour: Colour) -> Mesh:
    """A pitched roof whose ridge runs along X, and the triangle of wall under each end."""
    x, y, top = length / 2, width / 2, eaves + rise
    wall = flat_shaded([(x, -y, eaves), (x, y, eaves), (x, 0, top)], [(0, 1, 2)])
    out, low = y + 0.45, eaves - 0.45 * rise / y
    edge = [
        (out, low),
        (out, low + 0.25),
        (0, top + 0.25),
        (-out, low + 0.25),
        (-out, low),
        (0, top),
    ]
    ends = np.array([[(end, *each) for each in [*edge, edge[0]]] for end in (-x - 0.35, x + 0.35)])
    fascia = quads(ends[1, [[0, 1, 2, 5], [5, 2, 3, 4]]]).coloured(WHITE)
    front = merge([wall, fascia])
    return merge([loft(ends).coloured(colour), front, front.scaled((-1, 1, 1))])


def spire(side: float, base: float, rise: float, colour: Colour) -> Mesh:
    """A square pyramid, with its underside."""
    profile = [(0, base), (side / math.sqrt(2), base), (0, base + rise)]
    return lathe(profile, 4).turned((0, 0, 1), math.pi / 4).coloured(colour)


def around(mesh: Mesh, count: int, axis: ArrayLike = (0, 0, 1)) -> Mesh:
    """Copies of a mesh, evenly spaced about an axis."""
    return merge(mesh.turned(axis, math.tau * each / count) for each in range(count))


def two_sided(mesh: Mesh) -> Mesh:
    """A sheet with its back."""
    return merge([mesh, replace(mesh, normals=-mesh.normals, triangles=mesh.triangles[:, ::-1])])


def striped(parts: Iterable[Mesh]) -> Mesh:
    """Parts that take their instance's colour and white by turns."""
    return merge(part.coloured(WHITE) if index % 2 else part for index, part in enumerate(parts))


def glazed(mesh: Mesh) -> Mesh:
    """A mesh of quads as the panes of windows, of which some are lit after dark."""
    seeds = (mesh.positions[::4] @ (0.37, 0.61, 0.83) % 1).repeat(4)
    panes = mesh.with_material(Material.PANE, (0.2, 0.32, 0.44))
    return replace(panes, markings=np.outer(seeds, (1, 0, 0)))


def glowing(mesh: Mesh) -> Mesh:
    """A mesh as the glass of a lantern, which shines after dark."""
    return mesh.with_material(Material.BACKLIT, GLOW)


def tinted(mesh: Mesh, colour: Colour | None) -> Mesh:
    """A mesh in a fixed colour, or with None as it is."""
    return mesh if colour is None else mesh.coloured(colour)


def with_lods(near: Mesh, *lods: tuple[Mesh, float]) -> Mesh:
    """A mesh with its levels of detail, each with about how many metres it differs by."""
    return replace(near, lods=lods)


def octahedron(radius: float, bottom: float, middle: float, top: float) -> Mesh:
    """A round thing as it looks from far off, in only six vertices."""
    ring = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
    points = [*(np.add(ring * radius, (0, 0, middle))), (0, 0, top), (0, 0, bottom)]
    sides = [(n, (n + 1) % 4, 4) for n in range(4)] + [((n + 1) % 4, n, 5) for n in range(4)]
    return Mesh.of(points, [*(np.add(ring, (0, 0, 0.3))), (0, 0, 1), (0, 0, -1)], sides)


def sheet(length: float, bottom: float, top: float) -> Mesh:
    """An upright rectangle along X, with two sides."""
    x = length / 2
    return two_sided(quads([(-x, 0, bottom), (x, 0, bottom), (x, 0, top), (-x, 0, top)]))


def lumpy(profile: list[tuple[float, float]], sides: int, roughness: float) -> Mesh:
    """A rough solid of revolution: each ring is turned half a side, and each corner jittered."""
    radii, heights = np.transpose(profile)[:, :, None]
    angles = (np.arange(sides) + np.arange(len(profile))[:, None] / 2) * math.tau / sides
    points = np.dstack([radii * np.cos(angles), radii * np.sin(angles), heights + 0 * angles])
    points += (
        np.random.default_rng(3).normal(0, roughness, points.shape)
        * (radii > 0)[..., None]
        * (1, 1, 0.5)
    )
    numbers = np.arange(len(profile) * sides).reshape(-1, sides)
    a, d = numbers[:-1], numbers[1:]
    b, c = np.roll(a, -1, axis=1), np.roll(d, -1, axis=1)
    lower, upper = np.dstack([a, b, d])[radii[:-1, 0] > 0], np.dstack([b, c, d])[radii[1:, 0] > 0]
    return flat_shaded(points.reshape(-1, 3), np.concatenate([lower, upper]).reshape(-1, 3))
