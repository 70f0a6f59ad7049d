"""Whatever is done to a stock file, the result is a vehicle or a ContentError."""

import random
import re
from functools import partial

import numpy as np
import pytest

import jounce
from jounce import ContentError, components
from jounce.engine.assets import files
from jounce.engine.assets.blueprints import parts
from rigs import COUPE

TOKEN = re.compile(r"[\w.+-]+|[^\w\s]")
ODD = [
    "",
    "[]",
    "{}",
    "[[1]]",
    "{a: 1}",
    "~",
    "x",
    "true",
    "1,5",
    "*a",
    "&a",
    ":",
    "\n",
    "é",
    '"\\0"',
]
EXTREME = [0.0, -1.0, 1e-300, 1e-12, 0.999999, 1.0, 1e6, 1e15, -1e15]


def outcome(load, source):
    """Whether it loaded. If not, the message must begin with a place."""
    try:
        load(source)
    except ContentError as error:
        assert re.match(r".+:\d+:\d+: ", str(error))
        return False
    return True


def mutated(text, chance):
    for _ in range(chance.randint(1, 2)):
        tokens = list(TOKEN.finditer(text))
        victim = chance.choice(tokens)
        new = chance.choice(chance.choice([ODD, EXTREME, [each[0] for each in tokens]]))
        text = f"{text[: victim.start()]}{new}{text[victim.end() :]}"
    return text


@pytest.mark.slow
def test_mutated_vehicles(world, write):
    chance = random.Random(0)
    texts = [COUPE, *(path.read_text("utf-8") for path in files.stock("vehicles").values())]
    sources = (write(mutated(chance.choice(texts), chance)) for _ in range(600))
    assert {outcome(world.spawn, source) for source in sources} == {True, False}


def test_mutated_levels(write):
    chance = random.Random(0)
    text = """
children:
  ground: {components: [Plane: {slope: 2 deg, surface: {extends: ice, grip: 0.2}}]}
  hill: {components: [Heightfield: {heights: [[0, 1], [2, 3]], cell_size: 2}]}
  pile: {position: [1, 2], rotation: [0, 0, 9 deg], scale: 2, mirror: true, children: {
    crate: {position: [10, 5], components: [Body: {mass: 40}, Collider: {box: [1, 1, 1]}]}}}
  loop: {components: [Road: {points: [[0, 20], [8, 20], [8, 9]], width: 2, closed: true}]}
"""
    sources = (write(mutated(text, chance)) for _ in range(300))
    assert {outcome(jounce.World, source) for source in sources} == {True, False}


ON_WHEELS = ("Wheel", "Tire", "Suspension", "Brake", "Steering", "SteeringServo", "AntiRollBar")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [n for n in components.__all__ if hasattr(getattr(components, n), "fields")]
)
def test_extreme_numbers_in_each_field(world, name):
    kind, chance = getattr(components, name), random.Random(name)
    for field in parts.writable(kind):
        default = kind.fields[field].default
        for number in chance.sample(EXTREME, 3):
            value = [number] * len(default) if isinstance(default, tuple) else number
            entity = {"components": [{name: {field: value}}]}
            change = {"children": {"front": entity}} if name in ON_WHEELS else entity
            outcome(partial(world.spawn, velocity=(5, 0, 0)), {"extends": "sedan", **change})
    assert np.isfinite(world.table(components.Body)["position"]).all()


@pytest.mark.parametrize(
    ("name", "text", "component"),
    [
        (
            "a.ini",
            "[engine]\nrpm-limit = 6000\ntorque-curve = 900, 90\ntorque-curve = 7e3, 150",
            "Engine: {torque_file: a.ini}",
        ),
        (
            "a.csv",
            "x_m,y_m,right,left\n0,0,3,4\n50,0,3,4\n50,40,3,4",
            "Road: {points: a.csv, smooth: true}",
        ),
        (
            "a.yaml",
            "extends: v8\nidle_rpm: 700\ntorque_curve: [[600, 300], [5000, 400]]",
            "Engine: a.yaml",
        ),
    ],
    ids=["torque", "track", "part"],
)
def test_mutated_files_that_a_component_names(world, write, name, text, component):
    chance, holder = random.Random(0), write(f"components: [{component}]")
    outcomes = set()
    for _ in range(150):
        write(mutated(text, chance), name)
        outcomes.add(outcome(world.spawn, holder))
    assert outcomes == {True, False}
