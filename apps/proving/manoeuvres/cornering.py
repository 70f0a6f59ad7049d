"""Steering manoeuvres: the turning circle, the skid pad (ISO 4138) and step steer (ISO 7401)."""

import math

import numpy as np

from jounce.apps.proving.ground import KMH, ProvingGround
from jounce.apps.proving.results import Results
from jounce.apps.proving.trace import Trace
from jounce.engine.ecs.gravity import EARTH

PAD_RADIUS = 40.0  # m
PAD_TOLERANCE = 0.5  # m, either side of that circle.
PAD_RAMP = 0.1  # m/s² of lateral acceleration gained each second, for each g of grip, at most.
MAX_SCATTER = 0.05  # Degrees of steering by which it may stray from a straight fit.
STEP_LEVEL = 4.0  # m/s², at which step steer settles.
STEP_TIME = 0.1  # s, in which the wheel is turned.
_RUN_UP = 8.0  # s


def measure_turning_circle(
    ground: ProvingGround, results: Results, top_speed: float
) -> float | None:
    """Measure the turning circle from kerb to kerb, by driving at full lock at a walking pace.

    The centre of the turn follows from the yaw rate and the sideslip, and the outermost tire gives
    the diameter. Returns the radius of the centre of mass's path, or None if it does not turn.
    """
    with ground.batch():
        walk = min(0.6 * math.sqrt(ground.driver.wheelbase), top_speed / 2)
        lock = math.copysign(1.0, ground.driver.lock)
        run = ground.start(walk, speed=walk, follows_path=False, steer=lock)
        ground.advance(12 * ground.time_scale)
        trace = run.trace()
    yaw_rate, speed = trace.mean_of_last(3, trace.yaw_rate), trace.mean_of_last(3, trace.speed)
    if yaw_rate < 1e-4 * speed or trace.overturned():
        return None
    radius = speed / yaw_rate
    sideslip = trace.mean_of_last(3, np.unwrap(trace.course) - np.unwrap(trace.heading))
    center = -radius * math.sin(sideslip), ground.direction * radius * math.cos(sideslip)
    own = [wheel for wheel in ground.wheels if not wheel.nested_body]  # What trails runs inside.
    wheels = own if len({wheel.axle_number for wheel in own}) > 1 else ground.wheels
    outermost = max(math.dist(wheel.on_vehicle()[:2], center) + wheel.width / 2 for wheel in wheels)
    results.record(turning_circle_m=2 * outermost)
    return radius


def measure_skid_pad(
    ground: ProvingGround, results: Results, top_speed: float, tightest: float
) -> float:
    """Measure lateral grip and the understeer gradient, at a constant radius (ISO 4138).

    The speed rises slowly until the vehicle cannot hold the circle. Grip is the highest lateral
    acceleration held for 1 s. The gradient K is the slope of a fit to δ − L/R = K·a, from 8 to 35 %
    of that grip. `tightest` is the vehicle's least turning radius. Returns the grip in m/s², or 0
    if it cannot hold a circle.
    """
    # A slow vehicle needs a smaller circle to reach its limit, and a long one a larger.
    reachable = (0.6 * top_speed) ** 2 / (max(ground.side_grip, 0.1) * ground.gravity)
    radius = max(min(PAD_RADIUS, reachable), 4 * ground.driver.wheelbase, 2 * tightest)
    tolerance = PAD_TOLERANCE * radius / PAD_RADIUS
    fastest = math.sqrt(max(ground.side_grip, 0.01) * ground.gravity * radius)
    first = min(0.2 * fastest, top_speed / 2)
    speed_ramp = PAD_RAMP * fastest / (2 * EARTH)  # a = v²/R rises at 2·v·creep/R.
    with ground.batch():
        run = ground.start(first, speed=first, radius=radius)
        ground.advance(run_in := 10 * ground.time_scale)
        last = run.trace(1.0)
        if abs(math.hypot(last.x[-1], last.y[-1] - radius) - radius) > tolerance:
            ground.advance(3 * run_in)  # What is slow takes longer to settle on the circle.
            run_in *= 4
        run.driver.speed_ramp = speed_ramp

        def lost() -> bool:
            x, y, _ = run.body.position - run.driver.origin
            behind = run.body.velocity.length() < 0.9 * run.driver.speed - 1.0
            distance = math.hypot(x, ground.direction * y - radius)
            return behind or abs(distance - radius) > 4 * tolerance

        ground.advance_until(lost, 600)
        ground.advance(2.0)
        whole = run.trace().since(run_in)
    off = np.abs(np.hypot(whole.x, whole.y - radius) - radius) > tolerance
    trace = whole.until(off | (whole.upright < 0.9))
    if trace.time[-1] < 3:
        results.notes.append("It cannot hold a circle.")
        return 0.0
    lateral = trace.moving_average(1.0, trace.lateral_acceleration())
    limit = int(lateral[: -round(0.5 / trace.dt)].argmax())
    grip = float(lateral[limit])
    results.record(skid_pad_g=grip / EARTH, skid_pad_radius_m=radius)
    if whole.upright.min() < 0.8:
        results.notes.append("On the skid pad, it tips over at its limit.")
    elif trace.steer[limit] > 0.99 * abs(ground.driver.lock):
        results.notes.append("On the skid pad, it runs out of lock.")
    elif trace is whole:
        results.notes.append("On the skid pad, it runs out of drive before it leaves the circle.")

    # δ = L/R + K·a. Taking off L/R as driven leaves out the driver's small errors.
    curvature = lateral / np.maximum(trace.moving_average(1.0, trace.speed), 1e-3) ** 2
    ackermann = ground.driver.wheelbase * curvature
    added_steer = np.degrees(trace.moving_average(1.0, trace.steer) - ackermann)
    rising = (trace.time > 1.0) & (trace.time <= trace.time[limit])
    # A gear change jolts the line for a moment, and is no part of the steady state.
    surge = np.abs(np.gradient(trace.moving_average(0.2, trace.speed), trace.dt) - speed_ramp)
    rising &= (trace.moving_average(5.0, (surge > 0.02 * grip).astype(float)) == 0) | (
        lateral > 0.9 * grip
    )
    linear = rising & (lateral > 0.08 * grip) & (lateral < 0.35 * grip)
    if linear.sum() * trace.dt > 1.0:
        gradient, at_rest = np.polyfit(lateral[linear] / EARTH, added_steer[linear], 1)
        scatter = np.std(added_steer[linear] - gradient * lateral[linear] / EARTH)
        if scatter < MAX_SCATTER:
            results.record(understeer_deg_per_g=gradient)
            results.plot("skid_pad", lateral[rising] / EARTH, added_steer[rising] - at_rest)
        else:
            results.notes.append("It is too restless on the circle to give an understeer gradient.")
    return grip


