"""Reads and compares a vehicle's authored params, from its file or from a running world.

Values are in the file's terms: unscaled, and once for two mirror images.
"""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from jounce import Component, ContentError, Curve, Refused, World
from jounce.apps.authoring import inspection
from jounce.apps.authoring.inspection import Keys
from jounce.components import Engine, Mount
from jounce.components.wheels.tire_coefficients import TireCoefficients
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.assets.blueprints.mirror import mirrored
from jounce.engine.assets.blueprints.registry import ComponentRegistry
from jounce.engine.assets.blueprints.scale import scaled
from jounce.engine.assets.embedded_file import EmbeddedFile
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.record import Record
from jounce.engine.runtime.world import loader_of, snapshotter_of

Params = dict[str, Any]
AuthoredTree = dict[Keys, dict[type[Component], Params]]
"""By each entity's keys: its components, and the params that each is given."""

_TOLERANCE = 1e-12


@dataclass(frozen=True)
class AssetRef:
    """Stands for a mesh or the like, of which it is only known whether it is the one loaded."""

    replaced: bool = False


def from_blueprint(
    nodes: list[BlueprintEntity], kinds: Collection[type[Component]]
) -> AuthoredTree:
    """The params that a file gives to the components of these types."""
    return {
        keys: _authored_components(node.components, node, nodes, kinds)
        for keys, node in zip(inspection.keys_of(nodes), nodes, strict=True)
    }


def from_world(
    world: World, vehicle: int, nodes: list[BlueprintEntity], kinds: Collection[type[Component]]
) -> AuthoredTree:
    """The params that a vehicle spawned from these nodes has now.

    Raises `Refused` if a child has gone, or if two mirror images differ.
    """
    with contextlib.suppress(ContentError):  # Loading what is saved will give the reason.
        snapshotter_of(world).store.dirty.set_up_now()
    tree, names = AuthoredTree(), dict[Keys, str]()
    entities = inspection.live_entities(world, vehicle, nodes)
    for keys, node, entity in zip(inspection.keys_of(nodes), nodes, entities, strict=True):
        name = inspection.get(node, Mount).name
        if not entity:
            raise Refused(f"the vehicle has no `{name}`, as its file has; `remove` it there")
        found = [world.get(entity, kind) for kind in kinds if world.has(entity, kind)]
        found.append(world.get(entity, Mount))
        own, other = _authored_components(found, node, nodes, kinds), names.setdefault(keys, name)
        if differing := list(_differences(tree.setdefault(keys, own), own, loader_of(world).known)):
            sides = f"`{other}` and `{name}`" if other != name else f"the two `{name}`"
            raise Refused(
                f"{sides} are mirror images in the file, but differ in {', '.join(differing)}; "
                "make them alike, or write each side as a child of its own"
            )
    return tree


def differences(old: AuthoredTree, new: AuthoredTree, known: ComponentRegistry) -> list[str]:
    """The params and components that differ, as paths such as `front.Tire.grip`."""
    return [
        ".".join((*keys, path))
        for keys in old | new
        for path in _differences(old.get(keys, {}), new.get(keys, {}), known)
    ]


def _differences(
    old: dict[Any, Params], new: dict[Any, Params], known: ComponentRegistry
) -> Iterator[str]:
    for kind in old | new:
        if kind in old and kind in new:
            names = old[kind] | new[kind]
            differing = (n for n in names if not same(old[kind].get(n), new[kind].get(n)))
            yield from (n if kind is Mount else f"{known.name_of(kind)}.{n}" for n in differing)
        else:
            yield known.name_of(kind)


def same(a: Any, b: Any) -> bool:
    """Whether two values are equal, but for the rounding that a change of unit or scale brings."""
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=_TOLERANCE)
    if isinstance(a, EmbeddedFile) and isinstance(b, EmbeddedFile):
        return os.path.realpath(a) == os.path.realpath(b)
    if isinstance(a, Curve) and isinstance(b, Curve):
        return same(a.xs, b.xs) and same(a.ys, b.ys)
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, Record) and type(a) is type(b):
        return all(same(getattr(a, name), getattr(b, name)) for name in a.fields)
    return bool(a == b)


def to_file_value(
    value: Any, field: Field, scale: float, flipped: bool, owner: Component | None = None
) -> Any:
    """A param's value as a file would give it: with its entity's mirroring and scale undone."""
    value = mirrored(value, field) if flipped else value
    return value if scale == 1 else scaled(value, field, 1 / scale, owner)


def _authored_components(
    components: Iterable[Component],
    node: BlueprintEntity,
    nodes: list[BlueprintEntity],
    kinds: Collection[type[Component]],
) -> dict[type[Component], Params]:
    found: dict[type[Component], Params] = {}
    for component in components:
        if type(component) in kinds:
            found[type(component)] = _authored_params(component, node)
        elif isinstance(component, Mount) and node.parent:  # The root's is where it was spawned.
            position, rotation = component.position, component.rotation
            if node.flipped:
                position = mirrored(position, Mount.fields["position"])
                rotation = mirrored(rotation, Mount.fields["rotation"])
            parent_scale = inspection.get(nodes[node.parent - 1], Mount).scale
            found[Mount] = {"position": position / parent_scale, "rotation": rotation}
    return found


def _authored_params(component: Component, node: BlueprintEntity) -> Params:
    scale, loaded = inspection.get(node, Mount).scale, inspection.find(node, type(component))
    values: Params = {}
    for field in component.params():
        name, value = field.name, getattr(component, field.name)
        if not (component.given(name) or _is_unscaled(component, field, scale, node.flipped)):
            continue
        if isinstance(component, Engine) and name == "torque_file":
            # A loaded torque file does not know its path, so its curve stands for it.
            values["torque_curve"] = to_file_value(value, field, scale, False).curve
            if value.rpm_limit and not component.given("max_rpm"):
                values["max_rpm"] = value.rpm_limit
        elif _is_plain(value):
            values[name] = to_file_value(value, field, scale, node.flipped, component)
        else:
            values[name] = AssetRef(loaded is None or value is not getattr(loaded, name))
    return values


def _is_plain(value: Any) -> bool:
    if isinstance(value, Record) and value.params():
        return True
    return isinstance(value, int | float | str | tuple | Curve | TireCoefficients)


def _is_unscaled(component: Component, field: Field, scale: float, flipped: bool) -> bool:
    """Whether a param is at a default that a file would scale, as when code has attached it."""
    value = getattr(component, field.name)
    if field.declared.otherwise or component.rivals(field.name) or not _is_plain(value):
        return False
    is_default = same(value, field.default)
    return is_default and not same(value, to_file_value(value, field, scale, flipped, component))
