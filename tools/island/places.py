"""The beach, the stunt park, the building site, the circuit, the airstrip and the two lookouts."""

from itertools import pairwise

import numpy as np

from island.layout import EAST, NORTH, SOUTH, WEST
from island.town import BRIGHT

RED, WHITE, BLUE, YELLOW, TEAL = "#d8402f", "#f1f1ec", "#2f7fb5", "#f2c230", "#22a7a0"
RUN_OFF = 9.0  # m from the circuit's edge to its barriers.


def beach(layout):
    for index, x in enumerate(range(-305, -160, 13)):
        at = complex(x, -384 + 0.003 * (x + 225) ** 2 + layout.random.uniform(-3, 3))
        if abs(x + 222) > 16:
            layout.add("parasol", at, SOUTH + 0.3, BRIGHT[index % 3])
    for index, x in enumerate(range(-282, -236, 7)):
        layout.add("cottage", complex(x, -345), SOUTH, BRIGHT[index], 0.5)
    for x in -292, -257.5, -228, -202, -175:
        layout.add("lamp_post", complex(x, -348.5), SOUTH, scale=0.9)
    for x in range(-330, -150, 11):
        at = complex(x, layout.random.uniform(-352, -336))
        if layout.is_free(at, 1) and abs(x + 215) > 8 and layout.verge(at, but=["sands"]) > 3:
            layout.add("palm", at, scale=layout.random.uniform(0.9, 1.35))


def stunt_park(layout):
    """Flags and stacks of containers round the rim, and paint on the floor."""
    rim = layout.roads["park_floor"]
    for index, way in enumerate(np.exp(2j * np.pi * (np.arange(26) + 0.5) / 26)):
        at = rim.points[-1 if way.real > 0 else 0] + 87 * way
        if layout.verge(at, but=["park_floor"]) > 3:
            layout.add("flag", at, 1 + 0.5j, (RED, YELLOW, TEAL)[index % 3], 1.2)
    for index, x in enumerate(np.arange(60, 112, 6.3)):
        for tier in range(1 + (index % 3 > 0)):
            color = (TEAL, YELLOW, RED, BLUE)[(index + 2 * tier) % 4]
            layout.add("container", complex(x, 38), EAST, color, z=10 + 2.6 * tier)
    layout.add("grandstand", 28 + 30j, np.exp(0.55j) * WEST, TEAL)
    layout.add("gantry", -17 - 60j, WEST, TEAL, 0.75)
    for y, tips in (-25, range(30, 66, 8)), (8, range(30, 58, 8)), (-78, range(20, 44, 8)):
        for x, side in ((x, side) for x in tips for side in (1, -1)):
            layout.span(
                "marking", complex(x - 2.5, y + 2.5 * side), complex(x, y), YELLOW, width=0.7
            )
    for x in range(-10, 185, 9):
        layout.span("marking", complex(x, -60), complex(x + 4, -60), width=0.35)
    for y, start, end, color in (-25, 20, 69, TEAL), (8, 24, 59, RED), (-78, 14, 44, TEAL):
        for side in 4.5, -4.5:
            layout.span("marking", *(complex(x, y + side) for x in (start, end)), color, width=1)
    for x in 0, 60, 120, 170:
        layout.add("lamp_post", complex(x, -68), NORTH, scale=1.3)
    for at in 30 + 26j, 140 + 26j, 60 - 128j, 120 - 128j:
        layout.add("lamp_post", at, SOUTH if at.imag > 0 else NORTH, scale=1.3)


def building_site(layout):
    layout.add("crane", -128 - 30j, -1 + 0.35j)
    layout.reserve(-128 - 30j, 4)
    layout.add("frame", -152 - 22j, EAST)
    layout.add("frame", -152 - 108j, NORTH)
    for index, at in enumerate([-92 - 34j, -92 - 31j, -122 - 116j, -122 - 113j, -115 - 116j]):
        layout.add("container", at, EAST, (WHITE, BLUE, RED, TEAL, YELLOW)[index])
    layout.add("container", -92 - 32.5j, EAST, YELLOW, z=12.6)
    for at in -118 - 20j, -116 - 20j, -118 - 18j, -134 - 104j, -134 - 102j:
        layout.add("block", at, EAST, "#bd6b4d", size=(1.3, 1.3, 1.1))
    for at, color in (-176 - 36j, "#e0c98f"), (-181 - 92j, "#8f8c87"), (-174 - 99j, "#e0c98f"):
        layout.add("rock", at, color=color, size=(9, 9, 3.2))
    for side in 1, -1:
        corners = np.array([-64 + 9j, -64 + 36j, -100 + 66j, -190 + 66j])
        layout.row(
            "fence", corners.real + 1j * (side * corners.imag - 60 - 5 * (side < 0)), 6, "#f08a24"
        )
        layout.add("lamp_post", complex(-110, -63 + 36 * side), -1j * side, scale=1.3)
    layout.add("lamp_post", -165 - 50j, SOUTH, scale=1.3)
    for x, y in ((x, y) for x in range(-96, -66, 5) for y in (-53, -67)):
        layout.add("cone", complex(x, y), EAST, scale=1.3)
    for y in -95, -65, -35:
        layout.reserve(complex(-222, y), 30)


