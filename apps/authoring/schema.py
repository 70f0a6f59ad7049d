"""The JSON Schema of vehicles, props and levels, from the components' declarations.

It is draft 7, which editors know best. It tells what one value may be; `jounce check` knows more.
"""

from enum import IntEnum
from typing import Any

from jounce import Component, Curve, Quat, Vec3
from jounce.apps.authoring.inspection import description, summary
from jounce.apps.authoring.yaml import emitter, representer
from jounce.components import Mount
from jounce.components.powertrain.torque_file import TorqueFile
from jounce.components.scenery.scenery_file import SceneryItems
from jounce.components.view import parse_rgb
from jounce.components.wheels.tire_coefficients import TireCoefficients
from jounce.engine import units
from jounce.engine.assets import files
from jounce.engine.assets.blueprints import parts
from jounce.engine.assets.blueprints.blueprint import SCALE
from jounce.engine.assets.blueprints.blueprint_file import SPAWNABLE, BlueprintFile
from jounce.engine.assets.blueprints.registry import ComponentRegistry
from jounce.engine.assets.blueprints.spec import FOLDERS
from jounce.engine.assets.image_file import ImageFile
from jounce.engine.assets.meshes.mesh_file import MeshFile
from jounce.engine.assets.sounds import SoundFile
from jounce.engine.ecs.gravity import GRAVITY
from jounce.engine.ecs.names import STOCK_PREFIX, qualified_name
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.field_types import FLAGS, READINGS, Readings
from jounce.engine.ecs.records.fields import Declaration, FieldRole
from jounce.engine.ecs.records.record import Record
from jounce.engine.ecs.system import is_stock
from jounce.engine.geometry.heights import Heights
from jounce.engine.geometry.hull import Hull
from jounce.engine.geometry.lanes.road_map import RoadMap
from jounce.engine.geometry.road_points import RoadPoints
from jounce.engine.geometry.triangles import Triangles
from jounce.engine.physics.surface import Color

Schema = dict[str, Any]

_PATH = {"type": "string", "pattern": r"[./\\]"}
_TEXT = {"type": ["string", "number", "boolean"]}  # To jounce, `name: 911` is text too.
_NAME = {"type": "string", "minLength": 1}
_MESH = {"type": "string", "pattern": r"\.([gG][lL]([bB]|[tT][fF])|[oO][bB][jJ])$"}
_FILES: dict[Any, Schema] = dict.fromkeys(
    (RoadPoints, RoadMap, Heights, ImageFile, TorqueFile, TireCoefficients), _NAME
)
_FILES |= dict.fromkeys((Triangles, Hull, MeshFile), _MESH)
_FILES |= dict.fromkeys((SoundFile, SceneryItems), _NAME)
_LENGTHS: dict[Any, int] = {Vec3: 3, Quat: 4, Readings: READINGS}


def schema(known: ComponentRegistry) -> Schema:
    """The JSON Schema of a file that may name these components."""
    definitions = _Definitions()
    components = {name: definitions.record(known[name]) for name in sorted(known)}
    names = [{"const": name, "description": summary(known[name])} for name in components]
    name = {"anyOf": [_TEXT, {"enum": list(components)}]}
    # Editors offer what each branch of `anyOf` allows, but only the one of `if` that fits so far.
    with_fields = _mapping(components) | {"minProperties": 1, "maxProperties": 1}
    # A qualified name that nothing calls for is valid too. As a pattern, it is not offered.
    unshadowed = (each for each in components if qualified_name(known[each]) != each)
    qualified = {f"^{STOCK_PREFIX}{each}$": components[each] for each in unshadowed}
    with_fields["patternProperties"] = qualified
    component = {"anyOf": [*names, {"type": "string", "pattern": "|".join(qualified)}, with_fields]}
    keys = {
        "name": _described("A title for people.", {"type": [*_TEXT["type"], "null"]}),
        "extends": _described(
            "A stock name or a file to start from.", _stock_name_or_path(*FOLDERS, or_null=True)
        ),
        "remove": _described(
            "Inherited components or children to drop.",
            {"type": ["array", "null", *_TEXT["type"]], "items": name},
        ),
        "components": _described(
            "One of each type; a second goes on a child.",
            {"type": ["array", "null"], "items": component},
        ),
        "children": _described(
            "Entities by name.",
            {"type": ["object", "null"], "additionalProperties": _ref("entity")},
        ),
        "position": _described(
            "[x, y, z] from the parent's origin, in m: forward, left, up. "
            "In a level, [x, y] stands on the ground.",
            _list(definitions.number(Mount.fields["position"].declared), 2, 3),
        ),
        "rotation": _described(
            "[roll, pitch, yaw], each with its unit. Negative pitch is nose up.",
            definitions.value(Mount.fields["rotation"]),
        ),
        "mirror": _described("Makes NAME.left and NAME.right of this child.", _boolean()),
        "scale": _described("Resizes it and its children.", definitions.number(SCALE)),
    }
    keys["gravity"] = _described("Of a level: how fast things fall.", definitions.number(GRAVITY))
    definitions["entity"] = _mapping(keys) | {"type": ["object", "null"]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A jounce vehicle, prop or level",
        "type": "object",
        "allOf": [_ref("entity")],
        "definitions": definitions,
    }


