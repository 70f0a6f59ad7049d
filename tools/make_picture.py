"""Remakes docs/images/demo.webp, which opens the README: the island by day and by night."""

import math
import os
import tempfile
from pathlib import Path

from PIL import Image

import jounce
from jounce import Camera
from jounce.apps.demo.roam import with_parked_vehicles
from jounce.engine.render.display.window import open_window
from make_menu_pictures import MOMENTS, around, played

TARGET = Path(__file__).parents[1] / "docs/images/demo.webp"
SIZE, GAP = (1600, 680), 6
TOP = 450  # The height of the upper row.
ACTION = "hot_lap", "big_air", "surf_and_turf", "under_the_bridge"


def shots():
    """Each picture's world, camera, sky, and box in the whole as (left, top, right, bottom)."""
    island = jounce.World(with_parked_vehicles("island"))
    island.step(600)
    day = Camera((150, -540, 34), (10, -340, 14), fov=math.radians(34))
    night = Camera((75, -440, 16), (10, -320, 12), fov=math.radians(40))
    yield island, day, "day", (0, 0, 1000 - GAP, TOP)
    yield island, night, "night", (1000, 0, SIZE[0], TOP)
    width = (SIZE[0] + GAP) / len(ACTION)
    for number, name in enumerate(ACTION):
        seconds, *view = MOMENTS[name]
        attempt = played(name, seconds)
        box = round(number * width), TOP + GAP, round((number + 1) * width) - GAP, SIZE[1]
        yield attempt.world, around(attempt.world, attempt.player, *view, fov=34), "day", box


def main():
    window, whole = open_window(2000, 2 * TOP, headless=True), Image.new("RGB", SIZE, "#101520")
    for world, camera, sky, (left, top, right, bottom) in shots():
        picture = jounce.Picture(window, jounce.StepClock(world), quality="high", sky=sky)
        width, height = 2 * (right - left), 2 * (bottom - top)
        picture.draw(camera, (0, 0, width, height))
        drawn = picture.screenshot().crop((0, 2 * TOP - height, width, 2 * TOP))
        whole.paste(drawn.reduce(2), (left, top))
        picture.close()
    whole.save(TARGET, quality=84, method=6)
    print(f"{TARGET}: {TARGET.stat().st_size / 1e3:.0f} kB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ["JOUNCE_DATA"] = data
        main()
