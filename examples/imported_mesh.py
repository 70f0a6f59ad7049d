"""A vehicle with a mesh of its own. All that it takes is the `Model` in van.yaml."""

from pathlib import Path

import jounce
from jounce.components import Controls

world = jounce.World("hills")
van = world.spawn(Path(__file__).with_name("van.yaml"))
world.get(van, Controls).lights = True
jounce.Window(world, drive=van, sky="dusk").run()
