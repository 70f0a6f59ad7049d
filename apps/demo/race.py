"""The demo's circuit races: who may enter, the rivals, and the start line."""

from __future__ import annotations

import math
from collections.abc import Callable

from jounce import Race, Refused, Vec3, World
from jounce.apps.demo.parts import is_trailer, keeps_to_a_road
from jounce.components import Autopilot, Bodywork, Chassis, Decor, Lamp, Ornament, Road
from jounce.events import Started

COUNTDOWN = 3.0  # s
RED, GREEN = "#ff2a1c", "#2bf05a"
RIVALS = {  # From pole position back, each with its paint and its daring.
    "Scarlet": ("#c8372d", 0.82),
    "Ivory": ("#e9e6dc", 0.79),
    "Jade": ("#2f9e66", 0.76),
    "Teal": ("#1fa9b5", 0.72),
    "Violet": ("#7d4bc2", 0.68),
    "Slate": ("#3c434d", 0.64),
    "Rose": ("#e87aa6", 0.60),
}


def circuit_race(world: World, laps: int) -> Race:
    """A race on the level's own course. A road gets a gantry, unless the level has one."""
    race = Race(world, laps=laps, wall_penalty=True)
    has_gantry = any(decor.shape == Ornament.GANTRY for decor in world.all(Decor))
    if world.has(race.course, Road) and not has_gantry:
        _put_up_gantry(world, world.get(race.course, Road))
    return race


def add_start_lights(world: World, race: Race) -> None:
    """Hang five lamps on a road's gantry. They are red until the race starts, and then green."""
    if not world.has(race.course, Road):
        return
    first = world.get(race.course, Road).route.segments[0]
    scale = min(8.0, 2 * max(first.left, first.right)) / 8.0  # As the gantry's.
    lamp = {"color": RED, "radius": 0.33 * scale, "reach": 14 * scale, "strength": 1}
    lamps = {
        f"lamp_{n}": {
            "position": [-0.45 * scale, 0.72 * n * scale, 5.55 * scale],
            "components": [{"jounce:Lamp": lamp}],
        }
        for n in range(-2, 3)
    }
    above = first.start + Vec3(0.0, 0.0, 0.0 if world.get(race.course, Road).raised else 1000.0)
    foot = world.cast(above + Vec3(0.0, 0.0, 1.0), above - Vec3(0.0, 0.0, 2000.0)).point
    row = world.spawn({"children": lamps}, foot, math.atan2(first.direction.y, first.direction.x))

    def go(_: Started) -> None:
        unsubscribe()
        for each in world.children(row, Lamp):
            each.color = GREEN  # type: ignore[assignment]

    unsubscribe = world.on(Started, go)


def check_racer(world: World, vehicle: int, source: str) -> None:
    """Raise `Refused` for a vehicle that cannot drive itself round."""
    if not world.has(vehicle, Chassis) or is_trailer(world, vehicle):
        raise Refused(f"`{source}` cannot race; choose a vehicle that drives itself")
    if not keeps_to_a_road(world, vehicle):
        raise Refused(f"`{source}` cannot race; choose a vehicle that drives along a road")


def add_rivals(world: World, spawn: Callable[[], int], count: int = len(RIVALS)) -> dict[int, str]:
    """Make autopilots of vehicles from `spawn`. Returns their names, by entity."""
    names = list(RIVALS)[: max(count, 0)]
    return {_make_rival(world, spawn(), *RIVALS[name]): name for name in names}


def _make_rival(world: World, rival: int, paint: str, daring: float) -> int:
    if world.has(rival, Bodywork):
        world.get(rival, Bodywork).color = paint  # type: ignore[assignment]
    else:
        world.attach(rival, Bodywork(color=paint))
    world.attach(rival, Autopilot(daring=daring))
    return rival


def _put_up_gantry(world: World, road: Road) -> None:
    first = road.route.segments[0]
    width = 2 * max(first.left, first.right)
    height = min(8.0, width)
    gantry = {"shape": "gantry", "size": [0.225 * height, width + height, height]}
    decor = {"components": [{"jounce:Decor": gantry}]}  # Not a plugin's `Decor`.
    position = first.start if road.raised else first.start[:2]
    world.spawn(decor, position, math.atan2(first.direction.y, first.direction.x))
