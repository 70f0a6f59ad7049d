"""The state vector: all that changes from step to step, as one array of words."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.names import qualified_name, short_names
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import WORD, Field
from jounce.engine.ecs.records.fields import FieldRole
from jounce.engine.ecs.storage.store import Store
from jounce.engine.math import Quat
from jounce.engine.serialization.world_state import Words, span

Mask = NDArray[np.bool_]

TIME_JUMP = 0.25  # s. It is more than passes between two frames of a replay or of a server.


@functools.cache
def changing_fields(kind: type[Component]) -> tuple[Field, ...]:
    """A component's fields that are in the state vector."""
    changing = (FieldRole.STATE, FieldRole.SCRATCH)
    return tuple(f for f in kind.fields.values() if f.role in changing and not f.is_reference)


@functools.cache
def columns_of(kind: type[Component]) -> NDArray[np.intp]:
    """The words of a component's row that are in the state vector."""
    words = range(kind.dtype.itemsize // WORD)
    return np.array(
        [word for field in changing_fields(kind) for word in words[span(field)]], np.intp
    )


class StateMap:
    """The layout of a state vector. It holds for any world whose tables have the same rows.

    The words go by the component's qualified name, then by row, then by field.
    """

    def __init__(self, store: Store) -> None:
        kinds = (kind for kind, table in store.tables.items() if table.views)
        self.counts = {
            kind: len(store.table(kind))
            for kind in sorted(kinds, key=qualified_name)
            if changing_fields(kind)
        }
        self.starts: dict[type[Component], int] = {}
        self.size = 0
        for kind, count in self.counts.items():
            self.starts[kind] = self.size
            self.size += count * len(columns_of(kind))
        self.entities = self._join(
            lambda kind: store.table(kind).words[:, 0].repeat(len(columns_of(kind)))
        )
        self.is_float = self.where(lambda kind, field: field.kind.code.endswith("d"))
        self.is_time = self.is_float & self.where(
            lambda kind, field: field.declared.unit == "s" and bool(field.declared.doc)
        )
        self._times = np.flatnonzero(self.is_time)
        self._angles = np.flatnonzero(
            self.is_float & self.where(lambda kind, field: field.declared.unit == "rad")
        )
        rotations = self.where(lambda kind, field: field.kind.type is Quat)
        self._rotations = np.flatnonzero(rotations).reshape(-1, 4)

    def where(self, test: Callable[[type[Component], Field], bool]) -> Mask:
        """A mask of the words of the fields that pass a test."""

        def row(kind: type[Component]) -> list[bool]:
            return [test(kind, f) for f in changing_fields(kind) for _ in range(f.size // WORD)]

        return self._join(lambda kind: np.tile(row(kind), self.counts[kind])).astype(bool)

    def places(self, kind: type[Component], name: str) -> NDArray[np.intp]:
        """Where a field's words are, as [row][word]."""
        columns, words = columns_of(kind), span(kind.fields[name])
        own = np.flatnonzero((columns >= words.start) & (columns < words.stop))
        rows = np.arange(self.counts.get(kind, 0))[:, None]
        return np.asarray(self.starts.get(kind, 0) + rows * len(columns) + own, np.intp)

    def name(self, place: int) -> str:
        """The component, field and entity of a word, for a message."""
        for kind, name in short_names(self.counts).items():
            for field in changing_fields(kind):
                if place in self.places(kind, field.name):
                    return f"{name}.{field.name} of entity {self.entities[place]}"
        raise IndexError(place)

    def blank(self) -> Words:
        """A state vector in which every field has its default."""

        def rows(kind: type[Component]) -> Words:
            return np.tile(
                np.frombuffer(kind._blank, np.int64)[columns_of(kind)], self.counts[kind]
            )

        return self._join(rows)

    def read(self, store: Store) -> Words:
        """Gather a world's state vector from its tables."""
        return self._join(lambda kind: store.tables[kind].words.take(columns_of(kind), 1).ravel())

    def write(self, store: Store, words: Words) -> None:
        """Scatter a state vector into a world's tables."""
        for kind in self.counts:
            store.tables[kind].words[:, columns_of(kind)] = self._rows(kind, words)

    def remap(self, old: StateMap, words: Words, otherwise: Words) -> Words:
        """Lay out another map's words as this one does. What that lacks comes from `otherwise`."""
        carried = otherwise.copy()
        for kind in self.counts.keys() & old.counts.keys():
            owners = (each._rows(kind, each.entities)[:, 0] for each in (self, old))
            _, here, there = np.intersect1d(*owners, assume_unique=True, return_indices=True)  # type: ignore[call-overload]
            self._rows(kind, carried)[here] = old._rows(kind, words)[there]
        return carried

    def interpolate(self, first: Words, second: Words, share: float) -> Words:
        """The state a share of the way from one vector to another.

        Angles go the short way round, quaternions by nlerp, and integers are as in the first. So
        is a time that has jumped, as a timer's does when it begins again.
        """
        start, end = first.view(float), second.view(float).copy()
        with np.errstate(all="ignore"):
            turned = end[self._angles] - start[self._angles]
            end[self._angles] -= 2 * np.pi * np.round(turned / (2 * np.pi))
            jumped = self._times[abs(end[self._times] - start[self._times]) > TIME_JUMP]
            end[jumped] = start[jumped]
            # q and −q are the same rotation; go to the nearer of the two.
            near = np.vecdot(start[self._rotations], end[self._rotations])
            end[self._rotations] *= np.copysign(1.0, near)[:, None]
            mixed = start + share * (end - start)
            mixed[self._rotations] /= np.linalg.norm(mixed[self._rotations], axis=1, keepdims=True)
        return np.where(self.is_float & np.isfinite(mixed), mixed.view(np.int64), first)

    def _rows(self, kind: type[Component], words: Words) -> Words:
        count, start = self.counts[kind], self.starts[kind]
        return words[start : start + count * len(columns_of(kind))].reshape(count, -1)

    def _join(self, part: Callable[[type[Component]], Any]) -> Words:
        return np.concatenate([np.zeros(0, np.int64), *map(part, self.counts)])
