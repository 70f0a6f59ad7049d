"""Reads XML, plain or gzipped, into elements that know their lines. It expands no entity."""

from __future__ import annotations

import codecs
import gzip
import io
import math
import zlib
from pathlib import Path
from xml.parsers import expat

from jounce.engine.errors import ContentError, Place, shown

LARGEST = 64 * 2**20  # Bytes, once unpacked.
MOST_ELEMENTS = 1_000_000
DEEPEST = 64
_LARGEST_NUMBER = 1e12


class Element:
    """An XML element, without its text."""

    __slots__ = ("attributes", "children", "line", "path", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], path: Path, line: int) -> None:
        self.tag, self.attributes, self.path, self.line = tag, attributes, path, line
        self.children: list[Element] = []

    @property
    def place(self) -> Place:
        """Where it begins."""
        return Place(self.path, self.line)

    def all(self, *tags: str) -> list[Element]:
        """The elements at a path of tags below this one."""
        found = [self]
        for tag in tags:
            found = [child for each in found for child in each.children if child.tag == tag]
        return found

    def text(self, name: str, default: str | None = None) -> str:
        """An attribute. With no default, it must be there."""
        value = self.attributes.get(name, default)
        if value is None:
            raise ContentError(f"`<{self.tag}>` needs the attribute `{name}`", self)
        return " ".join(value.split())

    def word(self, name: str, default: str = "") -> str:
        """An attribute that is one of some choices, in lower case."""
        return self.text(name, default).lower()

    def number(
        self, name: str, default: float | None = None, most: float = _LARGEST_NUMBER
    ) -> float:
        """An attribute that is a number, no further from 0 than `most`."""
        if default is not None and not self.attributes.get(name):
            return default
        text = self.text(name)
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not abs(value) <= most:
            wanted = "a number" if math.isnan(value) else f"within the limit of ±{most:g}"
            raise ContentError(
                f"`{name}` of `<{self.tag}>` must be {wanted}, not {shown(text)}", self
            )
        return value


def unpacked(data: bytes, path: Path, largest: int = LARGEST) -> bytes:
    """A file's bytes, which are unzipped if they are gzipped."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(largest + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ContentError(f"the gzip file is damaged: {error}", Place(path)) from None
    if len(data) > largest:
        problem = f"the map is larger than the limit of {largest >> 20} MB, unpacked"
        raise ContentError(problem, Place(path))
    return data


def decoded(data: bytes) -> str:
    """A file's text, which may be in UTF-8, UTF-16 or Latin-1, whatever it declares."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("latin-1")


def parse(data: bytes, path: Path) -> Element:
    """The root element of a file's bytes."""
    whole = decoded(data)
    text = whole.lstrip()
    skipped = whole.count("\n", 0, len(whole) - len(text))
    parser, stack, count = expat.ParserCreate(), [Element("", {}, path, 1)], 0

    def refuse(problem: str) -> None:
        raise ContentError(problem, Place(path, parser.CurrentLineNumber + skipped))

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1
        if count > MOST_ELEMENTS:
            refuse(f"the map has more than the limit of {MOST_ELEMENTS:,} elements")
        if len(stack) > DEEPEST:
            refuse(f"elements are nested deeper than the limit of {DEEPEST}")
        element = Element(
            tag.rpartition(":")[2], attributes, path, parser.CurrentLineNumber + skipped
        )
        stack[-1].children.append(element)
        stack.append(element)

    def doctype(name: str, system: str | None, public: str | None, has_subset: int) -> None:
        if has_subset:
            refuse("a map may not declare XML entities; remove the `<!DOCTYPE`")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, doctype
    parser.EndElementHandler = lambda _: stack.pop()
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        place = Place(path, error.lineno + skipped, error.offset + 1)
        raise ContentError(
            f"this is not valid XML: {expat.ErrorString(error.code)}", place
        ) from None
    return stack[0].children[0]


def is_xml(data: bytes) -> bool:
    """Whether a file begins as XML does, in UTF-8 or UTF-16."""
    start = data[:1024].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start[:1] == b"<" and (start[1:2] in (b"?", b"!") or start[1:2].isalpha())
