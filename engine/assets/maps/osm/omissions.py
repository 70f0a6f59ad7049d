"""Counts what is in an OpenStreetMap file but not in its map, for `jounce check` to name."""

from __future__ import annotations

from collections import Counter

from jounce.engine.assets.maps.osm.extract import Extract


class Omissions:
    """For each kind of thing that is left out: how many there are, and the first."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first: dict[str, tuple[str, int]] = {}

    def note(self, what: str, kind: str, number: int) -> None:
        """Count a "node", a "way" or a "relation", by its id, among those that `what` describes."""
        self._counts[what] += 1
        self._first.setdefault(what, (kind, number))

    def lines(self, extract: Extract) -> list[str]:
        """The lines of `RoadMap.left_out`."""
        return [
            f"{extract.place_of(*first).line}\t{what} ({self._counts[what]:,})"
            for what, first in self._first.items()
        ]
