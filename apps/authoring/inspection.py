"""Loads a file as blueprints and looks into them, without spawning anything.

A node is one entity of a blueprint, with its components as set-up leaves them.
"""

import itertools
from pathlib import Path
from typing import NamedTuple, TypeVar

from jounce import Component, World
from jounce.components import (
    Body,
    Engine,
    Heightfield,
    Mount,
    Plane,
    Road,
    RoadNetwork,
    SpawnPoint,
    Water,
)
from jounce.components.powertrain import torque_file
from jounce.engine.assets import files
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.assets.blueprints.grouping import has_joint
from jounce.engine.assets.blueprints.registry import ComponentRegistry
from jounce.engine.assets.blueprints.requirements import with_required
from jounce.engine.assets.blueprints.spec import Spec
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.garbage import collector_paused
from jounce.engine.runtime.world import loader_of

C = TypeVar("C", bound=Component)
Keys = tuple[str, ...]
"""The names of the children that lead to an entity in its file. The root has none."""

LEVEL_COMPONENTS = frozenset({Plane, Heightfield, Road, RoadNetwork, SpawnPoint, Water})


class InspectedTree(NamedTuple):
    """One entity tree of a file: a vehicle, a prop, or a child that a level places."""

    name: str  # In its level, as in `stack.top`.
    nodes: list[BlueprintEntity]  # In file order, with the root first.


class InspectedFile(NamedTuple):
    """A loaded vehicle, prop or level: its resolved spec, and the trees that it would spawn."""

    spec: Spec
    is_level: bool
    trees: list[InspectedTree]  # A vehicle or a prop is one.
    known: ComponentRegistry  # Of the world that loaded it.


def load(world: World, name: str) -> InspectedFile:
    """Load a vehicle, a prop or a level, by its stock name or its path."""
    loader, source = loader_of(world), files.stock("levels").get(name, name)
    with collector_paused():
        spec = loader.spec(source)
        is_level = _is_level(spec)
        placements = loader.children(spec) if is_level else [loader.placement(spec)]
    trees = [InspectedTree(each.name, each.blueprint.entities) for each in placements]
    return InspectedFile(spec, is_level, trees, loader.known)


def _is_level(spec: Spec) -> bool:
    """Whether a spec has no components; or has no body, and holds what only a level can."""
    has_body = Body in with_required(*spec.components)
    return not spec.components or (not has_body and _has_level_content(spec))


def _has_level_content(spec: Spec) -> bool:
    """Whether a spec has ground or a spawn point, or a child that is loose or placed at [x, y]."""

    def is_independent(child: Spec) -> bool:
        position = child.settings.get("position")
        is_on_ground = isinstance(position, list) and len(position) == 2
        is_loose = Body in with_required(*child.components) and not has_joint(child)
        return is_on_ground or is_loose

    has_ground = bool(spec.components.keys() & LEVEL_COMPONENTS)
    children = spec.children.values()
    return has_ground or any(is_independent(each) or _has_level_content(each) for each in children)


def description(path: Path) -> str:
    """The comment that opens a stock file."""
    lines = path.read_text(encoding="utf-8").splitlines()
    comments = itertools.takewhile(lambda line: line.startswith("#"), lines)
    return " ".join(line[1:].strip() for line in comments)


def summary(kind: type) -> str:
    """A component's or a record's docstring, on one line."""
    return " ".join((kind.__doc__ or "").split())


def find(node: BlueprintEntity, kind: type[C]) -> C | None:
    """A node's component of a type, or None."""
    return next((each for each in node.components if type(each) is kind), None)


def get(node: BlueprintEntity, kind: type[C]) -> C:
    """A node's component of a type that it is known to have."""
    return next(each for each in node.components if type(each) is kind)


def find_all(nodes: list[BlueprintEntity], kind: type[C]) -> list[C]:
    """The components of a type in all of these nodes."""
    return [each for node in nodes for each in node.components if type(each) is kind]


def keys_of(nodes: list[BlueprintEntity]) -> list[Keys]:
    """Each node's keys in its file. Mirror images share theirs."""
    found: list[Keys] = [()]
    for node in nodes[1:]:
        name = get(node, Mount).name
        key = name.rpartition(".")[0] if node.spec.mirrored else name
        found.append((*found[node.parent - 1], key))
    return found


def live_entities(world: World, root: int, nodes: list[BlueprintEntity]) -> list[int]:
    """The entity that each node became when its tree was spawned as `root`, or 0 if it has gone."""
    mounts = world.children(root, Mount)
    named = {(int(world.get(m.entity, Hierarchy).parent), m.name): int(m.entity) for m in mounts}
    entities = [root]
    for node in nodes[1:]:
        entities.append(named.get((entities[node.parent - 1], get(node, Mount).name), 0))
    return entities


def implicit_torque_file(node: BlueprintEntity) -> Path | None:
    """The torque file that set-up found by the vehicle's name. A copy elsewhere would lose it."""
    engine, entry = find(node, Engine), node.spec.components.get(Engine)
    if not engine or not engine.given("torque_file") or (entry and "torque_file" in entry.fields):
        return None
    path = torque_file.named_after(node.spec.stems)
    return path and path.absolute()


def lineage(node: BlueprintEntity, nodes: list[BlueprintEntity]) -> list[BlueprintEntity]:
    """An entity of a tree, and those above it."""
    return [node, *(lineage(nodes[node.parent - 1], nodes) if node.parent else ())]


def is_bare(node: BlueprintEntity, kind: type[Component], name: str) -> bool:
    """Whether the file gives a field as a number with no unit."""
    given = node.spec.components[kind].fields if kind in node.spec.components else {}
    return str(given.get(name)).strip()[-1:].isdigit()
