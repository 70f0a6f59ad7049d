"""Cross-fades a vehicle's recorded engine loops, by its rpm and its throttle."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from jounce.components import EngineLoad, EngineSound
from jounce.engine.assets.sounds import Clip
from jounce.engine.audio.voices import Voice
from jounce.engine.math import clamp

COASTING_GAIN = 0.6  # Of a loop for any load, with the throttle shut.
AUDIBLE_PITCH = 0.1  # Below it a loop fades out, as the engine stops.


def recorded_voices(loops: Sequence[EngineSound], rpm: float, throttle: float) -> list[Voice]:
    """The voices of the loops that sound at an rpm, and a throttle from 0 to 1.

    Separate recordings are uncorrelated, so it is their powers that add up to a constant.
    """
    throttle = clamp(throttle, 0.0, 1.0)
    pulling = [each for each in loops if each.load != EngineLoad.COASTING]
    coasting = [each for each in loops if each.load != EngineLoad.PULLING]
    powers: dict[tuple[Clip, float], float] = defaultdict(float)
    for group, shut in (pulling or coasting, False), (coasting or pulling, True):
        share = 1 - throttle if shut else throttle
        for loop, weight in _nearest(group, rpm):
            is_eased = shut and loop.load != EngineLoad.COASTING
            gain = loop.volume * (COASTING_GAIN if is_eased else 1.0)
            if clip := loop.file.clip:
                powers[clip, rpm / loop.rpm] += share * weight * gain**2
    return [
        Voice(clip, math.sqrt(power) * min(pitch / AUDIBLE_PITCH, 1.0), pitch)
        for (clip, pitch), power in powers.items()
    ]


def _nearest(loops: Sequence[EngineSound], rpm: float) -> Iterator[tuple[EngineSound, float]]:
    """The loops to either side of an rpm, with weights that add up to 1."""
    loops = sorted(loops, key=lambda each: each.rpm)
    above = bisect.bisect(loops, rpm, key=lambda each: each.rpm)
    if above in (0, len(loops)):
        yield loops[min(above, len(loops) - 1)], 1.0
        return
    low, high = loops[above - 1], loops[above]
    share = (rpm - low.rpm) / (high.rpm - low.rpm)
    yield from ((low, 1 - share), (high, share))
