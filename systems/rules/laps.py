"""Runs each racer's clock, and counts its progress, its checkpoints and its laps."""

from jounce.components import (
    Autopilot,
    Body,
    Chassis,
    Checkpoint,
    CheckpointShape,
    Course,
    Demand,
    Racer,
    Road,
)
from jounce.components.rules.course import lap_length
from jounce.components.rules.racer import CheckpointPassed, LapDone, Started
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Emit, Lookup, Phase, system
from jounce.engine.math import UP
from jounce.systems.rules.timers import TOLERANCE

# For a full-size vehicle:
VERGE = 2.5  # m beside the road that still count as on it.
LEEWAY = 6.0  # m that may be gained for nothing, as the inside of a bend does.
MISS_REACH = 6.0  # In a checkpoint's radii: so near, to go by it is to miss it.


@system(Phase.INPUT)
def hold_on_grid(racer: Racer, demand: Demand, pilot: Autopilot | None) -> None:
    """Keep a racer's brakes on until the countdown ends."""
    if racer.clock < 0.0:
        demand.throttle = demand.drive = demand.strafe = 0.0
        demand.brake = 1.0
        if pilot is not None:
            pilot.stuck = 0.0  # Or it would try to back out.


@system(Phase.REACT)
def run_race_clock(racer: Racer, started: Emit[Started], dt: float) -> None:
    """Add a step to a racer's clock until it finishes, and emit `Started` as that passes 0."""
    if racer.finished():
        return
    before = racer.clock
    racer.clock = 0.0 if abs(before + dt) < TOLERANCE * dt else before + dt
    if before <= 0.0 < racer.clock:
        started.append(Started(vehicle=racer.entity))


@system(Phase.REACT)
def pass_checkpoints(
    racer: Racer,
    body: Body,
    courses: Lookup[Course],
    checkpoints: Lookup[Checkpoint],
    roads: Lookup[Road],
    passed: Emit[CheckpointPassed],
    done: Emit[LapDone],
) -> None:
    """Count the checkpoints that a racer has passed in this step, on a course that is no road.

    Its progress is the next checkpoint's distance along the course, less its own from that.
    """
    if racer.course in roads or racer.course not in courses:
        return
    course = courses[racer.course]
    for _ in range(len(checkpoints) if racer.clock > 0.0 else 0):  # Zones may overlap.
        if racer.finished() or racer.checkpoint not in checkpoints:
            return
        checkpoint = checkpoints[racer.checkpoint]
        if not checkpoint.is_passed(body.last_position, body.position):
            _note_miss(racer, body, checkpoint)
            break
        is_finish = checkpoint.next == NOBODY or (checkpoint.index == 0 and racer.passed > 0)
        _pass(racer, checkpoint, passed)
        racer.restart, racer.restart_facing = body.position, checkpoint.facing
        is_ring = checkpoint.shape == CheckpointShape.RING
        racer.restart_speed = body.velocity.length() if is_ring else 0.0
        racer.progress = (racer.laps_done + is_finish) * course.length
        racer.progress += 0.0 if is_finish else checkpoint.distance
        racer.last_passed = racer.progress
        if is_finish:
            _end_lap(racer, done)
        if is_finish and course.closed:
            break
    if racer.checkpoint in checkpoints:
        ahead = checkpoints[racer.checkpoint]
        along = course.length if ahead.index == 0 and racer.passed > 0 else ahead.distance
        along += racer.laps_done * course.length - ahead.offset(body.position).length()
        racer.progress = max(along, racer.last_passed) if racer.passed > 0 else along


@system(Phase.REACT)
def count_laps(
    racer: Racer,
    body: Body,
    roads: Lookup[Road],
    checkpoints: Lookup[Checkpoint],
    passed: Emit[CheckpointPassed],
    done: Emit[LapDone],
    dt: float,
    chassis: Chassis | None = None,
) -> None:
    """Add up a racer's fair progress along a road, and count the checkpoints and laps in that."""
    if racer.finished() or racer.course not in roads:
        return
    road = roads[racer.course]
    _add_progress(racer, body, road, 1.0 if chassis is None else chassis.proportion, dt)
    length = lap_length(road.route)
    while racer.clock > 0.0 and racer.checkpoint in checkpoints:
        checkpoint = checkpoints[racer.checkpoint]
        if racer.progress < racer.splits_lap * length + checkpoint.distance:
            break
        _pass(racer, checkpoint, passed)
        if racer.checkpoint in checkpoints and checkpoints[racer.checkpoint].index == 0:
            racer.splits_lap += 1
    if racer.progress >= (racer.laps_done + 1) * length:
        _end_lap(racer, done)


def _pass(racer: Racer, checkpoint: Checkpoint, passed: list[CheckpointPassed]) -> None:
    racer.checkpoint, racer.missed = checkpoint.next, False
    racer.passed += 1
    passed.append(
        CheckpointPassed(vehicle=racer.entity, checkpoint=checkpoint.entity, time=racer.clock)
    )


def _note_miss(racer: Racer, body: Body, checkpoint: Checkpoint) -> None:
    """Note whether a racer has crossed the plane of a gate or a ring, near it but outside it."""
    offset = checkpoint.offset(body.position)
    if checkpoint.shape == CheckpointShape.ZONE or offset.dot(checkpoint.facing) < 0.0:
        racer.missed = False
    elif checkpoint.offset(body.last_position).dot(checkpoint.facing) < 0.0:
        racer.missed = offset.length() < MISS_REACH * checkpoint.radius
        racer.height = body.position.z


def _end_lap(racer: Racer, done: list[LapDone]) -> None:
    racer.last_lap, racer.lap_began = racer.clock - racer.lap_began, racer.clock
    racer.best_lap = min(racer.best_lap, racer.last_lap) if racer.laps_done else racer.last_lap
    racer.laps_done += 1
    if racer.finished():
        racer.checkpoint = NOBODY
    done.append(LapDone(vehicle=racer.entity, time=racer.last_lap, lap=racer.laps_done))


def _add_progress(racer: Racer, body: Body, road: Road, size: float, dt: float) -> None:
    """Add a step's gain along the road to a racer's progress, unless it has cut the track.

    Leaving the road is allowed, but not coming back further on than it has driven meanwhile.
    """
    route, point = road.route, body.origin()
    racer.detour += body.velocity.across(UP).length() * dt
    racer.segment = route.nearest(point, racer.segment)
    here = route.segments[racer.segment]
    is_under = here.height(point) < -size
    widest = max(here.left, here.right) + max(VERGE * size, here.kerb)
    if is_under or here.offset(point).length() > widest:
        racer.segment = -1  # It may come back anywhere.
        return
    gain = route.gain(racer.progress, here.distance + (point - here.start).dot(here.direction))
    # A small car may hug the inside of a wide road's bend as a large one does.
    racer.cut = gain > racer.detour + max(LEEWAY * size, min(LEEWAY, here.left, here.right))
    if not racer.cut:
        racer.progress, racer.detour, racer.height = racer.progress + gain, 0.0, body.position.z
