"""Thin shapes stay on their own side of a mesh."""

import numpy as np
import pytest

import jounce
from jounce import Quat
from jounce.components import Body
from rigs import thing

SHAPES = {
    "coin": {"cylinder": [0.012, 0.001]},
    "foil": {"cylinder": [0.02, 0.0002]},
    "card": {"box": [0.05, 0.03, 0.001]},
    "pin": {"capsule": [0.0005, 0.03]},
}


def rough_tray(random, cell, count=8):
    """A mesh whose heights vary by half a cell, with a high border."""
    line = (np.arange(count + 1) - count / 2) * cell
    heights = np.pad(random.uniform(0, cell / 2, (count - 1, count - 1)), 1, constant_values=1)
    vertices = np.stack([*np.meshgrid(line, line), heights], axis=-1).reshape(-1, 3).tolist()
    firsts = [row * (count + 1) + column for row in range(count) for column in range(count)]
    halves = (1, count + 2), (count + 2, count + 1)
    return {
        "vertices": vertices,
        "triangles": [[n, n + a, n + b] for n in firsts for a, b in halves],
    }


@pytest.mark.parametrize(("cell", "rate"), [(0.04, 120), (0.3, 60)])
@pytest.mark.parametrize("shape", SHAPES)
def test_what_is_thin_does_not_fall_through_a_rough_mesh(shape, cell, rate):
    random = np.random.default_rng(1)
    tray = thing(Collider={"mesh": rough_tray(random, cell)})
    world, bodies = jounce.World({"children": {"tray": tray}}, rate=rate), []
    for _ in range(10):
        loose = thing(Body={"mass": 0.005, "group": 1, "ignores": [1]}, Collider=SHAPES[shape])
        place = *(random.uniform(-2, 2, 2) * cell).tolist(), float(random.uniform(0.3, 0.9))
        bodies.append(world.get(world.spawn(loose, place), Body))
        bodies[-1].orientation = Quat(*random.normal(size=4).tolist()).unit()

    world.step(round(1.5 * rate))

    assert min(body.position.z for body in bodies) > 0
