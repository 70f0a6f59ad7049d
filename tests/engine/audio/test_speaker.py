"""Each runs in a process of its own, as pyglet picks its driver only once."""

import subprocess
import sys


def run(script):
    opening = (
        "import pyglet; pyglet.options.audio = ('silent',); pyglet.options.shadow_window = False\n"
    )
    done = subprocess.run([sys.executable, "-c", opening + script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_with_no_device_it_says_so_and_still_takes_voices():
    run("""
from jounce.engine.audio.speaker import Speaker, has_device
from jounce.engine.audio.synthesis import noise
from jounce.engine.audio.voices import Voice

assert not has_device()
speaker, voice = Speaker(), Voice(lambda: noise(0.1, 400, 1), gain=3.0, pitch=0.0, pan=1.0)
for _ in range(3):
    speaker.play({"a": voice}, [voice] * 5)
speaker.close()
""")


def test_a_loop_goes_round_and_a_shot_ends():
    run("""
from jounce.engine.audio.sources import Sample

loop, shot = Sample(b"abcdef", 8000, True), Sample(b"abcdef", 8000, False)
assert [loop.get_audio_data(5).data for _ in range(3)] == [b"abcd", b"ef", b"abcd"]
assert shot.get_audio_data(99).data == b"abcdef" and shot.get_audio_data(99) is None
""")
