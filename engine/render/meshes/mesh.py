"""The immutable triangle mesh, and the ways to transform, colour and merge meshes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.engine.assets.images import Sampler
from jounce.engine.math import turn
from jounce.engine.render.arrays import Floats, cross, rotate, to_vec3, unit
from jounce.engine.render.materials import NATURAL_COLOURS, Material

VERTEX_ARRAYS = "positions", "normals", "colours", "materials", "markings"
"""The fields of a `Mesh` that have a row for each vertex."""
_NATURAL = np.array([NATURAL_COLOURS[each] for each in Material])


@dataclass(frozen=True, eq=False)
class Mesh:
    """Indexed triangles, anticlockwise from outside. Never edit the arrays: they upload once."""

    positions: Floats
    normals: Floats
    colours: Floats
    materials: NDArray[np.integer]
    markings: Floats
    """Per vertex of a ribbon: metres left of its centre, metres along it, and its half width.

    A road whose half width is below 0 has no middle line. With a `texture`, the first
    two times `uv_scale` are its u and v.
    """
    triangles: NDArray[np.integer]
    decal: int = 0
    """The decal layer, or 0. A decal is drawn over the surface under it, and over lower layers."""
    casts_shadow: bool = True
    endless: bool = False
    """Whether it slides in its XY plane to stay under the camera, and grows to the horizon."""
    texture: NDArray[np.uint8] | None = None
    """RGB pixels [v][u], which multiply the colours. With RGBA, a low alpha makes a hole."""
    sampler: Sampler = Sampler()  # noqa: RUF009
    uv_scale: tuple[float, float] = (1.0, 1.0)
    opacity: float = 1.0
    """A factor on the opacity of each instance."""
    lods: tuple[tuple["Mesh", float], ...] = ()
    """Ever coarser meshes, each with its error, in place of automatic LODs. Add them last."""
    stand_ins: NDArray[np.integer] | None = None
    """For each vertex of a long mesh such as a road, the one that replaces it far from the eye."""
    draw_distance: float = math.inf
    """The distance beyond which its chunks are left out, at a `detail` of 1."""

    @classmethod
    def of(cls, positions: ArrayLike, normals: ArrayLike, triangles: ArrayLike) -> Self:
        """Make a white mesh of the material `PAINT`, which takes its instance's colour."""
        points = np.asarray(positions, dtype=float).reshape(-1, 3)
        return cls(
            positions=points,
            normals=unit(normals).reshape(-1, 3),
            colours=np.ones_like(points),
            materials=np.full(len(points), Material.PAINT),
            markings=np.zeros_like(points),
            triangles=np.asarray(triangles, dtype=np.int32).reshape(-1, 3),
        )

    @cached_property
    def bounds(self) -> Floats:
        """The bounding box: its lowest corner and its highest."""
        axes = self.positions.T.copy()  # NumPy is many times quicker along a row.
        return np.array([axes.min(axis=1), axes.max(axis=1)])

    def outlines(self) -> Floats:
        """The area of its outline as seen along each axis; or more, where parts of it overlap."""
        a, b, c = self.positions[self.triangles.T]
        faces = cross(b - a, c - a).T / 2
        return np.asarray((abs(faces).sum(axis=1) + abs(faces.sum(axis=1))) / 2)

    def with_material(self, material: ArrayLike, colour: ArrayLike | None = None) -> Self:
        """A copy in a material, and in that material's colour or another; one, or one a vertex."""
        materials = np.broadcast_to(np.ravel(material).astype(int), len(self.positions))
        if colour is None:
            colour = _NATURAL[materials]
        colours = np.asarray(colour, dtype=float).reshape(-1, 3)
        return replace(
            self, materials=materials, colours=np.broadcast_to(colours, self.positions.shape)
        )

    def coloured(self, colour: ArrayLike) -> Self:
        """A copy in a fixed colour, whatever the instance's."""
        return self.with_material(Material.FIXED, colour)

    def moved(self, offset: ArrayLike) -> Self:
        """A copy translated by `offset`."""
        return replace(self, positions=self.positions + np.asarray(offset, dtype=float))

    def rotated(self, rotation: ArrayLike) -> Self:
        """A copy rotated about the origin by a quaternion."""
        positions, normals = rotate(rotation, [self.positions, self.normals])
        return replace(self, positions=positions, normals=normals)

    def turned(self, axis: ArrayLike, angle: float) -> Self:
        """A copy rotated by `angle` radians about an axis through the origin."""
        return self.rotated(turn(to_vec3(axis).unit() * angle))

    def scaled(self, scale: ArrayLike) -> Self:
        """A copy scaled by one factor or three. A negative factor mirrors it."""
        factors = np.broadcast_to(np.asarray(scale, dtype=float), 3)
        return replace(
            self,
            positions=self.positions * factors,
            normals=unit(self.normals / factors),
            triangles=self.triangles[:, ::-1] if factors.prod() < 0 else self.triangles,
        )


def merge(meshes: Iterable[Mesh]) -> Mesh:
    """Join one or more meshes into one, which keeps the flags of the first."""
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.positions) for part in parts[:-1]])
    triangles = [part.triangles + start for part, start in zip(parts, starts, strict=True)]
    vertices: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts]) for name in VERTEX_ARRAYS
    }
    if any(part.stand_ins is not None for part in parts):
        own = (np.arange(len(p.positions)) if p.stand_ins is None else p.stand_ins for p in parts)
        vertices["stand_ins"] = np.concatenate([*map(np.add, own, starts)])
    return replace(parts[0], triangles=np.concatenate(triangles), **vertices)


def has_area(triangles: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Which triangles are not degenerate: they have three different vertices."""
    a, b, c = triangles.T
    whole: NDArray[np.bool_] = (a != b) & (b != c) & (a != c)
    return whole


def mirrored_pair(mesh: Mesh) -> Mesh:
    """A mesh merged with its reflection in the XZ plane."""
    return merge([mesh, mesh.scaled((1, -1, 1))])
