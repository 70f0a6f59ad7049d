"""A list of 2D shapes, pictures and text, in the order in which they cover each other."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from typing import Any

from jounce.engine.ui.style import PANEL, SHADOW, TRACK, WHITE, Rgba, faded
from jounce.engine.ui.text import QUAD, Typesetter

PLACEMENT = struct.Struct("2f4B")
"""A quad's offset and colour. They stand apart, so that a line of text is laid out only once."""

_ARROWHEAD = -1.0  # In place of a corner radius.
_PLAIN = 0, 0, 0, 0  # In place of texture corners.


class Drawing:
    """Quads, each a rounded box, an arrowhead or a part of a texture. Adding one is cheap."""

    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter = typesetter
        self.batches: list[tuple[Any, list[bytes], list[bytes]]] = [(None, [], [])]
        """Each is a draw call: its texture, its quads and their placements."""

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Rgba,
        radius: float = 0.0,
        outline: float = 0.0,
    ) -> None:
        """Add a rectangle with rounded corners: filled, or as an outline of that width."""
        wide, high = width / 2, height / 2
        self._add(QUAD.pack(x + wide, y + high, wide, high, 0, radius, outline, 0, *_PLAIN), colour)

    def panel(self, x: float, y: float, width: float, height: float, radius: float) -> None:
        """Add a dark, translucent background with rounded corners."""
        self.box(round(x), round(y), round(width), round(height), PANEL, radius)

    def bar(
        self, x: float, y: float, width: float, height: float, share: float, colour: Rgba
    ) -> None:
        """Add a faint track, filled from the left to a share from 0 to 1."""
        self.box(x, y, width, height, TRACK, height / 2)
        if share > 0:
            self.box(x, y, min(share, 1.0) * width, height, colour, height / 2)

    def dot(self, x: float, y: float, radius: float, colour: Rgba, blur: float = 0.0) -> None:
        """Add a filled circle, whose edge fades over `blur` pixels."""
        self._add(QUAD.pack(x, y, radius, radius, 0, radius, 0, blur, *_PLAIN), colour)

    def line(
        self, start: Sequence[float], end: Sequence[float], width: float, colour: Rgba
    ) -> None:
        """Add a straight line with round ends."""
        (x, y), radius = start, width / 2
        across, up = (end[0] - x) / 2, (end[1] - y) / 2
        shape = math.hypot(across, up) + radius, radius, math.atan2(up, across), radius
        self._add(QUAD.pack(x + across, y + up, *shape, 0, 0, *_PLAIN), colour)

    def arrow(self, x: float, y: float, radius: float, angle: float, colour: Rgba) -> None:
        """Add an arrowhead about a point. At an angle of 0 it points to the right."""
        self._add(QUAD.pack(x, y, radius, radius, angle, _ARROWHEAD, 0, 0, *_PLAIN), colour)

    def texture(
        self, texture: Any, x: float, y: float, radius: float = 0.0, tint: Rgba = WHITE
    ) -> None:
        """Add a pyglet texture whose first row is its top, pixel for pixel."""
        wide, high = texture.width / 2, texture.height / 2
        quad = QUAD.pack(round(x) + wide, round(y) + high, wide, high, 0, radius, 0, 0, 0, 1, 1, 0)
        self._add_run(texture, [quad], [PLACEMENT.pack(0, 0, *tint)])

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Rgba = WHITE,
        *,
        align: float = 0.0,
        bold: bool = False,
        italic: bool = False,
        fit: float = 0.0,
        shadow: bool = False,
    ) -> int:
        """Add a line of plain text on a baseline, and return its width.

        `align` is the share of it that lies left of `x`. Past `fit` pixels it ends in an ellipsis.
        """
        if not text:
            return 0
        line = self.typesetter.line(text, round(size), bold, italic, math.ceil(fit))
        x, y = round(x - align * line.width), round(y)
        placements = [PLACEMENT.pack(x, y, *colour)]
        if shadow:
            drop, dark = max(round(size / 18), 1), faded(SHADOW, colour[3] / 255)
            placements.insert(0, PLACEMENT.pack(x + drop, y - drop, *dark))
        for placement in placements:
            for texture, quads, count in line.runs:
                self._add_run(texture, [quads], [placement * count])
        return line.width

    def width_of(self, text: str, size: float, bold: bool = False, italic: bool = False) -> int:
        """The width of a line of text."""
        return self.typesetter.line(text, round(size), bold, italic, 0).width

    def extend(self, other: Drawing) -> None:
        """Add all of another drawing, such as one that is kept from frame to frame."""
        for texture, quads, placements in other.batches:
            self._add_run(texture or self.batches[-1][0], quads, placements)

    def _add(self, quad: bytes, colour: Rgba) -> None:
        _, quads, placements = self.batches[-1]
        quads.append(quad)
        placements.append(PLACEMENT.pack(0, 0, *colour))

    def _add_run(self, texture: Any, quads: list[bytes], placements: list[bytes]) -> None:
        last = self.batches[-1]
        if last[0] is None:  # Plain shapes go with any texture.
            last = self.batches[-1] = texture, last[1], last[2]
        elif last[0] is not texture:
            self.batches.append(last := (texture, [], []))
        last[1].extend(quads)
        last[2].extend(placements)
