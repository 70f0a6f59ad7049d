"""The goals that are done against the clock: a course, parking, collecting and wrecking."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from jounce import Race, Scoreboard, Vec3, World
from jounce.apps.demo.challenges import props
from jounce.components import Autopilot, Body, Checkpoint, CheckpointShape, Health, Tint

Rows = list[tuple[str, str]]

AT_REST = 0.25  # m/s
PARKING_TIME = 0.75  # s for which a thing must rest in its bay.
SET_DOWN = 0.08  # m above its height at rest, below which a thing is on the floor.


class Goal:
    """One stage of a challenge. It is made when the one before it has been reached.

    `say` tells the player what to do.
    """

    score = 0.0
    """What it adds to the result of a challenge that is not timed."""
    steps_done = 0
    """How many of its gates, targets or the like have been dealt with."""

    def __init__(self, world: World, player: int, say: str) -> None:
        self.world, self.player, self.say = world, player, say

    def update(self, dt: float) -> bool:
        """Follow the world, `dt` seconds on. Returns whether the goal has been reached."""
        raise NotImplementedError

    def marks(self) -> Sequence[Vec3 | int]:
        """The points or entities to lead the player to."""
        return []

    def rows(self) -> Rows:
        """The progress, for a panel."""
        return []

    def notice(self) -> str:
        """A warning or a hint that applies just now."""
        return ""

    def close(self) -> None:
        """Take away what the goal has put in the world."""


class CourseGoal(Goal):
    """Pass `through` some checkpoints in turn, or go `along` a named road or `Course`."""

    def __init__(
        self,
        world: World,
        player: int,
        say: str,
        through: Sequence[Any] = (),
        along: str = "",
        **checkpoints: Any,
    ) -> None:
        """`checkpoints` are the `shape` and the `radius` that `Race` takes."""
        super().__init__(world, player, say)
        self._race = Race(world, along or through, laps=1, **checkpoints)
        self.racer = self._race.enter(player, countdown=0)
        self._board = Scoreboard(world, player)
        self._count = len(world.children(self._race.course, Checkpoint))

    def update(self, dt: float) -> bool:
        self.steps_done = self.racer.passed
        return self.racer.finished()

    def marks(self) -> list[Vec3]:
        if not self.racer.checkpoint:
            return []
        next_one = self.world.get(self.racer.checkpoint, Checkpoint)
        if next_one.shape == CheckpointShape.RING:
            return [next_one.center]
        return [props.floor_at(self.world, next_one.center) + Vec3(0.0, 0.0, 2.5)]

    def rows(self) -> Rows:
        return [("Checkpoint", f"{self.steps_done} / {self._count}")] if self._count > 1 else []

    def notice(self) -> str:
        return self._board.notice()

    def close(self) -> None:
        self._race.end()


class ParkGoal(Goal):
    """Bring `what` to rest in a bay that is centred `at` a point, and has a `size` and a `heading`.

    With a `skew`, it must also face within so many degrees of that heading.
    """

    def __init__(
        self,
        world: World,
        player: int,
        say: str,
        at: Sequence[float],
        size: Sequence[float],
        what: str = "player",
        heading: float = 0.0,
        skew: float = 180.0,
    ) -> None:
        super().__init__(world, player, say)
        self.body, self.centre = world.get(world.find(what), Body), props.floor_at(world, at)
        self.heading, self._skew, self._size = math.radians(heading), math.radians(skew), size
        self._bay = props.lay(world, props.bay(*size), self.centre, self.heading)
        self._rested = 0.0

    def update(self, dt: float) -> bool:
        self._rested = self._rested + dt if self._is_inside() and not self.notice() else 0.0
        return self._rested >= PARKING_TIME

    def marks(self) -> list[Vec3]:
        return [self.centre + Vec3(0.0, 0.0, 1.5)]

    def notice(self) -> str:
        body = self.body
        reach = Vec3(0.0, 0.0, body.stance.z + SET_DOWN)
        if not self._is_inside():
            return ""
        if abs(math.remainder(body.orientation.heading() - self.heading, math.tau)) > self._skew:
            return "Straighten it up"
        if not self.world.cast(body.origin(), body.origin() - reach).entity:
            return "Set it down"
        return "Stop here" if body.velocity.length() > AT_REST else ""

    def close(self) -> None:
        self.world.despawn(self._bay)

    def _is_inside(self) -> bool:
        """Whether the body is over the bay. Half of its own length and width may stick out."""
        x, y, z = self.body.origin() - self.centre
        cos, sin, own = math.cos(self.heading), math.sin(self.heading), self.body.stance
        along, across = abs(x * cos + y * sin) + own.x / 2, abs(y * cos - x * sin) + own.y / 2
        return z > -SET_DOWN and along <= self._size[0] / 2 and across <= self._size[1] / 2


class CollectGoal(Goal):
    """Come within a `radius` of a flag `at` each of some points, in any order."""

    def __init__(
        self, world: World, player: int, say: str, at: Sequence[Sequence[float]], radius: float
    ) -> None:
        super().__init__(world, player, say)
        points = [props.floor_at(world, each) for each in at]
        self._flags = {world.spawn(props.flag(radius), point): point for point in points}
        self._left, self._radius = dict(self._flags), radius

    def update(self, dt: float) -> bool:
        here = self.world.get(self.player, Body).position
        for flag, point in list(self._left.items()):
            if math.dist(here, point) < self._radius:
                self.world.get(flag, Tint).visible = False
                del self._left[flag]
                self.steps_done += 1
        return not self._left

    def marks(self) -> list[Vec3]:
        return [point + Vec3(0.0, 0.0, 1.4 * self._radius) for point in self._left.values()]

    def rows(self) -> Rows:
        return [("Flags", f"{self.steps_done} / {len(self._flags)}")]

    def close(self) -> None:
        for flag in self._flags:
            self.world.despawn(flag)


class WreckGoal(Goal):
    """Take all the `Health` of some `targets`, by any means and in any order.

    If a target `flees`, it gets an `Autopilot` with those params when the clock starts.
    """

    def __init__(
        self,
        world: World,
        player: int,
        say: str,
        targets: Sequence[str],
        flees: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(world, player, say)
        self._flees = flees
        self._targets = [world.get(world.find(name), Health) for name in targets]

    def update(self, dt: float) -> bool:
        for target in self.marks() if self._flees else ():
            if not self.world.has(target, Autopilot):
                self.world.attach(target, Autopilot(**self._flees or {}))
        self.steps_done = len(self._targets) - len(self.marks())
        return not self.marks()

    def marks(self) -> list[int]:
        return [each.entity for each in self._targets if not each.wrecked]

    def rows(self) -> Rows:
        if len(self._targets) > 1:
            return [("Targets", f"{self.steps_done} / {len(self._targets)}")]
        return [("Damage", f"{min(each.damage / each.full, 1):.0%}") for each in self._targets]
