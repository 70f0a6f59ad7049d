"""Sounds at places, and how a listener hears them."""

from collections.abc import Callable
from typing import NamedTuple

from jounce.engine.audio.synthesis import Wave
from jounce.engine.math import ZERO, Vec3, clamp

SPEED_OF_SOUND = 343.0  # m/s
NEAR = 9.0  # m, within which a sound grows no louder.


class Listener(NamedTuple):
    position: Vec3
    right: Vec3
    velocity: Vec3 = ZERO


class Voice(NamedTuple):
    """A sample, as it is to be played."""

    sample: Callable[[], Wave]
    gain: float
    pitch: float = 1.0
    pan: float = 0.0
    """From −1, on the left, to 1."""

    def heard(self, listener: Listener, position: Vec3, velocity: Vec3 = ZERO) -> "Voice":
        """Fainter with distance, to one side, and higher as it comes closer."""
        away = position - listener.position
        distance = max(away.length(), NEAR)
        receding = (velocity - listener.velocity).dot(away) / distance
        return self._replace(
            gain=self.gain * NEAR / distance,
            pitch=self.pitch / (1 + clamp(receding / SPEED_OF_SOUND, -0.4, 0.4)),
            pan=away.dot(listener.right) / distance,
        )
