"""Editing the components and params of one entity of a running vehicle."""

from __future__ import annotations

from itertools import chain
from typing import Any, NamedTuple, TypeVar

from jounce import Component, Curve, Refused, World
from jounce.apps.authoring import inspection
from jounce.apps.authoring.authored import same
from jounce.apps.authoring.inspection import Keys
from jounce.components import Mount
from jounce.engine.assets.blueprints import parts
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.assets.blueprints.mirror import mirrored
from jounce.engine.assets.blueprints.requirements import with_required
from jounce.engine.assets.blueprints.scale import rescale, scaled
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.fields import REQUIRED
from jounce.engine.ecs.records.record import unguarded
from jounce.engine.runtime.world import loader_of
from jounce.engine.serialization.values import default_of

C = TypeVar("C", bound=Component)


class EntityInstance(NamedTuple):
    """An entity in the world, and the blueprint node that it was spawned from."""

    entity: int
    node: BlueprintEntity


class EntityEditor:
    """Edits one entity of a file: one in the world, or its mirror images, which change together.

    Values are read from the first instance, and given as that one would have them.
    """

    def __init__(self, world: World, keys: Keys, instances: list[EntityInstance]) -> None:
        self.world, self.keys, self.instances = world, keys, instances
        self.entity, self.node = instances[0]

    def has(self, kind: type[Component]) -> bool:
        """Whether the entity has a component of this type."""
        return self.world.has(self.entity, kind)

    def get(self, kind: type[C]) -> C:
        """The first instance's component of this type."""
        return self.world.get(self.entity, kind)

    def kinds(self) -> list[type[Component]]:
        """The entity's component types that files can name: its file's in order, then the rest."""
        known = loader_of(self.world).known.values()
        return list(filter(self.has, dict.fromkeys([*self.node.spec.components, *known])))

    def name_of(self, kind: type[Component]) -> str:
        """What the user's files call a component: `jounce:Turbo`, if a plugin has a `Turbo`."""
        return loader_of(self.world).known.name_of(kind)

    def path(self, kind: type[Component], name: str = "") -> str:
        """The dotted path of a component or of one of its fields, as in `front.Tire.grip`."""
        component = "" if kind is Mount else self.name_of(kind)
        return ".".join(filter(None, (*self.keys, component, name)))

    def source_value(self, kind: type[Component], name: str) -> Any:
        """A param as the entity's files write it, such as "150 hp"; or None."""
        entry = self.node.spec.components.get(kind)
        return entry.fields.get(name) if entry else None

    def assign(self, kind: type[Component], **values: Any) -> None:
        """Give params as a file that extends the vehicle would."""
        values = {name: kind.fields[name].parse(raw) for name, raw in values.items()}
        own = self.get(kind)
        old = {each.name: getattr(own, each.name) for each in kind.params() if own.given(each.name)}
        new = parts.merge(kind, old, values)
        for name in old.keys() - new.keys():
            self.unset(kind, name)
        for name in (name for name in new if name in values or name not in old):
            value, field = new[name], kind.fields[name]
            for entity, node in self.instances:
                sided = value if node.flipped == self.node.flipped else mirrored(value, field)
                setattr(self.world.get(entity, kind), name, sided)

    def unset(self, kind: type[Component], name: str) -> None:
        """Leave a param to its default, or to set-up, as if it had never been given."""
        field = kind.fields[name]
        if field.declared.default is REQUIRED:
            raise Refused(f"`{name}` has no default")
        for entity, node in self.instances:
            component = self.world.get(entity, kind)
            value = scaled(default_of(field), field, self._scale, component)
            authored = component.authored & ~field.bit
            setattr(component, name, mirrored(value, field) if node.flipped else value)
            component.authored = authored

    def revert(self, kind: type[Component], name: str) -> None:
        """Return a param to what the file gives, along with any alternatives that it displaced."""
        in_file = inspection.find(self.node, kind)
        if self.get(kind).given(name) and not (in_file and in_file.given(name)):
            self.unset(kind, name)
        if in_file:
            together = chain(*kind.alternatives) if kind.rivals(name) else [name]
            given = filter(in_file.given, together)
            self.assign(kind, **{each: getattr(in_file, each) for each in given})
            for other in kind.params() if kind.rivals(name) else ():  # What was only implied.
                own = self.get(kind)
                kept = own.given(other.name) and not in_file.given(other.name)
                if kept and same(getattr(own, other.name), getattr(in_file, other.name)):
                    self.unset(kind, other.name)

    def attach(self, kind: type[Component], part: str | None = None) -> None:
        """Add a component or replace it: by a stock part, or by one with all its defaults."""
        loose = unguarded(parts.make(kind, parts.resolve(kind, part)))
        rescale(loose, self._scale)
        for entity, node in self.instances:
            own = loose.copy()
            for field in kind.params() if node.flipped else ():
                field.store(own, mirrored(getattr(own, field.name), field))
            if self.world.has(entity, kind):  # Its state stays: the revs, the gear, the boost.
                _copy_params(self.world.get(entity, kind), own)
            else:
                self.world.attach(entity, own)
            # Counted as the file's, it goes again when the vehicle is reloaded without it.
            mount = self.world.get(entity, Mount)
            added = map(qualified_name, with_required(kind))
            mount.file_components = " ".join(sorted({*mount.file_components.split(), *added}))

    def remove(self, kind: type[Component]) -> None:
        """Detach a component from every instance."""
        for entity, _ in self.instances:
            self.world.detach(entity, kind)

    def required_by(self, kind: type[Component]) -> list[str]:
        """The names of the components that keep this one from being removed."""
        return [self.name_of(each) for each in self.kinds() if kind in each.requires]

    def matching_part(self, stock: dict[str, Component]) -> str:
        """Name the stock part in use: `sport`, `sport, changed` if most is left, or `custom`."""
        own, best, most = self.get(type(next(iter(stock.values())))), "custom", 0.499
        for name, part in stock.items():
            kept = [
                own.given(f.name)
                and same(getattr(own, f.name), scaled(getattr(part, f.name), f, self._scale))
                for f in part.params()
                if part.given(f.name)
            ]
            if all(kept) and own.authored == part.authored:
                return name
            if (share := sum(kept) / max(len(kept), 1)) > most:
                best, most = f"{name}, changed", share
        return best

    @property
    def _scale(self) -> float:
        return inspection.get(self.node, Mount).scale


def entity_editors(world: World, vehicle: int, nodes: list[BlueprintEntity]) -> list[EntityEditor]:
    """An editor for each entity of a vehicle, in file order. A despawned child has none."""
    found = dict[Keys, list[EntityInstance]]()
    entities = inspection.live_entities(world, vehicle, nodes)
    for keys, node, entity in zip(inspection.keys_of(nodes), nodes, entities, strict=True):
        if entity:
            found.setdefault(keys, []).append(EntityInstance(entity, node))
    return [EntityEditor(world, keys, instances) for keys, instances in found.items()]


def is_displaced(component: Component, field: Field) -> bool:
    """Whether an alternative to a param is given, and set-up derives nothing for this one."""
    displaced = any(map(component.given, component.rivals(field.name)))
    value = getattr(component, field.name)
    return displaced and not (isinstance(value, Curve | tuple) and field.declared.otherwise)


def _copy_params(component: Component, other: Component) -> None:
    for field in component.params():
        setattr(component, field.name, getattr(other, field.name))
    component.authored = other.authored
