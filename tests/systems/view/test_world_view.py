"""What comes out of the sound device when a world is drawn."""

import json

import pytest

import audio_capture

# The world stands still between frames, which the view would take for a pause. So each scene is
# drawn once, and sounds on.
SCENES = """
import json, os, time, rigs, audio_capture
from jounce.components import Body, Engine
from jounce.engine.render.camera import Camera
from jounce.engine.render.renderer import Renderer
from jounce.engine.render.display.window import open_window
from jounce.systems.view.audio.soundscape import Soundscape
from jounce.systems.view.poses import Poses
from jounce.systems.view.world_view import WorldView

renderer = Renderer(open_window(64, 64, headless=True))
world, car = rigs.start()
view, soundscape, spans = WorldView(world), Soundscape(world, audible=True), []

def wait(seconds):
    "By the device's clock. Returns how many frames it has written."
    end = os.path.getsize("heard.wav") + 8 * audio_capture.RATE * seconds
    while (size := os.path.getsize("heard.wav")) < end:
        time.sleep(0.01)
    return size // 8

for rpm, side in (1000, 0), (3000, 0), (7000, 0), (3000, 8), (3000, -8):
    world.step()
    engine = world.get(car, Engine)
    engine.rpm, engine.throttle = rpm, 1.0
    x, y, z = world.get(car, Body).position
    camera = Camera(position=(x - 4, y - side, z + 1), target=(x, y - side, z + 1))
    view.draw(renderer, camera, Poses(world, 1.0))
    view.sound(soundscape, [camera], Poses(world, 1.0))
    spans.append((wait(0.3), wait(0.4)))
soundscape.close()
print(json.dumps(spans))
"""


@pytest.fixture(scope="module")
def heard(opengl, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    spans = json.loads(audio_capture.run(SCENES, folder).stdout)
    wave = audio_capture.read(folder)
    return [wave[start:end] for start, end in spans]


def test_the_engines_pitch_follows_its_revs(heard):
    """Six cylinders fire three times in each turn."""
    firing = [3 * rpm / 60 for rpm in (1000, 3000, 7000)]
    assert [audio_capture.loudest_frequency(wave) for wave in heard[:3]] == pytest.approx(
        firing, rel=0.02
    )


def test_a_car_on_the_left_is_louder_on_the_left(heard):
    ahead, on_left, on_right = (heard[each].std(axis=0) for each in (1, 3, 4))
    assert ahead[0] == pytest.approx(ahead[1], rel=0.01)
    assert on_left[0] > 4 * on_left[1]
    assert on_right[1] > 4 * on_right[0]
