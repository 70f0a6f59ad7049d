"""The usual size and colour of each `Ornament`, and which parts of it are solid in `Scenery`."""

from typing import NamedTuple

from jounce.components.view import Ornament


class SolidBox(NamedTuple):
    """A box within an ornament of the usual size, in m. It stands on (x, y, z)."""

    length: float
    width: float
    height: float
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class Usual(NamedTuple):
    """What an ornament is like, unless its size or its colour is given."""

    size: tuple[float, float, float]
    color: str
    solids: tuple[SolidBox, ...] = ()


def _solid(size: tuple[float, float, float], color: str) -> Usual:
    return Usual(size, color, (SolidBox(*size),))


def _post(thickness: float, height: float, y: float = 0.0) -> SolidBox:
    return SolidBox(thickness, thickness, height, y=y)


USUAL: dict[Ornament, Usual] = {
    Ornament.PINE: Usual((5, 5, 10), "#2b6138", (_post(0.6, 7),)),
    Ornament.OAK: Usual((6.4, 6.4, 7), "#5c8a33", (_post(0.7, 5),)),
    Ornament.ROCK: Usual((2.2, 2.2, 1.1), "#8f8c87", (_post(1.3, 0.8),)),
    Ornament.MOUNTAIN: Usual((340, 340, 90), "#4d6b54"),
    Ornament.GANTRY: Usual((1.8, 28, 8), "#c7382e", (_post(1, 8, 13.5), _post(1, 8, -13.5))),
    Ornament.GRANDSTAND: Usual((36, 8, 8), "#336bb8", (SolidBox(36, 8, 3),)),
    Ornament.CONE: Usual((0.42, 0.42, 0.7), "#ff6b12"),
    Ornament.CRATE: _solid((1, 1, 1), "#c29154"),
    Ornament.CYPRESS: Usual((2.4, 2.4, 10), "#35703f", (_post(0.6, 7),)),
    Ornament.PALM: Usual((7, 7, 8), "#4c9a3f", (_post(0.5, 5),)),
    Ornament.BUSH: Usual((2.4, 2.4, 1.4), "#4f8a3c"),
    Ornament.COTTAGE: Usual((7, 10, 6), "#f4ecd8", (SolidBox(7, 10, 4),)),
    Ornament.HOUSE: Usual((9, 9, 9.5), "#f2cf7d", (SolidBox(9, 9, 7),)),
    Ornament.TOWNHOUSE: Usual((10, 7, 13.5), "#d9705a", (SolidBox(10, 7, 10),)),
    Ornament.SHOP: Usual((10, 10, 12), "#8fbfcc", (SolidBox(10, 10, 10),)),
    Ornament.CHURCH: Usual(
        (30, 13, 38), "#f4ecd8", (SolidBox(24, 13, 11, -3), SolidBox(7, 7, 26, 11.5))
    ),
    Ornament.LIGHTHOUSE: Usual((8, 8, 27), "#d8402f", (_post(5.5, 24),)),
    Ornament.WINDMILL: Usual((9, 18, 21), "#f4ecd8", (_post(6, 13),)),
    Ornament.HANGAR: Usual(
        (22, 26, 10),
        "#c8503c",
        (SolidBox(22, 0.6, 6, y=12.7), SolidBox(22, 0.6, 6, y=-12.7), SolidBox(0.6, 26, 8, -10.7)),
    ),
    Ornament.CONTROL_TOWER: Usual((8, 8, 17), "#f4ecd8", (_post(4.6, 16),)),
    Ornament.GARAGE: _solid((10, 8, 7), "#d8402f"),
    Ornament.FRAME: Usual(
        (18, 18, 14),
        "#c5c2ba",
        (
            *(SolidBox(0.7, 0.7, 4.5, x, y) for x in (-8.5, 0, 8.5) for y in (-8.5, 0, 8.5)),
            SolidBox(18, 18, 4.5, z=4.3),
        ),
    ),
    Ornament.CRANE: Usual((56, 5, 40), "#f2b71f", (_post(4, 1.2), _post(2, 34))),
    Ornament.CONTAINER: _solid((6.1, 2.45, 2.6), "#2f7fb5"),
    Ornament.ARCH: Usual((90, 12, 20), "#d8402f"),
    Ornament.LAMP_POST: Usual((2, 0.5, 6.5), "#39434d", (_post(0.25, 6),)),
    Ornament.FENCE: Usual((6, 0.2, 1.2), "#f1ece0"),
    Ornament.BARRIER: _solid((8, 0.5, 1), "#e8e8e4"),
    Ornament.GUARD_RAIL: _solid((6, 0.3, 0.9), "#d5d9dd"),
    Ornament.BENCH: Usual((0.7, 1.9, 0.9), "#b98a57"),
    Ornament.STALL: Usual((3, 4, 3), "#d8402f", (SolidBox(2, 3.6, 1),)),
    Ornament.FOUNTAIN: Usual((8, 8, 4), "#e4dcc8", (_post(6.4, 0.7),)),
    Ornament.PARASOL: Usual((3, 3, 2.6), "#d8402f"),
    Ornament.FLAG: Usual((2.6, 0.4, 8), "#d8402f"),
    Ornament.WINDSOCK: Usual((4, 1, 6.5), "#ff6b12"),
    Ornament.YACHT: Usual((9, 3, 11), "#f7f5ee", (SolidBox(7.5, 2.4, 1.6, z=-0.6),)),
    Ornament.TRAWLER: Usual((13, 4.4, 7), "#2f6db5", (SolidBox(11, 4, 2.4, z=-0.8),)),
    Ornament.CLOUD: Usual((100, 55, 24), "#ffffff"),
    Ornament.BLOCK: _solid((1, 1, 1), "#c5c2ba"),
    Ornament.MARKING: Usual((1, 1, 1), "#f1f1ec"),
    Ornament.HELIPAD: Usual((16, 16, 1), "#f2c230"),
    Ornament.BOLLARD: Usual((0.3, 0.3, 0.8), "#39434d"),
    Ornament.FLOWERS: Usual((2, 2, 1), "#f2699c"),
    Ornament.BUOY: Usual((1.8, 1.8, 3), "#d8402f"),
}
