"""Queries: a system's signature, read as what it runs on, and the loop that calls it.

The loop is generated as Python source, which serves both ways of running: numba compiles it, or
Python runs it on views.
"""

from __future__ import annotations

import inspect
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from jounce.engine.ecs.esper.plain import is_plain
from jounce.engine.ecs.gravity import Gravity
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import Event, Ordered, Service
from jounce.engine.ecs.storage.blocks import BlockCursor, BlockOrder
from jounce.engine.ecs.storage.store import Hierarchy, nearest, outermost
from jounce.engine.ecs.system import System, is_stock


class Clock(Service):
    """The world's fixed step and elapsed time, in seconds, with its count of steps and its seed."""

    dt: float
    steps: int
    time: float
    seed: int
    visiting: Entity = derived()  # The entity that a system is at, for errors and bail-outs.


@dataclass(frozen=True)
class QueryTerm:
    """One resource that a system's loop is handed: a table, a service or an event queue.

    `plain` is a table of plain objects. `matches` is a scratch list for a `Children` argument, and
    `blocks` is the stepper's block order or cursor.
    """

    role: Literal["table", "plain", "service", "events", "matches", "blocks"]
    type: Any
    boundary: Any = None  # Of `matches`: the component at which the search stops.


def checkpoint(entity: int) -> bool:
    """In compiled code, start the undo log for one call. False if that call is not to be made."""
    return True


def _is_subclass(annotation: Any, base: type) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, base)


def _is_component(annotation: Any) -> bool:
    return _is_subclass(annotation, Component) or is_plain(annotation)


