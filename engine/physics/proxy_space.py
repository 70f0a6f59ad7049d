"""The bodies' proxies in the broad phase: the world seen from above, in a pymunk space.

A proxy's fat bounds are a circle with room to spare, centred ahead of its body, so that pymunk need
look again only when some body runs out of that room.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pymunk
import pymunk.batch as batch
from numpy.typing import NDArray

from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import Opaque
from jounce.engine.ecs.records.record import Record
from jounce.engine.ecs.storage.table import Table
from jounce.engine.locks import fork_safe_lock
from jounce.engine.math import Vec3
from jounce.engine.physics.body import Body

_LOOK_AHEAD = 0.15  # s of travel by which fat bounds are centred ahead of a body.
_MARGIN = 0.35  # m by which fat bounds exceed the bounds, at rest.
_SPARE = 1.15  # Resizing a circle costs a call, so each is made larger than it need be.
_PAIR = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID

# pymunk never frees a batch buffer, so all worlds share two.
_incoming, _outgoing = batch.Buffer(), batch.Buffer()
_lock = fork_safe_lock()
# pymunk gives each body a weak dict of its joints, of 560 bytes. Ours have none, so they share one.
_NO_JOINTS: WeakKeyDictionary[Any, None] = WeakKeyDictionary()


class Proxy(Record):
    """A body's entry in the broad phase. Its two circles are each an x, a y and a radius."""

    entity: Entity
    bounds: Vec3  # Round all that the body could reach in this step, as the step began.
    category: int  # See `Body.collision_filter`.
    mask: int
    first_pair: int  # Its range of `Ground.pairs`.
    last_pair: int
    fat_bounds: Vec3
    in_space: bool  # pymunk has its circle, with this category and mask.

    def meets(self, other: Proxy) -> bool:
        """Whether two proxies' bounds overlap, and neither ignores the other."""
        x, y = self.bounds.x - other.bounds.x, self.bounds.y - other.bounds.y
        reach = self.bounds.z + other.bounds.z
        allowed = self.category & other.mask != 0 and other.category & self.mask != 0
        return allowed and x * x + y * y < reach * reach


def _fat_radius(radius: Any, speed: Any, dt: float) -> Any:
    return radius + _MARGIN + speed * (_LOOK_AHEAD + dt)


class ProxySpace(Opaque):
    """A circle for each proxy, by its entity, and the search for those that overlap."""

    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.space.collision_persistence = 1
        self._shapes: dict[int, pymunk.Shape] = {}
        self._entities: dict[int, int] = {}  # By pymunk's own body id.
        self._index: tuple[Any, Any, Any] | None = None

    def place(self, proxy: Proxy, velocity: Vec3, dt: float) -> None:
        """Give a proxy new fat bounds, and a circle of that size in place of any that it had."""
        (x, y, radius), (u, v, _) = proxy.bounds, velocity
        radius = _fat_radius(radius, velocity.length(), dt) * _SPARE
        bounds = x + u * _LOOK_AHEAD, y + v * _LOOK_AHEAD, radius
        if not all(abs(each) < 1e30 for each in bounds):  # pymunk would abort.
            bounds = 0.0, 0.0, 1.0
        proxy.fat_bounds, proxy.in_space = Vec3(*bounds), True
        body = pymunk.Body(1, 1)
        body.position, body._constraints = bounds[:2], _NO_JOINTS
        shape = pymunk.Circle(body, bounds[2])
        shape.filter = pymunk.ShapeFilter(0, proxy.category, proxy.mask)
        self.remove([entity := proxy.entity])
        shape.sensor, self._index = True, None
        self.space.add(body, shape)
        self._shapes[entity], self._entities[body.id] = shape, entity

    def remove(self, entities: Iterable[int]) -> None:
        """Remove the circles of those of some bodies that have one."""
        for entity in entities:
            if (shape := self._shapes.pop(entity, None)) and shape.body:
                del self._entities[shape.body.id]
                self._index = None
                self.space.remove(shape.body, shape)

    def query(self, proxy: Proxy) -> list[int]:
        """The other bodies whose fat bounds may overlap a proxy's, less those that it ignores."""
        x, y, radius = proxy.fat_bounds
        box = pymunk.BB(x - radius, y - radius, x + radius, y + radius)
        shapes = self.space.bb_query(box, pymunk.ShapeFilter(0, proxy.category, proxy.mask))
        found = {self._entities[shape.body.id] for shape in shapes if shape.body}
        return sorted(found - {proxy.entity})

    def update_pairs(
        self, proxies: NDArray[Any], bodies: Table[Body], dt: float
    ) -> NDArray[np.int64]:
        """Give all the proxies new fat bounds, and find those that overlap.

        Returns what `Ground.pairs` should hold, and writes each proxy's range of it.
        """
        velocity, tight = np.nan_to_num(bodies.array["velocity"]), np.nan_to_num(proxies["bounds"])
        needed = _fat_radius(tight[:, 2], np.linalg.norm(velocity, axis=1), dt)
        fat, entities = proxies["fat_bounds"], proxies["entity"]
        fat[:, :2] = tight[:, :2] + velocity[:, :2] * _LOOK_AHEAD
        for row in np.flatnonzero((needed > fat[:, 2]) | (needed * 1.5 < fat[:, 2])):
            fat[row, 2] = needed[row] * _SPARE
            circle: Any = self._shapes[entities[row]]
            circle.unsafe_set_radius(fat[row, 2])
        pairs = self._overlaps(fat, bodies)
        own, other = np.concatenate([pairs, pairs[:, ::-1]]).T
        # Sorted by row, and then by the other's entity, so as not to depend on pymunk's history.
        merged = np.sort(bodies.rows_of(own).astype(np.int64) << 40 | other)
        starts = merged.searchsorted(np.arange(len(proxies) + 1) << 40)
        proxies["first_pair"], proxies["last_pair"] = starts[:-1], starts[1:]
        return np.asarray(merged & (1 << 40) - 1)

    def _overlaps(self, fat_bounds: NDArray[np.float64], bodies: Table[Body]) -> NDArray[np.int64]:
        """The pairs of entities whose circles overlap, once those are centred on these bounds."""
        with _lock:
            if self._index is None:
                self._index = self._make_index()
            ids, owners, native = self._index
            _outgoing.set_float_buf(fat_bounds[bodies.rows_of(native), :2].ravel())
            batch.set_space_bodies(self.space, batch.BodyFields.POSITION, _outgoing)
            self.space.step(1.0)
            _incoming.clear()
            batch.get_space_arbiters(self.space, _PAIR, _incoming)
            pairs = np.frombuffer(_incoming.int_buf(), np.int64).reshape(-1, 2)
            return owners[ids.searchsorted(pairs)]  # type: ignore[no-any-return]

    def _make_index(self) -> tuple[Any, Any, Any]:
        """pymunk's body ids, sorted; their entities; and those in pymunk's own order."""
        _incoming.clear()
        batch.get_space_bodies(self.space, batch.BodyFields.BODY_ID, _incoming)
        ids = np.frombuffer(_incoming.int_buf(), np.int64)
        entities = np.fromiter(map(self._entities.__getitem__, ids.data), np.int64, len(ids))
        order = ids.argsort()
        return ids[order], entities[order], entities
