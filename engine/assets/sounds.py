"""Reads sound files, through libsndfile: WAV, OGG, MP3, FLAC and AIFF."""

from __future__ import annotations

import functools
import io
import re
import weakref
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.engine.assets import files
from jounce.engine.assets.embedded_file import EmbeddedFile
from jounce.engine.ecs.records.fields import Declaration
from jounce.engine.errors import ContentError

HIGHEST_RATE = 48_000
MOST_SAMPLES = 2 * HIGHEST_RATE * 1200  # Twenty minutes of stereo.
PADDING = 3
_FORMATS = {"WAV", "WAVEX", "W64", "RF64", "AIFF", "CAF", "FLAC", "OGG", "MP3"}
_SIGNATURE = re.compile(rb"fLaC|OggS|ID3|RIFF....WAVE|FORM....AIF", re.DOTALL)
_UNKNOWN_SIZE = 0x7F000000  # Or more: what a writer that cannot seek puts in a header.
_BLOCK = 2**16  # Frames.


class Clip:
    """A sound in memory, of one channel or two."""

    def __init__(self, channels: NDArray[np.floating], rate: float) -> None:
        """`channels` has a row of samples, from −1 to 1, for each. `rate` is samples a second."""
        self.rate, self.length = rate, channels.shape[1]
        self.padded = np.zeros((len(channels), self.length + PADDING), np.float32)
        """Each channel, then its first sample for a loop to lead to, and silence to end in."""
        self.padded[:, : self.length], self.padded[:, self.length] = channels, channels[:, 0]


class SoundFile(EmbeddedFile):
    """The path of a sound file, with its bytes."""

    @classmethod
    def parse(cls, raw: Any, field: Declaration) -> SoundFile:
        """Load the sound that a field names, and check that it can be played."""
        if isinstance(raw, cls):
            return raw
        path = files.beside(raw)
        found = cls(path.absolute().as_posix())
        found.contents = {path.name: files.read(path, raw, files.LARGEST_BINARY)}
        try:
            found.clip = _decoded(found.contents[path.name], f"`{path}`")
        except ContentError as error:
            raise ContentError(error.problem, raw) from None
        return found

    @functools.cached_property
    def clip(self) -> Clip | None:
        """The decoded sound. It is None if it came in a snapshot, and cannot be decoded."""
        try:
            return _decoded(b"".join(self.contents.values()), self)
        except ContentError:
            return None


_clips: weakref.WeakValueDictionary[object, Clip] = weakref.WeakValueDictionary()
_recent: deque[Clip] = deque(maxlen=3)  # Others last as long as something holds them.


def read(path: Path) -> Clip:
    """The sound in a file. Raises `ContentError` if that is missing or broken."""
    key = path.absolute(), files.stamp(path)
    if (clip := _clips.get(key)) is None:
        clip = _clips[key] = decode(files.read(path, largest=files.LARGEST_BINARY), f"`{path}`")
        _recent.append(clip)
    return clip


def decode(data: bytes, name: str) -> Clip:
    """The sound in a file's bytes. More than two channels are mixed down to one."""
    try:
        import soundfile
    except OSError as error:  # Only where pip found no wheel.
        raise ContentError(f"cannot read {name} without libsndfile: {error}") from None
    if not data:
        raise ContentError(f"cannot read {name}: the file is empty")
    wanted = "it should be a WAV, OGG, MP3 or FLAC file"
    blocks, count = [], 0
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            if file.format not in _FORMATS:
                raise ContentError(f"cannot read {name}; {wanted}")
            # In blocks, since a header may claim any length.
            while len(block := file.read(_BLOCK, "float32", always_2d=True)):
                if (count := count + block.size) > MOST_SAMPLES:
                    raise ContentError(f"{name} is longer than the limit of 20 minutes of stereo")
                blocks.append(block)
            if _is_truncated(file, data, count // file.channels):
                raise ContentError(f"cannot read {name}: the file has been cut short")
            rate = file.samplerate
    except soundfile.LibsndfileError as error:
        reason = error.error_string.removeprefix("Error : ").rstrip(".")
        if _SIGNATURE.match(data):
            wanted = "it is damaged, cut short, or in an encoding that is not supported"
        raise ContentError(f"cannot read {name} ({reason}); {wanted}") from None
    if not blocks:
        raise ContentError(f"{name} holds no sound")
    channels = np.concatenate(blocks).T
    if not np.isfinite([channels.min(), channels.max()]).all():
        raise ContentError(f"{name} holds samples that are not numbers")
    if len(channels) > 2:  # Formats disagree on which is which.
        channels = channels.sum(axis=0, keepdims=True) / len(channels) ** 0.5
    channels /= max(channels.max(), -channels.min(), 1.0)  # Floats may pass full scale.
    return Clip(*_band_limited(channels, rate))


_decoded = functools.lru_cache(32)(decode)  # A vehicle's file is parsed again at each reload.


def _is_truncated(file: Any, data: bytes, frames: int) -> bool:
    """Whether a file ends before its header says. libsndfile only logs that, and reads the rest."""
    if file.format == "MP3":  # Without a Xing header, its length is only an estimate.
        return frames < 0.95 * file.frames and bool(re.search(rb"\0{8}(Xing|Info)\0{3}", data))
    log = file.extra_info
    if sizes := re.search(r"(?:data|SSND) : (\d+) \(should be (\d+)\)", log):
        return int(sizes[2]) + 64 < int(sizes[1]) < _UNKNOWN_SIZE
    return "lacks an end-of-stream bit" in log and "Junk after the last page" in log


def _band_limited(channels: NDArray[np.floating], rate: int) -> tuple[NDArray[np.floating], float]:
    """Samples and their rate, without the ultrasound that playing them would alias."""
    if rate <= HIGHEST_RATE:
        return channels, rate
    before = channels.shape[1]
    after = max(round(before * HIGHEST_RATE / rate), 1)
    return np.fft.irfft(np.fft.rfft(channels), after) * (after / before), rate * after / before
