"""Ground with no underside: planes and heightfields."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, param
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.elementary import cos, hypot, sin
from jounce.engine.errors import ContentError
from jounce.engine.geometry.heights import Heights
from jounce.engine.geometry.primitives import EDGE_TOLERANCE, clip_to_box
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.physics.surface import Surface

NO_GROUND = -1e30


class Plane(Component):
    """Endless flat ground through its entity's position."""

    requires = (Mount,)

    slope: float = param(0.0, unit="rad", at_least=-1.57, at_most=1.57, doc="It rises along +X.")
    surface: Surface = param(Surface(), doc="What it is made of.")
    point: Vec3 = derived(ZERO, unit="m", doc="One that it passes through, in the world.")
    normal: Vec3 = derived(UP, doc="Its upward normal, in the world.")


class Heightfield(Component):
    """Hills, centred on their entity. Each cell is two triangles; beyond the edge is nothing."""

    requires = (Mount,)

    heights: Heights = param(doc="A greyscale image, or a .npy file or an array [y][x] in metres.")
    max_height: float = param(10.0, unit="m", above=0, doc="Of white in an image.")
    cell_size: float = param(1.0, unit="m", at_least=0.001, doc="Between two heights.")
    surface: Surface = param(Surface(), doc="What it is made of.")
    corner: Vec3 = derived(
        ZERO, unit="m", doc="Where the first height is measured from.", instead="position"
    )
    gain: float = derived(1.0)  # Metres for each unit of `heights`.
    per_cell: float = derived(1.0)  # 1 / cell_size
    top: float = derived(1e7, unit="m")  # Its highest point.
    steepest: float = derived(1e7)  # No slope of it is greater.
    sharpest: float = derived(1e7, doc="The most that the slope changes from a cell to the next.")

    def vertices(self) -> NDArray[np.float64]:
        """The grid's points in the world, as an array [row][column] of (x, y, z)."""
        heights = self.heights.grid()
        y, x = np.indices(heights.shape) * self.cell_size
        return np.asarray(np.stack([x, y, heights * self.gain], axis=-1) + self.corner)

    def size(self) -> Vec3:
        """The grid's extents along X and Y, in m."""
        return Vec3(self.heights.columns - 1.0, self.heights.rows - 1.0, 0.0) * self.cell_size

    def vertex(self, column: int, row: int) -> Vec3:
        """One of the grid's points, in the world."""
        height = self.heights.values[row * self.heights.columns + column] * self.gain
        return self.corner + Vec3(column * self.cell_size, row * self.cell_size, height)

    def sample(self, x: float, y: float) -> Vec3:
        """The slope along X, the slope along Y, and the height; that is NO_GROUND off the edge."""
        grid, corner, per_cell = self.heights, self.corner, self.per_cell
        u, v = (x - corner.x) * per_cell, (y - corner.y) * per_cell
        columns, rows, values = grid.columns, grid.rows, grid.values
        rim = 2 * EDGE_TOLERANCE * per_cell
        if not (-rim <= u <= columns - 1 + rim and -rim <= v <= rows - 1 + rim):
            return Vec3(0.0, 0.0, NO_GROUND)
        column, row = min(int(u), columns - 2), min(int(v), rows - 2)
        u, v, first = u - column, v - row, row * columns + column
        low, high = values[first], values[first + columns + 1]
        side = values[first + (1 if u > v else columns)]
        along_x = side - low if u > v else high - side
        along_y = high - low - along_x
        rise = self.gain * per_cell
        height = corner.z + self.gain * (low + along_x * u + along_y * v)
        return Vec3(along_x * rise, along_y * rise, height)

    def clip(self, low: float, high: float, start: Vec3, direction: Vec3) -> tuple[float, float]:
        """The part of [low, high] in which start + t·direction is over or under the grid."""
        half = self.size() / 2
        inside = Vec3(half.x + EDGE_TOLERANCE, half.y + EDGE_TOLERANCE, math.inf)
        return clip_to_box(low, high, start - self.corner - half, direction, inside)


def normal_of(sample: Vec3) -> Vec3:
    """The upward unit normal at a `Heightfield.sample`."""
    return Vec3(-sample.x, -sample.y, 1.0).unit()


def terrain_heights(
    points: NDArray[np.float64], planes: Lookup[Plane], fields: Lookup[Heightfield]
) -> NDArray[np.float64]:
    """The height of the highest terrain at rows that begin with x and y; 0 where there is none."""
    x, y, heights = points[:, 0], points[:, 1], np.full(len(points), NO_GROUND)
    for point, normal in ((each.point, each.normal) for each in planes.values()):
        if normal.z > 0:
            rise = ((point.x - x) * normal.x + (point.y - y) * normal.y) / normal.z
            heights = np.maximum(heights, point.z + rise)
    for field in fields.values():
        grid, rim = field.heights.grid(), 2 * EDGE_TOLERANCE * field.per_cell
        last = np.array(grid.shape[::-1]) - 1
        cells = (points[:, :2] - field.corner[:2]) * field.per_cell
        inside = ((cells >= -rim) & (cells <= last + rim)).all(axis=1)
        corner = np.minimum(cells[inside].astype(int), last - 1)
        (i, j), (u, v) = corner.T, (cells[inside] - corner).T
        low, side, high = grid[j, i], grid[j + (u <= v), i + (u > v)], grid[j + 1, i + 1]
        level = low + (side - low) * np.maximum(u, v) + (high - side) * np.minimum(u, v)
        heights[inside] = np.maximum(heights[inside], field.corner.z + field.gain * level)
    return np.where(heights == NO_GROUND, 0.0, heights)


def _refuse_moving(component: Component, mount: Mount) -> None:
    if mount.body:
        problem = f"a `{type(component).__name__}` cannot move; take it out from under the `Body`"
        raise ContentError(problem, component)


@system(Phase.SETUP)
def lay_plane(plane: Plane, mount: Mount) -> None:
    """Find a plane's point and normal in the world, from its mount and its slope."""
    _refuse_moving(plane, mount)
    plane.point = mount.offset
    plane.normal = mount.attitude.rotate(Vec3(-sin(plane.slope), 0.0, cos(plane.slope)))


@system(Phase.SETUP)
def lay_heightfield(field: Heightfield, mount: Mount) -> None:
    """Centre a heightfield on its mount, and bound its height, slope and curvature for queries."""
    _refuse_moving(field, mount)
    if abs(mount.attitude.w) < 1 - 1e-9:
        raise ContentError("a `Heightfield` cannot be rotated; turn its image instead", field)
    grid = field.heights.grid()
    field.gain = field.max_height if field.heights.from_image else mount.scale
    field.per_cell = 1 / field.cell_size
    extent = Vec3(grid.shape[1] - 1.0, grid.shape[0] - 1.0, 0.0) * field.cell_size
    field.corner = mount.offset - extent / 2
    field.top = field.corner.z + field.gain * grid.max()
    rises = (float(abs(np.diff(grid, axis=axis)).max()) for axis in (0, 1))
    field.steepest = hypot(*rises) * field.gain * field.per_cell
    bends = (np.diff(np.diff(grid, axis=a), axis=b) for a, b in ((0, 0), (0, 1), (1, 1)))
    field.sharpest = max(abs(each).max(initial=0) for each in bends) * field.gain * field.per_cell
