"""Turns a `WorldState` into named sections and back: see docs/internals/stored-formats.md."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from jounce.engine.ecs.names import qualified_name, short_name
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import WORD, Field
from jounce.engine.ecs.records.record import Event, Record, References, Service, state_of
from jounce.engine.errors import ContentError, shown
from jounce.engine.serialization import validation
from jounce.engine.serialization.container import (
    Bytes,
    Format,
    Sections,
    from_json,
    to_json,
    version_of,
)
from jounce.engine.serialization.layouts import layout_of, read_rows
from jounce.engine.serialization.migrations import VERSION, migration_from
from jounce.engine.serialization.values import ValueCodec, default_of
from jounce.engine.serialization.world_state import NUMBERING, Rows, Words, WorldState

R = TypeVar("R", bound=Record)

SNAPSHOT = Format("snapshot", VERSION)


def sections_of(snapshot: Bytes) -> Sections:
    """A snapshot's sections in today's format, whichever release wrote it."""
    sections = SNAPSHOT.unpack(snapshot)
    with SNAPSHOT.reading():
        return migration_from(version_of(snapshot))(sections).sections


class _EncodedReferences(NamedTuple):
    """The objects that a table's rows refer to, with their stored form."""

    references: list[References]
    addresses: Words  # [row][field that has one]
    section: bytes
    blobs: dict[str, Bytes]


