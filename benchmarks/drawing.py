"""Times drawing: `python benchmarks/drawing.py [--cpu] [--frames N] [PARTS]`.

traffic  20 vehicles of every stock kind lap the circuit: all that a `Window` does in a frame.
levels   Frames a second of a `Window` at low quality and 1280×720, with its instruments.
island   A drive from each of its places, among its 50 cars: without shading, and at low quality.
start    From starting Python to the end of the title screen's first frames. It needs a display.
crowd    1,000 cars are watched from above, and one grenade comes and goes.
hud      What a dozen markers and four bars add to a frame, and what the cockpit does.

Software OpenGL shades vertices within a draw call, which a graphics card would not. So `traffic` is
also run with Mesa's GALLIUM_NOOP: every call is made and checked, and then nothing is shaded.
`--cpu` counts processor time, for a machine that is busy with other work; frames a second are then
those of a single core.
"""

import argparse
import multiprocessing
import os
import statistics
import subprocess
import sys
import time

import pyglet

import jounce
from jounce.components import Controls, Motorist, Mount, Road, View

KINDS = (
    "sedan hatchback drift_coupe supercar raider monster_truck truck hovercraft copter flying_car"
)
PLACES = "start town harbour stunt_park circuit summit"
FRAME = 1 / 60  # s, which is two steps.
# With its thread on, Mesa's no-op driver overruns its own pool of transfers, and may crash.
UNSHADED = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}


class Bench:
    """A window whose frames are timed, in milliseconds."""

    def __init__(self, options, world, drive, quality="low", sky="day"):
        self.window = jounce.Window(world, drive, quality=quality, sky=sky, headless=True)
        self.frames, self.stepping, self.interval = options.frames, 0.0, FRAME
        self.clock = time.thread_time if options.cpu else time.perf_counter
        self.whole_clock = time.process_time if options.cpu else time.perf_counter
        step = world.step

        def timed_step(steps=1):
            began = self.clock()
            step(steps)
            self.stepping += self.clock() - began

        world.step = timed_step
        for _ in range(10):
            self.frame()

    def frame(self):
        """The time of its steps, of all its calls, and until its last pixel."""
        start, began, self.stepping = self.whole_clock(), self.clock(), 0.0
        self.window._frame(self.interval)  # `run` would tie its steps to this machine's speed.
        called = self.clock()
        pyglet.gl.glFinish()
        return 1e3 * self.stepping, 1e3 * (called - began), 1e3 * (self.whole_clock() - start)

    def means(self, before=lambda: None):
        """Not medians, which would leave out the work that only some frames do."""
        times = [(before(), self.frame())[1] for _ in range(self.frames)]
        return [statistics.mean(each) for each in zip(*times, strict=True)]


def piloted(kind):
    return {"extends": kind, "components": ["Autopilot"]}


def lap(options, quality):
    world = jounce.World("circuit")
    stretches, kinds = world.all(Road)[0].route.segments.array, 2 * KINDS.split()
    spots = [stretches["start"][5 * number, :2] + (0, 3 - number % 2 * 6) for number in range(20)]
    last, *_ = [world.spawn(piloted(kind), spot) for kind, spot in zip(kinds, spots, strict=True)]
    world.step(120)
    simulation, calls, _ = Bench(options, world, last, quality).means()
    shading = "without" if "GALLIUM_NOOP" in os.environ else "with"
    print(
        f"20 vehicles, {quality}, {shading} shading by {pyglet.gl.gl_info.get_renderer()}: "
        f"{calls:.2f} ms = simulation {simulation:.2f} + the rest {calls - simulation:.2f}"
    )


def traffic(options):
    for quality in "low", "high":
        apart(lap, options, quality, **UNSHADED)
    apart(lap, options, "low")


def drive(options, level, sky):
    world = jounce.World(jounce.stock("free_roam").get(level, level))
    car = world.spawn(piloted("sedan"))
    world.get(car, Controls).lights = sky == "dusk"
    world.step(360)
    print(f"{level}, {sky}: {1000 / Bench(options, world, car, sky=sky).means()[2]:.0f} frames/s")


