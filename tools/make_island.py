"""Writes what the level `island` cannot say in YAML: the heights of its land, and its scenery."""

from pathlib import Path

import numpy as np
from PIL import Image

import jounce
from island import country, land, places, town
from island.layout import Layout
from island.lines import Line
from jounce.components import Mount, Road, Sign

LEVELS = Path(__file__).parent.parent / "content" / "levels"


def survey():
    """The centre line of each of the level's roads, by name; and the place of each sign."""
    world = jounce.World({"extends": "island", "remove": ["land", "rough_ground", "scenery"]})
    signs = [complex(*world.get(sign.entity, Mount).offset[:2]) for sign in world.all(Sign)]
    return {world.get(road.entity, Mount).name: Line.of(road) for road in world.all(Road)}, signs


def save_heights(path, shares):
    """Write heights from 0 to 1, whose first row is the southernmost, as a 16-bit picture."""
    Image.fromarray((shares[::-1] * 65535).round().astype(np.uint16)).save(path, optimize=True)


def main(folder=LEVELS):
    lines, signs = survey()
    heights = land.heights(lines)
    save_heights(folder / "island.png", (heights - land.LOWEST) / land.RANGE)
    save_heights(folder / "island_rough.png", land.rough_ground())
    layout = Layout(heights, lines)
    for sign in signs:
        layout.reserve(sign, 7)
    for place in town.STAGES + places.STAGES + country.STAGES:  # Trees fill what is left.
        layout.reseed()
        place(layout)
    (folder / "island.csv").write_text(layout.csv(), "utf-8")


if __name__ == "__main__":
    main()
