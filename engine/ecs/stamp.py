"""The rows of an entity tree, table by table, ready to be copied into a world in bulk."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jounce.engine.ecs.kinds import Entity
from jounce.engine.ecs.record import WORD, Component, Held


class Plate(NamedTuple):
    """The tree's rows of one type. Its entities are known by their place in file order, from 0."""

    kind: type[Component]
    rows: bytes
    held: list[Held]
    owners: list[int]
    links: list[tuple[int, int]]  # Each word that names an entity, and that entity.


class Stamp:
    """From a tree's loose components, with the `Kin` of all but its root."""

    def __init__(self, size: int, components: Iterable[Component]) -> None:
        by_kind: dict[type[Component], list[Component]] = {}
        for component in components:
            by_kind.setdefault(type(component), []).append(component)
        self.size = size
        self.plates = [_plate(*each) for each in by_kind.items()]
        self.kinds = {each for kind in by_kind for each in (kind, *kind.makes)}


def _plate(kind: type[Component], components: Sequence[Component]) -> Plate:
    """The components name the tree's entities by the numbers from 1."""
    width = kind.dtype.itemsize // WORD
    naming = [field for field in kind.fields.values() if field.kind.type is Entity]
    return Plate(
        kind,
        b"".join(each.row() for each in components),
        [each._home.held[0] for each in components] if kind._holds else [],
        [each.entity - 1 for each in components],
        [
            (row * width + field.offset // WORD, named - 1)
            for row, each in enumerate(components)
            for field in naming
            if (named := getattr(each, field.name))
        ],
    )
