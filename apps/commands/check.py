"""`jounce check`: loads each file as a game would, and reports on all of them."""

from jounce import ContentError, World
from jounce.apps.commands.plugins import Plugin
from jounce.apps.commands.terminal import complain, say
from jounce.components import Chassis, Heightfield, Plane, Road
from jounce.engine.loading.files import stock


def command(*, files: list[str], plugins: list[Plugin]) -> int:
    status = 0
    for file in files:
        try:
            say(f"{file}: a valid {_load(file, plugins)}")
        except ContentError as error:
            complain(error)
            status = 2
    return status


def _load(file: str, plugins: list[Plugin]) -> str:
    """Returns what it is. A level has ground, or nothing of its own besides its children."""
    world = World(plugins=plugins)
    own = {} if file in stock("levels") else world.read(file).components
    if not own or own.keys() & {Plane, Heightfield, Road}:
        World(file, plugins=plugins)
        return "level"
    return "vehicle" if world.has(world.spawn(file), Chassis) else "prop"
