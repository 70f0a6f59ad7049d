"""Primitive meshes: flat-shaded, centred on the origin, about Z, in their instance's colour."""

import math

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.render.arrays import Floats, cross, unit
from jounce.engine.render.meshes.mesh import Mesh


def flat_shaded(positions: ArrayLike, triangles: ArrayLike) -> Mesh:
    """A mesh of indexed triangles, in which each triangle has its own normal."""
    corners = np.asarray(positions, dtype=float)[np.asarray(triangles)]
    normals = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return Mesh.of(corners, np.repeat(normals, 3, axis=0), np.arange(3 * len(corners)))


def smooth_shaded(corners: Floats, crease: float = math.radians(30)) -> Mesh:
    """A mesh of corners [triangle][corner][axis], smooth where faces meet at under `crease`."""
    points = corners.reshape(-1, 3)
    faces = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).repeat(3, axis=0)
    shared = np.unique(points, axis=0, return_inverse=True)[1].ravel()
    smooth = unit(np.column_stack([np.bincount(shared, axis) for axis in faces.T])[shared])
    bent = (smooth * unit(faces)).sum(axis=1) < math.cos(crease / 2)
    sharp = np.bincount(shared, bent)[shared] > 0
    return Mesh.of(points, np.where(sharp[:, None], faces, smooth), np.arange(len(points)))


def quads(corners: ArrayLike) -> Mesh:
    """A mesh of faces with four anticlockwise corners each. Degenerate triangles are left out."""
    points = np.asarray(corners, dtype=float).reshape(-1, 4, 3)
    a, b, c, d = points.swapaxes(0, 1)
    halves = np.stack([cross(b - a, c - a), cross(c - a, d - a)], axis=1)
    triangles = 4 * np.arange(len(points))[:, None, None] + np.array([[0, 1, 2], [0, 2, 3]])
    areas = np.linalg.norm(halves, axis=-1)
    normals = np.repeat(halves.sum(axis=1), 4, axis=0)
    return Mesh.of(points, normals, triangles[areas > 1e-9 * areas.max(initial=0)])


def cells(grid: ArrayLike) -> Floats:
    """The four corners of each cell of a grid of points [row][column]."""
    points = np.asarray(grid, dtype=float)
    return np.stack([points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]], axis=2)


def loft(sections: ArrayLike) -> Mesh:
    """Skin a run of sections. It faces (along a section) × (from one section to the next)."""
    return quads(cells(sections))


def solid(rings: ArrayLike) -> Mesh:
    """Skin and cap a stack of convex rings, each anticlockwise about the stack's direction."""
    points = np.asarray(rings, dtype=float)
    ends = points[[0, -1]]
    first, last = np.broadcast_to(ends.mean(axis=1, keepdims=True), ends.shape)
    capped = np.stack([first, *points, last])
    return loft(np.concatenate([capped, capped[:, :1]], axis=1))


def extrude(outline: ArrayLike, height: float) -> Mesh:
    """A prism on a convex outline of (x, y) points, given in either direction."""
    x, y = np.asarray(outline, dtype=float).T
    if np.dot(x, np.roll(y, -1)) < np.dot(y, np.roll(x, -1)):  # the shoelace area is negative
        x, y = x[::-1], y[::-1]
    return solid([np.column_stack([x, y, np.full_like(x, z)]) for z in (-height / 2, height / 2)])


def lathe(profile: ArrayLike, segments: int = 16) -> Mesh:
    """Sweep (radius, z) points about Z. A profile that climbs faces outward."""
    radius, z = np.asarray(profile, dtype=float).T[:, :, None]
    angle = np.linspace(0, math.tau, segments + 1)
    return loft(np.dstack(np.broadcast_arrays(radius * np.cos(angle), radius * np.sin(angle), z)))


def box(size: ArrayLike = (1, 1, 1)) -> Mesh:
    """A box of the given length, width and height."""
    bottom = [(-1, -1, -1), (-1, 1, -1), (1, 1, -1), (1, -1, -1)]
    side = [(1, -1, -1), (1, 1, -1), (1, 1, 1), (1, -1, 1)]
    faces = np.array([bottom, side, np.roll(side, 1, axis=1)])
    return quads(np.concatenate([faces, -faces[:, ::-1]]) * np.asarray(size) / 2)


def bevelled_box(size: ArrayLike, bevel: float) -> Mesh:
    """A box with every edge cut back by `bevel`, or as far as its thickness allows."""
    x, y, z = np.asarray(size, dtype=float) / 2
    cut = min(bevel, 0.9 * min(x, y, z))

    def ring(level: float, reach: float) -> Floats:
        corner = np.array([(x - cut + reach, y - cut, level), (x - cut, y - cut + reach, level)])
        half = np.concatenate([corner, corner[::-1] * (-1, 1, 1)])
        return np.concatenate([half, half * (-1, -1, 1)])

    return solid([ring(-z, 0), ring(cut - z, cut), ring(z - cut, cut), ring(z, 0)])


def cylinder(radius: float, height: float, segments: int = 16) -> Mesh:
    """A closed cylinder."""
    top = height / 2
    return lathe([(0, -top), (radius, -top), (radius, top), (0, top)], segments)


def cone(radius: float, height: float, segments: int = 16) -> Mesh:
    """A closed cone, point upward."""
    return lathe([(0, -height / 2), (radius, -height / 2), (0, height / 2)], segments)


def capsule(radius: float, length: float, segments: int = 16) -> Mesh:
    """Two half spheres whose centres are `length` apart, and the tube between them."""
    angle = np.linspace(0, math.pi / 2, max(segments // 4, 1) + 1)
    top = np.column_stack([radius * np.cos(angle), radius * np.sin(angle) + length / 2])
    return lathe(np.concatenate([top[::-1] * (1, -1), top]), segments)


def sphere(radius: float, segments: int = 16) -> Mesh:
    """A UV sphere, with `segments` round its equator."""
    return capsule(radius, 0.0, segments)


def rod(start: ArrayLike, end: ArrayLike, radius: float, segments: int = 5) -> Mesh:
    """A thin cylinder from one point to another."""
    ends = np.array([start, end], dtype=float)
    along = unit(ends[1] - ends[0])
    across = unit(cross(along, np.eye(3)[np.abs(along).argmin()]))
    angle = np.linspace(0, math.tau, segments, endpoint=False)[:, None]
    ring = radius * (np.cos(angle) * across + np.sin(angle) * cross(along, across))
    return solid(ends[:, None] + ring)
