"""Lights a frame by any number of lights, at a cost for each pixel that does not grow with them.

The few most important are shaded exactly. The others are drawn from above into a light map round
the eye, which surfaces read. Every one is also drawn as a flare, which shows from any distance.
"""

from collections.abc import Mapping

from jounce.engine.math import Vec3
from jounce.engine.render.camera import Camera
from jounce.engine.render.lights import Lights, ranked
from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.buffers import fill, generate
from jounce.engine.render.opengl.gpu_mesh import set_attribute_pointers
from jounce.engine.render.opengl.program import ShaderVariants
from jounce.engine.render.opengl.textures import LightMap
from jounce.engine.render.opengl.uniforms import FrameUniforms
from jounce.engine.render.settings import Quality, Sky

AHEAD = 0.3  # The share of its width by which the light map's middle is ahead of the eye.


class Lighting:
    """The passes of a frame's lights. Call `prepare` first, and the others in the order here."""

    def __init__(self, quality: Quality) -> None:
        self._quality, self._map = quality, LightMap(quality.light_texels)
        self._vertex_array, self._buffer = generate(gl.glGenVertexArrays), generate(gl.glGenBuffers)
        gl.glBindVertexArray(self._vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        set_attribute_pointers((4, 4, 4, 4), first=0, divisor=1)
        self._pools = self._flares = 0
        self.texture = self._map.texture
        self.features: tuple[str, ...] = ()
        """The macros that the surface shader needs for this frame's lights."""
        self.exact = b""
        """This frame's exact lights, from the eye, as packed `Light`s."""

    def compile(self, macros: Mapping[str, object]) -> None:
        """Use these macros from now on."""
        self.programs = ShaderVariants("pool", macros), ShaderVariants("flare", macros)

    def prepare(
        self, lights: Lights | None, camera: Camera, sky: Sky, uniforms: FrameUniforms
    ) -> None:
        """Choose the exact lights, place the light map, and put both in the uniforms."""
        self.features, self.exact, self._pools, self._flares = (), b"", 0, 0
        if lights is None or not len(lights):
            return
        eye, exact = camera.position, self._quality.exact_lights
        rows, shining = ranked(lights, camera.target, eye, exact)
        if shining:
            self.features, count = ("LAMPLIT",), min(shining, exact)
            self.exact = rows[:count].astype(float).tobytes()
            uniforms.lights[:] = rows[0, :3]
            uniforms.lights[:count] = rows[:count, :3]
            uniforms.lights[:count, 2, 3] *= rows[:count, 3, 2]
            uniforms.lights[count:, 2, 3] = 0  # Dark ones make up the number.
        if sky.is_dark:
            fill(gl.GL_ARRAY_BUFFER, self._buffer, rows.tobytes(), gl.GL_STREAM_DRAW)
            self._flares = len(rows)
            if shining > exact:
                self.features, self._pools = ("LAMPLIT", "LIGHT_MAPPED"), shining
                uniforms.light_map[:] = self._place_map(eye, camera.basis[2])

    def draw_light_map(self) -> None:
        """Draw the pool of each light. Colours are screened, and alpha keeps the greatest."""
        if self._pools:
            self._map.begin()
            gl.glBlendEquationSeparate(gl.GL_FUNC_ADD, gl.GL_MAX)
            self._draw(self.programs[0], (), self._pools)
            gl.glBlendEquationSeparate(gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)

    def draw_flares(self, is_wet: bool) -> None:
        """Screen each light's flare over the scene; on wet ground, its reflection too."""
        if self._flares:
            gl.glDepthMask(False)
            for features in [("REFLECTED",), ()] if is_wet else [()]:
                self._draw(self.programs[1], features, self._flares)
            gl.glDepthMask(True)

    def delete(self) -> None:
        """Free all but the programs."""
        self._map.delete()
        gl.glDeleteVertexArrays(1, self._vertex_array)
        gl.glDeleteBuffers(1, self._buffer)

    def _place_map(self, eye: Vec3, ahead: Vec3) -> tuple[float, ...]:
        """The map's middle from the eye, and 2 over its width. Whole texels stop it crawling."""
        width, texel = self._quality.light_width, self._quality.light_width / self._map.texels
        x, y, _ = eye + ahead * (AHEAD * width)
        return x // texel * texel - eye.x, y // texel * texel - eye.y, -(eye.z % 1), 2 / width

    def _draw(self, shaders: ShaderVariants, features: tuple[str, ...], count: int) -> None:
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR, gl.GL_ZERO, gl.GL_ONE)
        shaders.use(features)
        gl.glBindVertexArray(self._vertex_array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)
        gl.glDisable(gl.GL_BLEND)