class Query:
    """What one system runs on, read from its signature, and the loops that call it.

    The first required component is the primary one: the loop goes over its rows, and looks the
    other arguments up by entity.
    """

    def __init__(self, function: System) -> None:
        self.function = function
        self.checked = not is_stock(function.__module__)  # Compiled with checks and an undo log.
        self.is_known_slow = False  # The user has been told that it falls back to Python.
        self.terms = [QueryTerm("service", Clock), QueryTerm("table", Hierarchy)]
        self.primary: type[Component] | None = None  # The loop goes over this type's rows.
        self.plain_primary: type | None = None  # Or else over the entities that have one of these.
        self.required: set[type[Component]] = set()  # Without any of these it never runs.
        self.own: set[type[Component]] = set()  # Those required on the entity itself.
        self._events_read: set[type[Event]] = set()
        self.looked_up: set[type[Component]] = set()  # Those of its `Lookup` arguments.
        self.parent_arguments: set[str] = set()  # The names of its `Parent` arguments.
        self._body: list[str] = []  # The loop's lines that find one entity's arguments.
        self._ancestors: list[tuple[str, str, str, bool]] = []  # Name, table, search, optional.
        scope = getattr(function, "scope", None)
        hints = typing.get_type_hints(function, localns=scope, include_extras=True)
        parameters = inspect.signature(function).parameters
        if any(each.kind > each.POSITIONAL_OR_KEYWORD for each in parameters.values()):
            raise TypeError(f"`{function.__name__}` is a system, so it cannot have `*` or `**`")
        self._arguments = [self._argument(name, hints.get(name)) for name in parameters]
        has_entity = (
            self._body or self._ancestors or any("entity" in each for each in self._arguments)
        )
        if has_entity and self.primary is None and self.plain_primary is None:
            raise TypeError(f"`{function.__name__}` needs an argument that is a plain component")
        # A run condition: a system that reads one type of event is skipped while there is none.
        self.gate = next(iter(self._events_read)) if len(self._events_read) == 1 else None

    def reaches(self, kind: type[Component]) -> bool:
        """Whether the system is handed a type's table, by itself or in a service."""
        return any(
            kind in term.type._lookups().values() if term.role == "service" else term.type is kind
            for term in self.terms
        )

    @cached_property
    def loop(self) -> Callable[[Any, Any], None]:
        """The loop for Python: `loop(frame, primaries)` calls the system for each of those rows.

        `frame[0]` has the value of each term, in order.
        """
        has_primary = bool(self.primary or self.plain_primary)
        return self._generate(
            "frame, primaries", ["for primary in primaries:"] * has_primary, False
        )

    def loop_calling(self, function: System) -> Callable[[Any, Any], None]:
        """A copy of `loop` that hands the system's arguments to another function."""
        loop: Any = self.loop
        return types.FunctionType(loop.__code__, loop.__globals__ | {"system": function})

    @cached_property
    def block_loop(self) -> Callable[[Any], None]:
        """The loop to compile: `block_loop(frame)` runs on every row of the cursor's block."""
        if self.primary is None:
            return self._generate("frame", ["checkpoint(0)"] * self.checked, True)
        table = self._term("table", self.primary)
        order, cursor = self._term("blocks", BlockOrder), self._term("blocks", BlockCursor)
        head = [
            f"for index in {order}.of({cursor}.block):",
            f"    span = {order}.ranges[index]",
            f"    for row in range(span.first, min(span.last, len({table}))):",
            f"        {cursor}.prefetch_some()",
            f"        primary = {table}.values()[row]",
            *["        if not checkpoint(primary.entity): continue"] * self.checked,
        ]
        memos = [f"{name}_for = {name}_entity = {name}_row = -1" for name, *_ in self._ancestors]
        return self._generate("frame", memos + head, True)

    def _generate(self, parameters: str, head: list[str], is_compiled: bool) -> Callable[..., None]:
        """Define a loop from its `head` lines and the body. A compiled one nests two loops."""
        names = ", ".join(f"term{index}" for index in range(len(self.terms)))
        lines = [f"{names} = frame[0]", "clock, hierarchy = term0, term1"]
        told = ["clock.visiting"]
        for index, term in enumerate(self.terms):
            if _is_subclass(term.type, Ordered):
                lines.append(f"term{index}.loops, term{index}.visiting = term{index}.loops + 1, 0")
                told.append(f"term{index}.visiting")
        call = f"system({', '.join(self._arguments)})"
        if self.primary is None and self.plain_primary is None:
            lines += [*head, call]
        else:
            entity = "primary" if self.primary is None else "primary.entity"
            body = [
                f"entity = {entity}",
                f"{' = '.join(told)} = entity",
                *self._ancestor_lines(is_compiled),
            ]
            body += [*self._body, call]
            lines += [*head, *("    " * (1 + is_compiled) + line for line in body)]
        source = "\n    ".join([f"def loop({parameters}):", *lines])
        scope: dict[str, Any] = {"system": self.function, "__name__": __name__}
        helpers = nearest, outermost, checkpoint
        scope |= {each.__name__: each for each in helpers}
        exec(compile(source, f"<loop of {self.function.__name__}>", "exec"), scope)
        return scope["loop"]  # type: ignore[no-any-return]

    def _term(self, role: Any, kind: Any, boundary: Any = None) -> str:
        """Add a term if it is new. Returns the name of its variable in the loop."""
        term = QueryTerm(role, kind, boundary)
        if term not in self.terms:
            self.terms.append(term)
        return f"term{self.terms.index(term)}"

    def _table(self, kind: type) -> str:
        if issubclass(kind, Component):
            return self._term("table", kind)
        if getattr(self.function, "compiled", True):
            raise TypeError(
                f"`{self.function.__name__}` is compiled, so it cannot read the plain class "
                f"`{kind.__name__}`; write @system(..., compiled=False), or make that a subclass "
                "of jounce.Component"
            )
        return self._term("plain", kind)

    def _argument(self, name: str, annotation: Any) -> str:
        """The expression that the loop passes for one argument."""
        annotation, optional = _without_none(annotation)
        marker, extras = None, []
        if typing.get_origin(annotation) is Annotated:
            annotation, marker, *extras = typing.get_args(annotation)
            annotation, inner_optional = _without_none(annotation)
            optional |= inner_optional
        inner = typing.get_args(annotation)[-1:] or (None,)

        if marker == "parent":
            self.parent_arguments.add(name)
        if name == "dt" and annotation in (float, None):
            return "clock.dt"
        if name == "gravity" and annotation in (float, None):
            return f"{self._term('service', Gravity)}.acceleration"
        if annotation is Entity:
            return "entity"
        if _is_subclass(annotation, Service):
            return self._term("service", annotation)
        if typing.get_origin(annotation) is Mapping and _is_component(inner[0]):
            self.looked_up.add(inner[0])
            return self._table(inner[0])
        if marker in ("emit", "events") and _is_subclass(inner[0], Event):
            if marker == "events":
                self._events_read.add(inner[0])
            return self._term("events", inner[0])
        below = typing.get_args(inner[0]) or inner
        if marker == "children" and all(map(_is_component, below)):
            return self._children(inner[0], *extras[:1])
        if _is_component(annotation):
            search = ("outermost" if extras else "nearest") if marker == "parent" else ""
            return self._component(f"of_{name}", annotation, search, optional)
        raise TypeError(
            f"`{self.function.__name__}` cannot be given `{name}`; annotate it as a component, "
            "`T | None`, Parent[T], Root[T], Children[T], OnBody[T], Lookup[T], Emit[E], "
            "Events[E], Entity or a service, or name it `dt` or `gravity`"
        )

    def _component(self, owner: str, kind: type, search: str, optional: bool) -> str:
        """A component of the entity; or of the ancestor that the function `search` finds."""
        table, is_parent = self._table(kind), bool(search)
        if not optional and not is_parent and not issubclass(kind, Component):
            self.plain_primary = self.plain_primary or kind
        if not optional and issubclass(kind, Component):
            self.required.add(kind)
            self.own.update(() if is_parent else [kind])
            if self.primary is None and not is_parent:
                self.primary = kind
                self._term("blocks", BlockOrder)
                self._term("blocks", BlockCursor)
                return "primary"
        if is_parent:
            self._ancestors.append((owner, table, search, optional))
            return owner
        if optional:
            return f"{table}.get(entity)"
        self._body.append(f"if entity not in {table}: continue")
        return f"{table}[entity]"

    def _ancestor_lines(self, is_compiled: bool) -> Iterator[str]:
        """The loop's lines that find the `Parent` and `Root` arguments.

        Siblings have the same ancestors, and tend to follow each other. So compiled code, in which
        no row can move, searches again only for an entity with another parent.
        """
        for name, table, search, optional in self._ancestors:
            find = f"{name}_entity = {search}(hierarchy, {table}, entity)"
            if is_compiled:
                yield f"if hierarchy[entity].parent != {name}_for or entity in {table}:"
                yield f"    {find}"
                yield f"    {name}_row = {table}.row_number({name}_entity)"
                yield f"    {name}_for = -1 if entity in {table} else hierarchy[entity].parent"
            else:
                yield find
            if optional:
                yield f"{name} = {table}.get({name}_entity)"
            elif is_compiled:
                yield f"if {name}_row < 0: continue"
                yield f"{name} = {table}.values()[{name}_row]"
            else:
                yield f"if ({name} := {table}.get({name}_entity)) is None: continue"

    def _children(self, item: Any, boundary: type[Component] | None = None) -> str:
        """The matches on an entity and below it, down to any that has a `boundary`."""
        tables = [self._table(kind) for kind in typing.get_args(item) or (item,)]
        matches = self._term("matches", item, boundary)
        rows = ", ".join(f"{table}[below]" for table in tables)
        is_match = " and ".join(f"below in {table}" for table in tables)
        self._body += [
            f"{matches}.clear()",
            "below, node = entity, hierarchy[entity]",
            # Within a boundary's subtree, `skipped` is the boundary's depth. Elsewhere it is `top`.
            "top = skipped = node.depth",
            "while True:",
            f"    if skipped == top and {is_match}:",
            f"        {matches}.append(({rows}{',' if typing.get_args(item) else ''}))",
            "    below = node.after",
            "    if below == 0: break",
            "    node = hierarchy[below]",
            "    if node.depth <= top: break",
        ]
        if boundary:
            self._body += [
                "    if skipped == top or node.depth <= skipped:",
                f"        skipped = node.depth if below in {self._table(boundary)} else top",
            ]
        return matches


def query_of(system: System) -> Query:
    """A system's query, made on first use.

    It is kept on the function: a cache elsewhere would keep alive all that the function encloses.
    """
    query: Query | None = getattr(system, "query", None)
    if query is None or query.function is not system:
        query = Query(system)
        if isinstance(system, types.FunctionType):
            system.query = query  # type: ignore[attr-defined]
    return query


def _without_none(annotation: Any) -> tuple[Any, bool]:
    """Split `T | None` into (T, True). Any other annotation gives (itself, False)."""
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        others = [each for each in typing.get_args(annotation) if each is not types.NoneType]
        if len(others) == 1:
            return others[0], True
    return annotation, False
