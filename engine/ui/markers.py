"""Draws markers: a pin over a point in view, or an arrow at the screen's edge toward it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from jounce.engine.math import clamp
from jounce.engine.ui.canvas import Size
from jounce.engine.ui.drawing import Drawing
from jounce.engine.ui.style import INK, PANEL, WHITE, Rgba, faded
from jounce.engine.ui.text import SMALLEST_TEXT

TEXT_HEIGHT = 0.024  # Of the viewport's shorter side.
LONGEST_TEXT = 14  # In text heights.


class Pin(NamedTuple):
    """A marker as one camera sees it."""

    offset: tuple[float, float, float]
    """(x·depth, y·depth, depth), with x and y in pixels from the viewport's middle."""
    text: str
    note: str
    """It follows the text, in the pin's colour."""
    colour: Rgba
    edge: bool
    """Whether it is pointed at while it is out of view."""


class _Callout(NamedTuple):
    """Where a pin's arrow is, and the way and the gap from that to its caption."""

    x: float
    y: float
    way: tuple[float, float]
    gap: float


def draw_pins(canvas: Drawing, size: Size, pins: Sequence[Pin], floor: float = 0.0) -> None:
    """Draw pins, the first on top. A caption that an earlier one would cover is left out.

    An arrow at the edge stays above the lowest `floor` pixels.
    """
    em = max(TEXT_HEIGHT * min(size), SMALLEST_TEXT)
    callouts = [(pin, _draw_arrow(canvas, size, pin, em, floor)) for pin in reversed(pins)]
    plates: list[tuple[float, float, float]] = []  # Each one's middle, and half its width.
    for pin, callout in reversed(callouts):
        if not callout or not (pin.text or pin.note):
            continue
        indent = min(canvas.width_of(pin.text, em, True), LONGEST_TEXT * em)
        indent += 0.5 * em * bool(pin.text and pin.note)
        wide, high = (indent + canvas.width_of(pin.note, em)) / 2 + 0.6 * em, 0.8 * em
        # Move the plate along `way` until the nearer of its sides is `gap` from the arrow.
        x, y, way, gap = callout
        shift = 1 / max(abs(way[0]) / (wide + gap), abs(way[1]) / (high + gap))
        x = clamp(x + way[0] * shift, wide + 2, size[0] - wide - 2)
        y = min(y + way[1] * shift, size[1] - high - 2)
        if any(abs(y - b) < 1.5 * high and abs(x - a) < wide + half - em for a, b, half in plates):
            continue
        plates.append((x, y, wide))
        left, bottom, opacity = round(x - wide), round(y - high), pin.colour[3] / 255
        canvas.box(left, bottom, round(2 * wide), round(2 * high), faded(PANEL, opacity), high)
        x, y = left + 0.6 * em, bottom + 0.45 * em
        canvas.text(pin.text, x, y, em, faded(WHITE, opacity), bold=True, fit=LONGEST_TEXT * em)
        canvas.text(pin.note, x + indent, y, em, pin.colour)


def _draw_arrow(canvas: Drawing, size: Size, pin: Pin, em: float, floor: float) -> _Callout | None:
    """An arrowhead on a larger, dark one, to stand out from any background."""
    (right, up, depth), half_width, half_height = pin.offset, size[0] / 2, size[1] / 2
    reach, rise = max(half_width - 1.5 * em, 1.0), max(half_height - 1.5 * em, 1.0)
    drop = max(rise - floor * pin.edge, 1.0)
    if depth > 0 and abs(right) <= reach * depth and -drop * depth <= up <= rise * depth:
        x, y = half_width + right / depth, half_height + up / depth + 0.6 * em
        radius, angle, gap = 0.6 * em, -math.pi / 2, 0.8 * em
    elif pin.edge:
        up += min(depth, 0.0) * half_height  # What is behind is pointed at from below.
        up = up if up or right else -1.0
        scale = 1 / max(abs(right) / reach, up / rise, -up / drop)
        x, y = half_width + right * scale, half_height + up * scale
        radius, angle, gap = 0.85 * em, math.atan2(up, right), 1.15 * em
    else:
        return None
    canvas.arrow(x, y, 1.35 * radius, angle, faded(INK, 0.6 * pin.colour[3] / 255))
    canvas.arrow(x, y, radius, angle, pin.colour)
    return _Callout(x, y, (-math.cos(angle), -math.sin(angle)), gap)
