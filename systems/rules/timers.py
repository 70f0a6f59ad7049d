"""Runs timers."""

from jounce.components import Timer
from jounce.components.rules.timer import TimerElapsed
from jounce.engine.ecs.system import Emit, Phase, system

TOLERANCE = 1e-6  # Of a step. So 120 steps of 1/120 s are a second, however that is rounded.


@system(Phase.REACT)
def run_timer(timer: Timer, elapsed: Emit[TimerElapsed], dt: float) -> None:
    """Add a step to a timer, and emit `TimerElapsed` if that brings it to its duration.

    One that repeats carries the excess over, so it never drifts. It emits at most once a step, but
    counts every period. The sum is Kahan's, which gathers no rounding error.
    """
    if timer.paused or timer.finished():
        return
    step = dt - timer.rounding
    total = timer.elapsed + step
    timer.rounding, timer.elapsed = (total - timer.elapsed) - step, total
    if total + TOLERANCE * dt < timer.duration:
        return
    if timer.repeat:
        periods = (total + TOLERANCE * dt) // timer.duration
        timer.elapsed = max(total - periods * timer.duration, 0.0)
        timer.count += int(min(periods, 1e9))
    else:
        timer.elapsed, timer.count = timer.duration, 1
    elapsed.append(TimerElapsed(timer=timer.entity, count=timer.count))
