"""Checks the places and sizes that a game gives, which are shares of the window."""

import math
import warnings
from collections.abc import Iterable
from numbers import Real
from typing import Any

from jounce.engine.errors import shown

LARGEST = 2.0  # Anything more was most likely meant as pixels.


def share(name: str, value: Any) -> float:
    """An argument that is one share. Raises `ValueError`."""
    if not isinstance(value, Real) or not abs(float(value)) <= LARGEST:
        raise ValueError(_not_a_share(name, value))
    return float(value)


def pair(name: str, value: Any) -> tuple[float, float]:
    """An argument that is two shares. Raises `ValueError`."""
    if not isinstance(value, Iterable) or len(both := tuple(value)) != 2:
        raise ValueError(f"`{name}` is two shares, such as (0.5, 0.1), not {shown(value)}")
    return share(name, both[0]), share(name, both[1])


def any_place(at: Any, size: Any) -> tuple[tuple[float, float], float]:
    """A place and a size, of any finite numbers. One that looks like pixels gets a warning."""
    try:
        x, y, *_ = at
        is_finite = all(map(math.isfinite, (x, y, size)))
    except (TypeError, ValueError):
        is_finite = False
    if not is_finite:
        return pair("at", at), share("size", size)  # These say which is wrong.
    for name, value in ("at", max(x, y, key=abs)), ("size", size):
        if abs(value) > LARGEST:
            warnings.warn(_not_a_share(name, value), stacklevel=3)
    return (float(x), float(y)), float(size)


def _not_a_share(name: str, value: object) -> str:
    return f"`{name}` is in shares of the window, such as 0.5, not {shown(value)}"
