"""The image of a `TextureMap`."""

import numpy as np
from PIL import Image

from jounce.components import TextureMap


def test_a_photograph_is_turned_as_its_exif_says(tmp_path):
    upright = Image.new("RGB", (16, 32), "blue")
    upright.paste("red", (0, 0, 16, 16))
    exif = Image.Exif()
    exif[0x0112] = 6  # The orientation: to be turned clockwise.
    upright.rotate(90, expand=True).save(tmp_path / "photo.jpg", exif=exif)
    pixels = TextureMap(image=tmp_path / "photo.jpg").image.pixels
    assert pixels.shape == (32, 16, 3)
    assert (np.argmax(pixels[-1, 0]), np.argmax(pixels[0, 0])) == (0, 2)  # Red is on top.
