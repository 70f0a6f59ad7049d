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

MOST_ENTITIES = 100_000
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

    @property
    def mirrored(self) -> bool:
        return flag(self.settings.get("mirror", False))


class Resolver:
    """Reads documents into specs, given the components that may be named."""

    def __init__(self, known: Mapping[str, type[Component]]) -> None:
        self._known = known
        self._bases: dict[tuple[str, Path | None], Spec] = {}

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
            children = self._children(spec, raw.get("children"), chain)
            size = 1 + sum(child.size * (1 + child.mirrored) for child in children.values())
            if size > MOST_ENTITIES:
                raise ContentError(f"this makes more than the limit of {MOST_ENTITIES:,} entities")
            if raw.get("name") is not None:
                text(raw["name"])
            return Spec(
                place,
                raw.get("name") or spec.title,
                spec.settings | {key: raw[key] for key in SETTINGS if key in raw},
                self._components(spec, raw.get("components")),
                children,
                size,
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
                advice = hint(name, [*inherited, *children])
                raise ContentError(f"{shown(name)} is not inherited here; {advice}", name)
        return replace(spec, components=components, children=children)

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
                fields = parts.resolve(kind, value)
            except ContentError as error:
                raise error.at(key) from None
            if kind in components and not parts.is_part(value):
                fields = parts.merge(kind, components[kind].fields, fields)
            components[kind] = Entry(key, fields)
        return components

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

    def _children(self, spec: Spec, raw: Any, chain: tuple[Path, ...]) -> dict[str, Spec]:
        if raw is not None and not isinstance(raw, dict):
            raise ContentError(f"`children` takes `name: {{...}}` entries, not {shown(raw)}", raw)
        children = dict(spec.children)
        for name, child in (raw or {}).items():
            children[name] = self.resolve(child, name.place, children.get(name), chain)
        return children
