"""A race: the grid, the rivals, and the way back onto the track."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Mapping

from jounce import Entity, Refused, World
from jounce.apps.demo.laps import RACE_SYSTEMS, Racer, Stranded
from jounce.apps.demo.parts import is_trailer, keeps_to_a_road
from jounce.components import Autopilot, Body, Bodywork, Chassis, Decor, Health, Ornament, Road
from jounce.events import Respawned

COUNTDOWN = 3.0  # s
SLOTS = 100  # On the grid, for those who join late.
LANES = 0.0, 0.6, -0.6  # In which a racer may be put back.
RIVALS = {  # From pole position back, each with its paint and its daring.
    "Scarlet": ("#c8372d", 0.82),
    "Ivory": ("#e9e6dc", 0.79),
    "Jade": ("#2f9e66", 0.76),
    "Teal": ("#1fa9b5", 0.72),
    "Violet": ("#7d4bc2", 0.68),
    "Slate": ("#3c434d", 0.64),
    "Rose": ("#e87aa6", 0.60),
}


class Race:
    """Runs races on the level's longest closed road."""

    def __init__(self, world: World, laps: int) -> None:
        loops = [road for road in world.all(Road) if road.follow and road.route.closed]
        if not loops:
            raise Refused("a race needs a level with a closed `Road`, such as `circuit`")
        self.world, self.laps = world, laps
        self.road = max(loops, key=lambda road: road.route.length)
        for each in RACE_SYSTEMS:
            world.add_system(each)
        self._mark_line()
        world.on(Stranded, lambda event: self.recover(event.vehicle))
        world.on(Respawned, lambda event: self.recover(event.vehicle))

    def check(self, vehicle: int, source: str) -> None:
        """Raise `Refused` for a vehicle that cannot drive itself round."""
        if not self.world.has(vehicle, Chassis) or is_trailer(self.world, vehicle):
            raise Refused(f"`{source}` cannot race; choose a vehicle that drives itself")
        if not keeps_to_a_road(self.world, vehicle):
            raise Refused(f"`{source}` cannot race; choose a vehicle that drives along a road")

    def rivals(self, spawn: Callable[[], int], count: int = len(RIVALS)) -> dict[int, str]:
        """Make autopilots of vehicles from `spawn`. Returns their names, by entity."""
        names = list(RIVALS)[: max(count, 0)]
        return {self._make_rival(spawn(), *RIVALS[name]): name for name in names}

    def line_up(self, names: Mapping[int, str], countdown: float = COUNTDOWN) -> None:
        """Put vehicles on the grid, from pole position back, and start the clock."""
        for slot, vehicle in enumerate(names):  # So that none is set down on another's roof.
            self.world.place(vehicle, (0.0, 0.0, -100.0 * (slot + 1)))
        largest = max(self.world.get(vehicle, Body).whole_radius() for vehicle in names)
        for slot, (vehicle, name) in enumerate(names.items()):
            progress, lane = _grid(slot, largest)
            if self.road.raised:  # Another part of it may pass overhead.
                self.world.place_clear(vehicle, self._pose_at(progress, lane, largest / 2))
            else:
                self.world.place(vehicle, *self._pose_at(progress, lane))
            self._enter(vehicle, name, progress, -countdown)

    def join_late(self, vehicle: int, name: str, clock: float) -> None:
        """Enter a vehicle in a race under way, from the first slot on the grid that is free."""
        body = self.world.get(vehicle, Body)
        slots = [_grid(slot, body.radius) for slot in range(SLOTS)]
        self.world.place_clear(vehicle, *(self._pose_at(*each, body.radius / 2) for each in slots))
        taken = min(
            slots, key=lambda each: math.dist(self._pose_at(*each)[0][:2], body.origin()[:2])
        )
        self._enter(vehicle, name, taken[0], clock)

    def recover(self, vehicle: int) -> None:
        """Put a racer back on the track: at the last place that counted, or else behind that."""
        world = self.world
        is_wreck = world.has(vehicle, Health) and world.get(vehicle, Health).wrecked
        if is_wreck or not world.has(vehicle, Racer):
            return
        racer, length = world.get(vehicle, Racer), 2 * world.get(vehicle, Body).whole_radius()
        poses = (
            self._pose_at(racer.progress - back * length, lane, length / 4)
            for back in range(8)
            for lane in LANES
        )
        with contextlib.suppress(Refused):  # With no ground to stand on, it stays where it is.
            world.place_clear(
                vehicle,
                *((at if len(at) == 3 else (*at, racer.height), heading) for at, heading in poses),
            )
            racer.cut, racer.detour, racer.segment = False, 0.0, -1

    def _enter(self, vehicle: int, name: str, progress: float, clock: float) -> None:
        racer = Racer(name=name, road=Entity(self.road.entity), laps=self.laps, clock=clock)
        racer.progress, racer.lap_began = progress, max(clock, 0.0)
        racer.height = self.world.get(vehicle, Body).position.z
        self.world.attach(vehicle, racer)

    def _make_rival(self, rival: int, paint: str, daring: float) -> int:
        world = self.world
        if world.has(rival, Bodywork):
            world.get(rival, Bodywork).color = paint  # type: ignore[assignment]
        else:
            world.attach(rival, Bodywork(color=paint))
        world.attach(rival, Autopilot(daring=daring))
        return rival

    def _mark_line(self) -> None:
        """Put up a gantry, unless the level has its own."""
        if all(decor.shape != Ornament.GANTRY for decor in self.world.all(Decor)):
            first = self.road.route.segments[0]
            width = 2 * max(first.left, first.right)
            height = min(8.0, width)
            gantry = {"shape": "gantry", "size": [0.225 * height, width + height, height]}
            decor = {"components": [{"jounce:Decor": gantry}]}  # Not a plugin's `Decor`.
            self.world.spawn(decor, *self._pose_at(0.0, 0.0))

    def _pose_at(
        self, progress: float, lane: float, lift: float = 0.0
    ) -> tuple[tuple[float, float] | tuple[float, float, float], float]:
        """A position and a heading. `lane` runs from −1, the right edge, to 1, the left.

        Only on a raised road does the position have a height, which is `lift` above the road's.
        """
        route = self.road.route
        along = progress % route.length
        here = route.segment_at(along)
        aside = here.up().cross(here.direction) * (lane * (here.left if lane > 0 else here.right))
        x, y, z = here.point_at(along) + aside
        return (x, y, z + lift) if self.road.raised else (x, y), math.atan2(
            here.direction.y, here.direction.x
        )


def _grid(slot: int, radius: float) -> tuple[float, float]:
    """The progress, which is negative, and the lane of a slot for vehicles of some size."""
    return -(slot + 1) * (1.5 * radius + min(3.0, 1.5 * radius)), 0.45 * (-1) ** slot
