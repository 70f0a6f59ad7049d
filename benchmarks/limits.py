"""What large files cost, how soon those past a limit are refused, and whether a long game leaks.

    python benchmarks/limits.py [growth] [refusals] [leaks] [--only WORD]

Times are CPU seconds. Each load has a process of its own, so that its peak memory is its own.
Exits 1 if any figure is past its bound.
"""

import argparse
import contextlib
import io
import math
import multiprocessing
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh
from PIL import Image
from probes import resident_kb

import jounce
from jounce.components import Controls
from jounce.events import Collision
from jounce.main import main

MOST_GROWTH = 15  # In time and in memory, for ten times the input.
REFUSAL_SECONDS, REFUSAL_MB = 2, 500
MOST_LEAKED_MB = 2


# Each of these writes what it needs beside a level, and returns the level's text.


def holding(component):
    return f"children: {{it: {{components: [{component}]}}}}"


def comments(folder, size):
    return "# A comment.\n" * (size // 13) + holding("Plane")


def props(folder, count, prop="extends: crate"):
    lines = (
        f"  p{n}: {{position: [{n % 100 * 3}, {n // 100 * 3}], {prop.replace('N', str(n + 1))}}}"
        for n in range(count)
    )
    return "\n".join(["children:", "  ground: {components: [Plane]}", *lines])


def unlike_props(folder, count):
    return props(folder, count, "components: [Collider: {box: [1, 1, N mm]}]")


def aliases(folder, count, entity="{components: [Collider]}"):
    return f"children:\n  a: &a {entity}\n" + "".join(f"  a{n}: *a\n" for n in range(count - 1))


def copies(folder, count):
    """Rows of a hundred crates, which take few values in any one file."""
    (folder / "row.yaml").write_text(
        "children:\n"
        + "".join(f"  c{n}: {{extends: crate, position: [{3 * n}, 0]}}\n" for n in range(100))
    )
    rows = (f"  r{n}: {{extends: row.yaml, position: [0, {3 * n}]}}\n" for n in range(count // 101))
    return "children:\n" + "".join(rows)


def aliased_errors(folder, count):
    return aliases(folder, count, "{components: [Colider]}")


def aliased_bad_values(folder, count):
    return aliases(folder, count, "{components: [Collider: {sphere: -1}]}")


def parts(folder, count):
    children = "".join(f"      c{n}: {{position: [{n} mm, 0, 0]}}\n" for n in range(count - 2))
    return f"children:\n  it:\n    components: [Body, Collider]\n    children:\n{children}"


def numbers(folder, count):
    return f"name: [{'1, ' * count}]"


def brackets(folder, depth):
    return "[" * depth


def extends(folder, count):
    for n in range(count):
        (folder / f"{n}.yaml").write_text(f"extends: {n + 1}.yaml")
    return "extends: 0.yaml"


def curve(folder, count):
    points = [[1000 + n, 200] for n in range(count)]
    return holding(f"Chassis, Engine: {{torque_curve: {points}}}")


def torque_file(folder, count):
    points = "".join(f"torque-curve={1000 + n},9\n" for n in range(count))
    (folder / "engine.ini").write_text(f"[engine]\n{points}")
    return holding("Chassis, Engine: {torque_file: engine.ini}")


def road(folder, count):
    (folder / "road.csv").write_text("".join(f"{n},{n % 2}\n" for n in range(count)))
    return holding("Road: {points: road.csv}")


def image(folder, count):
    Image.new("L", (math.isqrt(count),) * 2).save(folder / "hills.png")
    return holding("Heightfield: {heights: hills.png}")


def array(folder, count):
    np.save(folder / "hills.npy", np.zeros((math.isqrt(count),) * 2, np.uint8))
    return holding("Heightfield: {heights: hills.npy}")


def mesh(folder, count, name="mesh.glb"):
    side = math.isqrt(count // 2) + 1
    x, z = np.mgrid[:side, :side].reshape(2, -1)
    first = np.flatnonzero((x < side - 1) & (z < side - 1))[:, None]
    faces = np.vstack([first + np.array(each) for each in ([0, 1, side], [1, side + 1, side])])
    trimesh.Trimesh(np.c_[x, x * z % 3, z], faces, process=False).export(folder / name)
    return holding(f"Collider: {{mesh: {name}}}")


def obj(folder, count):
    return mesh(folder, count, "mesh.obj")


def obj_of_quads(folder, count):
    corners = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n"
    (folder / "mesh.obj").write_text(corners + "f 1 2 3 4\n" * (count // 2))
    return holding("Collider: {mesh: mesh.obj}")


GROWTH = [
    (comments, 8_000_000),
    (props, 35_000),
    (unlike_props, 15_000),
    (copies, 49_999),
    (parts, 40_000),
    (curve, 10_000),
    (torque_file, 10_000),
    (road, 100_000),
    (image, 4097**2),
    (array, 4097**2),
    (mesh, 1_000_000),
    (obj, 1_000_000),
]
REFUSALS = [
    (comments, 9_000_000),
    (numbers, 2_000_000),
    (brackets, 8_000_000),
    (props, 150_000),
    (aliases, 50_001),
    (copies, 60_000),
    (aliased_errors, 20_000),
    (aliased_bad_values, 20_000),
    (extends, 1000),
    (curve, 99_000),
    (torque_file, 49_000),
    (torque_file, 350_000),
    (road, 100_001),
    (road, 900_000),
    (image, 13_000**2),
    (array, 11_600**2),
    (array, 16_000**2),
    (mesh, 1_010_000),
    (mesh, 10_000_000),
    (obj, 1_010_000),
    (obj_of_quads, 1_990_000),
]


def peak_mb():
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


def load(path):
    """The seconds and the megabytes that a level adds to a process."""
    jounce.World("flat").spawn("sedan")
    before, began = resident_kb() / 1000, time.process_time()
    jounce.World(path)
    return time.process_time() - began, peak_mb() - before


def refuse(path):
    """What `jounce check` says, and the seconds and the megabytes of the whole process."""
    began = time.process_time()
    with contextlib.redirect_stderr(io.StringIO()) as said:
        status = main(["check", str(path)])
    return status, said.getvalue().partition(": ")[2], time.process_time() - began, peak_mb()


def apart(measure, write, count):
    with tempfile.TemporaryDirectory() as name, multiprocessing.get_context("spawn").Pool(1) as one:
        path = Path(name) / "level.yaml"
        path.write_text(write(path.parent, count))
        return one.apply(measure, [path])


def growth(only):
    for write, count in (each for each in GROWTH if only in each[0].__name__):
        small, large = apart(load, write, count // 10), apart(load, write, count)
        # Under 50 ms and 5 MB, a figure is mostly noise.
        ratios = [b / max(a, floor) for a, b, floor in zip(small, large, (0.05, 5), strict=True)]
        figures = "{:.2f} s, {:.0f} MB; ×{:.1f} and ×{:.1f} a tenth's".format(*large, *ratios)
        yield f"{write.__name__} {count:,}: {figures}", max(ratios) <= MOST_GROWTH


def refusals(only):
    for write, count in (each for each in REFUSALS if only in each[0].__name__):
        status, said, seconds, megabytes = apart(refuse, write, count)
        figures = f"{seconds:.2f} s, {megabytes:.0f} MB; {said.strip()[:100]}"
        good = status == 2 and seconds < REFUSAL_SECONDS and megabytes < REFUSAL_MB
        yield f"{write.__name__} {count:,}: {figures}", good


def leaks(only):
    """An hour in which, each second, a vehicle and two props come and the oldest three go."""
    world, random = jounce.World("playground"), np.random.default_rng(0)
    vehicles, living, sizes = list(jounce.stock("vehicles")), [], []
    world.on(Collision, lambda collision: None)
    for second in range(3600):
        box = {"components": [{"Collider": {"box": random.uniform(0.5, 2, 3).tolist()}}]}
        for source in (vehicles[second % len(vehicles)], "crate", box):
            living.append(world.spawn(source, tuple(random.uniform(-60, 60, 2))))
        if world.has(living[-3], Controls):
            controls = world.get(living[-3], Controls)
            controls.throttle, controls.fire = 1, True
        while len(living) > 60:
            world.despawn(living.pop(0))
        world.step(120)
        if second % 600 == 599:
            sizes.append(resident_kb() / 1000)
    figures = ", ".join(f"{size:.1f}" for size in sizes)
    yield f"MB in use every ten minutes: {figures}", sizes[-1] - sizes[0] < MOST_LEAKED_MB


if __name__ == "__main__":
    measures = {each.__name__: each for each in (growth, refusals, leaks)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", default=list(measures))
    parser.add_argument("--only", default="", help="the inputs with this in their name")
    arguments, failed = parser.parse_args(), False
    for name in arguments.measures:
        print(f"{name}:")
        for line, good in measures[name](arguments.only):
            print(f"  {line}{'' if good else '  PAST ITS BOUND'}", flush=True)
            failed |= not good
    sys.exit(failed)
