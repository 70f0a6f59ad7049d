"""Lays out text as quads. pyglet draws the glyphs, with the system's fonts, into one atlas."""

import bisect
import functools
import itertools
import struct
import sys
from typing import Any, NamedTuple

import pyglet

from jounce.engine.ui.style import FONTS, SYMBOL_FONT

QUAD = struct.Struct("12f")
"""A centre and half size; an angle, corner radius, outline width and blur; two texture corners."""

CAP_HEIGHT = 0.72  # Of the font's size.
LINE_PITCH = 1.25
SMALLEST_TEXT = 11  # Pixels, below which text is hard to read.
MOST_CHARACTERS = 1000  # On a line. No screen has room for more.
_MOST_FONTS, _LARGE, _LARGEST = 48, 200, 900
_ATLAS_SIDES = 1024, 2048  # The second is slow to make, and only for text that is `_LARGE`.


class TextLine(NamedTuple):
    """A line of text that starts at the origin, on its baseline."""

    width: int
    runs: list[tuple[Any, bytes, int]]
    """Each is a texture, the quads that read it, and their count."""


class Typesetter:
    """Turns strings into `TextLine`s for one OpenGL context, and caches the recent ones."""

    def __init__(self) -> None:
        self.line = functools.lru_cache(1024)(self._line)
        self.wrapped = functools.lru_cache(64)(self._wrapped)
        self._fonts: dict[tuple[int, bool, bool], Any] = {}
        self._atlases: list[Any] = []

    def _line(self, text: str, size: int, bold: bool, italic: bool, fit: int) -> TextLine:
        """A line at a size in pixels. Unless `fit` is 0, one that is wider ends in an ellipsis."""
        font = self._font(size, bold, italic)
        text = "".join(c if c >= " " else " " for c in text[:MOST_CHARACTERS])
        glyphs = list(zip(*font.get_glyphs(text), strict=True)) if text else []
        pens = [0, *itertools.accumulate(round(g.advance + at.x_advance) for g, at in glyphs)]
        if fit and pens[-1] > fit:
            kept = max(bisect.bisect(pens, fit - size) - 1, 0)
            return self._line(text[:kept].rstrip() + "…", size, bold, italic, 0)
        quads: dict[Any, list[bytes]] = {}
        for (glyph, at), pen in zip(glyphs, pens, strict=False):
            left, bottom, right, top = glyph.vertices
            x, y = pen + round(at.x_offset) + left, round(at.y_offset) + bottom
            wide, high, uv = (right - left) / 2, (top - bottom) / 2, glyph.tex_coords
            quad = QUAD.pack(x + wide, y + high, wide, high, 0, 0, 0, 0, *uv[:2], *uv[6:8])
            quads.setdefault(glyph.owner, []).append(quad)
        return TextLine(pens[-1], [(key, b"".join(run), len(run)) for key, run in quads.items()])

    def _wrapped(self, text: str, size: int, width: int) -> list[str]:
        """The lines of a text, broken between words to fit a width."""
        lines: list[str] = []
        for paragraph in text[:MOST_CHARACTERS].splitlines():
            lines.append("")
            for word in paragraph.split():
                longer = f"{lines[-1]} {word}".lstrip()
                if lines[-1] and self._line(longer, size, False, False, 0).width > width:
                    lines.append(word)
                else:
                    lines[-1] = longer
        return lines

    def _font(self, size: int, bold: bool, italic: bool) -> Any:
        if (key := (size, bold, italic)) not in self._fonts:
            if len(self._fonts) % _MOST_FONTS == 0:  # Resizing a window asks for many.
                self._fonts.clear()
                self._atlases = [pyglet.font.base.GlyphTextureBin(n, n) for n in _ATLAS_SIDES]
            style = 0.75 * min(max(size, 5), _LARGEST), "bold" if bold else "normal", italic
            font = self._fonts[key] = pyglet.font.load(FONTS, *style)
            font.texture_bin = self._atlases[size > _LARGE]  # So that sizes share a draw call.
            if sys.platform == "linux" and not font.fallbacks:
                font.add_fallback(pyglet.font.load(SYMBOL_FONT, *style))
        return self._fonts[key]
