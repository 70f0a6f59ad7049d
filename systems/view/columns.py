"""Reads components for many entities at once. Rows hold until the world's `revision` changes."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.components import Body, Chassis, Mount
from jounce.engine.ecs.records.component import Component
from jounce.engine.physics.surface import Color
from jounce.engine.render.arrays import Floats
from jounce.engine.runtime.world import BaseWorld

C = TypeVar("C", bound=Component)

Rows = NDArray[np.intp]

# While entities' numbers span no more than this, an array indexed by them is quicker than a search.
MAX_DIRECT_INDEX = 100_000


def rows_of(table: NDArray[Any], entities: ArrayLike) -> Rows:
    """The row of each entity in a table. An entity that has none gets an arbitrary row."""
    wanted = np.asarray(entities, int)
    if not len(table) or not len(wanted):
        return np.zeros(len(wanted), np.intp)
    own = table["entity"].copy()
    first = own.min()
    if (span := own.max() - first) > MAX_DIRECT_INDEX:
        order = np.argsort(own, kind="stable")
        return order.take(np.searchsorted(own[order], wanted), mode="clip")
    index = np.zeros(span + 1, np.intp)
    index[own - first] = np.arange(len(own))
    return np.asarray(index.take(wanted - first, mode="clip"))


def given(authored: NDArray[Any], kind: type[Component], field: str) -> NDArray[np.bool_]:
    """Which rows had a param given, from their `authored` column: `Component.given` for many."""
    return np.asarray(authored & kind.fields[field].bit != 0)


def rgb(colours: list[Color]) -> Floats:
    """A row of red, green and blue for each colour. Each distinct one is converted once."""
    known = {colour: index for index, colour in enumerate(set(colours))}
    return np.reshape([each.rgb() for each in known], (-1, 3))[[known[each] for each in colours]]


class Columns:
    """The fields of one type of component, as arrays over some entities. A missing one reads 0."""

    def __init__(self, world: BaseWorld, kind: type[Component], entities: ArrayLike) -> None:
        self._table = table = world.table(kind)
        self._world, self._kind, self.rows = world, kind, rows_of(table, entities)
        self.present = np.zeros(len(self.rows), bool)
        if len(table):
            self.present = table["entity"][self.rows] == entities
        self._complete = bool(self.present.all())
        self._having, self._theirs = self.present.nonzero()[0], self.rows[self.present]
        self._in_order = len(self.rows) == len(table) and bool(
            (self.rows[1:] > self.rows[:-1]).all()
        )

    def __getitem__(self, field: str) -> NDArray[Any]:
        column = self._table[field]
        if self._complete:
            values: NDArray[Any] = column.copy() if self._in_order else column[self.rows]
        else:
            values = np.zeros((len(self.rows), *column.shape[1:]), column.dtype)
            values[self._having] = column[self._theirs]
        return values

    def colours(self, otherwise: Color) -> Floats:
        """Each entity's `color` as RGB. A table's rows hold only a reference to it."""
        views: list[Any] = self._world.all(self._kind)
        found = zip(self.rows.tolist(), self.present.tolist(), strict=True)
        return rgb([views[row].color if present else otherwise for row, present in found])


def chassis_above(world: BaseWorld, bodies: NDArray[Any]) -> NDArray[Any]:
    """The nearest entity with a `Chassis` at or above each body; 0 where there is none."""
    found, chassis = bodies.copy(), world.table(Chassis)
    if not len(chassis):
        return np.zeros_like(found)
    while (lacking := (found != 0) & (chassis["entity"][rows_of(chassis, found)] != found)).any():
        found[lacking] = Columns(world, Mount, found[lacking])["parent_body"]
    return found


def on_body(world: BaseWorld, body: int, kind: type[C]) -> list[C]:
    """The components of a type below a body, down to the next body."""
    return [
        each for each in world.children(body, kind) if world.get(each.entity, Mount).body == body
    ]


class Mounted(Columns):
    """The `Columns` of components that are mounted on a body, with each one's place on it.

    `carriers` are the bodies. `places` are from a body's origin, and `offsets` from its centre of
    mass. With `among`, only those entities count. With `static`, those on no body count too, and
    are placed in the world.
    """

    def __init__(
        self,
        world: BaseWorld,
        kind: type[Component],
        among: ArrayLike | None = None,
        *,
        static: bool = False,
    ) -> None:
        entities = world.table(kind)["entity"].copy() if among is None else np.asarray(among, int)
        mounts = Columns(world, Mount, entities)
        carried = mounts["body"] != 0
        if not (static or carried.all()):
            entities = entities[carried]
            mounts = Columns(world, Mount, entities)
        self.entities, self.carriers = entities, mounts["body"]
        super().__init__(world, kind, self.entities)
        bodies = Columns(world, Body, self.carriers)
        self.places: Floats = mounts["offset"]
        self.offsets: Floats = self.places - bodies["center_of_mass"]
        self.attitudes: Floats = mounts["attitude"]
        self.scales: Floats = mounts["scale"]

    @property
    def links(self) -> dict[str, Any]:
        """The `body` and `part` columns, for a `BodyInstance` of each component."""
        return {"body": self.carriers, "part": self.entities}

    def __len__(self) -> int:
        return len(self.entities)
