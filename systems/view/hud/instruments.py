"""Draws the instrument panel: speedometer, gear, tachometer and the other bars."""

from typing import Any

from jounce.components import Hud
from jounce.engine.ui.widgets import (
    AMBER,
    CYAN,
    MUTED,
    TRACK,
    WHITE,
    Bar,
    Rgba,
    WidgetBatch,
    set_text,
)
from jounce.systems.view.hud.gauges import Gauges

SEGMENTS = 28
RED_LINE = 0.86
RED: Rgba = (255, 72, 60, 255)
DIM_RED: Rgba = (255, 72, 60, 80)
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

    def __init__(self) -> None:
        self._widgets = WidgetBatch()
        self._lit = 0

    def draw(self, hud: Hud, gauges: Gauges, size: tuple[int, int]) -> None:
        """Draw the readings where the `Hud` puts them, in a window of this size."""
        shown = gauges.revs is None, _legend(gauges), _is_word(gauges), not gauges.course
        layout = size, bytes(hud.row()), *shown, *gauges.extras
        if self._widgets.begin_layout(layout):
            self._lay_out(hud, gauges, *size)
        self._speed.show(gauges.speed)
        set_text(self._gear, gauges.height or gauges.gear)
        set_text(self._course, gauges.course)
        self._speed_bar.show(gauges.speed_bar)
        for name, share in gauges.extras.items():
            self._extras[name].show(share)
        if gauges.revs is not None:
            self._light(max(round(gauges.revs * SEGMENTS), 0))
        self._widgets.draw()

    def _light(self, count: int) -> None:
        for index in range(*sorted((self._lit, count))):
            self._segments[index].color = _colour(index, lit=index < count)
        self._lit = count

    def _lay_out(self, hud: Hud, gauges: Gauges, across: int, up: int) -> None:
        widgets = self._widgets
        x, bottom, width = hud.left * across, hud.bottom * up, hud.width * across
        em = min(width / 17, up / 36)
        self._speed_bar = widgets.bar(x, bottom, width, hud.height * up, CYAN)
        y = bottom + hud.height * up + 0.9 * em
        self._lay_out_numbers(gauges, x, y, width, em)
        y += (3.3 if gauges.revs is not None else 3.7) * em
        self._segments: list[Any] = []
        self._lit = 0
        if gauges.revs is not None:
            self._lay_out_revs(x, y + 0.5 * em, width, em)
            y += 2.2 * em
        self._course = widgets.text("", x, y + 0.5 * em, 0.85 * em, WHITE, weight="bold")
        y += 1.5 * em * bool(gauges.course)
        self._extras: dict[str, Bar] = {}
        indent = (5.2 if "throttle" in gauges.extras else 4.2) * em
        for name in gauges.extras:
            y += 0.5 * em
            widgets.text(name.upper(), x, y, 0.7 * em, MUTED, weight="bold")
            colour = EXTRA_COLOURS[name]
            self._extras[name] = widgets.bar(x + indent, y, width - indent, 0.45 * em, colour)
            y += 0.6 * em
        widgets.panel(x - em, bottom - em, width + 2 * em, y - bottom + 2 * em, 0.8 * em)

    def _lay_out_numbers(self, gauges: Gauges, x: float, y: float, width: float, em: float) -> None:
        text, right = self._widgets.text, x + width - 3.2 * em
        self._speed = self._widgets.readout(right, y, 4.2 * em, weight="bold", italic=True)
        text(gauges.unit, right + 0.6 * em, y, em, MUTED)
        size = (2.2 if gauges.height else 1.4 if _is_word(gauges) else 2.8) * em
        self._gear = text("", x, y, size, AMBER, weight="bold", italic=True)
        text(_legend(gauges), x, y + 2.6 * em, 0.7 * em, MUTED, weight="bold")

    def _lay_out_revs(self, x: float, y: float, width: float, em: float) -> None:
        pitch = width / (SEGMENTS - 0.3)
        for index in range(SEGMENTS):
            height = em * (0.7 + (index / SEGMENTS) ** 2)
            box = x + index * pitch, y, 0.7 * pitch, height
            self._segments.append(self._widgets.rectangle(*box, _colour(index, lit=False)))


def _colour(segment: int, lit: bool) -> Rgba:
    if segment + 0.5 > RED_LINE * SEGMENTS:
        return RED if lit else DIM_RED
    return WHITE if lit else TRACK


def _is_word(gauges: Gauges) -> bool:
    return len(gauges.gear) > 3


def _legend(gauges: Gauges) -> str:
    return "HEIGHT, m" if gauges.height else "GEAR" if gauges.gear and not _is_word(gauges) else ""
