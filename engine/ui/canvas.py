"""Sends `Drawing`s to OpenGL: each quad is an instance, shaded by its signed distance."""

import contextlib
import ctypes
from collections.abc import Iterator
from typing import Any

import pyglet

from jounce.engine.ui.drawing import PLACEMENT, Drawing
from jounce.engine.ui.text import QUAD, Typesetter

Size = tuple[int, int]
Rect = tuple[int, int, int, int]
"""The left, bottom, width and height of a part of a window."""

_VERTEX_SHADER = """#version 330 core
layout(location = 0) in vec4 box;     // The centre, and half the size.
layout(location = 1) in vec4 shape;   // The angle, corner radius, outline and blur.
layout(location = 2) in vec4 corners; // In the texture.
layout(location = 3) in vec2 offset;
layout(location = 4) in vec4 colour;
uniform vec4 to_clip;                 // A scale and a shift.
out vec4 place;                       // From the centre, and in the texture.
flat out vec4 form, tint;
flat out vec2 edge;

void main() {
    float textured = float(corners.xy != corners.zw);
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 local = (2.0 * side - 1.0) * (box.zw + (1.0 + shape.w) * (1.0 - textured));
    float c = cos(shape.x), s = sin(shape.x);
    vec2 pixel = offset + box.xy + mat2(c, s, -s, c) * local;
    gl_Position = vec4(pixel * to_clip.xy + to_clip.zw, 0.0, 1.0);
    place = vec4(local, mix(corners.xy, corners.zw, side));
    form = vec4(box.zw, min(shape.y, min(box.z, box.w)), shape.z > 0.0 ? shape.z : 1e5);
    edge = vec2(1.0 / (1.0 + shape.w), textured);
    tint = colour;
}
"""
_FRAGMENT_SHADER = """#version 330 core
uniform sampler2D image;
in vec4 place;
flat in vec4 form, tint;
flat in vec2 edge;
out vec4 result;

void main() {
    vec2 q = abs(place.xy) - form.xy + form.z;
    float box = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - form.z;
    // An arrowhead is a wedge, less a blunter one from behind.
    vec2 p = vec2(place.x, abs(place.y));
    float wedge = dot(p - vec2(form.x, 0.0), vec2(0.447, 0.894));
    float arrow = max(wedge, dot(p + vec2(0.45 * form.x, 0.0), vec2(-0.894, -0.447)));
    float outside = form.z < 0.0 ? arrow : box;
    float cover = clamp(0.5 - max(outside, -outside - form.w) * edge.x, 0.0, 1.0);
    result = tint * mix(vec4(1.0), textureLod(image, place.zw, 0.0), edge.y);
    result.a *= cover;
}
"""


class Canvas(Drawing):
    """The drawing that the current OpenGL context shows next. `painting` gives it."""

    def __init__(self) -> None:
        super().__init__(Typesetter())
        gl, shader = pyglet.gl, pyglet.graphics.shader
        self._gl: Any = gl
        self.to_clip: tuple[float, float, float, float] | None = None
        stages = (
            shader.Shader(_VERTEX_SHADER, "vertex"),
            shader.Shader(_FRAGMENT_SHADER, "fragment"),
        )
        self._program = shader.ShaderProgram(*stages)
        self._uniform = gl.glGetUniformLocation(self._program.id, b"to_clip")
        self._array, self._buffers = ctypes.c_uint(), (ctypes.c_uint * 2)()
        gl.glGenVertexArrays(1, self._array)
        gl.glGenBuffers(2, self._buffers)
        gl.glBindVertexArray(self._array)
        attributes = [(0, 4, gl.GL_FLOAT, False, QUAD.size, start) for start in (0, 16, 32)]
        attributes += [(1, 2, gl.GL_FLOAT, False, PLACEMENT.size, 0)]
        attributes += [(1, 4, gl.GL_UNSIGNED_BYTE, True, PLACEMENT.size, 8)]
        for location, (buffer, *layout) in enumerate(attributes):
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffers[buffer])
            gl.glEnableVertexAttribArray(location)
            self._gl.glVertexAttribPointer(location, *layout)
            gl.glVertexAttribDivisor(location, 1)
        gl.glBindVertexArray(0)

    def flush(self) -> None:
        """Draw all that has been added in the current viewport, and empty the canvas."""
        batches, self.batches, gl = self.batches, [(None, [], [])], self._gl
        if not batches[0][1] or self.to_clip is None:
            return
        gl.glUseProgram(self._program.id)
        gl.glUniform4f(self._uniform, *self.to_clip)
        gl.glBindVertexArray(self._array)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glEnable(gl.GL_BLEND)
        behind = gl.GL_ONE_MINUS_SRC_ALPHA
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, behind, gl.GL_ONE, behind)
        for texture, *columns in batches:
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id if texture else 0)
            for buffer, column in zip(self._buffers, columns, strict=True):
                data = b"".join(column)
                gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
                gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(data) // PLACEMENT.size)
        gl.glDisable(gl.GL_BLEND)
        gl.glBindVertexArray(0)
        gl.glUseProgram(0)


@contextlib.contextmanager
def painting(size: Size, within: Rect | None = None) -> Iterator[Canvas]:
    """A block that draws on a viewport of this size, from its corner or from that of a part of it.

    What is added appears when the block ends. A block within another only joins that one.
    """
    context: Any = pyglet.gl.current_context
    if not hasattr(context, "jounce_canvas"):  # It lives and dies with the context.
        context.jounce_canvas = Canvas()
    canvas: Canvas = context.jounce_canvas
    if canvas.to_clip:
        yield canvas
        return
    (x, y), across, up = within[:2] if within else (0, 0), max(size[0], 1), max(size[1], 1)
    canvas.to_clip = 2 / across, 2 / up, 2 * x / across - 1, 2 * y / up - 1
    try:
        yield canvas
    finally:
        canvas.flush()
        canvas.to_clip = None
