"""The way in and out of one world's data, for snapshots, recordings and the network."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Protocol

from jounce.engine.ecs.adapter import Adapter
from jounce.engine.ecs.query import query_of
from jounce.engine.ecs.record import Component, Record
from jounce.engine.ecs.schedule import Schedule, Supplies
from jounce.engine.saving import image
from jounce.engine.saving.container import Sections
from jounce.engine.saving.image import Image
from jounce.engine.saving.snapshot import Codec
from jounce.engine.spawner import Spawner


class Watcher(Protocol):
    """Looks on at each step. Handlers run between one `after_step` and the next `before_step`."""

    def before_step(self) -> None: ...

    def after_step(self) -> None: ...


class Keeper:
    def __init__(
        self,
        adapter: Adapter,
        supplies: Supplies,
        schedule: Schedule,
        spawner: Spawner,
        registered: Mapping[str, type[Component]],
    ) -> None:
        self.store, self.supplies, self.schedule = supplies.store, supplies, schedule
        self.codec = Codec()
        self.watchers: list[Watcher] = []
        self.revision = 0  # See `World.revision`.
        self._adapter, self._spawner, self._registered = adapter, spawner, registered

    def capture(self) -> Image:
        self._catch_up()
        return image.capture(self.supplies)

    def install(self, saved: Image) -> None:
        self._catch_up()
        image.install(saved, self.supplies, self._adapter)
        self.revision += 1

    def decode(self, sections: Sections) -> Image:
        return self.codec.decode(sections, self.kinds())

    def kinds(self) -> Iterator[type[Record]]:
        """All that this world knows of. Of two with one name, the later counts."""
        needs = (need for each in self.schedule.systems for need in query_of(each).needs)
        yield from (need.type for need in needs if need.what != "matches")
        yield from self.supplies.post.kinds()
        yield from self.supplies.services
        yield from (required for kind in self._registered.values() for required in kind.requires)
        yield from self.store.tables
        yield from self._registered.values()

    def _catch_up(self) -> None:
        if self._adapter.held:
            raise RuntimeError("a system cannot save or restore its own world; a handler can")
        self._adapter.sync()
        if self._adapter.removed:
            self.revision += 1
            self._spawner.forget_removed()
