"""Render targets: the offscreen one that the scene is drawn in, and the window's."""

import ctypes
from typing import Any

from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.buffers import generate
from jounce.engine.render.opengl.textures import TEXTURE_UNITS

Viewport = tuple[int, int, int, int]  # x, y, width and height, in pixels.

MOST_TARGETS = 8  # Three players' views have two sizes, and each mirror may add two.
STALE_AFTER = 64  # Views.


class SceneRenderTarget:
    """The scene's framebuffer: perhaps scaled down or multisampled, with the only depth buffer.

    llvmpipe stretches an image in a third of the time if it can do so in whole numbers. That takes
    a rectangle with a clamped BGRA texture, and a window of 8 bits a colour with no depth buffer.
    A blit does not qualify.
    """

    def __init__(self, samples: int, resolution: float, view_size: tuple[int, int]) -> None:
        self._samples, self._resolution = samples, resolution
        self._scene, self._resolved = (generate(gl.glGenFramebuffers) for _ in range(2))
        self._colour, self._depth = (generate(gl.glGenRenderbuffers) for _ in range(2))
        self._texture = generate(gl.glGenTextures)
        self._bind_texture()
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        for axis in gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T:
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)
        self._unbind_texture()
        self._allocate(view_size)

    def begin(self) -> None:
        """Bind the target for a frame. Only depth is cleared, as the sky covers the rest."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._scene)
        gl.glViewport(0, 0, *self._size)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)

    def finish(self, target: int, viewport: Viewport) -> None:
        """Resolve the frame, and draw it in a framebuffer. The `upscale` program must be in use."""
        if self._samples:
            whole = 0, 0, *self._size
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, self._resolved)
            gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
        gl.glViewport(*viewport)
        self._bind_texture()
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6)
        gl.glFlush()  # Else llvmpipe takes its slow path wherever an overlay follows.
        self._unbind_texture()

    def delete(self) -> None:
        """Free the framebuffers and their attachments."""
        gl.glDeleteTextures(1, self._texture)
        for frame in self._scene, self._resolved:
            gl.glDeleteFramebuffers(1, frame)
        for image in self._colour, self._depth:
            gl.glDeleteRenderbuffers(1, image)

    def _bind_texture(self) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + TEXTURE_UNITS["colour_map"])
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)

    def _unbind_texture(self) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, 0)
        gl.glActiveTexture(gl.GL_TEXTURE0)

    def _allocate(self, view_size: tuple[int, int]) -> None:
        width, height = (max(round(side * self._resolution), 1) for side in view_size)
        self._size = width, height
        # Samples resolve only into their own format. With no size named, Mesa keeps to BGRA.
        layout = gl.GL_RGBA8 if self._samples else gl.GL_RGBA
        self._bind_texture()
        _allocate_texture(layout, self._size)
        self._unbind_texture()
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._resolved if self._samples else self._scene)
        gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self._texture, 0)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._scene)
        shape = self._size, self._samples
        _attach(self._depth, gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24, *shape)
        if self._samples:
            _attach(self._colour, gl.GL_COLOR_ATTACHMENT0, layout, *shape)


class SceneRenderTargets:
    """A `SceneRenderTarget` for each size of view in use, so that a frame reallocates none."""

    def __init__(self, samples: int, resolution: float) -> None:
        self._samples, self._resolution, self._views = samples, resolution, 0
        self._targets: dict[tuple[int, int], SceneRenderTarget] = {}
        self._last_used: dict[tuple[int, int], int] = {}

    def of_size(self, size: tuple[int, int]) -> SceneRenderTarget:
        """The target for the next view. Those of sizes that are no longer drawn are freed."""
        self._views = self._last_used[size] = self._views + 1
        oldest = min(self._last_used, key=self._last_used.__getitem__)
        age = self._views - self._last_used[oldest]
        if len(self._last_used) > MOST_TARGETS or age > STALE_AFTER:
            del self._last_used[oldest]
            self._targets.pop(oldest).delete()
        if size not in self._targets:
            self._targets[size] = SceneRenderTarget(self._samples, self._resolution, size)
        return self._targets[size]

    def delete(self) -> None:
        """Free every target."""
        self._last_used.clear()
        while self._targets:
            self._targets.popitem()[1].delete()


class WindowRenderTarget:
    """The framebuffer in which a window's frames end up.

    OpenGL need not keep the pixels of a hidden window, so that gets an offscreen one. It is BGRA,
    as a window is, for the sake of `SceneRenderTarget`.
    """

    def __init__(self, window: Any) -> None:
        self._window, self._size = window, (0, 0)
        self._framebuffer = generate(gl.glGenFramebuffers)
        self._colour = generate(gl.glGenTextures)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels. On a Retina display those exceed the window's own."""
        width, height = self._window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    def bind(self) -> None:
        """Make the window's context current, and draw on the whole of this target."""
        window, size = self._window, self.size
        window.switch_to()
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0 if window.visible else self._framebuffer)
        gl.glViewport(0, 0, *size)
        if not window.visible and self._size != size:
            self._size = size
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._colour)
            _allocate_texture(gl.GL_RGBA, size)
            gl.glBindTexture(gl.GL_TEXTURE_2D, 0)
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self._colour, 0)

    def pixels(self, rect: Viewport) -> Viewport:
        """The pixels of a rectangle that is given in the window's own units."""
        scale = self.size[1] / max(self._window.height, 1)
        x, y, width, height = (round(each * scale) for each in rect)
        return x, y, width, height

    def fill(self, pixels: Viewport, colour: tuple[float, float, float]) -> None:
        """Paint a rectangle of this target, which must be bound."""
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(*pixels)
        gl.glClearBufferfv(gl.GL_COLOR, 0, (ctypes.c_float * 4)(*colour, 1.0))
        gl.glDisable(gl.GL_SCISSOR_TEST)


def _allocate_texture(layout: int, size: tuple[int, int]) -> None:
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, layout, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)


def _attach(image: object, slot: int, layout: int, size: tuple[int, int], samples: int) -> None:
    gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, image)
    gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, layout, *size)
    gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, slot, gl.GL_RENDERBUFFER, image)
