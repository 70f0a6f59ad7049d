"""A mesh as the graphics card holds it: its vertex array, its texture and its levels of detail."""

import ctypes
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jounce.engine.ecs.records.record import Record
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import rotate
from jounce.engine.render.frustum import Frustum
from jounce.engine.render.instances import INSTANCE
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import lod
from jounce.engine.render.meshes.chunks import chunked
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.buffers import InstanceStream, fill, generate
from jounce.engine.render.opengl.textures import TEXTURE_UNITS, upload_texture

# Floats in each attribute, in the order of their locations in the vertex shaders.
VERTEX_LAYOUT = (3, 3, 4, 3)
INSTANCE_LAYOUT = (3, 4, 3, 4, 3, 3, 4)
INSTANCE_BYTES = 4 * sum(INSTANCE_LAYOUT)  # The card takes single precision.
CHUNKS_WORTH_CULLING = 8
ANCHOR_GRID = 256.0  # m. A small mesh keeps its own origin.
LOD_RANGE = 22
"""The distance at which a LOD takes over, in multiples of its error, at a `detail` of 1."""


class CullingInfo(Record):
    """What the culler needs to know of a mesh."""

    anchor: Vec3  # The point of the mesh from which the card measures its vertices.
    radius: float
    opacity: float
    casts_shadow: bool
    decal: int
    endless: bool
    lod_distances: Vec3  # From which each LOD takes over.


class GpuMesh:
    """An uploaded mesh, drawn for instances in a stream. It holds no reference to its `Mesh`."""

    def __init__(self, mesh: Mesh, stream: InstanceStream, simplify: bool = True) -> None:
        # Single precision is 0.5 m coarse at map coordinates, so vertices go from a point nearby.
        anchor = np.round(mesh.bounds.mean(axis=0) / ANCHOR_GRID) * ANCHOR_GRID * simplify
        if anchor.any():
            lods = tuple((each.moved(-anchor), error) for each, error in mesh.lods)
            mesh = replace(mesh.moved(-anchor), lods=lods)
        self.decal, self.uv_scale = mesh.decal, None if mesh.texture is None else mesh.uv_scale
        is_ground = bool(mesh.materials.min() >= Material.PLAIN)
        self.features = [
            _features(mesh, is_ground, patterned=kind > 0, chequered=kind > 1) for kind in range(3)
        ]
        """The shader's features, for instances that are smooth, patterned or also chequered."""
        self.order = is_ground, -mesh.decal, self.features[0]
        """The sort key: the ground last, as most of it is hidden; and like shaders together."""
        radius = float(np.linalg.norm(np.abs(mesh.bounds).max(axis=0)))
        self._chunks = chunked(mesh, simplify=is_ground and not mesh.decal)
        self._is_large = len(self._chunks.radii) >= CHUNKS_WORTH_CULLING
        self._elements = gl.GL_TRIANGLES, mesh.triangles.size, gl.GL_UNSIGNED_INT, None
        pixels = mesh.texture
        self._texture = None if pixels is None else upload_texture(pixels, mesh.sampler)
        has_lods = simplify and mesh.materials.max() < Material.PLAIN
        coarse = lod.levels_of_detail(mesh) if has_lods else []
        self.lods = [GpuMesh(each, stream, simplify=False) for each, _ in coarse]
        lod_distances = [LOD_RANGE * error for _, error in coarse] + [math.inf] * lod.MAX_LODS
        info = CullingInfo(
            anchor=anchor,
            radius=radius,
            opacity=mesh.opacity,
            # The shadow pass has no alpha test, so it would fill the holes in.
            casts_shadow=mesh.casts_shadow and not _is_alpha_tested(mesh),
            decal=mesh.decal,
            endless=mesh.endless,
            lod_distances=lod_distances[: lod.MAX_LODS],
        )
        self.culling_info = bytes(info.row())
        # Chunks are drawn for the first instance in a buffer, so a large mesh needs its own.
        self._uses_base_instance = stream.has_base_instance and not self._is_large
        self._stream = stream
        self._upload(mesh)

    def _upload(self, mesh: Mesh) -> None:
        self._vertex_array = generate(gl.glGenVertexArrays)
        self._vertices, self._indices, self._rows = (generate(gl.glGenBuffers) for _ in range(3))
        columns = [mesh.positions, mesh.normals, mesh.colours, mesh.materials[:, None]]
        vertices = np.concatenate([*columns, mesh.markings], axis=1, dtype=np.float32)
        gl.glBindVertexArray(self._vertex_array)
        fill(
            gl.GL_ELEMENT_ARRAY_BUFFER,
            self._indices,
            self._chunks.triangles.tobytes(),
            gl.GL_STATIC_DRAW,
        )
        fill(gl.GL_ARRAY_BUFFER, self._vertices, vertices.tobytes(), gl.GL_STATIC_DRAW)
        set_attribute_pointers(VERTEX_LAYOUT, first=0, divisor=0)
        instances = self._stream.buffer if self._uses_base_instance else self._rows
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, instances)
        set_attribute_pointers(INSTANCE_LAYOUT, first=len(VERTEX_LAYOUT), divisor=1)

    def draw(self, first: int, count: int, frustum: Frustum) -> None:
        """Draw instances in one call. Of a single large mesh, only the chunks in view are drawn."""
        if self._texture:
            gl.glActiveTexture(gl.GL_TEXTURE0 + TEXTURE_UNITS["colour_map"])
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
            gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindVertexArray(self._vertex_array)
        if self._uses_base_instance:
            gl.glDrawElementsInstancedBaseInstance(*self._elements, count, first)
            return
        rows = self._stream.rows[first * INSTANCE_BYTES : (first + count) * INSTANCE_BYTES]
        fill(gl.GL_ARRAY_BUFFER, self._rows, rows, gl.GL_STREAM_DRAW)
        if self._is_large and count == 1:
            (row,) = np.frombuffer(rows, np.float32).astype(float).view(INSTANCE)
            self._draw_chunks(row, frustum)
        else:
            gl.glDrawElementsInstanced(*self._elements, count)

    def delete(self) -> None:
        """Free the card's memory."""
        for level in self.lods:
            level.delete()
        if self._texture:
            gl.glDeleteTextures(1, self._texture)
        gl.glDeleteVertexArrays(1, self._vertex_array)
        for buffer in self._vertices, self._indices, self._rows:
            gl.glDeleteBuffers(1, buffer)

    def _draw_chunks(self, row: np.void, frustum: Frustum) -> None:
        chunks = self._chunks
        offsets = rotate(row["rotation"], chunks.centres * row["scale"])
        offsets += row["position"]
        radii, distances = chunks.radii * row["scale"].max(), np.sqrt(np.vecdot(offsets, offsets))
        visible = frustum.intersects(offsets, radii).nonzero()[0]
        # Nearest first, so that hidden pixels fail the depth test before they are shaded.
        visible = visible[np.argsort(distances[visible])]
        coarse = (distances[visible] / frustum.detail > radii[visible]).astype(int)
        counts = (3 * chunks.counts[coarse, visible]).astype(np.int32)
        starts = (chunks.triangles.strides[0] * chunks.starts[coarse, visible]).astype(np.uintp)
        gl.glMultiDrawElements(
            gl.GL_TRIANGLES,
            counts.ctypes.data_as(ctypes.POINTER(ctypes.c_int)),
            gl.GL_UNSIGNED_INT,
            starts.ctypes.data_as(ctypes.POINTER(ctypes.c_void_p)),
            len(visible),
        )


