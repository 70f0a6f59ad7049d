"""An entity as its files describe it, once `extends` and `remove` have been worked out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from jounce.engine.ecs.kinds import flag, items, text
from jounce.engine.ecs.record import Component
from jounce.engine.errors import ContentError, Place, hint, shown
from jounce.engine.loading import parts
from jounce.engine.loading.document import Text

MOST_ENTITIES = 50_000
DEEPEST_TREE = 24
KEYS = ("name", "extends", "remove", "components", "children")
SETTINGS = ("position", "rotation", "mirror", "scale")
FOLDERS = ["vehicles", "props", "levels"]


class Entry(NamedTuple):
    """One component in a file."""

    key: str  # Its name, which knows its place.
    fields: parts.Fields


@dataclass(frozen=True)
class Spec:
    place: Place
    title: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    components: dict[type[Component], Entry] = field(default_factory=dict)
    children: dict[str, Spec] = field(default_factory=dict)
    size: int = 1  # Entities in all, with mirrored ones counted twice.
    height: int = 1  # Generations, its own included.

    @property
    def mirrored(self) -> bool:
        return flag(self.settings.get("mirror", False))


class Resolver:
    """Reads documents into specs, given the components that may be named."""

    def __init__(self, known: Mapping[str, type[Component]]) -> None:
        self._known = known
        self._bases: dict[tuple[str, Path | None], Spec] = {}
        self._parts: dict[tuple[type[Component], str, Path | None], parts.Fields] = {}
        self._depth = 0  # Of the entity that is being read.

    def resolve(
        self, raw: Any, place: Place, base: Spec | None = None, chain: tuple[Path, ...] = ()
    ) -> Spec:
        """The entity that `raw` describes, over what it inherits from `base` or `extends`."""
        raw = {} if raw is None else raw
        place = getattr(raw, "place", place)
        try:
            self._check_keys(raw)
            spec = base or Spec(place)
            if raw.get("extends") is not None:
                parent = self._base(raw["extends"], chain)
                spec = replace(parent, settings=parent.settings | spec.settings)
            spec = self._remove(spec, raw.get("remove"))
            spec = self._add_children(spec, raw.get("children"), chain)
            _check_limits(spec.size, self._depth + spec.height)
            if raw.get("name") is not None:
                text(raw["name"])
            return Spec(
                place,
                raw.get("name") or spec.title,
                spec.settings | {key: raw[key] for key in SETTINGS if key in raw},
                self._components(spec, raw.get("components")),
                spec.children,
                spec.size,
                spec.height,
            )
        except ContentError as error:
            raise error.at(place) from None

    def _check_keys(self, raw: Any) -> None:
        if not isinstance(raw, dict):
            raise ContentError(f"expected keys such as `components:`, not {shown(raw)}", raw)
        for key in raw:
            if key in self._known:
                raise ContentError(f"`{key}` is a component; list it under `components:`", key)
            if key not in KEYS + SETTINGS:
                raise ContentError(f"unknown key {shown(key)}; {hint(key, KEYS + SETTINGS)}", key)

    def _base(self, name: Any, chain: tuple[Path, ...]) -> Spec:
        key = text(name), name.place.file
        if key not in self._bases:
            raw, path = parts.follow(name, "vehicle, prop or level", FOLDERS, chain)
            self._bases[key] = self.resolve(raw, Place(path), None, (*chain, path))
        return self._bases[key]

    def _remove(self, spec: Spec, raw: Any) -> Spec:
        if raw is None:
            return spec
        components, children = dict(spec.components), dict(spec.children)
        for name in [raw] if isinstance(raw, str) else items(raw, "a list of names"):
            inherited = {kind.__name__: kind for kind in components}
            if text(name) in inherited:
                del components[inherited[name]]
            elif name in children:
                del children[name]
            else:
                _refuse_one_side(name, children)
                advice = hint(name, [*inherited, *children])
                raise ContentError(f"{shown(name)} is not inherited here; {advice}", name)
        return _with_children(replace(spec, components=components), children)

    def _components(self, spec: Spec, raw: Any) -> dict[type[Component], Entry]:
        components, seen = dict(spec.components), set()
        for item in items(raw, "a list of components, each after `- `") if raw is not None else ():
            key, value = self._split(item, raw)
            if key not in self._known:
                raise ContentError(f"unknown component {shown(key)}; {hint(key, self._known)}", key)
            kind = self._known[key]
            if kind in seen:
                raise ContentError(f"`{key}` is given twice; put the second on a child", key)
            seen.add(kind)
            try:
                fields = self._fields(kind, value)
            except ContentError as error:
                raise error.at(key) from None
            if kind in components and not parts.is_part(value):
                fields = parts.merge(kind, components[kind].fields, fields)
            components[kind] = Entry(key, fields)
        return components

    def _fields(self, kind: type[Component], raw: Any) -> parts.Fields:
        """A named part is read once, however many entities have it."""
        if not isinstance(raw, Text):
            return parts.resolve(kind, raw)
        key = kind, raw, raw.place.file
        if key not in self._parts:
            self._parts[key] = parts.resolve(kind, raw)
        return self._parts[key]

    def _split(self, item: Any, around: Any) -> tuple[str, Any]:
        if isinstance(item, str):
            return item, None
        if not isinstance(item, dict) or not item:
            raise ContentError(f"expected a component, not {shown(item)}", item).at(around)
        first, *others = item
        if others:
            advice = "give it its own `- `" if others[0] in self._known else "indent it further"
            raise ContentError(f"{shown(others[0])} stands beside `{first}`; {advice}", others[0])
        return first, item[first]

    def _add_children(self, spec: Spec, raw: Any, chain: tuple[Path, ...]) -> Spec:
        if raw is None:
            return spec
        if not isinstance(raw, dict):
            raise ContentError(f"`children` takes `name: {{...}}` entries, not {shown(raw)}", raw)
        children, size = dict(spec.children), 0
        _check_limits(len(raw), self._depth + 1)
        self._depth += 1
        for name, child in raw.items():
            children[name] = self.resolve(child, name.place, children.get(name), chain)
            size += _count(children[name])
            _check_limits(size, 0)  # Early, before the rest have cost their time.
        self._depth -= 1
        for name in children:
            _refuse_one_side(name, children)
        return _with_children(spec, children)


def _count(child: Spec) -> int:
    return child.size * (1 + child.mirrored)


def _with_children(spec: Spec, children: dict[str, Spec]) -> Spec:
    size = 1 + sum(map(_count, children.values()))
    height = 1 + max((child.height for child in children.values()), default=0)
    return replace(spec, children=children, size=size, height=height)


def _check_limits(size: int, height: int) -> None:
    if size > MOST_ENTITIES:
        raise ContentError(f"this makes more than the limit of {MOST_ENTITIES:,} entities")
    if height > DEEPEST_TREE:
        raise ContentError(f"children are nested deeper than the limit of {DEEPEST_TREE}")


def _refuse_one_side(name: str, children: dict[str, Spec]) -> None:
    pair, _, side = name.rpartition(".")
    if side in ("left", "right") and pair in children and children[pair].mirrored:
        raise ContentError(
            f"`{name}` is one side of the mirrored `{pair}`; name `{pair}` for both sides, or "
            "give it `mirror: false` and write the other side as a child of its own",
            name,
        )
