"""The severe lane change of ISO 3888-2, with the throttle released."""

import math
from typing import NamedTuple

import numpy as np

from jounce.apps.proving.ground import KMH, ProvingGround
from jounce.apps.proving.results import Results
from jounce.apps.proving.trace import Array, Trace

LENGTH = 61.0  # m
LIFT_AT = 2.0  # m into the first lane, the throttle is released.
_ITERATIONS = 14
_MARGIN = 0.01  # m, aimed for at each cone.
_PENALTY = 12.0  # m/s of entry speed that a metre's overlap with the cones is worth.

# An attempt is: the speed; y at the start; where the swerve out begins and ends, and its y; the
# same for the swerve back; the driver's preview. These are the scales of their steps.
_SCALES = np.array([1.0, 0.1, 1.5, 1.5, 0.2, 1.5, 1.5, 0.25, 0.05])


class ConeLane(NamedTuple):
    """One lane of cones, in metres: from `start` to `end` in x, and `right` to `left` in y."""

    start: float
    end: float
    right: float
    left: float


class _LaneChangeRun(NamedTuple):
    """One attempt at the course, with the trace and the clearances that it gave."""

    attempt: Array
    trace: Trace
    clearance: Array  # m, on each side of each half of each lane.

    def merit(self) -> float:
        """The entry speed, less a penalty for each clearance below the margin."""
        return float(self.attempt[0] - _PENALTY * np.maximum(_MARGIN - self.clearance, 0).sum())


def lanes(width: float) -> list[ConeLane]:
    """The three lanes for a vehicle of this width. The first is centred on y = 0."""
    half = (1.1 * width + 0.25) / 2
    return [
        ConeLane(0.0, 12.0, -half, half),
        ConeLane(25.5, 36.5, half + 1.0, half + 1.0 + width + 1.0),
        ConeLane(49.0, LENGTH, -half, -half + max(1.3 * width + 0.25, 3.0)),
    ]


def measure_lane_change(
    ground: ProvingGround, results: Results, top_speed: float, grip: float
) -> None:
    """Measure the highest entry speed at which the vehicle touches no cone (ISO 3888-2).

    The driver's line is optimised over many runs. Each iteration perturbs the best attempt so far,
    estimates the Jacobian of the clearances by finite differences, and steps toward the fastest
    entry that would still clear the cones. Only a run that was really driven clean counts.
    """
    outline = _outline(ground)
    results.width = float(np.ptp(outline[:, 1]))
    course = lanes(results.width)
    middles = [(lane.left + lane.right) / 2 for lane in course]
    speed = min(math.sqrt(grip / 0.045), 0.9 * top_speed)
    first = np.array(
        [speed, -0.05, 8.0, 30.0, middles[1] + 0.2, 31.5, 54.0, middles[2] - 0.3, 0.12]
    )
    driven: list[_LaneChangeRun] = []

    def drive(attempts: list[Array]) -> list[_LaneChangeRun]:
        for attempt in attempts:
            attempt[0] = np.clip(attempt[0], 0.3 * speed, top_speed)
        traces = _run_attempts(ground, attempts)
        runs = [
            _LaneChangeRun(
                attempt, trace, _clearances(_corners(outline, trace, attempt[1]), trace, course)
            )
            for attempt, trace in zip(attempts, traces, strict=True)
        ]
        driven.extend(runs)
        return runs

    slower, step_size = np.eye(len(_SCALES))[0], 1.0
    best = max(
        drive([first - slower * speed * less for less in (0, 0.3, 0.55)]), key=_LaneChangeRun.merit
    )
    for iteration in range(_ITERATIONS):
        delta = (-1) ** (iteration + 1) * min(step_size, 1.0) / 4
        perturbed = drive([best.attempt + step for step in np.diag(delta * _SCALES)])
        jacobian = np.array([(run.clearance - best.clearance) / delta for run in perturbed]).T
        step_sizes = [2 * step_size, step_size, step_size / 2, step_size / 5]
        steps = [_constrained_step(best.clearance, jacobian, each) for each in step_sizes]
        tried = drive([best.attempt + _SCALES * step for step in steps])
        merits = [run.merit() for run in tried]
        improved = max(merits) > best.merit()
        step_size = min(step_sizes[int(np.argmax(merits))] if improved else step_size / 3, 2.0)
        best = max([best, *perturbed, *tried], key=_LaneChangeRun.merit)
        if step_size < 0.02:
            break
    drive([best.attempt - slower * less for less in (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)])

    clean = [run for run in driven if run.clearance.min() >= 0]
    if not clean:
        results.notes.append("It found no way through the lane change.")
        return
    attempt, trace, _ = max(clean, key=lambda run: run.attempt[0])
    results.record(lane_change_kmh=float(np.interp(LIFT_AT, trace.x, trace.speed)) / KMH)
    results.plot("lane_change", trace.x, trace.y + attempt[1])
    corners = _corners(outline, trace, attempt[1])
    results.outlines = list(corners[np.searchsorted(trace.x, np.linspace(2.5, LENGTH - 2.5, 9))])


