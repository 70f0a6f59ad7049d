"""Text over the scene: a game's own labels, and the list of keys."""

from collections.abc import Callable, Sequence
from typing import Any

from jounce.systems.view.widgets import AMBER, WHITE, Sheet, update

_SHADOW = (0, 0, 0, 170)


class Caption:
    """Plain text at a place given in shares of the screen. It grows away from the nearest edge."""

    def __init__(
        self, text: Callable[[], object] | str, at: tuple[float, float], size: float
    ) -> None:
        self._text, self._at, self._share = text, at, size
        self._sheet, self._size = Sheet(), (0, 0)
        self._labels: list[Any] = []

    def draw(self, size: tuple[int, int]) -> None:
        text = str(self._text() if callable(self._text) else self._text)
        if not text:
            return
        if size != self._size:
            self._size = size
            self._lay_out(*size)
        for label in self._labels:
            update(label, "text", text)
        self._sheet.draw()

    def _lay_out(self, across: int, up: int) -> None:
        self._sheet.delete()
        (x, y), height = self._at, self._share * up
        side = "left" if x < 0.4 else "right" if x > 0.6 else "center"
        style: dict[str, Any] = {"anchor_x": side, "align": side, "weight": "bold"}
        style |= {"multiline": True, "width": across}
        drop = max(height / 16, 1)
        self._labels = [
            self._sheet.text("", x * across + shift, y * up - shift, height, colour, **style)
            for shift, colour in ((drop, _SHADOW), (0, WHITE))
        ]


class KeyList:
    """A panel of keys and what they do."""

    def __init__(self) -> None:
        self._sheet = Sheet()
        self._layout: object = None

    def draw(self, lines: Sequence[tuple[str, str]], size: tuple[int, int]) -> None:
        if (lines, size) != self._layout:
            self._layout = lines, size
            self._lay_out(lines, *size)
        self._sheet.draw()

    def _lay_out(self, lines: Sequence[tuple[str, str]], across: int, up: int) -> None:
        sheet, pitch = self._sheet, min(up / max(len(lines) + 6, 26), across / 24)
        sheet.delete()
        middle, height, size = across / 2 - pitch, (len(lines) + 1.2) * pitch, 0.6 * pitch
        sheet.panel(middle - 8 * pitch, (up - height) / 2, 18 * pitch, height, 0.5 * pitch)
        for number, (keys, meaning) in enumerate(lines):
            y = (up + height) / 2 - (number + 1.3) * pitch
            sheet.text(keys, middle - pitch / 2, y, size, AMBER, anchor_x="right", weight="bold")
            sheet.text(meaning, middle + pitch / 2, y, size)
