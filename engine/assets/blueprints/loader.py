"""Loads a name, a path or a dict as blueprints, which are cached until their files change."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from jounce.engine.assets import diagnostics, files
from jounce.engine.assets.blueprints.blueprint import (
    Blueprint,
    copies_of,
    position_of,
    rotation_of,
    scale_of,
)
from jounce.engine.assets.blueprints.blueprint_file import BlueprintFile
from jounce.engine.assets.blueprints.grouping import jointed_children
from jounce.engine.assets.blueprints.registry import ComponentRegistry
from jounce.engine.assets.blueprints.spec import FOLDERS, Resolver, Spec
from jounce.engine.assets.bundle import Bundle
from jounce.engine.assets.maps.level import document_of
from jounce.engine.assets.yaml import document
from jounce.engine.assets.yaml.line_numbers import LocatedText
from jounce.engine.ecs.gravity import EARTH, Gravity, parse_gravity
from jounce.engine.ecs.query import Clock, Query, query_of
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.schedule import Schedule
from jounce.engine.errors import ContentError, Place, shown
from jounce.engine.garbage import collector_paused
from jounce.engine.math import ZERO, Vec3, from_angles, to_angles

Source = str | os.PathLike[str] | Mapping[str, Any]

_MOST_CACHED = 256


class Placement(NamedTuple):
    """A blueprint, and where its file puts it."""

    blueprint: Blueprint
    name: str
    position: tuple[float, ...] | None
    rotation: Vec3


class Loader:
    """Loads blueprints for one world. `known` holds the components that a file may name."""

    def __init__(
        self, schedule: Schedule, clock: Clock, gravity: Gravity, body: type[Component]
    ) -> None:
        """`body` is the component that makes an entity a rigid body, and holds its `velocity`."""
        self.known = ComponentRegistry()
        self._embedding: list[BlueprintFile] = []  # Those that `_embed` is loading.
        self._schedule, self._clock, self._gravity = schedule, clock, gravity
        self._body = body
        self._cache: dict[Hashable, tuple[Placement, files.Stamps]] = {}
        self._first_stamps: files.Stamps = {}  # By real path.

    @contextlib.contextmanager
    def reading(self) -> Iterator[files.Stamps]:
        """A block that loads for the world. It notes files, and keeps the first stamp of each."""
        with files.noting() as stamps, collector_paused():
            yield stamps
        for path, stamp in stamps.items():
            self._first_stamps.setdefault(path.resolve(), stamp)

    def as_first_read(self, stamps: files.Stamps) -> files.Stamps:
        """The stamps that these files had when the world first read them, or last caught up."""
        return {path: self._first_stamps.get(path.resolve(), now) for path, now in stamps.items()}

    def catch_up(self, stamps: files.Stamps) -> None:
        """Record that a hot reload has brought the world up to these versions of its files."""
        self._first_stamps |= {path.resolve(): stamp for path, stamp in stamps.items()}

    def queries(self) -> list[Query]:
        """The query of each of the world's systems."""
        return [query_of(system) for system in self._schedule.systems]

    def forget(self) -> None:
        """Empty the cache, so that even stock files are read again."""
        self._cache.clear()

    def _conditions(self) -> tuple[float, float]:
        """What set-up depends on besides the files. A restore may change it."""
        return self._clock.dt, self._gravity.acceleration

    def spec(self, source: Source, what: str = "vehicle or prop") -> Spec:
        """Read and resolve a source. If `what` is "level", a stock name is a level's."""
        resolver = Resolver(self.known)
        if isinstance(source, Mapping):
            return resolver.resolve(document.from_python(source), Place(None))
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"expected a stock name, a path or a dict, not {shown(source)}")
        path = files.find(source, what, *(["levels"] if what == "level" else FOLDERS[:2]))
        if path.suffix.lower() == ".csv":
            advice = f"name it in a level's YAML, as in `Road: {{points: {path.name}}}`"
            raise ContentError(f"a track file cannot be loaded by itself; {advice}", Place(path))
        return resolver.resolve(document_of(path), Place(path), None, (path.resolve(),))

    def blueprint(self, spec: Spec, flipped: bool = False) -> Blueprint:
        """Build a spec, or its mirror image, with the world's set-up systems."""
        blueprint = Blueprint(spec, flipped, self._schedule, *self._conditions(), self._body)
        for entity in () if diagnostics.count() else blueprint.entities:
            for part in entity.components:
                for name in _blueprint_params(type(part)):
                    self._embed(getattr(part, name), entity.spec.place_of(type(part), name))
        return blueprint

    def _embed(self, file: BlueprintFile, place: Place) -> None:
        """Load a file that a param names, to check it and to keep all that it reads."""
        if not file.path or file.contents:
            return
        if file in self._embedding:
            problem = f"`{file.path}` would hold itself, without end; name another file"
            diagnostics.report(ContentError(problem, place))
            return
        self._embedding.append(file)
        try:
            file.contents = Bundle.of(lambda: self.placement(self.spec(Path(file.path)))).contents
        finally:
            self._embedding.pop()

    def load(self, source: Source) -> Placement:
        """Load a vehicle or a prop as one entity tree, from the cache if its files are the same."""
        named = source if type(source) is str else _cache_key(document.from_python(source))
        key = named, self._conditions()
        if key in self._cache:
            placement, stamps = self._cache[key]
            if files.unchanged(stamps):
                return placement
        with self.reading() as stamps:
            placement = self.placement(self.spec(source))
        if len(self._cache) >= _MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        # Stock files are part of the install, like its code: a spawn does not look at them again.
        own = {path: stamp for path, stamp in stamps.items() if not files.is_stock(path)}
        self._cache[key] = placement, own
        return placement

    def placement(self, spec: Spec) -> Placement:
        """Build a spec as one entity tree."""
        _refuse_other_gravity(spec, self._gravity.acceleration)
        placement = _placement(self.blueprint(spec), "", spec)
        diagnostics.halt_if_any()
        return placement

    def children(self, top: Spec) -> list[Placement]:
        """Build a level's children, each as an entity tree of its own."""
        own = gravity_of(top)
        for child in top.children.values():
            _refuse_other_gravity(child, own)
        own_parts = [("", replace(top, children={}), False)] if top.components else []
        made: dict[Hashable, Blueprint] = {}
        placements = []
        for name, spec, flipped in [*own_parts, *_flattened(top, is_level=True)]:
            key = flipped, _cache_key(spec)
            errors = diagnostics.count()
            blueprint = made.get(key) or self.blueprint(spec, flipped)
            if diagnostics.count() == errors:  # Or the same error elsewhere would go unreported.
                made[key] = blueprint
            placements.append(_placement(blueprint, name, spec))
        diagnostics.halt_if_any()
        return placements


