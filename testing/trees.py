"""Loose components, arranged as the entities of a file would be."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from jounce.components import Body, Chassis, Launcher, Mount, Seat, Thruster, Wheel
from jounce.engine.ecs.records.component import Component

Parts: TypeAlias = "Component | Sequence[Parts]"
"""A component of an entity, or a list of the parts of a child."""

NEED_A_VEHICLE = (Wheel, Thruster, Seat, Launcher)

ENTITY_NUMBERS = itertools.count(1001)  # Clear of the small numbers that tests choose.


@dataclass(eq=False)
class EntityNode:
    """One entity of a tree of loose components: its parts by type, and its children."""

    parts: dict[type[Component], Component] = field(default_factory=dict)
    children: list[EntityNode] = field(default_factory=list)
    entity: int = 0

    def walk(self) -> Iterator[EntityNode]:
        """This entity and those below it, in file order."""
        yield self
        for child in self.children:
            yield from child.walk()

    def add(self, part: Component) -> None:
        """Give the entity a part, and take the part's entity number if it has none."""
        if self.parts.setdefault(type(part), part) is not part:
            name = type(part).__name__
            raise ValueError(f"an entity has one {name}; put each in a list, which makes a child")
        self.entity = self.entity or part.entity

    def replacing(self, old: Component, new: Component) -> EntityNode:
        """A copy of the tree, with one part in the place of another."""
        parts = {kind: new if part is old else part for kind, part in self.parts.items()}
        return EntityNode(
            parts, [child.replacing(old, new) for child in self.children], self.entity
        )


def parse(parts: Iterable[Any]) -> EntityNode:
    """Make a tree from nested lists: a component is the entity's own, and a list is a child."""
    node = EntityNode()
    for part in parts:
        if isinstance(part, Component):
            node.add(part)
        elif isinstance(part, list | tuple):
            node.children.append(parse(part))
        else:
            wanted = "a component, such as `Wheel()`, or a list of them"
            raise TypeError(f"expected {wanted}, not {part!r}")
    return node


def complete(root: EntityNode, *, supply_vehicle: bool = True) -> EntityNode:
    """Add what the parts require, with its defaults, and number the entities. Returns the root."""
    for node in root.walk():
        _require(node, [Mount, *node.parts])
    kinds = {kind for node in root.walk() for kind in node.parts}
    if supply_vehicle and Chassis not in kinds and kinds.intersection(NEED_A_VEHICLE):
        if Body not in root.parts and root.parts.keys() & NEED_A_VEHICLE:
            root = EntityNode(children=[root])
        _require(root, [Mount, Chassis])
    _require(root, _missing_above(root))
    for node in root.walk():
        node.entity = node.entity or next(ENTITY_NUMBERS)
    return root


def components_in(trees: Iterable[EntityNode]) -> list[Component]:
    """Every component of some trees, in file order."""
    return [part for tree in trees for node in tree.walk() for part in node.parts.values()]


def _missing_above(node: EntityNode) -> list[type[Component]]:
    """What the parts of a tree require on their own entity or above it, and do not have there."""
    wanted = [each for kind in node.parts for each in kind._requires_above]
    wanted += [each for child in node.children for each in _missing_above(child)]
    return [each for each in wanted if each not in node.parts]


def _require(node: EntityNode, kinds: Iterable[type[Component]]) -> None:
    for kind in kinds:
        if kind not in node.parts:
            node.add(kind())
        _require(node, (*kind.requires, *node.parts[kind]._needs()))
