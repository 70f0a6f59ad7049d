"""Records racers' laps, and moves the ghosts that drive them again."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np

from jounce.components import Body, Ghost, Racer, Wheel
from jounce.components.rules.ghost import AWAY, POSE, LoggedPose, TrailLog, TrailPoint
from jounce.components.rules.racer import LapDone
from jounce.engine.ecs.system import Children, Emit, Lookup, Phase, system
from jounce.engine.math import Quat, Vec3
from jounce.engine.runtime.world import BaseWorld

INTERVAL = 0.1  # s between two poses of a trail.
LONGEST_LAP = 3600.0  # s. A lap that takes longer is not recorded.


@system(Phase.REACT)
def note_trail(
    ghost: Ghost,
    racers: Lookup[Racer],
    bodies: Lookup[Body],
    log: TrailLog,
    points: Emit[TrailPoint],
) -> None:
    """Log and emit the pose of a ghost's racer every 0.1 s, for the trail of the lap under way."""
    racer = racers.get(ghost.racer)
    if racer is None or racer.finished() or not ghost.improves or ghost.racer not in bodies:
        return
    time = racer.clock - racer.lap_began
    is_due = racer.clock >= ghost.due or racer.clock < ghost.due - 2.0 * INTERVAL  # A new race.
    if is_due and 0.0 <= time <= LONGEST_LAP:
        body, ghost.due = bodies[ghost.racer], racer.clock + INTERVAL
        entity, position, facing = ghost.entity, body.position, body.orientation
        log.points.append(
            LoggedPose(ghost=entity, time=time, position=position, orientation=facing)
        )
        points.append(TrailPoint(ghost=entity, time=time, position=position, orientation=facing))


@system(Phase.REACT)
def move_ghost(
    ghost: Ghost,
    body: Body,
    wheels: Children[Wheel],
    racers: Lookup[Racer],
    parts: Children[Body] = (),
) -> None:
    """Put a ghost where its trail was at this time in the lap, and roll its wheels.

    Between two poses, the position is linear and the orientation a normalised lerp. Its nested
    bodies go with it, rigidly.
    """
    racer, start, facing = racers.get(ghost.racer), body.position, body.orientation
    time = -1.0 if racer is None or racer.finished() else racer.clock - racer.lap_began
    _follow_trail(ghost, body, wheels, time)
    for part in parts:
        if part.entity != body.entity:
            arm, turn = facing.unrotate(part.position - start), facing.inverse() * part.orientation
            part.position = body.position + body.orientation.rotate(arm)
            part.last_position = body.last_position + body.last_orientation.rotate(arm)
            part.orientation = (body.orientation * turn).unit()
            part.last_orientation = body.last_orientation * turn


def _follow_trail(ghost: Ghost, body: Body, wheels: Sequence[Wheel], time: float) -> None:
    trail, poses = ghost.trail, len(ghost.trail) // POSE
    body.last_position, body.last_orientation = body.position, body.orientation
    if poses < 2 or not 0.0 <= time <= ghost.time():
        body.position = body.last_position = AWAY
        return
    if ghost.next >= poses or trail[(ghost.next - 1) * POSE] > time:
        ghost.next = 1
    while trail[ghost.next * POSE] < time:
        ghost.next += 1
    at = ghost.next * POSE
    share = (time - trail[at - POSE]) / max(trail[at] - trail[at - POSE], 1e-9)
    (start, first), (end, second) = _pose(trail, at - POSE), _pose(trail, at)
    body.position = start + (end - start) * share
    turn = first.inverse() * second
    side = math.copysign(1.0, turn.w)  # q and −q are the same rotation; take the short way.
    part = Quat(
        1.0 - share + share * side * turn.w,
        share * side * turn.x,
        share * side * turn.y,
        share * side * turn.z,
    )
    body.orientation = (first * part).unit()
    rolled = (body.position - body.last_position).length()
    if rolled > 10.0:  # It has only just appeared.
        body.last_position, body.last_orientation = body.position, body.orientation
    for wheel in wheels:
        wheel.angle = (wheel.angle + rolled / wheel.radius) % math.tau


def _pose(trail: tuple[float, ...], at: int) -> tuple[Vec3, Quat]:
    position = Vec3(trail[at + 1], trail[at + 2], trail[at + 3])
    return position, Quat(trail[at + 4], trail[at + 5], trail[at + 6], trail[at + 7])


def keep_best_lap(world: BaseWorld, lap: LapDone) -> None:
    """Make a lap the trail of its racer's ghosts, if it is their quickest and was logged whole."""
    if not world.has(lap.vehicle, Racer):
        return
    racer, body = world.get(lap.vehicle, Racer), world.get(lap.vehicle, Body)
    log = world.service(TrailLog).points
    for ghost in (each for each in world.all(Ghost) if each.racer == lap.vehicle):
        own = [each for each in log if each.ghost == ghost.entity]
        points = _latest_lap(own, lap.time, world.dt)
        is_quicker = not ghost.trail or lap.time < ghost.time()
        if ghost.improves and points and is_quicker:
            poses = [(each.time, *each.position, *each.orientation) for each in points]
            poses.append((lap.time, *body.position, *body.orientation))
            ghost.trail = tuple(number for pose in poses for number in pose)
        forget_lap(world, ghost.entity)
        if not racer.finished():  # The next lap begins here.
            ghost.due, facing = racer.clock + INTERVAL, body.orientation
            log.append(LoggedPose(ghost=ghost.entity, position=body.position, orientation=facing))


def forget_lap(world: BaseWorld, ghost: int) -> None:
    """Drop what has been logged for a ghost, and for any that is gone."""
    log = world.service(TrailLog).points
    others = [each for each in world.table(Ghost)["entity"] if each != ghost]
    log.assign(log.array[np.isin(log.array["ghost"], others)])


def _latest_lap(points: list[LoggedPose], time: float, dt: float) -> list[LoggedPose]:
    """The last run of points whose times rise, if it covers a lap of some time; or else none."""
    if points and points[-1].time == 0.0:  # The next lap's first, from the step that ended this.
        points = points[:-1]
    drops = (at for at in range(1, len(points)) if points[at].time <= points[at - 1].time)
    points = points[max(drops, default=0) :]
    times = [0.0, *(each.time for each in points), time]
    is_whole = all(0.0 <= b - a <= INTERVAL + 1.5 * dt for a, b in itertools.pairwise(times))
    return points if is_whole else []