def circuit(layout):
    track = layout.roads["track"]
    joints = np.linspace(0, track.length, round(track.length / 7.5) + 1)
    for side in 1, -1:
        line = track.at(joints, side * (track.width / 2 + RUN_OFF))
        is_open = layout.roads["pit_lane"].nearest(line)[0] < 7.5
        for index, pair in enumerate(pairwise(line)):
            if not is_open[index : index + 2].any():
                layout.span("barrier", *pair, RED if index % 4 == 0 else "")
    layout.row("barrier", [300.3 + 22j, 300.3 - 80j], 8, BLUE)
    for index, y in enumerate(range(-46, 20, 8)):
        layout.add("garage", complex(279, y), EAST, (RED, BLUE, YELLOW, TEAL)[index // 2 % 4])
    for index, color in enumerate((RED, BLUE, YELLOW, TEAL)):
        layout.add("container", complex(246, -38 + 15 * index), EAST, color, size=(10, 0, 3.4))
        layout.add("stall", complex(247, -33.5 + 15 * index), EAST, color, 1.3)
    for at in 250 - 52j, 268 - 68j, 258 + 22j:
        layout.add("lamp_post", at, scale=1.3)
    layout.add("control_tower", 280 - 76j, EAST)
    for y, color in (-62, BLUE), (-23, RED), (16, BLUE):
        layout.add("grandstand", complex(333, y), NORTH, color)
    for slot in range(8):
        at = complex(310 + 2.7 * (-1) ** slot, -40 + 6.9 * (slot + 1) - 2.8)
        layout.span("marking", at - 1.4, at + 1.4, width=0.25)
    for index, along in enumerate(np.arange(20, track.length, 48)):
        if layout.verge(at := track.at(along, 16.5), but=["track"]) > 1 and layout.is_free(at, -3):
            layout.add("lamp_post", at, -1j * track.way(along), scale=1.5)
        if layout.verge(at := track.at(along + 20, -17), but=["track"]) > 1:
            layout.add("flag", at, 1 + 0.5j, (RED, WHITE, YELLOW)[index % 3])
    for y in -70, -30, 10:
        layout.add("lamp_post", complex(300.3, y), WEST)
    for along in np.arange(0, track.length, 12):
        layout.reserve(track.at(along), 17)


def airstrip(layout):
    for y in range(-195, 200, 30):
        layout.span("marking", complex(-470, y - 8), complex(-470, y + 8), width=0.9)
    for side in 1, -1:
        for y in range(-250, 250, 50):
            layout.span("marking", *(complex(-470 + 13 * side, y + d) for d in (0, 50)), width=0.5)
        for end in 1, -1:
            for x in 2.2, 5, 7.8, 10.6:
                layout.span(
                    "marking", *(complex(-470 + x * side, y * end) for y in (222, 246)), width=1.5
                )
            layout.span(
                "marking", *(complex(-470 + 7 * side, y * end) for y in (140, 168)), width=3.5
            )
    layout.span("marking", -375 - 170j, -456 - 170j, YELLOW, width=0.3)
    for at in np.add.outer((-485.5, -454.5), 1j * np.arange(-250, 251, 25)).flat:
        layout.add("bollard", at, NORTH, YELLOW)
    for at in -405 - 100j + 9.5 * np.exp(0.25j * np.pi * np.arange(1, 8, 2)):
        layout.add("bollard", at, NORTH, YELLOW, 0.6)
    layout.add("helipad", -405 - 100j, NORTH)
    layout.add("hangar", -405 - 212j, NORTH)
    layout.add("control_tower", -367 - 140j, WEST)
    layout.add("windsock", -446 - 195j, SOUTH - 0.3)
    for at in -376 - 185j, -376 - 120j:
        layout.add("lamp_post", at, WEST, scale=1.3)
    for y in range(-300, 320, 20):
        layout.reserve(complex(-470, y), 42)


def lookouts(layout):
    """The summit, the bridge and the headland."""
    layout.add("arch", -180 + 312j, EAST, z=60)
    layout.row("fence", [-48 + 308j, -42 + 296j, 2 + 296j, 8 + 308j], 6, "#b98a57")
    for x in -36, -20, -4:
        layout.add("bench", complex(x, 298.5), SOUTH)
    layout.add("flag", 6 + 313j, 1 + 0.5j, scale=1.3)
    layout.add("lamp_post", -46 + 314j, EAST)
    layout.add("house", -22 + 339j, SOUTH, "#c98a54", z=70)
    layout.add("cottage", 254 - 426j, WEST, "#fbf7ee")
    layout.add("bench", 238 - 448j, WEST - 0.4j)
    road = layout.roads["headland_road"]
    layout.row("fence", road.at(np.arange(2, 75, 12), -7.5), 6)
    for index, along in enumerate(np.arange(4, 62, 2.6)):
        color = ("#f2699c", "#fbf7ee", "#f5c451", "#f2699c", "#b48ad6")[index % 5]
        layout.add("flowers", road.at(along, -6.2), None, color, layout.random.uniform(0.6, 0.95))
    for along, aside in (16, 6.5), (18, 8), (21, 6.8), (33, 7), (35, 8.5):
        layout.add(
            "flowers", road.at(along, aside), None, "#f5c451", layout.random.uniform(0.6, 0.9)
        )
    for along, scale in (22, 1.1), (27, 0.85), (32, 1.25):
        layout.add("cypress", road.at(along, -6 - along / 2), scale=scale)
    for along, aside, scale in (20, 15, 1.25), (24, 20, 0.95):
        layout.add("palm", road.at(along, aside), scale=scale)
    for x, side in (-150, 1), (-180, -1), (-210, 1):
        layout.add("lamp_post", complex(x, 312 + 5 * side), -1j * side, z=60)
    layout.add("windmill", -215 - 225j, 0.5 - 1j, scale=1.2)
    for at in (
        215 - 425j,
        200 - 400j,
        185 - 375j,
        222 - 385j,
        212 - 350j,
        195 - 310j,
        170 - 300j,
        215 - 325j,
        -20 + 285j,
    ):  # They keep the view open.
        layout.reserve(at, 24)


STAGES = beach, stunt_park, building_site, circuit, airstrip, lookouts
