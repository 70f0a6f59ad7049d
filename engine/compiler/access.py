"""What a compiled loop reads and writes.

Memory is named by region: a field, as in `Wheel.spin`, or a list, as in `list of Row word 1`.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

_NOTE = re.compile(r'!\{!"(reads|writes)", !"([^"]*)"\}')


class Access(NamedTuple):
    """The regions that a loop may touch."""

    reads: list[str]
    writes: list[str]


def note(builder: Any, how: str, region: str) -> None:
    """Leave word in LLVM's module. Unlike a tag on a load or a store, it outlasts the optimiser."""
    notes = builder.module.add_named_metadata("jounce")
    entry = builder.module.add_metadata([how, region])
    if entry not in notes.operands:
        notes.add(entry)


def noted_in(assembly: str) -> Access:
    notes = sorted(set(_NOTE.findall(assembly)))
    return Access(*([region for how, region in notes if how == each] for each in Access._fields))
