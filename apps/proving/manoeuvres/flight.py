"""Manoeuvres for aeroplanes and multirotors."""

import math

import numpy as np

from jounce.apps.proving.ground import KMH, ProvingGround, ProvingRun
from jounce.apps.proving.manoeuvres.craft import HOVER_TIME
from jounce.apps.proving.results import Results
from jounce.apps.proving.trace import Array
from jounce.components import Wing
from jounce.components.foils import main_wing
from jounce.engine.math import clamp

LIFT_SHARES = np.geomspace(0.09, 0.995, 16)  # Of the greatest lift coefficient.
ROTATION_SPEED = 1.15  # In stall speeds.
LIFT_OFF = 0.03  # In spans: the height at which it has left the ground.
TICK = 0.002  # How often the pilot moves the stick, in units of `_period`.


def measure_airplane(ground: ProvingGround, results: Results, wing: Wing) -> None:
    """Measure an aeroplane's take-off, glide, climb, speeds and phugoid."""
    if wing.pitch_power < 0 or wing.roll_power < 0:
        control = "elevator works" if wing.pitch_power < 0 else "ailerons work"
        results.notes.append(f"Its {control} backward, so it was not flown.")
        return
    speeds, sinks = _polar(ground, wing, throttle=0.0)
    if not len(speeds):
        results.notes.append("It cannot be held in a steady glide.")
        return
    ratios = np.sqrt(np.maximum(speeds**2 - sinks**2, 0)) / sinks
    results.record(stall_speed_kmh=speeds.min() / KMH, glide_ratio=ratios.max())
    results.record(glide_speed_kmh=speeds[ratios.argmax()] / KMH)
    results.plot("glide", speeds / KMH, sinks)
    speeds, sinks = _polar(ground, wing, throttle=1.0)
    if len(speeds) and sinks.min() < 0:
        best = int(sinks.argmin())
        level = np.interp(0.0, sinks[best::-1], speeds[best::-1], right=math.nan) / KMH
        results.record(climb_rate_m_per_s=-sinks[best], flight_speed_kmh=level, top_speed_kmh=level)
        if ground.is_supported:
            _measure_take_off(ground, results, wing)
        elif ground.floats:
            with ground.flooded():
                _measure_take_off(ground, results, wing)
    else:
        results.notes.append("It cannot climb.")
    _measure_phugoid(ground, results, wing)


def measure_multirotor(ground: ProvingGround, results: Results) -> None:
    """Measure a multirotor's speeds with each control at its stop, and its drift in a hover."""
    sticks = ("pitch", -1.0), ("roll", 1.0), ("rise", 1.0), ("steer", 1.0), ("rise", 0.0)
    with ground.batch():
        runs = [ground.start(flying=True, holds_speed=False) for _ in sticks]
        ground.advance(15 * ground.time_scale)  # For its rotors to start.
        for run, (name, level) in zip(runs, sticks, strict=True):
            setattr(run.controls, name, level)
        start = runs[-1].body.position
        ground.advance(HOVER_TIME * ground.time_scale)
        ahead, aside, up, turning, still = (run.body for run in runs)
        if still.velocity.z < -1 or still.orientation.up().z < 0.5:
            results.notes.append("It cannot hover.")
            return
        speed = math.hypot(*ahead.velocity[:2]) / KMH
        results.record(
            top_speed_kmh=speed,
            flight_speed_kmh=speed,
            strafe_speed_kmh=math.hypot(*aside.velocity[:2]) / KMH,
            climb_rate_m_per_s=up.velocity.z,
            turn_rate_deg_per_s=math.degrees(turning.angular_velocity.z),
            hover_drift_m=round((still.position - start).length(), 6),
        )


def _period(ground: ProvingGround, wing: Wing) -> float:
    """Lanchester's period of the phugoid, π·√2·v / g, at twice the stall speed."""
    return math.pi * math.sqrt(2) * 2 * wing.stall_speed / ground.gravity


