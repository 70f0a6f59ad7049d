"""The stock picture in a window that belongs to someone else."""

import ctypes

import numpy as np
import pytest

import jounce
from jounce.engine.render.opengl import gl

RED = {"components": [{"Collider": {"box": [2, 2, 2], "color": "red"}}]}
CAMERA = jounce.Camera(position=(-4, 0, 1.5), target=(0, 0, 1))
STATE = """VIEWPORT CURRENT_PROGRAM VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING ACTIVE_TEXTURE
    TEXTURE_BINDING_2D DRAW_FRAMEBUFFER_BINDING READ_FRAMEBUFFER_BINDING BLEND BLEND_SRC_RGB
    BLEND_DST_ALPHA BLEND_EQUATION_RGB DEPTH_TEST DEPTH_FUNC DEPTH_WRITEMASK CULL_FACE FRONT_FACE
    SCISSOR_TEST COLOR_WRITEMASK UNPACK_ALIGNMENT UNPACK_ROW_LENGTH UNIFORM_BUFFER_BINDING"""


@pytest.fixture
def clock():
    world = jounce.World("flat")
    world.spawn(RED)
    return jounce.StepClock(world)


@pytest.fixture
def window(opengl):
    from jounce.engine.render.opengl.state import preserved

    opengl.switch_to()
    with preserved():
        yield opengl


def state():
    found = {name: (ctypes.c_int * 4)() for name in STATE.split()}
    for name, values in found.items():
        gl.glGetIntegerv(getattr(gl, f"GL_{name}"), values)
    return {name: values[:] for name, values in found.items()}


def is_red(pixel):
    return pixel[0] > 2 * max(pixel[1:]) + 20


@pytest.mark.parametrize("quality", ["low", "high"])
def test_the_callers_state_neither_spoils_the_picture_nor_is_changed(window, clock, quality):
    import pyglet

    plain = jounce.Picture(window, clock, quality=quality)
    plain.draw(CAMERA)
    wanted = np.array(plain.screenshot())
    plain.close()
    assert is_red(wanted[120, 160].tolist())

    window.clear()
    texture = pyglet.image.Texture.create(4, 4)
    program = pyglet.shapes.get_default_shader()
    program.use()
    gl.glActiveTexture(gl.GL_TEXTURE1)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id)
    for capability in gl.GL_BLEND, gl.GL_DEPTH_TEST, gl.GL_SCISSOR_TEST:
        gl.glEnable(capability)
    gl.glScissor(0, 0, 1, 1)
    gl.glViewport(1, 2, 3, 4)
    gl.glBlendEquation(gl.GL_MAX)
    gl.glDepthFunc(gl.GL_NEVER)
    gl.glDepthMask(False)
    gl.glFrontFace(gl.GL_CW)
    gl.glColorMask(False, True, True, True)
    gl.glPixelStorei(gl.GL_UNPACK_ROW_LENGTH, 3)
    before = state()

    picture = jounce.Picture(window, clock, quality=quality)
    picture.draw(CAMERA)
    assert (np.array(picture.screenshot()) == wanted).all()
    picture.set(quality="low", sky="dusk")
    picture.draw(CAMERA)
    picture.close()
    assert state() == before and gl.glGetError() == gl.GL_NO_ERROR


def test_a_viewport_is_filled_and_the_rest_is_left(window, clock):
    gl.glClearColor(0, 0, 1, 1)
    window.clear()
    gl.glClearColor(0, 0, 0, 0)
    picture = jounce.Picture(window, clock)
    picture.draw(CAMERA, viewport=(200, 20, 100, 60))
    pixels = np.array(picture.screenshot())[::-1]
    picture.close()
    rows, columns = (pixels != (0, 0, 255)).any(axis=2).nonzero()
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == (200, 20, 299, 79)
    assert is_red(pixels[50, 250].tolist())


def test_an_entity_is_seen_from_behind_in_whichever_world_is_shown(window, clock):
    world, picture = jounce.World("flat"), jounce.Picture(window, clock)
    block = world.spawn({"components": ["Body", *RED["components"]]}, (300, -50), heading=2.0)
    picture.show(jounce.StepClock(world))
    picture.draw(block)
    assert is_red(picture.screenshot().getpixel((160, 150))) and world.time == 0
    picture.close()
    picture.close()
