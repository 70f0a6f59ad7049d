"""Manoeuvres on calm water."""

import math

import numpy as np

from jounce.apps.proving.ground import KMH, ProvingGround
from jounce.apps.proving.manoeuvres.straight_line import CRAWL, run_until_settled
from jounce.apps.proving.results import Results

SETTLING_TIME = 20.0  # s
TURNING_SHARE = 0.5  # Of its top speed, at which it is turned.


def measure_boat(ground: ProvingGround, results: Results) -> None:
    """Measure a boat's draft at rest; its top speed and its trim there; and a turn at half that.

    What has no wheels gives its acceleration and its top speed by those same keys as a car.
    """
    with ground.flooded() as surface:
        with ground.batch():
            still, running = ground.start(holds_speed=False), ground.start()
            ground.advance(SETTLING_TIME * ground.time_scale)
            draft, top = surface - ground.lowest(still), still.body.position.z + still.body.radius
            if top < surface or still.trace().overturned():
                results.notes.append("It sinks." if top < surface else "It capsizes.")
                return
            settled = run_until_settled(ground, [running])
            run, is_astern = running.trace(), running.body.forward_speed() < -CRAWL
        speed = run.mean_of_last(10.0, run.speed)
        results.record(draft_m=draft)
        if run.overturned() or speed < CRAWL:
            fault = "capsizes at full throttle" if run.overturned() else "does not move"
            results.notes.append(f"On water it {fault}.")
            return
        if is_astern:
            results.notes.append("On water it goes astern at full throttle.")
            return
        trim = -math.degrees(run.mean_of_last(10.0, run.pitch))
        results.record(water_speed_kmh=speed / KMH if settled else None, running_trim_deg=trim)
        if not ground.wheels:
            reached = run.time_reaching(run.speed, 50 * KMH)
            results.record(top_speed_kmh=speed / KMH if settled else None, zero_to_50_s=reached)
            results.plot("acceleration", run.time[run.time < 40], run.speed[run.time < 40] / KMH)
        _measure_turn(ground, results, TURNING_SHARE * speed)


def _measure_turn(ground: ProvingGround, results: Results, speed: float) -> None:
    with ground.batch():
        run = ground.start(speed, speed=speed, follows_path=False, steer=1.0)
        run.controls.steer = 1.0
        ground.advance(2 * SETTLING_TIME * ground.time_scale)
        turn, lean = run.trace(), -math.asin(run.body.orientation.left().z)
    rate = turn.mean_of_last(10.0, turn.yaw_rate)
    if turn.overturned():
        results.notes.append("It capsizes at full helm.")
    elif rate > 0.01 / ground.time_scale:
        circle = 2 * turn.mean_of_last(10.0, turn.speed) / rate
        results.record(water_turning_circle_m=circle, turning_lean_deg=float(np.degrees(lean)))
    elif rate < -0.01 / ground.time_scale:
        results.notes.append("On water it turns against its helm.")
    else:
        results.notes.append("On water it does not answer its helm.")
