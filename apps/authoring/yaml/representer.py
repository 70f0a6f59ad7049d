"""Turns field values into the plain data that a file holds: dicts, lists, text and None."""

import os
import re
from enum import IntEnum
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from jounce import Curve
from jounce.components import Mount
from jounce.engine.assets import files
from jounce.engine.assets.blueprints import parts
from jounce.engine.assets.blueprints.blueprint_file import BlueprintFile
from jounce.engine.assets.embedded_file import EmbeddedFile
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.record import Record
from jounce.engine.errors import place_of
from jounce.engine.geometry.hull import Hull
from jounce.engine.units import spelled

FAMILIAR_UNITS = {
    "W": "kW",
    "Pa": "psi",
    "m/s": "km/h",
    "rad": "deg",
    "rad/s": "deg/s",
    "N/m": "N/mm",
}
"""By the SI unit that a field is stored in, the unit that people know better."""


class StringLiteral(str):
    """Text that is not to be taken for a number or a flag, by any reader of YAML."""


class NotRepresentable(Exception):
    """Raised for a value that a file can only give by a path, which the value does not know."""


def represent(value: Any, field: Field, folder: Path | None, like: Any = None) -> Any:
    """A field's value as data, in the units of `like`, which it replaces.

    Paths are relative to `folder`, or absolute without one.
    """
    x_unit, y_unit = field.declared.units
    if isinstance(value, IntEnum):
        return value.name.lower()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Real):
        return spelled(float(value), y_unit, like)
    if isinstance(value, EmbeddedFile) or (isinstance(value, BlueprintFile) and value.path):
        return relative_path(folder, Path(value))
    if isinstance(value, str):
        return StringLiteral(value)
    if isinstance(value, Curve):
        xs, ys = zip(*like, strict=True) if isinstance(like, list) and like else ((), ())
        columns = _represent_numbers(value.xs, x_unit, xs), _represent_numbers(value.ys, y_unit, ys)
        return [list(point) for point in zip(*columns, strict=True)]
    if isinstance(value, tuple):
        return _represent_numbers(value, y_unit, like if isinstance(like, list) else ())
    if isinstance(value, Hull) and not value.from_file:
        return [_represent_numbers(point, y_unit, ()) for point in value.points().tolist()]
    if isinstance(value, Record) and value.params():
        return {f.name: represent(getattr(value, f.name), f, folder) for f in value.params()}
    raise NotRepresentable


def _represent_numbers(values: Any, unit: str, originals: Any) -> list[str]:
    """Numbers, each in the unit of the one it replaces. A new one, or a 0, follows the rest."""
    fallback = next((each for each in originals if re.search(r"[^-+\d._eE]", str(each))), None)
    models = [fallback if each == "0" else each for each in originals]
    if len(models) != len(values):
        models = [fallback] * len(values)
    return [
        spelled(each, unit, like) if each else "0"
        for each, like in zip(values, models, strict=True)
    ]


def rebase(raw: Any, field: Field, folder: Path | None) -> Any:
    """What a file or a dict gives for a field, as data that means the same in a file in `folder`.

    With no folder, it means the same anywhere.
    """
    kind = field.kind.type
    if isinstance(raw, Record):
        return represent(raw, field, folder)
    if isinstance(kind, type) and issubclass(kind, Record) and kind.params():
        return rebase_fields(kind, raw if folder else parts.resolve(kind, raw), folder)
    if isinstance(raw, list | tuple | dict | np.ndarray):
        return _as_text(raw, field)
    if not isinstance(raw, str):
        return represent(raw, field, folder)
    with files.noting() as read:
        value = field.parse(raw)
    if (raw and files.beside(raw) in read) or isinstance(value, EmbeddedFile):
        return _rebase_path(raw, folder)
    return StringLiteral(raw) if isinstance(value, str) else raw


def rebase_setting(key: str, raw: Any) -> Any:
    """An entity's position, rotation, mirror, scale or gravity, as data that suits any folder."""
    if isinstance(raw, str):
        return raw
    field = Mount.fields["rotation" if key == "rotation" else "position"]  # Only angles get a unit.
    return rebase(raw, field, None)


def rebase_fields(kind: type[Record], raw: Any, folder: Path | None) -> Any:
    """Rebase all that is given for a component: a part's name, or some fields."""
    if not isinstance(raw, dict):
        return raw and rebase_name(raw, folder)
    return {
        name: rebase_name(each, folder)
        if name == "extends"
        else rebase(each, kind.fields[name], folder)
        for name, each in raw.items()
    }


def _as_text(raw: Any, field: Field) -> Any:
    if isinstance(raw, dict):
        return {key: _as_text(each, field) for key, each in raw.items()}
    if isinstance(raw, list | tuple | np.ndarray):
        return [_as_text(each, field) for each in raw]
    return raw if isinstance(raw, str) else represent(raw, field, None)


def rebase_name(name: str, folder: Path | None) -> str:
    """Rebase what `extends` or a part names: a stock name stays, and a path is adjusted."""
    return _rebase_path(name, folder) if files.is_path(name) else name


def _rebase_path(path: str, folder: Path | None) -> str:
    place = place_of(path)
    stays = place and place.file and folder and place.file.parent.resolve() == folder.resolve()
    return path if stays or Path(path).is_absolute() else relative_path(folder, files.beside(path))


def relative_path(folder: Path | None, path: Path) -> StringLiteral:
    """A path as seen from a folder. With no folder, or on another drive, it is absolute."""
    path = path.parent.resolve() / path.name  # `..` leads out of where a link points.
    if folder is None or folder.resolve().drive != path.drive:
        return StringLiteral(path.as_posix())
    relative = Path(os.path.relpath(path, folder.resolve())).as_posix()
    return StringLiteral(relative if re.search("[./]", relative) else f"./{relative}")
