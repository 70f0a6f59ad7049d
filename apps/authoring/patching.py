"""Applies changed params to a file's parsed data, with as few edits as will do."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jounce import Component, ContentError, Refused
from jounce.apps.authoring.authored import AuthoredTree, Params, same
from jounce.apps.authoring.inspection import Keys
from jounce.apps.authoring.yaml import representer
from jounce.components import Mount
from jounce.engine.assets import files
from jounce.engine.assets.blueprints import parts
from jounce.engine.assets.blueprints.parts import SETTINGS
from jounce.engine.assets.blueprints.registry import ComponentRegistry
from jounce.engine.assets.blueprints.spec import Spec

Data = dict[str, Any]
_KEY_ORDER = ("name", "extends", "gravity", *SETTINGS, "remove", "components", "children")


def patch(
    data: Data,
    spec: Spec,
    inherited: Spec,
    old: AuthoredTree,
    new: AuthoredTree,
    folder: Path,
    known: ComponentRegistry,
) -> None:
    """Edit `data` in place, so that it gives the params `new` instead of `old`.

    `data` resolves to `spec`; without its own `components`, it would resolve to `inherited`. Paths
    are written relative to `folder`.
    """
    for keys in old:
        own, base = _descendant(spec, keys), _descendant(inherited, keys)
        entity = _EntityPatcher(data, keys, own, base, folder, known)
        required = {each for kind in new[keys] for each in kind.requires}
        for kind in old[keys] | new[keys]:
            was, wanted = old[keys].get(kind), new[keys].get(kind)
            is_present = kind in own.components or kind in required
            if wanted is None:
                entity.remove(kind)
            elif kind is Mount:
                entity.move(was or {}, wanted)
            elif not (_same_params(was or {}, wanted) and is_present):
                entity.update(kind, was or {}, wanted)


def set_field(
    data: Data, keys: Keys, known: ComponentRegistry, kind: type[Component], name: str, value: Any
) -> None:
    """Set one field of one entity's component in a file's data, whatever was there."""
    entity = _ensure_entity(data, keys)
    _set_fields(entity, known, kind, _fields(entity, known, kind) | {name: value})


@dataclass
class _EntityPatcher:
    """Edits one entity of a file. One that is only inherited is written out at its first change."""

    root: Data
    keys: Keys
    spec: Spec
    inherited: Spec
    folder: Path
    known: ComponentRegistry

    @property
    def _data(self) -> Data:
        return _ensure_entity(self.root, self.keys)

    def move(self, old: Params, new: Params) -> None:
        """Write whichever of the position and the rotation has changed."""
        for name in (name for name in new if not same(old[name], new[name])):
            like = self.spec.settings.get(name)
            value = representer.represent(new[name], Mount.fields[name], None, like)
            _set_key(self._data, name, value)

    def remove(self, kind: type[Component]) -> None:
        """Take a component out of the file, and list it under `remove` if it is inherited."""
        if kind in self.inherited.components:
            _add_removal(self._data, self.known.name_of(kind))
        if kind in self.spec.components and "components" in self._data:
            listed = self._data["components"] or []
            self._data["components"] = [e for e in listed if self.known[_name_of(e)] is not kind]
            if not self._data["components"] and len(self._data) > 1:
                del self._data["components"]

    def update(self, kind: type[Component], old: Params, new: Params) -> None:
        """Edit a component's fields in place, or name a stock part if that takes fewer."""
        own = _fields(self._data, self.known, kind)
        changed = [name for name in new if not same(old.get(name), new[name])]
        part, overrides = _nearest_part(kind, new)
        try:
            fields = self._edited_fields(kind, own, old, new, changed)
        except Refused:  # A stock part may bring the file that no field can name.
            if not part:
                raise
            fields = None
        cost = len(overrides) + (list(own) != ["extends"])
        if part and (fields is None or cost < len(changed)):
            fields = {"extends": part} | self._represent(kind, old, new, overrides, state=True)
        elif fields is None:
            fields = self._represent(kind, old, new, list(new), state=True)
            if kind in self.inherited.components:
                _add_removal(self._data, self.known.name_of(kind))
        _set_fields(self._data, self.known, kind, fields)

    def _edited_fields(
        self, kind: type[Component], own: Data, old: Params, new: Params, changed: list[str]
    ) -> Data | None:
        """The entity's own fields after the change; None if no override gives just `new`."""
        entry = self.inherited.components.get(kind)
        base = parts.resolve(kind, own["extends"]) if "extends" in own else entry and entry.fields
        replaced = {rival for name in changed for rival in kind.rivals(name)}
        unwanted = replaced | (old.keys() - new.keys())
        if "torque_curve" in old.keys() - new.keys():  # It stands for a torque file too.
            unwanted.add("torque_file")
        fields = {name: each for name, each in own.items() if name not in unwanted}
        fields |= self._represent(kind, old, new, changed)
        # A torque file or a curve that has gone may have given the rev limit too.
        present = parts.merge(kind, base or {}, fields)
        fields |= self._represent(kind, old, new, [n for n in new if replaced and n not in present])
        merged = parts.merge(kind, base or {}, fields).keys()
        # What is merged may also lack what an override displaces, or have what that implied.
        mismatched = (merged ^ new.keys()) & {field.name for field in kind.params()}
        return None if unwanted & merged or mismatched - {"torque_curve", "torque_file"} else fields

    def _represent(
        self, kind: type[Component], old: Params, new: Params, names: list[str], state: bool = False
    ) -> Data:
        """The named params as data. `state` adds the file's initial values of state fields."""
        entry = self.spec.components.get(kind)
        given, data = entry.fields if entry else {}, {}
        for name in names:
            field = kind.fields[name]
            try:
                if name in given and same(old.get(name), new[name]):
                    data[name] = representer.rebase(given[name], field, self.folder)
                else:
                    like = given.get(name, field.declared.default)
                    data[name] = representer.represent(new[name], field, self.folder, like)
            except representer.NotRepresentable:
                path = ".".join((*self.keys, self.known.name_of(kind), name))
                raise Refused(f"`{path}` cannot be saved; name its file in the YAML") from None
        for name in given if state else ():
            if not kind.fields[name].bit:
                data[name] = given[name]
        return data


