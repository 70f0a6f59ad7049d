"""Finds the sources of the vehicles that a level places."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from jounce import World
from jounce.apps.authoring import authored, flattening, inspection
from jounce.components import Mount
from jounce.engine.assets import files
from jounce.engine.assets.blueprints import parts
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.assets.blueprints.spec import FOLDERS
from jounce.engine.assets.maps.level import document_of
from jounce.engine.assets.yaml import document
from jounce.engine.runtime.world import loader_of


def extended_files(level: Source) -> dict[str, Path]:
    """The file that each child of a valid level extends, by the child's dotted name."""
    if isinstance(level, Mapping):
        return dict(_extended(document.from_python(level), ""))
    return dict(_extended(document_of(files.find(level, "level", "levels")), ""))


def _extended(entity: Any, prefix: str) -> Iterator[tuple[str, Path]]:
    entity = entity or {}
    if entity.get("extends") is not None:
        base, path = parts.follow(entity["extends"], "file", FOLDERS, ())
        if prefix:
            yield prefix.removesuffix("."), path
        else:
            yield from _extended(base, "")
    for name, child in (entity.get("children") or {}).items():
        yield from _extended(child, f"{prefix}{name}.")


def is_plain_copy(world: World, level: Source, name: str, source: Source) -> bool:
    """Whether a level's files now make a child just what a source says, but for its place."""
    loader = loader_of(world)
    kinds = set(loader.known.values()) - {Mount}
    placed, plain = _child(world, level, name), loader.load(source).blueprint.entities
    if (
        not placed
        or inspection.get(placed[0], Mount).scale != inspection.get(plain[0], Mount).scale
    ):
        return False
    old, new = (authored.from_blueprint(nodes, kinds) for nodes in (plain, placed))
    return not authored.differences(old, new, loader.known)


def inline_source(world: World, level: Source, name: str) -> Source | None:
    """A level's child that is more than a copy of some file, flattened into a source of its own."""
    if not (nodes := _child(world, level, name)):
        return None
    tree = inspection.InspectedTree("", nodes)
    inspected = inspection.InspectedFile(nodes[0].spec, False, [tree], loader_of(world).known)
    return dict(document.parse(flattening.flatten(inspected).encode(), Path(name)))


def _child(world: World, level: Source, name: str) -> list[BlueprintEntity]:
    """The nodes of a level's child, as its files have it now; none if it has gone."""
    loader = loader_of(world)
    children = loader.children(loader.spec(level, "level"))
    return next((each.blueprint.entities for each in children if each.name == name), [])
