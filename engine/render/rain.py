"""Draws falling rain, as streaks round the eye."""

from typing import NamedTuple

from jounce.engine.math import Vec3
from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.program import ShaderVariants

MOST_DROPS = 3000
BOX = 24.0  # m, the width of the cube that holds the drops.
SHUTTER = 0.05  # s, over which a drop is smeared.


class Rainfall(NamedTuple):
    """The rain in one frame."""

    amount: float
    """From 0 to 1, a downpour."""
    velocity: Vec3
    time: float


def draw_rain(shaders: ShaderVariants, rain: Rainfall, eye: Vec3) -> None:
    """Blend rain over the scene. It needs an empty vertex array to be bound, and blending on."""
    fallen = [each / BOX % 1 for each in rain.velocity * rain.time - eye]
    streak = rain.velocity * SHUTTER
    shaders.use(()).set_vectors({"fallen": (*fallen, BOX), "streak": (*streak, 0)})
    gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, round(MOST_DROPS * rain.amount))