class _Definitions(dict[str, Schema]):
    """The schema's `definitions`, where what is used in many places is written once."""

    def record(self, kind: type[Record]) -> Schema:
        """The schema of a component or another record: its fields, or the name of a part."""
        name = f"{'fields' if is_stock(kind.__module__) else 'own-fields'}-of-{kind.__name__}"
        if name not in self:
            part = _stock_name_or_path(*parts.folders_of(kind))
            fields = {"extends": _described("A stock part or a file to start from.", part)}
            for field in map(kind.fields.__getitem__, parts.writable(kind)):
                fields[field.name] = _described(_description(field), self.value(field))
            mapping = _mapping(fields) | {"type": ["object", "null"]}
            if issubclass(kind, Component) and kind.alternatives:
                rivals = {each: kind.rivals(each) for group in kind.alternatives for each in group}
                mapping["dependencies"] = {
                    each: {"properties": dict.fromkeys(others, False)}
                    for each, others in rivals.items()
                }
            self[name] = {"anyOf": [mapping, *part["anyOf"]]}
        return _described(summary(kind), _ref(name))

    def value(self, field: Field) -> Schema:
        """The schema of what a file may give for one field."""
        kind, declared = field.kind.type, field.declared
        if kind in (float, int):
            return self.number(declared, whole=kind is int)
        if field.kind.parse is parse_rgb:
            self["color"] = self.get("color") or _color()
            return {"anyOf": [_ref("color"), _enum(["none"]), _list(self.number(declared), 3, 3)]}
        if kind in _LENGTHS:
            return _list(self.number(declared), _LENGTHS[kind], _LENGTHS[kind])
        if kind == tuple[float, ...]:
            return {"type": "array", "items": self.number(declared)}
        if kind is Curve:
            along = Declaration(field.role, unit=declared.units[0])
            point = [self.number(along), self.number(declared)]
            return {"type": "array", "minItems": 1, "items": _list(point, 2, 2)}
        if kind is bool:
            return _boolean()
        if kind in _FILES:
            return {"anyOf": [_FILES[kind], *self._inline_forms(kind)]}
        if kind is BlueprintFile:
            return _stock_name_or_path(*SPAWNABLE[1:])
        if kind is Color:
            self["color"] = self.get("color") or _color()
            return _ref("color")
        if not isinstance(kind, type):
            return {}
        if issubclass(kind, IntEnum):
            return _enum([option.name.lower() for option in kind])
        if issubclass(kind, Record) and kind.params():
            return self.record(kind)
        # A plugin's own types parse themselves.
        return _TEXT if issubclass(kind, str) else {"not": {"type": "null"}}

    def _inline_forms(self, kind: type) -> list[Schema]:
        """The schemas of the data that may stand in place of a file's name."""
        number = {"type": ["number", "string"], "pattern": r"^\s*[-+.\d]"}
        if kind in (RoadPoints, Hull):
            axes, fewest = (3, 4) if kind is Hull else (2, 2)
            length = self.number(Declaration(FieldRole.PARAM, unit="m"))
            point = _list(length, axes, axes)
            if kind is RoadPoints:
                bank = self.number(Declaration(FieldRole.PARAM, unit="rad"))
                point = _list({"anyOf": [length, bank]}, 2, 4)
            return [{"type": "array", "minItems": fewest, "items": point}]
        if kind is Heights:
            row = {"type": "array", "minItems": 2, "items": number}
            return [row | {"items": row}]
        triples = {"type": "array", "minItems": 1, "items": _list(number, 3, 3)}
        lists = dict.fromkeys(("vertices", "triangles"), triples)
        return [_mapping(lists) | {"required": list(lists)}] if kind is Triangles else []

    def number(self, declared: Declaration, whole: bool = False) -> Schema:
        """The schema of a bare number within its bounds, or of text with a unit that fits."""
        unit = declared.units[1]
        name = f"quantity-{unit.encode().hex()}"  # A unit may hold what a reference cannot.
        wanted = ", ".join(filter(None, units.spellings(unit)))
        self[name] = {
            "type": ["number", "string"],
            "minimum": -units.LARGEST,
            "maximum": units.LARGEST,
            "pattern": units.pattern(unit),
            "patternErrorMessage": f"Expected a number, which may be in {wanted}.",
        }
        bounds = {
            "exclusiveMinimum": declared.above,
            # No bare angle is allowed but 0.
            "minimum": max(declared.at_least or 0, 0) if unit == "rad" else declared.at_least,
            "maximum": 0 if unit == "rad" else declared.at_most,
            "multipleOf": 1 if whole else None,
        }
        return {"allOf": [_ref(name)]} | {k: v for k, v in bounds.items() if v is not None}


