"""An entity as its files describe it, once `extends` and `remove` have been worked out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from jounce.engine.assets import diagnostics, files
from jounce.engine.assets.blueprints import parts, requirements
from jounce.engine.assets.blueprints.parts import SETTINGS
from jounce.engine.assets.blueprints.registry import ComponentRegistry
from jounce.engine.assets.yaml.line_numbers import LocatedText
from jounce.engine.ecs.names import STOCK_PREFIX
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import flag, items, text
from jounce.engine.errors import ContentError, Place, hint, place_of, shown

MOST_ENTITIES = 50_000
DEEPEST_TREE = 24
KEYS = ("name", "extends", "remove", "components", "children", "gravity")
FOLDERS = ["vehicles", "props", "levels"]

Dropped = dict[type[Component], str]  # What `remove` names, and the name, which knows its place.


class ComponentSpec(NamedTuple):
    """One component as a file gives it, with its fields still unparsed."""

    key: str  # Its name, which knows its place.
    fields: parts.Fields


@dataclass(frozen=True)
class Spec:
    """An entity and its children as written, with all that they inherit. Nothing is parsed yet."""

    place: Place
    title: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    components: dict[type[Component], ComponentSpec] = field(default_factory=dict)
    children: dict[str, Spec] = field(default_factory=dict)
    size: int = 1  # Entities in all, with mirrored ones counted twice.
    height: int = 1  # Generations, its own included.
    gravity: Any = None  # As a level writes it.
    removed: tuple[type[Component], ...] = ()  # By it, or by what it extends.
    stems: tuple[str, ...] = ()
    """The paths, less their suffixes, of files named after it and after each that it extends."""

    @property
    def mirrored(self) -> bool:
        """Whether the entity stands for a left and a right one."""
        return diagnostics.parsed(flag, self.settings.get("mirror", False), self.place, False)

    def place_of(self, kind: type[Component], name: str = "") -> Place:
        """Where a field is written; or else its component, or else the entity."""
        key, fields = self.components.get(kind, ("", {}))
        written = fields.get(name), next((each for each in fields if each == name), None), key
        return next(filter(None, map(place_of, written)), self.place)


class Resolver:
    """Reads documents into specs, given the components that may be named."""

    def __init__(self, known: ComponentRegistry, *, whole: bool = True) -> None:
        """A document that is not `whole` may have lost components that it gave afresh."""
        self._known, self._whole = known, whole
        self._bases: dict[tuple[str, Path | None], Spec] = {}
        self._parts: dict[tuple[type[Component], str, Path | None], parts.Fields] = {}
        self._depth = 0  # Of the entity that is being read.
        self._inherited_errors = False  # Then there is no telling what `remove` may name.

    def resolve(
        self, raw: Any, place: Place, base: Spec | None = None, chain: tuple[Path, ...] = ()
    ) -> Spec:
        """The entity that `raw` describes, over what it inherits from `base` or `extends`."""
        raw = {} if raw is None else raw
        place = getattr(raw, "place", place)
        spec = base or Spec(place)
        try:
            self._check_keys(raw)
            if raw.get("extends") is not None:
                parent = self._base(raw["extends"], place, chain)
                spec = replace(parent, settings=parent.settings | spec.settings)
            inherited = spec
            spec, dropped = self._remove(spec, _listed(raw, "remove", "a list of names"), place)
            spec = self._add_children(spec, raw.get("children"), place, chain)
            _check_limits(spec.size, self._depth + spec.height)
            listed = _listed(raw, "components", "a list of components, each after `- `")
            title, components = _title(raw), self._components(spec, listed)
            for kind, name in dropped.items() if self._whole and not diagnostics.in_doubt() else ():
                by = requirements.required_by(
                    kind, (k for k in inherited.components if k in components)
                )
                if by and kind not in components:
                    diagnostics.report(requirements.removal_refused(kind, by, name))
            return Spec(
                place,
                title or spec.title,
                spec.settings | {key: raw[key] for key in SETTINGS if key in raw},
                components,
                spec.children,
                spec.size,
                spec.height,
                raw.get("gravity", spec.gravity),
                (*spec.removed, *dropped),
                (*_stem(title), *spec.stems),
            )
        except ContentError as error:
            diagnostics.report(error.at(place))
            return spec

    def _check_keys(self, raw: Any) -> None:
        if not isinstance(raw, dict):
            raise ContentError(f"expected keys such as `components:`, not {shown(raw)}", raw)
        for key in raw:
            if key in self._known:
                problem = f"`{key}` is a component; list it under `components:`"
                diagnostics.report(ContentError(problem, key))
            elif key not in KEYS + SETTINGS:
                problem = f"unknown key {shown(key)}; {hint(key, KEYS + SETTINGS)}"
                diagnostics.report(ContentError(problem, key))

    def _base(self, name: Any, place: Place, chain: tuple[Path, ...]) -> Spec:
        key, before = (str(name), getattr(name, "place", place).file), diagnostics.count()
        if key not in self._bases:
            try:
                text(name)
                raw, path = parts.follow(name, "vehicle, prop or level", FOLDERS, chain)
                self._bases[key] = self.resolve(raw, Place(path), None, (*chain, path))
            except ContentError as error:
                diagnostics.report(error.at(place))
                self._bases[key] = Spec(place)
        self._inherited_errors |= diagnostics.count() > before
        return self._bases[key]

    def _remove(self, spec: Spec, names: list[Any], place: Place) -> tuple[Spec, Dropped]:
        if not names:
            return spec, {}
        components, children = dict(spec.components), dict(spec.children)
        dropped: Dropped = {}
        brought = requirements.with_required(*components)
        for name in names:
            try:
                kind = self._known.get(name) if text(name) else None
                if kind and kind in components:
                    del components[kind]
                    dropped[kind] = name
                elif name in children:
                    del children[name]
                elif kind and kind in brought:
                    dropped[kind] = name
                elif not self._inherited_errors:
                    _refuse_one_side(name, children)
                    advice = hint(name, [*map(self._known.name_of, components), *children])
                    raise ContentError(f"{shown(name)} is not inherited here; {advice}", name)
            except ContentError as error:
                diagnostics.report(error.at(place))
        return _with_children(replace(spec, components=components), children), dropped

    def _components(self, spec: Spec, listed: list[Any]) -> dict[type[Component], ComponentSpec]:
        components, seen = dict(spec.components), set()
        written = [next(iter(each), "") if isinstance(each, dict) else each for each in listed]
        for item in listed:
            try:
                key, value = self._split(item, listed)
                if key not in self._known:
                    advice = hint(key, self._known)
                    raise ContentError(f"unknown component {shown(key)}; {advice}", key)
                kind = self._known[key]
                if stock := self._known.shadowed_by(kind):
                    parts.check_not_for_stock(kind, stock, value)
                elif STOCK_PREFIX + key in written and self._known.get(STOCK_PREFIX + key) is kind:
                    problem = f"`{key}` is the same as `{STOCK_PREFIX}{key}` beside it"
                    advice = f"load the plugin that has its own `{key}`, or keep one of the two"
                    raise ContentError(f"{problem}; {advice}", key)
                if kind in seen:
                    raise ContentError(f"`{key}` is given twice; put the second on a child", key)
                seen.add(kind)
                fields = self._fields(kind, value)
            except ContentError as error:
                diagnostics.report(error.at(item))
                continue
            if kind in components and not parts.is_part(value):
                fields = parts.merge(kind, components[kind].fields, fields)
            components[kind] = ComponentSpec(key, fields)
        return components

    def _fields(self, kind: type[Component], raw: Any) -> parts.Fields:
        """A component's fields. A named part is read once, however many entities have it."""
        if not isinstance(raw, LocatedText):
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

    def _add_children(self, spec: Spec, raw: Any, place: Place, chain: tuple[Path, ...]) -> Spec:
        if raw is None:
            return spec
        if not isinstance(raw, dict):
            problem = f"`children` takes `name: {{...}}` entries, not {shown(raw)}"
            diagnostics.report(ContentError(problem, raw).at(place))
            return spec
        children, size = dict(spec.children), 0
        _check_limits(len(raw), self._depth + 1)
        self._depth += 1
        for name, child in raw.items():
            children[name] = self.resolve(child, name.place, children.get(name), chain)
            size += _count(children[name])
            _check_limits(size, 0)  # Early, before the rest have cost their time.
        self._depth -= 1
        for name in children:
            try:
                _refuse_one_side(name, children)
            except ContentError as error:
                diagnostics.report(error)
        return _with_children(spec, children)


