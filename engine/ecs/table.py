"""All the components of one type, as rows in one array."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

from jounce.engine.ecs.memory import COUNT, INDEX, MASK, Buffer
from jounce.engine.ecs.record import Component, Own

C = TypeVar("C", bound=Component)


class Table(Buffer[C]):
    """Rows without gaps, found by entity like the values of a dict.

    No two living entities have the same `entity & mask`, so that is a slot in an index of row
    numbers. A slot may be stale; the row's own `entity` tells.
    """

    def __init__(self, kind: type[C], slots: int, tuned: set[int]) -> None:
        super().__init__(kind)
        self.tuned = tuned  # Entities whose params have changed since set-up last ran.
        self.views: list[C] = []
        self.reindex(slots)

    def reindex(self, slots: int) -> None:
        index = np.zeros(slots, np.int32)
        index[self.array["entity"] & (slots - 1)] = np.arange(len(self))
        self._rows, self._mask = index.data, slots - 1
        self.header[INDEX], self.header[MASK] = index.ctypes.data, self._mask

    def attach(self, entity: int, component: C) -> None:
        """Move a loose component's values into a new row; it becomes the view on that row."""
        row, size = len(self.views), self.dtype.itemsize
        self.reserve(row + 1)
        self.memory[row * size : (row + 1) * size] = component.row()
        component._home, component._start = self, row * size
        component.fields["entity"].store(component, entity)
        self.views.append(component)
        self._rows[entity & self._mask] = row
        self.header[COUNT] = row + 1

    def detach(self, entity: int) -> C:
        """Take a component out, loose again with its last values. The last row fills the gap."""
        component = self[entity]
        start, size = component._start, self.dtype.itemsize
        component._home, component._start = Own(component.row()), 0
        last = self.views.pop()
        if last is not component:
            self.memory[start : start + size] = last.row()
            last._start = start
            self.views[start // size] = last
            self._rows[last.entity & self._mask] = start // size
        self.header[COUNT] = len(self.views)
        return component

    def get(self, entity: int) -> C | None:
        row = self._rows[entity & self._mask]
        if row < len(self.views) and self.views[row].entity == entity:
            return self.views[row]
        return None

    def values(self) -> list[C]:
        return self.views.copy()

    def items(self) -> list[tuple[int, C]]:
        return [(view.entity, view) for view in self.views]

    def __iter__(self) -> Iterator[int]:  # type: ignore[override]
        return (view.entity for view in self.values())

    def __contains__(self, entity: Any) -> bool:
        return self.get(entity) is not None

    def __getitem__(self, entity: int) -> C:
        component = self.get(entity)
        if component is None:
            raise KeyError(f"entity {entity} has no {self.item.__name__}")
        return component
