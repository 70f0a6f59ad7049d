"""Remembers the stock systems' fingerprints, which would otherwise be most of a first step."""

import sys
from operator import is_
from typing import Any, get_args

from jounce.engine.ecs.query import Query
from jounce.engine.ecs.system import is_stock


class StockKeys:
    """The fingerprints of loops that hold only stock code, until one of its globals is rebound."""

    def __init__(self) -> None:
        self._keys: dict[Query, str] = {}
        self._globals: dict[str, tuple[dict[str, Any], list[Any]]] = {}  # Now, and as they were.

    def current(self) -> dict[Query, str]:
        """The fingerprints that still hold."""
        if not all(all(map(is_, now.values(), then)) for now, then in self._globals.values()):
            self._keys, self._globals = {}, {}
        return self._keys

    def remember(self, keys: dict[Query, str]) -> None:
        """Keep those of some new fingerprints that no user's code or type is part of."""
        if stock := {query: key for query, key in keys.items() if _is_all_stock(query)}:
            self._keys |= stock
            for name, module in sys.modules.copy().items():
                if is_stock(name) and name not in self._globals:
                    self._globals[name] = vars(module), list(vars(module).values())


def _is_all_stock(query: Query) -> bool:
    kinds = (kind for term in query.terms for kind in get_args(term.type) or [term.type])
    return not query.checked and all(is_stock(kind.__module__) for kind in kinds)
