"""`jounce check` on tires, and the tools that edit and save them."""

import json

import pytest

import jounce
from jounce.apps.authoring.saving import Saver
from jounce.components import MagicFormula
from jounce.engine.assets import files
from rigs import variant

TOURING = {"MagicFormula": "touring"}


@pytest.mark.parametrize(
    ("vehicle", "words"),
    [
        (variant(front=TOURING, rear=TOURING, SteeringColumn={}), ""),
        (variant("truck", front=TOURING), "choose a tire for that load"),
        (variant(front=TOURING | {"Wheel": {"radius": 0.5}}), "give `Wheel.radius` to match"),
        (variant(rear={"MagicFormula": "slick", "Tire": {"grip": 0.9}}), "leave `Tire.grip` out"),
        (variant(front=TOURING | {"Tire": {"sliding_grip": 0.5}}), "`MagicFormula` gives the"),
        (variant(front={"Tire": {"rated_load": 3000}}), "`grip_sensitivity` is 0"),
        (variant(front={"MagicFormula": {"extends": "touring", "pressure": 2.2}}), "give its unit"),
    ],
)
def test_check_names_the_common_mistakes(write, command, vehicle, words):
    status, _, lines = command("check", write(json.dumps(vehicle, indent=1)))
    assert status == 0 and words in "".join(lines) and bool(lines) == bool(words)


def test_a_tuned_tire_is_saved_and_shown_with_its_file(write, command):
    write((files.STOCK / "parts/magic_formula/touring.tir").read_bytes(), "tires/own.tir")
    path = write(json.dumps(variant(front={"MagicFormula": {"file": "tires/own.tir"}})))
    world = jounce.World()
    car = world.spawn(path)
    saver = Saver(world, car, path)
    for formula in world.children(car, MagicFormula):
        formula.pressure = "2 bar"
    saver.save()

    flat = write(command("show", path)[1], "flat.yaml")
    assert world.children(world.spawn(flat), MagicFormula)[1].pressure == 2e5
