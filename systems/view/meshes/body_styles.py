"""The proportions of each built-in body, and a guess at which one suits a chassis."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

Size = tuple[float, float, float]
"""Length, width and height."""


class WheelPlacement(NamedTuple):
    """A wheel's size, and where its hub rests, from the centre of the chassis box."""

    hub: tuple[float, float, float]
    radius: float
    width: float


class BodyShape(StrEnum):
    """The styles of built-in body."""

    SALOON = "saloon"
    HATCHBACK = "hatchback"
    COUPE = "coupe"
    SUPERCAR = "supercar"
    BUGGY = "buggy"
    PICKUP = "pickup"
    LORRY = "lorry"
    TRAILER = "trailer"
    FASTBACK = "fastback"
    FORMULA = "formula"
    DESERT_TRUCK = "desert_truck"


@dataclass(frozen=True)
class BodyProfile:
    """A body's side view, in shares of its box: 0 is the tail or floor, and 1 the nose or top."""

    deck: tuple[tuple[float, float], ...]
    """The top of the lower body, as (along, up) from tail to nose."""
    cabin: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)
    """The foot and top of the rear window, then the top and foot of the windscreen."""
    pillars: tuple[float, ...] = ()
    """Where the side glass is divided."""
    roof_width: float = 0.7
    end_width: float = 0.8
    """The width of the nose and the tail, seen from above."""
    bed: tuple[float, float] | None = None
    """The start and end of an open load space."""


PROFILES = {
    BodyShape.SALOON: BodyProfile(
        deck=((0, 0.52), (0.035, 0.61), (0.16, 0.63), (0.72, 0.6), (0.955, 0.5), (1, 0.41)),
        cabin=(0.15, 0.29, 0.56, 0.72),
        pillars=(0.48,),
    ),
    BodyShape.HATCHBACK: BodyProfile(
        deck=((0, 0.5), (0.035, 0.61), (0.75, 0.57), (0.955, 0.47), (1, 0.38)),
        cabin=(0.035, 0.14, 0.56, 0.75),
        pillars=(0.45,),
        roof_width=0.73,
        end_width=0.83,
    ),
    BodyShape.COUPE: BodyProfile(
        deck=((0, 0.54), (0.035, 0.63), (0.2, 0.63), (0.66, 0.6), (0.95, 0.47), (1, 0.35)),
        cabin=(0.1, 0.33, 0.5, 0.66),
        pillars=(0.3,),
        roof_width=0.64,
    ),
    BodyShape.FASTBACK: BodyProfile(
        deck=((0, 0.58), (0.03, 0.66), (0.12, 0.66), (0.76, 0.58), (0.94, 0.46), (1, 0.33)),
        cabin=(0.07, 0.34, 0.57, 0.77),
        pillars=(0.5,),
        roof_width=0.66,
        end_width=0.76,
    ),
    BodyShape.SUPERCAR: BodyProfile(
        deck=((0, 0.56), (0.035, 0.65), (0.25, 0.66), (0.76, 0.54), (0.94, 0.37), (1, 0.22)),
        cabin=(0.12, 0.39, 0.55, 0.77),
        roof_width=0.54,
        end_width=0.76,
    ),
    BodyShape.BUGGY: BodyProfile(
        deck=((0, 0.3), (0.05, 0.42), (0.68, 0.46), (0.94, 0.33), (1, 0.2)),
        end_width=0.62,
        bed=(0.28, 0.64),
    ),
    BodyShape.PICKUP: BodyProfile(
        deck=((0, 0.58), (0.02, 0.61), (0.75, 0.61), (0.965, 0.56), (1, 0.48)),
        cabin=(0.38, 0.41, 0.65, 0.76),
        pillars=(0.4,),
        roof_width=0.76,
        end_width=0.9,
        bed=(0.03, 0.36),
    ),
    BodyShape.LORRY: BodyProfile(
        deck=((0, 0.55), (0.04, 0.56), (0.93, 0.54), (1, 0.5)),
        cabin=(0.04, 0.06, 0.8, 0.95),
        roof_width=0.82,
        end_width=0.92,
    ),
    BodyShape.TRAILER: BodyProfile(deck=((0, 0.9), (0.02, 1), (0.98, 1), (1, 0.9)), end_width=0.97),
    BodyShape.FORMULA: BodyProfile(deck=()),  # It is lofted from sections of its own.
    BodyShape.DESERT_TRUCK: BodyProfile(
        deck=((0, 0.46), (0.03, 0.52), (0.38, 0.57), (0.73, 0.57), (0.95, 0.48), (1, 0.38)),
        cabin=(0.37, 0.41, 0.61, 0.74),
        roof_width=0.7,
        end_width=0.8,
        bed=(0.04, 0.35),
    ),
}


def guess_style(size: Size, wheels: Sequence[WheelPlacement], *, powered: bool = True) -> BodyShape:
    """The style nearest to these proportions, whatever the scale."""
    length, width, height = size
    if not powered:
        return BodyShape.TRAILER
    if len(wheels) > 4 or height > 0.85 * width:
        return BodyShape.LORRY
    if len(wheels) == 3 or any(abs(wheel.hub[1]) >= width / 2 for wheel in wheels):
        return BodyShape.BUGGY
    if length < 1.9 * width:
        return BodyShape.BUGGY
    if height < 0.5 * width:
        return BodyShape.SUPERCAR
    if height < 0.58 * width:
        return BodyShape.COUPE
    if length < 2.35 * width:
        return BodyShape.HATCHBACK
    return BodyShape.PICKUP if height > 0.68 * width else BodyShape.SALOON
