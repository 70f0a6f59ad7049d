"""The renderer. Its passes: shadow and light maps, opaque, sky, water, translucent and upscale."""

from __future__ import annotations

import ctypes
import itertools
import math
import operator
import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING

from PIL import Image

from jounce.engine.math import Vec3
from jounce.engine.render import detail_texture, water
from jounce.engine.render.camera import Camera, sun_projection
from jounce.engine.render.display.window import is_software
from jounce.engine.render.draw_calls import Culler, DrawCall
from jounce.engine.render.frustum import Frustum
from jounce.engine.render.instances import Batch, Instances
from jounce.engine.render.lighting import Lighting
from jounce.engine.render.lights import Lights
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.render.meshes.terrain import MARKING_PERIOD
from jounce.engine.render.opengl import gl, state
from jounce.engine.render.opengl.buffers import InstanceStream, generate
from jounce.engine.render.opengl.gpu_mesh import GpuMesh
from jounce.engine.render.opengl.program import ShaderProgram, ShaderVariants
from jounce.engine.render.opengl.render_targets import SceneRenderTargets, Viewport
from jounce.engine.render.opengl.textures import TEXTURE_UNITS, DetailTexture, ShadowMap
from jounce.engine.render.opengl.uniforms import FrameUniforms, sky_macros
from jounce.engine.render.rain import Rainfall, draw_rain
from jounce.engine.render.settings import DAY, HIGH, LOW, Quality, Sky

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

DRAWS_PER_FLUSH = 24


