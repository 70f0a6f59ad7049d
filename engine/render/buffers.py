"""A mesh as the graphics card holds it."""

import ctypes
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from jounce.engine.render.culling import Frustum, chunked
from jounce.engine.render.instances import Instances
from jounce.engine.render.materials import Material
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.rotation import rotate

# Floats in each attribute, in the order of their locations in the vertex shaders.
VERTEX_LAYOUT = (3, 3, 4, 3)
INSTANCE_LAYOUT = (3, 4, 3, 4, 3)
CHUNKS_WORTH_CULLING = 8


def generate(generator: Callable[..., object]) -> ctypes.c_uint:
    """One new name from a `glGen…` function."""
    name = ctypes.c_uint()
    generator(1, name)
    return name


class MeshBuffers:
    """Vertices, triangles and a stream of instances. Holds no reference to its mesh."""

    def __init__(self, mesh: Mesh) -> None:
        self.decal = mesh.decal
        self.casts_shadow = mesh.casts_shadow
        self.is_ground = bool(mesh.materials.min() >= Material.PLAIN)
        self._radius = float(np.linalg.norm(np.abs(mesh.bounds).max(axis=0)))
        self._chunks = chunked(mesh)
        self._array = generate(gl.glGenVertexArrays)
        self._vertices, self._indices, self._rows = (generate(gl.glGenBuffers) for _ in range(3))
        columns = [mesh.positions, mesh.normals, mesh.colours, mesh.materials[:, None]]
        vertices = np.concatenate([*columns, mesh.markings], axis=1, dtype=np.float32)
        gl.glBindVertexArray(self._array)
        _fill(gl.GL_ELEMENT_ARRAY_BUFFER, self._indices, self._chunks.triangles, gl.GL_STATIC_DRAW)
        _fill(gl.GL_ARRAY_BUFFER, self._vertices, vertices, gl.GL_STATIC_DRAW)
        _describe(VERTEX_LAYOUT, first=0, divisor=0)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._rows)
        _describe(INSTANCE_LAYOUT, first=len(VERTEX_LAYOUT), divisor=1)

    def draw(self, rows: Instances, frustum: Frustum) -> None:
        """Draw what is in view, in one call."""
        rows = rows[frustum.touches(rows["position"], self._radius * rows["scale"].max(axis=1))]
        if not len(rows):
            return
        gl.glBindVertexArray(self._array)
        _fill(gl.GL_ARRAY_BUFFER, self._rows, rows, gl.GL_STREAM_DRAW)
        if len(rows) == 1 and len(self._chunks.starts) >= CHUNKS_WORTH_CULLING:
            self._draw_chunks(rows[0], frustum)
        else:
            count = self._chunks.triangles.size
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, None, len(rows))

    def delete(self) -> None:
        """Free the card's memory."""
        gl.glDeleteVertexArrays(1, self._array)
        for buffer in self._vertices, self._indices, self._rows:
            gl.glDeleteBuffers(1, buffer)

    def _draw_chunks(self, row: np.void, frustum: Frustum) -> None:
        chunks = self._chunks
        centres = row["position"] + rotate(row["rotation"], chunks.centres * row["scale"])
        seen = np.flatnonzero(frustum.touches(centres, chunks.radii * row["scale"].max()))
        # Nearest first, so that hidden pixels fail the depth test before they are shaded.
        seen = seen[np.argsort(np.linalg.norm(centres[seen] - frustum.eye, axis=1))]
        counts = (3 * chunks.counts[seen]).astype(np.int32)
        offsets = (chunks.triangles.strides[0] * chunks.starts[seen]).astype(np.uintp)
        gl.glMultiDrawElements(
            gl.GL_TRIANGLES,
            counts.ctypes.data_as(ctypes.POINTER(ctypes.c_int)),
            gl.GL_UNSIGNED_INT,
            offsets.ctypes.data_as(ctypes.POINTER(ctypes.c_void_p)),
            len(seen),
        )


def _fill(target: int, buffer: ctypes.c_uint, array: NDArray[np.generic], usage: int) -> None:
    packed = np.ascontiguousarray(array)
    gl.glBindBuffer(target, buffer)
    gl.glBufferData(target, packed.nbytes, packed.ctypes.data, usage)


def _describe(layout: Sequence[int], first: int, divisor: int) -> None:
    for index, floats in enumerate(layout):
        location, offset = first + index, 4 * sum(layout[:index])
        gl.glEnableVertexAttribArray(location)
        gl.glVertexAttribPointer(location, floats, gl.GL_FLOAT, False, 4 * sum(layout), offset)
        gl.glVertexAttribDivisor(location, divisor)