def _features(mesh: Mesh, is_ground: bool, patterned: bool, chequered: bool) -> tuple[str, ...]:
    """The macros that select the smallest variant of the surface shader that can draw a mesh."""
    needs = {
        "GLOSSY": not is_ground,
        "PATTERNED": patterned or mesh.materials.max() >= Material.PLAIN,
        "CHEQUERED": chequered or Material.PLAIN.value in mesh.materials,
        "MARKED": mesh.markings[:, 2].any(),
        "TEXTURED": mesh.texture is not None,
        "ENDLESS": mesh.texture is not None and mesh.endless,
        "LIT_TEXTURE": mesh.texture is not None and Material.BACKLIT.value in mesh.materials,
        "LIT_WINDOWS": mesh.texture is not None and Material.WINDOWS.value in mesh.materials,
        "ALPHA_TEST": _is_alpha_tested(mesh),
    }
    return tuple(name for name, needed in needs.items() if needed)


def _is_alpha_tested(mesh: Mesh) -> bool:
    return mesh.texture is not None and mesh.texture.shape[2] == 4


def set_attribute_pointers(layout: Sequence[int], first: int, divisor: int) -> None:
    """Lay attributes of so many floats each over the bound buffer, from the location `first`."""
    for index, floats in enumerate(layout):
        location, offset = first + index, 4 * sum(layout[:index])
        gl.glEnableVertexAttribArray(location)
        gl.glVertexAttribPointer(location, floats, gl.GL_FLOAT, False, 4 * sum(layout), offset)
        gl.glVertexAttribDivisor(location, divisor)