def gravity_of(level: Spec) -> float:
    """The gravity that a level gives, or else Earth's."""
    if level.gravity is None:
        return EARTH
    return diagnostics.parsed(parse_gravity, level.gravity, level.place, EARTH)


def _refuse_other_gravity(spec: Spec, gravity: float) -> None:
    """Refuse a `gravity` in a part of a world, unless it repeats the world's."""
    if spec.gravity is not None and gravity_of(spec) != gravity:
        problem = "a world has one `gravity`, which only its level gives; this is loaded as a part"
        diagnostics.report(ContentError(problem, spec.gravity).at(spec.place))
    for child in spec.children.values():
        _refuse_other_gravity(child, gravity)


@functools.cache
def _blueprint_params(kind: type[Component]) -> list[str]:
    return [field.name for field in kind.params() if field.kind.type is BlueprintFile]


def _placement(blueprint: Blueprint, name: str, spec: Spec) -> Placement:
    return Placement(blueprint, str(name), position_of(spec, ()) or None, rotation_of(spec))


def _flattened(
    group: Spec, flipped: bool = False, is_level: bool = False
) -> Iterator[tuple[str, Spec, bool]]:
    """The children of a level, and whether each is a mirror image.

    One with no components is only a group: its children count. Those that joints tie together are
    one tree, which has the group's name.
    """
    if jointed := jointed_children(group, is_level):
        yield "", replace(group, components={}, children=jointed), flipped
    for key, child in group.children.items():
        if key in jointed:
            continue
        for name, flip in copies_of(key, child, flipped).items():
            spec = _within(group, child, flip)
            if child.components or not child.children:
                yield name, spec, flip
            else:
                for inner, member, is_flipped in _flattened(spec, flip):
                    yield f"{name}.{inner}" if inner else name, member, is_flipped


def _within(group: Spec, child: Spec, flipped: bool) -> Spec:
    """A child with its group's position, rotation and scale worked into its own."""
    if not flipped and not group.settings:
        return child
    side = -1.0 if flipped else 1.0
    turned = from_angles(rotation_of(group))
    angles = rotation_of(child).times(Vec3(side, 1.0, side))
    settings: dict[str, Any] = {
        "rotation": to_angles(turned * from_angles(angles)),
        "scale": scale_of(group) * scale_of(child),
    }
    if "position" in group.settings or "position" in child.settings:
        origin = position_of(group)
        own = position_of(child, ZERO[: len(origin)])
        offset = turned.rotate(Vec3(own[0], own[1] * side, sum(own[2:])) * scale_of(group))
        settings["position"] = (Vec3(origin[0], origin[1], sum(origin[2:])) + offset)[: len(own)]
    return replace(child, settings=settings)


def _cache_key(value: Any) -> Hashable:
    """What decides a blueprint, as a key: a spec's own position and rotation do not."""
    if isinstance(value, LocatedText):
        return str(value), value.place.file
    if isinstance(value, Spec):
        children = {k: (child.settings, child) for k, child in value.children.items()}
        fields = {kind: entry.fields for kind, entry in value.components.items()}
        return _cache_key((value.title, value.settings.get("scale"), fields, children))
    if isinstance(value, dict):
        return (dict, *((key, _cache_key(each)) for key, each in value.items()))
    if isinstance(value, list | tuple):
        return tuple(map(_cache_key, value))
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, hashlib.sha256(value.tobytes()).digest()
    return value if isinstance(value, Hashable) else object()
