"""Keeps meshes from one survey of the world to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class MeshCache:
    """Builds a mesh, or the like, once for each key, and keeps it while it is asked for."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}
        self._used: dict[Hashable, Any] = {}

    def get(self, key: Hashable, build: Callable[..., T], *arguments: object) -> T:
        """What `build(*arguments)` gives. `key` holds all that it depends on."""
        key = build, key
        if key not in self._used:
            self._used[key] = self._kept[key] if key in self._kept else build(*arguments)
        built: T = self._used[key]
        return built

    def sweep(self) -> None:
        """Drop what nobody has asked for since the last sweep."""
        self._kept, self._used = self._used, {}
