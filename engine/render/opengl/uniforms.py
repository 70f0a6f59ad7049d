"""What every shader knows of a frame: the uniform block `Frame` of `common.glsl`, and the sky."""

import numpy as np

from jounce.engine.render.arrays import unit
from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.buffers import fill, generate
from jounce.engine.render.settings import Sky

BINDING = 35  # The last that OpenGL promises. pyglet gives out its own from 0 upward.
_COLOURS = "sunlight", "skylight", "bounce", "zenith", "horizon"
_NUMBERS = "visibility", "clearness", "wetness"


class FrameUniforms:
    """The uniform block `Frame`, in the layout std140. Write to its arrays, and then `send`."""

    def __init__(self, lights: int) -> None:
        self._rows = rows = np.zeros((19 + 3 * lights, 4), np.float32)
        self.projection, self.light_projection, self.rays = rows[0:4], rows[4:8], rows[8:11, :3]
        self.eye_uv, self.shadow_texel, self.pixel = rows[11, :2], rows[11, 2:3], rows[11, 3:]
        self.light_map, self._sky = rows[12], rows[13:19]
        self.lights = rows[19:].reshape(-1, 3, 4)
        self._buffer = generate(gl.glGenBuffers)

    def set_sky(self, sky: Sky) -> None:
        """Write what the macros of a sky with weather stand for."""
        self._sky[: len(_COLOURS), :3] = np.square([getattr(sky, name) for name in _COLOURS])
        self._sky[-1, : len(_NUMBERS)] = [getattr(sky, name) for name in _NUMBERS]

    def send(self) -> None:
        """Upload the block, and bind it for every program."""
        fill(gl.GL_UNIFORM_BUFFER, self._buffer, self._rows.tobytes(), gl.GL_STREAM_DRAW)
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, BINDING, self._buffer)

    def delete(self) -> None:
        """Free the buffer."""
        gl.glDeleteBuffers(1, self._buffer)


def sky_macros(sky: Sky) -> dict[str, object]:
    """The sky as GLSL constants, which software OpenGL reads far faster than uniforms.

    Weather may change in each frame, so in that the macros name uniforms instead.
    """
    macros: dict[str, object] = {
        "SUN": f"vec3{tuple(unit(sky.sun).tolist())}",
        "LAMP_GAIN": float(sky.lamp_gain),
        "DARK": int(sky.is_dark),
        "STARRY": int(sky.is_starry),
        "WEATHER": int(sky.has_weather),
    }
    for index, name in enumerate(_COLOURS):
        # Light adds linearly, and a screen's colour is about its square root.
        constant = f"vec3{tuple(each**2 for each in getattr(sky, name))}"
        macros[name.upper()] = f"changing_sky[{index}].rgb" if sky.has_weather else constant
    for index, name in enumerate(_NUMBERS):
        changing = f"changing_sky[{len(_COLOURS)}][{index}]"
        macros[name.upper()] = changing if sky.has_weather else float(getattr(sky, name))
    return macros
