"""Pictures for the interface, from files or Pillow images."""

import functools
import os
from pathlib import Path
from typing import Any

import pyglet
from PIL import Image, ImageOps

from jounce.engine.assets import files, images
from jounce.engine.errors import shown

ImageSource = str | os.PathLike[str] | Image.Image


class Sprite:
    """A picture, which is resampled for the size at which it is shown.

    A file that is missing or broken raises `ContentError` at once.
    """

    def __init__(self, source: object) -> None:
        if isinstance(source, Image.Image):
            if not source.width * source.height:
                raise ValueError("the image has no pixels")
            self._image = images.as_rgba(source)
        elif isinstance(source, str | os.PathLike):
            path = files.beside(source)
            self._image = _read(path, path.absolute(), files.stamp(path))
        else:
            raise ValueError(f"expected a file's name or a Pillow image, not {shown(source)}")
        self.aspect = self._image.width / self._image.height
        self._texture: Any = None

    def texture(self, width: float, height: float) -> Any:
        """A pyglet texture of this size. What has another shape is cropped about its middle."""
        size = max(round(width), 1), max(round(height), 1)
        if self._texture is None or (self._texture.width, self._texture.height) != size:
            self._texture = upload(ImageOps.fit(self._image, size, Image.Resampling.BICUBIC))
        return self._texture


def upload(image: Image.Image) -> Any:
    """A Pillow RGBA image as a pyglet texture, top row first. It is freed once it is dropped."""
    return pyglet.image.ImageData(*image.size, "RGBA", image.tobytes()).get_texture()


@functools.lru_cache(64)
def _read(path: Path, *version: object) -> Image.Image:
    return images.upright(files.read(path, largest=files.LARGEST_BINARY), f"`{path}`")
