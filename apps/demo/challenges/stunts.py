"""The goals that score as much as can be had in a fixed time: drifts and jumps."""

from __future__ import annotations

import math

from jounce import Vec3, World, clock_text
from jounce.apps.demo.challenges.goals import Goal, Rows
from jounce.components import Body, Wheel

LEAST_ANGLE, MOST_ANGLE = math.radians(12), math.radians(80)  # Beyond which it is a spin.
LEAST_SPEED = 5.0  # m/s
LINK_TIME = 1.2  # s between two drifts of one chain.
MOST_MULTIPLIER = 5
CRASH = 40.0  # m/s², which no tire gives.
LEAST_JUMP = 6.0  # m
UPRIGHT = 0.7  # The cosine of the lean.


class StuntGoal(Goal):
    """A goal that ends after some `seconds`, whatever has been scored."""

    def __init__(self, world: World, player: int, say: str, seconds: float) -> None:
        super().__init__(world, player, say)
        self.body, self._left = world.get(player, Body), seconds

    def update(self, dt: float) -> bool:
        self._left -= dt
        return self._left < dt / 2

    def rows(self) -> Rows:
        return [("Time left", clock_text(max(self._left, 0.0), 1))]


class DriftGoal(StuntGoal):
    """Score a point for each metre that is slid sideways, times a multiplier.

    That rises with each change of side. A crash, or a gap between drifts, sets it back to 1.
    """

    def __init__(self, world: World, player: int, say: str, seconds: float) -> None:
        super().__init__(world, player, say, seconds)
        self._multiplier, self._side, self._gap = 1, 0.0, math.inf
        self._velocity = self.body.velocity

    def update(self, dt: float) -> bool:
        before, self._velocity = self._velocity, self.body.velocity
        ahead, aside, _ = self.body.orientation.unrotate(self._velocity)
        is_drift = LEAST_ANGLE < math.atan2(abs(aside), ahead) < MOST_ANGLE
        self._gap += dt
        if (self._velocity - before).length() > CRASH * dt:
            self._gap = math.inf
        if self._gap > LINK_TIME:
            self._multiplier, self._side = 1, 0.0
        if is_drift and self._velocity.length() > LEAST_SPEED:
            if aside * self._side < 0 and self._multiplier < MOST_MULTIPLIER:
                self._multiplier += 1
                self.steps_done += 1
            self._side, self._gap = aside, 0.0
            self.score += abs(aside) * dt * self._multiplier
        return super().update(dt)

    def notice(self) -> str:
        return f"Drift ×{self._multiplier}" if self._side else ""


class JumpGoal(StuntGoal):
    """Score the length of each jump that ends on the wheels. One under way at the end counts."""

    def __init__(self, world: World, player: int, say: str, seconds: float) -> None:
        super().__init__(world, player, say, seconds)
        self._wheels = world.parts(player, Wheel)
        self._length, self._notice, self._since = 0.0, "", math.inf

    def update(self, dt: float) -> bool:
        velocity, is_upright = self.body.velocity, self.body.orientation.up().z > UPRIGHT
        below = self.body.position - Vec3(0.0, 0.0, 0.0 if is_upright else self.body.radius)
        is_down = any(each.load for each in self._wheels)
        is_down |= not is_upright and bool(self.world.cast(self.body.position, below).entity)
        self._since += dt
        if not is_down and velocity.length() > LEAST_SPEED:
            self._length += math.hypot(velocity.x, velocity.y) * dt
        else:
            self._land(is_upright)
        return super().update(dt) and not self._length

    def notice(self) -> str:
        if self._length > LEAST_JUMP:
            return f"{self._length:.0f} m"
        return self._notice if self._since < 2.0 else ""

    def _land(self, is_upright: bool) -> None:
        length, self._length = self._length, 0.0
        if length > LEAST_JUMP:
            self._notice, self._since = f"+{length:.0f} m" if is_upright else "Crashed", 0.0
            self.score += length * is_upright
            self.steps_done += is_upright
