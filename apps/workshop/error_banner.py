"""The banner that shows reload errors on screen. It does not need the `tune` extra."""

import textwrap

from jounce.engine.ui.widgets import MUTED, WidgetBatch

RED = (255, 110, 100, 255)
MAX_LENGTH = 500  # Characters of one error.
MAX_ERRORS = 3


class ErrorBanner:
    """Wrapped error messages over a footer, laid out again only when they change."""

    def __init__(self) -> None:
        self._batch = WidgetBatch()

    def draw(
        self, errors: list[str], footer: str, size: tuple[int, int], margins: tuple[float, float]
    ) -> None:
        """Draw across the top of the window, between left and right `margins` in pixels."""
        if self._batch.begin_layout((errors, footer, size, margins)):
            self._lay_out(errors, footer, margins[0], size[0] - margins[1], size[1])
        self._batch.draw()

    def _lay_out(
        self, errors: list[str], footer: str, left: float, right: float, window_height: int
    ) -> None:
        batch, em = self._batch, max(0.022 * window_height, 11)
        x, top = left + 0.6 * em, window_height - 0.6 * em
        width = max(right - left - 1.2 * em, 12 * em)
        columns = int((width - 2 * em) / (0.58 * em))  # A long path has no gap to break at.
        shown = (each[:MAX_LENGTH] for each in errors[:MAX_ERRORS])
        lines = [line for each in shown for line in textwrap.wrap(each, columns)]
        height = (1.35 * len(lines) + 2.5) * em
        batch.panel(x, top - height, width, height, 0.4 * em)
        batch.rectangle(x, top - height + 0.4 * em, 0.2 * em, height - 0.8 * em, RED)
        for number, line in enumerate(lines, 1):
            batch.text(line, x + em, top - (1.35 * number + 0.2) * em, em)
        batch.text(footer, x + em, top - height + 0.8 * em, 0.85 * em, MUTED)
