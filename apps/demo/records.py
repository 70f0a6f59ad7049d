"""Best times and the laps that set them, kept between runs."""

import contextlib
import hashlib
import json
import math
import os
from pathlib import Path
from typing import Any

import platformdirs


def best(name: str) -> float | None:
    """The record of that name, in seconds."""
    return _read().get(name)


def offer(name: str, time: float) -> bool:
    """Keep a time if it is the best. Returns whether it is, even if it cannot be saved."""
    times = _read()  # Anew, since another game may have written meanwhile.
    if time >= times.get(name, math.inf):
        return False
    _write(_file(), json.dumps(times | {name: time}, indent=1))
    return True


def trail(name: str, width: int) -> list[float]:
    """The numbers of a best lap, in rows of some width. There are none if they are damaged."""
    stored = _load(_trail_file(name))
    whole = isinstance(stored, list) and len(stored) % width == 0
    return (
        stored if whole and all(type(each) is float and abs(each) < 1e9 for each in stored) else []
    )


def keep_trail(name: str, numbers: list[float]) -> None:
    _write(_trail_file(name), json.dumps([round(each, 5) for each in numbers]))


def _trail_file(name: str) -> Path:
    return _file().with_name(f"lap_{hashlib.sha256(os.fsencode(name)).hexdigest()[:16]}.json")


def _write(path: Path, text: str) -> None:
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.draft")  # So that none is ever half written.
        draft.write_text(text, "utf-8")
        draft.replace(path)


def _load(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes(), parse_int=float)
    except (OSError, ValueError, RecursionError):
        return None


def _file() -> Path:
    folder = os.environ.get("JOUNCE_DATA") or platformdirs.user_data_dir("jounce")
    return Path(folder) / "best_times.json"


def _read() -> dict[str, float]:
    """What is damaged is left out."""
    stored = _load(_file())
    entries = stored.items() if isinstance(stored, dict) else ()
    return {name: time for name, time in entries if type(time) is float and 0 < time < 1e9}