def measure_step_steer(
    ground: ProvingGround, results: Results, top_speed: float, grip: float
) -> None:
    """Measure the yaw rate's response time and overshoot, after a step of steering (ISO 7401).

    At up to 100 km/h, the wheel is turned in 0.1 s to the angle that settles at 4 m/s², or at 70 %
    of `grip` if that is less. The secant method finds that angle. The response time runs from half
    of the steering to 90 % of the settled yaw rate.
    """
    speeds = (kmh * KMH for kmh in (100, 80, 60, 40, 20))
    speed = next((each for each in speeds if each < 0.92 * top_speed), 0.7 * top_speed)
    level = min(STEP_LEVEL, 0.7 * grip)
    driver = ground.driver
    steer = level * (driver.wheelbase / speed**2 + driver.understeer) / driver.lock / 2
    if driver.half_lock_speed:
        steer *= 1 + (speed / driver.half_lock_speed) ** 2
    known = [(0.0, 0.0)]
    for _ in range(10):
        trace = _run_step_steer(ground, speed, steer)
        reached = trace.mean_of_last(1.0, trace.lateral_acceleration())
        final = trace.mean_of_last(1.0, trace.yaw_rate)
        steady = np.ptp(trace.since(trace.time[-1] - 1.0).yaw_rate) < 0.1 * final
        if steady and abs(reached / level - 1) < 0.01 and not trace.overturned():
            break
        if not steady or reached <= 0:
            steer = (steer + known[-1][0]) / 2
            continue
        before, lower = known[-1]
        known.append((steer, reached))
        if abs(steer) >= 1 and reached < level:
            results.notes.append(
                f"It has too little lock for step steer at {speed / KMH:.0f} km/h."
            )
            return
        steer += (level - reached) * (steer - before) / (reached - lower or 1e-9)
        steer = min(max(steer, -1.0), 1.0)
    else:
        results.notes.append(f"It does not settle after step steer at {speed / KMH:.0f} km/h.")
        return
    # Times count from when the driver's wheel is half way.
    responded = trace.time_reaching(trace.yaw_rate, 0.9 * final)
    first = trace.until(trace.time > 2.0 * ground.time_scale)
    results.record(
        step_steer_kmh=speed / KMH,
        yaw_response_s=responded and responded - STEP_TIME / 2 - trace.dt / 2,
        yaw_overshoot_pct=max(100 * (first.yaw_rate.max() / final - 1), 0.0),
    )
    results.plot("step_steer", first.time, 100 * first.yaw_rate / final)


def _run_step_steer(ground: ProvingGround, speed: float, steer: float) -> Trace:
    """Drive one step steer, with the throttle left where it held the speed before."""
    with ground.batch():
        run = ground.start(speed, speed=speed)
        ground.advance(_RUN_UP)
        driver = run.driver
        driver.holds_speed = driver.follows_path = False
        driver.steer = run.controls.steer + ground.direction * steer
        driver.steer_rate = abs(steer) / STEP_TIME
        ground.advance(3.0 * ground.time_scale)
        return run.trace().since(_RUN_UP)
