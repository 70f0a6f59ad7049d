"""Draws water: a surface that is a sum of sine waves, and patches of foam on it."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.math import Vec3
from jounce.engine.render.arrays import Floats
from jounce.engine.render.frustum import Frustum
from jounce.engine.render.materials import Colour
from jounce.engine.render.opengl import gl
from jounce.engine.render.opengl.program import ShaderVariants

TRAINS, PATCHES = 4, 96  # The last is of one draw call.
MACROS = {"TRAINS": TRAINS, "PATCHES": PATCHES}
WAVY_RINGS, SECTORS = 80, 80  # At a `detail` of 4. They grow with its fourth root.
CALM_RINGS = 8
RIPPLE_RATE = 0.02  # Tiles of the detail map a second.


@dataclass(frozen=True)
class WaterSurface:
    """One water in one frame."""

    center: Vec3
    axis: Vec3
    half: tuple[float, float]
    """Half of its length and of its width."""
    colour: Colour
    trains: Floats
    """A row for each wave: its wave vector's x and y, its phase at the origin, its amplitude."""
    foam: Floats
    """A row for each patch: its x and y, half its length as a vector, half its width, opacity."""
    time: float

    def height_at(self, x: float, y: float) -> float:
        """The height at which the surface is drawn."""
        phases = self.trains[:, :3] @ (x, y, 1.0)
        return self.center.z + float(self.trains[:, 3] @ np.sin(phases))

    def holds(self, point: Vec3) -> bool:
        """Whether a point is in the water."""
        offset, (length, width) = point - self.center, self.half
        is_within = abs(offset.dot(self.axis)) < length and abs(self.axis.cross(offset).z) < width
        return is_within and point.z < self.height_at(point.x, point.y)


def draw_water(
    shaders: ShaderVariants, water: WaterSurface, view: Frustum, rays: Floats, visibility: float
) -> None:
    """Blend a water over the opaque scene. It needs an empty vertex array to be bound."""
    eye, fineness = view.eye, (view.detail / 4) ** 0.25
    sectors = round(SECTORS * fineness)
    first_sector, seen = _sectors_in_view(rays, sectors)
    trains, (x, y, z) = water.trains.copy(), water.center - eye
    trains[:, 2] = trains[:, :3] @ (eye.x, eye.y, 1.0) % math.tau  # In 64 bits, for a far level.
    rings = round(WAVY_RINGS * fineness) if trains[:, 3].any() else CALM_RINGS
    uniforms: dict[str, ArrayLike] = {
        "trains": trains,
        "surface": (z, visibility ** (1 / (rings - 1)), first_sector, sectors),
        "paint": (*water.colour, water.time * RIPPLE_RATE % 1),
        "bounds": (x, y, *water.axis[:2], *water.half, 0, 0),
    }
    gl.glEnable(gl.GL_BLEND)
    gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
    gl.glDisable(gl.GL_CULL_FACE)
    shaders.use(()).set_vectors(uniforms)
    gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 2 * seen + 2, rings)
    gl.glDepthMask(False)
    for first in range(0, len(water.foam), PATCHES):
        some = water.foam[first : first + PATCHES] - (eye.x, eye.y, 0, 0, 0, 0)
        some = np.column_stack([some, np.zeros((len(some), 2))])
        shaders.use(("FOAM",)).set_vectors({**uniforms, "patches": some})
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(some))
    if water.holds(eye):
        gl.glDisable(gl.GL_DEPTH_TEST)
        shaders.use(("TINT",)).set_vectors(uniforms)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)
        gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthMask(True)
    gl.glEnable(gl.GL_CULL_FACE)
    gl.glDisable(gl.GL_BLEND)


def _sectors_in_view(rays: Floats, sectors: int) -> tuple[int, int]:
    """The first of the sectors round the eye that a picture with these rays shows, and how many."""
    right, up, ahead = (complex(x, y) for x, y, _ in rays.tolist())
    corners = [ahead + across * right + down * up for across in (-1, 1) for down in (-1, 1)]
    turns = [cmath.phase(each * ahead.conjugate()) / math.tau for each in corners]
    if abs(ahead) < 0.01 or max(turns) - min(turns) > 0.45:  # It looks nearly straight down or up.
        return 0, sectors
    heading = cmath.phase(ahead) / math.tau
    first = math.floor((heading + min(turns)) * sectors)
    return first % sectors, math.ceil((heading + max(turns)) * sectors) - first
