"""The pads and signs at which free roam offers each challenge."""

from __future__ import annotations

import math
from collections.abc import Callable

from jounce import Vec3, World
from jounce.apps.demo import roam
from jounce.apps.demo.challenges import props
from jounce.apps.demo.challenges.catalog import Challenge, challenges
from jounce.components import Body

RADIUS = 5.0  # m
DRAWN_UP = 2.0  # m/s
HEADROOM = 4.0  # m
INTERVAL = 0.2  # s between two looks for the player.


class Signposts:
    """Puts up each challenge's sign, and notes when the player draws up at one."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.player: Callable[[], int | None] = lambda: None
        """Returns the pawn or the vehicle that is played."""
        self.on_arrival: Callable[[Challenge], object] = lambda _: None
        """Called once in each visit to a pad."""
        self.places = {key: props.floor_at(world, each.sign) for key, each in challenges().items()}
        pad = props.pad(RADIUS)  # One blueprint serves for all, which is quicker to load.
        for key, each in challenges().items():
            place, heading = self.places[key], math.radians(each.sign[2])
            behind = place - Vec3(math.cos(heading), math.sin(heading), 0.0) * (RADIUS + 0.5)
            world.spawn(pad, place, heading)
            world.spawn(props.sign(each.name), props.floor_at(world, behind), heading)
        self._offered = ""
        roam.repeat(world, INTERVAL, self._look)

    def _look(self) -> None:
        player = self.player()
        if player is None:
            return
        body = self._world.get(roam.carrier(self._world, player), Body)
        here = body.position
        key = min(self.places, key=lambda each: math.dist(self.places[each], here))
        x, y, z = here - self.places[key]
        if math.hypot(x, y) > 2 * RADIUS:
            self._offered = ""
        is_on_pad = math.hypot(x, y) < RADIUS and abs(z) < HEADROOM
        if is_on_pad and key != self._offered and body.velocity.length() < DRAWN_UP:
            self._offered = key
            self.on_arrival(challenges()[key])
