"""Best times and scores, and the laps that set them, kept between runs.

A file that cannot be read is left as it is, for its owner to mend. New records go to a spare file
beside it meanwhile, and are merged back afterwards.
"""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from jounce.engine import writing

_ENTRY = re.compile(rb'"(?:[^"\\\n]|\\.)*" *: *[-+.\deE]+(?=[,}\s])')


class RecordFile:
    """A file of results by name, of which `better` picks the one to keep."""

    def __init__(self, name: str, better: Callable[[float, float], float]) -> None:
        self._name, self._better = name, better

    def best(self, name: str) -> float | None:
        """The record of that name."""
        return self._stored().get(name)

    def offer(self, name: str, result: float) -> bool:
        """Keep a result if it is the best. Returns whether it is, even if it cannot be saved."""
        if (old := self.best(name)) is not None and self._better(old, result) == old:
            return False

        def merged() -> str:
            return json.dumps(self._merged(self._stored(), {name: float(result)}), indent=1)

        _update(folder() / self._name, _are_results, merged)
        return True

    def _stored(self) -> dict[str, float]:
        """The stored results, by name. In a damaged file, each entry that is whole still counts."""
        results: dict[str, float] = {}
        for path in _with_spare(folder() / self._name):
            whole = _load(path)
            entries = (_parse(b"{%s}" % each) for each in _ENTRY.findall(_read(path)))
            for stored in [whole] if _are_results(whole) else filter(_are_results, entries):
                results = self._merged(results, stored)
        return results

    def _merged(self, old: dict[str, float], new: dict[str, float]) -> dict[str, float]:
        return old | {name: self._better(each, old.get(name, each)) for name, each in new.items()}


TIMES, SCORES = RecordFile("best_times.json", min), RecordFile("best_scores.json", max)
best, offer = TIMES.best, TIMES.offer


def folder() -> Path:
    """The user's folder for the demo's records and settings."""
    return Path(os.environ.get("JOUNCE_DATA") or platformdirs.user_data_dir("jounce"))


def trail(name: str, width: int) -> list[float]:
    """The numbers of a best lap, in rows of some width that each begin with the time."""
    stored = (_load(path) for path in _with_spare(_trail_file(name)))
    whole = (each for each in stored if _is_trail(each, width))
    return min(whole, key=lambda each: each[-width], default=[])


def keep_trail(name: str, numbers: list[float], width: int) -> None:
    """Store a lap's trail, unless another game has stored a quicker one meanwhile."""

    def quickest() -> str:
        laps = [round(each, 5) for each in numbers], trail(name, width)
        return json.dumps(min(filter(None, laps), key=lambda each: each[-width]))

    _update(_trail_file(name), lambda stored: _is_trail(stored, width), quickest)


def _update(path: Path, is_valid: Callable[[Any], bool], text: Callable[[], str]) -> None:
    """Write what `text` returns, to a file or else its spare. `text` is called under the lock."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with writing.locked(path):
            free = [
                each for each in _with_spare(path) if not each.exists() or is_valid(_load(each))
            ]
            if free:
                writing.write({free[0]: text().encode()})
            for spare in free[1:]:
                spare.unlink(missing_ok=True)


def _trail_file(name: str) -> Path:
    return folder() / f"lap_{hashlib.sha256(os.fsencode(name)).hexdigest()[:16]}.json"


def _with_spare(path: Path) -> tuple[Path, Path]:
    return path, path.with_suffix(".new.json")


def _are_results(stored: Any) -> bool:
    return isinstance(stored, dict) and all(
        type(each) is float and 0 < each < 1e9 for each in stored.values()
    )


def _is_trail(stored: Any, width: int) -> bool:
    whole = isinstance(stored, list) and len(stored) > 0 and len(stored) % width == 0
    return whole and all(type(each) is float and abs(each) < 1e9 for each in stored)


def _load(path: Path) -> Any:
    return _parse(_read(path))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _parse(data: bytes) -> Any:
    try:
        return json.loads(data, parse_int=float)
    except (ValueError, RecursionError):
        return None
