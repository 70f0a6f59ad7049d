"""Textures: a mesh's colour map, the ground's detail map, the shadow map and the light map."""

import ctypes

import numpy as np
from numpy.typing import NDArray

from jounce.engine.assets.images import Sampler
from jounce.engine.render.detail_texture import detail_tile
from jounce.engine.render.display.window import is_software
from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.buffers import generate

TEXTURE_UNITS = {"detail_map": 0, "shadow_map": 1, "colour_map": 2, "light_map": 3}


def upload_texture(pixels: NDArray[np.uint8], sampler: Sampler) -> ctypes.c_uint:
    """Upload RGB or RGBA pixels as a mipmapped texture, which stays bound. Returns its name."""
    target = gl.GL_TEXTURE_2D
    name = generate(gl.glGenTextures)
    height, width, depth = pixels.shape
    gl.glBindTexture(target, name)
    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
    internal, layout = (gl.GL_RGB8, gl.GL_RGB) if depth == 3 else (gl.GL_RGBA8, gl.GL_RGBA)
    gl.glTexImage2D(
        target, 0, internal, width, height, 0, layout, gl.GL_UNSIGNED_BYTE, pixels.tobytes()
    )
    gl.glGenerateMipmap(target)
    gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
    mag_filter = gl.GL_NEAREST if sampler.nearest else gl.GL_LINEAR
    gl.glTexParameteri(target, gl.GL_TEXTURE_MAG_FILTER, mag_filter)
    gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_S, sampler.u)
    gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_T, sampler.v)
    return name


class DetailTexture:
    """The ground's detail map on the card. Its mipmaps fade each pattern before it can shimmer."""

    def __init__(self, fine_filtering: bool) -> None:
        target = gl.GL_TEXTURE_2D
        self.texture = upload_texture(detail_tile(), Sampler())
        min_filter = gl.GL_LINEAR_MIPMAP_LINEAR if fine_filtering else gl.GL_LINEAR_MIPMAP_NEAREST
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, min_filter)
        # llvmpipe's anisotropic filter can take minutes over pixels on the horizon.
        anisotropic = gl.gl_info.have_extension("GL_EXT_texture_filter_anisotropic")
        if fine_filtering and anisotropic and not is_software():
            gl.glTexParameterf(target, gl.GL_TEXTURE_MAX_ANISOTROPY, 8.0)
        else:
            gl.glTexParameterf(target, gl.GL_TEXTURE_LOD_BIAS, -0.7)

    def delete(self) -> None:
        """Free the texture."""
        gl.glDeleteTextures(1, self.texture)


class ShadowMap:
    """A render target that holds depth as the sun sees it."""

    def __init__(self, texels: int) -> None:
        target, depth = gl.GL_TEXTURE_2D, gl.GL_DEPTH_COMPONENT
        self._texels = texels
        self.texture = generate(gl.glGenTextures)
        gl.glBindTexture(target, self.texture)
        gl.glTexImage2D(
            target, 0, gl.GL_DEPTH_COMPONENT16, texels, texels, 0, depth, gl.GL_FLOAT, None
        )
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        gl.glTexParameteri(target, gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)
        self._framebuffer = generate(gl.glGenFramebuffers)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, self.texture, 0)
        gl.glDrawBuffer(gl.GL_NONE)
        gl.glReadBuffer(gl.GL_NONE)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)

    def begin(self) -> None:
        """Clear the map and draw into it."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glViewport(0, 0, self._texels, self._texels)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)

    def delete(self) -> None:
        """Free the map."""
        gl.glDeleteFramebuffers(1, self._framebuffer)
        gl.glDeleteTextures(1, self.texture)


class LightMap:
    """A render target that holds lamplight as seen from above. It takes no memory until used."""

    def __init__(self, texels: int) -> None:
        self.texels, self._is_made = texels, False
        self.texture, self._framebuffer = generate(gl.glGenTextures), generate(gl.glGenFramebuffers)

    def begin(self) -> None:
        """Clear the map and draw into it."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        if not self._is_made:
            self._make()
        gl.glViewport(0, 0, self.texels, self.texels)
        gl.glClearBufferfv(gl.GL_COLOR, 0, (ctypes.c_float * 4)())

    def delete(self) -> None:
        """Free the map."""
        gl.glDeleteFramebuffers(1, self._framebuffer)
        gl.glDeleteTextures(1, self.texture)

    def _make(self) -> None:
        target, size, self._is_made = gl.GL_TEXTURE_2D, (self.texels, self.texels), True
        gl.glBindTexture(target, self.texture)
        gl.glTexImage2D(target, 0, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        gl.glBindTexture(target, 0)
        gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self.texture, 0)
