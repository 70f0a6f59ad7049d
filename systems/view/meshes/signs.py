"""The meshes of `Sign`: a board on posts, and a picture of its text."""

import contextlib
import functools
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from jounce.components.view import Arrow, Sign
from jounce.engine.assets.images import LARGEST_TEXTURE, Sampler, Wrap
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh, merge

CAPITAL = 36  # A capital's height, in texels.
POST = (0.5, 0.52, 0.55)
_FONTS = "segoeuib.ttf", "Arial Bold.ttf", "NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf"
_ARROW = np.array([1, 0.1 + 0.8j, 0.1 + 0.3j, -1 + 0.3j, -1 - 0.3j, 0.1 - 0.3j, 0.1 - 0.8j])
_HEADINGS = {Arrow.RIGHT: 1, Arrow.LEFT: -1, Arrow.AHEAD: -1j}  # In a picture, y runs down.
_FROM_BEHIND = {Arrow.LEFT: Arrow.RIGHT, Arrow.RIGHT: Arrow.LEFT}


def sign_meshes(sign: Sign) -> tuple[Mesh, ...]:
    """A sign's board and posts, its face, and any face on its back."""
    picture = _picture(sign, sign.arrow)
    width, height = np.multiply(picture.size, sign.letters / CAPITAL).tolist()
    depth, middle = 0.25 * sign.letters, sign.posts and sign.posts + height / 2
    parts = [shapes.box((depth, width, height)).moved((0, 0, middle))]
    places = (-0.35 * width, 0.35 * width) if width > 4 * sign.letters else (0,)
    for y in places if sign.posts else ():
        parts.append(shapes.rod((0, y, -0.5), (0, y, sign.posts), 0.6 * depth, 6))
    faces = [_face(picture, width, height).moved((depth / 2, 0, middle))]
    if sign.two_sided:
        back = _face(_picture(sign, _FROM_BEHIND.get(sign.arrow, sign.arrow)), width, height)
        faces.append(back.moved((depth / 2, 0, middle)).turned((0, 0, 1), np.pi))
    return merge(parts).coloured(POST), *faces


def _face(picture: Image.Image, width: float, height: float) -> Mesh:
    uv = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], float)
    corners = np.column_stack([np.zeros(4), (uv[:, :2] - 0.5) * (width, height)])
    picture.thumbnail((LARGEST_TEXTURE, LARGEST_TEXTURE))
    return replace(
        shapes.quads(corners).with_material(Material.BACKLIT),
        markings=uv,
        texture=np.ascontiguousarray(np.asarray(picture)[::-1]),
        sampler=Sampler(Wrap.CLAMP, Wrap.CLAMP),
        decal=1,
        casts_shadow=False,
    )


def _picture(sign: Sign, arrow: Arrow) -> Image.Image:
    """The text, centred in a border, with any arrow at the side that it points to."""
    lines = sign.text.splitlines() or [""]
    font, pitch, margin = _font(), 1.6 * CAPITAL, 0.8 * CAPITAL
    length = max(map(font.getlength, lines))
    room = 1.6 * CAPITAL + (margin / 2 if length else 0) if arrow else 0
    width = round(length + room + 2 * margin)
    height = round(CAPITAL + pitch * (len(lines) - 1) + 2 * margin)
    picture = Image.new("RGB", (width, height), sign.background)
    pen, inset = ImageDraw.Draw(picture), CAPITAL // 6
    border = inset, inset, width - 1 - inset, height - 1 - inset
    pen.rounded_rectangle(border, inset, outline=sign.color, width=CAPITAL // 10)
    side = 1 if arrow is Arrow.RIGHT else -1
    for number, line in enumerate(lines):
        place = (width - side * room) / 2, margin + CAPITAL + pitch * number
        pen.text(place, line, sign.color, font, anchor="ms")
    if arrow:
        centre = complex(width / 2 + side * (width / 2 - margin - 0.8 * CAPITAL), height / 2)
        points = centre + _ARROW * _HEADINGS[arrow] * 0.8 * CAPITAL
        pen.polygon([(each.real, each.imag) for each in points], sign.color)
    return picture


@functools.cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """A bold font of the system's; or else Pillow's own, which has only the Latin letters."""
    size = CAPITAL / 0.72  # Capitals are about so high in each of them.
    for name in _FONTS:
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    return ImageFont.load_default(size)