def levels(options):
    for level in "flat", "playground", "circuit", "hills":
        apart(drive, options, level, "day")
    apart(drive, options, "hills", "dusk")


def tour(options, quality, sky):
    world = jounce.World(jounce.stock("free_roam")["island"])
    car, is_shaded = world.spawn(piloted("sedan")), "GALLIUM_NOOP" not in os.environ
    world.step(240)
    bench, results = Bench(options, world, car, quality, sky), []
    bench.interval = 2 * FRAME if is_shaded else FRAME  # At 30 frames/s, a frame has four steps.
    bench.frames = max(options.frames // 6, 1)
    for place in PLACES.split():
        spot = world.get(world.find(place), Mount)
        world.place_clear(car, (spot.offset[:2], spot.attitude.heading()))
        bench.frame()
        simulation, calls, whole = bench.means()
        cost = f"{1000 / whole:.0f}" if is_shaded else f"{calls:.1f} ({simulation:.1f})"
        results.append(f"{place} {cost}")
    unit = "frames/s" if is_shaded else "ms without shading (of which simulation)"
    print(f"island, {len(world.all(Motorist))} motorists, {quality}, {sky}, {unit}:")
    print(" ", ", ".join(results))


def island(options):
    for quality, sky in ("low", "day"), ("high", "day"), ("high", "night"):
        apart(tour, options, quality, sky, **UNSHADED)
    for sky in "day", "night":
        apart(tour, options, "low", sky)


def start(_):
    command, times = [sys.executable, "-P", "-m", "jounce", "--menu", "--seconds", "0.01"], []
    for _ in range(4):  # The first fills the caches.
        began = time.perf_counter()
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        times.append(time.perf_counter() - began)
        if "no display" in printed:
            print("The start is timed only where there is a display, as under xvfb-run.")
            return
    print(f"A warm start of the demo, and its exit: {statistics.median(times[1:]):.1f} s")


def watch(options):
    world = jounce.World("flat")
    for n in range(1000):
        world.spawn("sedan", (9 * (n // 32), 5 * (n % 32 - 16)))
    world.table(Controls)["throttle"] = 0.3
    bench = Bench(options, world, None)
    simulation, calls, whole = bench.means()
    if "GALLIUM_NOOP" in os.environ:
        changed = bench.means(lambda: world.despawn(world.spawn("grenade", (0, 0, 50))))[1]
        print(f"  a spawn or despawn adds {changed - calls:.1f} ms to its frame")
    else:
        print(f"1,000 cars: {1000 / whole:.0f} frames/s, with {simulation:.1f} ms of simulation")


def crowd(options):
    apart(watch, options)
    apart(watch, options, **UNSHADED)


def overlays(options):
    world = jounce.World("circuit")
    car = world.spawn(piloted("sedan"))
    bench = Bench(options, world, car)
    window, session = bench.window, bench.window._session

    def drawing():
        simulation, calls, _ = bench.means()
        return calls - simulation

    plain = drawing()
    session.view = View.COCKPIT
    bench.frame()
    cockpit, session.view = drawing(), View.CHASE
    for number in range(12):
        window.marker(car if number % 2 else (30 * number, 50, 0), f"Place {number}", distance=True)
    for number in range(4):
        window.bar(lambda: world.time % 1, (0.5, 0.9 - 0.1 * number), text=f"Bar {number}")
    bench.frame()
    print(f"To {plain:.2f} ms of drawing, 12 markers and 4 bars add {drawing() - plain:.2f}")
    print(f"  and the cockpit view adds {cockpit - plain:.2f}")


def hud(options):
    apart(overlays, options, **UNSHADED)


def apart(function, *arguments, **environment):
    """In a process of its own, since Mesa reads the environment only once."""
    os.environ.update(environment)
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(f"`{function.__name__}` failed, with exit code {process.exitcode}")
    for name in environment:
        del os.environ[name]


if __name__ == "__main__":
    parts = {part.__name__: part for part in (traffic, levels, island, start, crowd, hud)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--frames", type=int, default=300)
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"choose from {', '.join(parts)}, not {', '.join(unknown)}")
    for name in options.parts or parts:
        parts[name](options)
