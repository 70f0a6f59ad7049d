"""Mixes voices into one stereo stream, so that pitch and panning are the same on every system."""

import math
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.assets.sounds import Clip
from jounce.engine.audio.synthesis import RATE
from jounce.engine.audio.voices import Sample, Voice
from jounce.engine.math import clamp

OUTPUT_RATE = 48_000
"""Frames a second. A frame is a sample for the left and one for the right."""
MAX_ONE_SHOTS = 8
HEADROOM = 0.75
KNEE = 0.6  # Of full scale. Below it the mix is not distorted at all.
LOWEST_PITCH, HIGHEST_PITCH = 0.1, 100.0  # At the lowest, a one-shot still ends.
LONGEST_BANKED = 2**19  # Samples. A longer clip, such as music, is read where it is.
_NEVER = 2**62


class _ChannelParams(NamedTuple):
    """What a mixer channel plays: a sample, its playback rate, and a gain for each side."""

    step: float
    """How far through the sample each frame advances."""
    left: float
    right: float
    start: int
    """Where its sample begins in the bank."""
    length: int
    period: int
    """After how many samples it starts again."""
    samples: NDArray[np.float32] | None
    """Its sample, if that is not in the bank."""

    def muted(self) -> "_ChannelParams":
        """The same params, with no gain."""
        return self._replace(left=0.0, right=0.0)


@dataclass
class _MixerChannel:
    """A mixer channel: one side of a voice that is playing, and its position in its sample."""

    params: _ChannelParams
    position: float = 0.0

    @property
    def has_ended(self) -> bool:
        return self.position >= self.params.length


class Mixer:
    """Mixes keyed voices, which last for as long as they are asked for, and one-shots.

    One thread may call `play` while another calls `render`. They need no lock, as `play` only
    replaces the bank and the wanted voices whole, and appends to a deque.
    """

    def __init__(self) -> None:
        self._bank = np.zeros(2, np.float32)  # Every short sample so far, end to end.
        self._banked: dict[Sample, tuple[int, Clip]] = {}
        self._wanted: dict[Hashable, _ChannelParams] = {}
        self._triggered: deque[_ChannelParams] = deque(maxlen=MAX_ONE_SHOTS)
        self._keyed: dict[Hashable, _MixerChannel] = {}
        self._one_shots: deque[_MixerChannel] = deque(maxlen=MAX_ONE_SHOTS)

    def play(self, voices: Mapping[Hashable, Voice], one_shots: Iterable[Voice] = ()) -> None:
        """Set the voices that play, by keys that last from frame to frame, and start one-shots."""
        self._wanted = {
            (key, side): params
            for key, voice in voices.items()
            for side, params in enumerate(self._params(voice, voice.loops))
        }
        self._triggered.extend([each for voice in one_shots for each in self._params(voice, False)])

    def has_ended(self, key: Hashable) -> bool:
        """Whether a keyed voice that does not loop has been played to its end."""
        channel = self._keyed.get((key, 0))
        return channel is not None and channel.has_ended

    def render(self, frames: int) -> NDArray[np.float32]:
        """Mix the next frames, from −1 to 1. Over them, a voice ramps to its new gain and pitch."""
        wanted = self._wanted
        for key in wanted.keys() - self._keyed.keys():
            new = wanted[key]  # A loop fades in, but any other sound keeps its attack.
            self._keyed[key] = _MixerChannel(new if new.period == _NEVER else new.muted())
        while self._triggered:
            self._one_shots.append(_MixerChannel(self._triggered.popleft()))
        targets = [wanted.get(key) or each.params.muted() for key, each in self._keyed.items()]
        targets += [each.params for each in self._one_shots]
        if not targets:
            return np.zeros((frames, 2), np.float32)
        mixed = self._advance([*self._keyed.values(), *self._one_shots], targets, frames)
        self._keyed = {key: each for key, each in self._keyed.items() if key in wanted}
        self._one_shots = deque((e for e in self._one_shots if not e.has_ended), MAX_ONE_SHOTS)
        linear = mixed.clip(-KNEE, KNEE)  # Soft clipping, for when many voices add up.
        return np.asarray(linear + (1 - KNEE) * np.tanh((mixed - linear) / (1 - KNEE)))

    def _advance(
        self, channels: list[_MixerChannel], targets: list[_ChannelParams], frames: int
    ) -> NDArray[np.float32]:
        """Resample and sum all channels at once, as each NumPy call may wait for the GIL."""
        old = np.array([each.params[:3] for each in channels])
        new = np.array([target[:3] for target in targets])
        start, length, period = np.array([target[3:6] for target in targets]).T[..., None]
        # The step changes evenly, so the position is p + s₀·k + (s₁ − s₀)·k²/2n at frame k of n.
        k = np.arange(frames + 1.0)
        terms = [[each.position for each in channels], old[:, 0], new[:, 0] - old[:, 0]]
        positions = np.einsum("tc,tk->ck", np.array(terms), [k**0, k, k * k / (2 * frames)])
        index = positions[:, :-1].astype(np.intp)
        fraction = (positions[:, :-1] - index).astype(np.float32)
        index %= period
        np.minimum(index, length + 1, out=index)
        index += start
        before, after = (each.take(index, mode="clip") for each in (self._bank, self._bank[1:]))
        for row, (each, target) in enumerate(zip(channels, targets, strict=True)):
            if (own := target.samples) is not None:
                before[row], after[row] = own[index[row]], own[1:][index[row]]
            each.params, each.position = target, float(positions[row, -1]) % target.period
        gains = np.hstack([old[:, 1:], new[:, 1:] - old[:, 1:]]).astype(np.float32)
        sums = np.einsum("cg,ck->gk", gains, before + fraction * (after - before))
        return np.array((sums[:2] + sums[2:] * k[:-1] / frames).T, np.float32, order="C")

    def _params(self, voice: Voice, loops: bool) -> Iterator[_ChannelParams]:
        """The params for each channel of a voice's sample."""
        start, clip = self._locate(voice.sample)
        gain, pitch, pan = HEADROOM * min(voice.gain, 1.0), voice.pitch, voice.pan or 0.0
        if not math.isfinite(voice.gain + pitch + pan):
            gain, pitch, pan = 0.0, 1.0, 0.0
        step = clamp(pitch, LOWEST_PITCH, HIGHEST_PITCH) * clip.rate / OUTPUT_RATE
        if voice.paused:
            gain = step = 0.0
        is_wide = len(clip.padded) == 2 and voice.pan is None
        gain /= math.sqrt(2) if is_wide else len(clip.padded)  # As loud as the same sound in mono.
        for side, samples in enumerate(clip.padded):
            # Constant-power panning: left² + right² is the same from any side.
            angle = (2 * side if is_wide else clamp(pan, -1.0, 1.0) + 1) * math.pi / 4
            sides, period = (gain * math.cos(angle), gain * math.sin(angle)), clip.length
            place, own = (0, samples) if start is None else (start + side * len(samples), None)
            yield _ChannelParams(step, *sides, place, clip.length, period if loops else _NEVER, own)

    def _locate(self, sample: Sample) -> tuple[int | None, Clip]:
        """A sample's clip, and its start in the bank unless it is too long for that."""
        if sample not in self._banked:
            clip = sample if isinstance(sample, Clip) else Clip(sample()[None], RATE)
            if clip is sample and clip.length > LONGEST_BANKED:
                return None, clip
            self._banked[sample] = len(self._bank), clip
            self._bank = np.concatenate([self._bank, clip.padded.ravel()])
        return self._banked[sample]
