"""Reads a map file of any format, by its suffix."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jounce.engine.assets import files
from jounce.engine.assets.maps.opendrive import reader as opendrive
from jounce.engine.assets.maps.osm import reader as osm
from jounce.engine.errors import ContentError, shown
from jounce.engine.garbage import collector_paused
from jounce.engine.geometry.lanes.road_map import RoadMap

READERS: dict[str, Callable[[bytes, Path], RoadMap]] = {
    ".xodr": opendrive.read,
    ".xodr.gz": opendrive.read,
    ".xodrz": opendrive.read,
    **dict.fromkeys((".osm", ".osm.pbf", ".osm.gz", ".osm.bz2", ".pbf"), osm.read),
}
_MOST_KEPT = 2
_kept: dict[bytes, RoadMap] = {}  # By the hash of a file.


def suffix_of(path: Path) -> str:
    """The suffix by which a path is a map's; empty if it is not."""
    return next((each for each in READERS if path.name.lower().endswith(each)), "")


def misnamed(path: Path) -> str:
    """What to say of a map whose suffix is no map's."""
    wanted = f"a map's name must be one that ends in {' or '.join(READERS)}"
    return f"{wanted}, unlike {shown(path.name)}"


def road_map(raw: Any) -> RoadMap:
    """The map that a field names."""
    return read(files.beside(raw), raw)


def read(path: Path, about: object = None) -> RoadMap:
    """Read a map. `about` is the text that named it."""
    if not (suffix := suffix_of(path)):
        raise ContentError(misnamed(path), about)
    data = files.read(path, about, files.LARGEST_BINARY)
    key = hashlib.sha256(data).digest() + suffix.encode()
    if (found := _kept.get(key)) is None:
        with collector_paused():
            found = _kept[key] = READERS[suffix](data, path)
        for old in list(_kept)[:-_MOST_KEPT]:
            _kept.pop(old, None)
    return found
