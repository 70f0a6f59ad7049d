"""Plain objects as components: dataclasses and the like, which esper holds and no table does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from jounce.engine.ecs.esper.database import Database
from jounce.engine.ecs.records.record import Record


def is_plain(kind: object) -> bool:
    """Whether a class can be a plain component: any of the user's, but no `int` or `Vec3`."""
    return (
        isinstance(kind, type)
        and not issubclass(kind, Record | type)
        and kind.__module__.partition(".")[0] not in ("builtins", "typing", "jounce")
    )


class PlainTable(Mapping[int, Any]):
    """The plain objects of one type, by entity, in the order of the entities' numbers."""

    def __init__(self, database: Database, kind: type) -> None:
        self._database, self._kind = database, kind

    def __getitem__(self, entity: int) -> Any:
        if entity not in self:
            raise KeyError(f"entity {entity} has no {self._kind.__name__}")
        return self._database.entities[entity][self._kind]

    def __contains__(self, entity: Any) -> bool:
        database = self._database
        return self._kind in database.entities.kinds(entity) and entity in database.store.hierarchy

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(filter(self.__contains__, self._database.owners(self._kind))))

    def __len__(self) -> int:
        return sum(map(self.__contains__, self._database.owners(self._kind)))
