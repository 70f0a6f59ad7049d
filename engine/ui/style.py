"""The interface's colours and fonts."""

import functools
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from PIL import ImageColor

from jounce.engine.errors import shown

T = TypeVar("T")
Live: TypeAlias = T | Callable[[], T]
"""A value, or a function that gives it afresh in each frame."""
Rgba = tuple[int, int, int, int]

WHITE: Rgba = (255, 255, 255, 255)
MUTED: Rgba = (176, 189, 207, 255)
AMBER: Rgba = (255, 190, 70, 255)
CYAN: Rgba = (80, 205, 255, 255)
RED: Rgba = (255, 84, 70, 255)
INK: Rgba = (16, 21, 32, 255)
PANEL: Rgba = (16, 21, 32, 212)
TRACK: Rgba = (255, 255, 255, 42)
SHADOW: Rgba = (0, 0, 0, 150)

FONTS = ["Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]
SYMBOL_FONT = "DejaVu Sans"  # On Linux, for what the first font lacks.


def now(value: Live[T]) -> T:
    """A value itself, or what a function returns at present."""
    return value() if callable(value) else value


def rgba(color: object) -> Rgba:
    """A colour as CSS writes it, such as "gold" or "#ff880080". Raises `ValueError`."""
    if not isinstance(color, str):
        raise ValueError(f'expected a colour such as "gold" or "#ff8800", not {shown(color)}')
    return _parsed(color)


def faded(colour: Rgba, share: float) -> Rgba:
    """A colour with a share of its opacity."""
    return colour[0], colour[1], colour[2], round(colour[3] * share)


@functools.lru_cache(256)
def _parsed(color: str) -> Rgba:
    try:
        red, green, blue, alpha = (min(each, 255) for each in (*ImageColor.getrgb(color), 255)[:4])
    except ValueError:
        raise ValueError(f'unknown colour {shown(color)}; try "gold" or "#ff8800"') from None
    return red, green, blue, alpha
