"""The menus' pictures, which tools/make_menu_pictures.py renders; medals; and start lights."""

import functools
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

from jounce import stock
from jounce.apps.demo.challenges.catalog import MEDALS

FOLDER = stock("levels")["flat"].parents[1] / "pictures"
_OVERSAMPLING = 4


def picture(kind: str, name: str) -> Path | None:
    """The picture of a stock vehicle, level, challenge or mode. A user's own file has none."""
    path = FOLDER / kind / f"{name}.webp"
    return path if name.isidentifier() and path.is_file() else None


def with_medal(path: Path, medal: str) -> Image.Image:
    """A picture with a medal, if one has been won, hung from its top right corner."""
    with Image.open(path) as file:
        image = file.convert("RGBA")
    if medal:
        badge = medal_image(medal, image.height // 2)
        image.alpha_composite(badge, (image.width - badge.width - image.height // 20, 0))
    return image


@functools.cache
def medal_image(medal: str, height: int) -> Image.Image:
    """A medal on its ribbon."""
    unit = height * _OVERSAMPLING / 12
    image = Image.new("RGBA", (round(8 * unit), round(12 * unit)))
    draw, bright = ImageDraw.Draw(image), ImageColor.getrgb(MEDALS[medal])
    dark = tuple(round(0.68 * each) for each in bright)
    for edge, way, colour in (0.6, 1, "#2f6fd0"), (7.4, -1, "#d8402f"):
        corners = [(edge, 0), (edge + 2.6 * way, 0), (4 + 1.3 * way, 5.5), (4 - 1.3 * way, 5.5)]
        draw.polygon([(x * unit, y * unit) for x, y in corners], colour)
    centre = 4 * unit, 8 * unit
    draw.circle(centre, 3.8 * unit, bright)
    draw.circle(centre, 2.9 * unit, outline=dark, width=round(0.3 * unit))
    for rotation in 0, 180:
        draw.regular_polygon((centre, 2.1 * unit), 3, rotation, dark)
    return image.reduce(_OVERSAMPLING)


@functools.cache
def scrim_image() -> Image.Image:
    """A wide, dark band that fades downward, against which white text can be read."""
    fade = Image.linear_gradient("L").resize((512, 32)).point(lambda y: 150 - 150 * y**2 // 255**2)
    image = Image.new("RGBA", fade.size, (10, 14, 24))
    image.putalpha(fade)
    return image


@functools.cache
def lights_image(colours: Iterable[str]) -> Image.Image:
    """A row of start lights, given a tuple of their colours."""
    lights, unit = list(colours), 64 * _OVERSAMPLING
    image = Image.new("RGBA", (round((len(lights) + 0.2) * unit), round(1.2 * unit)))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, image.width - 1, image.height - 1), 0.6 * unit, (14, 17, 24, 235))
    for number, colour in enumerate(lights):
        draw.circle(((number + 0.6) * unit, 0.6 * unit), 0.4 * unit, colour)
    return image.reduce(_OVERSAMPLING)
