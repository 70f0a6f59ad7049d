"""Keeps a snapshot from bringing back the keys that were held when it was taken."""

from __future__ import annotations

from jounce.apps.common.input.keys_to_controls import ControlMapper
from jounce.components import Controls
from jounce.world import World


class RestoredControls:
    """The mapper of each entity that a player has worked, since a snapshot may be of any."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._mappers: dict[int, ControlMapper] = {}
        self._pending: set[int] = set()  # The entities that have been restored since the last step.

    def add(self, mapper: ControlMapper) -> ControlMapper:
        """Keep a mapper in place of its entity's last, and return it."""
        entity = mapper.player.entity
        if entity in self._pending:
            mapper.writer = self._mappers[entity].writer
        self._mappers[entity] = mapper
        return mapper

    def take_over(self, other: RestoredControls) -> None:
        """Keep the mappers of a player who has left."""
        self._mappers = other._mappers | self._mappers
        self._pending |= other._pending

    def before(self) -> None:
        """Before a restore, note which controls are code's."""
        for mapper in self._present():
            mapper.writer.note_changes(mapper.player.controls)

    def after(self) -> None:
        """After a restore, note what it has done to the controls."""
        self._pending = set(self._mappers)
        for mapper in self._present():
            mapper.player.find_components()
            mapper.writer.note_restore(mapper.player.controls)

    def resume(self, current: ControlMapper | None) -> None:
        """Before a step, give restored controls back to the player; or if they left, let go."""
        for mapper in self._present() if self._pending else ():
            if mapper.player.entity not in self._pending:
                continue
            if mapper is current:
                mapper.resume()
            else:
                mapper.writer.resume(mapper.player.controls)
                mapper.release_all()
        self._pending.clear()

    def _present(self) -> list[ControlMapper]:
        return [each for entity, each in self._mappers.items() if self._world.has(entity, Controls)]
