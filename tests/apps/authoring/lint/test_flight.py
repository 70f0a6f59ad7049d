from pathlib import Path

import pytest

import jounce
from jounce.apps.authoring.lint.handling import warnings
from jounce.engine.runtime.world import loader_of
from rigs import drive, start, thing, trace

QUAD = str(Path(jounce.__file__).parent / "examples/quadcopter.yaml")


def warned(vehicle):
    return "".join(warnings(loader_of(jounce.World()).load(vehicle).blueprint.entities, 9.81))


@pytest.mark.parametrize(("x", "is_stable"), [(-0.6, True), (-0.95, False)])
def test_the_warning_of_the_neutral_point_is_where_it_tumbles(x, is_stable):
    source = {"extends": "airplane", **thing(Chassis={"center_of_mass": [x, 0, -0.07]})}
    assert ("behind its neutral point" not in warned(source)) == is_stable
    world, plane = start(source, speed=50, position=(0, 0, 900))
    drive(world, plane, 0)
    wing = world.children(plane, jounce.components.Wing)[0]
    assert (max(trace(world, 4, lambda: wing.stall)) == 0) == is_stable


@pytest.mark.parametrize(
    ("base", "child", "change", "words"),
    [
        ("airplane", "fin", {"remove": ["Wing"]}, "no fin"),
        ("airplane", "tail", thing(Wing={"flap": "2 deg"}), "raises its nose by only"),
        ("airplane", "propeller", thing(Propeller={"ratio": 5}), "cannot take off"),
        ("airplane", "tail", thing(Wing={"flap": "-19 deg"}), "`pitch` works backward"),
        ("airplane", "wing", {"rotation": [0, 0, "90 deg"]}, "faces sideways"),
        ("airplane", "wing", {"rotation": [0, 0, "180 deg"]}, "faces backward"),
        ("airplane", "wing", {"position": [-0.9, 0, -0.45]}, "nose-heavy"),
        (QUAD, "rear", thing(Propeller={"diameter": 0.02}), "too little to fly"),
        (QUAD, "rear", thing(ElectricMotor={"max_power": 1}), "too little to fly"),
    ],
)
def test_what_will_not_fly(base, child, change, words):
    front = {"front": change} if base == QUAD else {}
    assert words in warned({"extends": base, "children": {child: change, **front}})
