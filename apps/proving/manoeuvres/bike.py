"""Manoeuvres for bikes: leaning, turning round, and balancing with no hands."""

import math

import numpy as np
from numpy.typing import NDArray

from jounce import Vec3
from jounce.apps.proving.ground import KMH, ProvingGround
from jounce.apps.proving.results import Results
from jounce.apps.proving.trace import Array
from jounce.components import Chassis, Rider
from jounce.engine.ecs.gravity import EARTH

BEND_SPEED = 60 * KMH
NUDGE = 1e-5  # Of the weight × a second: so slight that the motion stays linear.
_FASTEST = 8.0  # Of √(g × wheelbase): the highest speed at which it is let go.


def is_bike(ground: ProvingGround) -> bool:
    """Whether the vehicle has a `Rider`, or a fork and all its wheels in one line."""
    wheels = ground.wheels
    in_line = all(abs(each.on_vehicle().y - wheels[0].on_vehicle().y) < 1e-6 for each in wheels)
    return ground.has_rider or (in_line and len({each.nested_body for each in wheels}) > 1)


def measure_bike(ground: ProvingGround, results: Results, top_speed: float) -> None:
    """Run those of a bike's manoeuvres that it can do."""
    if ground.has_rider and top_speed:
        _measure_leaning(ground, results, top_speed)
    if ground.is_supported:
        _measure_self_stability(ground, results, top_speed)


def _measure_leaning(ground: ProvingGround, results: Results, top_speed: float) -> None:
    """Measure a steady bend at full `steer`, the time to lean over, and the turning circle."""
    speed, wheelbase = min(BEND_SPEED, 0.7 * top_speed), ground.driver.wheelbase
    walk, seconds = min(0.6 * math.sqrt(wheelbase), top_speed / 2), 8 * ground.time_scale
    with ground.batch():
        run, slow = (ground.start(each, speed=each) for each in (speed, walk))
        run.controls.steer = slow.controls.steer = 1.0
        ground.advance(seconds)
        bend, circle, rider, leans = run.trace(), slow.trace(), run.parts(Rider)[0], []
        lean, run.controls.steer = rider.lean, -1.0
        for _ in range(round(seconds / 2 / bend.dt)):
            ground.advance(bend.dt)
            leans.append(rider.lean)
        fell = rider.fallen
    if (yaw_rate := circle.mean_of_last(2, circle.yaw_rate)) > 1e-4 and not circle.overturned():
        radius = circle.mean_of_last(2, circle.speed) / yaw_rate
        setback = -min(each.on_vehicle().x for each in ground.wheels)
        results.record(turning_circle_m=2 * math.sqrt(radius**2 - setback**2 + wheelbase**2))
    if fell:
        results.notes.append(f"At full steer it falls, at {speed / KMH:.0f} km/h.")
        return
    over = np.flatnonzero(np.array(leans) < -0.9 * lean)
    results.record(
        lean_deg=math.degrees(lean),
        lean_g=bend.mean_of_last(2, bend.lateral_acceleration()) / EARTH,
        lean_over_s=(over[0] + 1) * bend.dt if len(over) else None,
    )


def _measure_self_stability(ground: ProvingGround, results: Results, top_speed: float) -> None:
    """Measure the weave and the capsize speeds, between which a nudge dies away with no hands.

    Each end of the widest such range is found by refining a grid.
    """
    pace = math.sqrt(ground.gravity * ground.driver.wheelbase)
    speeds = np.geomspace(0.5 * pace, min(_FASTEST * pace, 0.9 * top_speed or math.inf), 20)
    stable = _are_stable(ground, speeds)
    if not stable.any():
        results.notes.append("With no hands, it balances at no speed.")
        return
    edges = np.flatnonzero(np.diff([False, *stable, False])).reshape(-1, 2)
    first, end = max(edges.tolist(), key=lambda each: each[1] - each[0])
    for key, at in (("weave_speed_kmh", first), ("capsize_speed_kmh", end)):
        if 0 < at < len(speeds):
            low, high = speeds[at - 1 : at + 1]
            for _ in range(2):
                grid = np.linspace(low, high, 7)
                changed = [*(_are_stable(ground, grid[1:-1]) == stable[at]), True].index(True)
                low, high = grid[changed : changed + 2]
            results.record(**{key: (low + high) / 2 / KMH})


def _are_stable(ground: ProvingGround, speeds: Array) -> NDArray[np.bool_]:
    """At each speed, whether the yaw rate that follows a nudge is dying away."""
    window = 8 * math.sqrt(ground.driver.wheelbase / ground.gravity)
    with ground.batch():
        runs = [ground.start(each, speed=each) for each in speeds.tolist()]
        for run in runs:
            run.parts(Chassis)[0].piloted = False
            if ground.has_rider:
                run.parts(Rider)[0].foot_speed = 0.0
        ground.advance(window)
        for run in runs:
            push = Vec3(0.0, NUDGE * ground.body.whole_mass() * ground.gravity, 0.0)
            run.body.apply_impulse(push, run.body.position)
        ground.advance(4 * window)
        traces = [run.trace(2 * window) for run in runs]
    peaks = [[half.max() for half in np.array_split(abs(each.yaw_rate), 2)] for each in traces]
    earlier, later = np.array(peaks).T
    is_up = [each.upright.min() > 0.99 for each in traces]
    return np.asarray(((later < earlier) | (later * window < 1e-9)) & is_up)
