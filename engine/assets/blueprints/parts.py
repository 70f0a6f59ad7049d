"""The fields of one component, as a file gives them: in place, or by the name of a part."""

from __future__ import annotations

import contextlib
import re
from pathlib import Path
from typing import Any, TypeVar

from jounce.engine.assets import diagnostics, files
from jounce.engine.assets.maps.level import document_of
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import FieldRole
from jounce.engine.ecs.records.record import Record
from jounce.engine.ecs.system import is_stock
from jounce.engine.errors import ContentError, closest, hint, shown

R = TypeVar("R", bound=Record)
Fields = dict[str, Any]

LONGEST_CHAIN = 32
SETTINGS = ("position", "rotation", "mirror", "scale")
_DATA_SUFFIXES = (".tir", ".glb", ".gltf", ".obj", ".csv")


def follow(name: Any, what: str, folders: list[str], chain: tuple[Path, ...]) -> tuple[Any, Path]:
    """The document that `extends` names, and its file. `chain` is the files that led here."""
    path = files.find(name, what, *folders)
    if path.suffix.lower() in _DATA_SUFFIXES:
        advice = f"give it to the component that reads it, as in `{{file: {path.name}}}`"
        raise ContentError(f"{shown(name)} is a data file, not a {what} in YAML; {advice}", name)
    content = document_of(path, name)
    if path.resolve() in chain:
        cycle = " → ".join(each.name for each in (*chain[chain.index(path.resolve()) :], path))
        raise ContentError(f"`extends` goes round in a cycle, {cycle}; remove one link", name)
    if len(chain) >= LONGEST_CHAIN:
        raise diagnostics.PastLimit(f"`extends` goes through more than {LONGEST_CHAIN} files", name)
    return content, path.resolve()


def folders_of(kind: type[Record]) -> list[str]:
    """Where a type's stock parts are. A user's has none, unless it extends its stock namesake."""
    has_parts = any(k.__name__ == kind.__name__ and is_stock(k.__module__) for k in kind.__mro__)
    return [files.part_folder(kind.__name__)] if has_parts else []


def is_part(raw: Any) -> bool:
    """Whether a component is given as a whole named part, rather than as a few fields."""
    return isinstance(raw, str | Path) or (isinstance(raw, dict) and "extends" in raw)


def resolve(kind: type[Record], raw: Any, chain: tuple[Path, ...] = ()) -> Fields:
    """The fields that are given, those of any named part included."""
    if raw is None:
        return {}
    if isinstance(raw, str | Path):
        raw = {"extends": raw}
    if not isinstance(raw, dict):
        problem = f"`{kind.__name__}` takes {{field: value}} or a part's name, not {shown(raw)}"
        raise ContentError(problem, raw)
    own = {}
    for name in (name for name in raw if name != "extends"):
        try:
            check_name(kind, name, raw[name])
            own[name] = raw[name]
        except ContentError as error:
            diagnostics.report(error, kind)
    if "extends" not in raw:
        return own
    try:
        base, path = follow(raw["extends"], kind.__name__, folders_of(kind), chain)
    except ContentError as error:
        diagnostics.report(error.at(raw), kind)
        return own
    return merge(kind, resolve(kind, base, (*chain, path)), own)


class _MergedFields(Fields):
    """Fields, with those that displaced ones imply. A later override works these out afresh."""

    given: Fields
    displaced: Fields


def merge(kind: type[Record], base: Fields, own: Fields) -> Fields:
    """Lay a component's own fields over its inherited ones.

    Giving one alternative drops the inherited others, but not what they implied for other params:
    more power for an engine that had a curve leaves its rev limit alone.
    """
    if not issubclass(kind, Component):
        return base | own
    old, earlier = (base.given, base.displaced) if isinstance(base, _MergedFields) else (base, {})
    dropped = {name: old[name] for name in kind._displaced(old, own)}
    given = {name: raw for name, raw in old.items() if name not in dropped | own} | own
    if not (displaced := dropped or earlier):
        return given
    merged = _MergedFields(given)
    merged.given, merged.displaced = given, displaced
    with contextlib.suppress(ContentError):  # A bad value is reported where it is in use.
        implied = kind._implied(displaced, given)
        merged |= {name: value for name, value in implied.items() if name not in given}
    return merged


def writable(kind: type[Record]) -> list[str]:
    """The fields that a file may give: params, and documented state to start from."""
    return [
        name
        for name, field in kind.fields.items()
        if field.declared.is_for_files and field.kind.type is not Entity
    ]


def check_name(kind: type[Record], name: str, value: Any = "") -> None:
    """Refuse a name that a file may not give, and say which was likely meant."""
    if name in writable(kind):
        return
    if field := kind.fields.get(name):
        why = "is an output" if field.declared.output else "is set by the simulation"
        problem = f"`{kind.__name__}.{name}` {why}, and not for a file to give"
        raise ContentError(f"{problem}; {_advice(kind, name)}", name)
    if value is None and re.match(r"\d", name):
        advice = "looks like the end of a number with a comma in it; write 1320.5, not 1.320,5"
        raise ContentError(f"{shown(name)} {advice}", name)
    if value is None and ":" in name:
        raise ContentError(f"{shown(name)} needs a space after its colon", name)
    raise ContentError(f"`{kind.__name__}` has no field {shown(name)}; {_advice(kind, name)}", name)


def check_not_for_stock(kind: type[Record], stock: type[Record], raw: Any) -> None:
    """Refuse a part or a field that a user's component lacks, but its stock namesake has."""
    given = raw if isinstance(raw, dict) else {"extends": raw}
    name, part = kind.__name__, given.get("extends")
    lacked = [("field", n) for n in given if n in stock.fields and n not in kind.fields]
    if isinstance(part, str) and not folders_of(kind) and not files.is_path(part):
        lacked.append(("stock part", part))
    for what, text in lacked:
        problem = f"`{name}` has no {what} {shown(text)}, since it is a plugin's here"
        raise ContentError(f"{problem}; for the stock one, write `{qualified_name(stock)}`", text)


def _advice(kind: type[Record], name: str) -> str:
    """The likely fix for a name. An output's, or a slip for one, leads to the params behind it."""
    if name in SETTINGS:
        return "that belongs to the entity, so write it beside `components:`"
    behind = {each: field for each, field in kind.fields.items() if field.declared.instead}
    if (near := closest(name, [*writable(kind), *behind])) in behind and (
        near == name or name not in kind.fields
    ):
        return f"did you mean {meant(behind[near])}?"
    params = [field.name for field in kind.params()]
    return hint(name, params if name in kind.fields and params else writable(kind))


def meant(field: Field) -> str:
    """The params that a file should give in place of a field, as a message lists them."""
    names = (each.strip() for each in field.declared.instead.split(",") if each)
    return " or ".join(f"the entity's `{n}`" if n in SETTINGS else f"`{n}`" for n in names)


def make(kind: type[R], fields: Fields) -> R:
    """A loose record from resolved fields."""
    try:
        return kind(**fields)
    except ContentError as error:
        raise error.at(next((name for name in fields if name == error.field), None)) from None


def part(kind: type[R], name: str | Path, **changes: Any) -> R:
    """A loose component from a stock part or a part's file: `part(Tire, "slick", grip=1.3)`."""
    state = {
        n for n, field in kind.fields.items() if field.role is FieldRole.STATE
    } & changes.keys()
    filed = resolve(kind, {"extends": name} | {n: changes[n] for n in changes if n not in state})
    return make(kind, filed | {n: changes[n] for n in state})
