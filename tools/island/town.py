"""The town and its harbour."""

from itertools import pairwise

import numpy as np

from island.layout import EAST, NORTH, SOUTH, WEST

AVENUES, STREETS = (-130, -40, 50, 140), (-325, -255, -185)  # Their x, and their y.
FRONT = 8.5  # m from the middle of a street to its houses.
QUAY = 2.53  # m, its height.
PLANS = {"cottage": (7, 10), "house": (9, 9), "townhouse": (10, 7), "shop": (10, 10)}
BRIGHT = "#e2654f", "#f5c451", "#6fb1d6", "#f6efdd", "#ee9a54", "#7cc0a4", "#e99a9a"
PALE = "#f6efdd", "#f3d58c", "#f0b995", "#fbf7ee", "#b9d5e0", "#cfdcae", "#eec4b8"


def terraces(layout):
    """Houses wall to wall round each block, but for the square. The brightest face the sea."""
    for (west, east), (south, north) in (
        (x, y) for x in pairwise(AVENUES) for y in pairwise(STREETS)
    ):
        if (west, south) == (-40, -255):
            continue
        a, b = complex(west + FRONT, south + FRONT), complex(east - FRONT, north - FRONT)
        on_quay = south == STREETS[0]
        fronts = ["townhouse"] * 3 + ["shop"] if on_quay else ["shop", "townhouse", "shop"]
        backs = ["shop", "house", "townhouse"] if on_quay else ["house"]
        _terrace(layout, a, complex(b.real, a.imag), fronts, BRIGHT)
        _terrace(layout, b, complex(a.real, b.imag), backs, PALE)
        _terrace(
            layout, complex(b.real, a.imag + 13), b - 13j, ["house", "cottage", "townhouse"], PALE
        )
        _terrace(layout, complex(a.real, b.imag - 13), a + 13j, ["house", "townhouse"], PALE)
        for offset in -17 + 3j, 1 - 4j, 16 + 4j:
            layout.add("oak", (a + b) / 2 + offset, scale=1.6)


def outskirts(layout):
    """Houses in gardens, round the outside of the town."""
    for start, end in (
        (-142 - 173j, 152 - 173j),
        (-142 - 318j, -142 - 180j),
        (152 - 180j, 152 - 318j),
    ):
        inward = -1j * (end - start) / abs(end - start)
        for front in np.linspace(start, end, round(abs(end - start) / 17))[1:-1]:
            shape = layout.pick(["house", "cottage", "house"])
            at = front - inward * PLANS[shape][0] / 2
            if layout.verge(at) > 6.5:
                layout.add(shape, at, inward, layout.pick(PALE), z=layout.ground(front))
                layout.add(layout.pick(["cypress", "bush", "flowers"]), front + 8.5j * inward)
                layout.span("fence", *(front + inward * (2.6 + 1j * d) for d in (1.5, 7.5)))
                layout.span("fence", *(front + inward * (2.6 - 1j * d) for d in (1.5, 7.5)))


def square(layout):
    """The church, a fountain and the market."""
    layout.add("church", 5 - 209j, SOUTH, z=layout.ground(5 - 224j))
    layout.add("fountain", 5 - 237j, EAST)
    for side in 1, -1:
        for index, color in enumerate(["#d8402f", "#2f7fb5", "#3c9a5f"][::side]):
            layout.add("stall", complex(5 + side * (17 + 6 * index), -224), SOUTH, color)
        for y in -215, -207, -199:
            layout.add("cypress", complex(5 + 13 * side, y), scale=1.15)
        for at in 31 - 203j, 33 - 239j:
            layout.add("oak", complex(5 + at.real * side, at.imag), color="#6fa23f", scale=1.2)
        layout.add("bench", complex(5 + 8 * side, -235), -side)


def streets(layout):
    """Street lamps, on either side by turns."""
    for name in "quay high top west church market east".split():  # noqa: SIM905
        line = layout.roads[f"{name}_street"]
        marks = (15, 45, 75) if line.length > 200 else (21, 49)
        for index, along in enumerate(
            np.add.outer(np.arange(0, line.length - 1, sum(marks[:: len(marks) - 1])), marks).flat
        ):
            side = (-1) ** index
            layout.add("lamp_post", line.at(along, 5.6 * side), -1j * side * line.way(along))


