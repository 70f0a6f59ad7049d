"""Tells when files have changed, and whoever was writing them has finished."""

from collections.abc import Callable
from pathlib import Path

from jounce.engine.loading import files

INTERVAL = 0.1  # Real seconds between looks.
SETTLING = 0.05  # For which a change must stand: in effect, until the next look.
PATIENCE = 0.5  # The same for a file that is gone or empty, as it is in the middle of a save.

Stamp = tuple[int, ...] | None


class Watch:
    def __init__(self, stamps: files.Stamps) -> None:
        self._loaded, self._seen, self._since = stamps, stamps, 0.0

    def is_due(self, now: float, stamp: Callable[[Path], Stamp] = files.stamp) -> bool:
        found = {path: stamp(path) for path in self._loaded}
        if found != self._seen:
            self._seen, self._since = found, now
        changed = [path for path in found if found[path] != self._loaded[path]]
        wait = PATIENCE if any(map(_is_blank, changed)) else SETTLING
        return bool(changed) and now - self._since >= wait


def _is_blank(path: Path) -> bool:
    try:
        return path.stat().st_size == 0
    except OSError:
        return True
