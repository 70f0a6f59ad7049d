"""`set_up` and `ground`: loose components, made ready for a system to be called on them."""

from __future__ import annotations

from collections.abc import Iterable

from jounce.components import Plane
from jounce.engine.ecs.gravity import EARTH, parse_gravity
from jounce.engine.ecs.records.placeholders import LooseGuard
from jounce.engine.ecs.records.record import StandaloneRow, unguarded
from jounce.engine.ecs.system import System
from jounce.engine.physics.ground import Ground
from jounce.testing.groups import SetUpGroup
from jounce.testing.sandbox import with_stock
from jounce.testing.trees import EntityNode, Parts, complete, components_in, parse


def set_up(*parts: Parts, systems: Iterable[System] = (), gravity: float = EARTH) -> None:
    """Derive what loose components were not given, as loading a file that held them would.

    The components are those of one entity, and a list makes a child. What they require is added,
    with its defaults. `systems` are your own set-up systems. Bad values raise `ContentError`.
    """
    _set_up([tree_of(parts)], systems, gravity)


def ground(*things: Parts) -> Ground:
    """Make a loose `Ground` for a system to sense. By default it is level asphalt at height 0.

    Each thing is a component, such as a `Plane`, or a list of the components of one entity, such as
    a `Collider` and the `Mount` that places it.
    """
    trees = [tree_of(each if isinstance(each, list | tuple) else [each]) for each in things]
    trees = trees or [tree_of([Plane()])]
    _set_up(trees, (), EARTH)
    parts = components_in(trees)
    lookups = Ground._lookups().items()
    return Ground(**{n: {p.entity: p for p in parts if type(p) is kind} for n, kind in lookups})


def tree_of(parts: Iterable[Parts]) -> EntityNode:
    """Arrange loose parts as a complete entity tree. Each may be there only once."""
    tree = complete(parse(parts))
    found = components_in([tree])
    for part in found:
        if not isinstance(part._storage, StandaloneRow) or found.count(part) > 1:
            name = type(part).__name__
            raise ValueError(f"this {name} is on an entity already; hand over its `.copy()`")
    return tree


def _set_up(trees: list[EntityNode], systems: Iterable[System], gravity: float) -> None:
    group = SetUpGroup(trees, with_stock(systems), parse_gravity(gravity))
    if error := group.sandbox().error:
        raise error
    for part in components_in(trees):
        loose = part._loose_guard() or LooseGuard(filter(part.given, part.fields))
        part._storage = unguarded(group.copy_of(part))._storage  # Set-up may also change state.
        part._storage.guard, loose.group = loose, group
