"""The player's settings and last choices, kept in a text file that they may edit.

The file has a `name: value` on each line. A change rewrites only its own line, so comments, unknown
names and damaged lines are all left as they are.
"""

from __future__ import annotations

import codecs
import contextlib
import re
from collections.abc import Mapping, Sequence
from typing import Any

from jounce import stock
from jounce.apps.demo import records
from jounce.engine import writing

MODES = "roam", "race"
_VOLUMES = range(0, 101, 5)
_ENTRY = re.compile(r"""^[ \t]*(\w+)[ \t]*:[ \t]*(["']?[^\s#]*)""", re.MULTILINE)
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": "utf-8",
}
_DEFAULTS = {"volume": 100, "signals": 70, "mode": "roam", "vehicle": "sedan", "level": "island"}


def options() -> dict[str, Sequence[Any]]:
    """The values that each setting may have."""
    return {
        "quality": ["auto", "low", "high"],
        "sky": ["day", "dusk", "night"],
        "weather": ["fair", "rain", "fog"],
        "units": ["km/h", "mph"],
        "volume": _VOLUMES,
        "signals": _VOLUMES,
        "mode": MODES,
        "vehicle": list(stock("vehicles")),
        "level": ["auto", *stock("levels")],
    }


class Settings:
    """The settings by name. Those that are `given`, as by flags, win but are not stored.

    Unless they are `kept`, the file is neither read nor written.
    """

    def __init__(self, given: Mapping[str, Any] | None = None, kept: bool = True) -> None:
        self._path, self._options = records.folder() / "settings.yaml", options()
        self._kept = kept
        self._values = {name: each[0] for name, each in self._options.items()} | _DEFAULTS
        with contextlib.suppress(OSError, UnicodeError):
            self._values |= self._parse(self._read()[1]) if kept else {}
        self._values |= given or {}

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def change(self, values: Mapping[str, Any]) -> None:
        """Take new values, and store those that differ. A file that cannot be written is left."""
        changed = {name: value for name, value in values.items() if value != self._values[name]}
        self._values |= changed
        # A user's own vehicle is not stored, since its path means nothing from another folder.
        changed = {name: value for name, value in changed.items() if value in self._options[name]}
        if not (changed and self._kept):
            return
        with contextlib.suppress(OSError, UnicodeError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with writing.locked(self._path):
                mark, text = self._read()
                for name, value in changed.items():
                    text = _with_entry(text, name, value)
                writing.write({self._path: mark + text.encode(_MARKS[mark], "surrogateescape")})

    def _read(self) -> tuple[bytes, str]:
        """The file's byte order mark and its text, in which bytes that are not UTF-8 survive."""
        data = self._path.read_bytes() if self._path.is_file() else b""
        mark = next(each for each in _MARKS if data.startswith(each))
        return mark, data[len(mark) :].decode(_MARKS[mark], "surrogateescape")

    def _parse(self, text: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, written in _ENTRY.findall(text):
            known, word = self._options.get(name.lower(), ()), written.strip("\"'%").lower()
            if word in known:
                found[name.lower()] = word
            elif known is _VOLUMES and re.fullmatch("100|[0-9]{1,2}", word):
                found[name.lower()] = int(word)
        return found


def _with_entry(text: str, name: str, value: object) -> str:
    """A file's text with a new value in the last line that has a name, or else in a new line."""
    if entries := [each for each in _ENTRY.finditer(text) if each[1].lower() == name]:
        last = entries[-1]
        rest = text[last.end(2) :]
        return f"{text[: last.start(2)].rstrip()} {value}{' ' * rest.startswith('#')}{rest}"
    newline = "\r\n" if "\r\n" in text else "\n"
    return f"{text}{newline * (text[-1:] not in ('', chr(10)))}{name}: {value}{newline}"
