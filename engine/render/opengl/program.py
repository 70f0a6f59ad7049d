"""Compiles the GLSL in `shaders/`. pyglet's own programs reject shadow samplers."""

import ctypes
from collections.abc import Mapping
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.textures import TEXTURE_UNITS
from jounce.engine.render.opengl.uniforms import BINDING


class ShaderProgram:
    """A program linked from `name`.vert and `name`.frag, each after macros and `common.glsl`."""

    def __init__(self, name: str, macros: Mapping[str, object]) -> None:
        folder = files("jounce.engine.render") / "shaders"
        defines = "".join(f"#define {macro} {value}\n" for macro, value in macros.items())
        head = f"#version 330 core\n{defines}{(folder / 'common.glsl').read_text('utf-8')}\n"
        self._id = gl.glCreateProgram()
        self._locations: dict[str, int] = {}
        for kind, suffix in (gl.GL_VERTEX_SHADER, "vert"), (gl.GL_FRAGMENT_SHADER, "frag"):
            self._attach(kind, head + (folder / f"{name}.{suffix}").read_text("utf-8"))
        gl.glLinkProgram(self._id)
        linked = ctypes.c_int()
        gl.glGetProgramiv(self._id, gl.GL_LINK_STATUS, linked)
        if not linked.value:
            log = ctypes.create_string_buffer(4096)
            gl.glGetProgramInfoLog(self._id, len(log), None, log)
            raise RuntimeError(f"The {name} shaders do not link: {log.value.decode()}")
        if (block := gl.glGetUniformBlockIndex(self._id, b"Frame")) != gl.GL_INVALID_INDEX:
            gl.glUniformBlockBinding(self._id, block, BINDING)
        self.use()
        for sampler, unit in TEXTURE_UNITS.items():
            gl.glUniform1i(gl.glGetUniformLocation(self._id, sampler.encode()), unit)

    def use(self) -> None:
        """Draw with this program."""
        gl.glUseProgram(self._id)

    def set_vectors(self, uniforms: Mapping[str, ArrayLike]) -> None:
        """Set uniforms that are each a `vec4` or an array of them. The program must be in use."""
        for name, values in uniforms.items():
            if name not in self._locations:
                self._locations[name] = gl.glGetUniformLocation(self._id, name.encode())
            floats = np.array(values, np.float32, order="C")
            first = ctypes.c_float.from_buffer(floats.data)
            gl.glUniform4fv(self._locations[name], floats.size // 4, first)

    def delete(self) -> None:
        """Free the program."""
        gl.glDeleteProgram(self._id)

    def _attach(self, kind: int, source: str) -> None:
        shader = gl.glCreateShader(kind)
        text = ctypes.create_string_buffer(source.encode("ascii", "replace"))
        gl.glShaderSource(shader, 1, ctypes.cast(text, ctypes.POINTER(ctypes.c_char)), None)
        gl.glCompileShader(shader)
        log = ctypes.create_string_buffer(4096)
        compiled = ctypes.c_int()
        gl.glGetShaderiv(shader, gl.GL_COMPILE_STATUS, compiled)
        if not compiled.value:
            gl.glGetShaderInfoLog(shader, len(log), None, log)
            raise RuntimeError(f"A shader does not compile: {log.value.decode()}")
        gl.glAttachShader(self._id, shader)
        gl.glDeleteShader(shader)


class ShaderVariants:
    """A shader program, compiled on demand for each set of features.

    Software OpenGL runs both sides of a branch, so what a mesh does not need must be left out.
    """

    def __init__(self, name: str, macros: Mapping[str, object]) -> None:
        self._name, self._macros = name, macros
        self._programs: dict[tuple[str, ...], ShaderProgram] = {}

    def use(self, features: tuple[str, ...]) -> ShaderProgram:
        """Draw with the variant that has these macros defined, and return it."""
        if features not in self._programs:
            macros = {**self._macros, **dict.fromkeys(features, 1)}
            self._programs[features] = ShaderProgram(self._name, macros)
        self._programs[features].use()
        return self._programs[features]

    def delete(self) -> None:
        """Free every variant."""
        for program in self._programs.values():
            program.delete()
