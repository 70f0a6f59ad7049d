"""Manoeuvres for tracked vehicles: a trench and a vertical step, each taken at a crawl."""

import math
from collections.abc import Callable

from jounce.apps.proving.ground import ProvingGround, ProvingRun
from jounce.apps.proving.results import Results

CRAWL = 0.6  # m/s, for each √m of the vehicle's length: about 5 km/h for a tank.
HALVINGS = 6


def measure_obstacles(ground: ProvingGround, results: Results) -> None:
    """Measure the widest trench that a vehicle crosses, and the highest step that it climbs.

    Both have square edges, and the trench is as deep as the vehicle is long. Each is found by
    bisection, to under 2 % of that length.
    """
    length = 2 * ground.body.stance.x

    def crosses(width: float) -> bool:
        with ground.batch():
            ground.add_block(-length, length, length)
            ground.add_block(length + width, 6 * length + width, length)
            return _gets_past(ground, length, 2 * length + width, 0.0)

    def climbs(height: float) -> bool:
        with ground.batch():
            ground.add_block(length, 6 * length, height)
            return _gets_past(ground, length, 2 * length, height)

    results.record(trench_m=_greatest(crosses, length), step_m=_greatest(climbs, length / 2))


def _gets_past(ground: ProvingGround, length: float, x: float, rise: float) -> bool:
    """Whether a run reaches some x on its tracks, so much higher than it began."""
    speed = CRAWL * math.sqrt(length)
    run: ProvingRun = ground.start(speed=speed)
    ground.advance_until(lambda: run.body.position.x > x, 2.5 * x / speed, length / speed / 4)
    trace = run.trace()
    return bool(trace.x[-1] > x and trace.z[-1] > rise - length / 4 and not trace.overturned())


def _greatest(passes: Callable[[float], bool], high: float) -> float:
    low = 0.0
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if passes(middle) else (low, middle)
    return low
