"""The points of a road or of a list of waypoints, as they were written."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Value

COLUMNS = "x, y, and optionally the widths to the right and to the left"


class RoadPoints(Value):
    """Points in the plane, each with the widths to its right and left, or 0 where not given.

    It reads as a sequence of (x, y), or of (x, y, z, bank) if they were listed with heights.
    """

    values: Buffer[float]
    from_file: bool
    in_space: Buffer[float]  # As `raised_table` has them; empty if they have no heights.
    is_mirrored: bool

    def __len__(self) -> int:
        return len(self._written())

    def __getitem__(self, index: int | slice) -> Any:
        found = self._written()[index].tolist()
        return [*map(tuple, found)] if isinstance(index, slice) else tuple(found)

    def __iter__(self) -> Iterator[tuple[float, ...]]:
        yield from self[:]

    def __repr__(self) -> str:
        return f"RoadPoints({reprlib.repr(self[:])})"

    def _written(self) -> NDArray[np.float64]:
        return (
            self.in_space.array.reshape(-1, 6)[:, :4]
            if self.lists_heights()
            else self.table()[:, :2]
        )

    def lists_heights(self) -> bool:
        """Whether the points were written in place, with heights."""
        return len(self.in_space) > 0 and not self.from_file

    def raised_table(self) -> NDArray[np.float64]:
        """A copy as rows of x, y, z, bank, right width and left width. With no heights, z is 0."""
        table = self.in_space.array.reshape(-1, 6).copy()
        if not len(table):
            table = np.insert(self.table(), [2, 2], 0.0, axis=1)
        return table[:, [0, 1, 2, 3, 5, 4]] * (1, -1, 1, -1, 1, 1) if self.is_mirrored else table

    def table(self) -> NDArray[np.float64]:
        """The points as rows of x, y, right width and left width, with no copy made."""
        return self.values.array.reshape(-1, 4)

    def scaled(self, scale: float) -> RoadPoints:
        """The same points and widths, multiplied by a scale."""
        in_space = self.in_space.array.reshape(-1, 6) * (scale, scale, scale, 1.0, scale, scale)
        return self._with(self.values.array * scale, in_space, self.is_mirrored)

    def mirrored(self) -> RoadPoints:
        """The same points, with their `raised_table` reflected. A flat road is never reflected."""
        return self._with(self.values.array, self.in_space.array, not self.is_mirrored)

    def _with(self, values: Any, in_space: Any, is_mirrored: bool) -> RoadPoints:
        return RoadPoints(
            values=Buffer(float, values),
            from_file=self.from_file,
            in_space=Buffer(float, in_space.ravel()),
            is_mirrored=is_mirrored,
        )


def without_repeats(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rows that begin with x and y, less each that is within 1 µm of the one before."""
    return np.asarray(table[np.hypot(*np.diff(table[:, :2], axis=0, prepend=np.inf).T) > 1e-6])


def without_repeats_in_space(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rows that begin with x, y and z, less each that is within 1 µm of the one before."""
    return np.asarray(table[abs(np.diff(table[:, :3], axis=0, prepend=np.inf)).max(axis=1) > 1e-6])
