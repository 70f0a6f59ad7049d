"""The penalty for hitting a wall, without which it would pay to ride along one."""

import math

from jounce.components import Body, Chassis, Demand, Racer
from jounce.engine.ecs.system import Events, Lookup, Phase, system
from jounce.engine.math import UP
from jounce.engine.physics.collision_events import Collision

# A wall that turns or stops a racer does in a moment what tires need time for. That time is owed.
PENALTY = 0.7  # s for each m/s by which a wall changes its velocity,
FREE_PENALTY = 1.0  # less so many,
FREE_PERIOD = 20.0  # in each so many,
LONGEST_PENALTY = 15.0  # and no more than so many at once.
PENALTY_SPEED = 5.0  # m/s, to which it is held meanwhile.
REPEAT = 2.0  # s of penalty lately served that double a new one. Twice as many treble it.
EXPIRY = 30.0  # s, the time constant with which a served penalty ceases to count.
WALL_CLEAR_TIME = 0.2  # s without a push, after which it has left the wall.


@system(Phase.INPUT)
def serve_penalty(
    racer: Racer, demand: Demand, body: Body, dt: float, chassis: Chassis | None = None
) -> None:
    """Hold a racer that has a penalty to 5 m/s, and count the penalty down.

    The time counts only once the racer has slowed, since it might have been braking anyway.
    """
    if racer.penalty == 0.0:
        return
    excess = body.velocity.length() / (PENALTY_SPEED * math.sqrt(_size(chassis))) - 1.0
    if excess < 0.25:
        racer.served += min(racer.penalty, dt)
        racer.penalty = max(racer.penalty - dt, 0.0)
    if excess > 0.0:
        demand.throttle = demand.drive = demand.strafe = 0.0
        demand.brake = max(demand.brake, min(2.0 * excess, 0.6))


@system(Phase.REACT)
def penalise_walls(
    racer: Racer,
    body: Body,
    collisions: Events[Collision],
    bodies: Lookup[Body],
    dt: float,
    chassis: Chassis | None = None,
) -> None:
    """Add 0.7 s of penalty for each m/s by which a wall changes a racer's velocity.

    A little is let off, and recent penalties multiply the rest. A `Collision` tells only that a
    contact has begun; the body's `blow` gives the impulses after that.
    """
    if not racer.wall_penalty:
        return
    pace = math.sqrt(_size(chassis))
    push = body.blow.across(UP).length() if racer.on_wall > 0.0 else 0.0
    for collision in collisions:
        other = collision.b if collision.a == body.entity else collision.a
        is_wall = abs(collision.normal.z) < 0.7 and (other not in bodies or bodies[other].kinematic)
        if is_wall and body.entity in (collision.a, collision.b) and racer.on_wall == 0.0:
            push = collision.impulse
    racer.on_wall = WALL_CLEAR_TIME if push > 0.0 else max(racer.on_wall - dt, 0.0)
    owed = PENALTY * push / body.mass
    spared = min(owed, max(FREE_PENALTY * pace - racer.spared, 0.0))
    racer.spared = max(racer.spared + spared - dt * FREE_PENALTY / FREE_PERIOD, 0.0)
    racer.served -= racer.served * dt / (EXPIRY * pace)
    # A fixed rate costs a slow vehicle too little. This one rises until riding walls does not pay.
    owed = (owed - spared) * (1.0 + racer.served / (REPEAT * pace))
    if not racer.finished():
        racer.penalty = min(racer.penalty + owed, LONGEST_PENALTY * pace)


def _size(chassis: Chassis | None) -> float:
    return 1.0 if chassis is None else chassis.proportion
