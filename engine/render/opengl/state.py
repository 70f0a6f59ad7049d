"""Puts OpenGL into the state that the renderer expects, and back into its caller's."""

from __future__ import annotations

import contextlib
import ctypes
from collections.abc import Callable, Iterator
from typing import Any

from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.textures import TEXTURE_UNITS

_integers = (ctypes.c_int * 4)()


def get_integers(name: int, count: int = 1) -> list[int]:
    """Read up to four integers of OpenGL's state, with `glGetIntegerv`."""
    gl.glGetIntegerv(name, _integers)
    return _integers[:count]


def _get_float(name: int) -> float:
    gl.glGetFloatv(name, value := ctypes.c_float())
    return value.value


def _use_program(program: int) -> None:
    """Use a program if it still exists: one that was deleted while in use goes once replaced."""
    gl.glUseProgram(program if gl.glIsProgram(program) else 0)


@contextlib.contextmanager
def preserved() -> Iterator[None]:
    """Save and reset all the OpenGL state that the renderer touches, and restore it on exit."""
    undo: list[tuple[Callable[..., object], list[Any]]] = []
    try:

        def save(write: Callable[..., object], found: list[Any], *needed: Any) -> None:
            undo.append((write, found))
            if needed and list(needed) != found:
                write(*needed)

        def save_binding(bind: Any, target: int, name: int, *needed: int) -> None:
            gl.glGetIntegerv(name, _integers)
            undo.append((bind, [target, _integers[0]]))
            if needed and needed[0] != _integers[0]:
                bind(target, *needed)

        for capability in (
            *(gl.GL_BLEND, gl.GL_CULL_FACE, gl.GL_DEPTH_TEST, gl.GL_POLYGON_OFFSET_FILL),
            *(gl.GL_SCISSOR_TEST, gl.GL_STENCIL_TEST, gl.GL_PRIMITIVE_RESTART),
            gl.GL_FRAMEBUFFER_SRGB,
        ):
            is_on = gl.glIsEnabled(capability)
            undo.append((gl.glEnable if is_on else gl.glDisable, [capability]))
            if is_on:
                gl.glDisable(capability)

        save(gl.glViewport, get_integers(gl.GL_VIEWPORT, 4))
        save(gl.glColorMask, get_integers(gl.GL_COLOR_WRITEMASK, 4), 1, 1, 1, 1)
        save(gl.glDepthMask, get_integers(gl.GL_DEPTH_WRITEMASK), 1)
        save(gl.glDepthFunc, get_integers(gl.GL_DEPTH_FUNC))
        save(gl.glClearDepth, [_get_float(gl.GL_DEPTH_CLEAR_VALUE)], 1.0)
        save(gl.glFrontFace, get_integers(gl.GL_FRONT_FACE), gl.GL_CCW)
        save(gl.glCullFace, get_integers(gl.GL_CULL_FACE_MODE), gl.GL_BACK)
        save_binding(gl.glPolygonMode, gl.GL_FRONT_AND_BACK, gl.GL_POLYGON_MODE, gl.GL_FILL)
        offsets = gl.GL_POLYGON_OFFSET_FACTOR, gl.GL_POLYGON_OFFSET_UNITS
        save(gl.glPolygonOffset, [*map(_get_float, offsets)])
        factors = gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB
        alpha_factors = gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA
        save(gl.glBlendFuncSeparate, [get_integers(each)[0] for each in (*factors, *alpha_factors)])
        equations = get_integers(gl.GL_BLEND_EQUATION_RGB) + get_integers(
            gl.GL_BLEND_EQUATION_ALPHA
        )
        save(gl.glBlendEquationSeparate, equations, gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)

        save_binding(gl.glPixelStorei, gl.GL_UNPACK_ALIGNMENT, gl.GL_UNPACK_ALIGNMENT, 1)
        for name in gl.GL_UNPACK_ROW_LENGTH, gl.GL_UNPACK_SKIP_ROWS, gl.GL_UNPACK_SKIP_PIXELS:
            save_binding(gl.glPixelStorei, name, name, 0)
        unpacking = gl.GL_PIXEL_UNPACK_BUFFER, gl.GL_PIXEL_UNPACK_BUFFER_BINDING
        save_binding(gl.glBindBuffer, *unpacking, 0)

        save(_use_program, get_integers(gl.GL_CURRENT_PROGRAM))
        save(gl.glBindVertexArray, get_integers(gl.GL_VERTEX_ARRAY_BINDING))
        save_binding(gl.glBindBuffer, gl.GL_ARRAY_BUFFER, gl.GL_ARRAY_BUFFER_BINDING)
        save_binding(gl.glBindBuffer, gl.GL_UNIFORM_BUFFER, gl.GL_UNIFORM_BUFFER_BINDING)
        save_binding(gl.glBindRenderbuffer, gl.GL_RENDERBUFFER, gl.GL_RENDERBUFFER_BINDING)
        save_binding(gl.glBindFramebuffer, gl.GL_DRAW_FRAMEBUFFER, gl.GL_DRAW_FRAMEBUFFER_BINDING)
        save_binding(gl.glBindFramebuffer, gl.GL_READ_FRAMEBUFFER, gl.GL_READ_FRAMEBUFFER_BINDING)

        save(gl.glActiveTexture, get_integers(gl.GL_ACTIVE_TEXTURE))
        for unit in sorted(TEXTURE_UNITS.values(), reverse=True):  # It ends on unit 0.
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            save_binding(gl.glBindTexture, gl.GL_TEXTURE_2D, gl.GL_TEXTURE_BINDING_2D)
            save_binding(gl.glBindSampler, unit, gl.GL_SAMPLER_BINDING, 0)
            undo.append((gl.glActiveTexture, [gl.GL_TEXTURE0 + unit]))  # Undone first.
        yield
    finally:
        for write, found in reversed(undo):
            write(*found)
