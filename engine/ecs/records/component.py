"""`Component`: the record that an entity has, with the rules for assigning to its params."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Container, Mapping
from typing import Any, ClassVar, Self

from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.dirty import Assignment
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import REQUIRED, FieldRole, derived
from jounce.engine.ecs.records.placeholders import LooseGuard
from jounce.engine.ecs.records.record import Record, StandaloneRow, unguarded
from jounce.engine.errors import ContentError
from jounce.engine.math import Quat, Vec3
from jounce.engine.units import LARGEST

_NUMERIC = (float, int, bool, Vec3, Quat, tuple[float, ...])


class Component(Record):
    """Data that an entity may have. Subclass it, and declare fields with `param` and `state`.

    Made with keywords, it is loose and holds its own values. In a world, it is a view on a row of
    its table.
    """

    requires: ClassVar[tuple[type[Component], ...]] = ()
    """Components that come with this one, with their defaults, unless the entity has them."""

    makes: ClassVar[tuple[type[Component], ...]] = ()
    """Components that this one will spawn. Their systems are compiled up front, not in mid-game."""

    alternatives: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Groups of params that say the same thing in different ways: giving one drops the others."""

    keeps_state_on_respawn: ClassVar[bool] = False
    """Whether the state outlasts a respawn, as a score does. Otherwise it starts afresh."""

    # As `requires`, for a part that may sit below its owner. Unless the entity or one above it has
    # such a component, the nearest that has what that one requires first is given it.
    _requires_above: ClassVar[tuple[type[Component], ...]] = ()
    _structural: ClassVar[tuple[str, ...]] = ()  # The params on which `_needs` depends.
    _keeps_implied: ClassVar[tuple[str, ...]] = ()  # Params whose assignment heeds `_implied`.

    # Rules for files; see engine/assets/blueprints/composition.py.
    _beside: ClassVar[str] = ""  # The component without which its fields have no effect.
    _needs_position: ClassVar[bool] = False  # It is never brought to the middle of a body.
    _declares_body: ClassVar[bool] = False  # It may start a new body below another.
    _joins_by: ClassVar[str] = ""  # Of a joint: the param that may name another entity.
    _to_disable: ClassVar[str] = ""  # What to write in place of removing it.

    service_indices: ClassVar[tuple[str, ...]] = ()
    """The fields that index a service's lists. Each step fills them in before systems read them."""

    entity: Entity = derived()
    """The entity that the component is on."""
    authored: int = derived()  # A bit for each param that was given.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, field in cls.fields.items():
            if name not in ("entity", "authored"):
                field.is_service_index = name in cls.service_indices
                is_derived = field.role is FieldRole.DERIVED or bool(field.declared.otherwise)
                field.is_guarded = is_derived or field.is_service_index
                field.notifies_guard = field.is_guarded or field.role is FieldRole.PARAM
        for _, method in inspect.getmembers(cls, lambda each: hasattr(each, "accepts")):
            for name in method.accepts:
                cls.fields[name].validator, cls.fields[name].unparsed_type = method, None

    def __init__(self, **values: Any) -> None:
        for name in values:
            for rival in self.rivals(name):
                if rival in values:
                    problem = f"`{name}` and `{rival}` say the same thing; keep one of them"
                    raise ContentError(problem, name)
        # In the order of their declaration, so that no keyword displaces another.
        super().__init__(**{name: values[name] for name in self.fields if name in values} | values)
        self._storage.guard = LooseGuard(values)

    def copy(self) -> Self:
        """A loose component with the same values, which belongs to no entity."""
        copy = unguarded(self)
        if loose := self._loose_guard():
            copy._storage.guard = loose.for_copy(self, copy)
        return copy

    __copy__ = copy

    def _loose_guard(self) -> LooseGuard | None:
        """The guard of a loose component; None if it is in a world or a rig, or copied from one."""
        guard = self._storage.guard
        return guard if isinstance(guard, LooseGuard) else None

    def _fields_in_repr(self) -> list[Field]:
        """The fields to show. A loose component leaves out what has yet to be derived."""
        fields, loose = super()._fields_in_repr(), self._loose_guard()
        return [f for f in fields if not (f.is_guarded and loose and f.name not in loose.given)]

    def _assign(self, field: Field, value: Any) -> None:
        is_attached = not isinstance(self._storage, StandaloneRow)
        if field.offset == 0 and is_attached:  # Tables find a row by its `entity`.
            raise AttributeError("a component's `entity` cannot change; use world.attach")
        is_count = type(value) is bool and not field.bit and field.kind.type in (float, int)
        value = field.parse(int(value) if is_count else value)  # As in `brake = speed > 10`.
        if field.validator:
            self._validate(field, value)
        if field.bit:
            self._author(field, value, is_attached)
            return
        # A row's bytes do not show such a change, so recordings and the network must be told.
        is_opaque = is_attached and field.is_reference and field.role is FieldRole.STATE
        if is_opaque and value != getattr(self, field.name):
            self._storage.dirty.add(self.entity)
        field.store(self, value)

    def _author(self, param: Field, value: Any, is_attached: bool) -> None:
        """Store a param, mark it as given, and drop the alternatives that it displaces."""
        displaced, implied = self._override(param, value)
        if is_attached and param.kind.type in _NUMERIC and param.name not in self._structural:
            assignment = Assignment(self.entity, qualified_name(type(self)), param.name, value)
            self._storage.dirty.assign(assignment)
        elif is_attached:
            self._storage.dirty.add(self.entity)
        param.store(self, value)
        if dropped := sum(self.fields[each].bit for each in displaced):
            group = next((each for each in self.alternatives if param.name in each), ())
            for name in {*group} - {param.name}:  # Their old values would pass for defaults.
                self.fields[name].reset(self)
            if loose := self._loose_guard():
                loose.given -= {*displaced, *self.rivals(param.name), *group} - {param.name}
        self.fields["authored"].store(self, self.authored & ~dropped | param.bit)
        for name, each in implied.items():
            setattr(self, name, each)

    def _validate(self, field: Field, value: Any) -> None:
        """Refuse a value that does not suit the other fields, once set-up has derived those."""
        if isinstance(storage := self._storage, StandaloneRow):
            try:  # One that is being made has no guard, and has yet to get its other fields.
                if storage.guard is None or field.validator(self, value):
                    return
            except ContentError:  # Alone, it cannot tell.
                return
        elif field.validator(self, value) or (
            self.entity in storage.dirty
            and (not storage.dirty.set_up_now() or field.validator(self, value))
        ):
            return
        expected = field.validator.expected
        problem = f"`{type(self).__name__}.{field.name}` cannot be {value}; it takes {expected}"
        raise ContentError(problem, self, field.name)

    def _override(self, field: Field, value: Any) -> tuple[list[str], dict[str, Any]]:
        """The params that give way to a new value for one, and those to be given in their stead."""
        if not self._displaced(self.fields, [field.name]):  # Most params never displace any.
            return [], {}
        old = [each.name for each in self.params() if self.authored & each.bit]
        if not (displaced := self._displaced(old, [field.name])):
            return [], {}
        if field.name not in self._keeps_implied:
            return displaced, {}
        given = {name: getattr(self, name) for name in old if name not in displaced}
        given[field.name] = value
        implied = self._implied({name: getattr(self, name) for name in displaced}, given)
        return displaced, {name: each for name, each in implied.items() if name not in given}

    @classmethod
    def _check_requirements(cls, present: Container[type]) -> None:
        """Raise `ContentError` if a type that it requires is absent, and has no default to add."""
        for kind in (each for each in cls.requires if each not in present):
            if any(field.declared.default is REQUIRED for field in kind.params()):
                raise ContentError(f"`{cls.__name__}` needs a `{kind.__name__}` beside it")

    def _needs(self) -> tuple[type[Component], ...]:
        """What it requires besides `requires`, with its `_structural` params as they are now."""
        return ()

    def _unit_of(self, field: Field) -> str | tuple[str, str]:
        """A field's unit, where that depends on the other fields."""
        return field.declared.unit

    @classmethod
    def _limit(cls, field: Field) -> float:
        return LARGEST

    @classmethod
    def rivals(cls, name: str) -> list[str]:
        """The params that cannot be given together with this one, by `alternatives`."""
        if not any(name in group for group in cls.alternatives):
            return []
        return [rival for group in cls.alternatives if name not in group for rival in group]

    @classmethod
    def _displaced(cls, old: Collection[str], new: Collection[str]) -> list[str]:
        """The params that were given, and give way when these are given over them."""
        rivals = dict.fromkeys(rival for name in new for rival in cls.rivals(name))
        return [name for name in rivals if name in old and name not in new]

    @classmethod
    def _implied(cls, displaced: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """What displaced params said besides, which outlasts them. Values may be unparsed."""
        return {}

    def given(self, name: str) -> bool:
        """Whether the param with this name was authored, rather than a default or derived."""
        return bool(self.authored & self.fields[name].bit)

    def suggest(self, **values: Any) -> None:
        """Set each of these params, unless it was authored. This is for set-up systems."""
        authored = self.authored
        for name, value in values.items():
            if not authored & (field := self.fields[name]).bit:
                field.suggest(self, value)
