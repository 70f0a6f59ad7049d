"""A mesh as the graphics card holds it."""

import ctypes
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from jounce.engine.render.chunks import chunked
from jounce.engine.render.distant import stand_in
from jounce.engine.render.frustum import Frustum
from jounce.engine.render.instances import Instances
from jounce.engine.render.materials import Material
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.rotation import rotate

# Floats in each attribute, in the order of their locations in the vertex shaders.
VERTEX_LAYOUT = (3, 3, 4, 3)
INSTANCE_LAYOUT = (3, 4, 3, 4, 3)
CHUNKS_WORTH_CULLING = 8
STAND_IN_RANGE = 30
"""How many times its own error away a stand-in takes over, at a `detail` of 1."""


def generate(generator: Callable[..., object]) -> ctypes.c_uint:
    """One new name from a `glGen…` function."""
    name = ctypes.c_uint()
    generator(1, name)
    return name


class MeshBuffers:
    """Vertices, triangles and a stream of instances. Holds no reference to its mesh."""

    def __init__(self, mesh: Mesh, simplify: bool = True) -> None:
        self.decal = mesh.decal
        self.casts_shadow = mesh.casts_shadow
        self.is_ground = bool(mesh.materials.min() >= Material.PLAIN)
        self._patterned = bool(mesh.materials.max() >= Material.PLAIN)
        self._marked = bool(mesh.markings.any())
        self._chequered = Material.PLAIN.value in mesh.materials
        self._radius = float(np.linalg.norm(np.abs(mesh.bounds).max(axis=0)))
        self._chunks = chunked(mesh, simplify=self.is_ground and not mesh.decal)
        self._index_count = mesh.triangles.size
        self._stand_in: tuple[MeshBuffers, float] | None = None
        if simplify and mesh.materials.max() < Material.PLAIN and (coarse := stand_in(mesh)):
            self._stand_in = MeshBuffers(coarse[0], simplify=False), STAND_IN_RANGE * coarse[1]
        self._upload(mesh)

    def _upload(self, mesh: Mesh) -> None:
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

    def features(self, rows: Instances) -> tuple[str, ...]:
        """The parts of the surface shader that these instances need."""
        needs = {
            "GLOSSY": not self.is_ground,
            "PATTERNED": self._patterned or rows["material"].max() >= Material.PLAIN,
            "CHEQUERED": self._chequered or Material.PLAIN.value in rows["material"],
            "MARKED": self._marked,
        }
        return tuple(name for name, needed in needs.items() if needed)

    def draw(self, rows: Instances, frustum: Frustum) -> None:
        """Draw what is in view: in one call, and one more for any that are far away."""
        rows = rows[frustum.touches(rows["position"], self._radius * rows["scale"].max(axis=1))]
        if self._stand_in and len(rows):
            coarse, reach = self._stand_in
            distances = np.linalg.norm(rows["position"] - frustum.eye, axis=1)
            far = distances > (reach * frustum.detail + self._radius) * rows["scale"].max(axis=1)
            if far.any():
                coarse.draw(rows[far], frustum)
                rows = rows[~far]
        if not len(rows):
            return
        gl.glBindVertexArray(self._array)
        _fill(gl.GL_ARRAY_BUFFER, self._rows, rows, gl.GL_STREAM_DRAW)
        if len(rows) == 1 and len(self._chunks.radii) >= CHUNKS_WORTH_CULLING:
            self._draw_chunks(rows[0], frustum)
        else:
            count = self._index_count
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, None, len(rows))

    def delete(self) -> None:
        """Free the card's memory."""
        if self._stand_in:
            self._stand_in[0].delete()
        gl.glDeleteVertexArrays(1, self._array)
        for buffer in self._vertices, self._indices, self._rows:
            gl.glDeleteBuffers(1, buffer)

    def _draw_chunks(self, row: np.void, frustum: Frustum) -> None:
        chunks = self._chunks
        centres = row["position"] + rotate(row["rotation"], chunks.centres * row["scale"])
        radii = chunks.radii * row["scale"].max()
        distances = np.linalg.norm(centres - frustum.eye, axis=1)
        seen = np.flatnonzero(frustum.touches(centres, radii))
        # Nearest first, so that hidden pixels fail the depth test before they are shaded.
        seen = seen[np.argsort(distances[seen])]
        coarse = (distances[seen] / frustum.detail > radii[seen]).astype(int)
        counts = (3 * chunks.counts[coarse, seen]).astype(np.int32)
        offsets = (chunks.triangles.strides[0] * chunks.starts[coarse, seen]).astype(np.uintp)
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
