"""Draws a marker: a pin over a point in view, or an arrow at the screen's edge toward it."""

import math

from jounce.engine.math import clamp
from jounce.engine.ui.canvas import Size
from jounce.engine.ui.drawing import Drawing
from jounce.engine.ui.style import INK, PANEL, WHITE, Rgba, faded
from jounce.engine.ui.text import SMALLEST_TEXT

TEXT_HEIGHT = 0.024  # Of the viewport's.


def draw_marker(
    canvas: Drawing,
    size: Size,
    offset: tuple[float, float, float],
    caption: tuple[str, str],
    colour: Rgba,
    edge: bool,
) -> None:
    """Mark a point that lies at `offset` from the viewport's middle, as (x·depth, y·depth, depth).

    x and y are in pixels. The `caption` is a text and a fainter note. Without `edge`, a point that
    is out of view gets no arrow.
    """
    (right, up, depth), half_width, half_height = offset, size[0] / 2, size[1] / 2
    em = max(TEXT_HEIGHT * min(size[1], size[0]), SMALLEST_TEXT)
    reach, rise = half_width - 1.5 * em, half_height - 1.5 * em
    if depth > 0 and abs(right) <= reach * depth and abs(up) <= rise * depth:
        x, y = half_width + right / depth, half_height + up / depth
        _arrow(canvas, x, y + 0.6 * em, 0.6 * em, -math.pi / 2, colour)
        way, gap = (0.0, 1.0), 1.4 * em
    elif edge:
        up += min(depth, 0.0) * half_height  # What is behind is pointed at from below.
        up = up if up or right else -1.0
        scale = 1 / max(abs(right) / reach, abs(up) / rise) if reach > 0 < rise else 0.0
        x, y, angle = half_width + right * scale, half_height + up * scale, math.atan2(up, right)
        _arrow(canvas, x, y, 0.85 * em, angle, colour)
        way, gap = (-math.cos(angle), -math.sin(angle)), 1.15 * em
    else:
        return
    text, note = caption
    if not text and not note:
        return
    text_width = min(canvas.width_of(text, em, True), 14 * em)
    space = 0.5 * em * bool(text and note)
    wide, high = (text_width + space + canvas.width_of(note, em)) / 2 + 0.6 * em, 0.8 * em
    # Move the plate along `way` until the nearer of its sides is `gap` from the arrow.
    shift = 1 / max(abs(way[0]) / (wide + gap), abs(way[1]) / (high + gap))
    left = round(clamp(x + way[0] * shift, wide + 2, size[0] - wide - 2) - wide)
    bottom = round(min(y + way[1] * shift, size[1] - high - 2) - high)
    opacity, base = colour[3] / 255, bottom + 0.45 * em
    canvas.box(left, bottom, round(2 * wide), round(2 * high), faded(PANEL, opacity), high)
    canvas.text(text, left + 0.6 * em, base, em, faded(WHITE, opacity), bold=True, fit=14 * em)
    canvas.text(note, left + 0.6 * em + text_width + space, base, em, colour)


def _arrow(canvas: Drawing, x: float, y: float, radius: float, angle: float, colour: Rgba) -> None:
    """An arrowhead on a larger, dark one, to stand out from any background."""
    canvas.arrow(x, y, 1.35 * radius, angle, faded(INK, 0.6 * colour[3] / 255))
    canvas.arrow(x, y, radius, angle, colour)
