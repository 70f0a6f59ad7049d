"""Times drawing: `python benchmarks/drawing.py [--cpu] [--frames N] [traffic levels crowd]`.

traffic  20 vehicles of every stock kind lap the circuit: simulation and draw calls in a frame.
levels   Frames a second of a `Window` at low quality and 1280×720, with its instruments.
crowd    1,000 cars are watched from above, and one grenade comes and goes.

Software OpenGL shades vertices within a draw call, which a graphics card would not. So `traffic`
also gives the time without the calls that draw. `--cpu` counts processor time, for a machine that
is busy with other work; frames a second are then those of a single core.
"""

import argparse
import contextlib
import itertools
import statistics
import time
from unittest import mock

import jounce
from jounce.components import Body, Controls, Road
from jounce.engine.render.camera import Camera
from jounce.engine.render.settings import LOW
from jounce.engine.render.window import open_window
from jounce.systems.view.poses import Poses

KINDS = (
    "sedan hatchback drift_coupe supercar raider monster_truck truck hovercraft copter flying_car"
)
STEPS = 2  # In a frame, at 60 frames a second.


class Bench:
    def __init__(self, frames, cpu):
        self.window, self.frames = open_window(1280, 720, headless=True, vsync=False), frames
        # pyglet settles on drawing without a display when the window opens, so these come after.
        from pyglet import gl

        from jounce.engine.render.renderer import Renderer
        from jounce.systems.view.stage import Stage

        self.gl, self.renderer, self.stage = gl, Renderer(self.window, LOW), Stage
        self.clock = time.thread_time if cpu else time.perf_counter
        self.whole_clock = time.process_time if cpu else time.perf_counter

    def watch(self, world, target, offset):
        """A function that runs a frame, and returns the times of its steps, its calls and all."""
        stage, body = self.stage(world), world.get(target, Body)

        def frame():
            start, began = self.whole_clock(), self.clock()
            world.step(STEPS)
            stepped = self.clock()
            eye = body.position + body.orientation.rotate(jounce.Vec3(*offset))
            stage.draw(
                self.renderer, Camera(eye, body.position + jounce.Vec3(0, 0, 1)), Poses(world, 1.0)
            )
            called = self.clock()
            self.gl.glFinish()
            return stepped - began, called - stepped, self.whole_clock() - start

        for _ in range(5):
            frame()
        return frame

    def medians(self, frame):
        """In milliseconds."""
        times = [frame() for _ in range(self.frames)]
        return [1000 * statistics.median(each) for each in zip(*times, strict=True)]

    @contextlib.contextmanager
    def without_drawing(self):
        calls = "glDrawElementsInstanced glMultiDrawElements glDrawArrays glBlitFramebuffer glClear"
        with mock.patch.multiple(self.gl, **dict.fromkeys(calls.split(), lambda *_: None)):
            yield


def piloted(kind):
    return {"extends": kind, "components": ["Autopilot"]}


def traffic(bench):
    world = jounce.World("circuit")
    stretches, kinds = world.all(Road)[0].route.stretches.array, 2 * KINDS.split()
    spots = [stretches["start"][5 * number, :2] + (0, 3 - number % 2 * 6) for number in range(20)]
    last, *_ = [world.spawn(piloted(kind), spot) for kind, spot in zip(kinds, spots, strict=True)]
    world.step(120)
    frame = bench.watch(world, last, (-7, 0, 2.5))
    with bench.without_drawing():
        simulation, python, _ = bench.medians(frame)
    _, calls, _ = bench.medians(frame)
    print(f"20 vehicles: simulation {simulation:.2f} ms + preparing and calling {python:.2f} ms")
    print(f"  = {simulation + python:.2f} ms; {simulation + calls:.2f} ms with the driver's draws")


def levels(bench):
    window, stamps = jounce.Window(jounce.World(), quality="low", headless=True), []
    window.overlay(lambda _: (bench.gl.glFinish(), stamps.append(bench.whole_clock())))
    places = [(level, "day") for level in ("flat", "playground", "circuit", "hills")]
    for level, sky in [*places, ("hills", "dusk")]:
        world = jounce.World(level)
        car = world.spawn(piloted("sedan"))
        world.get(car, Controls).lights = sky == "dusk"
        world.step(360)
        window.show(world, car)
        window.set_picture(sky=sky)
        window.screenshot()
        stamps.clear()
        window.run(bench.frames / 30, close=False)
        seconds = statistics.median(b - a for a, b in itertools.pairwise(stamps))
        print(f"{level}, {sky}: {1 / seconds:.0f} frames/s")
    window.close()
    bench.window.switch_to()


def crowd(bench):
    world = jounce.World("flat")
    cars = [world.spawn("sedan", (9 * (n // 32), 5 * (n % 32 - 16))) for n in range(1000)]
    world.table(Controls)["throttle"] = 0.3
    frame = bench.watch(world, cars[16 + 32], (-30, 0, 14))
    simulation, _, whole = bench.medians(frame)
    print(
        f"1,000 cars: {1000 / whole:.0f} frames/s, with {simulation:.1f} ms of simulation in each"
    )

    def after_a_grenade():
        world.despawn(world.spawn("grenade", (0, 0, 50)))
        return frame()

    with bench.without_drawing():
        extra = bench.medians(after_a_grenade)[1] - bench.medians(frame)[1]
    print(f"  a spawn or despawn adds {extra:.1f} ms to its frame")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (traffic, levels, crowd)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--frames", type=int, default=120)
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"choose from {', '.join(parts)}, not {', '.join(unknown)}")
    bench = Bench(options.frames, options.cpu)
    print(bench.gl.gl_info.get_renderer())
    for name in options.parts or parts:
        parts[name](bench)
