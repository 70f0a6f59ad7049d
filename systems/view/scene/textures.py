"""Lays the image of a `TextureMap` on the mesh of a collider, a road or the terrain."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from jounce.components import TextureMap
from jounce.components.view import USUAL_TEXTURE_SIZE
from jounce.engine.assets.image_file import ImageFile
from jounce.engine.assets.images import Sampler, Wrap
from jounce.engine.render.arrays import Floats, unit
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import VERTEX_ARRAYS, Mesh
from jounce.engine.runtime.world import BaseWorld


class Tiling(NamedTuple):
    """A `TextureMap` as a cache key."""

    image: ImageFile
    identity: int  # An image is equal to another from its path, though the file has changed.
    size: tuple[float, float] | None


def tiling_of(world: BaseWorld, entity: int) -> Tiling | None:
    """An entity's texture, if it has one."""
    if not world.has(entity, TextureMap):
        return None
    own = world.get(entity, TextureMap)
    size = (own.size[0], own.size[-1]) if own.given("size") else None
    return Tiling(own.image, id(own.image), size)


def textured(mesh: Mesh, tiling: Tiling, colour: ArrayLike = (1, 1, 1)) -> Mesh:
    """A mesh whose markings hold metres, in an image. Kerbs keep their own colour."""
    width, height = tiling.size or USUAL_TEXTURE_SIZE
    is_kerb = (mesh.materials == Material.KERB)[:, None]
    return replace(
        mesh,
        colours=np.where(is_kerb, mesh.colours, colour),
        texture=tiling.image.pixels,
        uv_scale=(1 / width, 1 / height),
    )


def textured_road(mesh: Mesh, tiling: Tiling) -> Mesh:
    """A ribbon with an image that runs along it, and is seen the right way round by a driver."""
    mesh = textured(mesh, tiling)
    return replace(mesh, uv_scale=(-mesh.uv_scale[0], mesh.uv_scale[1]))


def textured_from_above(mesh: Mesh, tiling: Tiling, stretch: bool = False) -> Mesh:
    """Terrain with an image whose top is toward +Y. With `stretch`, that covers it by default."""
    low, high = mesh.bounds[:, :2]
    if stretch and tiling.size is None:
        tiling = tiling._replace(size=tuple((high - low).tolist()))
        mesh = replace(mesh, sampler=Sampler(Wrap.CLAMP, Wrap.CLAMP))
    return textured(replace(mesh, markings=_markings(mesh.positions[:, :2] - low)), tiling)


def textured_solid(mesh: Mesh, tiling: Tiling) -> Mesh:
    """A solid with an image upright on each of its sides, from that side's lower left corner.

    Facets that bend gently round its Z axis, as a cylinder's do, share one wrapping of it.
    """
    corners = mesh.triangles.ravel()
    split = {name: getattr(mesh, name)[corners] for name in VERTEX_ARRAYS}
    mesh = replace(mesh, triangles=np.arange(len(corners)).reshape(-1, 3), **split)
    points, normals = mesh.positions, mesh.normals
    is_level = abs(normals[:, 2:]) > 0.999
    right = unit(np.where(is_level, (1, 0, 0), np.cross((0, 0, 1), normals)))
    axes = np.stack([right, np.cross(normals, right)], axis=1)
    low, high = mesh.bounds
    starts = np.where(axes > 0, low, high)  # The corner of the bounds that is least along each.
    uv = np.vecdot(points[:, None] - starts, axes)
    bearings = np.arctan2(normals[:, 1], normals[:, 0])
    radii = np.vecdot(points[:, :2], unit(normals[:, :2]))[~is_level[:, 0]]
    if len(np.unique(bearings.round(3))) >= 12 and np.allclose(low[:2], -high[:2]):
        wrapped = np.vecdot(points, right) + bearings * radii.max()
        uv[:, 0] = np.where(is_level[:, 0], uv[:, 0], wrapped)
    return textured(replace(mesh, markings=_markings(uv)), tiling)


def _markings(uv: Floats) -> Floats:
    return np.pad(uv, ((0, 0), (0, 1)))
