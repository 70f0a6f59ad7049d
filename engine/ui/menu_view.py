"""Draws a `Menu`, and knows what is under the mouse. Lengths count in heights of a plain row."""

import itertools
import math
from typing import NamedTuple

from jounce.engine.ui.canvas import Size, painting
from jounce.engine.ui.drawing import Drawing
from jounce.engine.ui.menu import Menu, MenuRow
from jounce.engine.ui.style import AMBER, INK, MUTED, TRACK, WHITE, Rgba, faded

ROW_HEIGHT = 0.06  # Of the screen's.
CARDS, CARD_WIDTH, CARD_GAP = 5, 3.1, 0.18
CARD_HEIGHT = CARD_WIDTH * 9 / 16
PREVIEW_WIDTH, MARGIN, TEXT = 9.6, 0.55, 0.47
_NOTE, _NOTE_PITCH, _NOTE_LINES = 0.4, 0.54, 6
_BACKDROP: Rgba = (6, 9, 16, 110)
_SOLID: Rgba = (16, 21, 32, 236)
_SELECTED: Rgba = (255, 255, 255, 26)
_DIMMED: Rgba = (165, 170, 180, 255)


class MenuTarget(NamedTuple):
    """What a click would work: a row, and in that a `step` from its value or an `option`."""

    row: int
    step: int = 0
    option: int | None = None


