"""Where a wreck comes back."""

from __future__ import annotations

import itertools
import math

import numpy as np

from jounce.components import Body, Health
from jounce.engine.math import UP, Vec3, turn
from jounce.engine.world import World

LIGHT = 0.1  # What weighs less than this share of the vehicle is pushed aside.


def respawn(world: World, vehicle: int) -> None:
    """At its home; or beside that, if another vehicle stands there."""
    if not world.has(vehicle, Health):
        return
    health = world.get(vehicle, Health)
    spot = _free_spot(world, world.get(vehicle, Body), health.home)
    roofed = world.cast(spot, spot + UP * 1000).entity
    world.place(vehicle, spot if roofed else spot[:2], health.home_heading)


def _free_spot(world: World, body: Body, home: Vec3) -> Vec3:
    """In ever wider rings, and never beyond a wall."""
    bodies = world.table(Body)
    solid = ~bodies["carried"] & ~bodies["kinematic"] & (bodies["mass"] > LIGHT * body.mass)
    others = bodies[solid & (bodies["entity"] != body.entity)]
    for ring, step in itertools.product(range(6), range(8)):
        way = turn(UP * (step * math.tau / 8)).forward() * body.radius
        spot = home + way * ring
        gaps = np.linalg.norm(others["position"] - spot, axis=1) - others["radius"]
        if (gaps > body.radius).all() and not (ring and world.cast(home, spot + way).entity):
            return spot
    return home
