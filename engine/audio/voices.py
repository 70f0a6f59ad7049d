"""Voices, and positional audio: how a listener hears a sound from a place."""

from collections.abc import Callable
from typing import NamedTuple

from jounce.engine.assets.sounds import Clip
from jounce.engine.audio.synthesis import Wave
from jounce.engine.math import ZERO, Vec3, clamp

SPEED_OF_SOUND = 343.0  # m/s
REFERENCE_DISTANCE = 9.0  # m, within which a sound grows no louder.

Sample = Clip | Callable[[], Wave]
"""A recording, or a function that synthesises a wave."""


class Listener(NamedTuple):
    """The point from which sounds are heard. `right` is a unit vector toward the right ear."""

    position: Vec3
    right: Vec3
    velocity: Vec3 = ZERO


class Voice(NamedTuple):
    """A sample, with the gain, pitch and pan at which to play it."""

    sample: Sample
    gain: float
    pitch: float = 1.0
    pan: float | None = None
    """The place between the speakers, from −1 on the left to 1. With None, stereo stays stereo."""
    loops: bool = True
    """Whether it starts again at its end, if it is played by a key."""
    paused: bool = False

    def spatialised(self, listener: Listener, position: Vec3, velocity: Vec3 = ZERO) -> "Voice":
        """This voice as heard from a source: with 1/r attenuation, pan and Doppler shift."""
        away = position - listener.position
        distance = max(away.length(), REFERENCE_DISTANCE)
        receding = (velocity - listener.velocity).dot(away) / distance
        return self._replace(
            gain=self.gain * REFERENCE_DISTANCE / distance,
            pitch=self.pitch / (1 + clamp(receding / SPEED_OF_SOUND, -0.4, 0.4)),
            pan=away.dot(listener.right) / distance,
        )

    def scaled(self, volume: float) -> "Voice":
        """This voice through a volume control, which acts once its gain has been limited to 1."""
        return self._replace(gain=min(self.gain, 1.0) * volume)
