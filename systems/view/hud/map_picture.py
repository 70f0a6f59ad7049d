"""A picture of lanes from above, for the minimap. They are too many to be a widget each."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.render.arrays import Floats
from jounce.engine.ui.style import Rgba

_SUPERSAMPLING = 2


def lanes_picture(
    networks: Sequence[LaneNetwork], corner: Floats, scale: float, size: Floats, colour: Rgba
) -> Image.Image:
    """Lanes in a picture of so many pixels, from a `corner` of the world, at pixels a metre.

    Its first row is the northernmost.
    """
    width, height = np.maximum(size, 1).astype(int).tolist()
    mask = Image.new("L", (width * _SUPERSAMPLING, height * _SUPERSAMPLING))
    pen, scale = ImageDraw.Draw(mask), scale * _SUPERSAMPLING
    for network in networks:
        points, lanes = network.points.array, network.lanes.array
        pixels = (points["position"][:, :2] - corner) * scale
        low, high = (f.reduceat(pixels, lanes["first_point"]) for f in (np.minimum, np.maximum))
        seen = lanes[((high > 0) & (low < mask.size)).all(axis=1)]
        for first, last in seen[["first_point", "last_point"]].tolist():
            thickness = max(round(points["width"][first] * scale) + 1, 3)
            pen.line(pixels[first:last].ravel().tolist(), 255, thickness)
    picture = Image.new("RGBA", (width, height), colour)
    picture.putalpha(mask.reduce(_SUPERSAMPLING))
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