def crossings(layout):
    """Zebra crossings to the quay."""
    for middle, y in ((complex(x, -325), y) for x in (-85, 5, 95) for y in np.arange(-3.5, 4)):
        layout.span("marking", middle + complex(-1.6, y), middle + complex(1.6, y), width=0.5)


def harbour(layout):
    """The quay's furniture, the lighthouse and the boats."""
    layout.add("lighthouse", 60 - 470j, WEST, z=QUAY)
    for x in range(-100, 126, 15):
        if min(abs(x - each) for each in (-40, 42, 105)) > 6:
            layout.add("bollard", complex(x, -350), EAST, z=QUAY)
    for x in -92, -70, -22, 62, 84:
        layout.add("palm", complex(x, -334.5), z=QUAY)
        layout.add("bench", complex(x + 5, -346), SOUTH, z=QUAY)
    for x in range(-106, 126, 6):
        if (
            min(abs(x - each) for each in (-92, -70, -40, -22, 46, 62, 84, 105)) > 7
            and abs(x - 12) > 18
        ):
            layout.add(
                "bush", complex(x, -334.3), None, layout.pick(["#f2699c", "#e2654f"]), 0.7, z=QUAY
            )
    for x, color in zip((-62, -57, -52, -12, -6, 0, 54), BRIGHT, strict=True):
        layout.add("parasol", complex(x, -346), color=color, z=QUAY)
    for at in -104 - 346j, -102.7 - 346.4j, -103.5 - 344.6j, 70 - 347j, 71.3 - 347.3j:
        layout.add("crate", at, z=QUAY)
    for at in -118 - 370j, -118 - 410j, -100 - 451j, -50 - 457j, -463j, 40 - 468j:
        layout.add(
            "lamp_post",
            at - (4 if at.real == -118 else 3.5j),
            EAST if at.real == -118 else NORTH,
            z=QUAY,
        )
    for at in np.add.outer((-41.5, -38.5, 40.5, 43.5), (-366j, -378j, -390j)).flat:
        layout.add("bollard", at, EAST, scale=0.7, z=0.75)
    for port, starboard in (
        (88 - 464j, 158 - 442j),
        (98 - 505j, 160 - 495j),
        (104 - 548j, 162 - 545j),
    ):
        layout.add("buoy", port, EAST, z=0)
        layout.add("buoy", starboard, EAST, "#2e9e5b", z=0)
    boats = [
        ("trawler", -75 - 355j, EAST, "#2f6db5"),
        ("trawler", -45 - 378j, SOUTH, "#d8402f"),
        ("trawler", 76 - 355j, WEST, "#2e8f7a"),
        ("yacht", -35.5 - 370j, SOUTH, "#f7f5ee"),
        ("yacht", -35.5 - 384j, SOUTH, "#f5c451"),
        ("yacht", -75 - 402j, 1 + 0.5j, "#e2654f"),
        ("yacht", -10 - 420j, 1 + 0.4j, "#6fb1d6"),
        ("yacht", 152 - 378j, 1 + 0.9j, "#f5c451"),
        ("yacht", -290 - 470j, 1 - 0.3j, "#e2654f"),
    ]
    for shape, at, facing, color in boats:
        layout.add(shape, at, facing, color, z=0)


def _terrace(layout, start, end, shapes, colors):
    """Houses that fill a frontage. They stand on its left, and face its right."""
    chosen, length = [], abs(end - start)
    while sum(PLANS[each][1] for each in chosen) < length - 4:
        chosen.append(layout.pick(shapes))
    stretch, way = length / sum(PLANS[each][1] for each in chosen), (end - start) / length
    color = layout.random.integers(len(colors))
    for shape in chosen:
        depth, width = PLANS[shape][0], PLANS[shape][1] * stretch
        front, start = start + way * width / 2, start + way * width
        color = (color + layout.random.integers(1, 3)) % len(colors)
        height = {"townhouse": 13.5, "shop": 12}.get(shape, 0) * layout.random.uniform(0.9, 1.12)
        at = front + 1j * way * (depth / 2 + layout.random.uniform(0, 0.4))
        layout.add(
            shape, at, -1j * way, colors[color], z=layout.ground(front), size=(0, width, height)
        )


STAGES = terraces, outskirts, square, streets, crossings, harbour