def _listed(raw: Any, key: str, wanted: str) -> list[Any]:
    value = raw.get(key)
    if value is None:
        return []
    if key == "remove" and isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return value
    return diagnostics.parsed(lambda other: items(other, wanted), value, raw, [])


def _title(raw: Any) -> Any:
    name = raw.get("name")
    is_text = name is not None and diagnostics.parsed(text, name, raw, None) is not None
    return name if is_text else None  # Unlike what `text` returns, it knows its place.


def _stem(title: Any) -> list[str]:
    place = place_of(title)
    return [files.stem(title, place.file)] if title and place and place.file else []


def _count(child: Spec) -> int:
    return child.size * (1 + child.mirrored)


def _with_children(spec: Spec, children: dict[str, Spec]) -> Spec:
    size = 1 + sum(map(_count, children.values()))
    height = 1 + max((child.height for child in children.values()), default=0)
    return replace(spec, children=children, size=size, height=height)


def _check_limits(size: int, height: int) -> None:
    if size > MOST_ENTITIES:
        raise diagnostics.PastLimit(f"this makes more than the limit of {MOST_ENTITIES:,} entities")
    if height > DEEPEST_TREE:
        raise diagnostics.PastLimit(f"children are nested deeper than the limit of {DEEPEST_TREE}")


def _refuse_one_side(name: str, children: dict[str, Spec]) -> None:
    pair, _, side = name.rpartition(".")
    if side in ("left", "right") and pair in children and children[pair].mirrored:
        raise ContentError(
            f"`{name}` is one side of the mirrored `{pair}`; name `{pair}` for both sides, or "
            "give it `mirror: false` and write the other side as a child of its own",
            name,
        )