def _description(field: Field) -> str:
    declared = field.declared
    sentences = [declared.doc]
    if isinstance(declared.unit, tuple):
        sentences.append(f"Points of [{', '.join(each or '1' for each in declared.unit)}].")
    elif declared.unit:
        sentences.append(f"In {', '.join(units.spellings(declared.unit))}.")
    if default := declared.otherwise or _default(field):
        sentences.append(f"Unless given: {default}.")
    return " ".join(filter(None, sentences))


def _default(field: Field) -> str:
    try:
        data = representer.represent(field.default, field, None, field.declared.default)
        return emitter.flow(data)
    except representer.NotRepresentable:
        return ""


def _enum(names: list[str]) -> Schema:
    """An enum's schema. The list is for completion.

    The loader also takes any case, and a space or - for _.
    """
    return {"anyOf": [{"enum": names}, _any_case(names), *[{"type": "null"}] * ("none" in names)]}


def _boolean() -> Schema:
    return {"anyOf": [{"type": "boolean"}, {"enum": [0, 1]}, _any_case(list(FLAGS))]}


def _color() -> Schema:
    from PIL import ImageColor

    digits = r"^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"
    function = r"^([rR][gG][bB][aA]?|[hH][sS][lLbBvV])\(.*\)$"
    written = {"type": "string", "pattern": f"{digits}|{function}"}
    return {"anyOf": [*_enum(sorted(ImageColor.colormap))["anyOf"], written]}


def _any_case(names: list[str]) -> Schema:
    def loose(char: str) -> str:
        return "[-_ ]" if char == "_" else f"[{char}{char.upper()}]"

    words = "|".join("".join(map(loose, name)) for name in names)
    return {"type": "string", "pattern": rf"^\s*({words})\s*$"}


def _stock_name_or_path(*folders: str, or_null: bool = False) -> Schema:
    stock = [
        {"const": name, "description": description(path)}
        for name, path in files.stock(*folders).items()
    ]
    return {"anyOf": [*stock, _PATH, *[{"type": "null"}] * or_null]}


def _described(description: str, schema: Schema) -> Schema:
    """A schema with a description. A `$ref` is wrapped, as draft 7 ignores what is beside one."""
    return ({"allOf": [schema]} if "$ref" in schema else schema) | {"description": description}


def _mapping(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _list(items: Schema | list[Schema], min_items: int, max_items: int) -> Schema:
    return {"type": "array", "items": items, "minItems": min_items, "maxItems": max_items}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}
