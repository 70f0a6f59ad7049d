"""An entity tree, loaded and set up once, and ready to be copied into a world many times."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

import numpy as np

from jounce.engine.assets import diagnostics
from jounce.engine.assets.blueprints import composition, parts, requirements
from jounce.engine.assets.blueprints.mirror import reflect
from jounce.engine.assets.blueprints.scale import rescale, rescale_state
from jounce.engine.assets.blueprints.spec import ComponentSpec, Spec
from jounce.engine.ecs.gravity import Gravity
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.query import Clock, Query
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import items, number
from jounce.engine.ecs.records.fields import FieldRole, param
from jounce.engine.ecs.schedule import Schedule, SystemContext
from jounce.engine.ecs.storage import initial_state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.storage.store import Store
from jounce.engine.ecs.system import Phase
from jounce.engine.errors import ContentError, place_of, shown
from jounce.engine.math import ZERO, Vec3

T = TypeVar("T")

FARTHEST = 1e7
SCALE = param(at_least=0.01, at_most=100)
_COORDINATE = param(unit="m", at_least=-FARTHEST, at_most=FARTHEST)


def coordinates(raw: Any) -> tuple[float, ...]:
    """Parse a position: [x, y, z], or [x, y] for "on the ground there"."""
    return tuple(number(each, _COORDINATE) for each in items(raw, "[x, y] or [x, y, z]", 2, 3))


def position_of(spec: Spec, default: tuple[float, ...] = ZERO) -> tuple[float, ...]:
    """An entity's `position`, of two numbers or three."""
    return _setting(spec, "position", coordinates, default)


def rotation_of(spec: Spec) -> Vec3:
    """An entity's `rotation`, as [roll, pitch, yaw] in radians."""
    return _setting(spec, "rotation", Mount.fields["rotation"].parse, ZERO)


def scale_of(spec: Spec) -> float:
    """An entity's own `scale`, without its ancestors'."""
    return _setting(spec, "scale", lambda raw: number(raw, SCALE), 1.0)


def _setting(spec: Spec, key: str, parse: Callable[[Any], T], default: T) -> T:
    if key not in spec.settings:
        return default
    return diagnostics.parsed(parse, spec.settings[key], spec.place, default)


class BlueprintEntity(NamedTuple):
    """One entity of a blueprint. Entities are numbered from 1, in file order."""

    parent: int
    components: list[Component]
    spec: Spec
    flipped: bool  # It is the mirror image of what its spec says.


class InitialValue(NamedTuple):
    """The value that a file gives a field of state to start from."""

    entity: int
    kind: type[Component]
    name: str
    value: Any

    def holds_in(self, component: Component) -> bool:
        """Whether a component's field has this value."""
        return bool(np.all(getattr(component, self.name) == self.value))

    def give(self, component: Component) -> None:
        """Write this value to a component's field."""
        component.fields[self.name].store(component, self.value)


