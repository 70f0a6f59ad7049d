"""What every shader knows of a frame: the block `Frame` in `common.glsl`, sent in one piece."""

import functools

import numpy as np

from jounce.engine.render import gl
from jounce.engine.render.buffers import fill, generate
from jounce.engine.render.rotation import Floats, unit
from jounce.engine.render.settings import Sky

BINDING = 35  # The last that OpenGL promises. pyglet gives out its own from 0 upward.


class Uniforms:
    """Rows of four floats, as the layout std140 has them. Write to its parts, and then `send`."""

    def __init__(self, beams: int) -> None:
        self._rows = rows = np.zeros((19 + 3 * beams, 4), np.float32)
        self.projection, self.to_shadow, self.rays = rows[0:4], rows[4:8], rows[8:11, :3]
        self.eye, self.shadow_texel = rows[11, :3], rows[11, 3:]
        self.beams = rows[19:].reshape(-1, 3, 4)
        self._buffer = generate(gl.glGenBuffers)

    def send(self, sky: Sky) -> None:
        self._rows[12:19] = _light(sky)
        fill(gl.GL_UNIFORM_BUFFER, self._buffer, self._rows.tobytes(), gl.GL_STREAM_DRAW)
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, BINDING, self._buffer)

    def delete(self) -> None:
        gl.glDeleteBuffers(1, self._buffer)


@functools.lru_cache(maxsize=4)
def _light(sky: Sky) -> Floats:
    """Light adds linearly, and a screen's colour is about its square root."""
    rows = np.zeros((7, 4), np.float32)
    rows[0, :3] = unit(sky.sun)
    rows[1:6, :3] = np.square([sky.sunlight, sky.skylight, sky.bounce, sky.zenith, sky.horizon])
    rows[5, 3], rows[6, 0] = sky.visibility, sky.lamplight
    return rows
