"""A mesh as the graphics card holds it: its vertex array, its texture and its levels of detail."""

import ctypes
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jounce.engine.ecs.records.record import Record
from jounce.engine.math import Vec3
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
_POINTER = ctypes.sizeof(ctypes.c_void_p)
ANCHOR_GRID = 256.0  # m. A small mesh keeps its own origin.
HUGE = 100.0  # m. A mesh of this radius is seen from anywhere, whatever its outline.
VARIANTS = 3
LOD_RANGE = 22
"""The distance at which a LOD takes over, in multiples of its error, at a `detail` of 1."""


class CullingInfo(Record):
    """What the culler needs to know of a mesh."""

    anchor: Vec3  # The point of the mesh from which the card measures its vertices.
    radius: float
    outlines: Vec3  # Its area as seen along each axis.
    opacity: float
    is_ground: bool
    chunks: int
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
        smooth = _features(mesh, is_ground)
        added = (), ("PATTERNED",), ("PATTERNED", "CHEQUERED")
        zones = (), ("UNSHADOWED",), ("UNSHADOWED", "DISTANT")
        self.features = [(*sorted({*smooth, *each}), *zone) for zone in zones for each in added]
        """The shader's features, for instances that are smooth, also chequered.

        Those three come again for each zone of `culling`.
        """
        self.order = is_ground, -mesh.decal, mesh.endless
        """What draws are sorted by first: ground comes last, from its top layer down."""
        radius = float(np.linalg.norm(np.abs(mesh.bounds).max(axis=0)))
        triangles, chunks = chunked(mesh, simplify=is_ground and not mesh.decal)
        self.chunks = chunks.tobytes()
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
            outlines=mesh.outlines() if simplify and radius < HUGE else (radius**2,) * 3,
            opacity=mesh.opacity,
            is_ground=is_ground,
            chunks=len(chunks),
            # The shadow pass has no alpha test, so it would fill the holes in.
            casts_shadow=mesh.casts_shadow and not _is_alpha_tested(mesh),
            decal=mesh.decal,
            endless=mesh.endless,
            lod_distances=lod_distances[: lod.MAX_LODS],
        )
        self.culling_info = bytes(info.row())
        # Chunks are drawn for the first instance in a buffer, so a large mesh needs its own.
        self._uses_base_instance = stream.has_base_instance and not self.chunks
        self._stream = stream
        self._upload(mesh, triangles.tobytes())

    def _upload(self, mesh: Mesh, triangles: bytes) -> None:
        self._vertex_array = generate(gl.glGenVertexArrays)
        self._vertices, self._indices, self._rows = (generate(gl.glGenBuffers) for _ in range(3))
        columns = [mesh.positions, mesh.normals, mesh.colours, mesh.materials[:, None]]
        vertices = np.concatenate([*columns, mesh.markings], axis=1, dtype=np.float32)
        gl.glBindVertexArray(self._vertex_array)
        fill(gl.GL_ELEMENT_ARRAY_BUFFER, self._indices, triangles, gl.GL_STATIC_DRAW)
        fill(gl.GL_ARRAY_BUFFER, self._vertices, vertices.tobytes(), gl.GL_STATIC_DRAW)
        set_attribute_pointers(VERTEX_LAYOUT, first=0, divisor=0)
        instances = self._stream.buffer if self._uses_base_instance else self._rows
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, instances)
        set_attribute_pointers(INSTANCE_LAYOUT, first=len(VERTEX_LAYOUT), divisor=1)

    def draw(self, first: int, count: int, runs: range | None) -> None:
        """Draw instances of the stream in one call; or of a single one, some runs of triangles."""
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
        if runs is None:
            gl.glDrawElementsInstanced(*self._elements, count)
            return
        lengths = ctypes.c_int.from_address(self._stream.run_lengths + 4 * runs.start)
        offsets = self._stream.run_offsets + _POINTER * runs.start
        gl.glMultiDrawElements(gl.GL_TRIANGLES, lengths, gl.GL_UNSIGNED_INT, offsets, len(runs))

    def delete(self) -> None:
        """Free the card's memory."""
        for level in self.lods:
            level.delete()
        if self._texture:
            gl.glDeleteTextures(1, self._texture)
        gl.glDeleteVertexArrays(1, self._vertex_array)
        for buffer in self._vertices, self._indices, self._rows:
            gl.glDeleteBuffers(1, buffer)


def _features(mesh: Mesh, is_ground: bool) -> tuple[str, ...]:
    """The macros that select the smallest variant of the surface shader that can draw a mesh."""
    needs = {
        "GLOSSY": not is_ground,
        "PATTERNED": mesh.materials.max() >= Material.PLAIN,
        "CHEQUERED": Material.PLAIN.value in mesh.materials,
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
