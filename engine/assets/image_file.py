"""An image file for a texture, which keeps its bytes."""

from __future__ import annotations

import functools
from pathlib import PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.engine.assets import files, images
from jounce.engine.assets.embedded_file import EmbeddedFile
from jounce.engine.ecs.records.fields import Declaration
from jounce.engine.errors import ContentError


class ImageFile(EmbeddedFile):
    """The path of an image, such as a PNG or a JPEG. It is decoded as it is loaded."""

    @classmethod
    def parse(cls, raw: Any, field: Declaration) -> ImageFile:
        """Load the image that a field names."""
        if isinstance(raw, cls):
            return raw
        path = files.beside(raw)
        try:
            return _loaded(path.absolute().as_posix(), files.read(path, raw, files.LARGEST_BINARY))
        except ContentError as error:
            raise ContentError(error.problem, raw) from None

    @functools.cached_property
    def pixels(self) -> NDArray[np.uint8]:
        """Its texels [v][u], with v upward. They have alpha only if some are mostly clear."""
        name = PurePosixPath(self).name
        image = images.upright(self.contents.get(name, b""), f"`{name}`")
        return images.texture(images.shrunk(image), 0.5)


@functools.lru_cache(32)
def _loaded(path: str, data: bytes) -> ImageFile:
    """One object for each image, so that all that show it share a texture."""
    found = ImageFile(path)
    found.contents = {PurePosixPath(path).name: data}
    found.pixels  # noqa: B018
    return found
