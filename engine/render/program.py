"""Compiles the GLSL in `shaders/`. pyglet's own programs reject shadow samplers."""

import ctypes
from collections.abc import Mapping
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike
from pyglet import gl

Uniforms = dict[str, ArrayLike]


class Program:
    """`name`.vert and `name`.frag, each after the given macros and `common.glsl`."""

    def __init__(self, name: str, macros: Mapping[str, float]) -> None:
        folder = files("jounce.engine.render") / "shaders"
        defines = "".join(f"#define {macro} {value}\n" for macro, value in macros.items())
        head = f"#version 330 core\n{defines}{(folder / 'common.glsl').read_text('utf-8')}\n"
        self._id = gl.glCreateProgram()
        self._locations: dict[str, int] = {}
        self._values: dict[str, ArrayLike] = {}
        for kind, suffix in (gl.GL_VERTEX_SHADER, "vert"), (gl.GL_FRAGMENT_SHADER, "frag"):
            self._attach(kind, head + (folder / f"{name}.{suffix}").read_text("utf-8"))
        gl.glLinkProgram(self._id)
        linked = ctypes.c_int()
        gl.glGetProgramiv(self._id, gl.GL_LINK_STATUS, linked)
        if not linked.value:
            log = ctypes.create_string_buffer(4096)
            gl.glGetProgramInfoLog(self._id, len(log), None, log)
            raise RuntimeError(f"The {name} shaders do not link: {log.value.decode()}")

    def use(self, **uniforms: ArrayLike) -> None:
        """Draw with this program, and set uniforms: an int, float, vec3, matrix or mat3x4[].

        One that is the very object that it was last time is not sent again.
        """
        gl.glUseProgram(self._id)
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = gl.glGetUniformLocation(self._id, name.encode())
            if self._locations[name] >= 0 and value is not self._values.get(name):
                _set_uniform(self._locations[name], value)
                self._values[name] = value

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


class Variants:
    """One program, compiled on demand for each set of features.

    Software OpenGL runs both sides of a branch, so what a mesh does not need must be left out.
    """

    def __init__(self, name: str, macros: Mapping[str, float]) -> None:
        self._name, self._macros = name, macros
        self._programs: dict[tuple[str, ...], Program] = {}
        self._uniforms: Uniforms = {}
        self._up_to_date: set[Program] = set()

    def begin(self, **uniforms: ArrayLike) -> None:
        """Give the uniforms of this frame, for every variant."""
        self._uniforms = uniforms
        self._up_to_date.clear()

    def use(self, features: tuple[str, ...]) -> None:
        """Draw with the variant that has these macros defined."""
        if features not in self._programs:
            macros = {**self._macros, **dict.fromkeys(features, 1)}
            self._programs[features] = Program(self._name, macros)
        program = self._programs[features]
        if program in self._up_to_date:
            program.use()
        else:
            program.use(**self._uniforms)
            self._up_to_date.add(program)

    def delete(self) -> None:
        """Free every variant."""
        for program in self._programs.values():
            program.delete()


def _set_uniform(location: int, value: ArrayLike) -> None:
    if isinstance(value, int):
        gl.glUniform1i(location, value)
        return
    array = np.ascontiguousarray(value, dtype=np.float32)
    floats = (ctypes.c_float * array.size).from_buffer_copy(array.data)
    if array.ndim == 3:
        gl.glUniformMatrix3x4fv(location, len(array), False, floats)
    elif array.ndim == 2:
        upload = gl.glUniformMatrix4fv if len(array) == 4 else gl.glUniformMatrix3fv
        upload(location, 1, True, floats)
    else:
        (gl.glUniform3fv if array.size == 3 else gl.glUniform1fv)(location, 1, floats)
