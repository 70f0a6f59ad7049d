"""Generates the tiling detail texture, whose channels the shader mixes for each kind of ground."""

import math

import numpy as np
from numpy.typing import NDArray

from jounce.engine.math import Vec3
from jounce.engine.render.arrays import Floats

TEXELS = 512
METRES = 32.0
SKEW = (0.4, 0.3)
"""How far the texture shifts in X and Y with height, so that it also shows on walls."""
PERIOD = 73 * METRES
"""Metres after which the texture repeats, with the shader's second, 7.3 times larger layer."""


def coordinates(point: Vec3) -> list[float]:
    """A point's place on the texture in metres, as near to its origin as the repeats allow."""
    return [math.remainder(point[n] + point.z * SKEW[n], PERIOD) for n in (0, 1)]


def detail_tile() -> NDArray[np.uint8]:
    """The texture's pixels: four channels about mid-grey, of grit, blotches, ripples and cracks."""
    random = np.random.default_rng(1)
    grit, tufts, patches, drifts = (_noise(random, size) for size in (0.16, 0.7, 2.5, 9.0))
    x, y = np.indices((TEXELS, TEXELS), np.float32) / TEXELS
    blotches = 0.35 * np.tanh(3 * tufts - 2) + 0.3 * np.tanh(4 * patches + tufts) + 0.3 * drifts
    ripples = np.sin(math.tau * (36 * x + 15 * y) + 2.5 * drifts + 0.7 * patches)
    cracks = 3 * np.exp(-(((drifts + 0.25 * patches) / 0.05) ** 2))
    channels = np.dstack([each - each.mean() for each in (grit, blotches, ripples, cracks)])
    return np.asarray(np.clip(128 + 42 * channels, 0, 255), dtype=np.uint8)


def _noise(random: np.random.Generator, size: float) -> Floats:
    """Noise of unit variance with features `size` metres across. Filtering by FFT makes it tile."""
    along = np.fft.fftfreq(TEXELS, METRES / TEXELS)[:, None]
    across = np.fft.rfftfreq(TEXELS, METRES / TEXELS)
    gain = (np.exp(-((along * size) ** 2)) * np.exp(-((across * size) ** 2))).astype(np.float32)
    phases = (math.tau * random.random(gain.shape)).astype(np.float32)
    gain[gain < 1e-9] = 0  # Subnormal numbers are slow.
    field = np.fft.irfft2(gain * np.cos(phases) + 1j * (gain * np.sin(phases)))
    scaled: Floats = (field - field.mean()) / field.std()
    return scaled
