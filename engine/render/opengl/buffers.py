"""OpenGL buffer objects, and the one through which each frame's instances are streamed."""

import ctypes
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.opengl import gl


def generate(generator: Callable[..., object]) -> ctypes.c_uint:
    """One new object name from a `glGen…` function."""
    name = ctypes.c_uint()
    generator(1, name)
    return name


def fill(target: int, buffer: ctypes.c_uint, data: bytes, usage: int) -> None:
    """Bind a buffer, and replace its contents."""
    gl.glBindBuffer(target, buffer)
    gl.glBufferData(target, len(data), data, usage)


class InstanceStream:
    """The instance buffer: a frame's visible instances, relative to the eye, in draw order."""

    def __init__(self) -> None:
        self.rows, self.buffer = b"", generate(gl.glGenBuffers)
        # It lets a draw call start partway through the buffer. macOS lacks it.
        self.has_base_instance = gl.gl_info.have_extension("GL_ARB_base_instance")

    def send(self, rows: bytes, offsets: NDArray[np.int64], lengths: NDArray[np.int64]) -> None:
        """Set the frame's instances, and the runs of triangles of its meshes that have chunks.

        With no base instance, each `GpuMesh` uploads its own part.
        """
        self.rows, self._runs = rows, (lengths.astype(np.int32), offsets.astype(np.uintp))
        self.run_lengths, self.run_offsets = (each.ctypes.data for each in self._runs)
        if self.has_base_instance:
            fill(gl.GL_ARRAY_BUFFER, self.buffer, rows, gl.GL_STREAM_DRAW)
