"""A mesh file for drawing, which keeps its bytes."""

from __future__ import annotations

import functools
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from jounce.engine.assets import files
from jounce.engine.assets.embedded_file import EmbeddedFile
from jounce.engine.assets.meshes import reading
from jounce.engine.assets.meshes.folder import MeshFolder, StoredMeshFolder
from jounce.engine.assets.meshes.submesh import Submesh
from jounce.engine.ecs.records.fields import Declaration
from jounce.engine.errors import ContentError

_MOST_CACHED = 32


class MeshFile(EmbeddedFile):
    """The path of a glTF, GLB or OBJ file. It keeps its bytes, and those of the files it names.

    The path has forward slashes on every system. Once the file is loaded, nothing opens it again.
    """

    omissions: tuple[str, ...] = ()
    """What could not be drawn as written, such as a missing texture, when it was loaded."""

    @classmethod
    def parse(cls, raw: Any, field: Declaration) -> MeshFile:
        """Load the mesh that a field names."""
        if isinstance(raw, cls):
            return raw
        try:
            return _cached(files.beside(raw))
        except ContentError as error:
            raise ContentError(error.problem, raw) from None

    @functools.cached_property
    def measurements(self) -> dict[Hashable, Any]:
        """What set-up has found of its submeshes; see `model_parts.measured`."""
        return {}

    @functools.cached_property
    def submeshes(self) -> tuple[Submesh, ...]:
        """The decoded mesh, in the file's own axes and units."""
        return reading.read(StoredMeshFolder(self, self.contents), materials=True)


_recent: dict[tuple[Path, str], tuple[files.Stamps, MeshFile]] = {}


def _cached(path: Path) -> MeshFile:
    """The mesh at a path. Decoding is slow, so a file is read again only once it has changed."""
    found = MeshFile(path.absolute().as_posix())
    cached = _recent.pop((path, str(found)), None)
    if cached is None or not files.unchanged(cached[0]):
        folder = MeshFolder(path)
        with files.noting() as stamps:
            found.submeshes = reading.read(folder, materials=True)
        found.contents, found.omissions = folder.contents, tuple(folder.omissions)
        cached = stamps, found
    if len(_recent) >= _MOST_CACHED:
        del _recent[next(iter(_recent))]
    _recent[path, str(found)] = cached
    return cached[1]
