"""A game's sounds and engine samples: in the mix, and once through OpenAL's wave writer."""

import json

import numpy as np
import pytest
import soundfile

import audio_capture
import jounce
import rigs
from jounce.components import Engine, EngineSound
from jounce.engine.assets.bundle import Bundle
from jounce.engine.audio.mixer import LONGEST_BANKED, OUTPUT_RATE
from jounce.main import main
from jounce.systems.view.audio import game_sounds
from jounce.systems.view.audio.cues import CUES
from jounce.systems.view.audio.engine_loops import recorded_voices
from jounce.systems.view.audio.soundscape import Soundscape
from jounce.systems.view.effects.tire_slip import TireSlips
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene

VEHICLE = """\
extends: sedan
components:
  - EngineSound: {file: idle.wav, rpm: 1000}
children:
  high: {components: [EngineSound: {file: high.flac, rpm: 5000}]}
"""


def tone(path, *frequencies, seconds=0.5, rate=16_000):
    """A file with a channel for each frequency."""
    phases = np.outer(np.arange(round(seconds * rate)) / rate, frequencies)
    soundfile.write(path, 0.3 * np.sin(2 * np.pi * phases), rate)
    return path


class Heard(Soundscape):
    """A soundscape whose mix is taken by the test, in place of a device."""

    is_audible = True

    def __init__(self, world):
        super().__init__(world, audible=False)
        self.cameras = [jounce.Camera((0, 0, 1), (1, 0, 1))]

    def show(self, world):
        super().show(world)
        self.scene = Scene(world)

    def levels(self, *frequencies, steps=1):
        """Take a frame, and give the amplitude of each frequency on the left and the right."""
        self._world.step(steps)
        scene = self.scene
        scene.refresh()
        self.update(self.cameras, Poses(self._world, 1.0), scene.fleet, TireSlips(scene.wheels))
        self.mixer.render(480)
        spectrum = abs(np.fft.rfft(self.mixer.render(OUTPUT_RATE // 10), axis=0)) / 2400
        return spectrum[[each // 10 for each in frequencies]].squeeze()

    def effect(self, file, at=None, loop=False):
        return self.play(file, at, 1.0, 1.0, loop)


FULL = 0.3 * 0.75 / 2**0.5  # On each side, of a tone in the middle.


@pytest.fixture
def heard():
    return Heard(jounce.World("flat"))


def test_an_effect_plays_once_and_a_loop_until_it_is_stopped(heard, tmp_path):
    heard.effect(tone(tmp_path / "a.wav", 400, seconds=0.11))
    stop = heard.effect(tone(tmp_path / "b.wav", 700, seconds=0.1), loop=True)
    assert heard.levels(400, 700) == pytest.approx(np.full((2, 2), FULL), rel=0.02)
    assert heard.levels(400, 700)[:, 0] == pytest.approx([0, FULL], abs=0.005)
    stop()
    assert heard.levels(700).max() == 0 and not heard._game._effects


@pytest.mark.parametrize("seconds", [0.5, LONGEST_BANKED / 16_000 + 1], ids=["short", "long"])
def test_stereo_stays_stereo_and_volumes_multiply(heard, tmp_path, seconds):
    heard.play_music(tone(tmp_path / "a.wav", 400, 700, seconds=seconds), 1.0, True)
    heard.effect(tone(tmp_path / "b.wav", 1000))
    heard.set_volumes(master=0.5, music=0.4, effects=None)
    wanted = FULL * np.array([[0.2, 0], [0, 0.2], [0.5, 0.5]])
    assert heard.levels(400, 700, 1000) == pytest.approx(wanted, abs=0.002)


def test_a_sound_follows_its_entity_and_only_a_loop_ends_with_it(heard, tmp_path):
    world = heard._world
    crate = world.spawn(rigs.thing((0, 36, 1), Collider={"box": [1, 1, 1]}))
    heard.effect(tone(tmp_path / "a.wav", 400), crate, loop=True)
    assert heard.levels(400) == pytest.approx([FULL * 2**0.5 / 4, 0], abs=0.002)
    world.place(crate, (0, -18, 1))
    assert heard.levels(400) == pytest.approx([0, FULL * 2**0.5 / 2], abs=0.002)
    heard.effect(tone(tmp_path / "b.wav", 700), crate)
    world.despawn(crate)
    assert heard.levels(400, 700)[:, 1] == pytest.approx([0, FULL * 2**0.5 / 2], abs=0.002)


def test_the_nearest_camera_hears_a_sound(heard, tmp_path):
    heard.cameras.append(jounce.Camera((500, 0, 1), (501, 0, 1)))
    heard.effect(tone(tmp_path / "a.wav", 400), (505, 0, 1))
    assert heard.levels(400) == pytest.approx([FULL, FULL], rel=0.02)


def test_a_pause_holds_what_is_in_the_world_but_not_the_music(heard, tmp_path):
    heard.effect(tone(tmp_path / "a.wav", 400, seconds=0.6), (1, 0, 1))
    heard.play_music(tone(tmp_path / "b.wav", 700), 1.0, True)
    paused = [heard.levels(400, 700, steps=0)[:, 0] for _ in range(9)][-1]
    assert paused == pytest.approx([0, FULL], abs=0.005)
    assert heard.levels(400)[0] == pytest.approx(FULL, rel=0.02)
    heard.show(jounce.World("flat"))
    assert heard.levels(400, 700)[:, 0] == pytest.approx([0, FULL], abs=0.005)


def test_music_cross_fades_and_the_same_track_goes_on():
    game, (first, second, *_) = game_sounds.GameSounds(), CUES.values()

    def gains(elapsed):
        return {voice.sample: voice.gain for voice in game.music(elapsed).values()}

    stop_first = game.set_music(game_sounds.PlayingSound(first, 1.0))
    game.set_music(game_sounds.PlayingSound(second, 1.0))
    assert gains(0.25) == {first: 0.75, second: 0.25}
    stop_first()
    game.set_music(game_sounds.PlayingSound(second, 0.5))
    assert gains(1.0) == {second: 0.5}
    game.set_music(None)
    assert gains(1.1) == {}


@pytest.mark.parametrize("name", CUES)
def test_a_cue_starts_and_ends_without_a_click(name):
    wave = CUES[name]()
    assert 0.4 < abs(wave).max() <= 1
    assert abs(wave[0] - wave[-1]) <= abs(np.diff(wave)).max() and abs(wave[0]) < 0.01


@pytest.fixture
def vehicle(tmp_path):
    tone(tmp_path / "idle.wav", 100)
    tone(tmp_path / "high.flac", 1000)
    (tmp_path / "car.yaml").write_text(VEHICLE)
    return tmp_path / "car.yaml"


def test_engine_loops_follow_the_revs_after_their_files_have_gone(vehicle, tmp_path):
    world = jounce.World("flat")
    bundle = Bundle.of(lambda: jounce.World("flat").spawn(vehicle))  # As a server keeps them.
    for file in tmp_path.iterdir():
        file.unlink()
    with bundle.in_use():
        car = world.spawn(vehicle)
    world.step()
    restored = jounce.World("flat")
    restored.restore(world.snapshot())
    heard, engine = Heard(restored), restored.get(car, Engine)
    engine.rpm, engine.throttle = 2000, 1.0
    low, high, synthesised = heard.levels(200, 400, 100, steps=0)[:, 0]
    assert (low, high) == pytest.approx(FULL * np.sqrt([0.75, 0.25]), rel=0.03)
    assert synthesised < 0.002


def test_the_throttle_fades_from_coasting_loops_to_pulling_ones(vehicle, tmp_path):
    pulling = EngineSound(file=tmp_path / "high.flac", rpm=2000, load="pulling")
    coasting = EngineSound(file=tmp_path / "idle.wav", rpm=4000, load="coasting", volume=0.5)
    voices = recorded_voices([pulling, coasting], 3000, 0.36)
    assert [each for v in voices for each in v[1:3]] == pytest.approx([0.6, 1.5, 0.4, 0.75])
    assert [voice.gain for voice in recorded_voices([pulling], 0, 0)] == [0]


@pytest.mark.parametrize("text", [None, "no sound at all"], ids=["missing", "broken"])
def test_a_bad_engine_sample_is_named_with_its_line(vehicle, tmp_path, capsys, text):
    (tmp_path / "high.flac").write_text(text) if text else (tmp_path / "high.flac").unlink()
    with pytest.raises(jounce.ContentError, match=r"car\.yaml:5:.*high\.flac"):
        jounce.World("flat").spawn(vehicle)
    assert main(["check", str(vehicle)]) == 2
    assert "high.flac" in "".join("".join(capsys.readouterr()).split())


@pytest.mark.slow
def test_a_windows_music_and_effects_reach_the_device(opengl, tmp_path):
    tone(tmp_path / "theme.ogg", 300, 300, seconds=2, rate=44_100)
    tone(tmp_path / "ping.mp3", 900, seconds=2, rate=32_000)
    script = """
import json, os, time, audio_capture, jounce
from jounce.systems.view.audio.soundscape import Soundscape

world = jounce.World("flat")
window = jounce.Window(world, size=(64, 64), headless=True)
window._display.picture.soundscape = Soundscape(world, audible=True)

def wait(seconds):
    end = os.path.getsize("heard.wav") + 8 * audio_capture.RATE * seconds
    while (size := os.path.getsize("heard.wav")) < end:
        window.run(0.02, close=False)
    return size // 8

window.music("theme.ogg")
spans = [(wait(0.3), wait(0.4))]
window.set_volume(music=0)
window.play("ping.mp3", pitch=1.5, loop=True)
spans.append((wait(0.3), wait(0.4)))
window.close()
print(json.dumps(spans))
"""
    spans = json.loads(audio_capture.run(script, tmp_path).stdout)
    wave = audio_capture.read(tmp_path)
    found = [audio_capture.loudest_frequency(wave[start:end]) for start, end in spans]
    assert found == pytest.approx([300, 1350], rel=0.01)
