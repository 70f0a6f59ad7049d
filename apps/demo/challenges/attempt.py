"""An attempt at a challenge: its world, its clock, its goals in turn, and how it ended."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

from jounce import World
from jounce.apps.demo import roam
from jounce.apps.demo.challenges.catalog import Challenge
from jounce.apps.demo.challenges.goals import CollectGoal, CourseGoal, Goal, ParkGoal, WreckGoal
from jounce.apps.demo.challenges.stunts import DriftGoal, JumpGoal
from jounce.components import Body, Controls, Health, Mount, Water

GOALS: dict[str, Callable[..., Goal]] = {
    "course": CourseGoal,
    "park": ParkGoal,
    "collect": CollectGoal,
    "wreck": WreckGoal,
    "drift": DriftGoal,
    "jump": JumpGoal,
}
INTERVAL = 1 / 60  # s between two looks at the world.
PATIENCE = 2.0  # The time limit, in times for bronze.
KNOCKED = 0.3  # m by which a cone must move to count.
SUNK = 1.5  # m under water.
_STARTERS = "throttle", "steer", "strafe", "rise", "aux1", "aux2", "fire"


class Attempt:
    """Plays a challenge in a world of its own. The clock starts when the player first moves.

    It needs no window. `on_step` is called for each gate, target or goal, and `on_end` at the end.
    """

    def __init__(
        self, challenge: Challenge, plugins: Iterable[Callable[[World], object]] = ()
    ) -> None:
        self.challenge, self.world = challenge, World(challenge.level(), plugins=plugins)
        self.on_step: Callable[[], object] = lambda: None
        self.on_end: Callable[[], object] = lambda: None
        self.player = self.world.find("player")
        if "trailer" in challenge.children:
            roam.hitch_up(self.world, self.player, self.world.find("trailer"))
        roam.repeat(self.world, INTERVAL, self._update)
        self.world.step(0)
        self._start = self.world.snapshot()
        self._begin()

    def retry(self) -> None:
        """Put everything back as it was at the start."""
        self.world.restore(self._start)
        self._begin()

    @property
    def is_over(self) -> bool:
        return self.result is not None or bool(self.failure)

    @property
    def standing(self) -> float:
        """The result so far: the time with its penalties, or the score."""
        if self.challenge.is_timed:
            return round(self.clock + self.challenge.penalty * self.knocked, 2)
        return math.floor(self._score + self.goal.score)

    def _begin(self) -> None:
        self.clock, self.knocked, self.has_started = 0.0, 0, False
        self.result: float | None = None
        self.failure, self.is_record = "", False
        self._score, self._goals = 0.0, list(self.challenge.goals)
        cones = [each.entity for each in self.world.all(Mount) if each.name.startswith("cones.")]
        bodies = [self.world.get(cone, Body) for cone in cones]
        self._cones = [(body, body.position) for body in bodies]
        self.goal = self._next_goal()

    def _next_goal(self) -> Goal:
        ((kind, settings),) = self._goals.pop(0).items()
        return GOALS[kind](self.world, self.player, **settings)

    def _update(self) -> None:
        if self.is_over:
            return
        if not self.has_started:
            controls = self.world.get(self.player, Controls)
            self.has_started = any(getattr(controls, name) for name in _STARTERS)
            if not self.has_started:
                return
        self.clock += INTERVAL
        standing = [
            (body, at) for body, at in self._cones if math.dist(body.position, at) < KNOCKED
        ]
        self.knocked, self._cones = self.knocked + len(self._cones) - len(standing), standing
        self.failure, steps = self._failure(), self.goal.steps_done
        if self.failure:
            self.on_end()
        elif self.goal.update(INTERVAL):
            self._advance()
        elif self.goal.steps_done > steps:
            self.on_step()

    def _advance(self) -> None:
        self.goal.close()
        if self._goals:
            self._score += self.goal.score
            self.goal = self._next_goal()
            self.on_step()
        else:
            self.result = self.standing
            self.is_record = self.challenge.offer(self.result)
            self.on_end()

    def _failure(self) -> str:
        world, challenge = self.world, self.challenge
        if not world.has(self.player, Body):
            return "Lost"
        if world.has(self.player, Health) and world.get(self.player, Health).wrecked:
            return "Wrecked"
        height = world.get(self.player, Body).position.z
        if any(height < each.center.z - SUNK for each in world.all(Water)):
            return "Sunk"
        is_late = challenge.is_timed and self.clock > PATIENCE * challenge.medals[-1]
        return "Out of time" if is_late else ""
