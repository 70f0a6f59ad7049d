"""Text over the scene: labels, and table panels for keys, menus and scores."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from jounce.engine.ui.widgets import AMBER, MUTED, WHITE, WidgetBatch, set_if_changed, set_text

_SHADOW = (0, 0, 0, 170)
_HIGHLIGHT = (80, 205, 255, 70)
_NAMES, _MIDDLE = 0.3, 0.66  # Shares of a panel's width: where names end, and a choice's middle.


class TextLabel:
    """Plain text at a place given in shares of the screen. It grows away from the nearest edge."""

    def __init__(
        self,
        text: Callable[[], object] | str,
        at: tuple[float, float],
        size: float,
        plate: bool = False,
    ) -> None:
        """With `plate`, one line gets a backing panel for a shadow, to be legible over white."""
        self._text, self._at, self._share, self._plated = text, at, size, plate
        self._widgets = WidgetBatch()
        self._labels: list[Any] = []

    def draw(self, size: tuple[int, int]) -> None:
        """Draw the text in a window of this size, unless it is empty."""
        text = str(self._text() if callable(self._text) else self._text)
        if not text:
            return
        if self._widgets.begin_layout((size, self._plated and text)):
            self._lay_out(text, *size)
        for label in self._labels:
            set_text(label, text)
        self._widgets.draw()

    def _lay_out(self, text: str, across: int, up: int) -> None:
        widgets, (x, y), height = self._widgets, self._at, self._share * up
        side, before = ("left", 0) if x < 0.4 else ("right", 1) if x > 0.6 else ("center", 0.5)
        style: dict[str, Any] = {"anchor_x": side, "align": side, "weight": "bold"}
        style |= {"multiline": True, "width": across}
        x, y, drop = x * across, y * up, max(height / 16, 1)
        self._labels = [widgets.text(text, x, y, height, WHITE, **style)]
        if self._plated:
            width = self._labels[0].content_width
            left = x - before * width - height / 2
            widgets.panel(left, y - height / 2, width + height, 1.75 * height, height / 3)
        else:
            shadow = widgets.text(text, x + drop, y - drop, height, _SHADOW, behind=True, **style)
            self._labels.append(shadow)


class TableContent(NamedTuple):
    """The text that a `TablePanel` shows: rows of a name and a value, a title and a footer."""

    rows: Sequence[tuple[str, str]]
    title: str = ""
    footer: str = ""
    marked: int | None = None
    """The row that is highlighted."""
    choices: int = 0
    """How many of the first rows have their value between two arrows."""


class TableCell(NamedTuple):
    """The part of a `TablePanel` that is under the mouse."""

    row: int
    arrow: int
    """The nearer of a choice's two arrows, −1 or 1; or 0 over its name."""


class TablePanel:
    """A panel of two columns. `at` is a place on the screen, and the same place on the panel."""

    def __init__(self, at: tuple[float, float], width: float, size: float = 0.036) -> None:
        """`size` is a row's height as a share of the screen's, and `width` counts in those."""
        self._at, self._width, self._share = at, width, size
        self._widgets = WidgetBatch()
        self._highlights: list[Any] = []

    def draw(self, content: TableContent, size: tuple[int, int]) -> None:
        """Draw the panel in a window of this size. It is laid out only when its shape changes."""
        layout = size, len(content.rows), bool(content.title), bool(content.footer), content.choices
        if self._widgets.begin_layout(layout):
            self._lay_out(content, *size)
        texts = content.title, content.footer, *(text for row in content.rows for text in row)
        for label, text in zip(self._labels, texts, strict=True):
            set_text(label, text)
        for index, highlight in enumerate(self._highlights):
            set_if_changed(highlight, "visible", index == content.marked)
        self._widgets.draw()

    def cell_at(self, x: float, y: float) -> TableCell | None:
        """The cell that was last drawn at a pixel, or None if no row was."""
        for row, highlight in enumerate(self._highlights):
            if (x, y) in highlight:
                across = (x - highlight.x) / highlight.width
                return TableCell(row, 0 if across < _NAMES else -1 if across < _MIDDLE else 1)
        return None

    def _lay_out(self, content: TableContent, across: int, up: int) -> None:
        widgets, pitch = self._widgets, self._share * min(up, 0.6 * across)
        head, foot = 1.4 * bool(content.title), 1.2 * bool(content.footer)
        width, height = self._width * pitch, (len(content.rows) + head + foot + 0.8) * pitch
        x, y = self._at[0] * (across - width), self._at[1] * (up - height)
        widgets.panel(x, y, width, height, 0.4 * pitch)
        left, right, size = x + 0.6 * pitch, x + width - 0.6 * pitch, 0.6 * pitch
        self._labels = [
            widgets.text("", left, y + height - 1.25 * pitch, 1.3 * size, weight="bold"),
            widgets.text("", x + width / 2, y + 0.6 * pitch, 0.75 * size, MUTED, anchor_x="center"),
        ]
        self._highlights = []
        for number in range(len(content.rows)):
            base = y + height - (head + number + 1.1) * pitch
            self._highlights.append(
                widgets.rectangle(x, base - 0.3 * pitch, width, pitch, _HIGHLIGHT)
            )
            place, side = right, "right"
            if number < content.choices:  # The arrows stay put, to be clicked again and again.
                place, side = x + _MIDDLE * width, "center"
                widgets.text("‹", 2 * place - right, base, size, weight="bold")
                widgets.text("›", right, base, size, anchor_x="right", weight="bold")
            self._labels += [
                widgets.text("", left, base, size),
                widgets.text("", place, base, size, AMBER, anchor_x=side, weight="bold"),
            ]