class Codec:
    """Encodes and decodes one world's states. It caches references, which seldom change."""

    def __init__(self) -> None:
        self.values = ValueCodec()
        self._encoded: dict[type[Component], _EncodedReferences] = {}

    def encode(self, state: WorldState) -> dict[str, Bytes]:
        """A state's sections. The same state always gives the same bytes."""
        head = {name: getattr(state, name) for name in NUMBERING} | {"tuned": state.dirty}
        sections: dict[str, Bytes] = {"world": to_json(head)}
        for name, kind in _by_name(state.tables).items():
            words, references = state.tables[kind]
            if references:
                words = words.copy()
                words[:, _address_words(kind)] = 0
                encoded = self._encode_references(kind, references)
                sections |= {f"component {name} held": encoded.section, **encoded.blobs}
            self._put(sections, f"component {name}", kind, words)
        for name, service in _by_name(state.services).items():
            plain = {}
            for field in state_of(service):
                value = state.services[service][field.name]
                if not field.is_reference:
                    plain[field.name] = value
                elif len(value):
                    self._put(sections, f"service {name}.{field.name}", _item(field), value)
            if plain := {n: v for n, v in plain.items() if v != default_of(service.fields[n])}:
                sections[f"service {name}"] = to_json(plain)
        for name, event in _by_name(state.events).items():
            self._put(sections, f"event {name}", event, state.events[event])
        self.values.trim(sum(len(rows.references) for rows in state.tables.values()))
        return sections

    def decode(
        self, sections: Sections, kinds: Iterable[type[Record]], skip_unknown: bool
    ) -> WorldState:
        """The state that some sections hold, read into these components, services and events.

        Other services and events are skipped. Another component raises `ContentError`, unless
        `skip_unknown`; so does damage.
        """
        known = {(_category(kind), qualified_name(kind)): kind for kind in kinds}
        with SNAPSHOT.reading():
            head = from_json(sections["world"])
            state = WorldState({}, {}, {}, head["tuned"], *(head[name] for name in NUMBERING))
            outdated = False
            for title in sections:
                category, _, name = title.partition(" ")
                if not name or " " in name:
                    continue
                name, _, part = name.partition(".")
                kind: Any = known.get((category, name))
                if kind is None and category == "component" and not skip_unknown:
                    name = short_name(name, [each for _, each in known])
                    advice = "register it first, as its plugin would"
                    raise ContentError(f"the snapshot has a component {shown(name)}; {advice}")
                if kind is None:
                    continue  # No system or handler here asks for it.
                if category == "component":
                    state.tables[kind] = self._decode_table(kind, title, sections)
                    outdated |= sections[f"{title} layout"] != _stored_layout(kind)
                elif category == "event":
                    state.events[kind] = self._get(sections, title, kind)
                else:
                    values = state.services.setdefault(kind, {})
                    values |= self._decode_service(kind, part, title, sections)
            validation.check(state)
        self.values.trim(sum(len(rows.references) for rows in state.tables.values()))
        # New fields may be derived ones, so set-up runs again.
        return replace(state, dirty=state.entities().tolist()) if outdated else state

    def _put(self, sections: dict[str, Bytes], title: str, kind: Any, words: Words) -> None:
        sections[f"{title} layout"], sections[title] = _stored_layout(kind), words.tobytes()

    def _get(self, sections: Sections, title: str, kind: Any) -> Words:
        stored = bytes(sections[f"{title} layout"])
        layout = layout_of(kind) if stored == _stored_layout(kind) else from_json(stored)
        words = read_rows(kind, layout, sections[title])
        if not len(words):
            raise ValueError(f"`{title}` is empty")
        return words

    def _decode_service(
        self, kind: type[Service], part: str, title: str, sections: Sections
    ) -> dict[str, Any]:
        fields = {field.name: field for field in state_of(kind)}
        if part:
            known = part in fields
            return {part: self._get(sections, title, _item(fields[part]))} if known else {}
        stored = from_json(sections[title])
        plain = [name for name in stored if name in fields and not fields[name].is_reference]
        trial = kind._from_row(kind._blank)  # What does not fit fails here, not in the world.
        for name in plain:
            fields[name].store(trial, stored[name])
        return {name: getattr(trial, name) for name in plain}

    def _decode_table(self, kind: type[Component], title: str, sections: Sections) -> Rows:
        words = self._get(sections, title, kind)
        if not kind._has_references:
            return Rows(words, [])
        section = bytes(sections.get(f"{title} held", b""))
        encoded = self._encoded.get(kind)
        if encoded is None or encoded.section != section:
            stored: Any = (
                from_json(section) if section else {"sets": [{}], "rows": [0] * len(words)}
            )
            sets = [self._decode_set(kind, each, sections) for each in stored["sets"]]
            encoded = self._encode_references(kind, [sets[each] for each in stored["rows"]])
        if len(encoded.references) != len(words):
            raise ValueError(f"`{title}` has more rows in one section than in another")
        words[:, _address_words(kind)] = encoded.addresses
        return Rows(words, encoded.references)

    def _decode_set(
        self, kind: type[Component], texts: Mapping[str, str], sections: Sections
    ) -> References:
        return {
            name: self.values.decode(field, texts[name], sections)
            if name in texts
            else default_of(field)
            for name, field in kind.fields.items()
            if field.is_reference
        }

    def _encode_references(
        self, kind: type[Component], references: list[References]
    ) -> _EncodedReferences:
        last = self._encoded.get(kind)
        if (
            last
            and len(last.references) == len(references)
            and all(map(operator.is_, last.references, references))
        ):
            return last
        fields = [field for field in kind.fields.values() if field.is_reference]
        blobs: dict[str, Bytes] = {}
        sets: dict[tuple[str, ...], int] = {}
        found: dict[int, list[int]] = {}  # For each dict: the number of its set, and its addresses.
        for identity, each in {id(each): each for each in references}.items():
            stored = [self.values.encode(field, each[field.name]) for field in fields]
            for value in stored:
                blobs |= value.blobs
            number = sets.setdefault(tuple(value.text for value in stored), len(sets))
            found[identity] = [number, *(each[f.name].address for f in fields if f.size)]
        table = np.array([found[id(each)] for each in references], np.int64)
        named = [dict(zip((field.name for field in fields), texts, strict=True)) for texts in sets]
        section = to_json({"sets": named, "rows": table[:, 0].tolist()})
        self._encoded[kind] = _EncodedReferences(references, table[:, 1:], section, blobs)
        return self._encoded[kind]


@functools.cache
def _stored_layout(kind: Any) -> bytes:
    return to_json(layout_of(kind))


def _address_words(kind: type[Record]) -> list[int]:
    """The words of a row that hold addresses, which are never stored."""
    return [
        field.offset // WORD for field in kind.fields.values() if field.is_reference and field.size
    ]


def _item(field: Field) -> Any:
    """The type of the items of a field that is a list."""
    return field.kind.type.__args__[0]


def _category(kind: type[Record]) -> str:
    if issubclass(kind, Component):
        return "component"
    return "event" if issubclass(kind, Event) else "service"


def _by_name(kinds: Iterable[type[R]]) -> dict[str, type[R]]:
    named: dict[str, type[R]] = {}
    for kind in sorted(kinds, key=qualified_name):
        if named.setdefault(qualified_name(kind), kind) is not kind:
            raise TypeError(f"a snapshot goes by names, and two classes are named {kind.__name__}")
    return named
