"""Remakes the tutorial's pictures, from the files that its pages give. It needs no display."""

import contextlib
import runpy
import sys
import tempfile
from pathlib import Path

import jounce
from jounce.components import Autopilot, Controls
from jounce.engine.render.display.window import open_window
from jounce.engine.render.opengl.render_targets import WindowRenderTarget

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))

from manual import BLOCK, ROOT, TUTORIAL, file_name

FOLDER = ROOT / "docs/images"
SIZE = 1100, 560
LARGEST = 100_000  # Bytes.


class HiddenWindow(jounce.Window):
    """Lets the game set itself up, and then leaves the stepping to us."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options, size=SIZE, quality="high", headless=True)

    def run(self):
        pass


def save(image, name):
    image.save(FOLDER / name, quality=85, method=6)
    assert (FOLDER / name).stat().st_size < LARGEST


def portrait():
    world = jounce.World("meadow.yaml")
    buggy = world.spawn("buggy.yaml", (30, -1.5))
    world.get(buggy, Controls).steer = -0.45
    world.step(120)
    window = open_window(SIZE[0], 400, headless=True)
    picture = jounce.Picture(window, jounce.StepClock(world), quality="high")
    WindowRenderTarget(window).bind()
    picture.draw(jounce.Camera(position=(33.6, 2.6, 1.25), target=(30, -1.5, 0.95), fov=0.62))
    save(picture.screenshot(), "tutorial_buggy.webp")
    picture.close()
    window.close()


def playing():
    jounce.Window = HiddenWindow
    scope = runpy.run_path("game.py", run_name="__main__")
    game, window = scope["game"], scope["window"]
    game.world.attach(game.buggy, Autopilot())
    game.world.step(round(3.85 / game.world.dt))
    window.drive = game.buggy  # The camera starts again, behind it.
    save(window.screenshot(), "tutorial_game.webp")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for page in TUTORIAL:
            for _, code in BLOCK.findall(page.read_text("utf-8")):
                if name := file_name(code):
                    Path(name).write_text(code, "utf-8")
        sys.path.insert(0, folder)
        portrait()
        playing()
