"""The rules. They know no window, so a test can play a whole game in a second or two."""

import math
from pathlib import Path

import jounce
from jounce.components import Body, Controls, Timer

from skittles import Skittle, Toppled, plugin

HERE = Path(__file__).parent
VEHICLE, LEVEL = HERE / "buggy.yaml", HERE / "level.yaml"
GOAL = 20  # skittles
TIME_LIMIT = 20.0  # s
BONUS = 1.0  # s for each skittle


class Game:
    """One round. All its state is in the world, so `world.snapshot()` saves it."""

    def __init__(self) -> None:
        self.world = jounce.World(LEVEL, plugins=[plugin])
        self.buggy = self.world.spawn(VEHICLE, position=(0, 0))
        self.world.attach(self.buggy, Timer(duration=TIME_LIMIT))
        self.world.on(Toppled, self._reward)

    @property
    def timer(self) -> Timer:
        """The time limit."""
        return self.world.get(self.buggy, Timer)

    def standing(self) -> list[int]:
        """The entities of the skittles that are still up, the nearest first."""
        here = self.world.get(self.buggy, Body).position
        up = [each.entity for each in self.world.all(Skittle) if not each.down]
        return sorted(up, key=lambda each: math.dist(self.world.get(each, Body).position, here))

    def score(self) -> int:
        """How many skittles are down."""
        return sum(each.down for each in self.world.all(Skittle))

    def outcome(self) -> str:
        """How the round has ended; or nothing, while it goes on."""
        if self.timer.finished():
            return "Out of time"
        return f"Won in {self.timer.elapsed:.1f} s!" if self.score() >= GOAL else ""

    def _reward(self, _: Toppled) -> None:
        if not self.timer.finished():
            self.timer.duration += BONUS
            self.timer.paused = self.score() >= GOAL


def play_by_computer(game: Game, seconds: float = math.inf) -> None:
    """Drive at one skittle after another until the round ends, or so many seconds have passed."""
    world = game.world
    body, controls = world.get(game.buggy, Body), world.get(game.buggy, Controls)
    while not game.outcome() and world.time < seconds - world.dt / 2:
        # Each skittle as the driver sees it: x ahead, and y to the left.
        places = (world.get(each, Body).position for each in game.standing())
        seen = (body.orientation.unrotate(place - body.position) for place in places)
        # One that is close, but not ahead, would only have it drive in circles.
        goal = next((at for at in seen if at.x > 2 * abs(at.y) or at.length() > 45), None)
        bearing = math.atan2(goal.y, goal.x) if goal else 0.0
        controls.steer = 2 * bearing
        controls.throttle = (22 if abs(bearing) < 0.3 else 10) - body.velocity.length()
        controls.flip = body.orientation.up().z < 0
        world.step()
