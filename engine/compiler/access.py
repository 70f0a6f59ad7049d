"""What a compiled loop reads and writes.

Memory is named by region: a field, as in `Wheel.spin`, or a list, as in `list of Row word 1`.
"""

from __future__ import annotations

import functools
import re
from typing import Any, NamedTuple

_METADATA = re.compile(r'!\{!"(reads|writes)", !"([^"]*)"\}')


class Access(NamedTuple):
    """The regions of memory that a loop may read, and those that it may write."""

    reads: list[str]
    writes: list[str]


def record_access(builder: Any, mode: str, region: str) -> None:
    """Record in the module's metadata that it `reads` or `writes` a region.

    Unlike a tag on a load or a store, that outlasts the optimiser.
    """
    _record(builder.module, mode, region)


@functools.lru_cache(256)
def _record(module: Any, mode: str, region: str) -> None:
    module.add_named_metadata("jounce", [mode, region])


def recorded_accesses(assembly: str) -> Access:
    """Collect what `record_access` has left in a module's assembly."""
    found = sorted(set(_METADATA.findall(assembly)))
    return Access(*([region for mode, region in found if mode == each] for each in Access._fields))