class Blueprint:
    """An entity tree that has been built from its spec and set up, to be copied by each spawn.

    It holds no position: where its root goes is for the spawner to say.
    """

    def __init__(
        self,
        spec: Spec,
        flipped: bool,
        schedule: Schedule,
        dt: float,
        gravity: float,
        body: type[Component],
    ) -> None:
        self.place = spec.place
        self._store = Store()
        self._context = SystemContext(self._store)
        self._context.service(Clock).dt = dt
        self._context.service(Gravity).acceleration = gravity
        self._origins: dict[int, tuple[Spec, bool]] = {}
        self.initial_values: list[InitialValue] = []
        settings = {key: value for key, value in spec.settings.items() if key == "scale"}
        with diagnostics.contained():
            composition.check(spec, body)
            root = self._add(replace(spec, settings=settings), "", 0, 1.0, flipped)
            entities = self._store.tree(root)
            self._set_up(schedule, entities)
            self._keep_initial_values(schedule, entities)
        self.entities = [self._finished(entity) for entity in entities]
        self.systems_run = [] if diagnostics.count() else self._put_at_rest(schedule, body)
        self.prefab = self._store.as_prefab()
        del self._store, self._context, self._origins

    def _add(self, spec: Spec, name: str, parent: int, scale: float, flipped: bool) -> int:
        store = self._store
        before, entity = store.last_entity, next(store)
        if parent:
            store.adopt(parent, entity, before)
        self._origins[entity] = spec, flipped
        mount = _mount(spec, name, scale, flipped)
        store.add(entity, mount)
        made = {kind: _component(kind, entry) for kind, entry in spec.components.items()}
        present = {kind for kind, each in made.items() if each is not None}
        kinds = [kind for kind in made if _can_be_completed(kind, present, spec)]
        components = [each for kind in kinds if (each := made[kind]) is not None]
        for component in components:
            store.add(entity, component)
            kind = type(component)
            given = spec.components[kind].fields
            if keys := [key for key in given if kind.fields[key].role is FieldRole.STATE]:
                rescale_state(component, keys, mount.scale)
                self.initial_values += [
                    InitialValue(entity, kind, key, getattr(component, key)) for key in keys
                ]
                initial_state.save(mount, component, keys)
        for component in components + store.complete(entity, kinds):
            if mount.scale != 1:
                rescale(component, mount.scale)
            if flipped:
                reflect(component)
        for key, child in spec.children.items():
            for child_name, is_flipped in copies_of(key, child, flipped).items():
                self._add(child, child_name, entity, mount.scale, is_flipped)
        return entity

    def _set_up(self, schedule: Schedule, entities: list[int]) -> None:
        for query in schedule.of_phase(Phase.SETUP, self._store.filled):
            if diagnostics.in_doubt(query.required | {term.type for term in query.terms}):
                # Its complaints would prove nothing, but later systems may need its work.
                with contextlib.suppress(Exception), np.errstate(all="ignore"):
                    self._context.run(query, entities)
            elif not self._run(query, entities) and query.primary:
                for entity in entities:  # It stopped at the first that was wrong.
                    self._run(query, [entity])

    def _keep_initial_values(self, schedule: Schedule, entities: list[int]) -> None:
        """Put back initial values that set-up changed, and refuse those that it changes again."""

        def changed() -> list[tuple[InitialValue, Component]]:
            found = (
                (each, self._store.table(each.kind)[each.entity]) for each in self.initial_values
            )
            return [(s, part) for s, part in found if not s.holds_in(part)]

        if diagnostics.count() or not changed():
            return
        for start, part in changed():
            start.give(part)
        self._set_up(schedule, entities)
        for start, part in changed():
            name = start.name
            problem = f"`{name}` cannot start so: set-up makes it {shown(getattr(part, name))}"
            error = ContentError(f"{problem}; give a value that it keeps, or none", part, name)
            diagnostics.report(self._locate(error, part), start.kind)

    def _put_at_rest(self, schedule: Schedule, body: type[Any]) -> list[Query]:
        """Run those `PLACE` systems that come first and would always do the same. Returns them."""
        if any(each.velocity != ZERO for each in self._store.table(body).values()):
            return []
        queries = schedule.of_phase(Phase.PLACE, self._store.filled)
        systems_run = [*takewhile(lambda each: hasattr(each.function, "by_speed_alone"), queries)]
        for query in systems_run:
            self._context.run(query)
        return systems_run

    def _run(self, query: Query, entities: list[int]) -> bool:
        """Run a set-up system. Returns whether it had no complaint."""
        try:
            self._context.run(query, entities)
        except (ValueError, ArithmeticError) as cause:
            visiting = self._context.service(Clock).visiting
            about = self._store.table(query.primary or Mount).get(visiting)
            if isinstance(cause, ContentError) and not isinstance(cause.about, float):
                error = cause
                about = error.about if isinstance(error.about, Component) else about
                diagnostics.report(self._locate(error, about), type(about) if about else None)
            else:  # Numbers that are legal one by one may overflow, or vanish, together.
                error = ContentError(
                    f"`{query.function.__name__}` cannot work with these numbers ({cause}); "
                    "look for one that is far too large or too small"
                )
                error.__cause__ = cause
                diagnostics.report(self._locate(error, about))
            return False
        return True

    def _locate(self, error: ContentError, about: Component | None) -> ContentError:
        """Point a set-up system's complaint at the field, the component or the entity."""
        if about is not None and about.entity in self._origins:
            spec, kind = self._origins[about.entity][0], type(about)
            if kind not in spec.components and (
                by := requirements.required_by(kind, spec.components)
            ):
                error.at(spec.place_of(by[0]))
            error.at(spec.place_of(kind, error.field))
        return error.at(self.place)

    def _finished(self, entity: int) -> BlueprintEntity:
        kinds = sorted(qualified_name(type(each)) for each in self._store.components(entity))
        mount = self._store.table(Mount)[entity]
        mount.file_components, mount.source, mount.stems = " ".join(kinds), "", ""
        components = [each.copy() for each in self._store.components(entity)]
        return BlueprintEntity(
            self._store.hierarchy[entity].parent, components, *self._origins[entity]
        )


def _component(kind: type[Component], entry: ComponentSpec) -> Component | None:
    """The component that a file gives. While errors are collected, its bad fields are left out."""
    try:
        return parts.make(kind, entry.fields)
    except ContentError as error:
        if error.place or not diagnostics.in_doubt([kind]):  # What it lacks may only be misspelt.
            diagnostics.report(error.at(entry.key), kind)
    valid: parts.Fields = {}
    for name, raw in entry.fields.items():
        try:
            value = kind.fields[name].parse(raw)
        except ContentError as error:
            diagnostics.report(error.at(name), kind)
        else:
            valid = parts.merge(kind, valid, {name: value})
    with contextlib.suppress(ContentError):
        return kind(**valid)
    return None


def _can_be_completed(kind: type[Component], present: set[type[Component]], spec: Spec) -> bool:
    """Whether all that a component requires is present, or can be added with its defaults."""
    try:
        kind._check_requirements(present)
    except ContentError as error:
        if not diagnostics.in_doubt(kind.requires):
            diagnostics.report(error.at(spec.components[kind].key).at(spec.place), kind)
        return False
    return True


def _mount(spec: Spec, name: str, scale: float, flipped: bool) -> Mount:
    position = position_of(spec)
    if len(position) == 2:
        problem = "only a level's own children stand on the ground; give [x, y, z]"
        diagnostics.report(ContentError(problem, spec.settings["position"]).at(spec.place))
        position = ZERO
    mount = Mount(position=Vec3(*position) * scale, rotation=rotation_of(spec))
    mount.name, mount.title, mount.scale = name, spec.title, scale * scale_of(spec)
    source = place_of(spec.title)
    mount.source = str(source.file) if source and source.file else ""
    mount.stems = "\0".join(spec.stems)
    if flipped:
        reflect(mount)
    return mount


def copies_of(key: str, spec: Spec, flipped: bool) -> dict[str, bool]:
    """The one or two entities that a child makes: by name, whether each is a mirror image."""
    if not spec.mirrored:
        return {key: flipped}
    raw, side = spec.settings.get("position"), position_of(spec, ())[1:2]
    if side == (0,) or not (side or diagnostics.in_doubt()):
        problem = "`mirror` would put both copies in one place; give `position` a Y other than 0"
        diagnostics.report(ContentError(problem, raw).at(spec.place))
    on_right = sum(side) < 0
    return {f"{key}.left": on_right, f"{key}.right": not on_right}
