"""Roadsides, farms, discoveries, woods, rocks and clouds."""

from itertools import pairwise

import numpy as np

from island import land
from island.layout import WEST
from island.town import PALE

PINES = "#2b6842", "#245a40", "#387547"
GREENS, AUTUMN = ("#5c9a38", "#74a83a", "#4c8a3a", "#8fb040", "#5c9a38"), "#e0a23a"
STONE = "#a5a29b"
DROP = 1.5  # m, within 9 m of a road's edge, from which it has a guard rail.


def roadsides(layout):
    """Guard rails above each drop, street lamps, and an avenue of cypresses."""
    for name in "mountain_road", "gorge_road", "coast_road", "headland_road":
        road = layout.roads[name]
        joints = np.linspace(0, road.length, round(road.length / 5.5) + 1)
        for side in 1, -1:
            line, beyond = (road.at(joints, side * (road.width / 2 + d)) for d in (1.2, 9))
            is_high = layout.ground(line) - layout.ground(beyond) > DROP
            is_high = np.convolve(is_high, np.ones(7), "same") > 1  # No short rails, or short gaps.
            wanted = is_high & (layout.verge(line, but=[name]) > 1)
            for index, pair in enumerate(pairwise(line)):
                if wanted[index : index + 2].all():
                    layout.span("guard_rail", *pair)
    for name in "mountain_road", "gorge_road", "coast_road", "headland_road", "park_road":
        road = layout.roads[name]
        for along in np.arange(60 if name == "headland_road" else 28, road.length - 15, 52):
            if layout.verge(at := road.at(along, -road.width / 2 - 2), but=[name]) > 3:
                layout.add("lamp_post", at, 1j * road.way(along))
    road = layout.roads["park_road"]
    for along, aside in ((s, d) for s in np.arange(40, road.length - 25, 14) for d in (9.5, -9.5)):
        if layout.verge(at := road.at(along, aside)) > 4.9 and abs(at.imag + 60) > 22:
            layout.add("cypress", at, scale=layout.random.uniform(0.9, 1.15))


def farms(layout):
    """Cottages by the coast road, and fields of lavender and vines."""
    road = layout.roads["coast_road"]
    for along, side in (
        (75, -1),
        (100, -1),
        (128, 1),
        (520, 1),
        (640, -1),
        (975, 1),
        (1085, 1),
        (1180, 1),
        (1205, 1),
    ):
        front, facing = road.at(along, 11 * side), -1j * side * road.way(along)
        shape = layout.pick(["house", "cottage"])
        layout.add(shape, front - 4 * facing, facing, layout.pick(PALE), z=layout.ground(front))
        layout.add("cypress", front - facing * (3 + 8j))
    for corner, way, color in (
        (-305 - 200j, 1, "#9a7fd1"),
        (-262 - 292j, np.exp(0.25j), "#8fb040"),
        (240 - 270j, np.exp(-0.5j), "#9a7fd1"),
    ):
        for row, piece in np.ndindex(9, 4):
            start = corner + way * complex(11 * piece, 3.6 * row)
            layout.span("bush", start - 1.5 * way, start + 12.5 * way, color, width=2.2, height=1.1)


def discoveries(layout):
    """What no road leads to: a stone circle, a mill and a hermit's islet."""
    centre = 345 + 255j
    for index, way in enumerate(np.exp(2j * np.pi * np.arange(7) / 7)):
        at = centre + 13 * way
        foot = layout.ground(at) - 1
        for side in 1.5j, -1.5j:
            layout.add("block", at + side * way, way, STONE, z=foot, size=(1.1, 1.4, 6))
        if index % 3:
            layout.add("block", at, way, STONE, z=foot + 6, size=(1.3, 5, 1))
    layout.reserve(centre, 28)
    layout.add("windmill", 305 - 318j, -1 - 0.6j)
    layout.reserve(305 - 318j, 18)
    layout.add("cottage", 470 - 400j, WEST, "#e2654f", z=layout.ground(470 - 400j) - 0.3)
    layout.add("flag", 464 - 406j, 1 + 0.5j)


def woods(layout):
    """Pines on the heights and oaks below, in groves; and bushes in the open."""
    points = _anywhere(layout, 15_000)
    heights, density = layout.ground(points), land.noise(points, 190, 11)
    density += 0.5 * land.noise(points, 60, 12) + np.interp(heights, (12, 30), (0, 0.6))
    is_fit = (
        (heights > 2.6)
        & (heights < 88)
        & (layout.slope(points) < 0.65)
        & (layout.verge(points) > 5)
    )
    is_fit &= (abs(points.real - 5) > 140) | (abs(points.imag + 265) > 85)
    for at, height, thick in zip(points[is_fit], heights[is_fit], density[is_fit], strict=True):
        layout.reseed(at)
        chance, scale = layout.random.random(), layout.random.uniform(0.85, 1.5)
        if chance > np.interp(thick, (0.1, 0.9), (0.08, 0.8)) or not layout.is_free(at, 1.5):
            continue
        if height > layout.random.uniform(9, 26):
            layout.add("pine", at, None, layout.pick(PINES), scale, z=height - 0.3)
        elif thick < 0.1 and chance < 0.04:
            layout.add("bush", at, None, layout.pick(GREENS), scale, z=height - 0.2)
        else:
            layout.add(
                "oak", at, None, layout.pick((*GREENS, *GREENS, AUTUMN)), scale, z=height - 0.2
            )


def rocks(layout):
    """Boulders at the foot of cliffs, and in the surf."""
    points = _anywhere(layout, 9000)
    heights, slopes = layout.ground(points), layout.slope(points)
    in_surf = (abs(heights) < 1.2) & (slopes > 0.14)
    is_fit = in_surf | ((abs(slopes - 0.55) < 0.04) & (heights > 2))
    is_fit &= (layout.verge(points) > 7) & (abs(points - 10 + 380j) > 150)
    for at, height, is_wet in zip(points[is_fit], heights[is_fit], in_surf[is_fit], strict=True):
        layout.reseed(at)
        scale = layout.random.uniform(1.6, 4.2) if is_wet else layout.random.uniform(1, 2.4)
        if layout.is_free(at, scale):
            color = layout.pick(["#9b9287", "#857e76", "#aaa296"])
            layout.add("rock", at, None, color, scale, z=height - 0.15 * scale)


def clouds(layout):
    for index in range(16):
        at = np.exp(2.4j * index) * (620 + 45 * index)  # The golden angle spreads them evenly.
        layout.add(
            "cloud", at, scale=layout.random.uniform(0.9, 1.7), z=layout.random.uniform(210, 300)
        )


def _anywhere(layout, count):
    return (layout.random.uniform((-620, -570), (620, 540), (count, 2)) @ (1, 1j)).round(1)


STAGES = roadsides, farms, discoveries, woods, rocks, clouds
