"""Keeps meshes from one survey of the world to the next."""

from collections.abc import Callable, Hashable

from jounce.engine.render.mesh import Mesh


class MeshCache:
    """Builds a mesh once for each key, and keeps it for as long as it is asked for."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Mesh] = {}
        self._used: dict[Hashable, Mesh] = {}

    def get(self, key: Hashable, build: Callable[..., Mesh], *arguments: object) -> Mesh:
        """The mesh that `build(*arguments)` gives. `key` holds all that it depends on."""
        key = build, key
        if key not in self._used:
            self._used[key] = self._kept.get(key) or build(*arguments)
        return self._used[key]

    def sweep(self) -> None:
        """Drop what nobody has asked for since the last sweep."""
        self._kept, self._used = self._used, {}