def _constrained_step(clearance: Array, jacobian: Array, step_size: float) -> Array:
    """The d that minimises |d|²/2 − step_size·d[0], while clearance + jacobian·d keeps the margin.

    It is found by coordinate ascent on the dual, with each multiplier bounded, so that there is an
    answer even where no step could clear all the cones.
    """
    step, multipliers = np.zeros(len(_SCALES)), np.zeros(len(clearance))
    step[0] = step_size
    sizes = (jacobian**2).sum(axis=1) + 1e-9
    for _ in range(40):
        for index in np.flatnonzero((multipliers > 0) | (clearance + jacobian @ step < _MARGIN)):
            violation = _MARGIN - clearance[index] - jacobian[index] @ step
            unbounded = multipliers[index] + violation / sizes[index]
            multiplier = min(max(unbounded, 0.0), _PENALTY * step_size)
            step += (multiplier - multipliers[index]) * jacobian[index]
            multipliers[index] = multiplier
    return step


def _run_attempts(ground: ProvingGround, attempts: list[Array]) -> list[Trace]:
    length = ground.chassis.size.x
    with ground.batch():
        runs = [
            ground.start(
                speed,
                x=-length - 0.5 * speed,
                speed=speed,
                lift_at=LIFT_AT,
                swerve_out=(leave, arrive, side - start),
                swerve_back=(turn, rejoin, end - side),
                preview=preview,
            )
            for speed, start, leave, arrive, side, turn, rejoin, end, preview in map(
                np.ndarray.tolist, attempts
            )
        ]

        def through() -> bool:
            bodies = (run.body for run in runs)
            return all(b.position.x > LENGTH + length or b.velocity.x < 0.5 for b in bodies)

        ground.advance_until(through, 60, 0.25)
        return [run.trace() for run in runs]


def _outline(ground: ProvingGround) -> Array:
    """The corners of a box round the body and the wheels, from the centre of mass.

    In order: rear right, front right, front left, rear left.
    """
    half, center = ground.chassis.size / 2, ground.body.center_of_mass
    xs, ys = [-half.x - center.x, half.x - center.x], [-half.y - center.y, half.y - center.y]
    for wheel in ground.wheels:
        xs += [wheel.on_vehicle().x - wheel.radius, wheel.on_vehicle().x + wheel.radius]
        ys += [wheel.on_vehicle().y - wheel.width / 2, wheel.on_vehicle().y + wheel.width / 2]
    ys = [ground.direction * y for y in ys]
    rear, front, right, left = min(xs), max(xs), min(ys), max(ys)
    return np.array([(rear, right), (front, right), (front, left), (rear, left)])


def _corners(outline: Array, trace: Trace, start: float) -> Array:
    """The outline's corners on the course, as [step, corner, x or y]."""
    center = trace.x + 1j * (trace.y + start)
    turned = center[:, None] + np.exp(1j * trace.heading)[:, None] * (outline @ [1, 1j])
    return np.stack([turned.real, turned.imag], axis=-1)


def _clearances(corners: Array, trace: Trace, course: list[ConeLane]) -> Array:
    """The least distance from each side of the vehicle to the cones, in each half of each lane."""
    clearance = []
    for lane in course:
        middle = (lane.start + lane.end) / 2
        for start, end in ((lane.start, middle), (middle, lane.end)):
            for rear, front, edge, way in ((0, 1, lane.right, 1), (3, 2, lane.left, -1)):
                (x0, y0), (x1, y1) = corners[:, rear].T, corners[:, front].T
                beside = (x1 > start) & (x0 < end)
                slope = (y1 - y0) / np.maximum(x1 - x0, 1e-3)
                # A straight side comes nearest at one end of the part of it that is in the lane.
                ends = y0 + slope * (np.clip([x0, x1], start, end) - x0)
                clearance.append((way * (ends - edge))[:, beside].min(initial=3.0))
    finished = corners[-1, :, 0].min() > LENGTH and trace.upright.min() > 0.9
    spun = np.abs(trace.heading).max() > math.radians(45)
    bounded: Array = np.maximum(clearance, -3.0)
    return bounded if finished and not spun else np.minimum(bounded, -1.0)
