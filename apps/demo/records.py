"""Best times, kept between runs."""

import contextlib
import json
import math
import os
from pathlib import Path

import platformdirs


def best(name: str) -> float | None:
    """The record of that name, in seconds."""
    return _read().get(name)


def offer(name: str, time: float) -> bool:
    """Keep a time if it is the best. Returns whether it is, even if it cannot be saved."""
    times = _read()  # Anew, since another game may have written meanwhile.
    if time >= times.get(name, math.inf):
        return False
    with contextlib.suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        draft = _file().with_suffix(f".{os.getpid()}.draft")  # So that none is ever half written.
        draft.write_text(json.dumps(times | {name: time}, indent=1), "utf-8")
        draft.replace(_file())
    return True


def _file() -> Path:
    folder = os.environ.get("JOUNCE_DATA") or platformdirs.user_data_dir("jounce")
    return Path(folder) / "best_times.json"


def _read() -> dict[str, float]:
    """What is damaged is left out."""
    try:
        stored = json.loads(_file().read_bytes(), parse_int=float)
    except (OSError, ValueError, RecursionError):
        return {}
    entries = stored.items() if isinstance(stored, dict) else ()
    return {name: time for name, time in entries if type(time) is float and 0 < time < 1e9}