class Renderer:
    """Draws batches into a window. A mesh is uploaded when first drawn, and freed once dropped."""

    def __init__(self, window: BaseWindow, quality: Quality | None = None) -> None:
        window.switch_to()
        self._window = window
        self._uploads: dict[weakref.ref[Mesh], GpuMesh] = {}
        self._dropped: list[weakref.ref[Mesh]] = []
        self._stream = InstanceStream()
        self._culler = Culler(self._stream)
        self._kept: list[Batch] = []
        self._sky, self._sky_macros = DAY, sky_macros(DAY)
        self._empty_vertex_array = generate(gl.glGenVertexArrays)
        self._prepare(quality or (LOW if is_software() else HIGH))

    @property
    def quality(self) -> Quality:
        """The quality settings, which may be changed between frames."""
        return self._quality

    @quality.setter
    def quality(self, quality: Quality) -> None:
        self._release()
        self._prepare(quality)

    def draw(
        self,
        camera: Camera,
        batches: Iterable[Batch],
        sky: Sky = DAY,
        lights: Lights | None = None,
        viewport: Viewport | None = None,
        waters: Iterable[water.WaterSurface] = (),
        rain: Rainfall | None = None,
    ) -> None:
        """Draw a frame into the framebuffer that is bound, and leave OpenGL's state as it was.

        The caller flips the window. A change of sky compiles the shaders again, unless it is
        only from one weather to another. A viewport of negative width runs leftward from its x,
        and so is a mirror image.
        """
        self._window.switch_to()
        x, y, width, height = map(int, viewport or (0, 0, *self._window.get_framebuffer_size()))
        viewport = x, y, width or 1, max(height, 1)
        self._draw(camera, batches, sky, lights, viewport, waters, rain)

    def screenshot(self) -> Image.Image:
        """Read back what has been drawn, overlays included. Call it before flipping the window."""
        self._window.switch_to()
        width, height = self._window.get_framebuffer_size()
        pixels = ctypes.create_string_buffer(4 * width * height)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGB", (width, height), pixels.raw, "raw", "RGBX", 0, -1)

    def close(self) -> None:
        """Free everything on the graphics card. Closing the window does so too."""
        self._release()
        gl.glDeleteVertexArrays(1, self._empty_vertex_array)
        gl.glDeleteBuffers(1, self._stream.buffer)
        while self._uploads:
            self._uploads.popitem()[1].delete()

    @state.preserved()
    def _draw(
        self,
        camera: Camera,
        batches: Iterable[Batch],
        sky: Sky,
        lights: Lights | None,
        viewport: Viewport,
        waters: Iterable[water.WaterSurface],
        rain: Rainfall | None,
    ) -> None:
        (target,) = state.get_integers(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        x, y, across, height = viewport
        width = abs(across)
        if sky != self._sky:
            self._change_sky(sky)
        eye, uniforms = camera.position, self._uniforms
        projection = camera.projection(width / height, sky.visibility)
        frustum = Frustum(projection, eye, self._quality.detail)
        uniforms.projection[:], uniforms.eye_uv[:] = projection, detail_texture.coordinates(eye)
        uniforms.rays[:] = camera.rays(width / height)
        uniforms.pixel[:] = 2 * math.tan(camera.fov / 2) / (height * self._quality.resolution)
        self._lighting.prepare(lights, camera, sky, uniforms)
        light_frustum = self._fit_shadow_map(camera, eye, sky)
        uniforms.send()
        shadows, opaque, translucent = self._culler.draw_calls(
            self._changing(batches), frustum, light_frustum, self._lighting.exact, sky.visibility
        )

        self._lighting.draw_light_map()
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthFunc(gl.GL_LEQUAL)
        if light_frustum:
            self._draw_shadow_map(shadows)
        scene_target = self._scene_targets.of_size((width, height))
        scene_target.begin()
        self._bind_textures()
        for first in range(0, len(opaque), DRAWS_PER_FLUSH):
            self._draw_surfaces(opaque[first : first + DRAWS_PER_FLUSH], frustum)
            gl.glFlush()  # Software OpenGL then shades these while we send it the next.
        self._skybox.use()
        gl.glBindVertexArray(self._empty_vertex_array)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)
        for each in waters:
            water.draw_water(self._water, each, frustum, uniforms.rays, sky.visibility)
        self._draw_translucent(translucent, frustum, rain)
        self._lighting.draw_flares(is_wet=sky.wetness > 0)

        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        self._upscale.use(("MIRRORED",) if across < 0 else ())
        gl.glBindVertexArray(self._empty_vertex_array)
        scene_target.finish(target, (min(x, x + across), y, width, height))

    @state.preserved()
    def _prepare(self, quality: Quality) -> None:
        self._quality = quality
        self._lighting = Lighting(quality)
        self._compile_programs()
        self._uniforms = FrameUniforms(quality.exact_lights)
        self._uniforms.set_sky(self._sky)
        self._detail_map = DetailTexture(quality.fine_filtering)
        self._shadow_map = ShadowMap(max(quality.shadow_texels, 1))
        self._scene_targets = SceneRenderTargets(quality.samples, quality.resolution)

    def _release(self) -> None:
        self._window.switch_to()
        self._delete_programs()
        for resource in self._uniforms, self._detail_map, self._shadow_map, self._scene_targets:
            resource.delete()
        self._lighting.delete()

    def _change_sky(self, sky: Sky) -> None:
        self._sky = sky
        self._uniforms.set_sky(sky)
        if (macros := sky_macros(sky)) != self._sky_macros:
            self._sky_macros = macros
            self._delete_programs()
            self._compile_programs()

    def _compile_programs(self) -> None:
        quality, macros = self._quality, dict(self._sky_macros)
        macros |= {material.name: material.value for material in Material}
        macros["TILE_METRES"] = detail_texture.METRES
        macros["SKEW"] = f"vec2{detail_texture.SKEW}"
        macros["SHADOW_TEXELS"] = quality.shadow_texels_under(self._sky)
        macros["MARKING_PERIOD"] = MARKING_PERIOD
        macros["FINE_FILTERING"] = int(quality.fine_filtering)
        macros["EXACT_LIGHTS"] = quality.exact_lights
        self._surface = ShaderVariants("surface", macros)
        self._water = ShaderVariants("water", macros | water.MACROS)
        self._rain = ShaderVariants("rain", macros)
        self._lighting.compile(macros)
        self._skybox = ShaderProgram("sky", macros)
        self._depth = ShaderProgram("depth", macros)
        self._upscale = ShaderVariants("upscale", macros)

    def _delete_programs(self) -> None:
        for program in self._surface, self._water, self._skybox, self._depth, self._upscale:
            program.delete()
        for variants in self._rain, *self._lighting.programs:
            variants.delete()

    def _upload(self, mesh: Mesh) -> GpuMesh:
        key = weakref.ref(mesh, self._dropped.append)
        self._uploads[key] = GpuMesh(mesh, self._stream)
        return self._uploads[key]

    def _changing(self, batches: Iterable[Batch]) -> list[tuple[GpuMesh, Instances]]:
        """The batches, but for the first whose rows are read-only: the culler keeps those."""
        batches = list(batches)
        static = list(itertools.takewhile(lambda batch: not batch[1].flags.writeable, batches))
        if len(static) != len(self._kept) or not all(map(operator.is_, static, self._kept)):
            self._kept = static
            self._culler.keep(self._uploaded(static))
        return self._uploaded(batches[len(static) :])

    def _uploaded(self, batches: Iterable[Batch]) -> list[tuple[GpuMesh, Instances]]:
        while self._dropped:
            self._uploads.pop(self._dropped.pop()).delete()
        held = self._uploads.get
        return [
            (held(weakref.ref(mesh)) or self._upload(mesh), rows)
            for mesh, rows in batches
            if len(rows) and len(mesh.triangles)
        ]

    def _fit_shadow_map(self, camera: Camera, eye: Vec3, sky: Sky) -> Frustum | None:
        """Centre the shadow map, if there is one, on the view, and return its frustum."""
        texels = self._quality.shadow_texels_under(sky)
        if not texels:
            return None
        # A distant camera needs a wider map. Doubling keeps the texels still between changes.
        radius = self._quality.shadow_radius
        radius *= 2.0 ** math.ceil(math.log2(max(camera.gaze.length() / radius, 1.0)))
        projection = sun_projection(camera, sky.sun, radius, texels)
        self._uniforms.light_projection[:] = projection
        self._uniforms.shadow_texel[:] = 2 * radius / texels
        return Frustum(projection, eye, self._quality.detail)

    def _draw_shadow_map(self, draws: list[DrawCall]) -> None:
        self._shadow_map.begin()
        self._depth.use()
        for mesh, first, count, runs, _ in draws:
            mesh.draw(first, count, runs)

    def _bind_textures(self) -> None:
        images = self._lighting.texture, self._shadow_map.texture, self._detail_map.texture
        for name, image in zip(("light_map", "shadow_map", "detail_map"), images, strict=True):
            gl.glActiveTexture(gl.GL_TEXTURE0 + TEXTURE_UNITS[name])
            gl.glBindTexture(gl.GL_TEXTURE_2D, image)

    def _draw_surfaces(self, draws: list[DrawCall], frustum: Frustum) -> None:
        in_use = program = uv_scale = None
        decal = 0
        for mesh, first, count, runs, features in draws:
            if features != in_use:
                program = self._surface.use(features + self._lighting.features)
                in_use, uv_scale = features, None
            if program and mesh.uv_scale and mesh.uv_scale != uv_scale:
                (u, v), (x, y, _) = (uv_scale := mesh.uv_scale), frustum.eye
                program.set_vectors({"uv_scale": (u, v, u * x % 1, v * y % 1)})
            if mesh.decal != decal:
                decal = mesh.decal
                (gl.glEnable if decal else gl.glDisable)(gl.GL_POLYGON_OFFSET_FILL)
                gl.glPolygonOffset(-1.5 * decal, -8.0 * decal)
            mesh.draw(first, count, runs)
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)

    def _draw_translucent(
        self, draws: list[DrawCall], frustum: Frustum, rain: Rainfall | None
    ) -> None:
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glDepthMask(False)
        self._draw_surfaces(draws, frustum)
        if rain:
            gl.glBindVertexArray(self._empty_vertex_array)
            draw_rain(self._rain, rain, frustum.eye)
        gl.glDepthMask(True)
        gl.glDisable(gl.GL_BLEND)
