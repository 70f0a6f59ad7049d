"""Draws the instrument panel: speedometer, gear, tachometer and the other bars."""

import string

from jounce.components import Hud
from jounce.engine.ui.canvas import Size, painting
from jounce.engine.ui.drawing import Drawing
from jounce.engine.ui.style import AMBER, CYAN, MUTED, RED, TRACK, WHITE, Rgba, faded
from jounce.systems.view.hud.gauges import Gauges

SEGMENTS = 28
RED_LINE = 0.86
EXTRA_COLOURS: dict[str, Rgba] = {
    "boost": AMBER,
    "nitrous": (170, 140, 255, 255),
    "power": WHITE,
    "throttle": WHITE,
    "stall": RED,
    "regen": CYAN,
    "lean": CYAN,
    "charge": (190, 235, 80, 255),
    "lift": AMBER,
    "health": (110, 220, 120, 255),
}


class Instruments:
    """The instrument panel. From the bottom: speed bar, speed and gear or height, revs, extras."""

    def draw(self, hud: Hud, gauges: Gauges, size: Size) -> None:
        """Draw the readings where the `Hud` puts them, in a viewport of this size."""
        across, up = size
        x, bottom, width, thick = hud.left * across, hud.bottom * up, hud.width * across, hud.height
        em = min(width / 17, up / 26)
        numbers = bottom + thick * up + 0.9 * em
        revs = numbers + 3.8 * em
        course = revs + 2.2 * em * (gauges.revs is not None)
        extras = course + 1.5 * em * bool(gauges.course)
        top = extras + 1.15 * em * len(gauges.extras) - 0.5 * em
        with painting(size) as canvas:
            canvas.panel(x - em, bottom - em, width + 2 * em, top - bottom + 2 * em, 0.8 * em)
            canvas.bar(x, bottom, width, thick * up, gauges.speed_bar, CYAN)
            _draw_numbers(canvas, gauges, x, numbers, width, em)
            if gauges.revs is not None:
                _draw_revs(canvas, gauges.revs, x, revs, width, em)
            canvas.text(gauges.course, x, course + 0.2 * em, 0.85 * em, bold=True)
            indent = 5.2 * em if "throttle" in gauges.extras else 4.4 * em
            for number, (name, share) in enumerate(gauges.extras.items()):
                y = extras + (0.1 + 1.15 * number) * em
                canvas.text(name.upper(), x, y, 0.75 * em, MUTED, bold=True)
                canvas.bar(x + indent, y, width - indent, 0.5 * em, share, EXTRA_COLOURS[name])


def _draw_numbers(
    canvas: Drawing, gauges: Gauges, x: float, y: float, width: float, em: float
) -> None:
    right, is_word = x + width - 3.2 * em, len(gauges.gear) > 3
    canvas.width_of(string.digits, 4.2 * em, True, True)  # A new glyph would delay a later frame.
    canvas.text(gauges.speed, right, y, 4.2 * em, align=1, bold=True, italic=True)
    canvas.text(gauges.unit, right + 0.6 * em, y, em, MUTED)
    size = (2.2 if gauges.height else 1.4 if is_word else 2.8) * em
    canvas.text(gauges.height or gauges.gear, x, y, size, AMBER, bold=True, italic=True)
    legend = "HEIGHT, m" if gauges.height else "GEAR" if gauges.gear and not is_word else ""
    canvas.text(legend, x, y + 2.5 * em, 0.75 * em, MUTED, bold=True)


def _draw_revs(canvas: Drawing, revs: float, x: float, y: float, width: float, em: float) -> None:
    pitch, lit, dim_red = width / (SEGMENTS - 0.3), round(revs * SEGMENTS), faded(RED, 0.32)
    for index in range(SEGMENTS):
        off, on = (dim_red, RED) if index + 0.5 > RED_LINE * SEGMENTS else (TRACK, WHITE)
        height = em * (0.7 + (index / SEGMENTS) ** 2)
        canvas.box(x + index * pitch, y, 0.7 * pitch, height, on if index < lit else off, 0.1 * em)
