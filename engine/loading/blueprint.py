"""An entity tree, loaded and set up once, and ready to be copied into a world many times."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from jounce.engine.ecs.fields import param
from jounce.engine.ecs.kinds import Entity, items, number
from jounce.engine.ecs.mount import Mount
from jounce.engine.ecs.query import Clock
from jounce.engine.ecs.record import Component
from jounce.engine.ecs.schedule import Schedule, Supplies
from jounce.engine.ecs.store import Store
from jounce.engine.ecs.system import Phase
from jounce.engine.errors import ContentError, Place, place_of
from jounce.engine.loading import parts
from jounce.engine.loading.scale import rescale
from jounce.engine.loading.spec import Entry, Spec
from jounce.engine.math import ZERO, Vec3

FARTHEST = 1e7
_SCALE = param(at_least=0.01, at_most=100)
_COORDINATE = param(unit="m", at_least=-FARTHEST, at_most=FARTHEST)


def coordinates(raw: Any) -> tuple[float, ...]:
    """[x, y, z], or [x, y] for "on the ground there"."""
    return tuple(number(each, _COORDINATE) for each in items(raw, "[x, y] or [x, y, z]", 2, 3))


def rotation_of(spec: Spec) -> Vec3:
    return Mount.fields["rotation"].parse(spec.settings.get("rotation", ZERO))  # type: ignore[no-any-return]


def scale_of(spec: Spec) -> float:
    return number(spec.settings.get("scale", 1.0), _SCALE)


class Piece(NamedTuple):
    """One entity of a blueprint. Entities are numbered from 1, in file order."""

    parent: int
    components: list[Component]
    links: list[tuple[int, str]]  # Which component's which field names another piece.


class Blueprint:
    """Holds no position: where its root goes is for the spawner to say."""

    def __init__(self, spec: Spec, flipped: bool, schedule: Schedule, dt: float) -> None:
        self.place = spec.place
        self._store = Store()
        self._places: dict[int, tuple[Place, dict[type[Component], Entry]]] = {}
        settings = {key: value for key, value in spec.settings.items() if key == "scale"}
        root = self._add(replace(spec, settings=settings), "", 0, 1.0, flipped)
        entities = self._store.tree(root)
        try:
            self._set_up(schedule, dt, entities)
        except ContentError as error:
            raise error.at(spec.place) from error.__cause__
        self.pieces = [self._piece(entity) for entity in entities]
        del self._store, self._places

    def _add(self, spec: Spec, name: str, parent: int, scale: float, flipped: bool) -> int:
        store = self._store
        before, entity = store.last_entity, next(store)
        if parent:
            store.adopt(parent, entity, before)
        self._places[entity] = spec.place, spec.components
        try:
            mount = _mount(spec, name, scale, flipped)
        except ContentError as error:
            raise error.at(spec.place) from None
        store.add(entity, mount)
        components = [_component(kind, entry) for kind, entry in spec.components.items()]
        for component in components:
            store.add(entity, component)
        for component in components + store.complete(entity, spec.components):
            if mount.scale != 1:
                rescale(component, mount.scale)
            if flipped:
                _flip(component)
        for key, child in spec.children.items():
            if child.mirrored:
                on_right = side_of(child) < 0
                self._add(child, f"{key}.left", entity, mount.scale, on_right)
                self._add(child, f"{key}.right", entity, mount.scale, not on_right)
            else:
                self._add(child, key, entity, mount.scale, flipped)
        return entity

    def _set_up(self, schedule: Schedule, dt: float, entities: list[int]) -> None:
        supplies = Supplies(self._store)
        clock = supplies.service(Clock)
        clock.dt = dt
        for query in schedule.of_phase(Phase.SETUP, self._store.filled):
            try:
                supplies.run(query, entities)
            except (ValueError, ArithmeticError) as error:
                visited = self._store.table(query.leader or Mount).get(clock.visiting)
                if isinstance(error, ContentError) and not isinstance(error.about, float):
                    raise self._locate(error, visited) from None
                # Numbers that are legal one by one may overflow, or vanish, together.
                problem = (
                    f"`{query.function.__name__}` cannot work with these numbers ({error}); "
                    "look for one that is far too large or too small"
                )
                raise self._locate(ContentError(problem), visited) from error

    def _locate(self, error: ContentError, visited: Component | None) -> ContentError:
        """Point a set-up system's complaint at the field, the component or the entity."""
        about = error.about if isinstance(error.about, Component) else visited
        if about is None or about.entity not in self._places:
            return error
        place, entries = self._places[about.entity]
        if entry := entries.get(type(about)):
            error.at(entry.fields.get(error.field))
            error.at(next((key for key in entry.fields if key == error.field), entry.key))
        return error.at(place)

    def _piece(self, entity: int) -> Piece:
        components = [each.copy() for each in self._store.components(entity)]
        links = [
            (index, name)
            for index, component in enumerate(components)
            for name, field in component.fields.items()
            if field.kind.type is Entity and name != "entity" and getattr(component, name)
        ]
        return Piece(self._store.kin[entity].parent, components, links)


def _component(kind: type[Component], entry: Entry) -> Component:
    try:
        return parts.make(kind, entry.fields)
    except ContentError as error:
        raise error.at(entry.key) from None


def _mount(spec: Spec, name: str, scale: float, flipped: bool) -> Mount:
    raw = spec.settings.get("position", ZERO)
    position = coordinates(raw)
    if len(position) == 2:
        raise ContentError("only a level's own children stand on the ground; give [x, y, z]", raw)
    mount = Mount(position=Vec3(*position) * scale, rotation=rotation_of(spec))
    mount.name, mount.title, mount.scale = name, spec.title, scale * scale_of(spec)
    source = place_of(spec.title)
    mount.source = str(source.file) if source and source.file else ""
    if flipped:
        _flip(mount)
        mount.rotation = mount.rotation.times(Vec3(-1.0, 1.0, -1.0))
    return mount


def side_of(spec: Spec) -> float:
    """The Y of a mirrored entity."""
    raw = spec.settings.get("position", ZERO)
    side = coordinates(raw)[1]
    if side == 0:
        problem = "`mirror` would put both copies in one place; give `position` a Y other than 0"
        raise ContentError(problem, raw).at(spec.place)
    return side


def _flip(component: Component) -> None:
    for field in component.params():
        if field.declared.mirrors:
            x, y, z = getattr(component, field.name)
            field.store(component, Vec3(x, -y, z))