class MenuView:
    """A panel with a menu's title, as many of its rows as fit, and a description."""

    def __init__(self, menu: Menu, at: tuple[float, float] = (0.5, 0.5), dims: bool = True) -> None:
        """`at` is a place on the screen and the same on the panel. `dims` darkens the scene."""
        self.menu, self._at, self._dims = menu, at, dims
        rows = menu.rows
        self._has_cards = [
            not isinstance(row.options, range) and any(menu.sprite(row, o) for o in row.options)
            for row in rows
        ]
        self._heights = [1.08 + (CARD_HEIGHT + 0.2) * cards for cards in self._has_cards]
        self._has_preview = any(menu.sprite(row) for row in rows)
        self._width = 13.0 if any(row.options for row in rows) else 9.0
        if any(self._has_cards):
            self._width = CARDS * (CARD_WIDTH + CARD_GAP) - CARD_GAP + 0.8
        self._first, self._first_cards = 0, [0] * len(rows)
        self._unit = 1.0
        self._areas: list[tuple[float, float, float, float, MenuTarget]] = []
        self._tracks: dict[int, tuple[float, float]] = {}  # Each slider's left end and length.

    def target_at(self, x: float, y: float) -> MenuTarget | None:
        """What was last drawn at a pixel, if it was a part of a row."""
        for left, bottom, width, height, target in reversed(self._areas):
            if 0 <= x - left < width and 0 <= y - bottom < height:
                on_track = target.row in self._tracks and target.option is not None
                return target._replace(option=self.slider_at(target.row, x)) if on_track else target
        return None

    def slider_at(self, row: int, x: float) -> int | None:
        """The option of a slider that is nearest to a pixel's column; None if it is no slider."""
        if row not in self._tracks:
            return None
        (left, length), last = self._tracks[row], len(self.menu.rows[row].options) - 1
        return round(min(max((x - left) / length, 0.0), 1.0) * last)

    def draw(self, size: Size) -> None:
        """Draw the menu in a window of this size."""
        menu, (across, up) = self.menu, size
        wide = self._width + 2 * MARGIN + (PREVIEW_WIDTH + MARGIN) * self._has_preview
        unit = self._unit = max(min(ROW_HEIGHT * up, 0.96 * across / wide), 1.0)
        self._areas = []
        with painting(size) as canvas:
            inner = wide - 2 * MARGIN - 0.8
            intro = self._lines(canvas, menu.text, inner)
            head = 1.35 * bool(menu.title) + (_NOTE_PITCH * len(intro) + 0.3) * bool(intro)
            note_width = PREVIEW_WIDTH if self._has_preview else inner
            notes = (self._lines(canvas, str(t), note_width) for t in menu.descriptions.values())
            note = max((_NOTE_PITCH * len(lines) + 0.3 for lines in notes), default=0.0)
            foot = 0.0 if self._has_preview else note
            body = min(sum(self._heights), 0.95 * up / unit - head - foot - 2 * MARGIN)
            body = max(body, *self._heights, (PREVIEW_WIDTH * 9 / 16 + note) * self._has_preview)
            width, height = wide * unit, (head + body + foot + 2 * MARGIN) * unit
            x, y = round(self._at[0] * (across - width)), round(self._at[1] * (up - height))
            if self._dims:
                canvas.box(0, 0, across, up, _BACKDROP)
            canvas.box(x, y, round(width), round(height), _SOLID, 0.45 * unit)
            left, top = x + MARGIN * unit, y + height - MARGIN * unit
            self._draw_head(canvas, intro, left + 0.4 * unit, top, inner * unit)
            top -= head * unit
            self._draw_rows(canvas, left, top, body)
            if self._has_preview:
                left += (self._width + MARGIN) * unit
                top = self._draw_preview(canvas, left, top)
            else:
                left, top = left + 0.4 * unit, top - body * unit
            lines = self._lines(canvas, menu.description(), note_width)
            self._draw_note(canvas, lines, left, top - 0.2 * unit, note_width * unit)

    def _lines(self, canvas: Drawing, text: str, width: float) -> list[str]:
        size, pixels = round(_NOTE * self._unit), round(width * self._unit)
        return canvas.typesetter.wrapped(text, size, pixels)[:_NOTE_LINES]

    def _draw_head(
        self, canvas: Drawing, intro: list[str], x: float, top: float, fit: float
    ) -> None:
        unit, title = self._unit, self.menu.title
        if title:
            size = 0.85 * unit
            size *= max(
                min(fit / max(canvas.width_of(title, size, True, True), 1), 1.02) - 0.02, 0.5
            )
            canvas.text(title, x, top - 0.85 * unit, size, bold=True, italic=True, fit=fit)
        self._draw_note(canvas, intro, x, top - 1.2 * unit * bool(title), fit)

    def _draw_note(
        self, canvas: Drawing, lines: list[str], x: float, top: float, fit: float
    ) -> None:
        for number, line in enumerate(lines):
            base = top - (0.45 + _NOTE_PITCH * number) * self._unit
            canvas.text(line, x, base, _NOTE * self._unit, MUTED, fit=fit)

    def _draw_preview(self, canvas: Drawing, x: float, top: float) -> float:
        """Draw the selected row's picture. Returns its bottom."""
        width = PREVIEW_WIDTH * self._unit
        height, radius = width * 9 / 16, 0.25 * self._unit
        if sprite := self.menu.sprite(self.menu.row):
            canvas.texture(sprite.texture(width, height), x, top - height, radius)
        else:
            canvas.box(x, top - height, width, height, faded(TRACK, 0.3), radius)
        return top - height

    def _draw_rows(self, canvas: Drawing, x: float, top: float, room: float) -> None:
        """Draw the rows that fit, scrolled no more than the selected one needs."""
        ends, selected = [0.0, *itertools.accumulate(self._heights)], self.menu.selected
        self._first, unit, room = min(self._first, selected), self._unit, room + 1e-6
        while ends[selected + 1] - ends[self._first] > room:
            self._first += 1
        while self._first and ends[-1] - ends[self._first - 1] <= room:
            self._first -= 1
        start = ends[self._first]
        for number in range(self._first, len(self._heights)):
            if ends[number + 1] - start <= room:
                self._draw_row(canvas, number, x, top - (ends[number] - start) * unit)
        if ends[-1] > room:
            right, thick, scale = x + (self._width + 0.2) * unit, 0.1 * unit, room * unit / ends[-1]
            low = top - min((start + room) * scale, room * unit)
            canvas.box(right, top - room * unit, thick, room * unit, TRACK, thick)
            canvas.box(right, low, thick, room * scale, MUTED, thick)

    def _draw_row(self, canvas: Drawing, number: int, x: float, top: float) -> None:
        menu, unit, width = self.menu, self._unit, self._width * self._unit
        row, height = menu.rows[number], self._heights[number] * unit
        is_selected, is_button = number == menu.selected, not row.options
        self._areas.append((x, top - height, width, height, MenuTarget(number)))
        if is_selected or is_button:
            fill = faded(TRACK, 0.3) if not is_selected else AMBER if is_button else _SELECTED
            canvas.box(x, top - height + 0.1 * unit, width, height - 0.1 * unit, fill, 0.22 * unit)
        left, middle = x + 0.4 * unit, top - 0.49 * unit
        colour = INK if is_selected and is_button else WHITE if is_selected or is_button else MUTED
        fit = width - 1.4 * unit if is_button else 0.4 * width
        base = middle - 0.17 * unit
        canvas.text(str(row.name), left, base, TEXT * unit, colour, bold=True, fit=fit)
        span = x + 0.46 * width, x + width - 0.4 * unit
        if isinstance(row.options, range):
            self._draw_slider(canvas, number, *span, middle)
        elif not is_button:
            self._draw_choice(canvas, number, *span, middle)
        elif is_selected:
            canvas.arrow(span[1] - 0.15 * unit, middle, 0.17 * unit, 0, INK)
        if self._has_cards[number]:
            self._draw_cards(canvas, number, left, top - (0.95 + CARD_HEIGHT) * unit)

    def _draw_choice(
        self, canvas: Drawing, number: int, left: float, right: float, y: float
    ) -> None:
        """The value between two arrows, which stay put to be clicked again and again."""
        unit, half = self._unit, (right - left) / 2
        row, is_selected = self.menu.rows[number], number == self.menu.selected
        place, colour = (left + half, y - 0.17 * unit), AMBER if is_selected else WHITE
        fit = 2 * half - 1.2 * unit
        canvas.text(str(row.value), *place, TEXT * unit, colour, align=0.5, bold=True, fit=fit)
        for step, start in (-1, left - 0.4 * unit), (1, left + half):
            x, angle = left + half + step * (half - 0.15 * unit), math.pi * (step < 0)
            canvas.arrow(x, y, 0.17 * unit, angle, AMBER if is_selected else faded(MUTED, 0.5))
            area = start, y - unit / 2, half + 0.4 * unit, unit
            self._areas.append((*area, MenuTarget(number, step)))

    def _draw_slider(
        self, canvas: Drawing, number: int, left: float, right: float, y: float
    ) -> None:
        unit, row = self._unit, self.menu.rows[number]
        colour = AMBER if number == self.menu.selected else WHITE
        length, share = right - left - 1.5 * unit, row.index / max(len(row.options) - 1, 1)
        canvas.bar(left, y - 0.07 * unit, length, 0.14 * unit, share, colour)
        canvas.dot(left + share * length, y, 0.2 * unit, colour)
        canvas.text(str(row.value), right, y - 0.17 * unit, TEXT * unit, colour, align=1, bold=True)
        self._tracks[number] = left, length
        area = left - 0.4 * unit, y - unit / 2, length + 0.8 * unit, unit
        self._areas.append((*area, MenuTarget(number, option=0)))

    def _draw_cards(self, canvas: Drawing, number: int, x: float, y: float) -> None:
        """A strip of the options' pictures, which scrolls to show the chosen one's neighbours."""
        unit, row = self._unit, self.menu.rows[number]
        first = min(max(self._first_cards[number], row.index - CARDS + 2), row.index - 1)
        first = self._first_cards[number] = max(min(first, len(row.options) - CARDS), 0)
        width, height = round(CARD_WIDTH * unit), round(CARD_HEIGHT * unit)
        for index in range(first, min(first + CARDS, len(row.options))):
            box = (
                round(x + (index - first) * (CARD_WIDTH + CARD_GAP) * unit),
                round(y),
                width,
                height,
            )
            self._draw_card(canvas, row, index, box)
            self._areas.append((*box, MenuTarget(number, option=index)))

    def _draw_card(self, canvas: Drawing, row: MenuRow, index: int, box: tuple[int, ...]) -> None:
        (x, y, width, height), unit, option = box, self._unit, row.options[index]
        is_chosen, radius, rim = index == row.index, 0.16 * unit, max(round(0.07 * unit), 1)
        if sprite := self.menu.sprite(row, option):
            tint = WHITE if is_chosen else _DIMMED
            canvas.texture(sprite.texture(width, height), x, y, radius, tint)
        else:
            canvas.box(x, y, width, height, TRACK, radius)
            middle = x + width / 2, y + height / 2 - 0.14 * unit
            canvas.text(str(option), *middle, _NOTE * unit, align=0.5, bold=True, fit=0.9 * width)
        if is_chosen:
            frame = x - rim, y - rim, width + 2 * rim, height + 2 * rim
            canvas.box(*frame, AMBER if row is self.menu.row else WHITE, radius + rim, rim + 0.5)
