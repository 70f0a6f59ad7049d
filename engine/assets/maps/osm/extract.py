"""Reads the ways and nodes of an OpenStreetMap file with osmium, in whatever order they come."""

from __future__ import annotations

import bz2
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from jounce.engine.assets.maps import xml_tree
from jounce.engine.errors import ContentError, Place

LARGEST_XML = 256 * 2**20  # Bytes, once unpacked.
LARGEST_PBF = 16 * 2**20
MOST_NODES = 3_000_000
MOST_WAYS = 300_000

Tags = dict[str, str]

_DELETED = re.compile(rb"<(node|way|relation)\s[^<>]*\baction\s*=\s*[\"']delete[^<>]*")
_ID = rb"\sid\s*=\s*[\"'](%b)[\"']"


class Way(NamedTuple):
    """A line through some nodes, which are given by id."""

    id: int
    tags: Tags
    nodes: list[int]


class Relation(NamedTuple):
    """A group of ways and nodes. A member is its role, "w" or "n", and its id."""

    id: int
    tags: Tags
    members: list[tuple[str, str, int]]


class Extract:
    """The ways and relations of a file, and the nodes that are in those ways."""

    def __init__(self, data: bytes, path: Path) -> None:
        self.path, self._is_xml = path, not path.name.lower().endswith(".pbf")
        if not self._is_xml and xml_tree.is_xml(data):
            raise ContentError("this is XML, not PBF; end its name in `.osm`", Place(path))
        if not self._is_xml and len(data) > LARGEST_PBF:
            problem = f"the map is larger than the limit of {LARGEST_PBF >> 20} MB"
            raise ContentError(f"{problem}; cut a part out of it", Place(path))
        self._data = _plain_xml(data, path) if self._is_xml else data
        self._deleted = set(self._marked_deleted())
        self.ways: dict[int, Way] = {}
        self.relations: list[Relation] = []
        self.places: dict[int, tuple[float, float]] = {}
        """Each node's latitude and longitude. Those beyond the extract's edge are missing."""
        self.node_tags: dict[int, Tags] = {}
        self._read("way", MOST_WAYS, self._take_way)
        self._read("relation", MOST_WAYS, self._take_relation)
        self._wanted = {node for way in self.ways.values() for node in way.nodes}
        self._read("node", MOST_NODES, self._take_node)

    def place_of(self, kind: str, number: int) -> Place:
        """Where a "node", a "way" or a "relation" is in the file. A PBF file has no lines."""
        return self._first(rb"<%b(?=\s)[^<>]*?" % kind.encode() + _ID % b"%d" % number)

    def _first(self, pattern: bytes) -> Place:
        found = re.search(pattern, self._data) if self._is_xml else None
        return Place(self.path, self._data.count(b"\n", 0, found.start()) + 1 if found else 1)

    def _marked_deleted(self) -> Iterator[tuple[str, int]]:
        """What an editor has deleted but not yet uploaded, of which osmium takes no notice."""
        for each in _DELETED.finditer(self._data) if b"delete" in self._data else ():
            if number := re.search(_ID % rb"-?\d{1,19}", each[0]):
                yield each[1].decode(), int(number[1])

    def _read(self, kind: str, most: int, take: Callable[[Any], None]) -> None:
        try:
            import osmium
        except ImportError:
            install = 'in jounce\'s checkout: pip install ".[maps]"'
            problem = f"OpenStreetMap files need the `maps` extra; {install}"
            raise ContentError(problem, Place(self.path)) from None
        source = osmium.io.FileBuffer(self._data, "osm" if self._is_xml else "pbf")
        try:
            items: Any = osmium.FileProcessor(source, getattr(osmium.osm, kind.upper()))
            for count, item in enumerate(items):
                if count == most:
                    problem = f"the map has more than the limit of {most:,} {kind}s"
                    raise ContentError(problem, self.place_of(kind, item.id))
                if item.visible and (kind, item.id) not in self._deleted:
                    take(item)
        except ContentError:
            raise
        except Exception as error:  # osmium raises errors of many kinds.
            raise self._damaged(str(error)) from None

    def _damaged(self, message: str) -> ContentError:
        """One of osmium's errors, at the line that it names, or that holds what it quotes."""
        if at := re.search(r"at line (\d+), column (\d+): (.*)", message):
            place = Place(self.path, int(at[1]), int(at[2]) + 1)
            return ContentError(f"this is not valid XML: {at[3]}", place)
        place = Place(self.path)
        if quoted := re.search(r"'(.*)'", message):
            value = re.escape(quoted[1].encode())
            place = self._first(rb"\b(?:id|ref|lat|lon)\s*=\s*[\"'][-+.\d]*?%b[\"']" % value)
        return ContentError(f"this is not a valid OpenStreetMap file: {message[:200]}", place)

    def _take_way(self, way: Any) -> None:
        nodes = []
        for node in way.nodes:
            nodes.append(node.ref)
            if (place := node.location).valid():  # As Overpass's `out geom` writes it.
                self.places[node.ref] = place.lat, place.lon
        self.ways[way.id] = Way(way.id, dict(way.tags), nodes)

    def _take_relation(self, relation: Any) -> None:
        if relation.tags.get("type") in ("multipolygon", "restriction"):
            members = [(each.role, each.type, each.ref) for each in relation.members]
            self.relations.append(Relation(relation.id, dict(relation.tags), members))

    def _take_node(self, node: Any) -> None:
        if (number := node.id) not in self._wanted:
            return
        if not (place := node.location).valid():
            problem = f"node {number} needs a `lat` within ±90 and a `lon` within ±180"
            raise ContentError(problem, self.place_of("node", number))
        self.places[number] = place.lat, place.lon
        if len(node.tags):
            self.node_tags[number] = dict(node.tags)


def _plain_xml(data: bytes, path: Path) -> bytes:
    """A file as UTF-8 with no declaration, on the same lines, however it was packed and saved."""
    if data.startswith(b"BZh"):
        data = _bunzipped(data, path)
    text = xml_tree.decoded(xml_tree.unpacked(data, path, LARGEST_XML))
    if declaration := re.match(r"\s*<\?xml[^>]*>", text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    if doctype := re.search(r"<!DOCTYPE[^>\[]{0,1000}\[", text):
        place = Place(path, text.count("\n", 0, doctype.start()) + 1)
        raise ContentError("a map may not declare XML entities; remove the `<!DOCTYPE`", place)
    return text.encode()


def _bunzipped(data: bytes, path: Path) -> bytes:
    try:
        with bz2.open(io.BytesIO(data)) as file:
            return file.read(LARGEST_XML + 1)
    except (OSError, EOFError) as error:
        raise ContentError(f"the bzip2 file is damaged: {error}", Place(path)) from None