def _nearest_part(kind: type[Component], values: Params) -> tuple[str, list[str]]:
    """The stock part that needs the fewest overrides to have these values, and those overrides."""
    best, fewest = "", list(values)
    for name in files.stock(*parts.folders_of(kind)):
        with contextlib.suppress(ContentError):
            fields = parts.resolve(kind, name)
            part = parts.make(kind, fields)
            left = [n for n in values if n not in fields or not same(getattr(part, n), values[n])]
            if fields.keys() <= values.keys() and len(left) < len(fewest):
                best, fewest = name, left
    return best, fewest


def _same_params(old: Params, new: Params) -> bool:
    return old.keys() == new.keys() and all(same(old[name], new[name]) for name in new)


def _descendant(spec: Spec, keys: Keys) -> Spec:
    for key in keys:
        spec = spec.children[key]
    return spec


def _name_of(item: Any) -> str:
    return item if isinstance(item, str) else str(next(iter(item)))


def _fields(entity: Data, known: ComponentRegistry, kind: type[Component]) -> Data:
    """What an entity itself gives for a component, with any part's name under `extends`."""
    listed = (each for each in entity.get("components") or [] if isinstance(each, dict))
    raw = next((e[_name_of(e)] for e in listed if known[_name_of(e)] is kind), None)
    return {"extends": raw} if isinstance(raw, str) else raw or {}


def _set_fields(
    entity: Data, known: ComponentRegistry, kind: type[Component], fields: Data
) -> None:
    listed = entity.get("components") or []
    found = ((n, name) for n, name in enumerate(map(_name_of, listed)) if known[name] is kind)
    index, name = next(found, (len(listed), known.name_of(kind)))
    value = fields["extends"] if list(fields) == ["extends"] else fields
    listed[index : index + 1] = [{name: value} if value else name]
    _set_key(entity, "components", listed)


def _ensure_entity(entity: Data, keys: Keys) -> Data:
    for key in keys:
        children = entity.get("children") or {}
        _set_key(entity, "children", children)
        children[key] = children.get(key) or {}
        entity = children[key]
    return entity


def _add_removal(entity: Data, name: str) -> None:
    names = entity.get("remove") or []
    _set_key(entity, "remove", [*([names] if isinstance(names, str) else names), name])


def _set_key(entity: Data, key: str, value: Any) -> None:
    """Set a key. A new one goes ahead of the first that usually follows it."""
    keys, later = list(entity), _KEY_ORDER[_KEY_ORDER.index(key) + 1 :]
    entity[key] = value
    if key not in keys:
        for each in keys[next((n for n, k in enumerate(keys) if k in later), len(keys)) :]:
            entity[each] = entity.pop(each)
