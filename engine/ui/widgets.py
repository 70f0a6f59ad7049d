"""2D widgets, over pyglet's shapes and labels. Sizes are in pixels, from the bottom left."""

from __future__ import annotations

import functools
import itertools
import string
from collections.abc import Callable, Sequence
from typing import Any

import pyglet

Rgba = tuple[int, int, int, int]

WHITE: Rgba = (255, 255, 255, 255)
MUTED: Rgba = (190, 200, 214, 255)
AMBER: Rgba = (255, 190, 70, 255)
CYAN: Rgba = (80, 205, 255, 255)
TRACK: Rgba = (255, 255, 255, 45)
FONTS = ["Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans"]


class WidgetBatch:
    """Widgets that are drawn in one batch, in layers: panels, shapes, bars and dots, then text."""

    def __init__(self) -> None:
        self._batch = pyglet.graphics.Batch()
        self._layers = [pyglet.graphics.Group(order) for order in range(4)]
        self._parts: list[Any] = []
        self._layout: object = None

    def begin_layout(self, layout: object) -> bool:
        """Remove every widget and return True, if what they were laid out for has changed."""
        if layout == self._layout:
            return False
        self._layout = layout
        while self._parts:
            self._parts.pop().delete()
        return True

    def panel(self, x: float, y: float, width: float, height: float, radius: float) -> None:
        """Add a dark, translucent background with rounded corners."""
        shape = pyglet.shapes.RoundedRectangle(
            x, y, width, height, radius, 6, (14, 18, 26, 200), **self._on(0)
        )
        self._parts.append(shape)

    def rectangle(self, x: float, y: float, width: float, height: float, colour: Rgba) -> Any:
        """Add a filled rectangle, and return pyglet's shape."""
        self._parts.append(pyglet.shapes.Rectangle(x, y, width, height, colour, **self._on(1)))
        return self._parts[-1]

    def bar(self, x: float, y: float, width: float, height: float, colour: Rgba) -> Bar:
        """Add an empty progress bar, on a faint track."""
        self.rectangle(x, y, width, height, TRACK)
        self._parts.append(pyglet.shapes.Rectangle(x, y, 0, height, colour, **self._on(2)))
        return Bar(self._parts[-1], width)

    def line(
        self, start: Sequence[float], end: Sequence[float], width: float, colour: Rgba
    ) -> None:
        """Add a straight line between two points."""
        (x, y), (to_x, to_y) = start, end
        self._parts.append(pyglet.shapes.Line(x, y, to_x, to_y, width, colour, **self._on(1)))

    def picture(self, image: Any, x: float, y: float) -> None:
        """Add a Pillow RGBA image, with its first row at the bottom."""
        data = pyglet.image.ImageData(image.width, image.height, "RGBA", image.tobytes())
        self._parts.append(pyglet.sprite.Sprite(data, x, y, **self._on(1)))

    def dot(self, radius: float, colour: Rgba) -> Any:
        """Add a filled circle at the origin, and return pyglet's shape, to be moved."""
        self._parts.append(pyglet.shapes.Circle(0, 0, radius, 12, colour, **self._on(2)))
        return self._parts[-1]

    def text(
        self, text: str, x: float, y: float, size: float, colour: Rgba = WHITE, **style: Any
    ) -> Any:
        """Add plain text, and return pyglet's label. With `behind=True`, other text covers it."""
        points = max(round(0.75 * size), 4)
        style |= {"font_name": FONTS, "font_size": points, "color": colour}
        style |= self._on(2 if style.pop("behind", False) else 3)
        self._parts.append(pyglet.text.Label(text, round(x), round(y), **style))
        return self._parts[-1]

    def readout(self, right: float, y: float, size: float, **style: Any) -> Readout:
        """Add a right-aligned number that is cheap to change in each frame."""

        def digit(text: str, place: int) -> Any:
            label = self.text(text, right, y, size, anchor_x="right", **style)
            label.x, label.visible = label.x - place * label.content_width, False
            return label

        return Readout(digit)

    def draw(self) -> None:
        """Draw every widget into the current framebuffer."""
        self._batch.draw()

    def _on(self, layer: int) -> dict[str, Any]:
        return {"batch": self._batch, "group": self._layers[layer]}


class Bar:
    """A progress bar, which fills from the left."""

    def __init__(self, fill: Any, width: float) -> None:
        self._fill, self._width = fill, width

    def show(self, share: float) -> None:
        """Fill a share of the bar, from 0 to 1."""
        set_if_changed(self._fill, "width", round(share * self._width))


class Readout:
    """A whole number that changes often. Each digit is laid out once, and then shown or hidden."""

    def __init__(self, digit: Callable[[str, int], Any]) -> None:
        self._digit = functools.cache(digit)
        self._shown: set[Any] = set()
        for each in itertools.product(string.digits, range(3)):  # A new glyph would delay a frame.
            self._digit(*each)

    def show(self, text: str) -> None:
        """Show these digits in place of the last."""
        wanted = {self._digit(each, place) for place, each in enumerate(reversed(text))}
        for label in wanted ^ self._shown:
            label.visible = label in wanted
        self._shown = wanted


def set_text(label: Any, text: str) -> None:
    """Change a label's text in one layout. pyglet alone would do two: emptied, and refilled."""
    if label.text != text:
        label.begin_update()
        label.text = text
        label.end_update()


def set_if_changed(part: Any, name: str, value: object) -> None:
    """Set an attribute only if it differs, as pyglet lays the part out again on each change."""
    if getattr(part, name) != value:
        setattr(part, name, value)
