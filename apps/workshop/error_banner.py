"""The banner that shows reload errors on screen. It does not need the `tune` extra."""

import textwrap

from jounce.engine.ui.canvas import Size, painting
from jounce.engine.ui.style import MUTED, RED

MAX_LENGTH = 500  # Characters of one error.
MAX_ERRORS = 3


class ErrorBanner:
    """Wrapped error messages over a footer."""

    def draw(
        self, errors: list[str], footer: str, size: Size, margins: tuple[float, float]
    ) -> None:
        """Draw across the top of the window, between left and right `margins` in pixels."""
        em = max(0.022 * size[1], 11)
        x, top = margins[0] + 0.6 * em, size[1] - 0.6 * em
        width = max(size[0] - sum(margins) - 1.2 * em, 12 * em)
        columns = int((width - 2 * em) / (0.58 * em))  # A long path has no gap to break at.
        shown = (each[:MAX_LENGTH] for each in errors[:MAX_ERRORS])
        lines = [line for each in shown for line in textwrap.wrap(each, columns)]
        height = (1.35 * len(lines) + 2.5) * em
        with painting(size) as canvas:
            canvas.panel(x, top - height, width, height, 0.4 * em)
            canvas.box(x, top - height + 0.4 * em, 0.2 * em, height - 0.8 * em, RED)
            for number, line in enumerate(lines, 1):
                canvas.text(line, x + em, top - (1.35 * number + 0.2) * em, em)
            canvas.text(footer, x + em, top - height + 0.8 * em, 0.85 * em, MUTED)
