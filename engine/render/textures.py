"""The images that a frame reads and writes: ground patterns, the shadow map and the canvas."""

import ctypes

from jounce.engine.render import gl
from jounce.engine.render.buffers import generate
from jounce.engine.render.patterns import TEXELS, pattern_tile
from jounce.engine.render.window import is_software


class PatternTexture:
    """The ground's tile. Its mipmaps fade each pattern out before it can shimmer."""

    def __init__(self, fine: bool) -> None:
        flat, tile = gl.GL_TEXTURE_2D, pattern_tile().tobytes()
        self.texture = generate(gl.glGenTextures)
        gl.glBindTexture(flat, self.texture)
        gl.glTexImage2D(
            flat, 0, gl.GL_RGBA8, TEXELS, TEXELS, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, tile
        )
        gl.glGenerateMipmap(flat)
        shrink = gl.GL_LINEAR_MIPMAP_LINEAR if fine else gl.GL_LINEAR_MIPMAP_NEAREST
        gl.glTexParameteri(flat, gl.GL_TEXTURE_MIN_FILTER, shrink)
        # llvmpipe's anisotropic filter can take minutes over pixels on the horizon.
        anisotropic = gl.gl_info.have_extension("GL_EXT_texture_filter_anisotropic")
        if fine and anisotropic and not is_software():
            gl.glTexParameterf(flat, gl.GL_TEXTURE_MAX_ANISOTROPY, 8.0)
        else:
            gl.glTexParameterf(flat, gl.GL_TEXTURE_LOD_BIAS, -0.7)

    def delete(self) -> None:
        """Free the texture."""
        gl.glDeleteTextures(1, self.texture)


class ShadowMap:
    """Depth as the sun sees it."""

    def __init__(self, texels: int) -> None:
        flat, depth = gl.GL_TEXTURE_2D, gl.GL_DEPTH_COMPONENT
        self._texels = texels
        self.texture = generate(gl.glGenTextures)
        gl.glBindTexture(flat, self.texture)
        gl.glTexImage2D(
            flat, 0, gl.GL_DEPTH_COMPONENT16, texels, texels, 0, depth, gl.GL_FLOAT, None
        )
        gl.glTexParameteri(flat, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        gl.glTexParameteri(flat, gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)
        self._frame = generate(gl.glGenFramebuffers)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._frame)
        gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, self.texture, 0)
        gl.glDrawBuffer(gl.GL_NONE)
        gl.glReadBuffer(gl.GL_NONE)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)

    def begin(self) -> None:
        """Clear the map and draw into it."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._frame)
        gl.glViewport(0, 0, self._texels, self._texels)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)

    def delete(self) -> None:
        """Free the map."""
        gl.glDeleteFramebuffers(1, self._frame)
        gl.glDeleteTextures(1, self.texture)


class Canvas:
    """Where the scene is drawn: the window, or a smaller or multisampled image copied to it."""

    def __init__(self, samples: int, resolution: float) -> None:
        self._samples, self._resolution = samples, resolution
        self._window_size = self._size = (0, 0)
        # Samples resolve only into an image of the same size and format, which takes a second.
        stages = 2 if samples else int(resolution != 1)
        self._frames = [generate(gl.glGenFramebuffers) for _ in range(stages)]
        self._colours = [generate(gl.glGenRenderbuffers) for _ in range(stages)]
        self._depth = generate(gl.glGenRenderbuffers)

    def begin(self, window_size: tuple[int, int]) -> None:
        """Start a frame. The sky covers whatever is left, so only depth is cleared."""
        if window_size != self._window_size:
            self._resize(window_size)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._frames[0] if self._frames else 0)
        gl.glViewport(0, 0, *self._size)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)

    def finish(self) -> None:
        """Leave the frame in the window."""
        if self._samples:
            self._copy(self._frames[0], self._frames[1], self._size)
        if self._frames:
            self._copy(self._frames[-1], ctypes.c_uint(0), self._window_size)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        gl.glViewport(0, 0, *self._window_size)

    def delete(self) -> None:
        """Free the images."""
        for frame in self._frames:
            gl.glDeleteFramebuffers(1, frame)
        for image in *self._colours, self._depth:
            gl.glDeleteRenderbuffers(1, image)

    def _copy(self, source: ctypes.c_uint, target: ctypes.c_uint, size: tuple[int, int]) -> None:
        sampling = gl.GL_NEAREST if size == self._size else gl.GL_LINEAR
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target)
        gl.glBlitFramebuffer(0, 0, *self._size, 0, 0, *size, gl.GL_COLOR_BUFFER_BIT, sampling)

    def _resize(self, window_size: tuple[int, int]) -> None:
        width, height = (max(round(side * self._resolution), 1) for side in window_size)
        self._window_size, self._size = window_size, (width, height)
        for stage, (frame, colour) in enumerate(zip(self._frames, self._colours, strict=True)):
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, frame)
            samples = 0 if stage else self._samples
            self._attach(colour, gl.GL_COLOR_ATTACHMENT0, gl.GL_RGBA8, samples)
            if stage == 0:
                self._attach(self._depth, gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24, samples)

    def _attach(self, image: ctypes.c_uint, slot: int, layout: int, samples: int) -> None:
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, image)
        gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, layout, *self._size)
        gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, slot, gl.GL_RENDERBUFFER, image)
