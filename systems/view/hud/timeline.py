"""The replay viewer's seek bar."""

from jounce.engine.math import clamp
from jounce.engine.ui.canvas import Size, painting
from jounce.engine.ui.style import AMBER, MUTED

LEFT, WIDTH, BOTTOM, HEIGHT = 0.27, 0.46, 0.055, 0.044  # Of its panel, in shares of the screen.


class Timeline:
    """A bar that shows how far a replay has come, between the present time and the last."""

    def __init__(self) -> None:
        self._size = 0, 0

    def draw(self, share: float, now: str, end: str, size: Size) -> None:
        """Draw the bar filled to a share of its length, in a window of this size."""
        self._size = size
        x, y, width, height = self._panel()
        base, em = y + 0.33 * height, 0.48 * height
        with painting(size) as canvas:
            canvas.panel(x, y, width, height, height / 3)
            track = x + 2.4 * height, y + 0.4 * height, width - 4.8 * height, 0.2 * height
            canvas.bar(*track, share, AMBER)
            canvas.text(now, x + 0.4 * height, base, em, bold=True)
            canvas.text(end, x + width - 0.4 * height, base, em, MUTED, align=1)

    def share_at(self, x: float, y: float) -> float | None:
        """The share of the bar's length at which a pixel is, or None if it is off the panel."""
        left, bottom, width, height = self._panel()
        if not (0 < x - left < width and -height < y - bottom < 2 * height):
            return None
        return clamp((x - left - 2.4 * height) / (width - 4.8 * height), 0.0, 1.0)

    def _panel(self) -> tuple[float, float, float, float]:
        across, up = self._size
        return LEFT * across, BOTTOM * up, WIDTH * across, HEIGHT * min(up, 0.6 * across)
