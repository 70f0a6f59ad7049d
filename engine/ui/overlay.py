"""The widgets that stand at a place on the screen: labels, tables, bars and images.

Places and sizes are shares of the viewport, and each `draw` is given the viewport's size in pixels.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from jounce.engine.ui.canvas import Size, painting
from jounce.engine.ui.sprites import ImageSource, Sprite
from jounce.engine.ui.style import AMBER, MUTED, WHITE, Live, faded, now, rgba
from jounce.engine.ui.text import CAP_HEIGHT, LINE_PITCH, SMALLEST_TEXT

Shares = tuple[float, float]

_ROW_TEXT = 0.62  # Of a table row's height.


def _legible(height: float) -> float:
    """A text's height in pixels, enlarged a little where it would be tiny, as on a split screen."""
    return max(height, min(SMALLEST_TEXT, 1.5 * height))


class TextLabel:
    """Plain text at a place given in shares of the screen. It grows away from the nearest edge."""

    def __init__(
        self,
        text: Live[object],
        at: Shares,
        size: float,
        plate: bool = False,
        color: Live[str] = "white",
    ) -> None:
        """With `plate`, it gets a backing panel for a shadow, to be legible over white."""
        self._text, self._at, self._share, self._plated, self._color = text, at, size, plate, color
        self._align = 0.0 if at[0] < 0.4 else 1.0 if at[0] > 0.6 else 0.5

    def draw(self, size: Size) -> None:
        """Draw the text, unless it is empty."""
        text = now(self._text)
        if text is None or not (text := str(text)):
            return
        x, y, height = self._at[0] * size[0], self._at[1] * size[1], _legible(self._share * size[1])
        colour, align, plated = rgba(now(self._color)), self._align, self._plated
        with painting(size) as canvas:
            lines = text.splitlines()
            if any(canvas.width_of(line, height, True) > size[0] for line in lines):
                lines = canvas.typesetter.wrapped(text, round(height), round(0.85 * size[0]))
            if plated:
                width = max(canvas.width_of(line, height, True) for line in lines)
                more, pad = (len(lines) - 1) * LINE_PITCH * height, 0.6 * height
                left, bottom = x - align * width - pad, y - more - height / 2
                canvas.panel(left, bottom, width + 2 * pad, more + 1.72 * height, 0.4 * height)
            for line in lines:
                canvas.text(line, x, y, height, colour, align=align, bold=True, shadow=not plated)
                y -= LINE_PITCH * height


class TableContent(NamedTuple):
    """The text that a `TablePanel` shows: rows of a name and a value, under a title."""

    rows: Sequence[tuple[str, str]]
    title: str = ""
    marked: int | None = None
    """The row that is highlighted."""


class TablePanel:
    """A panel of two columns. `at` is a place on the screen, and the same place on the panel."""

    def __init__(self, at: Shares, width: float, size: float = 0.036) -> None:
        """`size` is a row's height as a share of the screen's, and `width` counts in those."""
        self._at, self._width, self._share = at, width, size

    def draw(self, content: TableContent, size: Size) -> None:
        """Draw the panel. A name that would run into its value is cut short."""
        (across, up), rows = size, len(content.rows) + bool(content.title)
        pitch = _legible(_ROW_TEXT * self._share * min(up, 0.6 * across)) / _ROW_TEXT
        pitch = min(pitch, up / (rows + 0.8))
        width, height = self._width * pitch, (rows + 0.8) * pitch
        x, y = self._at[0] * (across - width), self._at[1] * (up - height)
        left, room, em = x + 0.6 * pitch, width - 1.2 * pitch, _ROW_TEXT * pitch
        base, inset = y + height - 1.12 * pitch, 0.25 * pitch
        with painting(size) as canvas:
            canvas.panel(x, y, width, height, 0.4 * pitch)
            if content.title:
                canvas.text(content.title.upper(), left, base, 0.8 * em, MUTED, bold=True, fit=room)
                base -= pitch
            for number, (name, value) in enumerate(content.rows):
                if is_marked := number == content.marked:
                    row = x + inset, base - 0.28 * pitch, width - 2 * inset, pitch
                    canvas.box(*row, faded(AMBER, 0.24), inset)
                used = canvas.text(
                    value, left + room, base, em, AMBER, align=1, bold=True, fit=room
                )
                canvas.text(name, left, base, em, bold=is_marked, fit=max(room - used - em / 3, 1))
                base -= pitch


class ProgressBar:
    """A bar on a panel, under its caption. It is placed as a `TablePanel` is."""

    def __init__(
        self,
        value: Live[float | None],
        at: Shares,
        size: Shares,
        text: Live[object],
        color: Live[str],
    ) -> None:
        self._value, self._at, self._shares = value, at, size
        self._text, self._color = text, color

    def draw(self, size: Size) -> None:
        """Draw the bar, filled by its value from 0 to 1; or nothing, if that is None."""
        if (value := now(self._value)) is None:
            return
        (across, up), text = size, str(now(self._text))
        width, height = round(self._shares[0] * across), max(round(self._shares[1] * up), 2)
        em, pad = max(0.022 * up, SMALLEST_TEXT), max(round(0.009 * up), 2)
        whole = width + 2 * pad, height + 2 * pad + (CAP_HEIGHT * em + pad) * bool(text)
        x, y = round(self._at[0] * (across - whole[0])), round(self._at[1] * (up - whole[1]))
        with painting(size) as canvas:
            canvas.panel(x, y, *whole, pad + min(height / 2, pad))
            canvas.bar(x + pad, y + pad, width, height, value, rgba(now(self._color)))
            base = y + height + 1.8 * pad
            canvas.text(text, x + 1.3 * pad, base, em, WHITE, bold=True, fit=width)


class ImageBox:
    """A picture, which keeps its proportions. It is placed as a `TablePanel` is."""

    def __init__(self, source: Live[ImageSource | None], at: Shares, size: float) -> None:
        """`size` is its height. A file that is given outright is read now."""
        self._source, self._at, self._share = source, at, size
        self._shown: tuple[object, Sprite] | None = None
        if not callable(source):
            self._shown = source, Sprite(source)

    def draw(self, size: Size) -> None:
        """Draw the picture, unless its function returns None."""
        if (source := now(self._source)) is None:
            return
        last = self._shown and self._shown[0]
        is_same = source is last if isinstance(source, Image.Image) else source == last
        if not (self._shown and is_same):
            self._shown = source, Sprite(source)
        sprite, height = self._shown[1], self._share * size[1]
        texture = sprite.texture(sprite.aspect * height, height)
        x, y = self._at[0] * (size[0] - texture.width), self._at[1] * (size[1] - texture.height)
        with painting(size) as canvas:
            canvas.texture(texture, x, y)
