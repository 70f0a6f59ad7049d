"""The synthesised sounds that a game can play by name."""

import math

import numpy as np

from jounce.engine.audio.synthesis import RATE, Wave, chord, normalised, percussive, times

_BRASS = 1.0, 0.6, 0.4, 0.22, 0.12, 0.06  # Each harmonic's amplitude.
_BELL = 1.0, 0.25, 0.0, 0.1
_REED = 1.0, 0.0, 0.25, 0.0, 0.08


def _tune(timbre: tuple[float, ...], decay: float, *notes: tuple[float, float, int]) -> Wave:
    """Notes, each a start and a length in seconds and a pitch in semitones above A at 440 Hz."""
    wave = np.zeros(round(max(start + length for start, length, _ in notes) * RATE) + 1)
    for start, length, pitch in notes:
        elapsed, first = times(length), round(start * RATE)
        phase = math.tau * 440 * 2 ** (pitch / 12) * elapsed
        tone = sum(gain * np.sin(order * phase) for order, gain in enumerate(timbre, 1))
        edges = np.clip(np.minimum(elapsed / 0.004, (elapsed[-1] - elapsed) / 0.04), 0, 1)
        wave[first : first + len(elapsed)] += tone * edges * np.exp(-elapsed / decay)
    return 0.7 * normalised(wave)


def beep() -> Wave:
    """A second of a countdown."""
    return _tune(_REED, 2.0, (0, 0.2, 0))


def go() -> Wave:
    """The end of a countdown: an octave higher, and longer."""
    return _tune(_REED, 0.8, (0, 0.7, 12))


def chime() -> Wave:
    """A checkpoint or a pickup: two bells, a fourth apart."""
    return _tune(_BELL, 0.14, (0, 0.5, 14), (0.08, 0.7, 19))


def fanfare() -> Wave:
    """A win: a rising call that ends on a major chord."""
    call = [(0.13 * beat, 0.14, pitch) for beat, pitch in enumerate((-2, 3, 7))]
    call += [(0.39, 0.25, 10), (0.65, 0.14, 7)]
    return _tune(_BRASS, 0.9, *call, *((0.78, 1.0, pitch) for pitch in (-9, 3, 7, 10)))


def fail() -> Wave:
    """A loss: three falling semitones."""
    return _tune(_BRASS, 0.6, (0, 0.24, -7), (0.25, 0.24, -8), (0.5, 0.7, -9))


def click() -> Wave:
    """A tick, as for a button."""
    return 0.5 * percussive(chord(0.05, {1300: 1, 2100: 0.4}), 0.008)


def siren() -> Wave:
    """The loop of a police wail: 950 Hz, swept by 350 Hz each way once in three seconds."""
    elapsed = times(3.0)
    phase = math.tau * 950 * elapsed - 350 * 3.0 * np.sin(math.tau * elapsed / 3.0)
    return 0.6 * normalised(np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.15 * np.sin(3 * phase))


def horn() -> Wave:
    """A car's two horns, a major third apart."""
    return _tune(_BRASS, 9.0, (0, 0.45, -2), (0, 0.45, 2))


CUES = {each.__name__: each for each in (beep, go, chime, fanfare, fail, click, siren, horn)}
