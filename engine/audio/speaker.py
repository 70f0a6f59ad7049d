"""Plays voices. A streamed mix would lag, so each is a sample whose pitch changes."""

import functools
import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import pyglet

from jounce.engine.audio.synthesis import RATE, Wave
from jounce.engine.audio.voices import Voice

MOST_SHOTS = 8
HEADROOM = 0.75
# pyglet's PulseAudio driver applies each change of pitch on top of the last, so it is left out.
DRIVERS = "xaudio2", "directsound", "openal", "silent"


def has_device() -> bool:
    """Whether anything can be heard. pyglet picks its driver when this is first called."""
    pyglet.options.audio = tuple(each for each in pyglet.options.audio if each in DRIVERS)
    driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    return type(driver).__name__ != "SilentDriver"


class Speaker:
    """Loops that last for as long as they are asked for, and shots that play once."""

    def __init__(self) -> None:
        self._loops: dict[Hashable, Any] = {}
        self._shots: list[Any] = []

    def play(self, loops: Mapping[Hashable, Voice], shots: Iterable[Voice] = ()) -> None:
        """Call it in each frame, with a key for each loop that stays the same while it sounds."""
        for key in self._loops.keys() - loops.keys():
            self._loops.pop(key).delete()
        for key, voice in loops.items():
            if key in self._loops:
                _adjust(self._loops[key], voice)
            else:
                self._loops[key] = _start(voice, loop=True)
        self._shots += [_start(voice, loop=False) for voice in shots]
        while len(self._shots) > MOST_SHOTS:
            self._shots.pop(0).delete()

    def close(self) -> None:
        self.play({})
        while self._shots:
            self._shots.pop().delete()


def _start(voice: Voice, loop: bool) -> Any:
    from jounce.engine.audio.sources import Sample  # It makes pyglet open the device.

    player = pyglet.media.Player()
    player.queue(Sample(_encoded(voice.sample), RATE, loop))
    _adjust(player, voice)
    player.play()
    return player


def _adjust(player: Any, voice: Voice) -> None:
    player.volume = HEADROOM * min(voice.gain, 1.0)
    player.pitch = min(max(voice.pitch, 0.1), 4.0)
    # On a circle round the listener, where the driver neither fades it nor makes it louder.
    player.position = voice.pan, 0.0, -math.sqrt(max(1 - voice.pan**2, 0.0))


@functools.cache
def _encoded(sample: Callable[[], Wave]) -> bytes:
    return (32_000 * sample()).astype(np.int16).tobytes()
