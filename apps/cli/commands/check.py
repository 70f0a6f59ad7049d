"""`jounce check`: loads each file as a game would, and reports all that is wrong or unwise."""

from warnings import catch_warnings, filterwarnings

from jounce import World
from jounce.apps.authoring import inspection
from jounce.apps.authoring.lint import unused
from jounce.apps.authoring.lint.handling import warnings
from jounce.apps.console.plugins import Plugin
from jounce.apps.console.terminal import complain, expand_globs, say
from jounce.components import Chassis
from jounce.components.traffic import NO_LANES
from jounce.engine.assets import diagnostics


def command(*, files: list[str], gravity: float | None, plugins: list[Plugin]) -> int:
    """Check each file. Returns 2 if any has an error, and else 0, even with warnings."""
    valid = [_check(file, gravity, plugins) for file in expand_globs(files)]
    return 0 if all(valid) else 2


def _check(file: str, gravity: float | None, plugins: list[Plugin]) -> bool:
    loaded: list[inspection.InspectedFile] = []
    world = World(gravity=gravity, plugins=plugins)

    def load() -> None:
        nonlocal world
        loaded.append(inspection.load(world, file))
        # A few errors show only once a thing is put in its place.
        if not loaded[0].is_level:
            world.spawn(file)
            return
        with catch_warnings():
            filterwarnings("ignore", NO_LANES)  # A lint rule says so too, with its line.
            before, world = world.gravity, World(file, gravity=gravity, plugins=plugins)
        if world.gravity != before:  # The level's own, for which its vehicles are set up.
            loaded[0] = inspection.load(world, file)

    if errors := diagnostics.gather(load):
        for error in errors:
            complain(error)
        if len(errors) >= diagnostics.MOST_ERRORS:
            complain(f"{file}: stopped after {len(errors)} errors; mend those, and check again")
        return False
    subject = loaded[0]
    advice = (line for each in subject.trees for line in warnings(each.nodes, world.gravity))
    idle = unused.warnings(subject, world)
    found = list(dict.fromkeys([*idle, *advice]))
    for line in found[: diagnostics.MOST_ERRORS]:
        complain(line)
    is_vehicle = subject.trees and inspection.find(subject.trees[0].nodes[0], Chassis)
    what = "level" if subject.is_level else "vehicle" if is_vehicle else "prop"
    count = f", with {len(found)} warning{'s' * (len(found) > 1)}" if found else ""
    say(f"{file}: a valid {what}{count}")
    return True
