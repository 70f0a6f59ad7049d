"""Reads images: as textures, and as grids of heights."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.errors import ContentError

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_TEXTURE = 2048
_LUMA = (0.299, 0.587, 0.114)  # ITU-R 601, by which Pillow makes grey of 8-bit colours.


class Wrap(IntEnum):
    """What lies beyond a texture's edge, by the numbers of glTF and OpenGL."""

    REPEAT = 10497
    CLAMP = 33071
    MIRROR = 33648


class Sampler(NamedTuple):
    """How a texture is read."""

    u: Wrap = Wrap.REPEAT
    v: Wrap = Wrap.REPEAT
    nearest: bool = False  # From close by, its pixels show as squares.


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Any]:
    """A Pillow image. Whatever fails while it is in use is blamed on the file."""
    from PIL import Image, UnidentifiedImageError

    try:
        quiet = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
        with quiet, Image.open(io.BytesIO(data)) as image:
            if image.format == "EPS":  # It is a program, which Pillow would have run.
                raise UnidentifiedImageError
            yield image
    except UnidentifiedImageError:
        raise ContentError(f"cannot read {name}; it should be an image, such as a PNG") from None
    except ContentError:
        raise
    except Exception as error:  # Decoders raise errors of many kinds.
        raise ContentError(f"cannot read {name}: {error}") from None


def as_rgba(image: Image) -> Image:
    """A copy of a Pillow image of any mode and depth, as 8-bit RGBA."""
    from PIL import Image

    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, rather than scale it.
        grey = np.asarray(image)
        solid = grey != image.info.get("transparency", -1)
        image = Image.fromarray(np.dstack([grey >> 8, solid * 255]).astype(np.uint8))
    return image.convert("RGBA")


def upright(data: bytes, name: str) -> Image:
    """An image as 8-bit RGBA, turned as a viewer would show it."""
    from PIL import ImageOps

    with _opened(data, name) as image:
        return as_rgba(ImageOps.exif_transpose(image))


def picture(data: bytes, name: str) -> Image:
    """An image of any depth as 8-bit RGBA, no larger than a texture may be.

    Any EXIF orientation is ignored, since a mesh's coordinates refer to the pixels as stored.
    """
    with _opened(data, name) as image:
        return shrunk(as_rgba(image))


def shrunk(image: Image) -> Image:
    """An RGBA image, no larger than a texture may be."""
    from PIL import Image

    # Band by band, since resizing them together blackens the colours of clear pixels.
    bands = image.split()
    for band in bands:
        band.thumbnail((LARGEST_TEXTURE, LARGEST_TEXTURE))
    return Image.merge("RGBA", bands)


def combined(colours: Image | None, mask: Image | None, base: float, gain: float) -> Image:
    """An image's colours, each made base + gain·colour, with a mask's alpha or brightness."""
    from PIL import Image

    found = colours or Image.new("RGB", mask.size if mask else (1, 1), "white")
    found = found.convert("RGB").point(lambda value: 255 * base + gain * value)
    alpha = mask.getchannel("A") if mask else Image.new("L", found.size, 255)
    if mask and alpha.getextrema()[0] == 255 and mask != colours:
        alpha = mask.convert("L")
    found.putalpha(alpha.resize(found.size))
    return found


def texture(image: Image, cutoff: float) -> NDArray[np.uint8]:
    """An image's pixels [v][u], v upward. Alpha is 0 below the cutoff, or left out if none is."""
    pixels = np.array(image)[::-1]
    solid = pixels[..., 3] >= 255 * cutoff
    pixels[..., 3] = 255 * solid
    return np.ascontiguousarray(pixels[..., :3] if solid.all() else pixels)


def brightness(data: bytes, name: str, most_pixels: int) -> NDArray[np.float64]:
    """An image's grey levels, from 0 to 1 at its full depth, row by row from the top."""
    from PIL import ImageOps

    with _opened(data, name) as image:
        if image.width * image.height > most_pixels:
            side = round(most_pixels**0.5)
            raise ContentError(f"{name} is larger than the limit of {side}×{side}")
        if image.mode == "F":
            raise ContentError(f"{name} holds floats, which belong in a .npy file")
        image.verify()  # Decoding alone checks no checksum of the pixels.
    with _opened(data, name) as image:
        layout = str(image.tile[0][3]) if image.tile else ""
        if image.mode.startswith("I"):
            if image.format not in ("PNG", "PPM") and image.mode == "I":
                raise ContentError(f"{name} holds signed or 32-bit numbers; save it as .npy")
            return np.asarray(np.asarray(ImageOps.exif_transpose(image)) / 65535)
        if image.format == "PNG" and layout.endswith(";16B"):
            return _deep_png(data, name, layout.partition(";")[0])
        if ";16" in layout and "BGR" not in layout:
            raise ContentError(f"{name} has 16-bit colours; save it as a PNG, or in grey")
        upright: Any = ImageOps.exif_transpose(image)
        return np.asarray(np.asarray(upright.convert("RGBA").convert("L")) / 255)


def _deep_png(data: bytes, name: str, channels: str) -> NDArray[np.float64]:
    """The grey levels of a 16-bit PNG. Unless it is plain grey, Pillow keeps one byte of each."""
    from PIL import ImageOps

    def unpacked(raw_mode: str) -> NDArray[np.uint8]:
        with _opened(data, name) as image:
            image.tile = [(*image.tile[0][:3], raw_mode)]
            image.load()
            return np.asarray(ImageOps.exif_transpose(image))

    if channels == "LA":  # Its four bytes are those of an 8-bit RGBA pixel.
        pixels = unpacked("RGBA")
        return np.asarray((256.0 * pixels[..., 0] + pixels[..., 1]) / 65535)
    # Read as little-endian, a sample's low byte is the one that is kept.
    high, low = unpacked(f"{channels};16B"), unpacked(f"{channels};16L")
    green = 256.0 * high[..., 1] + low[..., 1]
    # As differences from green, so that a grey comes out exact.
    tint = sum(_LUMA[n] * (256.0 * high[..., n] + low[..., n] - green) for n in (0, 2))
    return np.asarray((green + tint) / 65535)