def _fly(
    ground: ProvingGround, runs: dict[ProvingRun, float | None], seconds: float, damp: bool = False
) -> None:
    """Hold each run's wings level, and its angle of attack if it has one.

    With none, the stick is left alone; or, to `damp` the phugoid, moved while the speed changes.
    """
    wings = {run: wing for run in runs if (wing := main_wing(run.parts(Wing)))}
    period = _period(ground, next(iter(wings.values())))
    tick, speeds = max(TICK * period, ground.dt), {run: run.body.velocity.length() for run in runs}
    for _ in range(round(seconds / tick)):
        ground.advance(tick)
        for run, wing in wings.items():
            speed, controls, turned = run.body.velocity.length(), run.controls, run.body.orientation
            rate = 40 / period * math.atan2(turned.left().z, turned.up().z)
            controls.roll = clamp(rate / max(wing.roll_power * speed, 1e-3), -1.0, 1.0)
            # More lift as it gains speed damps the phugoid, and is nothing once that is steady.
            gain = clamp((speed - speeds[run]) / tick / ground.gravity, -0.3, 0.3)
            if (angle := runs[run]) is not None:
                angle = min(angle + gain * (angle + wing.camber), 0.998 * wing.stall_angle)
                error = (angle - wing.angle_of_attack) / wing.pitch_power
                controls.pitch = clamp(controls.pitch + error * 30 * tick / period, -1.0, 1.0)
            elif damp:
                added = 2 * gain * (wing.angle_of_attack + wing.camber)
                controls.pitch = clamp(added / wing.pitch_power, -1.0, 1.0)
            speeds[run] = speed


def _start(ground: ProvingGround, speed: float, throttle: float, flying: bool = True) -> ProvingRun:
    run = ground.start(speed, flying=flying, holds_speed=False, follows_path=not flying)
    run.controls.throttle, run.controls.fly = throttle, False
    return run


def _polar(ground: ProvingGround, wing: Wing, throttle: float) -> tuple[Array, Array]:
    """The speeds and sink rates of steady flight at a range of angles of attack, fastest first."""
    period, reach = _period(ground, wing), wing.stall_angle + wing.camber
    with ground.batch():
        runs: dict[ProvingRun, float | None] = {
            _start(ground, wing.stall_speed / math.sqrt(share), throttle): share * reach
            - wing.camber
            for share in LIFT_SHARES.tolist()
        }
        _fly(ground, runs, 3 * period)
        traces = [run.trace(period / 2) for run in runs]
    steady = [t for t in traces if np.ptp(t.speed) < 0.03 * t.speed.mean() and t.upright.min() > 0]
    sinks = [(t.z[0] - t.z[-1]) / (t.dt * (len(t.z) - 1)) for t in steady]
    return np.array([t.speed.mean() for t in steady], float), np.array(sinks, float)


def _measure_take_off(ground: ProvingGround, results: Results, wing: Wing) -> None:
    """Measure the ground roll: flat out, and from 1.15 stall speeds at 80 % of the stall angle."""
    period, rotation = _period(ground, wing), ROTATION_SPEED * wing.stall_speed
    with ground.batch():
        run = _start(ground, 0.0, 1.0, flying=False)
        ground.advance_until(lambda: run.body.velocity.length() > rotation, 5 * period, 0.05)
        _fly(ground, {run: 0.8 * wing.stall_angle}, period / 2)
        trace = run.trace()
    if (aloft := trace.z > LIFT_OFF * wing.span).any():
        results.record(take_off_m=trace.x[aloft.argmax()])
    else:
        results.notes.append("It does not leave the ground.")


def _measure_phugoid(ground: ProvingGround, results: Results, wing: Wing) -> None:
    """Measure the speed at which it flies hands-off, and the period of its swings about that."""
    period = _period(ground, wing)
    with ground.batch():
        run = _start(ground, 2 * wing.stall_speed, 0.6)
        _fly(ground, {run: None}, 4 * period, damp=True)
        speed, run.controls.pitch = run.body.velocity.length(), 0.0
        if any(each.stall > 0 for each in run.parts(Wing) if each.stall_speed):
            results.notes.append("It stalls, hands off.")
            return
        run.body.velocity *= 1.1
        _fly(ground, {run: None}, 4 * period)
        trace = run.trace(3.9 * period)
    slope = np.diff(trace.moving_average(period / 10, trace.speed)) > 0
    peaks = np.flatnonzero(slope[:-1] & ~slope[1:])
    if trace.upright.min() < 0.5 or len(peaks) < 2:
        results.notes.append("It does not fly by itself, hands off.")
    else:
        results.record(trim_speed_kmh=speed / KMH, phugoid_s=(peaks[1] - peaks[0]) * trace.dt)
