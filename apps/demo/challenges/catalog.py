"""The stock challenges, as content/challenges/ describes them, and the medals won in them."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from jounce import clock_text, stock
from jounce.apps.demo import records

MEDALS = {"gold": "#ffcf40", "silver": "#d5dde6", "bronze": "#e0925a"}
"""The medals from the best down, each with its colour."""

LEVEL = "island"


@dataclass(frozen=True)
class Challenge:
    """One file of content/challenges/. The guide's page on the demo describes its keys."""

    key: str
    name: str
    text: str
    order: int
    sign: Sequence[float]
    medals: Sequence[float]
    goals: Sequence[Mapping[str, Mapping[str, Any]]]
    children: Mapping[str, Any]
    unit: str = "s"
    penalty: float = 0.0
    sky: str = ""

    @property
    def is_timed(self) -> bool:
        """Whether its result is a time, of which less is better, rather than a score."""
        return self.unit == "s"

    def level(self) -> dict[str, Any]:
        """The level to play it in: the island, with the player's vehicle and the props."""
        return {"extends": LEVEL, "children": self.children}

    def medal(self, result: float | None) -> str:
        """The best medal that a result earns, or ""."""
        if result is None:
            return ""
        sign = -1 if self.is_timed else 1
        marks = zip(MEDALS, self.medals, strict=True)
        return next((medal for medal, mark in marks if sign * result >= sign * mark), "")

    def shown(self, result: float | None, decimals: int = 2) -> str:
        """A result as text, such as 0:52.40 or 1,200 points."""
        if self.is_timed or result is None:
            return clock_text(result, decimals)
        return f"{result:,.0f} {self.unit}"

    def marks(self) -> str:
        """What each medal takes, in words."""
        marks = zip(MEDALS, self.medals, strict=True)
        return "  ·  ".join(f"{medal.title()} {self.shown(mark, 0)}" for medal, mark in marks)

    def following(self) -> Challenge:
        """The next challenge in the menu; after the last, the first."""
        order = list(challenges().values())
        return order[(order.index(self) + 1) % len(order)]

    def best(self) -> float | None:
        """The best result that has been kept."""
        return self._records.best(f"challenge {self.key}")

    def offer(self, result: float) -> bool:
        """Keep a result if it is the best. Returns whether it is."""
        return result > 0 and self._records.offer(f"challenge {self.key}", result)

    @property
    def _records(self) -> records.RecordFile:
        return records.TIMES if self.is_timed else records.SCORES


@functools.cache
def challenges() -> dict[str, Challenge]:
    """The challenges by their files' names, in the order of the menu."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    found = (
        Challenge(key, **yaml.load(path.read_bytes(), loader))
        for key, path in stock("challenges").items()
    )
    return {each.key: each for each in sorted(found, key=lambda each: each.order)}
