import io
import wave

import numpy as np
import pytest
import soundfile

from jounce import ContentError
from jounce.engine.assets import sounds


def tone(rate, channels=1, frequency=500):
    samples = 0.5 * np.sin(2 * np.pi * frequency * np.arange(rate // 2) / rate)
    return np.tile(samples[:, None], channels)


def saved(samples, rate, kind="WAV", subtype="FLOAT"):
    soundfile.write(file := io.BytesIO(), samples, rate, subtype, format=kind)
    return file.getvalue()


def loudest(clip):
    spectrum = abs(np.fft.rfft(clip.padded[0, : clip.length]))
    return spectrum.argmax() * clip.rate / clip.length


@pytest.mark.parametrize(
    ("kind", "subtype", "rate", "channels"),
    [
        ("WAV", "PCM_U8", 8000, 1),
        ("WAV", "PCM_24", 96_000, 2),
        ("WAV", "DOUBLE", 22_050, 1),
        ("WAV", "ULAW", 11_025, 1),
        ("WAVEX", "PCM_32", 48_000, 6),
        ("AIFF", "PCM_16", 44_100, 2),
        ("FLAC", "PCM_24", 192_000, 1),
        ("OGG", "VORBIS", 44_100, 2),
        ("OGG", "OPUS", 48_000, 1),
        ("MP3", "MPEG_LAYER_III", 44_100, 2),
    ],
)
def test_any_format_gives_the_same_tone(kind, subtype, rate, channels):
    clip = sounds.decode(saved(tone(rate, channels), rate, kind, subtype), "it")
    assert loudest(clip) == pytest.approx(500, rel=0.01)
    assert clip.length / clip.rate == pytest.approx(0.5, abs=0.01)
    assert len(clip.padded) == (2 if channels == 2 else 1)
    assert clip.padded.std() == pytest.approx((1 if channels > 2 else 0.5) / 2**0.5, rel=0.05)


def test_a_recorder_that_never_wrote_its_length_is_read_to_its_end():
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
        writer.writeframes((tone(8000) * 32767).astype("<i2").tobytes())
    data = file.getvalue()
    clip = sounds.decode(data[:4] + b"\xff" * 4 + data[8:40] + b"\xff" * 4 + data[44:], "it")
    assert (clip.length, loudest(clip)) == (4000, 500)


def test_ultrasound_is_dropped_rather_than_aliased():
    clip = sounds.decode(saved(tone(96_000, frequency=40_000), 96_000), "it")
    assert abs(clip.padded).max() < 1e-3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (saved(tone(8000), 8000)[:30], "damaged, cut short"),
        (saved(tone(8000), 8000, "FLAC", "PCM_16")[:-200], "damaged, cut short"),
        (saved(tone(8000), 8000, "AU"), "should be a WAV"),
        (saved(np.zeros(0), 8000), "holds no sound"),
        (saved(np.array([0, np.nan]), 8000), "not numbers"),
    ],
    ids=["empty", "cut header", "cut stream", "odd format", "no frames", "nan"],
)
def test_a_broken_file_is_named(data, message):
    with pytest.raises(ContentError, match=message) as caught:
        sounds.decode(data, "`horn.wav`")
    assert "`horn.wav`" in str(caught.value)


@pytest.mark.parametrize("kind", ["WAV", "AIFF", "OGG", "MP3"])
def test_a_file_that_was_cut_short_is_refused(kind):
    data = saved(np.random.default_rng(1).uniform(-0.5, 0.5, 80_000), 32_000, kind, None)
    with pytest.raises(ContentError, match="cut short"):
        sounds.decode(data[: len(data) * 2 // 3], "it")


def test_a_file_is_decoded_again_only_once_it_has_changed(tmp_path):
    (path := tmp_path / "a.wav").write_bytes(saved(tone(8000), 8000))
    assert sounds.read(path) is sounds.read(path)
    path.write_bytes(saved(tone(9000, frequency=900), 9000))
    assert loudest(sounds.read(path)) == 900
